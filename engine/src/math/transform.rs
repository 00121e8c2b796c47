//! Positions, rotations and scales, and how something came to have them.

use glam::DVec2;

use super::{LIMIT, Point, point, rotate, vector};

/// A position, a rotation and a scale.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Transform {
    /// On the sub-pixel grid.
    pub position: Point,
    /// In degrees, clockwise.
    pub rotation: f64,
    /// Negative along a mirrored axis.
    pub scale: DVec2,
}

impl Transform {
    /// Where an offset in this transform's own pixels lies, relative to its position.
    #[inline]
    pub fn offset(&self, local: DVec2) -> DVec2 {
        rotate(local * self.scale, self.rotation)
    }

    /// [`Self::offset`] of several, for the price of one sine and cosine.
    #[inline]
    pub(crate) fn offsets<const N: usize>(&self, locals: [DVec2; N]) -> [DVec2; N] {
        let turn = rotate(DVec2::X, self.rotation);
        locals.map(|local| turn.rotate(local * self.scale))
    }

    /// The offset in this transform's own pixels that [`Self::offset`] turns into `outer`.
    pub fn local_offset(&self, outer: DVec2) -> DVec2 {
        let local = rotate(outer, -self.rotation) / self.scale;
        DVec2::select(local.is_finite_mask(), local, DVec2::ZERO)
            .clamp(DVec2::splat(-2.0 * LIMIT), DVec2::splat(2.0 * LIMIT))
    }

    /// The transform in the world of a child with this `local` one.
    pub(crate) fn then(&self, local: &Self) -> Self {
        // The bounds hold whatever a chain of scales multiplies up to.
        let bound = |value: DVec2| value.clamp(DVec2::splat(-2.0 * LIMIT), DVec2::splat(2.0 * LIMIT));
        Self {
            position: point(bound(vector(self.position + point(bound(self.offset(vector(local.position))))))),
            rotation: self.rotation + local.rotation * (self.scale.x * self.scale.y).signum(),
            scale: bound(self.scale * local.scale),
        }
    }
}

/// How something got to where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// It travelled there, along x and then along y, meeting what lay on the way.
    Swept,
    /// The same, with no solid collider in its way or resting on it.
    SweptAlone,
    /// It was put there, and is drawn on its way.
    Placed,
    /// It was put there, and no frame shows it in between.
    Teleport,
}
