//! One shape for boxes and circles, so that each test between them is written once.

use super::{Fixed, Point, Rect};

/// All that is within `radius` of a box. A box has no radius, and a circle's box is a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundedRect {
    /// The box.
    pub core: Rect,
    /// How far it reaches beyond that.
    pub radius: Fixed,
}

impl From<Rect> for RoundedRect {
    #[inline]
    fn from(core: Rect) -> Self {
        Self { core, radius: 0 }
    }
}

impl RoundedRect {
    /// The circle that fits in a square.
    pub fn circle_in(square: Rect) -> Self {
        Self { core: Rect::new(square.center(), Point::ZERO), radius: square.size().x / 2 }
    }

    /// The same shape somewhere else.
    #[inline]
    pub fn moved(self, offset: Point) -> Self {
        Self { core: self.core.moved(offset), ..self }
    }

    /// Everything that it covers on its way along one axis. For another offset, more than that.
    #[inline]
    pub fn swept(self, offset: Point) -> Self {
        Self { core: self.core.swept(offset), ..self }
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        if reach == 0 {
            return self.core.overlaps(other.core);
        }
        let gap = (self.core.min - other.core.max).max(other.core.min - self.core.max).max(Point::ZERO);
        let square = |length: Fixed| i128::from(length) * i128::from(length);
        square(gap.x) + square(gap.y) < square(reach)
    }
}
