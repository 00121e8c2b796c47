//! What play has changed in a scene: a key taken, a switch set, an enemy hurt, a crate pushed.
//!
//! All this is rough on purpose. It guides the search, and no answer rests on it.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{Hazard, Health, PathMover, Patrol, Rigidbody2D},
    game::physics::Collider,
    math::Point,
    world::Fact,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{archive::Prospect, novelty::hash, queue::Group};

/// Something that takes more values than this is a timer or a score, and tells nothing.
const MAX_VALUES: usize = 6;

/// An enemy's health is told in at most so many steps.
const HEALTH_STEPS: f64 = 16.0;

/// A crate that is further than this from any other object is near none, in strides.
const FAR_MARK: f64 = 12.0;

/// What a change costs to go on from, at first and for each try: one that lasts, one that passes, and a push.
const LASTING: [f64; 2] = [-4.0, 0.4];
const PASSING: [f64; 2] = [0.0, 0.5];
const PUSH: [f64; 2] = [-3.0, 6.0];

/// The subjects of the facts that are made here: where the solids have been pushed, and the harm done to enemies.
const ARRANGEMENT: u64 = 1;
const HARM: u64 = 2;

/// How a state differs from its scene as that was first seen.
#[derive(Clone, Default)]
pub(super) struct Changes {
    /// The facts that are new, in order.
    pub facts: Vec<Fact>,
    /// How much has been changed for good.
    pub done: usize,
    /// The solids that have come to rest somewhere else: each one's number among those that can, and its position.
    moved: Vec<(usize, DVec2)>,
    /// A hash of that, which is 0 if none has.
    arrangement: u64,
    /// How unpromising that is. It is better the nearer they are to other objects, as a crate is to a plate, and the
    /// less they have been pushed about.
    arrangement_cost: f64,
    /// What the scene is like, if this is the first sight of it.
    first_sight: Option<(String, Arc<UsualScene>)>,
}

/// A scene as it was first seen.
struct UsualScene {
    /// In order.
    facts: Vec<Fact>,
    /// The id and the position of each solid that does not move by itself.
    solids: Vec<(String, DVec2)>,
    /// The positions of the things that are not solid.
    marks: Vec<DVec2>,
    enemy_health: usize,
    /// The ids of the HUD, and of what the player carries, which change all the time.
    ignored: FxHashSet<String>,
}

/// What is known of the subject of some facts.
#[derive(Default)]
struct Subject {
    value_count: usize,
    /// Whether it has been seen to change back, as a trap's spikes do.
    is_passing: bool,
}

/// All the changes that a search has seen.
pub(super) struct ChangeLog {
    stride: f64,
    /// The ids of the coins and the like, which tell nothing unless all else has failed.
    trinkets: FxHashSet<String>,
    scenes: FxHashMap<String, Arc<UsualScene>>,
    subjects: FxHashMap<u64, Subject>,
    /// For each fact, how many others were known before it.
    facts: FxHashMap<Fact, usize>,
    /// The names of the solids that have been moved.
    movable_names: FxHashSet<String>,
}

impl ChangeLog {
    pub fn new(stride: f64, trinkets: FxHashSet<String>) -> Self {
        Self {
            stride,
            trinkets,
            scenes: FxHashMap::default(),
            subjects: FxHashMap::default(),
            facts: FxHashMap::default(),
            movable_names: FxHashSet::default(),
        }
    }

    /// From now on, counts the coins and the like too.
    pub fn notice_trinkets(&mut self, root: &World) {
        if !std::mem::take(&mut self.trinkets).is_empty() {
            self.scenes = [(root.scene_name().into(), Arc::new(self.first_sight(root)))].into_iter().collect();
        }
    }

    /// Whether an object is like one that has been moved.
    pub fn is_movable(&self, world: &World, object: Obj) -> bool {
        self.movable_names.contains(world.name(object))
    }

    /// Compares a world with its scene. A solid that is on its way counts as being where it was `before`.
    pub fn look(&self, world: &World, before: &Changes) -> Changes {
        let Some(usual) = self.scenes.get(world.scene_name()) else {
            let first_sight = Some((world.scene_name().into(), Arc::new(self.first_sight(world))));
            return Changes { first_sight, ..Changes::default() };
        };
        let now = self.sorted_facts(world, &usual.ignored);
        let is_gone = |old: &&Fact| now.binary_search_by_key(&old.subject, |fact| fact.subject).is_err();
        let gone = usual.facts.iter().filter(is_gone).map(|old| Fact { value: u64::MAX, ..*old });
        let changed = now.iter().filter(|fact| usual.facts.binary_search(fact).is_err()).copied().chain(gone);
        let mut facts: Vec<_> = changed.filter(|fact| self.tells_something(fact)).collect();
        let harm = usual.enemy_health.saturating_sub(enemy_health(world));
        let (moved, arrangement) = self.arrangement(world, usual, before);
        let done = facts.iter().filter(|fact| !self.is_passing(fact)).count() + harm;
        let to_mark =
            |at: DVec2| usual.marks.iter().map(|mark| mark.distance(at)).fold(FAR_MARK * self.stride, f64::min);
        let cost = |(index, at): &(usize, DVec2)| {
            let home = usual.solids[*index].1;
            let strides = (0.4 * (to_mark(*at) - to_mark(home)) + 0.1 * at.distance(home)) / self.stride;
            strides - f64::from(to_mark(*at) < self.stride / 2.0)
        };
        let arrangement_cost = moved.iter().map(cost).sum();
        let own_facts = [Fact { subject: HARM, value: harm as u64 }, Fact { subject: ARRANGEMENT, value: arrangement }];
        facts.extend(own_facts.into_iter().filter(|fact| fact.value != 0));
        facts.sort_unstable();
        Changes { facts, done, moved, arrangement, arrangement_cost, first_sight: None }
    }

    fn tells_something(&self, fact: &Fact) -> bool {
        self.facts.contains_key(fact) || self.subjects.get(&fact.subject).is_none_or(|it| it.value_count < MAX_VALUES)
    }

    /// The solids that have moved, and a hash of where they all are. Two of one name may have changed places.
    fn arrangement(&self, world: &World, usual: &UsualScene, before: &Changes) -> (Vec<(usize, DVec2)>, u64) {
        let cell = |position: DVec2| (position * 2.0 / self.stride).round().as_ivec2();
        let (mut moved, mut sum) = (Vec::new(), 0_u64);
        for (index, (id, home)) in usual.solids.iter().enumerate() {
            let Some(object) = world.find_id(id) else { continue };
            let position = match world.travel(object) == Point::ZERO {
                true => world.position(object),
                false => before.moved.iter().find(|(other, _)| *other == index).map_or(*home, |(_, at)| *at),
            };
            if cell(position) != cell(*home) {
                moved.push((index, position));
                let [now, then] = [position, *home].map(|at| hash((world.name(object), cell(at))));
                sum = sum.wrapping_add(now).wrapping_sub(then);
            }
        }
        (moved, sum)
    }

    fn sorted_facts(&self, world: &World, ignored: &FxHashSet<String>) -> Vec<Fact> {
        let spawned: FxHashSet<_> = world.objects().filter(|it| world.is_spawned(*it)).map(|it| world.id(it)).collect();
        let mut facts = world.facts(|id| !self.trinkets.contains(id) && !ignored.contains(id) && !spawned.contains(id));
        facts.sort_unstable();
        facts
    }

    fn first_sight(&self, world: &World) -> UsualScene {
        let is_carried = |object| world.lineage(object).skip(1).any(|above| world.is_player(above));
        let ignored = world.objects().filter(|it| world.is_on_screen(*it) || is_carried(*it));
        let ignored = ignored.map(|object| world.id(object).into()).collect();
        let things = world.objects().filter(|it| world.parent(*it).is_none() && !world.is_player(*it));
        let is_solid = |object: &Obj| Collider::all_on(world, *object).any(|it| !it.is_trigger(world));
        let (solids, marks): (Vec<_>, Vec<_>) = things.partition(is_solid);
        let solids = solids.into_iter().filter(|solid| !moves_by_itself(world, *solid));
        UsualScene {
            facts: self.sorted_facts(world, &ignored),
            solids: solids.map(|solid| (world.id(solid).into(), world.position(solid))).collect(),
            marks: marks.into_iter().map(|mark| world.position(mark)).collect(),
            enemy_health: enemy_health(world),
            ignored,
        }
    }

    /// Takes in the changes of a new state, which came after those of `before` in one scene. Gives the subjects of the
    /// facts that are seen for the first time.
    pub fn record(&mut self, root: &World, before: Option<&Changes>, changes: &Changes) -> Vec<u64> {
        if let Some((scene, usual)) = &changes.first_sight {
            self.scenes.entry(scene.clone()).or_insert_with(|| usual.clone());
        }
        for old in before.into_iter().flat_map(|before| &before.facts) {
            if changes.facts.binary_search_by_key(&old.subject, |fact| fact.subject).is_err() {
                self.subjects.entry(old.subject).or_default().is_passing = true;
            }
        }
        let mut new = Vec::new();
        for fact in &changes.facts {
            let (known, subject) = (self.facts.len(), self.subjects.entry(fact.subject).or_default());
            if !self.facts.contains_key(fact) {
                self.facts.insert(*fact, known);
                subject.value_count += 1;
                new.push(fact.subject);
            }
        }
        if new.contains(&ARRANGEMENT) {
            let solids = &self.scenes[root.scene_name()].solids;
            let moved = changes.moved.iter().filter_map(|(index, _)| root.find_id(&solids.get(*index)?.0));
            self.movable_names.extend(moved.map(|object| root.name(object).into()));
        }
        new
    }

    /// The group of a state by what is newest in it, once its changes have been recorded. One in which something has
    /// just been pushed has a group of its own, which is tried once in every way and then seldom again.
    pub fn newest(&self, before: &Changes, changes: &Changes, prospect: &Prospect) -> Option<Group> {
        let group =
            |key, [cost, cost_per_try]: [f64; 2]| Some(Group { key, cost, cost_per_try, place: prospect.place });
        if changes.has_push_since(before) {
            return group(hash((changes.arrangement, prospect.spot)), [PUSH[0] + changes.arrangement_cost, PUSH[1]]);
        }
        let facts = changes.facts.iter().filter(|fact| fact.subject != ARRANGEMENT);
        let newest = facts.max_by_key(|fact| self.facts.get(fact))?;
        group(hash(newest), if self.is_passing(newest) { PASSING } else { LASTING })
    }

    fn is_passing(&self, fact: &Fact) -> bool {
        self.subjects.get(&fact.subject).is_some_and(|subject| subject.is_passing)
    }
}

impl Changes {
    /// Whether a solid has been moved since an earlier state.
    pub fn has_push_since(&self, before: &Self) -> bool {
        self.arrangement != before.arrangement
    }
}

fn moves_by_itself(world: &World, object: Obj) -> bool {
    let has_own_body = world.get::<Rigidbody2D>(object).is_some_and(|body| !world.settings(body).pushable);
    let is_mover = world.get::<PathMover>(object).is_some() || world.get::<Patrol>(object).is_some();
    has_own_body || is_mover || world.get::<Hazard>(object).is_some() || world.get::<Health>(object).is_some()
}

/// Whether the scene has an enemy that takes more to beat than the player does, as a boss does.
pub(super) fn has_boss(world: &World) -> bool {
    let players_own = world.player().and_then(|player| world.get::<Health>(player));
    let usual = players_own.map_or(1.0, |health| world.settings(health).max);
    let is_boss = |health| world.is_active(world.owner(health)) && world.settings::<Health>(health).max > usual;
    world.attached::<Health>().any(is_boss)
}

/// The health of all the scene's own enemies together.
fn enemy_health(world: &World) -> usize {
    let is_enemy = |object| world.is_active(object) && !world.is_player(object) && !world.is_spawned(object);
    let steps = |health| {
        let most = world.settings::<Health>(health).max;
        (world.state(health).current / most * most.min(HEALTH_STEPS)).ceil() as usize
    };
    world.attached::<Health>().filter(|health| is_enemy(world.owner(*health))).map(steps).sum()
}
