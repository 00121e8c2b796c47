//! What comes before and after the move of a body that bounces, has friction or keeps apart from others.

use glam::DVec2;

use super::{Mover, Rigidbody2D, separation};
use crate::{
    math::{Fixed, Form, Point, X, Y, vector},
    world::{Handle, Obj, World},
};

/// A bounce slower than this, in px/s, does not happen.
const SLOWEST_BOUNCE: f64 = 1.0;

/// Nor does one that gravity would undo within this many ticks.
const SHORTEST_RISE_TICKS: f64 = 1.5;

/// A move that is about to be made.
pub(super) struct Begun {
    /// The body's own velocity.
    velocity: DVec2,
    /// That velocity with the push from its neighbours.
    pushed: DVec2,
    start_y: Fixed,
}

/// A move that has been made.
struct Made {
    /// The velocity that it was made with.
    velocity: DVec2,
    /// How far down it went.
    descent: f64,
    /// The downward speed that a tick adds.
    pull: f64,
}

impl Rigidbody2D {
    /// Whether its moves need [`Self::begin_move`] and [`Self::end_move`].
    #[inline]
    pub(super) fn responds(&self) -> bool {
        self.bounce + self.friction + self.separation > 0.0
    }

    /// Adds the push from its neighbours to its velocity for as long as the move takes, which goes by its sign.
    pub(super) fn begin_move(&self, world: &mut World, me: Handle<Self>, object: Obj) -> Begun {
        let start_y = world.transform(object).position.y;
        let mut push =
            if self.separation > 0.0 { separation::push_on(world, me) * self.separation } else { DVec2::ZERO };
        let state = world.state_mut(me);
        if self.use_gravity && !state.top_down {
            push.y = 0.0;
        }
        let velocity = state.velocity;
        state.velocity += push;
        state.ground_found_while = state.vertical_direction();
        Begun { velocity, pushed: state.velocity, start_y }
    }

    /// Takes that push away again, and bounces off or rubs against what has stopped it.
    pub(super) fn end_move(&self, world: &mut World, me: Handle<Self>, begun: &Begun) {
        let state = world.state_mut(me);
        state.velocity = DVec2::select(state.velocity.cmpeq(begun.pushed), begun.velocity, state.velocity);
        if self.bounce + self.friction > 0.0 && (state.blocked != [0; 2] || state.grounded) {
            let falls = self.use_gravity && !state.top_down;
            let descent = vector(world.transform(world.owner(me)).position - Point::Y * begun.start_y).y;
            let pull = if falls { self.gravity * self.gravity_scale * world.dt() } else { 0.0 };
            self.respond(world, me, &Made { velocity: begun.velocity, descent, pull });
        }
    }

    fn respond(&self, world: &mut World, me: Handle<Self>, made: &Made) {
        let state = world.state(me);
        let mut blocked = state.blocked;
        // A move that ends flush above something has lost its speed to that too.
        blocked[Y] = if state.grounded && made.velocity.y > 0.0 { 1 } else { blocked[Y] };
        let (mover, stopped) = (Mover::new(world, me), state.velocity);
        let (mut velocity, mut grip) = (stopped, DVec2::ZERO);
        for axis in [X, Y].into_iter().filter(|axis| f64::from(blocked[*axis]) * made.velocity[*axis] > 0.0) {
            let sign = f64::from(blocked[axis]);
            let solid_speed =
                if self.bounce > 0.0 { solid_velocity(world, &mover, axis, blocked[axis])[axis] } else { 0.0 };
            let pull = if axis == Y { made.pull * sign } else { 0.0 };
            let closing = (made.velocity[axis] - solid_speed) * sign;
            if let Some(leaving) = self.rebound(closing, pull, made.descent * sign / world.dt()) {
                velocity[axis] = solid_speed - leaving * sign;
            }
            grip[1 - axis] = self.friction * (velocity[axis] - made.velocity[axis]).abs();
        }
        if velocity.y < 0.0
            && blocked[Y] > 0
            && let Some(normal) = slope_normal(world, &mover)
        {
            let arriving = DVec2::new(velocity.x, made.velocity.y);
            velocity = arriving - normal * arriving.dot(normal).min(0.0) * (1.0 + self.bounce);
        }
        if !world.state(me).is_steered {
            grip *= Self::grip(world, me, world.state(me));
            velocity -= velocity.clamp(-grip, grip);
        }
        if velocity != stopped {
            Self::set_velocity(world, me, velocity);
        }
        if velocity.y < 0.0 {
            let state = world.state_mut(me);
            (state.grounded, state.on_slope, state.support, state.blocked) = (false, false, None, blocked);
            state.forget_surroundings(false);
        }
    }

    /// The speed to leave a solid with, unless the body is to rest against it. All three are towards the solid, in
    /// px/s: `pull` is what a tick adds, and `progress` how fast the last move in fact went.
    ///
    /// The last move was cut short, so it is the energy that is kept. A ball then loses exactly what its bounce says.
    fn rebound(&self, closing: f64, pull: f64, progress: f64) -> Option<f64> {
        let at_start = closing - pull / 2.0;
        let leaving = self.bounce * (at_start * at_start + 2.0 * pull * progress).max(0.0).sqrt();
        (closing > 0.0 && leaving > SLOWEST_BOUNCE.max(SHORTEST_RISE_TICKS * pull)).then_some(leaving + pull / 2.0)
    }
}

/// The velocity of the kinematic body that stops a body in a direction, if one does.
fn solid_velocity(world: &World, mover: &Mover, axis: usize, sign: i8) -> DVec2 {
    let solid = mover.sweep(world, Point::ZERO, axis, sign.into()).object;
    let body = solid.and_then(|object| Rigidbody2D::carrying(world, object));
    body.filter(|body| world.settings(*body).is_kinematic).map_or(DVec2::ZERO, |body| world.state(body).velocity)
}

/// Points out of the slope that a body stands on, if it stands on nothing else.
fn slope_normal(world: &World, mover: &Mover) -> Option<DVec2> {
    let (mut sum, mut is_on_flat) = (DVec2::ZERO, false);
    for own in mover.boxes(world) {
        mover.obstacles(world, own, own.rect.swept(Point::Y), |solid, _| match solid.form {
            _ if solid.stops(own.rect, Y, 1).is_none() => {}
            Form::Floor([left, right]) => sum += vector(Point::new(right - left, -solid.rect.size().x)),
            _ => is_on_flat = true,
        });
    }
    sum.try_normalize().filter(|_| !is_on_flat)
}
