//! How quads are coloured and mixed into the picture, beyond their tint.

use std::{hash::BuildHasher, sync::Arc};

use glam::DVec2;
use ledge_script::Obj;
use rustc_hash::{FxBuildHasher, FxHashMap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DrawList;
use crate::{
    color::Color,
    media::Image,
    shader::{Shader, ShaderValues},
};

/// How many of the latest styles a new one is compared with, so that equal ones are drawn together.
const STYLES_COMPARED: usize = 32;

/// How a picture is mixed with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    /// Brightens it, for glows and sparks.
    Add,
    /// Darkens it, for shadows and stains.
    Multiply,
    /// Covers it.
    #[default]
    #[serde(other)]
    Normal,
}

/// A shader with its values.
#[derive(Clone, Debug)]
pub struct Material {
    /// The shader.
    pub shader: Arc<Shader>,
    /// Its values, in the order of its fields.
    pub values: Vec<[f32; 4]>,
}

impl Material {
    /// A shader with the values that a file gives it, and over those the ones that have been set in play.
    pub fn new(shader: &Arc<Shader>, given: &ShaderValues, set_in_play: &[(Arc<str>, [f32; 4])]) -> Self {
        let mut values = shader.resolve(given);
        for (name, value) in set_in_play {
            if let Some(index) = shader.index_of(name) {
                values[index] = *value;
            }
        }
        Self { shader: shader.clone(), values }
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        self.shader.id == other.shader.id && self.values == other.values
    }
}

/// How quads are drawn. The default is lit, and covers what is behind it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// How they are mixed with what is behind them.
    pub blend: Blend,
    /// Whether they are drawn at full brightness in a scene that has lighting.
    pub unlit: bool,
    /// Whether texels are mixed at their seams, as those of turned letters must be.
    pub is_antialiased: bool,
    /// A colour that is mixed into them by its opacity.
    pub flash: Option<Color>,
    /// The shader that colours them.
    pub material: Option<Material>,
}

impl Style {
    #[inline]
    fn is_default(&self) -> bool {
        matches!(self, Self { blend: Blend::Normal, unlit: false, is_antialiased: false, flash: None, material: None })
    }

    /// Whether light changes it. What multiplies the picture has the light of what is behind it.
    pub fn takes_light(&self) -> bool {
        !self.unlit && self.blend != Blend::Multiply
    }
}

/// The values of a shader that have been set in play, by name.
pub(crate) type SetValues = Vec<(Arc<str>, [f32; 4])>;

/// How images are drawn, wherever they appear.
#[derive(Clone, Debug, Default)]
pub struct ImageStyles {
    /// Whether the project's images are smooth.
    are_smooth: bool,
    /// The exceptions, by the image's id: whether it is smooth, and its normal map.
    special: FxHashMap<u64, (bool, Option<Arc<Image>>)>,
    /// Changes when any of that does.
    pub(crate) fingerprint: u64,
}

impl ImageStyles {
    /// Each exception is an image's id, whether it is smooth, and its normal map.
    pub(crate) fn new(are_smooth: bool, exceptions: impl Iterator<Item = (u64, bool, Option<Arc<Image>>)>) -> Self {
        let mut styles = Self { are_smooth, special: FxHashMap::default(), fingerprint: are_smooth.into() };
        for (id, is_smooth, normal_map) in exceptions {
            styles.fingerprint =
                FxBuildHasher.hash_one((styles.fingerprint, id, is_smooth, normal_map.as_ref().map(|image| image.id)));
            styles.special.insert(id, (is_smooth, normal_map));
        }
        styles
    }

    /// Whether an image is smooth, and its normal map. The engine's own images are never smooth.
    pub fn of(&self, image: &Image) -> (bool, Option<&Arc<Image>>) {
        match self.special.get(&image.id) {
            Some((is_smooth, normal_map)) => (*is_smooth, normal_map.as_ref()),
            None => (self.are_smooth && !image.path.is_empty(), None),
        }
    }
}

impl DrawList {
    /// Gives a style to all that `draw` adds.
    #[inline]
    pub fn with_style(&mut self, style: Style, draw: impl FnOnce(&mut Self)) {
        let index = if style.is_default() { 0 } else { self.style_index(style) };
        let outer = std::mem::replace(&mut self.current_style, index);
        draw(self);
        self.current_style = outer;
    }

    #[cold]
    fn style_index(&mut self, style: Style) -> u32 {
        let recent = self.styles.iter().enumerate().rev().take(STYLES_COMPARED);
        let known = { recent }.find(|(_, known)| **known == style).map(|(index, _)| index);
        known.unwrap_or_else(|| {
            self.styles.push(style);
            self.styles.len() - 1
        }) as u32
    }

    /// An object's material, with the values that its component gives and those that scripts have set.
    #[inline]
    pub fn material(
        &self,
        object: impl Into<Option<Obj>>,
        shader: Option<&Arc<Shader>>,
        given: &ShaderValues,
    ) -> Option<Material> {
        let shader = shader?;
        Some(Material::new(
            shader,
            given,
            object.into().and_then(|object| self.material_values.get(&object)).map_or(&[], Vec::as_slice),
        ))
    }

    /// The styles that quads and tile maps name.
    pub fn styles(&self) -> &[Style] {
        &self.styles
    }

    /// How images are filtered, and which have normal maps.
    pub fn image_styles(&self) -> &ImageStyles {
        &self.image_styles
    }

    /// Makes all that `draw` adds part of the HUD.
    pub(crate) fn as_hud(&mut self, draw: impl FnOnce(&mut Self)) {
        self.with_parallax(DVec2::ZERO, 0, draw);
    }

    /// Has `draw` add something with this parallax. What is fixed to the screen is part of the HUD, unless a negative
    /// `z_index` makes it a backdrop.
    #[inline]
    pub fn with_parallax(&mut self, parallax: DVec2, z_index: i32, draw: impl FnOnce(&mut Self)) {
        let outer = self.is_drawing_hud;
        self.is_drawing_hud |= parallax == DVec2::ZERO && z_index >= 0;
        draw(self);
        self.is_drawing_hud = outer;
    }
}
