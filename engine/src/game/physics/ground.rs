//! What bodies stand on. Each finds that in its own move, and again only if it or a solid near it has changed since.

use std::cmp::Ordering;

use super::{BodyState, LANDED, Mover, Rigidbody2D, pushing, sweep::Sweep};
use crate::{
    math::{Point, Y},
    world::{Handle, Obj, World},
};

/// What a body rests on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Tiles have none.
    object: Option<Obj>,
    slope: bool,
}

impl Ground {
    pub const FLAT_TILES: Self = Self { object: None, slope: false };
}

impl Sweep {
    /// What has stopped a sweep downwards, if anything has.
    #[inline]
    pub(super) fn ground(&self) -> Option<Ground> {
        self.blocker.is_some().then_some(Ground { object: self.object, slope: self.slope })
    }
}

impl BodyState {
    #[inline]
    pub(super) fn vertical_direction(&self) -> Option<Ordering> {
        self.velocity.y.partial_cmp(&0.0)
    }

    #[inline]
    fn knows_its_ground(&self) -> bool {
        self.ground_found_while.is_some() && self.ground_found_while == self.vertical_direction()
    }

    #[inline]
    pub(super) fn rest_on(&mut self, ground: Option<Ground>, support: Option<Handle<Rigidbody2D>>) {
        self.grounded = ground.is_some();
        self.on_slope = ground.is_some_and(|ground| ground.slope);
        if self.grounded {
            self.velocity.y = 0.0;
        }
        self.support = support;
        self.ground_found_while = self.vertical_direction();
    }

    /// Has it look for its ground again, and with `may_be_inside` for a way out before it next moves.
    pub(super) fn forget_surroundings(&mut self, may_be_inside: bool) {
        self.ground_found_while = None;
        self.is_known_free &= !may_be_inside;
    }
}

/// Notes what a body rests on. `blocked` is how its move was stopped, if it has just made one.
#[inline(always)]
pub(super) fn stand_on(world: &mut World, body: Handle<Rigidbody2D>, ground: Option<Ground>, blocked: Option<[i8; 2]>) {
    let support = ground.and_then(|ground| ground.object);
    let supporting_body = match support {
        Some(object) => Rigidbody2D::carrying(world, object),
        None if ground.is_some() && world.collision.has_carried_layers => pushing::body_of_tiles_under(world, body),
        None => None,
    };
    let state = world.state_mut(body);
    if let Some(blocked) = blocked {
        state.stop_against(blocked);
    }
    let lands = ground.is_some() && !state.grounded && !state.top_down;
    state.rest_on(ground, supporting_body);
    if lands && world.ticks_in_scene() > 0 && world.is_player(world.owner(body)) {
        world.emit(&LANDED, world.owner(body), support);
    }
}

/// Tells the bodies near them of the solids that have appeared, gone or moved.
#[inline]
pub(super) fn spread_news(world: &mut World) {
    if world.collision.changes.has_news() {
        tell_neighbours(world);
    }
}

fn tell_neighbours(world: &mut World) {
    let mut changes = std::mem::take(&mut world.collision.changes);
    if changes.moved_anywhere || changes.placed_anywhere {
        world.for_each_running::<Rigidbody2D>(|world, body| {
            world.state_mut(body).forget_surroundings(changes.placed_anywhere);
        });
    }
    world.with_states::<Rigidbody2D, _>(|world, mut bodies| {
        for change in changes.listed.drain(..) {
            let mut tell = |object| {
                if let Some(body) = world.exists(object).then(|| Rigidbody2D::carrying(world, object)).flatten() {
                    bodies[body].forget_surroundings(change.was_placed);
                }
            };
            tell(change.object);
            world.collision.near_change(&change, tell);
        }
    });
    // The list is kept for its capacity.
    world.collision.changes.listed = changes.listed;
    world.collision.changes.is_ground_unsettled = true;
}

/// Has every body look for its ground again.
pub(super) fn find_for_all(world: &mut World) {
    world.collision.changes.moved_anywhere = true;
    find_if_solids_changed(world);
}

/// Brings `grounded` up to date after solids have appeared, gone or moved.
pub(super) fn find_if_solids_changed(world: &mut World) {
    spread_news(world);
    if !std::mem::take(&mut world.collision.changes.is_ground_unsettled) {
        return;
    }
    let _span = crate::profile::phase("Finding ground");
    world.for_each_running_where::<Rigidbody2D>(|state| !state.knows_its_ground(), find);
}

/// Brings `grounded` up to date after all have moved, since a body's ground may have moved after it did.
pub(super) fn find_after_moves(world: &mut World) {
    world.collision.changes.is_ground_unsettled |= world.collision.colliders_can_block_each_other();
    find_if_solids_changed(world);
}

fn find(world: &mut World, body: Handle<Rigidbody2D>) {
    let (settings, state) = (world.settings(body), world.state(body));
    if settings.is_kinematic {
        return;
    }
    // One that is about to bounce must keep its speed until it next moves.
    let is_passing = state.velocity.y < 0.0 || state.velocity.y > 0.0 && settings.bounce > 0.0;
    let mover = Mover::for_own_move(world, body);
    let ground = if is_passing { None } else { mover.sweep(world, Point::ZERO, Y, 1).ground() };
    stand_on(world, body, ground, None);
}
