//! A block of cells.

use glam::IVec2;

use super::chunk::SHIFT;

/// A block of cells. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellRect {
    /// The top-left cell.
    pub min: IVec2,
    /// One past the bottom-right cell.
    pub max: IVec2,
}

impl CellRect {
    /// The block from one cell to another, both included.
    pub fn spanning(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) + 1 }
    }

    /// Whether it has no cells.
    pub fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    /// Whether a cell is in it.
    #[inline]
    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.min).all() && at.cmplt(self.max).all()
    }

    /// The same with so many more cells on each side, unless it has none.
    pub fn grown(self, cells: i32) -> Self {
        if self.is_empty() { self } else { Self { min: self.min - cells, max: self.max + cells } }
    }

    /// The smallest block that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The same block somewhere else.
    pub fn moved(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The cells in both.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The chunks that its cells lie in.
    pub fn chunks(self) -> Self {
        if self.is_empty() { Self::default() } else { Self::spanning(self.min >> SHIFT, (self.max - 1) >> SHIFT) }
    }
}
