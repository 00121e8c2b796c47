//! Lines, rectangles and circles in one colour.

use glam::DVec2;

use super::{Depth, DrawList, view::whole};
use crate::{color::Color, media::Image};

/// A shape in the world.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Shape {
    Line { from: DVec2, to: DVec2, width: f64 },
    Rect { corner: DVec2, size: DVec2 },
    Circle { center: DVec2, radius: f64 },
}

impl DrawList {
    /// Adds a filled shape.
    pub fn shape(&mut self, depth: Depth, shape: Shape, color: Color) {
        let Some(lens) = self.lens(DVec2::ONE, [false; 2]) else { return };
        let first = self.quads.len();
        match shape {
            Shape::Line { from, to, width } => {
                let (from, to) = (lens.place(from), lens.place(to));
                // At least a pixel wide, so that it has no gaps.
                let side = (to - from).normalize_or_zero().perp() * (width * lens.scale).max(1.0);
                self.push_plain([from - side / 2.0, to - from, side], color);
            }
            Shape::Rect { corner, size } => self.push_box(lens.place(corner), lens.place(corner + size), color),
            Shape::Circle { center, radius } => {
                for (top, [left, right]) in self.circle_rows(lens.place(center), radius * lens.scale) {
                    self.push_box(DVec2::new(left, top), DVec2::new(right, top + 1.0), color);
                }
            }
        }
        self.finish(Some(depth), first);
    }

    /// Lays a colour over all of the picture but a circle, which is given in pixels of the picture.
    pub(crate) fn cover_around(&mut self, center: DVec2, radius: f64, color: Color) {
        let (first, size) = (self.quads.len(), self.view.size.as_dvec2());
        let mut covered_to = 0.0;
        for (top, [left, right]) in self.circle_rows(center, radius) {
            self.push_box(DVec2::new(0.0, covered_to), DVec2::new(size.x, top), color);
            self.push_box(DVec2::new(0.0, top), DVec2::new(left, top + 1.0), color);
            self.push_box(DVec2::new(right, top), DVec2::new(size.x, top + 1.0), color);
            covered_to = top + 1.0;
        }
        self.push_box(DVec2::new(0.0, covered_to), size, color);
        self.finish(None, first);
    }

    /// Each row of the picture that a circle reaches: its top, and where the circle begins and ends in it.
    fn circle_rows(&self, center: DVec2, radius: f64) -> impl Iterator<Item = (f64, [f64; 2])> + use<> {
        let [first, end] = [center.y - radius, center.y + radius].map(|y| (y.round() as u32).min(self.view.size.y));
        (first..end).map(f64::from).map(move |top| {
            let rise = top + 0.5 - center.y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt();
            (top, whole(DVec2::new(center.x - half, center.x + half)).into())
        })
    }

    /// Adds the part of an upright box that is in the picture.
    fn push_box(&mut self, corner: DVec2, opposite: DVec2, color: Color) {
        let picture = self.view.size.as_dvec2();
        let (min, max) = (corner.min(opposite).max(DVec2::ZERO), corner.max(opposite).min(picture));
        if min.cmplt(max).all() {
            self.push_plain([min, (max - min) * DVec2::X, (max - min) * DVec2::Y], color);
        }
    }

    pub(super) fn push_plain(&mut self, sides: [DVec2; 3], color: Color) {
        let image = self.image_index(Image::white());
        self.push_quad(sides.map(|side| side.as_vec2()), image, [0, 0, 1, 1], color);
    }
}
