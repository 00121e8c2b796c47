//! The cells of a layer that are marked, to be moved, copied, erased or replaced.

use glam::IVec2;
use ledge_engine::tiles::{Cell, CellRect, TileGrid};

use super::Stamp;

/// A whole block of cells, or some of those in one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedTiles {
    /// The block that holds them.
    pub block: CellRect,
    /// Filled where a cell is marked, counted from the block's top-left. Without it, all are.
    mask: Option<TileGrid>,
}

impl From<CellRect> for MarkedTiles {
    fn from(block: CellRect) -> Self {
        Self { block, mask: None }
    }
}

impl MarkedTiles {
    /// These cells, unless there are none or they lie too far apart to copy.
    pub fn from_places(places: &[IVec2]) -> Option<Self> {
        let block = places.iter().map(|at| CellRect::spanning(*at, *at)).reduce(CellRect::union)?;
        let mask = TileGrid::default().painted(places.iter().map(|at| (*at - block.min, Cell::terrain(1)))).ok()?;
        Stamp::can_hold(block).then_some(Self { block, mask: Some(mask) })
    }

    /// Whether all the cells of its block are marked.
    pub fn is_whole_block(&self) -> bool {
        self.mask.is_none()
    }

    /// Whether a cell is marked.
    pub fn contains(&self, at: IVec2) -> bool {
        self.block.contains(at) && self.mask.as_ref().is_none_or(|mask| !mask.get(at - self.block.min).is_empty())
    }

    /// The marked cells, row by row.
    pub fn places(&self) -> impl Iterator<Item = IVec2> {
        self.block.cells().filter(|at| self.contains(*at))
    }

    /// The same somewhere else.
    pub fn moved(&self, offset: IVec2) -> Self {
        Self { block: self.block.moved(offset), mask: self.mask.clone() }
    }

    /// What a map has in the marked cells.
    pub fn stamp(&self, grid: &TileGrid) -> Stamp {
        Stamp::from_block(self.block, |at| if self.contains(at) { grid.get(at) } else { Cell::EMPTY })
    }
}

/// Every cell of a map that holds this tile or terrain, whatever its flips.
pub fn places_of(grid: &TileGrid, wanted: Cell) -> Vec<IVec2> {
    let mut places = Vec::new();
    grid.visit_filled(grid.bounds(), |at, cell| places.extend((cell.tile() == wanted.tile()).then_some(at)));
    places
}
