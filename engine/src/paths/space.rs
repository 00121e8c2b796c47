//! Which straight moves a box can make.

use std::cell::Cell;

use crate::{
    math::{Fixed, PIXEL, Point, Rect, X, Y},
    tiles::CellRect,
};

/// A long line is checked in pieces of this length, so that only what is near it is looked at.
const PIECE: Fixed = 96 * PIXEL;

/// What a path must go around.
pub(crate) trait Obstacles {
    /// Visits every obstacle that overlaps an area, and perhaps others.
    fn visit(&self, area: Rect, visit: impl FnMut(Rect));

    /// Any one cell of the grid that most obstacles lie on.
    fn cell(&self) -> Rect;

    /// Sets a bit for each cell of a block that is an obstacle, a row to each number, if there is no other kind of
    /// obstacle in the block. Tells whether that is so. Cells are counted from [`Self::cell`].
    fn mark_whole_cells(&self, cells: CellRect, rows: &mut [u64]) -> bool;
}

/// A box among obstacles. Places are those of the box's middle.
pub(crate) struct Space<O> {
    pub obstacles: O,
    pub size: Point,
    /// Counts what has been done, in units of roughly one step of a search.
    work: Cell<usize>,
}

impl<O: Obstacles> Space<O> {
    pub fn new(obstacles: O, size: Point) -> Self {
        Self { obstacles, size: size.max(Point::ONE), work: Cell::new(0) }
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub(super) fn count_work(&self, units: usize) {
        self.work.set(self.work.get() + units);
    }

    pub(super) fn box_at(&self, middle: Point) -> Rect {
        Rect::new(middle - self.size / 2, self.size)
    }

    /// Whether the box overlaps nothing at a place.
    pub fn fits_at(&self, middle: Point) -> bool {
        let (rect, mut fits) = (self.box_at(middle), true);
        self.obstacles.visit(rect, |obstacle| fits &= !obstacle.overlaps(rect));
        fits
    }

    /// Whether the box can go straight from one place to another. It may leave what it is inside at the first.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.is_clear_for(self.box_at(from), to - from)
    }

    /// Whether nothing lies on the line between two points, other than what the first is inside.
    pub(super) fn is_in_sight(&self, from: Point, to: Point) -> bool {
        // It has a width, or it would slip between two tiles.
        self.is_clear_for(Rect::new(from - 1, Point::splat(2)), to - from)
    }

    fn is_clear_for(&self, rect: Rect, offset: Point) -> bool {
        let pieces = offset.abs().max_element() / PIECE + 1;
        let stride = offset / pieces;
        (0..pieces).all(|piece| {
            self.count_work(1);
            let end = if piece + 1 == pieces { offset } else { stride * (piece + 1) };
            let area = rect.moved(stride * piece).union(rect.moved(end));
            // The stride is rounded, by less than one unit a piece.
            let area = Rect { min: area.min - piece, max: area.max + piece };
            let mut is_clear = true;
            self.obstacles.visit(area, |obstacle| {
                is_clear = is_clear && (!meets(rect, offset, obstacle) || obstacle.overlaps(rect));
            });
            is_clear
        })
    }
}

/// Whether a box that moves straight overlaps an obstacle on the way. To slide along it or graze its corner is free.
#[inline]
fn meets(rect: Rect, offset: Point, obstacle: Rect) -> bool {
    if !rect.swept(offset).overlaps(obstacle) {
        return false;
    }
    // The box overlaps the obstacle at the offsets between these two, so the line must pass between their corners.
    let (low, high) = (obstacle.min - rect.max, obstacle.max - rect.min);
    let side =
        |x: Fixed, y: Fixed| (i128::from(offset[X]) * i128::from(y) - i128::from(offset[Y]) * i128::from(x)).signum();
    let sides = [side(low.x, low.y), side(low.x, high.y), side(high.x, low.y), side(high.x, high.y)];
    sides.contains(&1) && sides.contains(&-1)
}
