//! Most moves meet nothing but air or a level floor. One look around settles those, which would take a sweep along
//! each axis, and ends as the sweeps would.

use super::{
    BodyState, Rigidbody2D,
    motion::{Ground, stand_on},
    sweep::earlier,
};
use crate::{
    collision::Proxy,
    math::{Form, Motion, Point, X, along},
    world::{Handle, Obj, World},
};

/// What gliding asks of a body's state, taken while that is at hand.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// The revision of the collision index at which it was last known to be inside nothing.
    free_at: Option<u32>,
    is_rising: bool,
    is_walking: bool,
    passes_one_way_solids: bool,
}

impl Footing {
    #[inline(always)]
    pub fn of(state: &BodyState) -> Self {
        let is_rising = state.velocity.y < 0.0;
        Self {
            free_at: (!state.stuck).then_some(state.revision),
            is_rising,
            is_walking: state.grounded && !is_rising && !state.top_down,
            passes_one_way_solids: state.sinks || state.dropped.is_some(),
        }
    }
}

/// Makes the move of a body that is one box, unless anything but a level floor is near. Tells whether it did.
#[inline(always)]
pub(super) fn glide(world: &mut World, body: Handle<Rigidbody2D>, object: Obj, footing: Footing, delta: Point) -> bool {
    let collision = &world.collision;
    let own = world.lone_collider(object).and_then(|number| collision.proxy(number));
    let Some(own) = own.filter(|own| !own.is_trigger && footing.free_at == Some(collision.revision)) else {
        return false;
    };
    if footing.is_walking {
        let floor = (!footing.passes_one_way_solids).then(|| level_floor(world, own, delta)).flatten();
        return floor.is_some_and(|floor| walk(world, body, object, delta, floor));
    }
    // Unless it is rising, it would stand on anything that it ends flush above.
    let mut path = own.rect.swept(delta);
    path.max.y += i64::from(!footing.is_rising);
    let mut open = true;
    collision.obstacles(own, path, |_, other| open &= other == Some(object));
    let moved = open && (delta == Point::ZERO || world.shift(object, delta, Motion::Swept));
    if moved {
        let state = world.state_mut(body);
        (state.blocked, state.grounded, state.on_slope, state.support) = ([0; 2], false, false, None);
    }
    moved
}

/// What a box stands on after a step sideways, if all that it comes near on the way is flat and level with its feet.
#[inline(never)]
fn level_floor(world: &World, own: &Proxy, delta: Point) -> Option<Ground> {
    let (step, feet) = (along(X, delta.x), own.rect.max.y);
    let (mut is_level, mut ground) = (true, None::<Ground>);
    world.collision.obstacles(own, own.rect.swept(step).swept(Point::Y), |solid, object| {
        if object == Some(own.object) {
            return;
        }
        is_level &= solid.rect.min.y == feet && matches!(solid.form, Form::Box | Form::OneWay);
        if solid.rect.overlaps(own.rect.moved(step + Point::Y)) {
            let object = earlier(world, ground.and_then(|ground| ground.object), object);
            ground = Some(Ground { object, slope: false });
        }
    });
    ground.filter(|_| is_level)
}

#[inline(never)]
fn walk(world: &mut World, body: Handle<Rigidbody2D>, object: Obj, delta: Point, floor: Ground) -> bool {
    let moved = delta.x == 0 || world.shift(object, along(X, delta.x), Motion::Swept);
    if moved {
        world.state_mut(body).stop_against([0, 1]);
        stand_on(world, body, Some(floor));
    }
    moved
}
