//! Keeps each chunk of tiles on the GPU until it, or a neighbour that dresses it, changes.

use std::{ops::Range, sync::Arc};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use super::{atlas::Atlas, renderer::Instance};
use crate::{
    content::Image,
    physics::TileLayer,
    tiles::{CHUNK, Cell, Chunk, Tile, Tileset, blockout},
};

/// A chunk that has not been drawn for this many frames is dropped.
const KEPT_FRAMES: u64 = 120;

/// The tiles of one chunk, in cells from its top-left.
pub(super) struct Mesh {
    pub buffer: Option<wgpu::Buffer>,
    /// Each atlas page and the instances that are on it.
    pub batches: Vec<(u32, Range<u32>)>,
    used_in: u64,
    /// Holding these keeps anything else from getting the addresses that are its key.
    _sources: (Arc<Tileset>, [Option<Arc<Chunk>>; 9]),
}

#[derive(Default)]
pub(super) struct Chunks {
    meshes: FxHashMap<(IVec2, bool, usize, [usize; 9]), Mesh>,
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
        device: &wgpu::Device,
        atlas: &mut Atlas,
        layer: &TileLayer,
        at: IVec2,
        shows_hidden: bool,
    ) -> Option<&Mesh> {
        let chunk = layer.grid.chunk(at)?;
        let around: [_; 9] =
            std::array::from_fn(|index| layer.grid.chunk(at + IVec2::new(index as i32 % 3, index as i32 / 3) - 1));
        let addresses = around.map(|chunk| chunk.map_or(0, |chunk| Arc::as_ptr(chunk).addr()));
        let mesh =
            self.meshes.entry((at, shows_hidden, Arc::as_ptr(&layer.tileset).addr(), addresses)).or_insert_with(|| {
                let shown = chunk.filled().filter(|(_, cell)| shows_hidden || !is_hidden(*cell));
                let mut tiles: Vec<_> = shown
                    .map(|(cell, _)| {
                        tile(atlas, &layer.tileset, layer.tileset.dress(&layer.grid, at * CHUNK + cell), cell)
                    })
                    .collect();
                tiles.sort_by_key(|(page, _)| *page);
                let mut end = 0;
                let runs = tiles.chunk_by(|a, b| a.0 == b.0).map(|run| {
                    end += run.len() as u32;
                    (run[0].0, end - run.len() as u32..end)
                });
                let batches = runs.collect();
                let instances: Vec<Instance> = tiles.into_iter().map(|(_, instance)| instance).collect();
                let contents = bytemuck::cast_slice(&instances);
                let descriptor =
                    wgpu::util::BufferInitDescriptor { label: None, contents, usage: wgpu::BufferUsages::VERTEX };
                let buffer = (!instances.is_empty()).then(|| device.create_buffer_init(&descriptor));
                Mesh {
                    buffer,
                    batches,
                    used_in: 0,
                    _sources: (layer.tileset.clone(), around.map(|chunk| chunk.cloned())),
                }
            });
        mesh.used_in = self.frame;
        Some(mesh)
    }
}

fn is_hidden(cell: Cell) -> bool {
    matches!(cell.tile(), Tile::Terrain(number) if blockout::BLOCKS[blockout::index(number)].hidden)
}

fn tile(atlas: &mut Atlas, tileset: &Tileset, cell: Cell, at: IVec2) -> (u32, Instance) {
    let (image, region) = tileset.picture(cell).unwrap_or((Image::placeholder(), Image::placeholder().whole()));
    let slot = atlas.slot(image);
    let [diagonal, horizontal, vertical] = cell.flips();
    let mirrored = glam::BVec2::new(horizontal, vertical);
    let sign = Vec2::select(mirrored, Vec2::NEG_ONE, Vec2::ONE);
    let (across, down) = if diagonal { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
    let [origin, across, down] = [at.as_vec2() + Vec2::from(mirrored), across * sign, down * sign].map(Into::into);
    (slot.page, Instance { origin, across, down, region: slot.region(region), color: [255; 4] })
}
