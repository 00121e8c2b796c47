//! Decodes the tiles of a layer.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ledge_engine::tiles::{Cell, MAX_SIDE, TileGrid};

use super::model::{Data, Layer};

/// The top four bits of a tile's number are its flips. The fourth turns hexagons, and means nothing here.
const NUMBER_BITS: u32 = 28;

/// A tile's number, and its flips in the order of [`Cell::flips`].
#[inline]
pub fn split_gid(gid: u32) -> (u32, [bool; 3]) {
    (gid % (1 << NUMBER_BITS), [29, 31, 30].map(|bit| gid >> bit & 1 == 1))
}

pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    let decoded = BASE64_STANDARD.decode(text.trim_ascii());
    // Only other programs break the text into lines.
    let decoded = decoded.or_else(|_| BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>()));
    decoded.context("its data is not base64")
}

/// The cells of a layer and how many are filled. An infinite map has no `map_size`, and no chunks in an empty layer.
/// `cell` gives the one for a tile's number and flips.
pub fn grid(
    layer: &Layer,
    map_size: Option<UVec2>,
    mut cell: impl FnMut(u32) -> Result<Cell>,
) -> Result<(TileGrid, usize)> {
    let usual = map_size.unwrap_or_default();
    let size = UVec2::new(layer.width.unwrap_or(usual.x), layer.height.unwrap_or(usual.y));
    let blocks: Vec<_> = match (&layer.chunks, &layer.data) {
        (Some(chunks), _) => {
            chunks.iter().map(|c| (IVec2::new(c.x, c.y), UVec2::new(c.width, c.height), &c.data)).collect()
        }
        (None, Some(Data::Text(text))) if map_size.is_none() && text.trim_ascii().is_empty() => Vec::new(),
        (None, data) => data.iter().map(|data| (IVec2::ZERO, size, data)).collect(),
    };
    let (mut decoded, mut filled, mut unclaimed) = (Vec::new(), 0, (MAX_SIDE as usize).pow(2));
    for (corner, size, data) in blocks {
        let fits = size.max_element() <= MAX_SIDE as u32 && size.element_product() as usize <= unclaimed;
        ensure!(
            fits,
            "it is {}×{} cells, and a map can be at most {MAX_SIDE} across and {MAX_SIDE} down",
            size.x,
            size.y
        );
        let count = size.element_product() as usize;
        unclaimed -= count;
        let gids = decode(layer, data, count)?;
        ensure!(gids.len() == count, "its data has {} cells, where {}×{} makes {count}", gids.len(), size.x, size.y);
        filled += gids.iter().filter(|gid| split_gid(**gid).0 != 0).count();
        let cells = gids.into_iter().enumerate().map(|(index, gid)| {
            let (column, row) = (index as u32 % size.x, index as u32 / size.x);
            cell(gid).with_context(|| format!("cell {}", corner.saturating_add_unsigned(UVec2::new(column, row))))
        });
        decoded.push((corner, size.x.max(1) as usize, cells.collect::<Result<Vec<_>>>()?));
    }
    let rows = decoded.iter().flat_map(|(corner, width, cells)| {
        (0..).zip(cells.chunks(*width)).map(|(y, row)| (corner.saturating_add(IVec2::new(0, y)), row))
    });
    Ok((TileGrid::default().painted_rows(rows)?, filled))
}

fn decode(layer: &Layer, data: &Data, count: usize) -> Result<Vec<u32>> {
    let text = match (data, layer.encoding.as_str()) {
        (Data::Numbers(gids), _) => return Ok(gids.clone()),
        (Data::Text(text), "" | "csv") => return from_csv(text),
        (Data::Text(text), "base64") => text,
        (_, other) => bail!("expected the encoding csv or base64, found {other:?}"),
    };
    let packed = from_base64(text)?;
    let fault = || format!("its {} data cannot be decompressed", layer.compression);
    let reader: Box<dyn Read> = match layer.compression.as_str() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).with_context(fault)?),
        other => bail!("expected the compression zlib, gzip or zstd, found {other:?}"),
    };
    // Reading stops one byte past the declared size, so that a small file cannot fill the memory.
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 1).read_to_end(&mut bytes).with_context(fault)?;
    ensure!(bytes.len() <= count * 4, "its data inflates beyond its declared size of {count} cells");
    Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
}

fn from_csv(text: &str) -> Result<Vec<u32>> {
    let (mut gids, mut number) = (Vec::new(), None::<u32>);
    for (index, byte) in text.bytes().enumerate() {
        let longer = || number.unwrap_or(0).checked_mul(10)?.checked_add((byte - b'0').into());
        match byte {
            b',' | b'\n' | b'\r' | b' ' | b'\t' => gids.extend(number.take()),
            b'0'..=b'9' if longer().is_some() => number = longer(),
            _ => {
                let start = text[..index].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
                let found = text[start..].split([',', '\n']).next().unwrap_or_default();
                bail!("value {} of its data: expected a tile's number, found \"{found:.40}\"", gids.len() + 1);
            }
        }
    }
    gids.extend(number);
    Ok(gids)
}
