//! A tick of a batch of bodies: each works out its velocity, and then makes its move.

use glam::DVec2;

use super::{BodyState, Mover, Rigidbody2D, course::Course, drive, ground, surroundings::Surroundings};
use crate::{
    math::{Point, decay, in_limits},
    world::{Batch, Handle, Obj, World},
};

impl Rigidbody2D {
    pub(super) fn move_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        ground::spread_news(world);
        let (dt, mut surroundings) = (world.dt(), Surroundings::default());
        let has_drag = !self.is_kinematic && (self.drag != 0.0 || self.vertical_drag != 0.0);
        let is_plain = !self.is_kinematic && !self.responds();
        while let Some((me, object)) = batch.next(world) {
            let grip = has_drag.then(|| Self::grip(world, me, world.state(me)));
            let state = world.state_mut(me);
            let corner = state.steering.corner;
            let is_accepted = self.accelerate(state, grip, dt);
            if is_plain && is_accepted && !state.may_be_inside() {
                Course::of(state, dt).follow(world, me, object, corner, &mut surroundings);
                continue;
            }
            if !is_accepted {
                world.refuse(object, "velocity");
            }
            self.move_with_response(world, me, object, corner, &mut surroundings);
        }
    }

    /// Moves a body that has more to do than to follow its course.
    #[inline(never)]
    fn move_with_response(
        &self,
        world: &mut World,
        me: Handle<Self>,
        object: Obj,
        corner: Point,
        surroundings: &mut Surroundings,
    ) {
        let course = |world: &World| Course::of(world.state(me), world.dt());
        if self.is_kinematic {
            return drive(world, &Mover::for_own_move(world, me), course(world).delta);
        }
        let begun = self.responds().then(|| self.begin_move(world, me, object));
        if world.state(me).may_be_inside() && !Mover::for_own_move(world, me).get_free(world) {
            // Falling would take it deeper in, but it may walk out.
            world.state_mut(me).velocity.y = 0.0;
        }
        course(world).follow(world, me, object, corner, surroundings);
        if let Some(begun) = &begun {
            self.end_move(world, me, begun);
        }
    }

    /// Uses up the forces and the steering for this tick, and sets the velocity that they, gravity and any drag on a
    /// surface with this `grip` lead to. Tells whether that is within the limits, without which it is not set.
    #[inline]
    fn accelerate(&self, state: &mut BodyState, grip: Option<f64>, dt: f64) -> bool {
        if let Some((platform, ticks)) = state.dropped {
            state.dropped = ticks.checked_sub(1).map(|left| (platform, left));
        }
        let (forced, steering) = (std::mem::take(&mut state.forced), std::mem::take(&mut state.steering));
        (state.top_down, state.sinks) = (steering.top_down | state.lies_flat, steering.sinks);
        (state.is_steered, state.launched) = (std::mem::take(&mut state.has_steering), false);
        state.external = if state.is_steered { state.external + forced } else { DVec2::ZERO };
        let mut velocity = state.velocity + forced;
        if !self.is_kinematic && !state.top_down {
            if self.use_gravity {
                velocity.y += self.gravity * self.gravity_scale * steering.gravity * dt;
            }
            if steering.easing != 1.0 && velocity.y < 0.0 {
                velocity.y *= steering.easing;
            }
            // `min` would take several times as long, for the sake of NaN.
            for fastest in [self.terminal_velocity, steering.fastest_fall] {
                velocity.y = if velocity.y < fastest { velocity.y } else { fastest };
            }
        }
        if let Some(grip) = grip {
            velocity *= DVec2::new(decay(self.drag * grip, dt), decay(self.vertical_drag * grip, dt));
        }
        let is_accepted = in_limits(velocity);
        if is_accepted {
            state.velocity = velocity;
        }
        // The move is about to find its ground.
        state.ground_found_while = state.vertical_direction();
        is_accepted
    }
}
