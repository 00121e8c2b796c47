//! A tile map in its place in the world.

use std::sync::Arc;

use glam::IVec2;
use ledge_script::Obj;

use super::{CHUNK, Cell, CellRect, Chunk, MAX_SIDE, Shape, TileGrid, Tileset, blockout, chunk::kind_bit};
use crate::math::{Form, Point, Rect, Solid, X, Y};

/// A tile map in its place in the world.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// The object that has the map.
    pub object: Obj,
    /// The top-left of cell (0, 0).
    pub origin: Point,
    /// The size of a cell.
    pub cell_size: Point,
    /// The cells.
    pub grid: TileGrid,
    /// Their pictures and shapes.
    pub tileset: Arc<Tileset>,
}

impl TileLayer {
    /// The cell that a point is in.
    #[inline]
    pub fn cell_at(&self, at: Point) -> IVec2 {
        let far = Point::splat(2 * i64::from(MAX_SIDE));
        (at - self.origin).div_euclid(self.cell_size).clamp(-far, far).as_ivec2()
    }

    /// The box that a block of cells covers.
    #[inline]
    pub fn rect(&self, cells: CellRect) -> Rect {
        let corner = |cell: IVec2| self.origin + cell.as_i64vec2() * self.cell_size;
        Rect { min: corner(cells.min), max: corner(cells.max) }
    }

    /// The box that one cell covers.
    #[inline]
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::new(self.origin + cell.as_i64vec2() * self.cell_size, self.cell_size)
    }

    /// The box that the cell at a place collides within: its tile's collision box, or else all of it.
    #[inline]
    pub fn collision_rect(&self, at: IVec2) -> Rect {
        let rect = self.cell_rect(at);
        self.tileset.collision_box(self.grid.get(at), rect).unwrap_or(rect)
    }

    /// The cells that an area overlaps, as far as the map reaches.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> CellRect {
        self.cells_near(area, 0)
    }

    /// The cells that an area overlaps, up to `reach` cells past the map's own.
    #[inline]
    pub fn cells_near(&self, area: Rect, reach: i32) -> CellRect {
        let cells = CellRect { min: self.cell_at(area.min), max: self.cell_at(area.max - 1) + 1 };
        cells.intersection(self.grid.bounds().grown(reach))
    }

    /// How the cell at a place collides.
    #[inline]
    pub fn shape(&self, at: IVec2) -> Shape {
        self.tileset.shape(self.grid.get(at))
    }

    /// The part of the cell at a place that hurts. Spikes are thin at their tips, so the quarter of the cell that
    /// they point into is spared, unless more of the hazard lies beyond it or there is nothing to see.
    pub fn hazard(&self, at: IVec2) -> Option<Rect> {
        let cell = Some(self.grid.get(at)).filter(|cell| self.tileset.shape(*cell) == Shape::Hazard)?;
        if let Some(part) = self.tileset.collision_box(cell, self.cell_rect(at)) {
            return Some(part);
        }
        let [diagonal, horizontal, vertical] = cell.flips();
        let (axis, flipped) = if diagonal { (X, horizontal) } else { (Y, vertical) };
        let beyond = at + IVec2::AXES[axis] * if flipped { 1 } else { -1 };
        let hidden = blockout::is_hidden(cell);
        let spared = if hidden || self.shape(beyond) == Shape::Hazard { 0 } else { self.cell_size[axis] / 4 };
        let mut rect = self.cell_rect(at);
        if flipped {
            rect.max[axis] -= spared
        } else {
            rect.min[axis] += spared
        }
        Some(rect)
    }

    /// What blocks in the cell at a place. The top of a ladder is a one-way platform.
    #[inline]
    pub fn solid(&self, at: IVec2) -> Option<Solid> {
        let cell = self.grid.get(at);
        if cell.is_empty() { None } else { self.filled_solid(at, cell) }
    }

    /// Sets a bit for each cell of a block that is wholly solid, a row to each number. Tells whether those are all that
    /// block there, one-way tiles aside. The block is at most 64 cells across.
    pub(crate) fn mark_whole_cells(&self, cells: CellRect, rows: &mut [u64]) -> bool {
        // Nearly every chunk has only these, and is then read a row at a time.
        let plain = kind_bit(Cell::terrain(1)) | kind_bit(Cell::terrain(2));
        let mut are_all_whole = true;
        for at in cells.chunks().cells() {
            let Some(chunk) = self.grid.chunk(at) else { continue };
            let part = cells.intersection(CellRect { min: at * CHUNK, max: (at + 1) * CHUNK });
            if chunk.kinds & !plain == 0 {
                let columns = Chunk::columns(part.min.x, part.max.x - 1);
                for y in part.min.y..part.max.y {
                    let bits = (chunk.rows[(y & (CHUNK - 1)) as usize] & columns) >> (part.min.x & (CHUNK - 1));
                    rows[(y - cells.min.y) as usize] |= u64::from(bits) << (part.min.x - cells.min.x);
                }
                continue;
            }
            self.grid.visit_filled(part, |at, cell| match self.filled_solid(at, cell) {
                Some(Solid { form: Form::OneWay, .. }) | None => {}
                Some(solid) => {
                    are_all_whole &= solid.rect == self.cell_rect(at);
                    rows[(at.y - cells.min.y) as usize] |= 1 << (at.x - cells.min.x);
                }
            });
        }
        are_all_whole
    }

    /// [`Self::solid`] for a cell that is known not to be empty.
    #[inline]
    pub(crate) fn filled_solid(&self, at: IVec2, cell: Cell) -> Option<Solid> {
        match self.tileset.shape(cell) {
            Shape::Solid if !self.tileset.has_collision_boxes() => {
                Some(Solid { rect: self.cell_rect(at), form: Form::Box })
            }
            shape => self.shaped_solid(at, cell, shape),
        }
    }

    #[inline(never)]
    fn shaped_solid(&self, at: IVec2, cell: Cell, shape: Shape) -> Option<Solid> {
        match shape {
            Shape::Ladder if self.shape(at - IVec2::Y) != Shape::Ladder => {
                Some(Solid { rect: self.cell_rect(at), form: Form::OneWay })
            }
            shape => {
                let rect = self.cell_rect(at);
                shape.solid(self.tileset.collision_box(cell, rect).unwrap_or(rect), cell.flips())
            }
        }
    }
}

impl TileGrid {
    /// The box from cell (0, 0) around all its filled cells, with that cell at `origin`.
    pub fn extent(&self, origin: Point, cell_size: Point) -> Option<Rect> {
        let cells = self.bounds();
        let corner = |cell: IVec2| origin + cell.as_i64vec2() * cell_size;
        (!cells.is_empty()).then(|| Rect { min: corner(cells.min.min(IVec2::ZERO)), max: corner(cells.max) })
    }
}
