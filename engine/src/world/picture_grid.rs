//! A grid of the pictures that are at rest. Clones of a world share it, and copy only the cells that they change.
//!
//! A picture is listed in the cell that holds its top-left corner, among cells that are at least as large as it is.
//! It is never taken out. Its entry goes out of date instead, and is dropped when the cell needs the room, or
//! when there are many such.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use imbl::OrdMap;

use crate::math::{Point, Rect};

/// Cells are at least 2^23 grid units, or 128 px, and grow in steps of four.
const SMALLEST_SHIFT: i64 = 23;

/// Pictures share a layer if their parallax lies between the same two of so many steps from 0 to 1. Otherwise a field of
/// stars would need a layer for each star.
const PARALLAX_STEPS: f64 = 32.0;

/// An area that is more rows high than this is searched in one sweep, since most of its rows will be empty.
const MAX_ROWS_SEARCHED: i64 = 64;

/// An object's place in a cell.
#[derive(Clone, Copy)]
pub(super) struct GridEntry {
    pub object_index: u32,
    /// How often the object had left the grid before. The entry is out of date once it has left again.
    pub departures: u16,
}

/// The pictures of about one size and parallax.
#[derive(Clone, Copy, PartialEq)]
struct Layer {
    /// The least and the greatest.
    parallax: [DVec2; 2],
    /// A cell is 2 to the power of this wide and high.
    shift: Point,
}

impl Layer {
    fn cell(&self, at: Point) -> IVec2 {
        Point::new(at.x >> self.shift.x, at.y >> self.shift.y).as_ivec2()
    }
}

#[derive(Clone, Default)]
pub(super) struct PictureGrid {
    layers: Arc<Vec<Layer>>,
    /// By layer, row and column.
    cells: OrdMap<[i32; 3], Arc<Vec<GridEntry>>>,
}

impl PictureGrid {
    pub fn insert(&mut self, entry: GridEntry, extent: Rect, parallax: DVec2, is_current: impl Fn(&GridEntry) -> bool) {
        let steps = parallax * PARALLAX_STEPS;
        let layer = Layer {
            parallax: [steps.floor(), steps.ceil()].map(|steps| steps / PARALLAX_STEPS),
            shift: extent.size().map(|side| SMALLEST_SHIFT.max((i64::from(side.max(1).ilog2()) + 1) | 1)),
        };
        let index = self.layers.iter().position(|known| *known == layer).unwrap_or_else(|| {
            Arc::make_mut(&mut self.layers).push(layer);
            self.layers.len() - 1
        });
        let at = layer.cell(extent.min);
        let cell = Arc::make_mut(self.cells.entry([index as i32, at.y, at.x]).or_default());
        if cell.len() == cell.capacity() {
            cell.retain(is_current);
            // Leaves room for as many again, so that the cell is seldom gone through.
            cell.reserve(cell.len());
        }
        cell.push(entry);
    }

    /// Drops the entries that are out of date, and the cells that this leaves empty.
    pub fn retain(&mut self, is_current: impl Fn(&GridEntry) -> bool) {
        for (at, cell) in &std::mem::take(&mut self.cells) {
            let mut cell = cell.clone();
            if !cell.iter().all(&is_current) {
                Arc::make_mut(&mut cell).retain(&is_current);
            }
            if !cell.is_empty() {
                self.cells.entry(*at).or_insert(cell);
            }
        }
    }

    /// Visits the entries that may reach into the area which `area_of` gives for their parallax.
    pub fn near(&self, area_of: &dyn Fn(DVec2) -> Option<Rect>, mut visit: impl FnMut(&GridEntry)) {
        for (index, layer) in (0..).zip(self.layers.iter()) {
            // Just inside the ends, since a parallax of exactly 0 or 1 has rules of its own.
            let [least, greatest] = layer.parallax;
            let inset = (greatest - least) * 1e-12;
            let Some((one, other)) = area_of(least + inset).zip(area_of(greatest - inset)) else { continue };
            let area = one.union(other);
            let (first, last) = (layer.cell(area.min) - 1, layer.cell(area.max));
            let mut visit_rows = |top: i32, bottom: i32| {
                for ([.., column], cell) in self.cells.range([index, top, first.x]..=[index, bottom, last.x]) {
                    if (first.x..=last.x).contains(column) {
                        cell.iter().for_each(&mut visit);
                    }
                }
            };
            if i64::from(last.y) - i64::from(first.y) > MAX_ROWS_SEARCHED {
                visit_rows(first.y, last.y);
            } else {
                (first.y..=last.y).for_each(|row| visit_rows(row, row));
            }
        }
    }
}
