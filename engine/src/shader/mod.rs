//! An author's WGSL function, which colours a picture as a material or the whole view as an effect. Reading and checking
//! one needs no GPU.

mod compile;
mod stock;
mod values;

pub use values::{MAX_VALUES, ShaderValues};

#[cfg(feature = "gpu")]
pub(crate) use stock::BLUR;
pub(crate) use stock::RIPPLE;

use std::fmt::Write;

use crate::schema::Field;

/// A shader that has been checked, and that every supported device can run.
#[derive(Debug)]
pub struct Shader {
    /// A hash of its text, by which the renderer knows it.
    pub id: u64,
    /// The values that it declares, as the inspector shows them.
    pub fields: Vec<Field>,
    /// Their defaults, exactly.
    defaults: Vec<[f32; 4]>,
    /// Its text, followed by the function that loads its values.
    code: String,
}

/// How the texels of a picture are mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Not at all.
    #[default]
    Nearest,
    /// Only in the pixels that a seam between two runs through, so that they look equal at any scale.
    Sharp,
    /// Linearly, and between mip levels.
    Smooth,
}

/// What the quad program is built with. What is left out costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// How it reads the picture.
    pub filter: Filter,
    /// Whether it reads the light map.
    pub is_lit: bool,
    /// Whether it also reads a normal map.
    pub has_relief: bool,
    /// Whether it mixes a colour in.
    pub has_flash: bool,
}

/// The whole program that draws quads. A shader's own text comes first, so that its lines keep their numbers.
pub(crate) fn program(shader: Option<&Shader>, features: Features) -> String {
    const PLAIN: &str = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; } fn ledge_load_values() {}";
    let mut text = String::from(shader.map_or(PLAIN, |shader| &shader.code));
    let Features { filter, is_lit, has_relief, has_flash } = features;
    _ = write!(
        text,
        "\nconst LEDGE_FILTER = {}; const LEDGE_IS_LIT = {is_lit}; const LEDGE_HAS_RELIEF = {has_relief};\n\
         const LEDGE_HAS_FLASH = {has_flash}; const LEDGE_HAS_SHADER = {};\n{}",
        filter as u8,
        shader.is_some(),
        include_str!("quad.wgsl"),
    );
    text
}
