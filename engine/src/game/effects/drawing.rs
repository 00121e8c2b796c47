//! Places particles in a frame.

use glam::DVec2;

use super::{
    emission::Emission,
    released::{ReleasedParticles, blended_particle_clock},
};
use crate::{
    color::Color,
    draw::{Depth, DrawList, Sprite, Style},
    math::{Point, Transform, point, vector},
    media::Image,
    world::{Obj, World},
};

/// The width of a particle that has neither a picture nor a size.
const PLAIN_SIDE: f64 = 2.0;

/// A frame with this many quads takes no more particles, so that a careless setting cannot use up the memory.
const MAX_QUADS: usize = 500_000;

/// Adds the particles that an object is giving off.
pub(super) fn draw_emission(list: &mut DrawList, world: &World, object: Obj, emission: &Emission, now: f64) {
    let depth = Depth { z_index: emission.settings.z_index, y: f64::MAX, object };
    list.as_one_batch(Some(depth), |list| draw_styled(list, world, Some(object), emission, now));
}

/// Adds the particles that belong to no object any more, among batches that are in order already.
pub(crate) fn draw_released_particles(list: &mut DrawList, world: &World) {
    let now = blended_particle_clock(world, list.view().blend);
    let emissions = world.resource::<ReleasedParticles>().emissions.iter();
    let mut placed: Vec<_> = emissions.map(|it| (list.batches_up_to(it.settings.z_index), it)).collect();
    crate::sorting::sort_by_key(&mut placed, |(place, emission)| (*place, emission.settings.z_index));
    for group in placed.chunk_by(|a, b| a.0 == b.0).rev() {
        list.insert_batch(group[0].0, |list| {
            for (_, emission) in group {
                draw_styled(list, world, None, emission, now);
            }
        });
    }
}

fn draw_styled(list: &mut DrawList, world: &World, object: Option<Obj>, emission: &Emission, now: f64) {
    let settings = &*emission.settings;
    let material = list.material(object, world.content().assets.shader(&settings.material), &settings.material_values);
    let style = Style { blend: settings.blend, unlit: settings.unlit, material, ..Style::default() };
    let draw = |list: &mut DrawList| list.with_style(style, |list| draw_particles(list, world, emission, now));
    list.with_parallax(emission.emitter.parallax, settings.z_index, draw);
}

fn draw_particles(list: &mut DrawList, world: &World, emission: &Emission, now: f64) {
    let settings = &*emission.settings;
    let is_plain = settings.sprite.is_empty();
    let found = if is_plain { Some(Image::white()) } else { world.content().assets.image(&settings.sprite) };
    let image = found.unwrap_or_else(|| Image::placeholder());
    let [left, top, width, height] = settings.region.filter(|it| image.holds(*it)).unwrap_or(image.whole());
    let frames = settings.frames.clamp(1, width.max(1));
    let width = width / frames;
    let side = settings.size.unwrap_or(if is_plain { PLAIN_SIDE } else { width.into() });
    let size = DVec2::new(side, side * f64::from(height) / f64::from(width));

    let Some(seen) = list.area_in_view_of_layer(emission.emitter.parallax) else { return };
    let reach = emission.reach() + size.length() * settings.end_scale.max(1.0);
    let middle = emission.emitter.position;
    let in_view = (middle + reach).cmpge(vector(seen.min)) & (middle - reach).cmple(vector(seen.max));
    if !in_view.all() || list.quads().len() >= MAX_QUADS {
        return;
    }
    let mut transform = Transform { position: Point::ZERO, rotation: 0.0, scale: DVec2::ONE };
    let sprite = Sprite {
        image,
        region: [left, top, width, height],
        transform,
        corner: -size / 2.0,
        size,
        flip: [emission.emitter.is_mirrored, false],
        color: Color::WHITE,
        parallax: emission.emitter.parallax,
        repeat: [false; 2],
    };
    let Some(mut sprite) = list.prepare_sprite(&sprite) else { return };
    for particle in emission.particles(now) {
        let frame = (particle.progress * f64::from(frames)) as u32;
        sprite.set_region([left + frame * width, top, width, height]);
        sprite.color = particle.color;
        (transform.position, transform.rotation) = (point(particle.position), particle.degrees);
        transform.scale = DVec2::splat(particle.scale);
        list.place_sprite(Depth { z_index: 0, y: 0.0, object: Obj::default() }, &mut sprite, transform);
    }
}
