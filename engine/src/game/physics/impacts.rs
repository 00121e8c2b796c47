//! How hard bodies have hit things, kept from their moves until `on_collision` has been called.

use std::collections::VecDeque;

use glam::DVec2;

use super::{COLLIDED, Rigidbody2D};
use crate::world::{Event, Handle, Obj, Resource, StateVisitor, World};

/// It is empty between ticks.
#[derive(Clone, Default)]
pub(super) struct Impacts {
    /// The bodies that have been stopped in this tick, each with the velocity that it had before.
    stopped: Vec<(Obj, DVec2)>,
    /// The speed for each `collided` event that is yet to be delivered.
    speeds: VecDeque<f64>,
    /// The speed for the event that is being delivered.
    current: f64,
}

impl Resource for Impacts {
    const IS_SHARED: bool = false;

    fn visit_state(&self, _: &mut StateVisitor) {}
}

/// Notes the velocity of a body that is about to lose it.
#[inline]
pub(super) fn note_stop(world: &mut World, object: Obj, body: Handle<Rigidbody2D>) {
    if world.is_requested(&COLLIDED) {
        let velocity = world.state(body).velocity;
        world.resource_mut::<Impacts>().stopped.push((object, velocity));
    }
}

/// Has [`closing_speed`] find what has been noted.
pub(super) fn sort_stops(world: &mut World) {
    crate::sorting::sort_by_key(&mut world.resource_mut::<Impacts>().stopped, |(object, _)| *object);
}

/// How fast a body and what stopped it came together, in the direction that the body was going.
pub(super) fn closing_speed(world: &World, body: Obj, solid: Option<Obj>, direction: DVec2) -> f64 {
    let Impacts { stopped, .. } = world.resource();
    let velocity = |object: Obj| {
        let Some(body) = Rigidbody2D::carrying(world, object) else { return DVec2::ZERO };
        let noted = stopped.binary_search_by_key(&world.owner(body), |(object, _)| *object);
        noted.map_or(world.state(body).velocity, |index| stopped[index].1)
    };
    (velocity(body) - solid.map_or(DVec2::ZERO, velocity)).dot(direction).max(0.0)
}

/// Gives the speed for the `collided` event that is emitted next.
pub(super) fn queue_speed(world: &mut World, speed: f64) {
    world.resource_mut::<Impacts>().speeds.push_back(speed);
}

pub(super) fn note_delivery(world: &mut World, event: &Event) {
    if world.is_requested(&COLLIDED) {
        let impacts = world.resource_mut::<Impacts>();
        impacts.current = if event.is(&COLLIDED) { impacts.speeds.pop_front().unwrap_or(0.0) } else { 0.0 };
    }
}

/// While a [`COLLIDED`] event is being heard, how fast its two sides came together, in px/s. Otherwise 0.
pub fn speed(world: &World) -> f64 {
    if world.is_delivering_events() { world.resource::<Impacts>().current } else { 0.0 }
}

pub(super) fn forget(world: &mut World) {
    if world.is_requested(&COLLIDED) {
        let Impacts { stopped, speeds, current } = world.resource_mut();
        stopped.clear();
        speeds.clear();
        *current = 0.0;
    }
}
