//! Geometry, on a sub-pixel grid on which all positions and collisions are exact.

mod anchor;
mod rounded;
mod solid;
mod transform;

pub use anchor::Anchor;
pub use rounded::RoundedRect;
pub use solid::{Form, Solid};
pub(crate) use transform::Motion;
pub use transform::Transform;

pub use ledge_script::rotate;

use glam::{DVec2, I64Vec2};

/// A length in 1/65536 px.
pub type Fixed = i64;

/// A point or an offset on the sub-pixel grid.
pub type Point = I64Vec2;

/// One pixel.
pub const PIXEL: Fixed = 1 << 16;

/// The largest coordinate in pixels, and the largest magnitude of any number in a file.
pub const LIMIT: f64 = 8_000_000.0;

/// Index of the horizontal axis in a vector.
pub const X: usize = 0;

/// Index of the vertical axis in a vector.
pub const Y: usize = 1;

/// Rounds pixels to the grid. Halves go away from zero, so that motion to the left mirrors motion to the right.
#[inline]
pub fn fixed(pixels: f64) -> Fixed {
    (pixels * PIXEL as f64 + 0.5f64.copysign(pixels)) as Fixed
}

/// The exact number of pixels in a length.
#[inline]
pub fn pixels(length: Fixed) -> f64 {
    length as f64 / PIXEL as f64
}

/// Rounds a vector in pixels to the grid.
#[inline]
pub fn point(pixels: DVec2) -> Point {
    Point::new(fixed(pixels.x), fixed(pixels.y))
}

/// The exact pixel coordinates of a point.
#[inline]
pub fn vector(point: Point) -> DVec2 {
    DVec2::new(pixels(point.x), pixels(point.y))
}

/// An offset along one axis.
#[inline]
pub fn along(axis: usize, length: Fixed) -> Point {
    if axis == X { Point::new(length, 0) } else { Point::new(0, length) }
}

/// Whether both parts are numbers within [`LIMIT`].
#[inline]
pub fn in_limits(value: DVec2) -> bool {
    value.x.abs() <= LIMIT && value.y.abs() <= LIMIT
}

/// Whether a coordinate is within [`LIMIT`].
#[inline]
pub(crate) fn in_world(coordinate: Fixed) -> bool {
    const FURTHEST: Fixed = LIMIT as Fixed * PIXEL;
    (-FURTHEST..=FURTHEST).contains(&coordinate)
}

/// What is left of something that decays at `rate` per second after `seconds`.
#[inline]
pub fn decay(rate: f64, seconds: f64) -> f64 {
    if rate == 0.0 { 1.0 } else { libm::exp(-rate * seconds) }
}

/// A number from 0 up to 1 that looks random, and depends on nothing but these two. Particles and sounds call this
/// directly, which leaves gameplay's random numbers alone.
pub fn noise(seed: u64, index: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed) >> 11) as f64 / (1u64 << 53) as f64
}

/// Eases in and out between 0 and 1.
pub fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// An axis-aligned box on the grid. `max` is just outside it, so boxes that touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The top-left corner.
    pub min: Point,
    /// The bottom-right corner.
    pub max: Point,
}

impl Rect {
    /// The box with this top-left corner and size.
    #[inline]
    pub fn new(min: Point, size: Point) -> Self {
        Self { min, max: min + size }
    }

    /// The box `[x, y, width, height]`, given in pixels.
    pub fn from_pixels([x, y, width, height]: [f64; 4]) -> Self {
        Self::new(point(DVec2::new(x, y)), point(DVec2::new(width, height)))
    }

    /// The box between two opposite corners.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Point {
        self.min + self.size() / 2
    }

    /// The middle of the bottom edge.
    pub fn feet(self) -> Point {
        Point::new(self.center().x, self.max.y)
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// Whether the point is inside, counting the top and left edges.
    pub fn contains(self, point: Point) -> bool {
        self.overlaps(Self::new(point, Point::ONE))
    }

    /// The same box somewhere else.
    #[inline]
    pub fn moved(self, offset: Point) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Everything that the box covers on its way to `offset`.
    #[inline]
    pub fn swept(self, offset: Point) -> Self {
        Self { min: self.min + offset.min(Point::ZERO), max: self.max + offset.max(Point::ZERO) }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The free distance from this box to `other` when moving along `axis` in the direction of `sign`.
    #[inline]
    pub fn gap(self, other: Self, axis: usize, sign: Fixed) -> Fixed {
        if sign > 0 { other.min[axis] - self.max[axis] } else { self.min[axis] - other.max[axis] }
    }
}
