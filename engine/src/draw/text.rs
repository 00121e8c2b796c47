//! Lays out text and draws its letters at the target's own resolution.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontArc, GlyphId, ScaleFont};
use glam::{DMat2, DVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Depth, DrawList};
use crate::{color::Color, math::Anchor, media::Image};

/// Letters taller than this are drawn at this size and stretched.
const LARGEST_PX: f64 = 256.0;

/// In smaller letters a stroke is thinner than a pixel and would come out grey, so it is strengthened.
const FULL_STROKE_PX: f32 = 16.0;

/// How many letters are cached before the cache starts afresh. Zooming makes every size in turn.
const MOST_GLYPHS: usize = 8192;

/// A block of text to draw.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// What it says.
    pub text: &'a str,
    /// Its font, if not the built-in one.
    pub font: Option<&'a FontArc>,
    /// Where its anchor is in the world.
    pub position: DVec2,
    /// The height of a line.
    pub size: f64,
    /// The width at which lines wrap.
    pub width: Option<f64>,
    /// The point of the block that sits at the position.
    pub anchor: Anchor,
    /// The colour of the letters.
    pub color: Color,
    /// The colour of the line around them, which fades with them.
    pub outline: Option<Color>,
    /// How much it scrolls with the camera.
    pub parallax: DVec2,
}

impl Label<'_> {
    fn face(&self) -> &FontArc {
        static BUILT_IN: LazyLock<FontArc> = LazyLock::new(|| {
            FontArc::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is a font")
        });
        self.font.unwrap_or(&BUILT_IN)
    }

    /// The width of its longest line, were it not wrapped.
    pub(crate) fn natural_width(&self) -> f64 {
        let lines = lay_out(self.face(), self.text, f32::INFINITY);
        lines.iter().map(|(_, width)| f64::from(*width) * self.size).fold(0.0, f64::max)
    }
}

/// A letter's picture and where it goes from the pen. A space has none.
type Glyph = Option<(Arc<Image>, Vec2)>;

/// Which picture of a letter is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stroke {
    /// How far it is thickened, in pixels.
    spread: u32,
    /// Whether the letter itself is cut out, for an outline that would show through it.
    is_hollow: bool,
}

/// Letters by the address of their font's data, their id, their size and their stroke. An entry holds its font, so
/// that no other can come to have that address.
#[derive(Default)]
pub(super) struct Glyphs(FxHashMap<(usize, GlyphId, u32, Stroke), (FontArc, Glyph)>);

impl Glyphs {
    fn get(&mut self, font: &FontArc, id: GlyphId, px: u32, stroke: Stroke) -> Glyph {
        if self.0.len() > MOST_GLYPHS {
            self.0.clear();
        }
        let key = (font.font_data().as_ptr().addr(), id, px, stroke);
        self.0.entry(key).or_insert_with(|| (font.clone(), rasterise(font, id, px, stroke))).1.clone()
    }
}

fn rasterise(font: &FontArc, id: GlyphId, px: u32, Stroke { spread, is_hollow }: Stroke) -> Glyph {
    let outline = font.outline_glyph(id.with_scale(px as f32))?;
    let bounds = outline.px_bounds();
    let size = Vec2::new(bounds.width(), bounds.height()).as_uvec2() + 2 * spread;
    if size.min_element() == 0 || f64::from(size.max_element()) > 4.0 * LARGEST_PX {
        return None;
    }
    let mut cover = vec![0.0f32; (size.x * size.y) as usize];
    let strengthened = |coverage: f32| (coverage * (FULL_STROKE_PX / px as f32).clamp(1.0, 2.0)).min(1.0);
    outline.draw(|x, y, coverage| {
        let coverage = strengthened(coverage);
        for step in (0..=2 * spread).flat_map(|y| (0..=2 * spread).map(move |x| UVec2::new(x, y))) {
            let reach = (spread as f32 + 1.0 - (step.as_vec2() - spread as f32).length()).clamp(0.0, 1.0);
            if let Some(pixel) = cover.get_mut(((y + step.y) * size.x + x + step.x) as usize) {
                *pixel = pixel.max(coverage * reach);
            }
        }
    });
    if is_hollow {
        outline.draw(|x, y, coverage| {
            if let Some(pixel) = cover.get_mut(((y + spread) * size.x + x + spread) as usize) {
                // At its edge the letter is drawn over what is left. This makes up for that at half opacity.
                *pixel = (*pixel - strengthened(coverage)) / (1.0 - 0.5 * strengthened(coverage));
            }
        });
    }
    let image = Image::generate(size, |x, y| Color::WHITE.faded(cover[(y * size.x + x) as usize].into()));
    Some((image, Vec2::new(bounds.min.x, bounds.min.y) - spread as f32))
}

/// The letters of one line, each with the pen's x, and the line's width.
type Line = (Vec<(GlyphId, f32)>, f32);

/// Breaks text into lines, measured for a line height of 1 so that the breaks are the same at every size.
fn lay_out(font: &FontArc, text: &str, width: f32) -> Vec<Line> {
    let font = font.as_scaled(1.0);
    let mut lines: Vec<Line> = Vec::new();
    for paragraph in text.lines() {
        let (mut line, mut pen) = (Line::default(), 0.0);
        for word in paragraph.split_inclusive([' ', '\t']) {
            let ids =
                |text: &str| text.chars().map(|c| font.glyph_id(if c == '\t' { ' ' } else { c })).collect::<Vec<_>>();
            let inked = ids(word.trim_end());
            if pen > 0.0 && pen + inked.iter().map(|id| font.h_advance(*id)).sum::<f32>() > width {
                lines.push(std::mem::take(&mut line));
                pen = 0.0;
            }
            for (index, id) in ids(word).into_iter().enumerate() {
                pen += line.0.last().map_or(0.0, |(before, _)| font.kern(*before, id));
                line.0.push((id, pen));
                pen += font.h_advance(id);
                line.1 = if index < inked.len() { pen } else { line.1 };
            }
        }
        lines.push(line);
    }
    lines
}

impl DrawList {
    /// Adds a block of text.
    pub fn text(&mut self, depth: Depth, label: &Label) {
        self.turned_text(depth, label, DMat2::IDENTITY);
    }

    /// Adds a block of text that is turned and stretched about its anchor.
    pub fn turned_text(&mut self, depth: Depth, label: &Label, turn: DMat2) {
        if let Some(lens) = self.lens(label.parallax, [false; 2]) {
            let (position, size) = (lens.place(label.position), label.size * lens.scale);
            self.write_turned(
                Some(depth),
                &Label { position, size, width: label.width.map(|width| width * lens.scale), ..*label },
                turn,
            );
        }
    }

    /// Adds text whose position and size are in pixels of the target.
    pub(crate) fn write(&mut self, depth: Option<Depth>, label: &Label) {
        self.write_turned(depth, label, DMat2::IDENTITY);
    }

    fn write_turned(&mut self, depth: Option<Depth>, label: &Label, turn: DMat2) {
        let (font, size, view) = (label.face(), label.size, self.view.size.as_dvec2());
        let letter_reach = 2.0 * size * turn.x_axis.length().max(1.0);
        let furthest = letter_reach * (label.text.len() + 1) as f64;
        if size < 2.0 || label.position.distance(label.position.clamp(DVec2::ZERO, view)) > furthest {
            return;
        }
        let lines = lay_out(font, label.text, label.width.map_or(f32::INFINITY, |width| (width / size) as f32));
        let (px, share, first) = (size.min(LARGEST_PX).round(), label.anchor.share(), self.quads.len());
        let stretch = (size / LARGEST_PX).max(1.0) as f32;
        let top =
            label.position.y - share.y * size * lines.len() as f64 + f64::from(font.as_scaled(size as f32).ascent());
        let opacity = f64::from(label.color.0[3]) / 255.0;
        let thick = Stroke { spread: (px / 10.0).clamp(1.0, 8.0) as u32, is_hollow: opacity < 1.0 };
        let outline = label.outline.map(|color| (color.faded(opacity), thick));
        for (color, stroke) in outline.into_iter().chain([(label.color, Stroke::default())]) {
            for (row, (glyphs, width)) in lines.iter().enumerate() {
                for (id, x) in glyphs {
                    let pen = DVec2::new(
                        label.position.x + (f64::from(*x) - share.x * f64::from(*width)) * size,
                        top + row as f64 * size,
                    );
                    let pen = label.position + turn * ((pen + 0.5).floor() - label.position);
                    let in_view = pen.distance(pen.clamp(DVec2::ZERO, view)) < letter_reach;
                    if let Some((picture, offset)) =
                        in_view.then(|| self.glyphs.get(font, *id, px as u32, stroke)).flatten()
                    {
                        let (turn, extent) = (turn.as_mat2() * stretch, picture.size.as_vec2());
                        let sides = [pen.as_vec2() + turn * offset, turn.x_axis * extent.x, turn.y_axis * extent.y];
                        let image = self.image_index(&picture);
                        self.push_quad(sides, image, picture.whole(), color);
                    }
                }
            }
        }
        self.finish(depth, first);
    }
}
