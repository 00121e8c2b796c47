//! Lights and their shadows. They are only drawn: no tick reads them.

mod component;
mod occluders;
mod tile_lights;

pub use component::Light;

pub(crate) use tile_lights::add_tile_lights;

use crate::{color::Color, draw::Lighting, settings::SceneSettings, world::Registry};

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<Light>()
}

/// How a scene is lit, if it is.
pub(crate) fn lighting(scene: &SceneSettings) -> Option<Lighting> {
    let SceneSettings { ambient, pixelated_light, light_bands, lights_hud, .. } = *scene;
    Some(Lighting { ambient: ambient?, is_pixelated: pixelated_light, bands: light_bands, lights_hud })
}

/// The lighting when the view has come a share of the way from one room to the next.
pub(crate) fn lighting_between(last: &SceneSettings, next: &SceneSettings, share: f64) -> Option<Lighting> {
    let [from, to] = [last, next].map(|scene| scene.ambient.unwrap_or(Color::WHITE));
    Some(Lighting { ambient: from.mixed(to, share), ..lighting(next).or_else(|| lighting(last))? })
}
