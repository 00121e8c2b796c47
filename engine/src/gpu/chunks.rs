//! Keeps each chunk of tiles on the GPU until it, a neighbour that dresses it, or a frame that it shows changes.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    atlas::Atlas,
    device::Device,
    quads::{MAX_QUADS, PackedQuads, Shape},
};
use crate::{
    draw::{Tiles, short_region},
    media::Image,
    tiles::{CHUNK, Cell, CellRect, Chunk, Tileset},
};

/// A chunk that has not been drawn for this many frames is dropped.
const KEPT_FRAMES: u64 = 120;

/// Quads that are drawn together.
#[derive(Clone)]
pub(super) struct Run {
    pub page: u32,
    /// Their row in the chunk if tiles can overlap, and 0 if their order does not matter.
    pub row: i32,
    /// The texture that they are in, and their indices there.
    pub source: wgpu::BindGroup,
    pub quads: Range<u32>,
}

/// The tiles of one chunk, in cells from its top-left.
pub(super) struct Mesh {
    pub runs: Vec<Run>,
    /// Each animated tile in it, and the frame that it was built with.
    frames: Vec<(Cell, Cell)>,
    used_in: u64,
    /// Holding these keeps anything else from getting the addresses that are its key.
    _sources: Sources,
}

type Sources = (Arc<Tileset>, [Option<Arc<Chunk>>; 9]);

#[derive(Default)]
pub(super) struct Chunks {
    meshes: FxHashMap<(IVec2, bool, usize, [usize; 9], u64), Mesh>,
    frame: u64,
}

impl Chunks {
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(KEPT_FRAMES) {
            self.meshes.retain(|_, mesh| mesh.used_in + KEPT_FRAMES > self.frame);
        }
    }

    pub fn mesh(
        &mut self,
        device: &Device,
        atlas: &mut Atlas,
        Tiles { layer, dressing, seconds, .. }: &Tiles,
        at: IVec2,
        shows_hidden: bool,
    ) -> Option<&Mesh> {
        let (tileset, area) = (&layer.tileset, CellRect { min: at * CHUNK, max: (at + 1) * CHUNK });
        // Rules can place tiles in an empty chunk, near those of the next.
        area.grown(dressing.reach(layer)).chunks().cells().find_map(|near| layer.grid.chunk(near))?;
        let around: [_; 9] =
            std::array::from_fn(|index| layer.grid.chunk(at + IVec2::new(index as i32 % 3, index as i32 / 3) - 1));
        let addresses = around.map(|chunk| chunk.map_or(0, |chunk| Arc::as_ptr(chunk).addr()));
        let mut build = || {
            let shown = dressing.pictures(layer, area, shows_hidden).into_iter();
            let cells: Vec<_> = shown.map(|(place, cell)| (place - area.min, cell)).collect();
            let sources = (tileset.clone(), around.map(|chunk| chunk.cloned()));
            Mesh::new(device, atlas, &cells, *seconds, sources)
        };
        let key = (at, shows_hidden, Arc::as_ptr(tileset).addr(), addresses, dressing.fingerprint(layer, area));
        let mesh = self.meshes.entry(key).or_insert_with(&mut build);
        if mesh.frames.iter().any(|(cell, frame)| tileset.frame(*cell, *seconds) != *frame) {
            *mesh = build();
        }
        mesh.used_in = self.frame;
        Some(mesh)
    }
}

impl Mesh {
    fn new(device: &Device, atlas: &mut Atlas, cells: &[(IVec2, Cell)], seconds: f64, sources: Sources) -> Self {
        let tileset = &sources.0;
        let overlaps = tileset.overhang() > 0;
        let tiles = cells.iter().map(|(at, cell)| {
            let (page, quad) = tile(atlas, tileset, tileset.frame(*cell, seconds), *at);
            ((page, if overlaps { at.y } else { 0 }), quad)
        });
        let mut tiles: Vec<_> = tiles.collect();
        // A rule's tile must stay in front of the picture that shares its cell.
        if !overlaps && tileset.rules.is_empty() {
            crate::sorting::sort_by_key(&mut tiles, |(key, _)| *key);
        }
        let (mut runs, mut packed) = (Vec::new(), PackedQuads::default());
        // Rules can stack any number of tiles in a cell.
        for load in tiles.chunks(MAX_QUADS) {
            packed.clear();
            load.iter().for_each(|(_, shape)| packed.push(*shape, [255; 4]));
            let (source, mut end) = (packed.upload(device, 0..load.len(), &mut None), 0);
            for run in load.chunk_by(|a, b| a.0 == b.0) {
                let ((page, row), start) = (run[0].0, end);
                end += run.len() as u32;
                runs.push(Run { page, row, source: source.clone(), quads: start..end });
            }
        }
        let animated: BTreeSet<Cell> =
            cells.iter().map(|(_, cell)| *cell).filter(|cell| tileset.is_animated(*cell)).collect();
        let frames = animated.into_iter().map(|cell| (cell, tileset.frame(cell, seconds))).collect();
        Self { runs, frames, used_in: 0, _sources: sources }
    }
}

fn tile(atlas: &mut Atlas, tileset: &Tileset, cell: Cell, at: IVec2) -> (u32, Shape) {
    let (image, region) = tileset.picture(cell).unwrap_or((Image::placeholder(), Image::placeholder().whole()));
    let slot = atlas.slot(image);
    let [diagonal, horizontal, vertical] = cell.flips();
    let mirrored = glam::BVec2::new(horizontal, vertical);
    let (corner, size) = tileset.placement(cell);
    let span = Vec2::select(mirrored, -size, size);
    let (across, down) = if diagonal { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
    let origin = at.as_vec2() + corner + Vec2::from(mirrored) * size;
    (slot.page, Shape::new([origin, across * span, down * span], slot.region(short_region(region))))
}
