//! Cells in shared chunks: a copy of a map costs nothing, and painting copies only what it touches.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use glam::IVec2;

use super::{
    CHUNK, Cell, CellRect, Chunk, TileError,
    chunk::{PAGE, PAGE_SHIFT, Page, SHIFT, combine, kind_bit},
};

/// The most cells across or down a map, and the furthest that a cell can be from cell (0, 0).
pub const MAX_SIDE: i32 = 16_384;

/// A map that grows in any direction.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    /// The pages that `pages` has a place for.
    span: CellRect,
    pages: Arc<[Option<Arc<Page>>]>,
    bounds: CellRect,
    /// The [kinds](kind_bit) of tile that it has held.
    kinds: u64,
}

impl TileGrid {
    /// The cell at a place.
    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        self.chunk(at >> SHIFT).map_or(Cell::EMPTY, |chunk| chunk.cells[Chunk::index(at)])
    }

    /// Visits the filled cells of a block, chunk by chunk.
    #[inline]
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

    /// Grows a block up and down and then sideways, until it meets filled cells or the edges of its chunk. It must lie
    /// in one chunk and have no filled cell itself.
    #[inline]
    pub(crate) fn empty_block_around(&self, cells: CellRect) -> Option<CellRect> {
        let at = cells.min >> SHIFT;
        if (cells.max - 1) >> SHIFT != at {
            return None;
        }
        let block = match self.chunk(at) {
            Some(chunk) => chunk.empty_block_around(cells.moved(-at * CHUNK))?,
            None => CellRect { min: IVec2::ZERO, max: IVec2::splat(CHUNK) },
        };
        Some(block.moved(at * CHUNK))
    }

    /// The chunk whose top-left cell is `at * CHUNK`.
    #[inline]
    pub fn chunk(&self, at: IVec2) -> Option<&Arc<Chunk>> {
        self.pages[self.slot(at >> PAGE_SHIFT)?].as_ref()?.chunk(at)
    }

    #[inline]
    fn slot(&self, page: IVec2) -> Option<usize> {
        let (at, size) = (page - self.span.min, self.span.max - self.span.min);
        at.as_uvec2().cmplt(size.as_uvec2()).all().then(|| (at.y * size.x + at.x) as usize)
    }

    /// The smallest block that holds every filled cell.
    #[inline]
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// Whether the map may hold this tile. It may say so of one that has been erased.
    #[inline]
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.kinds & kind_bit(cell) != 0
    }

    /// The first cell in reading order that holds this blockout number.
    pub fn find_terrain(&self, number: u8) -> Option<IVec2> {
        let wanted = Cell::terrain(number);
        if !self.may_hold(wanted) {
            return None;
        }
        let likely = self.filled_chunks().filter(|(_, chunk)| chunk.kinds & kind_bit(wanted) != 0);
        let found = likely.filter_map(|(corner, chunk)| {
            chunk.filled().find(|(_, cell)| cell.tile() == wanted.tile()).map(|(at, _)| corner + at)
        });
        found.min_by_key(|at| (at.y, at.x))
    }

    /// The number of cells that are not empty.
    pub fn count(&self) -> usize {
        self.filled_chunks().map(|(_, chunk)| chunk.filled().count()).sum()
    }

    /// Each page with its top-left cell.
    fn pages(&self) -> impl Iterator<Item = (IVec2, &Arc<Page>)> {
        self.span.cells().zip(self.pages.iter()).filter_map(|(at, page)| Some((at * PAGE * CHUNK, page.as_ref()?)))
    }

    fn filled_chunks(&self) -> impl Iterator<Item = (IVec2, &Arc<Chunk>)> {
        self.pages().flat_map(|(corner, page)| page.chunks().map(move |(at, chunk)| (corner + at, chunk)))
    }

    /// Equal for maps with equal cells. After a change, only the chunks that it touched are read again.
    pub fn fingerprint(&self) -> u128 {
        let filled = self.pages().filter(|(_, page)| !page.bounds().is_empty());
        combine(filled.map(|(corner, page)| (corner, page.fingerprint())))
    }

    /// Hashes the cells of the chunks that a block lies in.
    pub(super) fn hash_chunks_of(&self, cells: CellRect, hasher: &mut impl Hasher) {
        for at in cells.chunks().cells() {
            self.chunk(at).map(|chunk| chunk.fingerprint()).hash(hasher);
        }
    }

    /// The cells that differ from another map's, as they are in this one.
    pub fn changes_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = (IVec2, Cell)> {
        let chunks = self.bounds.union(old.bounds).chunks().cells();
        let changed = chunks.filter(|at| self.chunk(*at).map(Arc::as_ptr) != old.chunk(*at).map(Arc::as_ptr));
        let cells = changed.flat_map(|at| CellRect { min: at * CHUNK, max: (at + 1) * CHUNK }.cells());
        cells.map(|at| (at, self.get(at))).filter(|(at, cell)| old.get(*at) != *cell)
    }

    /// The map with these cells set, or the reason that it would be too large.
    pub fn painted(&self, cells: impl IntoIterator<Item = (IVec2, Cell)>) -> Result<Self, TileError> {
        self.painted_rows(cells.into_iter().map(|(at, cell)| (at, [cell])))
    }

    /// The same for runs of cells that each go rightwards from a place, which is quicker for a whole map.
    pub fn painted_rows(&self, rows: impl IntoIterator<Item = (IVec2, impl AsRef<[Cell]>)>) -> Result<Self, TileError> {
        let mut grid = self.clone();
        for (at, row) in rows {
            let row = row.as_ref();
            let cells = CellRect { min: at, max: at.saturating_add(IVec2::new(row.len() as i32, 1)) };
            if !cells.is_empty() && !is_in_reach(cells) {
                return Err(TileError::MapTooLarge);
            }
            grid.set_row(at, row);
        }
        grid.measure();
        if is_small_enough(grid.bounds) { Ok(grid) } else { Err(TileError::MapTooLarge) }
    }

    /// Whether [`Self::fill`] would take this.
    pub fn check_fill(&self, cells: CellRect, cell: Cell) -> Result<(), TileError> {
        let fits = is_in_reach(cells) && (cell.is_empty() || is_small_enough(self.bounds.union(cells)));
        if fits || cells.is_empty() { Ok(()) } else { Err(TileError::MapTooLarge) }
    }

    /// Sets a block of cells. It takes time for those cells, however large the map is.
    pub fn fill(&mut self, cells: CellRect, cell: Cell) -> Result<(), TileError> {
        self.check_fill(cells, cell)?;
        let cells = if cell.is_empty() { cells.intersection(self.bounds) } else { cells };
        let mut may_have_shrunk = false;
        for at in cells.chunks().cells() {
            let part = cells.intersection(CellRect { min: at * CHUNK, max: (at + 1) * CHUNK });
            let is_at_edge = part.min.cmpeq(self.bounds.min).any() || part.max.cmpeq(self.bounds.max).any();
            let chunk_bounds = |grid: &Self| grid.chunk(at).map(|chunk| chunk.bounds());
            let before = (cell.is_empty() && is_at_edge).then(|| chunk_bounds(self));
            for y in part.min.y..part.max.y {
                self.set_run(IVec2::new(part.min.x, y), &[cell; CHUNK as usize][..(part.max.x - part.min.x) as usize]);
            }
            may_have_shrunk |= before.is_some_and(|before| before != chunk_bounds(self));
        }
        if may_have_shrunk {
            self.measure();
        } else if !cell.is_empty() {
            self.bounds = self.bounds.union(cells);
        }
        Ok(())
    }

    fn measure(&mut self) {
        let parts = self.pages().map(|(corner, page)| page.bounds().moved(corner));
        self.bounds = parts.filter(|part| !part.is_empty()).fold(CellRect::default(), CellRect::union);
    }

    fn set_row(&mut self, mut at: IVec2, mut rest: &[Cell]) {
        while !rest.is_empty() {
            let run;
            (run, rest) = rest.split_at(rest.len().min((CHUNK - (at.x & (CHUNK - 1))) as usize));
            self.set_run(at, run);
            at.x += run.len() as i32;
        }
    }

    /// Sets cells that lie side by side in one chunk, and leaves the bounds to the caller.
    fn set_run(&mut self, at: IVec2, run: &[Cell]) {
        let is_blank = run.iter().all(|cell| cell.is_empty());
        if self.chunk(at >> SHIFT).map_or(is_blank, |chunk| chunk.cells[Chunk::index(at)..][..run.len()] == *run) {
            return;
        }
        let slot = self.make_room(at >> (SHIFT + PAGE_SHIFT));
        let page = Arc::make_mut(&mut self.pages)[slot].get_or_insert_with(|| Arc::new(Page::empty()));
        let place = Arc::make_mut(page).chunk_mut(at >> SHIFT);
        let chunk = Arc::make_mut(place.get_or_insert_with(|| Arc::new(Chunk::empty())));
        chunk.set_run(at, run);
        self.kinds |= chunk.kinds;
        if is_blank && chunk.rows == [0; CHUNK as usize] {
            *place = None;
        }
    }

    /// Widens the span to hold a page, and gives that page's slot.
    fn make_room(&mut self, page: IVec2) -> usize {
        self.slot(page).unwrap_or_else(|| {
            let span = self.span.union(CellRect::spanning(page, page));
            self.pages = span.cells().map(|at| self.pages[self.slot(at)?].clone()).collect();
            self.span = span;
            self.make_room(page)
        })
    }
}

fn is_in_reach(cells: CellRect) -> bool {
    cells.min.min_element() >= -MAX_SIDE && cells.max.max_element() <= MAX_SIDE
}

fn is_small_enough(cells: CellRect) -> bool {
    (cells.max - cells.min).max_element() <= MAX_SIDE
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let same = |at| match (self.chunk(at), other.chunk(at)) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.cells == b.cells,
            (a, b) => a.is_none() && b.is_none(),
        };
        Arc::ptr_eq(&self.pages, &other.pages)
            || self.bounds() == other.bounds() && self.bounds().chunks().cells().all(same)
    }
}

impl Eq for TileGrid {}
