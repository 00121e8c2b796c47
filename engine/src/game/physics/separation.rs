//! Easing apart the bodies that overlap and have a `separation`.

use glam::DVec2;

use super::Rigidbody2D;
use crate::{
    collision::for_each_overlap,
    math::{noise, rotate},
    world::{Handle, Pace, Resource, StateVisitor, World},
};

/// The share of its full push that the slightest overlap gives, so that bodies do come apart in the end.
const LEAST_PUSH: f64 = 0.1;

#[derive(Clone, Default)]
pub(super) struct Separation {
    /// Whether any body has had a separation. Until then none need be looked at.
    pub is_used: bool,
    /// By the slot of their body. It is empty between ticks.
    pushes: Vec<DVec2>,
}

impl Resource for Separation {
    const IS_SHARED: bool = false;

    fn visit_state(&self, _: &mut StateVisitor) {}
}

/// Works out all pushes before any body moves, so that none depends on the order in which they do.
pub(super) fn find_pushes(world: &mut World) {
    if !world.resource::<Separation>().is_used || world.pace() != Pace::Running {
        return;
    }
    let _span = crate::profile::phase("Separation");
    let (mut slots, mut rects) = (Vec::new(), Vec::new());
    for body in world.running::<Rigidbody2D>().filter(|body| world.settings(*body).separation > 0.0) {
        if let Some(own) = world.main_collider_number(world.owner(body)).and_then(|it| world.collision.proxy(it)) {
            slots.push(body.slot() as usize);
            rects.push(own.rect);
        }
    }
    let pushes = &mut world.resource_mut::<Separation>().pushes;
    pushes.resize(slots.iter().max().map_or(0, |last| last + 1), DVec2::ZERO);
    // Both are doubled, which their ratio does not mind.
    let shapes: Vec<_> = rects.iter().map(|rect| ((rect.min + rect.max).as_dvec2(), rect.size().as_dvec2())).collect();
    for_each_overlap(&rects, |a, b| {
        let ((middle, size), (other_middle, other_size)) = (shapes[a], shapes[b]);
        let apart = (middle - other_middle) / (size + other_size);
        let (distance, depth) = (apart.length(), 1.0 - apart.x.abs().max(apart.y.abs()));
        let push = if distance > 0.0 {
            apart * ((depth + LEAST_PUSH) / distance)
        } else {
            rotate(DVec2::X, 360.0 * noise(slots[a] as u64, slots[b] as u64))
        };
        pushes[slots[a]] += push;
        pushes[slots[b]] -= push;
    });
}

/// Which way a body is pushed in this tick, at most 1 long.
#[inline]
pub(super) fn push_on(world: &World, body: Handle<Rigidbody2D>) -> DVec2 {
    let push = world.resource::<Separation>().pushes.get(body.slot() as usize);
    push.map_or(DVec2::ZERO, |push| push.clamp_length_max(1.0))
}

pub(super) fn forget_pushes(world: &mut World) {
    world.resource_mut::<Separation>().pushes.clear();
}
