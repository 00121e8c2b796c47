//! The component that gives off light.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::occluders::Occluders;
use crate::{
    color::Color,
    draw::{DrawList, PointLight},
    math::{Rect, noise, point, smoothstep, vector},
    schema::Role,
    tiles::TileLight,
    world::{Component, Handle, World},
};

/// How many times a second a flickering light takes another strength.
const FLICKER_RATE: f64 = 11.0;

/// Lights what is around it, in a scene that has an `ambient` colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Light {
    /// Its colour.
    pub color: Color,
    /// How far it reaches. It scales with its object.
    #[schemars(range(min = 0, max = 4096), extend("unit" = "px", "slider" = [8, 400]))]
    pub radius: f64,
    /// How strong it is at its middle.
    #[schemars(range(min = 0, max = 4), extend("unit" = "×", "slider" = [0, 4]))]
    pub intensity: f64,
    /// Where its middle is, from the object's position.
    #[schemars(extend("unit" = "px"))]
    pub offset: [f64; 2],
    /// How much it wavers, like a flame.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub flicker: f64,
    /// Solid tiles, and colliders with `casts_shadow`, hide what is behind them.
    pub shadows: bool,
    /// How blurred the edges of its shadows and its cone are.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub softness: f64,
    /// The width of its beam. 360 is all round.
    #[schemars(range(min = 0, max = 360), extend("unit" = "°", "slider" = [0, 360], "group" = "Shape"))]
    pub cone: f64,
    /// Which way its beam and its picture point, clockwise from the right. It turns and mirrors with the object.
    #[schemars(extend("unit" = "°", "slider" = [-180, 180]))]
    pub direction: f64,
    /// An image of the light that it throws, in place of an even fading. It fills the square around the radius.
    #[schemars(extend("format" = "image"))]
    pub picture: String,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            radius: 96.0,
            intensity: 1.0,
            offset: [0.0; 2],
            flicker: 0.0,
            shadows: true,
            softness: 0.3,
            cone: 360.0,
            direction: 0.0,
            picture: String::new(),
        }
    }
}

impl From<&TileLight> for Light {
    fn from(&TileLight { color, radius, intensity, offset, flicker, shadows }: &TileLight) -> Self {
        Self { color, radius, intensity, offset, flicker, shadows, ..Self::default() }
    }
}

impl Light {
    /// Its middle in the world, and the way from there to the end of its beam.
    pub fn placement(world: &World, me: Handle<Self>, blend: f64) -> (DVec2, DVec2) {
        let (light, object) = (world.settings(me), world.owner(me));
        let frame = world.blended(object, world.frame(object), blend);
        let radians = light.direction.to_radians();
        let heading = frame.offset(DVec2::new(libm::cos(radians), libm::sin(radians))).normalize_or(DVec2::X);
        let radius = (light.radius * frame.scale.abs().max_element()).min(4096.0);
        (vector(frame.position) + frame.offset(light.offset.into()), heading * radius)
    }

    /// Adds it to a frame. Lights with different seeds flicker differently.
    pub(super) fn shine(&self, list: &mut DrawList, occluders: &Occluders, (center, beam): (DVec2, DVec2), seed: u64) {
        let moment = list.shader_seconds() * FLICKER_RATE;
        let [before, after] = [0, 1].map(|step| noise(seed, moment as u64 + step));
        let dip = self.flicker * (before + (after - before) * smoothstep(moment.fract()));
        let [red, green, blue, opacity] = self.color.shares();
        let strength = opacity * (self.intensity * (1.0 - 0.6 * dip)) as f32;
        let radius = beam.length() * (1.0 - 0.15 * dip);
        if strength <= 0.0 || radius <= 0.0 {
            return;
        }
        let cosine = |share: f64| libm::cos(share * self.cone.to_radians() / 2.0) as f32;
        let light = PointLight {
            center,
            radius,
            color: [red, green, blue].map(|part| part * strength),
            direction: beam.normalize().as_vec2(),
            cone: if self.cone < 360.0 { [cosine(1.0), cosine(1.0 - self.softness) + 1e-4] } else { [-3.0, -2.0] },
            picture: occluders.world.content().assets.image(&self.picture).cloned(),
            softness: self.softness,
        };
        list.light(light, |edges| {
            if self.shadows {
                occluders.add_edges(center, radius, edges);
            }
        });
    }
}

impl Component for Light {
    type State = ();
    const NAME: &'static str = "Light";
    const HEARS_TRIGGERS: bool = false;
    const ROLE: Role = Role::PICTURE.with(Role::COSMETIC);
    const READS_ASSETS: bool = false;

    fn updates(&self, (): &()) -> bool {
        false
    }

    fn picture_extent(&self, world: &World, me: Handle<Self>) -> Option<Rect> {
        let (center, beam) = Self::placement(world, me, 1.0);
        let reach = 1.5 * beam.length();
        Some(Rect::spanning(point(center - reach), point(center + reach)))
    }

    fn draw_all(world: &World, list: &mut DrawList) {
        if list.lighting().is_none() {
            return;
        }
        let occluders = Occluders::new(world, list.view().blend);
        world.for_each_in_view::<Self>(list, |list, me, object, light| {
            let placement = Self::placement(world, me, list.view().blend);
            light.shine(list, &occluders, placement, object.index.into());
        });
    }
}
