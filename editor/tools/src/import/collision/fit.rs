//! Finds the tile shape that is nearest to an outline.

use glam::{DVec2, UVec2};
use ledge_engine::{
    math::{Point, Rect},
    tiles::Shape,
};

/// The side of the grid of points at which outlines are compared.
const SAMPLES: u32 = 16;

const SLOPES: [Shape; 6] = [
    Shape::SlopeUp,
    Shape::SlopeDown,
    Shape::SlopeUpLow,
    Shape::SlopeUpHigh,
    Shape::SlopeDownHigh,
    Shape::SlopeDownLow,
];

/// What an outline collides as.
#[derive(Clone, Copy)]
pub struct FittedShape {
    /// A slope, or [`Shape::Solid`] for the upright box.
    pub shape: Shape,
    /// Whether that covers what the outline does.
    pub is_same: bool,
}

/// Compares an outline with its upright box and, if it `has_slant`, with each slope. `covers` and the corners of the
/// box are in a cell that runs from (0, 0) to (1, 1).
pub fn fit(covers: impl Fn(DVec2) -> bool, [min, max]: [DVec2; 2], has_slant: bool) -> FittedShape {
    const SIDE: f64 = 65_536.0;
    // Off the middle of its square, no point lies exactly on a slope.
    let point =
        |index| (UVec2::new(index % SAMPLES, index / SAMPLES).as_dvec2() + DVec2::new(0.5, 0.4)) / f64::from(SAMPLES);
    let samples: Vec<_> = (0..SAMPLES * SAMPLES).map(point).map(|at| (at, covers(at))).collect();
    let misses = |shape: Shape| {
        let slope = shape.solid(Rect::new(Point::ZERO, Point::splat(SIDE as i64)), [false; 3]);
        let blocks = |at: DVec2| match shape {
            Shape::Solid => at.cmpge(min).all() && at.cmplt(max).all(),
            _ => slope.is_some_and(|slope| slope.overlaps(Rect::new((at * SIDE).as_i64vec2(), Point::ONE))),
        };
        samples.iter().filter(|(at, covered)| blocks(*at) != *covered).count()
    };
    let candidates = [Shape::Solid].into_iter().chain(SLOPES.into_iter().filter(|_| has_slant));
    let (misses, shape) =
        candidates.map(|shape| (misses(shape), shape)).min_by_key(|(misses, _)| *misses).unwrap_or_default();
    // Outlines are drawn by hand, so a few points may be off.
    FittedShape { shape, is_same: misses < SAMPLES as usize / 2 }
}
