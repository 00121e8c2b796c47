//! A way from the start of the game into a scene.

use std::collections::BTreeSet;

use ledge_engine::{Input, input::Replay};
use rustc_hash::FxHashSet;

use super::ability::{PastValues, simple_value};
use crate::time::solver::{
    landmarks::{breakables, trinkets},
    novelty::{hash, wounds},
    rules::{Run, stride},
};

/// Two arrivals that are further apart than this are at different entrances, in strides.
const ENTRANCE_WIDTH: f64 = 8.0;

#[derive(Clone)]
pub(crate) struct Arrival {
    /// The scene's first tick.
    pub run: Run,
    /// What leads there.
    pub replay: Replay,
    /// The scenes on the way, with this one last.
    pub path: Vec<String>,
    pub(super) past_values: PastValues,
}

impl Arrival {
    /// The start of a replay that has no ticks.
    pub fn first(run: Run, replay: Replay) -> Self {
        let mut past_values = PastValues::default();
        past_values.observe(&run.world);
        Self { path: vec![run.world.scene_name().into()], run, replay, past_values }
    }

    /// Plays a tick.
    pub fn step(&mut self, input: Input) {
        self.run.world.step(input);
        self.replay.push(input);
        self.past_values.observe(&self.run.world);
        if self.path.last().is_none_or(|last| last != self.scene()) {
            self.path.push(self.scene().into());
            self.run = Run::new(self.run.world.clone());
        }
    }

    pub fn scene(&self) -> &str {
        self.run.world.scene_name()
    }

    /// What tells its way in from the scene's others.
    pub fn entrance(&self) -> u64 {
        entrance(&self.run)
    }
}

fn entrance(run: &Run) -> u64 {
    let world = &run.world;
    let cell =
        world.player().map(|player| (world.position(player) / (ENTRANCE_WIDTH * stride(world))).floor().as_ivec2());
    hash((world.scene_name(), cell))
}

/// Tells which arrivals are worth a search of their own: those that bring something new to an entrance.
#[derive(Clone, Default)]
pub(super) struct Inventories {
    seen: FxHashSet<u64>,
    scenes: FxHashSet<String>,
    /// The ids of the coins, the pots and the like in those scenes.
    trinkets: FxHashSet<String>,
    /// The variables that are scores.
    pub scores: BTreeSet<String>,
}

/// How well off an arrival is: by what it has gained, and then by its health.
pub(super) type Rank = (usize, u32);

impl Inventories {
    /// Takes in a run in the first tick of a scene, and gives its rank if it is new.
    pub fn admit(&mut self, run: &Run) -> Option<Rank> {
        let world = &run.world;
        if self.scenes.insert(world.scene_name().into()) {
            self.trinkets.extend(trinkets(world));
            // Each pot would otherwise start every room's search afresh. What one holds shows in a variable.
            self.trinkets.extend(breakables(world));
        }
        // What a scene remembers of itself, under no id, is mostly that it has been visited.
        let matters = |id: &str| !id.is_empty() && !self.trinkets.contains(id);
        let variables: FxHashSet<_> = world.facts(|_| false).into_iter().collect();
        let is_spawned = |id: &str| world.find_id(id).is_some_and(|it| world.is_spawned(it) && !world.is_player(it));
        let facts = world.facts(|id| matters(id) && !is_spawned(id));
        let mut items: Vec<_> = facts.into_iter().filter(|fact| !variables.contains(fact)).map(hash).collect();
        for (name, first) in &world.content().project.variables {
            let Some(value) = simple_value(world, name).filter(|value| value != first) else { continue };
            if super::ability::is_score(&value) {
                self.scores.insert(name.clone());
            }
            items.extend((!self.scores.contains(name)).then(|| hash((name, value.to_string()))));
        }
        let (entrance, rank) = (entrance(run), (items.len(), (4.0 * (1.0 - wounds(world))).ceil() as u32));
        let known = self.seen.len();
        self.seen.extend(items.into_iter().chain([hash(rank)]).map(|item| hash((entrance, item))));
        (self.seen.len() > known).then_some(rank)
    }
}
