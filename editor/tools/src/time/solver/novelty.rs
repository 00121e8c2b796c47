//! Whether a state is worth going on from.
//!
//! A state is new if the player has not been at its rough spot before, or not together with one of its facts: a key
//! being gone, or a lift being near. Pairs, and not whole states, keep twenty coins from making a million levels.
//! All this is rough on purpose. It guides the search for a route, and no answer rests on it.

use std::hash::{BuildHasher, Hash};

use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{Health, PathMover, PlayerController, Rigidbody2D},
    game::physics::Collider,
    math::{Point, vector},
    playtest,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{changes::Changes, rules::Run};

/// About 100 MB.
const MAX_PAIRS: usize = 3_000_000;

/// How far from the player something that moves can matter, in strides.
const SIGHT: f64 = 8.0;

/// A menu, a conversation or a cutscene is new again after each stretch of the first length, up to the second.
const WAITS_SECS: [f64; 2] = [5.0, 300.0];

/// Sums of these hashes have to differ too, so the bits are mixed well.
pub(crate) fn hash(value: impl Hash) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&FxBuildHasher.hash_one(value).to_le_bytes())
}

/// By the hash of a spot and something about it, the earliest tick at which the two were seen together.
pub(super) type Pairs = FxHashMap<u64, u32>;

/// What has been seen.
pub(super) struct Novelty {
    seen: Pairs,
    stride: f64,
    first_tick: u64,
    /// How many times the spots have been made smaller.
    pub fineness: u32,
}

/// The share of its health that a player has lost.
pub(crate) fn wounds(world: &World) -> f64 {
    let health = world.player().and_then(|player| world.get::<Health>(player));
    health.map_or(0.0, |it| 1.0 - world.state(it).current / world.settings(it).max.max(f64::EPSILON))
}

impl Novelty {
    pub fn new(root: &World, stride: f64) -> Self {
        Self { seen: Pairs::default(), stride, first_tick: root.tick(), fineness: 0 }
    }

    /// Makes the spots smaller, so that everything is new again.
    pub fn refine(&mut self) {
        self.fineness += 1;
        self.seen.clear();
    }

    /// Takes in what a play has seen.
    pub fn merge(&mut self, pairs: Pairs) {
        if self.seen.len() < MAX_PAIRS {
            self.seen.extend(pairs);
        }
    }

    /// Roughly where the player is, and what it has left to get further with.
    pub fn spot(&self, run: &Run) -> u64 {
        let (world, fineness) = (&run.world, f64::from(1 << self.fineness.min(4)));
        let [wait, longest_wait] = WAITS_SECS.map(|secs| world.ticks(secs).max(1));
        let waited = run.ticks_without_control.min(longest_wait).div_ceil(wait);
        let common = (world.scene_name(), self.fineness.min(4), run.progress.count(), waited);
        let Some(player) = world.player() else { return hash(common) };
        let cell = (world.position(player) * fineness / self.stride).floor().as_ivec2();
        let body = world.get::<Rigidbody2D>(player).filter(|_| !playtest::stands(world, player));
        let speed = |velocity: DVec2| match self.fineness {
            0 => DVec2::Y * velocity.y.signum(),
            _ => (velocity * fineness / (24.0 * self.stride)).floor(),
        };
        let spent = world.get::<PlayerController>(player).map(|it| world.state(it));
        let spent = spent.map(|it| (it.air_jumps_used, it.dashes_used, it.stamina_used / 40));
        hash((common, cell, body.map(|it| speed(world.state(it).velocity).as_ivec2()), spent))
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

    /// Whether the player has never been at a spot.
    pub fn is_unvisited(&self, spot: u64, own: &Pairs) -> bool {
        !self.seen.contains_key(&spot) && !own.contains_key(&spot)
    }

    /// Whether the player is at a spot for the first time or far sooner than before, or with something new about.
    /// What is new goes into the play's `own` pairs.
    pub fn is_new(&self, world: &World, spot: u64, changes: &Changes, movers: &[Obj], own: &mut Pairs) -> bool {
        let (tick, mut is_new) = ((world.tick() - self.first_tick) as u32, false);
        let mut see = |pair: u64, margin: u32| {
            if self.seen.get(&pair).is_none_or(|earliest| *earliest > tick.saturating_add(margin)) {
                is_new |= own.insert(pair, tick).is_none();
            }
        };
        see(spot, u32::MAX);
        see(hash((spot, changes.done, (wounds(world) * 8.0) as u32)), 30 + tick / 4);
        for fact in &changes.facts {
            see(hash((spot, fact)), u32::MAX);
        }
        // Only a player that stands can choose its moment.
        let Some(player) = world.player().filter(|player| playtest::stands(world, *player)) else { return is_new };
        let player = playtest::bounds(world, player);
        for mover in movers.iter().filter(|mover| world.exists(**mover)) {
            let place = playtest::bounds(world, *mover);
            if playtest::distance(player, place) < SIGHT * self.stride {
                let cell = (vector(place.min) * f64::from(1 + self.fineness) / (1.5 * self.stride)).floor().as_ivec2();
                see(hash((spot, world.id(*mover), cell, world.travel(*mover).signum())), u32::MAX);
            }
        }
        is_new
    }
}
