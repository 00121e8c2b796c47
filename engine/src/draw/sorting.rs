//! Puts a frame's batches in order, in a time that follows their number.
//!
//! They are dealt into rows by their `y`, and then only the few in each row are compared.

use ledge_script::Obj;

use super::{Depth, DrawList, StackedBatch};
use crate::math::pixels;

/// About how many batches a row gets, and the most rows, whose ends must all fit in the processor's cache.
const BATCHES_PER_ROW: usize = 16;
const MAX_ROWS: usize = 2048;

/// What sorting works in. It is kept from frame to frame for its capacity.
#[derive(Default)]
pub(super) struct SortBuffers {
    /// For each row, where its next key goes.
    row_ends: Vec<u32>,
    keys: Vec<Key>,
    batches: Vec<StackedBatch>,
}

/// A batch's `y`, its object's rank and its own index, as one number that sorts by them in that order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u128);

impl Key {
    #[inline]
    fn new(y: f64, rank: u32, index: u32) -> Self {
        let y = if y < 0.0 { !y.to_bits() } else { y.to_bits() | 1 << 63 };
        Self(u128::from(y) << 64 | u128::from(rank) << 32 | u128::from(index))
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn is_tied_with(&self, other: &Self) -> bool {
        self.0 >> 32 == other.0 >> 32
    }
}

impl DrawList {
    /// Adds what `draw` does in front of all so far, sorted by depth and then by the `sort_key` of its object. An
    /// object's `rank` is quicker to get than that key, and must never contradict it.
    pub(crate) fn add_sorted<K: Ord>(
        &mut self,
        draw: impl FnOnce(&mut Self),
        rank: impl Fn(Obj) -> u32,
        sort_key: impl Fn(Obj) -> K,
    ) {
        let first = self.batches.len();
        draw(self);
        let area = self.area_in_view();
        let Self { batches, depths, sort_buffers: SortBuffers { row_ends, keys, batches: sorted }, .. } = self;
        let (earlier, new) = batches.split_at(first);
        let depth_of = |batch: &StackedBatch| *batch.depth(depths).unwrap_or(&Depth::FURTHEST);

        let rows = (new.len() / BATCHES_PER_ROW).clamp(1, MAX_ROWS);
        let (top, rows_per_pixel) = (pixels(area.min.y), rows as f64 / pixels(area.size().y).max(1.0));
        let row_of = |y: f64| (((y - top) * rows_per_pixel) as u32 as usize).min(rows - 1);
        row_ends.clear();
        row_ends.resize(rows, 0);
        let z_index = new.first().map(|batch| depth_of(batch).z_index);
        let mut has_one_z_index = true;
        for depth in new.iter().map(depth_of) {
            row_ends[row_of(depth.y)] += 1;
            has_one_z_index &= Some(depth.z_index) == z_index;
        }
        let mut total = 0;
        for end in row_ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        keys.resize(new.len(), Key::default());
        for (index, depth) in (0..).zip(new.iter().map(depth_of)) {
            let end = &mut row_ends[row_of(depth.y)];
            keys[*end as usize] = Key::new(depth.y, rank(depth.object), index);
            *end += 1;
        }

        let mut start = 0;
        for end in row_ends.iter().map(|end| *end as usize) {
            let row = &mut keys[std::mem::replace(&mut start, end)..end];
            row.sort_unstable();
            for tied in row.chunk_by_mut(Key::is_tied_with).filter(|tied| tied.len() > 1) {
                tied.sort_by_key(|key| new[key.index()].depth(depths).map(|depth| sort_key(depth.object)));
            }
        }
        if !has_one_z_index {
            for key in keys.iter_mut() {
                *key = Key::new(depth_of(&new[key.index()]).z_index.into(), 0, key.index() as u32);
            }
            // A stable sort, which is quick where many are equal.
            keys.sort_by_key(|key| (key.0 >> 64) as u64);
        }
        sorted.clear();
        sorted.extend_from_slice(earlier);
        sorted.extend(keys.iter().map(|key| new[key.index()].clone()));
        std::mem::swap(batches, sorted);
    }
}
