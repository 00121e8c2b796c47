//! The places that a search visits, and the steps between them.

use glam::IVec2;
use serde::Serialize;

use super::{Obstacles, Space};
use crate::{
    math::{Fixed, PIXEL, Point},
    tiles::CellRect,
};

/// A place on a lattice.
pub(super) type Node = IVec2;

/// The steps from a node. Each is four places from its opposite.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];

/// The cost of a step along a lattice's shorter side.
const STEP_COST: f64 = 100.0;

/// Evenly spaced places for a box's middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Lattice {
    origin: Point,
    pub spacing: Point,
}

impl Lattice {
    /// Has the box in the middle of each block of as many cells as it needs, so it finds every gap between whole tiles.
    pub fn on_cells(space: &Space<impl Obstacles>) -> Self {
        let cell = space.obstacles.cell();
        let cells_needed = (space.size + cell.size() - 1) / cell.size();
        Self { origin: cell.min + cells_needed * cell.size() / 2, spacing: cell.size() }
    }

    /// The same with places in between, for the gaps beside obstacles that are not whole tiles.
    pub fn refined(self, size: Point) -> Self {
        let refine = |spacing: Fixed, side: Fixed| {
            let finer = [spacing, spacing / 2, spacing / 4].into_iter().find(|it| *it <= (side / 2).max(4 * PIXEL));
            finer.unwrap_or(spacing / 4)
        };
        Self { spacing: Point::new(refine(self.spacing.x, size.x), refine(self.spacing.y, size.y)), ..self }
    }

    pub fn place(self, node: Node) -> Point {
        self.origin + node.as_i64vec2() * self.spacing
    }

    /// The node that is nearest to a point.
    pub fn nearest(self, at: Point) -> Node {
        (at - self.origin + self.spacing / 2).div_euclid(self.spacing).as_ivec2()
    }

    /// The nodes within so many steps of a point.
    pub fn around(self, at: Point, steps: i32) -> impl Iterator<Item = Node> {
        let before = (at - self.origin).div_euclid(self.spacing).as_ivec2();
        CellRect::spanning(before + 1 - steps, before + steps).cells()
    }

    /// The cost of a straight move.
    pub fn cost(self, offset: Point) -> u64 {
        (offset.as_dvec2().length() * STEP_COST / self.spacing.min_element() as f64).ceil() as u64
    }
}
