//! Places the letters of a text in a frame, at the target's own resolution.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DMat2, DVec2};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Depth, DrawList, Style,
    glyphs::{GlyphScale, Stroke},
    view::whole,
};
use crate::{
    color::Color,
    media::Image,
    typography::{Cluster, Ink, Label, TextLayout},
};

/// How far `[wave]` and `[shake]` move a letter, in line heights.
const WAVE_HEIGHT: f64 = 1.0 / 8.0;
const SHAKE_REACH: f64 = 1.0 / 16.0;

const WAVES_PER_SEC: f64 = 1.25;
const LETTERS_PER_WAVE: f64 = 9.0;
const SHAKES_PER_SEC: f64 = 20.0;

/// A key cap is the letters' colour at this opacity, and begins this share of a line below its top.
const KEY_CAP_OPACITY: f64 = 0.3;
const KEY_CAP_TOP: f64 = 1.0 / 12.0;

/// Where a text is in the target.
#[derive(Clone, Copy)]
struct Placement {
    /// Where its anchor is.
    position: DVec2,
    /// Pixels of the target to a pixel of the label.
    scale: f64,
    /// How it is turned and stretched about its anchor.
    turn: DMat2,
}

impl DrawList {
    /// Adds a block of text.
    pub fn text(&mut self, depth: Depth, label: &Label) {
        self.turned_text(depth, label, DMat2::IDENTITY);
    }

    /// Adds a block of text that is turned and stretched about its anchor.
    pub fn turned_text(&mut self, depth: Depth, label: &Label, turn: DMat2) {
        if let Some(lens) = self.lens(label.parallax, [false; 2]) {
            let placement = Placement { position: lens.place(label.position), scale: lens.scale, turn };
            self.add_text(Some(depth), label, placement);
        }
    }

    /// Adds text whose position and size are in pixels of the target.
    pub(crate) fn write(&mut self, depth: Option<Depth>, label: &Label) {
        self.add_text(depth, label, Placement { position: label.position, scale: 1.0, turn: DMat2::IDENTITY });
    }

    fn add_text(&mut self, depth: Option<Depth>, label: &Label, placement: Placement) {
        let line_px = label.size * placement.scale;
        let stretch = placement.turn.x_axis.length().max(1.0);
        let furthest = label.reach() * placement.scale;
        if line_px < 2.0 || self.distance_from_view(placement.position) > furthest * stretch {
            return;
        }
        let layout = label.layout_for(Some(self.device));
        let (first_quad, outer_style) = (self.quads.len(), self.current_style);
        let mut writer =
            Writer { list: self, label, layout: &layout, placement, line_px, outer_style, sharp_style: None };
        if label.outline.is_some() {
            writer.write(if label.color.0[3] < u8::MAX { Stroke::HollowOutline } else { Stroke::Outline });
        }
        writer.write(Stroke::Letter);
        self.current_style = outer_style;
        self.finish(depth, first_quad);
    }

    fn distance_from_view(&self, at: DVec2) -> f64 {
        at.distance(at.clamp(DVec2::ZERO, self.view.size.as_dvec2()))
    }
}

/// Adds the quads of one label. Places are in pixels of the target, before the label is turned.
struct Writer<'a> {
    list: &'a mut DrawList,
    label: &'a Label<'a>,
    layout: &'a TextLayout,
    placement: Placement,
    line_px: f64,
    outer_style: u32,
    /// The same style with its seams mixed, once a picture has needed it.
    sharp_style: Option<u32>,
}

impl Writer<'_> {
    fn write(&mut self, stroke: Stroke) {
        let (label, layout, line_px) = (self.label, self.layout, self.line_px);
        let block = &*layout.block;
        let mut scales: SmallVec<[Option<GlyphScale>; 4]> = SmallVec::from_elem(None, block.fonts.len());
        let opacity = f64::from(label.color.0[3]) / 255.0;
        let outline = label.outline.filter(|_| stroke != Stroke::Letter);
        let reach = 2.0 * line_px * self.placement.turn.x_axis.length().max(1.0);
        let letters_shown = label.letters_shown.unwrap_or(usize::MAX);
        for (index, line) in layout.lines().enumerate() {
            let line_corner = self.placement.position + line.corner * self.placement.scale;
            for cluster in block.clusters_of(index).iter().take_while(|cluster| cluster.letter < letters_shown) {
                let offset = (DVec2::X * cluster.x + self.movement(cluster)) * line_px;
                let size = DVec2::new(cluster.advance, 1.0) * line_px;
                if self.list.distance_from_view(self.turned(line_corner + offset)) > reach + size.x {
                    continue;
                }
                let color = outline.or(cluster.look.color).map_or(label.color, |color| color.faded(opacity));
                if cluster.look.is_on_key_cap && outline.is_none() {
                    let top = DVec2::Y * KEY_CAP_TOP * line_px;
                    self.add_box(Image::white(), line_corner + offset + top, size - top, color.faded(KEY_CAP_OPACITY));
                }
                match &cluster.ink {
                    Ink::Glyphs(font_index, glyphs) => {
                        let (font, em) = &block.fonts[*font_index];
                        let scale = *scales[*font_index].get_or_insert_with(|| GlyphScale::new(font, line_px, *em));
                        let baseline = line_corner + DVec2::Y * block.ascent * line_px;
                        for (glyph, glyph_offset) in glyphs {
                            if let Some((image, corner)) = self.list.glyphs.get(font, *glyph, scale, stroke) {
                                let pen = pen(baseline, offset + *glyph_offset * line_px, scale);
                                let size = image.size.as_dvec2() * scale.stretch;
                                self.add_picture(&image, pen + corner.as_dvec2() * scale.stretch, size, color);
                            }
                        }
                    }
                    Ink::Icon(image) if outline.is_none() => {
                        self.add_box(image, line_corner + offset, size, Color::WHITE.faded(opacity));
                    }
                    Ink::Icon(_) | Ink::Nothing => {}
                }
            }
        }
    }

    /// How far its markup moves a letter in this frame, in line heights.
    fn movement(&self, cluster: &Cluster) -> DVec2 {
        let (seconds, mut movement) = (self.list.shader_seconds, DVec2::ZERO);
        if cluster.look.waves {
            let phase = seconds * WAVES_PER_SEC - cluster.letter as f64 / LETTERS_PER_WAVE;
            movement.y += WAVE_HEIGHT * libm::sin(TAU * phase);
        }
        if cluster.look.shakes {
            let noise = xxh3_64_with_seed(&(cluster.letter as u64).to_le_bytes(), (seconds * SHAKES_PER_SEC) as u64);
            let [x, y, ..] = noise.to_le_bytes().map(|byte| f64::from(byte) / 127.5 - 1.0);
            movement += SHAKE_REACH * DVec2::new(x, y);
        }
        movement
    }

    fn turned(&self, at: DVec2) -> DVec2 {
        self.placement.position + self.placement.turn * (at - self.placement.position)
    }

    /// Adds an image whose edges are rounded to whole pixels, so that it meets its neighbours.
    fn add_box(&mut self, image: &Arc<Image>, corner: DVec2, size: DVec2, color: Color) {
        self.add_picture(image, whole(corner), whole(corner + size) - whole(corner), color);
    }

    fn add_picture(&mut self, image: &Arc<Image>, corner: DVec2, size: DVec2, color: Color) {
        let region @ [.., width, height] = image.whole();
        let texel = size / DVec2::new(width.into(), height.into());
        self.list.current_style = if texel == whole(texel) { self.outer_style } else { self.sharp_style() };
        let turn = self.placement.turn;
        let sides = [self.turned(corner), turn.x_axis * size.x, turn.y_axis * size.y].map(|side| side.as_vec2());
        let image = self.list.image_index(image);
        self.list.push_quad(sides, image, region, color);
    }

    /// Keeps the texels of a picture even when each does not cover a whole number of pixels.
    fn sharp_style(&mut self) -> u32 {
        *self.sharp_style.get_or_insert_with(|| {
            let outer = self.list.styles[self.outer_style as usize].clone();
            let mut index = 0;
            self.list.with_style(Style { is_antialiased: true, ..outer }, |list| index = list.current_style);
            index
        })
    }
}

/// Where a glyph's origin goes, at an offset from the start of its baseline. It lies on a whole pixel, except that a
/// pixel font's letters stay on one grid when its pixels are not a whole number of the target's.
fn pen(baseline: DVec2, offset: DVec2, scale: GlyphScale) -> DVec2 {
    if !scale.is_pixel_art {
        whole(baseline + offset)
    } else if scale.stretch.fract() == 0.0 {
        whole(baseline) + whole(offset)
    } else {
        whole(baseline) + offset
    }
}
