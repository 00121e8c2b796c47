//! The geometry of one thing that blocks.

use super::{Fixed, Rect, X, Y, along};

/// How a solid fills its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Entirely.
    Box,
    /// Not at all, but its top stops feet that come from above.
    OneWay,
    /// Below a line, given as its y at the left and right edge.
    Floor([Fixed; 2]),
    /// Above a line, given as its y at the left and right edge.
    Ceiling([Fixed; 2]),
}

/// A collider or a tile that blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid {
    /// The box that it lies in.
    pub rect: Rect,
    /// How it fills that box.
    pub form: Form,
}

impl Solid {
    #[inline(never)]
    fn line_y_at(&self, [left, right]: [Fixed; 2], x: Fixed) -> Fixed {
        let across = i128::from(x.clamp(self.rect.min.x, self.rect.max.x) - self.rect.min.x);
        left + (i128::from(right - left) * across).div_euclid(self.rect.size().x.into()) as Fixed
    }

    /// The box that this solid acts as, for something as wide as `other`.
    #[inline]
    pub(crate) fn under(&self, other: Rect) -> Rect {
        let mut rect = self.rect;
        match self.form {
            Form::Box | Form::OneWay => {}
            Form::Floor(line) => rect.min.y = self.line_y_at(line, other.min.x).min(self.line_y_at(line, other.max.x)),
            Form::Ceiling(line) => {
                rect.max.y = self.line_y_at(line, other.min.x).max(self.line_y_at(line, other.max.x))
            }
        }
        rect
    }

    /// Whether a box shares any area with it. Nothing is ever inside a one-way solid.
    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.form != Form::OneWay && self.under(rect).overlaps(rect)
    }

    /// How far a box that is not inside this solid can go along an axis, if that is less than `delta`.
    #[inline(always)]
    pub(crate) fn stops(&self, rect: Rect, axis: usize, delta: Fixed) -> Option<Fixed> {
        let path = rect.swept(along(axis, delta));
        match self.form {
            Form::OneWay => {
                let gap = self.rect.min.y - rect.max.y;
                (axis == Y && gap >= 0 && self.rect.overlaps(path)).then_some(gap)
            }
            _ if !self.overlaps(path) => None,
            Form::Floor(_) | Form::Ceiling(_) if axis == X => Some(self.bisect_free_distance(rect, delta)),
            _ => Some(rect.gap(self.under(rect), axis, delta)),
        }
    }

    /// Bisects for the last free distance, which agrees with [`Self::overlaps`] whatever its rounding.
    fn bisect_free_distance(&self, rect: Rect, delta: Fixed) -> Fixed {
        let (mut free, mut blocked) = (0, delta.abs());
        while blocked - free > 1 {
            // A walker on a slope is blocked at once, so that is tried first.
            let distance = if free == 0 { 1 } else { free.midpoint(blocked) };
            if self.overlaps(rect.swept(along(X, distance * delta.signum()))) {
                blocked = distance;
            } else {
                free = distance;
            }
        }
        free
    }

    /// Whether a box that this solid has stopped is on its tilted top and can walk up it, not against its side.
    pub(crate) fn is_ramp_for(&self, rect: Rect, sign: Fixed) -> bool {
        let Form::Floor(line @ [left, right]) = self.form else { return false };
        (left - right) * sign > 0 && rect.max.y <= self.line_y_at(line, if sign > 0 { rect.max.x } else { rect.min.x })
    }
}
