//! Adds the effects over the picture to a frame.

use super::{
    ripples::ripple_materials,
    values::{effect_material, post_effects},
};
use crate::{
    draw::{DrawList, Glow, PostPass},
    settings::StockEffect,
    world::World,
};

/// The most effects of a scene and its project that are drawn.
const MAX_EFFECTS: usize = 32;

pub(crate) fn add_post_effects(list: &mut DrawList, world: &World) {
    for material in ripple_materials(world, *list.view()) {
        list.post_passes.push(PostPass { material, glow: None, is_over_hud: false });
    }
    for effect in post_effects(world).take(MAX_EFFECTS) {
        let Some(material) = effect_material(world, effect) else { continue };
        let value = |name| material.shader.index_of(name).map_or(0.0, |index| material.values[index][0]);
        let glow = (effect.effect == StockEffect::Bloom)
            .then(|| Glow { radius: value("radius"), strength: value("strength") });
        list.post_passes.push(PostPass { material, glow, is_over_hud: effect.over_hud });
    }
}
