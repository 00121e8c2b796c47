//! Writes small Aseprite files.

use crate::folders::zlib;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [words(&[name.len() as u16]), name.into()].concat()
}

fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [dwords(&[parts.concat().len() as u32 + 6]), words(&[kind]), parts.concat()].concat()
}

/// A file of frames that are each a duration and its chunks. Layers have opacity, and groups blend as one.
pub fn file([width, height]: [u16; 2], bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, bits, 3]);
    header.resize(128, 0);
    let frames = frames.iter().flat_map(|(millis, chunks)| {
        block(0xf1fa, &[words(&[chunks.len() as u16, *millis, 0, 0, 0]), chunks.concat()])
    });
    header.into_iter().chain(frames).collect()
}

pub const IMAGE: u16 = 0;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;

pub fn layer(visible: bool, kind: u16, depth: u16, blend_mode: u16, opacity: u8) -> Vec<u8> {
    block(
        0x2004,
        &[words(&[visible.into(), kind, depth, 0, 0, blend_mode, opacity.into(), 0]), text("layer"), dwords(&[0])],
    )
}

fn any_cel(layer: u16, x: u16, kind: u16, rest: Vec<u8>) -> Vec<u8> {
    block(0x2005, &[words(&[layer, x, 0]), vec![255], words(&[kind, 0]), vec![0; 5], rest])
}

pub fn cel(layer: u16, x: u16, [width, height]: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    any_cel(layer, x, 2, [words(&[width, height]), zlib(pixels)].concat())
}

pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    any_cel(layer, 0, 1, words(&[frame]))
}

/// One row of tiles. The top bit flips one horizontally.
pub fn tile_cel(layer: u16, tiles: &[u32]) -> Vec<u8> {
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    any_cel(layer, 0, 3, [words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(tiles))].concat())
}

pub fn tileset(count: u32, [width, height]: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    let packed = zlib(pixels);
    block(
        0x2023,
        &[
            dwords(&[0, 2, count]),
            words(&[width, height]),
            vec![0; 16],
            text(""),
            dwords(&[packed.len() as u32]),
            packed,
        ],
    )
}

pub fn palette(colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat());
    block(0x2019, &[dwords(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), entries.collect()])
}

/// Tags that are each a name, a first and last frame, and a direction.
pub fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let each = tags
        .iter()
        .flat_map(|(name, from, to, way)| [words(&[*from, *to]), vec![*way], vec![0; 12], text(name)].concat());
    block(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), each.collect()])
}

/// A sprite of one pixel, with a frame for each colour. The first shows for 100 ms, the second for 200, and so on.
pub fn blinking(colors: &[[u8; 4]], named: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let mut frames: Vec<_> =
        (1..).zip(colors).map(|(number, color)| (100 * number, vec![cel(0, 0, [1, 1], color)])).collect();
    frames[0].1.splice(..0, [layer(true, IMAGE, 0, 0, 255), tags(named)]);
    file([1, 1], 32, &frames)
}
