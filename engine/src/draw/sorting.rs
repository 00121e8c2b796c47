//! Puts a frame's batches in order, in a time that follows their number.
//!
//! They are dealt into rows by their `z_index` and `y`, and then only the few in each row are compared.

use ledge_script::Obj;

use super::{DrawList, StackedBatch};
use crate::math::{Rect, pixels};

/// About how many batches a row gets, and the most rows for one `z_index`, whose ends must all fit in the
/// processor's cache.
const BATCHES_PER_ROW: usize = 8;
const MAX_ROWS: usize = 4096;

/// What sorting works in. It is kept from frame to frame for its capacity.
#[derive(Default)]
pub(super) struct SortBuffers {
    layers: Vec<Layer>,
    /// The row of each batch.
    rows: Vec<u32>,
    /// For each row, where its next batch goes.
    row_ends: Vec<u32>,
    sorted: Vec<StackedBatch>,
}

/// The batches with one `z_index`.
#[derive(Clone, Copy)]
struct Layer {
    z_index: i32,
    count: usize,
    first_row: usize,
}

impl Layer {
    fn row_count(&self) -> usize {
        (self.count / BATCHES_PER_ROW).clamp(1, MAX_ROWS)
    }
}

fn runs(batches: &[StackedBatch]) -> impl Iterator<Item = &[StackedBatch]> {
    batches.chunk_by(|a, b| a.z_index == b.z_index)
}

impl SortBuffers {
    /// Lists the layers from back to front, and gives the number of their rows.
    fn find_layers(&mut self, batches: &[StackedBatch]) -> usize {
        self.layers.clear();
        let layers = runs(batches).map(|run| Layer { z_index: run[0].z_index, count: run.len(), first_row: 0 });
        self.layers.extend(layers);
        self.layers.sort_unstable_by_key(|layer| layer.z_index);
        self.layers.dedup_by(|next, kept| {
            let is_same = next.z_index == kept.z_index;
            kept.count += if is_same { next.count } else { 0 };
            is_same
        });
        self.layers.iter_mut().fold(0, |rows, layer| {
            layer.first_row = rows;
            rows + layer.row_count()
        })
    }

    /// Finds the row of each batch, and where each row begins if the first does at `start`. The rows of a layer divide
    /// an area evenly.
    fn find_rows(&mut self, batches: &[StackedBatch], area: Rect, mut start: u32) {
        let row_count = self.find_layers(batches);
        self.rows.clear();
        self.row_ends.clear();
        self.row_ends.resize(row_count, 0);
        let (top, height) = (pixels(area.min.y), pixels(area.size().y).max(1.0));
        for run in runs(batches) {
            let layer = self.layers[self.layers.partition_point(|layer| layer.z_index < run[0].z_index)];
            let (rows_per_pixel, last) = (layer.row_count() as f64 / height, layer.row_count() as u16 - 1);
            let row_ends = &mut self.row_ends[..];
            self.rows.extend(run.iter().map(|batch| {
                let row = layer.first_row + usize::from((((batch.y - top) * rows_per_pixel) as u16).min(last));
                row_ends[row] += 1;
                row as u32
            }));
        }
        for end in &mut self.row_ends {
            start += std::mem::replace(end, start);
        }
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
        self.sort_buffers.find_rows(&self.batches[first..], area, first as u32);
        let Self { batches, sort_buffers: SortBuffers { rows, row_ends, sorted: buffer, .. }, .. } = self;
        buffer.resize(batches.len(), StackedBatch::default());
        let (sorted, row_ends) = (&mut buffer[..], &mut row_ends[..]);
        sorted[..first].copy_from_slice(&batches[..first]);
        for (batch, row) in batches[first..].iter().zip(&*rows) {
            let end = &mut row_ends[*row as usize];
            let mut ranked = *batch;
            ranked.rank = batch.object().map_or(0, &rank);
            sorted[*end as usize] = ranked;
            *end += 1;
        }

        // Adding zero turns −0 into 0.
        let by_y = |a: &StackedBatch, b: &StackedBatch| (a.y + 0.0).total_cmp(&(b.y + 0.0));
        let key = |batch: &StackedBatch| batch.object().map(&sort_key);
        let mut start = first;
        for end in row_ends.iter().map(|end| *end as usize) {
            let row = &mut sorted[std::mem::replace(&mut start, end)..end];
            if !row.is_sorted_by(|a, b| if a.y == b.y { a.rank < b.rank } else { a.y < b.y }) {
                row.sort_by(|a, b| by_y(a, b).then(a.rank.cmp(&b.rank)).then_with(|| key(a).cmp(&key(b))));
            }
        }
        std::mem::swap(batches, buffer);
    }
}
