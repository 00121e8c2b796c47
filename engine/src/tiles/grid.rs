//! Cells in shared chunks: a copy of a map costs nothing, and painting copies only what it touches.

use std::sync::{Arc, OnceLock};

use glam::{I64Vec2, IVec2};

use super::{Cell, TileError};

/// The side of a chunk, in cells.
pub const CHUNK: i32 = 32;
const SHIFT: i32 = 5;

/// The most cells across or down a map, and the furthest that a cell can be from cell (0, 0).
pub const MAX_SIDE: i32 = 16_384;

/// A block of cells. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// The smallest block that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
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

/// What is worth knowing about many cells without looking at each.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    bounds: CellRect,
    /// A bit for each blockout number below 62; bit 62 for the higher ones, and 63 for sheet tiles.
    kinds: u64,
}

fn kind_bit(cell: Cell) -> u64 {
    match cell.tile() {
        super::Tile::Empty => 0,
        super::Tile::Terrain(number) => 1 << number.min(62),
        super::Tile::Sheet { .. } => 1 << 63,
    }
}

/// A square of [`CHUNK`] by [`CHUNK`] cells.
#[derive(Clone, Debug)]
pub struct Chunk {
    cells: [Cell; (CHUNK * CHUNK) as usize],
    /// For each row, a bit for each cell that is not empty.
    rows: [u32; CHUNK as usize],
    summary: OnceLock<Summary>,
}

impl Chunk {
    #[inline]
    fn index(cell: IVec2) -> usize {
        ((cell.y & (CHUNK - 1)) << SHIFT | cell.x & (CHUNK - 1)) as usize
    }

    /// The bits of a row from one column of the map to another, both included and both in one chunk.
    #[inline(always)]
    fn columns(first: i32, last: i32) -> u32 {
        2u32.wrapping_shl(last as u32).wrapping_sub(1u32.wrapping_shl(first as u32))
    }

    /// The cells that are not empty, with their places in the chunk.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let placed = (0..).zip(&self.cells).map(|(index, cell)| (IVec2::new(index % CHUNK, index / CHUNK), *cell));
        placed.filter(|(_, cell)| !cell.is_empty())
    }

    fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| {
            let mut all = Summary::default();
            for (y, row) in (0..).zip(self.cells.as_chunks::<{ CHUNK as usize }>().0) {
                let is_filled = |cell: &Cell| !cell.is_empty();
                if let Some(ends) = row.iter().position(is_filled).zip(row.iter().rposition(is_filled)) {
                    let [first, last] = [ends.0, ends.1].map(|x| IVec2::new(x as i32, y));
                    all.bounds = all.bounds.union(CellRect::spanning(first, last));
                    all.kinds = row.iter().fold(all.kinds, |kinds, cell| kinds | kind_bit(*cell));
                }
            }
            all
        })
    }
}

/// A map that grows in any direction.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    /// The chunks that `chunks` has a place for.
    span: CellRect,
    chunks: Arc<[Option<Arc<Chunk>>]>,
    summary: Summary,
}

impl TileGrid {
    /// The cell at a place.
    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        self.chunk(at >> SHIFT).map_or(Cell::EMPTY, |chunk| chunk.cells[Chunk::index(at)])
    }

    /// Visits the filled cells of a block, chunk by chunk.
    #[inline(always)]
    pub fn visit_filled(&self, cells: CellRect, mut visit: impl FnMut(IVec2, Cell)) {
        let mut top = cells.min.y;
        while top < cells.max.y {
            let (bottom, mut left) = (cells.max.y.min((top | (CHUNK - 1)) + 1), cells.min.x);
            while left < cells.max.x {
                let right = cells.max.x.min((left | (CHUNK - 1)) + 1);
                if let Some(chunk) = self.chunk(IVec2::new(left, top) >> SHIFT) {
                    let columns = Chunk::columns(left, right - 1);
                    for y in top..bottom {
                        let mut bits = chunk.rows[(y & (CHUNK - 1)) as usize] & columns;
                        while bits != 0 {
                            let at = IVec2::new(left & !(CHUNK - 1) | bits.trailing_zeros() as i32, y);
                            visit(at, chunk.cells[Chunk::index(at)]);
                            bits &= bits - 1;
                        }
                    }
                }
                left = right;
            }
            top = bottom;
        }
    }

    /// Whether the block from one cell to another, both included, lies in one chunk and has no filled cell.
    #[inline(always)]
    pub(crate) fn is_plainly_empty(&self, first: I64Vec2, last: I64Vec2) -> bool {
        let is_in_one = ((first.x ^ last.x) | (first.y ^ last.y)) >> SHIFT == 0;
        let (first, last) = (first.as_ivec2(), last.as_ivec2());
        is_in_one
            && self.chunk(first >> SHIFT).is_none_or(|chunk| {
                let (columns, mut y) = (Chunk::columns(first.x, last.x), first.y);
                while y <= last.y && chunk.rows[(y & (CHUNK - 1)) as usize] & columns == 0 {
                    y += 1;
                }
                y > last.y
            })
    }

    /// The chunk whose top-left cell is `at * CHUNK`.
    #[inline]
    pub fn chunk(&self, at: IVec2) -> Option<&Arc<Chunk>> {
        self.chunks[self.slot(at)?].as_ref()
    }

    #[inline]
    fn slot(&self, chunk: IVec2) -> Option<usize> {
        let (at, size) = (chunk - self.span.min, self.span.max - self.span.min);
        at.as_uvec2().cmplt(size.as_uvec2()).all().then(|| (at.y * size.x + at.x) as usize)
    }

    /// The smallest block that holds every filled cell.
    #[inline]
    pub fn bounds(&self) -> CellRect {
        self.summary.bounds
    }

    /// Whether the map may hold this tile. For blockout numbers below 62 the answer is exact.
    #[inline]
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.summary.kinds & kind_bit(cell) != 0
    }

    /// The first cell in reading order that holds this blockout number.
    pub fn find_terrain(&self, number: u8) -> Option<IVec2> {
        let wanted = Cell::terrain(number);
        let likely = self.filled_chunks().filter(|(_, chunk)| chunk.summary().kinds & kind_bit(wanted) != 0);
        let found = likely.filter_map(|(corner, chunk)| {
            chunk.filled().find(|(_, cell)| cell.tile() == wanted.tile()).map(|(at, _)| corner + at)
        });
        found.min_by_key(|at| (at.y, at.x))
    }

    /// The number of cells that are not empty.
    pub fn count(&self) -> usize {
        self.filled_chunks().map(|(_, chunk)| chunk.filled().count()).sum()
    }

    fn filled_chunks(&self) -> impl Iterator<Item = (IVec2, &Arc<Chunk>)> {
        self.span.cells().zip(self.chunks.iter()).filter_map(|(at, chunk)| Some((at * CHUNK, chunk.as_ref()?)))
    }

    /// The map with these cells set, or the reason that it would be too large.
    pub fn painted(&self, cells: impl IntoIterator<Item = (IVec2, Cell)>) -> Result<Self, TileError> {
        self.painted_rows(cells.into_iter().map(|(at, cell)| (at, [cell])))
    }

    /// The same for runs of cells that each go rightwards from a place, which is quicker for a whole map.
    pub fn painted_rows(&self, rows: impl IntoIterator<Item = (IVec2, impl AsRef<[Cell]>)>) -> Result<Self, TileError> {
        let mut grid = Self { span: self.span, ..Self::default() };
        let mut chunks = self.chunks.to_vec();
        for (mut at, row) in rows {
            let mut rest = row.as_ref();
            while !rest.is_empty() {
                if at.cmplt(IVec2::splat(-MAX_SIDE)).any() || at.cmpge(IVec2::splat(MAX_SIDE)).any() {
                    return Err(TileError::MapTooLarge);
                }
                let run;
                (run, rest) = rest.split_at(rest.len().min((CHUNK - (at.x & (CHUNK - 1))) as usize));
                let places = Chunk::index(at)..Chunk::index(at) + run.len();
                let is_there = match grid.slot(at >> SHIFT).and_then(|slot| chunks[slot].as_ref()) {
                    Some(chunk) => chunk.cells[places.clone()] == *run,
                    None => run.iter().all(|cell| cell.is_empty()),
                };
                if !is_there {
                    let slot = grid.make_room(&mut chunks, at >> SHIFT);
                    let blank = || Arc::new(Chunk { cells: [Cell::EMPTY; _], rows: [0; _], summary: OnceLock::new() });
                    let chunk = Arc::make_mut(chunks[slot].get_or_insert_with(blank));
                    chunk.cells[places].copy_from_slice(run);
                    let row = &mut chunk.rows[(at.y & (CHUNK - 1)) as usize];
                    let bits = run.iter().rev().fold(0, |bits, cell| bits << 1 | u32::from(!cell.is_empty()));
                    *row = *row & !Chunk::columns(at.x, at.x + run.len() as i32 - 1) | bits << (at.x & (CHUNK - 1));
                    chunk.summary = OnceLock::new();
                }
                at.x += run.len() as i32;
            }
        }
        for (at, slot) in grid.span.cells().zip(&mut chunks) {
            let Summary { bounds, kinds } = slot.as_ref().map(|chunk| chunk.summary()).unwrap_or_default();
            if bounds.is_empty() {
                *slot = None;
            }
            let bounds = CellRect { min: bounds.min + at * CHUNK, max: bounds.max + at * CHUNK };
            grid.summary = Summary { bounds: grid.summary.bounds.union(bounds), kinds: grid.summary.kinds | kinds };
        }
        grid.chunks = chunks.into();
        if (grid.bounds().max - grid.bounds().min).max_element() > MAX_SIDE {
            Err(TileError::MapTooLarge)
        } else {
            Ok(grid)
        }
    }

    /// Widens the span to hold a chunk, with room to spare so that filling a large map moves the chunks seldom.
    fn make_room(&mut self, chunks: &mut Vec<Option<Arc<Chunk>>>, chunk: IVec2) -> usize {
        loop {
            if let Some(slot) = self.slot(chunk) {
                return slot;
            }
            let old = self.span;
            let direction = IVec2::from(chunk.cmpge(old.max)) - IVec2::from(chunk.cmplt(old.min));
            self.span = old.union(CellRect::spanning(chunk, chunk + direction * ((old.max - old.min) / 4)));
            let moved =
                std::mem::replace(chunks, vec![None; (self.span.max - self.span.min).element_product() as usize]);
            for (at, chunk) in old.cells().zip(moved) {
                if let Some(slot) = self.slot(at) {
                    chunks[slot] = chunk;
                }
            }
        }
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let same = |at| match (self.chunk(at), other.chunk(at)) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.cells == b.cells,
            (a, b) => a.is_none() && b.is_none(),
        };
        Arc::ptr_eq(&self.chunks, &other.chunks)
            || self.bounds() == other.bounds() && self.bounds().chunks().cells().all(same)
    }
}

impl Eq for TileGrid {}
