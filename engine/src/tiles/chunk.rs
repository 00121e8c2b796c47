//! The two levels in which a map keeps its cells: chunks of cells, and pages of chunks.

use std::sync::{Arc, OnceLock};

use glam::IVec2;
use xxhash_rust::xxh3::Xxh3;

use super::{Cell, CellRect, Tile};

/// The side of a chunk, in cells.
pub const CHUNK: i32 = 1 << SHIFT;
pub(super) const SHIFT: i32 = 5;

/// The side of a page, in chunks.
pub(super) const PAGE: i32 = 1 << PAGE_SHIFT;
pub(super) const PAGE_SHIFT: i32 = 3;

/// A bit for each blockout number below 62; bit 62 for the higher ones, and 63 for sheet tiles.
pub(super) fn kind_bit(cell: Cell) -> u64 {
    match cell.tile() {
        Tile::Empty => 0,
        Tile::Terrain(number) => 1 << number.min(62),
        Tile::Sheet { .. } => 1 << 63,
    }
}

/// A square of [`CHUNK`] by [`CHUNK`] cells.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub(super) cells: [Cell; (CHUNK * CHUNK) as usize],
    /// For each row, a bit for each cell that is not empty.
    pub(super) rows: [u32; CHUNK as usize],
    /// The [kinds](kind_bit) of tile that it has held.
    pub(super) kinds: u64,
    fingerprint: OnceLock<u128>,
}

impl Chunk {
    pub(super) fn empty() -> Self {
        Self { cells: [Cell::EMPTY; _], rows: [0; _], kinds: 0, fingerprint: OnceLock::new() }
    }

    #[inline]
    pub(super) fn index(cell: IVec2) -> usize {
        ((cell.y & (CHUNK - 1)) << SHIFT | cell.x & (CHUNK - 1)) as usize
    }

    /// The bits of a row from one column of the map to another, both included and both in one chunk.
    #[inline]
    pub(super) fn columns(first: i32, last: i32) -> u32 {
        2u32.wrapping_shl(last as u32).wrapping_sub(1u32.wrapping_shl(first as u32))
    }

    /// See [`TileGrid::empty_block_around`](super::TileGrid::empty_block_around). Both blocks are by places in the chunk.
    #[inline]
    pub(super) fn empty_block_around(&self, CellRect { min, max }: CellRect) -> Option<CellRect> {
        let columns = Self::columns(min.x, max.x - 1);
        let (above, below) = self.rows.split_at(min.y as usize);
        let (mut top, mut bottom, mut filled) = (min.y, min.y, 0);
        for row in below.iter().take_while(|row| *row & columns == 0) {
            (bottom, filled) = (bottom + 1, filled | row);
        }
        if bottom < max.y {
            return None;
        }
        for row in above.iter().rev().take_while(|row| *row & columns == 0) {
            (top, filled) = (top - 1, filled | row);
        }
        let to_the_left = filled & ((1 << min.x) - 1);
        let (left, right) = (u32::BITS - to_the_left.leading_zeros(), (filled ^ to_the_left).trailing_zeros());
        Some(CellRect { min: IVec2::new(left as i32, top), max: IVec2::new(right as i32, bottom) })
    }

    /// The cells that are not empty, with their places in the chunk.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let placed = (0..).zip(&self.cells).map(|(index, cell)| (IVec2::new(index % CHUNK, index / CHUNK), *cell));
        placed.filter(|(_, cell)| !cell.is_empty())
    }

    /// Sets the cells rightwards from a place in the map. They must all lie in this chunk.
    pub(super) fn set_run(&mut self, at: IVec2, run: &[Cell]) {
        self.cells[Self::index(at)..][..run.len()].copy_from_slice(run);
        let row = &mut self.rows[(at.y & (CHUNK - 1)) as usize];
        let bits = run.iter().rev().fold(0, |bits, cell| bits << 1 | u32::from(!cell.is_empty()));
        *row = *row & !Self::columns(at.x, at.x + run.len() as i32 - 1) | bits << (at.x & (CHUNK - 1));
        self.kinds = run.iter().fold(self.kinds, |kinds, cell| kinds | kind_bit(*cell));
        self.fingerprint.take();
    }

    /// The smallest block that holds its filled cells, by their places in the chunk.
    pub(super) fn bounds(&self) -> CellRect {
        let is_filled = |row: &u32| *row != 0;
        let Some((top, bottom)) = self.rows.iter().position(is_filled).zip(self.rows.iter().rposition(is_filled))
        else {
            return CellRect::default();
        };
        let columns = self.rows.iter().fold(0, |columns, row| columns | row);
        let first = IVec2::new(columns.trailing_zeros() as i32, top as i32);
        CellRect::spanning(first, IVec2::new(columns.ilog2() as i32, bottom as i32))
    }

    pub(super) fn fingerprint(&self) -> u128 {
        *self.fingerprint.get_or_init(|| xxhash_rust::xxh3::xxh3_128(self.cells.map(Cell::to_bytes).as_flattened()))
    }
}

/// A square of [`PAGE`] by [`PAGE`] chunks. With these, changing a large map that has been copied copies little of it.
#[derive(Clone, Debug)]
pub(super) struct Page {
    /// A chunk with no filled cell is `None`.
    chunks: [Option<Arc<Chunk>>; (PAGE * PAGE) as usize],
    bounds: OnceLock<CellRect>,
    fingerprint: OnceLock<u128>,
}

impl Page {
    pub fn empty() -> Self {
        Self { chunks: [const { None }; _], bounds: OnceLock::new(), fingerprint: OnceLock::new() }
    }

    #[inline]
    fn index(chunk: IVec2) -> usize {
        ((chunk.y & (PAGE - 1)) << PAGE_SHIFT | chunk.x & (PAGE - 1)) as usize
    }

    #[inline]
    pub fn chunk(&self, at: IVec2) -> Option<&Arc<Chunk>> {
        self.chunks[Self::index(at)].as_ref()
    }

    pub fn chunk_mut(&mut self, at: IVec2) -> &mut Option<Arc<Chunk>> {
        self.bounds.take();
        self.fingerprint.take();
        &mut self.chunks[Self::index(at)]
    }

    /// Each chunk with its top-left cell, counted from the page's.
    pub fn chunks(&self) -> impl Iterator<Item = (IVec2, &Arc<Chunk>)> {
        let places = CellRect { min: IVec2::ZERO, max: IVec2::splat(PAGE) }.cells();
        places.zip(&self.chunks).filter_map(|(at, chunk)| Some((at * CHUNK, chunk.as_ref()?)))
    }

    /// The smallest block that holds its filled cells, counted from its top-left cell.
    pub fn bounds(&self) -> CellRect {
        *self.bounds.get_or_init(|| {
            self.chunks().map(|(corner, chunk)| chunk.bounds().moved(corner)).fold(CellRect::default(), CellRect::union)
        })
    }

    pub fn fingerprint(&self) -> u128 {
        *self.fingerprint.get_or_init(|| combine(self.chunks().map(|(corner, chunk)| (corner, chunk.fingerprint()))))
    }
}

/// One fingerprint for those of several parts, each given with its place.
pub(super) fn combine(parts: impl Iterator<Item = (IVec2, u128)>) -> u128 {
    let mut hasher = Xxh3::new();
    for (place, fingerprint) in parts {
        hasher.update(place.to_array().map(i32::to_le_bytes).as_flattened());
        hasher.update(&fingerprint.to_le_bytes());
    }
    hasher.digest128()
}
