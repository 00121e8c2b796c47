//! The upright part of a cell that a tile collides as.

use crate::math::{Point, Rect};

/// A box in a cell, kept in the sheet's whole pixels so that it scales to any size of cell without error.
#[derive(Clone, Copy, Debug)]
pub(super) struct CollisionBox {
    area: Rect,
    cell: Point,
}

impl CollisionBox {
    /// The part of `[x, y, width, height]` that lies in a cell of `cell` pixels. It is at least one pixel.
    ///
    /// Collision looks only at the cells that a body overlaps, so a box must not stick out of its own.
    pub fn new([x, y, width, height]: [u32; 4], cell: [u32; 2]) -> Self {
        let point = |x: u32, y: u32| Point::new(x.into(), y.into());
        let cell = point(cell[0], cell[1]).max(Point::ONE);
        let min = point(x, y).min(cell - 1);
        let max = (point(x, y) + point(width, height)).clamp(min + 1, cell);
        Self { area: Rect { min, max }, cell }
    }

    /// Where it is in a cell that covers `rect` and has these [flips](super::Cell::flips).
    #[inline(never)]
    pub fn within(self, rect: Rect, [diagonal, horizontal, vertical]: [bool; 3]) -> Rect {
        let turned = |point: Point| if diagonal { Point::new(point.y, point.x) } else { point };
        let (mut min, mut max, cell) = (turned(self.area.min), turned(self.area.max), turned(self.cell));
        for (axis, is_flipped) in [horizontal, vertical].into_iter().enumerate() {
            if is_flipped {
                (min[axis], max[axis]) = (cell[axis] - max[axis], cell[axis] - min[axis]);
            }
        }
        Rect { min: rect.min + rect.size() * min / cell, max: rect.min + rect.size() * max / cell }
    }
}
