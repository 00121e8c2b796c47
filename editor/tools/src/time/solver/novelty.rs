//! Whether a state is worth going on from.
//!
//! A state is new if the player has not been at its rough spot before, or not together with one of its facts: a key
//! being gone, or a lift being near. Pairs, and not whole states, keep twenty coins from making a million levels.
//! All this is rough on purpose. It guides the search for a route, and no answer rests on it.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{Health, PathMover, PlayerController, Rigidbody2D, Script},
    game::physics::Collider,
    math::{Point, vector},
    playtest,
    world::Fact,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    goal::{Rules, Run, pickups},
    lock,
};

const TABLE_BITS: u32 = 22;

/// Something that takes more values than this is a timer or a score, and tells nothing.
const MOST_VALUES: usize = 6;

const FEWEST_TRINKETS: usize = 5;

/// How far from the player something that moves can matter, in strides.
const SIGHT: f64 = 8.0;

pub(super) fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Pickups of which there are so many alike that they are hardly keys.
fn trinkets(world: &World) -> FxHashSet<String> {
    let script = |object: &Obj| world.get::<Script>(*object).map(|script| &world.settings(script).script);
    let mut all: Vec<_> = pickups(world).collect();
    all.sort_by_key(script);
    let many = all.chunk_by(|a, b| script(a) == script(b)).filter(|alike| alike.len() >= FEWEST_TRINKETS);
    many.flatten().map(|object| world.id(*object).into()).collect()
}

/// What has been seen, shared by all threads.
pub(super) struct Novelty {
    /// By hash, the earliest tick at which something was seen. Two things that share a place count as one.
    earliest: Vec<AtomicU32>,
    known: Mutex<Known>,
    stride: f64,
    /// The ids of the coins and the like, which are passed over until the search has once run dry.
    trinkets: FxHashSet<String>,
    /// How many times the spots have been made smaller.
    pub fineness: u32,
}

#[derive(Default)]
struct Known {
    /// For each scene, its facts when it was first seen, in order.
    usual: FxHashMap<String, Vec<Fact>>,
    values: FxHashMap<u64, Vec<u64>>,
}

impl Novelty {
    pub fn new(rules: &Rules) -> Self {
        let trinkets = if rules.needs_pickups() { FxHashSet::default() } else { trinkets(&rules.root.world) };
        let earliest = std::iter::repeat_with(|| AtomicU32::new(u32::MAX)).take(1 << TABLE_BITS).collect();
        Self { earliest, known: Mutex::default(), stride: rules.stride, trinkets, fineness: 0 }
    }

    /// Makes the spots smaller, so that everything is new again.
    pub fn refine(&mut self, root: &World) {
        self.fineness += 1;
        if !std::mem::take(&mut self.trinkets).is_empty() {
            self.known = Mutex::default();
            self.changes(root);
        }
        self.earliest.iter_mut().for_each(|tick| *tick.get_mut() = u32::MAX);
    }

    /// Roughly where the player is, and what it has left to get further with.
    pub fn spot(&self, run: &Run, player: Obj) -> u64 {
        let (world, fineness) = (&run.world, f64::from(1 << self.fineness.min(4)));
        let cell = (world.position(player) * fineness / self.stride).floor().as_ivec2();
        let body =
            world.get::<Rigidbody2D>(player).map(|body| world.state(body)).filter(|_| !playtest::stands(world, player));
        let speed = |velocity: DVec2| match self.fineness {
            0 => DVec2::Y * velocity.y.signum(),
            _ => (velocity * fineness / (24.0 * self.stride)).floor(),
        };
        let spent = world.get::<PlayerController>(player).map(|it| world.state(it));
        let spent = spent.map(|it| (it.air_jumps_used, it.dashes_used, it.stamina_used / 40));
        let health = world.get::<Health>(player).map(|health| world.state(health).current as u32);
        hash((
            world.scene_name(),
            cell,
            body.map(|it| speed(it.velocity).as_ivec2()),
            spent,
            health,
            run.progress.count(),
        ))
    }

    /// What is no longer as it was when the scene was first seen.
    pub fn changes(&self, world: &World) -> Vec<u64> {
        let mut facts = world.facts(|id| !self.trinkets.contains(id));
        facts.sort_unstable();
        let Known { usual, values } = &mut *lock(&self.known);
        let Some(usual) = usual.get(world.scene_name()) else {
            usual.insert(world.scene_name().into(), facts);
            return Vec::new();
        };
        let is_gone = |old: &&Fact| facts.binary_search_by_key(&old.subject, |fact| fact.subject).is_err();
        let gone = usual.iter().filter(is_gone).map(|old| Fact { value: u64::MAX, ..*old });
        let changed = facts.iter().filter(|fact| usual.binary_search(fact).is_err()).copied().chain(gone);
        let tells = |fact: &Fact| {
            let values = values.entry(fact.subject).or_default();
            values.extend((values.len() < MOST_VALUES && !values.contains(&fact.value)).then_some(fact.value));
            values.contains(&fact.value)
        };
        changed.filter(tells).map(hash).collect()
    }

    /// The things other than the player that can be in its way and can move.
    pub fn movers(world: &World) -> Vec<Obj> {
        let moves = |object: Obj| {
            world.travel(object) != Point::ZERO
                || world.get::<Rigidbody2D>(object).is_some()
                || world.get::<PathMover>(object).is_some()
        };
        let colliders = Collider::running(world).map(|collider| collider.owner(world));
        let player = world.player();
        // A child of something that moves adds nothing, but lifts may be grouped under an object that does not.
        let leads = |object: Obj| world.parent(object).is_none_or(|parent| !moves(parent));
        colliders.filter(|object| Some(*object) != player && moves(*object) && leads(*object)).collect()
    }

    /// Whether the player is at a spot for the first time or far sooner than before, or with something new about.
    pub fn is_new(&self, world: &World, player: Obj, spot: u64, changes: &[u64], movers: &[Obj]) -> bool {
        let tick = world.tick() as u32;
        let sees = |thing: u64, margin: u32| {
            let earliest = &self.earliest[(hash((spot, thing)) >> (64 - TABLE_BITS)) as usize];
            let is_new = earliest.load(Relaxed) > tick.saturating_add(margin).min(u32::MAX - 1);
            is_new && earliest.swap(tick, Relaxed) > tick
        };
        let mut is_new = sees(changes.len() as u64, 12 + tick / 8);
        changes.iter().for_each(|change| is_new |= sees(*change, u32::MAX));
        // Only a player that stands can choose its moment.
        let own = playtest::bounds(world, player);
        for mover in movers.iter().filter(|mover| world.exists(**mover) && playtest::stands(world, player)) {
            let place = playtest::bounds(world, *mover);
            if playtest::distance(own, place) < SIGHT * self.stride {
                let cell = (vector(place.min) * f64::from(1 + self.fineness) / (1.5 * self.stride)).floor().as_ivec2();
                is_new |= sees(hash((world.id(*mover), cell, world.travel(*mover).signum())), u32::MAX);
            }
        }
        is_new
    }
}
