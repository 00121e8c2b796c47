//! The pictures of glyphs, made from their outlines when they are first drawn.

use std::sync::Arc;

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use skrifa::GlyphId;

use crate::{
    color::Color,
    media::Image,
    typography::{Font, Outline},
};

/// Lines higher than this are drawn at this size and stretched.
const LARGEST_PX: f64 = 256.0;

/// In smaller letters a stroke is thinner than a pixel and would come out grey, so it is strengthened.
const FULL_STROKE_PX: f32 = 16.0;

/// How many pictures are cached before the cache starts afresh. Zooming makes every size in turn.
const MAX_GLYPHS: usize = 8192;

/// Which picture of a glyph is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stroke {
    Letter,
    /// The letter, thickened.
    Outline,
    /// The same with the letter cut out, for an outline that would show through it.
    HollowOutline,
}

/// How large the glyphs of one font are made, for a text of some size.
#[derive(Clone, Copy)]
pub(super) struct GlyphScale {
    /// Texels of a picture to a unit of the font.
    texels_per_unit: f32,
    /// How far an outline reaches, in texels.
    outline_texels: u32,
    /// What the coverage of a texel is multiplied by.
    strength: f32,
    /// Whether a texel is one pixel of a pixel font. Such letters are then enlarged just as sprites are.
    pub is_pixel_art: bool,
    /// Pixels of the target to a texel.
    pub stretch: f64,
}

impl GlyphScale {
    /// For lines that are `line_px` high, in which the letters' em is that share of a line.
    pub fn new(font: &Font, line_px: f64, em: f64) -> Self {
        if let Some(pixel_size) = font.pixel_size() {
            let stretch = line_px * em / font.em * f64::from(pixel_size);
            let stretch = if (stretch / stretch.round() - 1.0).abs() < 0.005 { stretch.round() } else { stretch };
            if stretch >= 1.0 {
                let texels_per_unit = 1.0 / pixel_size;
                return Self { texels_per_unit, outline_texels: 1, strength: 1.0, is_pixel_art: true, stretch };
            }
        }
        let texels = line_px.min(LARGEST_PX).round();
        Self {
            texels_per_unit: (texels * em / font.em) as f32,
            outline_texels: (texels / 10.0).clamp(1.0, 8.0) as u32,
            strength: (FULL_STROKE_PX / texels as f32).clamp(1.0, 2.0),
            is_pixel_art: false,
            stretch: (line_px / LARGEST_PX).max(1.0),
        }
    }
}

/// A glyph's picture, and where its top-left goes from the pen, in texels.
pub(super) type Picture = (Arc<Image>, Vec2);

/// Pictures by their font, glyph, scale and stroke. A space has none.
#[derive(Default)]
pub(super) struct Glyphs(FxHashMap<(u64, GlyphId, [u32; 3], Stroke), Option<Picture>>);

impl Glyphs {
    pub fn get(&mut self, font: &Font, glyph: GlyphId, scale: GlyphScale, stroke: Stroke) -> Option<Picture> {
        if self.0.len() > MAX_GLYPHS {
            self.0.clear();
        }
        let scale_key = [scale.texels_per_unit.to_bits(), scale.outline_texels, scale.strength.to_bits()];
        let picture = self.0.entry((font.id, glyph, scale_key, stroke));
        picture.or_insert_with(|| rasterise(&font.outline(glyph), scale, stroke)).clone()
    }
}

fn rasterise(outline: &Outline, scale: GlyphScale, stroke: Stroke) -> Option<Picture> {
    let to_texels = |at: Vec2| at * Vec2::new(1.0, -1.0) * scale.texels_per_unit;
    let [bottom_left, top_right] = outline.bounds()?.map(to_texels);
    let reach = if stroke == Stroke::Letter { 0 } else { scale.outline_texels as i32 };
    // An empty texel all around lets the edge be mixed with what is behind it, when the picture is turned or stretched.
    let margin = (reach + 1) as f32;
    let corner = bottom_left.min(top_right).floor() - margin;
    let size = (bottom_left.max(top_right).ceil() + margin - corner).as_uvec2();
    if f64::from(size.max_element()) > 4.0 * LARGEST_PX {
        return None;
    }
    let is_on_grid = scale.is_pixel_art && outline.is_on_grid(1.0 / scale.texels_per_unit);
    let mut rasterizer = Rasterizer::new(size.x as usize, size.y as usize);
    for curve in &outline.0 {
        let [from, first, second, to] = curve.map(|at| {
            let at = to_texels(at) - corner;
            let at = if is_on_grid { at.round() } else { at };
            point(at.x, at.y)
        });
        rasterizer.draw_cubic(from, first, second, to);
    }
    let mut letter = Vec::new();
    rasterizer.for_each_pixel(|_, coverage| letter.push((coverage * scale.strength).min(1.0)));
    let thickened = thicken(&letter, size, reach, scale.is_pixel_art);
    let image = Image::generate(size, |x, y| {
        let index = (y * size.x + x) as usize;
        let coverage = match stroke {
            Stroke::Letter | Stroke::Outline => thickened[index],
            // At its edge the letter is drawn over what is left. This makes up for that at half opacity.
            Stroke::HollowOutline => (thickened[index] - letter[index]) / (1.0 - 0.5 * letter[index]),
        };
        Color::WHITE.faded(coverage.into())
    });
    Some((image, corner))
}

/// Spreads a picture's coverage by `reach` texels, with square corners or round ones.
fn thicken(coverage: &[f32], size: UVec2, reach: i32, is_square: bool) -> Vec<f32> {
    let mut thickened = vec![0.0f32; coverage.len()];
    for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
        let weight = if is_square { 1.0 } else { (reach as f32 + 1.0 - step.as_vec2().length()).clamp(0.0, 1.0) };
        // The margin is wider than the reach, so no ink is carried round from one row into the next.
        let shift = step.y * size.x as i32 + step.x;
        let shifted = coverage.iter().skip(shift.max(0) as usize);
        for (texel, source) in thickened.iter_mut().skip((-shift).max(0) as usize).zip(shifted) {
            *texel = texel.max(source * weight);
        }
    }
    thickened
}
