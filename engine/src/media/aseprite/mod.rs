//! Aseprite's own files, after its `docs/ase-file-specs.md`.
//!
//! The published readers each refuse some valid files (tilemap layers, palettes of more than 256 colours, reversed
//! ping-pong tags) and panic on some damaged ones, which a file that reloads while it is being saved can be.

mod blend;
mod chunks;
mod compose;

use glam::{IVec2, UVec2};

use super::{ImageError, SpriteSheet, Tag};

/// Whether the bytes begin as an Aseprite file does.
pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// A file's structure. Its pixels stay compressed until it is drawn.
#[derive(Default)]
pub(super) struct Sprite<'a> {
    size: UVec2,
    bytes_per_pixel: usize,
    transparent_index: u8,
    has_layer_opacity: bool,
    /// Whether a group is flattened by itself and then blended, and not just a folder of layers.
    blends_groups: bool,
    layers: Vec<Layer>,
    frames: Vec<SpriteFrame<'a>>,
    tilesets: Vec<Tiles<'a>>,
    tags: Vec<Tag>,
    unused: Vec<(&'static str, String)>,
}

#[derive(Default)]
struct SpriteFrame<'a> {
    millis: u32,
    cels: Vec<Cel<'a>>,
    /// The entries of the palette that change from this frame on.
    colors: Vec<(u8, [u8; 4])>,
    has_new_palette: bool,
}

struct Layer {
    /// False too if a group around it is hidden.
    visible: bool,
    is_background: bool,
    is_group: bool,
    parent: Option<usize>,
    depth: u16,
    blend_mode: u16,
    opacity: u8,
    tileset: u32,
}

/// One layer's picture in one frame.
#[derive(Clone, Copy)]
struct Cel<'a> {
    layer: usize,
    at: IVec2,
    opacity: u8,
    z_index: i16,
    /// In pixels, or for a tilemap in tiles.
    size: UVec2,
    data: &'a [u8],
    is_compressed: bool,
    /// For a tilemap, the bits of a tile's number and of its horizontal, vertical and diagonal flip.
    tile_masks: Option<[u32; 4]>,
}

/// A tileset: its tiles one above the other, compressed.
struct Tiles<'a> {
    id: u32,
    count: u32,
    size: UVec2,
    data: &'a [u8],
}

impl Sprite<'_> {
    /// The size of the sheet that its frames make, and where they are in it.
    pub fn sprite_sheet(&self) -> Result<(UVec2, SpriteSheet), ImageError> {
        let (size, regions) = SpriteSheet::layout(self.size, self.frames.len())?;
        let frames = regions.into_iter().zip(self.frames.iter().map(|frame| frame.millis)).collect();
        let sprite_sheet = SpriteSheet { frames, tags: self.tags.clone(), unused: self.unused.clone() };
        sprite_sheet.check_tags()?;
        Ok((size, sprite_sheet))
    }
}
