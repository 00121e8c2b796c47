//! Where a body is going in a tick. Most fly on or walk on, and only the rest need the sweeps of `step`.

use super::{BodyState, Mover, Rigidbody2D, ground::Ground, motion::STEP_DOWN, step::Move, surroundings::Surroundings};
use crate::{
    math::{Motion, Point, Rect, point},
    world::{Handle, Obj, World},
};

/// The little that has to be known of a body's state until it meets something.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub delta: Point,
    /// A body that was on the ground keeps to it down slopes and small steps.
    keeps_ground: bool,
    /// Whether its last move ended against anything.
    was_touching: bool,
}

impl BodyState {
    #[inline]
    pub(super) fn falls(&self) -> bool {
        self.velocity.y >= 0.0 && !self.top_down
    }

    #[inline]
    pub(super) fn keeps_ground(&self) -> bool {
        self.grounded && self.falls() && !self.sinks
    }
}

impl Course {
    #[inline]
    pub fn of(state: &BodyState, dt: f64) -> Self {
        Self {
            delta: point(state.velocity * dt),
            keeps_ground: state.keeps_ground(),
            was_touching: state.grounded | (state.blocked != [0; 2]),
        }
    }

    /// Moves the body. `corner` is that of its steering.
    #[inline(always)]
    pub fn follow(
        self,
        world: &mut World,
        body: Handle<Rigidbody2D>,
        object: Obj,
        corner: Point,
        surroundings: &mut Surroundings,
    ) {
        let Self { delta, keeps_ground, was_touching } = self;
        let drop = if keeps_ground { STEP_DOWN + world.collision.steepest_rise(delta.x.abs()) } else { 0 };
        // Even one that rises may be stopped at once, and then looks for the ground.
        let down = delta.y.max(drop) + 1;
        let reach = Rect { min: delta.min(Point::ZERO), max: Point::new(delta.x.max(0), down) };
        match world.lone_collider(object) {
            Some(collider) => surroundings.look_around_one(world, collider, reach),
            None => surroundings.look_around(world, &Mover::for_own_move(world, body), reach),
        }
        let flies_on = !was_touching && surroundings.is_empty();
        let walks_on = keeps_ground && surroundings.is_only_floor() && !world.collision.has_carried_layers;
        let offset = if walks_on { delta.with_y(0) } else { delta };
        let is_made =
            (flies_on || walks_on) && (offset == Point::ZERO || world.shift(object, offset, Motion::SweptAlone));
        if !is_made {
            Move::new(body, object, world.state(body), delta, down, corner).make(world, surroundings);
        } else if walks_on {
            let state = world.state_mut(body);
            state.stop_against([0, 1]);
            state.rest_on(Some(Ground::FLAT_TILES), None);
        }
    }
}
