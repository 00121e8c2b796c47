//! The lights of a frame.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{
    DrawList,
    shadows::{Edge, ShadowMap},
};
use crate::{color::Color, media::Image};

/// The most lights in a frame.
const MAX_LIGHTS: usize = 2048;

/// How a scene is lit, apart from its lights.
#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    /// The light that is everywhere.
    pub ambient: Color,
    /// Whether each pixel of the world gets one amount of light.
    pub is_pixelated: bool,
    /// How many steps there are between no light and full light, or 0 for no steps.
    pub bands: u32,
    /// Whether the HUD is lit too.
    pub lights_hud: bool,
}

/// A light. It is given in the world's pixels, and kept in those of the target.
#[derive(Clone, Debug)]
pub struct PointLight {
    /// Where its middle is.
    pub center: DVec2,
    /// How far it reaches.
    pub radius: f64,
    /// The red, green and blue that it adds at its middle.
    pub color: [f32; 3],
    /// Which way its cone and its picture point, as a vector of length 1.
    pub direction: Vec2,
    /// The cosines of the angles from that at which the cone ends, and at which it is full.
    pub cone: [f32; 2],
    /// A picture that takes the place of its even fading.
    pub picture: Option<Arc<Image>>,
    /// How blurred its shadows are, from 0 to 1.
    pub softness: f64,
}

impl DrawList {
    /// How the frame is lit, if it is.
    pub fn lighting(&self) -> Option<&Lighting> {
        self.lighting.as_ref()
    }

    /// The lights in view, each with its row in [`Self::shadows`] if anything stands in its way.
    pub fn lights(&self) -> &[(PointLight, Option<u32>)] {
        &self.lights
    }

    /// How far each light gets in each direction.
    pub fn shadows(&self) -> &ShadowMap {
        &self.shadows
    }

    /// Adds a light, if the frame is lit and the light reaches into view. Only then is `find_edges` asked for the
    /// outlines of what casts shadows, measured from the light's middle.
    pub fn light(&mut self, light: PointLight, find_edges: impl FnOnce(&mut Vec<Edge>)) {
        let Some(lens) = self.lens(DVec2::ONE, [false; 2]).filter(|_| self.lighting.is_some()) else { return };
        let (center, radius) = (light.center * lens.scale - lens.origin, light.radius * lens.scale);
        let distance = center.distance(center.clamp(DVec2::ZERO, self.view.size.as_dvec2()));
        // A picture fills a square, whose corners reach further.
        let reach = if light.picture.is_some() { 1.5 * radius } else { radius };
        if distance < reach && self.lights.len() < MAX_LIGHTS {
            let row = self.shadows.add_row(light.radius as f32, light.softness as f32, find_edges);
            self.lights.push((PointLight { center, radius, ..light }, row));
        }
    }
}
