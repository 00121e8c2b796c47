//! The things of a frame that are each drawn at one depth.

use std::ops::Range;

use ledge_script::Obj;

/// What decides which of two pictures is in front.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// Higher is in front.
    pub z_index: i32,
    /// At an equal `z_index`, higher is in front.
    pub y: f64,
    /// Whose picture it is. The order of objects breaks the last tie.
    pub object: Obj,
}

/// Things that are drawn at one depth.
#[derive(Clone, Debug)]
pub enum Batch {
    /// These of [`DrawList::quads`](super::DrawList::quads).
    Quads(Range<u32>),
    /// This of [`DrawList::tile_layers`](super::DrawList::tile_layers).
    Tiles(u32),
}

/// A batch and its depth in 32 bytes, since a frame writes, sorts and reads one for each sprite.
#[derive(Clone, Copy, Default)]
pub(super) struct StackedBatch {
    pub z_index: i32,
    pub y: f64,
    /// Its object's, which sorting fills in.
    pub rank: u32,
    /// [`NO_OBJECT`] if it has no depth.
    object: Obj,
    start: u32,
    /// 0 for tiles, since no batch of quads is empty.
    end: u32,
}

const NO_OBJECT: Obj = Obj { index: u32::MAX, generation: 0 };

impl StackedBatch {
    /// The engine's own batches have no depth, and are sorted behind all that have one.
    #[inline]
    pub fn new(depth: Option<Depth>, batch: Batch) -> Self {
        let Depth { z_index, y, object } =
            depth.unwrap_or(Depth { z_index: i32::MIN, y: f64::NEG_INFINITY, object: NO_OBJECT });
        let (start, end) = match batch {
            Batch::Quads(range) => (range.start, range.end),
            Batch::Tiles(index) => (index, 0),
        };
        Self { z_index, y, rank: 0, object, start, end }
    }

    #[inline]
    pub fn batch(&self) -> Batch {
        if self.end == 0 { Batch::Tiles(self.start) } else { Batch::Quads(self.start..self.end) }
    }

    /// Whose picture it is, if it has a depth.
    #[inline]
    pub fn object(&self) -> Option<Obj> {
        (self.object.index != NO_OBJECT.index).then_some(self.object)
    }
}
