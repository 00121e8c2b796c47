//! The shapes of glyphs. They are read from the font's tables here, because skrifa's own `draw` would link two
//! hinting engines and the code for variable fonts into every game.

use glam::{Affine2, Mat2, Vec2};
use skrifa::{
    FontRef, GlyphId,
    outline::OutlinePen,
    raw::{
        TableProvider,
        ps::cff::CffFontRef,
        tables::glyf::{Anchor, Glyph, Transform},
        types::Tag,
    },
};

/// The most glyphs that one is put together from. A damaged font could name parts without end.
const MAX_PARTS: usize = 64;

/// How far a corner of a pixel font may lie off its grid, in pixels. Fonts round their corners to whole units.
const GRID_TOLERANCE: f32 = 0.1;

/// A glyph's edges as cubic Bézier curves, in the font's units with y up.
pub(crate) struct Outline(pub Vec<[Vec2; 4]>);

impl Outline {
    /// A glyph that cannot be read has no edges.
    pub(super) fn read(font: &FontRef, glyph: GlyphId) -> Self {
        let mut pen = Pen::default();
        if draw_true_type(font, glyph, &mut pen).is_none() {
            draw_post_script(font, glyph, &mut pen);
        }
        Self(pen.curves)
    }

    /// The least and the greatest x and y of its points.
    pub fn bounds(&self) -> Option<[Vec2; 2]> {
        let points = self.0.iter().flatten().map(|point| [*point; 2]);
        points.reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
    }

    /// Whether it is made of square pixels of this size.
    pub fn is_on_grid(&self, size: f32) -> bool {
        let is_on_corner = |point: &Vec2| (*point / size).abs_diff_eq((*point / size).round(), GRID_TOLERANCE);
        self.0.iter().all(|curve @ [from, .., to]| curve.iter().all(is_on_corner) && from.cmpeq(*to).any())
    }

    /// The size of the pixels that it is made of, if it is.
    pub(super) fn grid_size(&self) -> Option<f32> {
        let shortest_edge = self.0.iter().map(|[from, .., to]| from.distance(*to)).reduce(f32::min)?;
        // A far corner tells the size more exactly than one rounded edge does.
        let furthest = self.bounds()?[1].max_element();
        let size = furthest / (furthest / shortest_edge).round();
        (size >= 1.0 && self.is_on_grid(size)).then_some(size)
    }
}

fn draw_true_type(font: &FontRef, glyph: GlyphId, pen: &mut Pen) -> Option<()> {
    let (glyphs, places) = (font.glyf().ok()?, font.loca(None).ok()?);
    let mut parts = vec![(glyph, Affine2::IDENTITY)];
    for _ in 0..MAX_PARTS {
        let Some((glyph, placed)) = parts.pop() else { break };
        match places.get_glyf(glyph, &glyphs).ok()? {
            Some(Glyph::Simple(simple)) => {
                let points = simple.points().map(|it| (placed.transform_point2(vec2(it.x, it.y)), it.on_curve));
                let points: Vec<_> = points.collect();
                let mut start = 0;
                for last in simple.end_pts_of_contours() {
                    let end = usize::from(last.get()) + 1;
                    pen.contour(points.get(start..end)?);
                    start = end;
                }
            }
            Some(Glyph::Composite(composite)) => parts.extend(composite.components().map(|part| {
                let Transform { xx, yx, xy, yy } = part.transform;
                let matrix = Mat2::from_cols_array(&[xx, yx, xy, yy].map(|factor| factor.to_f32()));
                let offset = if let Anchor::Offset { x, y } = part.anchor { vec2(x, y) } else { Vec2::ZERO };
                (part.glyph.into(), placed * Affine2::from_mat2_translation(matrix, offset))
            })),
            None => {}
        }
    }
    Some(())
}

fn draw_post_script(font: &FontRef, glyph: GlyphId, pen: &mut Pen) -> Option<f32> {
    let table = [b"CFF ", b"CFF2"].into_iter().find_map(|tag| font.table_data(Tag::new(tag)))?;
    let glyphs = CffFontRef::new(table.as_bytes(), 0, Some(font.head().ok()?.units_per_em().into())).ok()?;
    let subfont = glyphs.subfont(glyphs.subfont_index(glyph)?, &[]).ok()?;
    glyphs.draw(&subfont, glyph, &[], None, pen).ok()?
}

fn vec2(x: i16, y: i16) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

#[derive(Default)]
struct Pen {
    curves: Vec<[Vec2; 4]>,
    start: Vec2,
    at: Vec2,
}

impl Pen {
    /// Draws a TrueType contour, whose points say whether they are on the curve. Halfway between two that are not,
    /// one is implied.
    fn contour(&mut self, points: &[(Vec2, bool)]) {
        for (index, &(point, is_on_curve)) in points.iter().enumerate() {
            let neighbours = [points.len() - 1, 1].map(|step| points[(index + step) % points.len()]);
            if !is_on_curve {
                let [from, to] = neighbours.map(|(other, is_on)| if is_on { other } else { other.midpoint(point) });
                self.at = from;
                self.quad_to(point.x, point.y, to.x, to.y);
            } else if let (next, true) = neighbours[1] {
                self.at = point;
                self.line_to(next.x, next.y);
            }
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = Vec2::new(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        if self.at != Vec2::new(x, y) {
            self.curve_to(self.at.x, self.at.y, x, y, x, y);
        }
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let control = Vec2::new(control_x, control_y);
        let [first, second] = [self.at, Vec2::new(x, y)].map(|end| end.lerp(control, 2.0 / 3.0));
        self.curve_to(first.x, first.y, second.x, second.y, x, y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let end = Vec2::new(x, y);
        self.curves.push([self.at, Vec2::new(first_x, first_y), Vec2::new(second_x, second_y), end]);
        self.at = end;
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}
