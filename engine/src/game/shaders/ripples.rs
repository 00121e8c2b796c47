//! Rings that spread over the picture, as from a blast.

use glam::DVec2;
use serde::Serialize;

use crate::{
    draw::{Material, View},
    shader::RIPPLE,
    world::{Resource, StateVisitor, World},
};

/// Each costs a pass, so a new one takes the place of the oldest past this many.
const MAX_RIPPLES: usize = 4;

#[derive(Clone, Serialize)]
struct Ripple {
    center: DVec2,
    radius: f64,
    first_tick: u64,
    ticks: u32,
}

/// The latest ripples, which may have ended.
#[derive(Clone, Default)]
pub(super) struct Ripples(Vec<Ripple>);

impl Resource for Ripples {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        for ripple in &self.0 {
            visitor.cosmetic(ripple);
        }
    }
}

impl World {
    /// Sends a ring out from a point, which bends the picture until it has spread to `radius`.
    pub fn ripple(&mut self, center: DVec2, radius: f64, seconds: f64) {
        let ripple = Ripple { center, radius, first_tick: self.tick(), ticks: self.ticks(seconds).max(1) };
        let ripples = &mut self.resource_mut::<Ripples>().0;
        if ripples.len() == MAX_RIPPLES {
            ripples.remove(0);
        }
        ripples.push(ripple);
    }
}

pub(super) fn end_all(world: &mut World) {
    if !world.resource::<Ripples>().0.is_empty() {
        *world.resource_mut() = Ripples::default();
    }
}

/// What draws each ripple that is under way.
pub(super) fn ripple_materials(world: &World, view: View) -> impl Iterator<Item = Material> {
    world.resource::<Ripples>().0.iter().filter_map(move |ripple| {
        let progress = ((world.tick() - ripple.first_tick) as f64 + view.blend) / f64::from(ripple.ticks);
        let center = ((ripple.center * view.scale - view.origin) / view.screen_scale).as_vec2();
        let reach = ripple.radius * view.scale / view.screen_scale;
        let [radius, width, push] =
            [progress * (2.0 - progress), 0.2, 0.08 * (1.0 - progress)].map(|share| [(share * reach) as f32; 4]);
        let values = vec![[center.x, center.y, 0.0, 0.0], radius, width, push];
        (progress < 1.0 && reach > 0.0).then(|| Material { shader: RIPPLE.clone(), values })
    })
}
