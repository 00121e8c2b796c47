//! Tells both sides when a body is stopped by something that was not stopping it before.

use glam::DVec2;
use serde::Serialize;

use super::{Mover, Rigidbody2D, impacts};
use crate::{
    math::{Point, X, Y},
    profile,
    world::{Event, EventType, Obj, Resource, StateVisitor, World},
};

/// A body was stopped by a solid, or a solid stopped a body. Its value is the normal, from the other side to this one.
pub static COLLIDED: EventType = EventType {
    is_offered_to_effects: false,
    needs_request: true,
    ..EventType::named("collided").with_callback(
        "on_collision(me, other, normal)",
        "On both sides, when a solid begins to stop a body. `other` is `()` for a tile. `normal` points from `other` to `me`, so it is `vec2(0, -1)` on landing.",
    )
};

/// A body that a solid stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Collision {
    body: Obj,
    /// Tiles have none.
    solid: Option<Obj>,
    /// The way in which the body was going.
    direction: [i8; 2],
}

impl Collision {
    /// The same meeting as the solid would report it, if it is a body that pushes back.
    fn reversed(self) -> Option<Self> {
        Some(Self { body: self.solid?, solid: Some(self.body), direction: self.direction.map(|sign| -sign) })
    }
}

/// What stopped each body in the last tick, sorted.
#[derive(Clone, Default)]
pub(super) struct Collisions(Vec<Collision>);

impl Resource for Collisions {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

pub(super) fn report_collisions(world: &mut World) {
    if !world.is_requested(&COLLIDED) {
        return;
    }
    let _span = profile::phase("Collision events");
    let now = current_collisions(world);
    let Collisions(before) = world.resource();
    if now == *before {
        return;
    }
    let has = |list: &[Collision], collision: Collision| list.binary_search(&collision).is_ok();
    // Two bodies that push at each other are one meeting, which both hear of once.
    let is_reported_by_other = |collision: Collision| {
        collision.reversed().is_some_and(|other| has(before, other) || has(&now, other) && other.body < collision.body)
    };
    let mut new: Vec<_> = now.iter().copied().filter(|it| !has(before, *it) && !is_reported_by_other(*it)).collect();
    crate::sorting::sort_by_key(&mut new, |collision| world.sort_key(collision.body));
    impacts::sort_stops(world);
    for Collision { body, solid, direction } in new {
        let speed = impacts::closing_speed(world, body, solid, direction.map(f64::from).into());
        emit(world, body, solid, direction.map(|sign| -sign), speed);
        if let Some(solid) = solid {
            emit(world, solid, Some(body), direction, speed);
        }
    }
    *world.resource_mut() = Collisions(now);
}

fn current_collisions(world: &World) -> Vec<Collision> {
    let mut collisions = Vec::new();
    for body in world.running::<Rigidbody2D>().filter(|body| !world.settings(*body).is_kinematic) {
        let blocked = world.state(body).blocked;
        for axis in [X, Y].into_iter().filter(|axis| blocked[*axis] != 0) {
            let sweep = Mover::new(world, body).sweep(world, Point::ZERO, axis, blocked[axis].into());
            let direction = [X, Y].map(|other| if other == axis { blocked[axis] } else { 0 });
            if sweep.blocker.is_some() {
                collisions.push(Collision { body: world.owner(body), solid: sweep.object, direction });
            }
        }
    }
    crate::sorting::sort(&mut collisions);
    collisions
}

fn emit(world: &mut World, object: Obj, other: Option<Obj>, normal: [i8; 2], speed: f64) {
    impacts::queue_speed(world, speed);
    let value = DVec2::from(normal.map(f64::from)).into();
    world.emit_event(Event { kind: (&COLLIDED).into(), object: Some(object), other, value });
}
