//! Places particles in a frame.

use glam::DVec2;

use super::{Depth, DrawList, Sprite, Step};
use crate::{
    Obj, World,
    content::Image,
    math::{point, vector},
    particles::Emission,
    world::Transform,
};

/// The width of a particle that has neither a picture nor a size.
const PLAIN_SIDE: f64 = 2.0;

/// A frame with this many quads takes no more particles, so that a careless setting cannot use up the memory.
const MOST_QUADS: usize = 500_000;

impl DrawList {
    /// Adds the particles that an object is giving off.
    pub(crate) fn particles(&mut self, world: &World, object: Obj, emission: &Emission, now: f64) {
        let first = self.quads.len();
        self.add_particle_quads(world, emission, now);
        self.finish(Some(Depth { z_index: emission.settings.z_index, y: f64::MAX, object }), first);
    }

    /// Adds the particles that belong to no object any more, among steps that are in order already.
    pub(super) fn add_released_particles(&mut self, world: &World) {
        let now = world.blended_particle_clock(self.view.blend);
        let behind = |z_index| self.steps.partition_point(|(depth, _)| depth.is_none_or(|it| it.z_index <= z_index));
        let mut placed: Vec<_> = world.released().iter().map(|it| (behind(it.settings.z_index), it)).collect();
        placed.sort_by_key(|(place, emission)| (*place, emission.settings.z_index));
        for group in placed.chunk_by(|a, b| a.0 == b.0).rev() {
            let first = self.quads.len() as u32;
            group.iter().for_each(|(_, emission)| self.add_particle_quads(world, emission, now));
            self.steps.insert(group[0].0, (None, Step::Quads(first..self.quads.len() as u32)));
        }
    }

    fn add_particle_quads(&mut self, world: &World, emission: &Emission, now: f64) {
        let settings = &*emission.settings;
        let is_plain = settings.sprite.is_empty();
        let found = if is_plain { Some(Image::white()) } else { world.content().assets.image(&settings.sprite) };
        let image = found.unwrap_or_else(|| Image::placeholder());
        let [left, top, width, height] = settings.region.filter(|it| image.holds(*it)).unwrap_or(image.whole());
        let frames = settings.frames.clamp(1, width.max(1));
        let width = width / frames;
        let side = settings.size.unwrap_or(if is_plain { PLAIN_SIDE } else { width.into() });
        let size = DVec2::new(side, side * f64::from(height) / f64::from(width));

        let Some(lens) = self.lens(emission.nozzle.parallax, [false; 2]) else { return };
        let (seen, reach) = (lens.area(self.view.size), emission.reach() + size.length() * settings.end_scale.max(1.0));
        let middle = emission.nozzle.position;
        let in_view = (middle + reach).cmpge(vector(seen.min)) & (middle - reach).cmple(vector(seen.max));
        if !in_view.all() || self.quads.len() >= MOST_QUADS {
            return;
        }
        let steps = self.steps.len();
        for particle in emission.particles(now) {
            let frame = (particle.progress * f64::from(frames)) as u32;
            let (position, scale) = (point(particle.position), DVec2::splat(particle.scale));
            let sprite = Sprite {
                image,
                region: [left + frame * width, top, width, height],
                transform: Transform { position, rotation: particle.degrees, scale },
                corner: -size / 2.0,
                size,
                flip: [emission.nozzle.is_mirrored, false],
                color: particle.color,
                parallax: emission.nozzle.parallax,
                repeat: [false; 2],
            };
            self.sprite(Depth { z_index: 0, y: 0.0, object: Obj::default() }, &sprite);
        }
        // The caller makes one step of them all, which spares sorting each.
        self.steps.truncate(steps);
    }
}
