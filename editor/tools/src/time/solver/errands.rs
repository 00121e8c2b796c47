//! Play with a purpose, for a player that is seen from above: walk up to something, and push, use or strike it.
//!
//! Random keys seldom get round to the far side of a crate. An errand only chooses keys, like any other play.

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{Health, Rigidbody2D, Script},
    game::physics::{Collider, Filter},
    input::ActionSet,
    math::{PIXEL, Rect, point, vector},
    playtest,
};

use super::{
    changes::ChangeLog,
    moves::{Controls, draw_weighted},
    rules::stride,
};

/// How many destinations are tried for one that there is a path to.
const ATTEMPTS: usize = 4;

/// How many of the nearest crates are pushed in every way.
const MAX_MOVABLES: usize = 6;

/// Long enough to move a crate that gives way after a moment, and too short to do so twice.
const PUSH_SECS: f64 = 0.35;

/// A player that has got no nearer for this long has been stopped by something.
const STUCK_SECS: f64 = 0.3;

const LONGEST_SECS: f64 = 6.0;

/// How near an enemy is struck at, in strides.
const REACH: f64 = 2.0;

const SIDES: [DVec2; 4] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];

pub(super) struct Errand {
    /// The points for the player's middle to pass, with the next one last.
    path: Vec<DVec2>,
    /// An enemy to close in on instead.
    enemy: Option<Obj>,
    /// The way to push at the end of the path, and for how many more ticks.
    push: (DVec2, u32),
    /// What to tap while pushing, and at enemies.
    button: ActionSet,
    ticks_left: u32,
    /// The nearest that it has been to the next point, and the ticks since then.
    least_gap: (f64, u32),
}

/// The things that may answer to the player, each with how much it appeals.
fn attractions(world: &World, log: &ChangeLog) -> Vec<(Obj, f64)> {
    let appeal = |object: Obj| match world.get::<Health>(object) {
        _ if world.lineage(object).any(|above| world.is_player(above)) => 0.0,
        _ if log.is_movable(world, object) => 2.0,
        Some(_) => 4.0,
        None if Collider::all_on(world, object).any(|collider| collider.is_trigger(world)) => 1.0,
        None if world.get::<Script>(object).is_some() || world.get::<Rigidbody2D>(object).is_some() => 1.0,
        None => 0.05,
    };
    let mut objects: Vec<_> = Collider::running(world).map(|collider| collider.owner(world)).collect();
    objects.dedup();
    objects.into_iter().map(|object| (object, appeal(object))).collect()
}

/// One of the attractions. Those `near` a place are likelier.
fn draw(world: &World, attractions: &[(Obj, f64)], near: Rect, rng: &mut Rng) -> Option<Obj> {
    let stride = stride(world);
    let weight = |(object, appeal): &(Obj, f64)| {
        appeal / (3.0 + playtest::distance(near, playtest::bounds(world, *object)) / stride).powi(2)
    };
    draw_weighted(attractions, weight, rng).map(|(object, _)| *object)
}

impl Errand {
    fn along(world: &World, (path, way): (Vec<DVec2>, DVec2), button: ActionSet) -> Self {
        let (push, ticks_left) = ((way, world.ticks(PUSH_SECS)), world.ticks(LONGEST_SECS));
        Self { path, enemy: None, push, button, ticks_left, least_gap: (f64::INFINITY, 0) }
    }

    /// An errand to the `target`, or with none to something nearby. Where there is no path, it tries something near
    /// the place that it wanted, which may be what is in the way.
    pub fn plan(
        world: &World,
        target: Option<Rect>,
        controls: &Controls,
        log: &ChangeLog,
        rng: &mut Rng,
    ) -> Option<Self> {
        let (own, button) = (playtest::bounds(world, world.player()?), controls.any_button(rng));
        if let Some(approach) = target.and_then(|target| approach_any_side(world, own, target, rng)) {
            return Some(Self::along(world, approach, button));
        }
        let (attractions, mut wanted) = (attractions(world, log), target.unwrap_or(own));
        for _ in 0..ATTEMPTS {
            let object = draw(world, &attractions, wanted, rng)?;
            if world.get::<Health>(object).is_some() {
                let chase = Self::along(world, Default::default(), button);
                return Some(Self { enemy: Some(object), ticks_left: world.ticks(0.5 + rng.f64()), ..chase });
            }
            wanted = playtest::bounds(world, object);
            if let Some(approach) = approach_any_side(world, own, wanted, rng) {
                // A tap may stop the player from pushing.
                let taps = rng.f32() < if log.is_movable(world, object) { 0.1 } else { 0.7 };
                return Some(Self::along(world, approach, if taps { button } else { ActionSet::default() }));
            }
        }
        None
    }

    /// An errand for each way in which the player can now push something like what it has moved before.
    pub fn pushes(world: &World, log: &ChangeLog) -> Vec<Self> {
        let Some(own) = world.player().map(|player| playtest::bounds(world, player)) else { return Vec::new() };
        let mut movables: Vec<_> = Collider::running(world).map(|collider| collider.owner(world)).collect();
        movables.retain(|object| log.is_movable(world, *object));
        movables.dedup();
        movables.sort_by_cached_key(|object| playtest::distance(own, playtest::bounds(world, *object)).to_bits());
        let push = |(object, side): (Obj, DVec2)| {
            let (place, filter) =
                (playtest::bounds(world, object), Filter { except: Some(object), ..Filter::default() });
            let is_blocked = world.cast_box(place, -side, filter).is_some_and(|hit| !world.is_player(hit.object));
            let approach = (!is_blocked).then(|| approach(world, own, place, side))??;
            Some(Self::along(world, approach, ActionSet::default()))
        };
        let nearest = movables.into_iter().take(MAX_MOVABLES);
        nearest.flat_map(|object| SIDES.map(|side| (object, side))).filter_map(push).collect()
    }

    /// What to hold in the next tick, unless it is over.
    pub fn next(&mut self, world: &World, controls: &Controls, rng: &mut Rng) -> Option<ActionSet> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        let player = world.player()?;
        let (own, travel) = (playtest::bounds(world, player), vector(world.travel(player)));
        let middle = vector(own.center());
        let stride = vector(own.size()).max_element();
        let tolerance = (0.75 * travel.abs().max_element()).max(1.0);
        while self.path.pop_if(|next| (*next - middle).abs().max_element() <= tolerance).is_some() {
            self.least_gap = (f64::INFINITY, 0);
        }
        // A key is let go a little early, since the player may take time to stop.
        let way_to = |to: DVec2| {
            let (gap, coasting) = (to - middle, 2.0 * travel * (to - middle).signum());
            DVec2::select(gap.abs().cmpgt(coasting.max(DVec2::splat(tolerance))), gap, DVec2::ZERO)
        };
        let reach = REACH * stride;
        let is_near = |other| other != player && playtest::distance(own, playtest::bounds(world, other)) < reach;
        let mut taps = world.attached::<Health>().any(|health| is_near(world.owner(health)));
        let way = match (self.enemy, self.path.last()) {
            (Some(enemy), _) if !world.exists(enemy) => return None,
            (Some(enemy), _) => way_to(vector(playtest::bounds(world, enemy).center())),
            (None, Some(next)) => {
                let gap = next.distance(middle);
                self.least_gap =
                    if gap < self.least_gap.0 - 0.25 { (gap, 0) } else { (self.least_gap.0, self.least_gap.1 + 1) };
                (self.least_gap.1 < world.ticks(STUCK_SECS)).then(|| way_to(*next))?
            }
            (None, None) => {
                self.push.1 = self.push.1.checked_sub(1)?;
                taps = true;
                self.push.0
            }
        };
        let held = controls.towards(way);
        Some(if taps && rng.f32() < 0.2 { held.with(self.button) } else { held })
    }
}

/// A path to one side of a box, with its next point last, and the way from there into the box.
fn approach(world: &World, own: Rect, to: Rect, side: DVec2) -> Option<(Vec<DVec2>, DVec2)> {
    let half = vector(to.size() + own.size() + 2 * PIXEL) / 2.0;
    Some((path_to(world, vector(to.center()) + side * half)?, -side))
}

fn approach_any_side(world: &World, own: Rect, to: Rect, rng: &mut Rng) -> Option<(Vec<DVec2>, DVec2)> {
    let mut sides = SIDES;
    rng.shuffle(&mut sides);
    // Something as large as the room next door is met anywhere along its nearest side.
    if to.size().cmpgt(8 * own.size()).all() {
        let (half, middle) = (vector(to.size() + own.size()) / 2.0, vector(to.center()));
        let offset = (vector(own.center()) - middle) / half;
        let side =
            if offset.x.abs() > offset.y.abs() { DVec2::X * offset.x.signum() } else { DVec2::Y * offset.y.signum() };
        let mut along_side = || side + side.perp() * (2.0 * rng.f64() - 1.0);
        return (0..ATTEMPTS).find_map(|_| Some((path_to(world, middle + along_side() * half)?, -side)));
    }
    sides.into_iter().find_map(|side| approach(world, own, to, side))
}

fn path_to(world: &World, end: DVec2) -> Option<Vec<DVec2>> {
    let path = world.find_path(world.player()?, point(end)).ok()??;
    Some(path.into_iter().rev().map(vector).collect())
}
