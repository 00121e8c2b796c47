//! Placeholder tiles that show their number, for a map that comes without art.

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage};
use ledge_engine::content::Image;

/// The side of a tile, in pixels.
pub const SIDE: u32 = 32;

/// Each digit as five rows of three dots, an octal digit to a row.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

/// The number of tiles in a row of the sheet.
pub const COLUMNS: u32 = 16;

/// A PNG with a tile for each number.
pub fn draw(numbers: &[u32]) -> Result<Vec<u8>> {
    let count = numbers.len().max(1) as u32;
    let rows = count.div_ceil(COLUMNS);
    ensure!(
        rows <= Image::MAX_SIDE / SIDE,
        "it has {count} different numbers, which is too many to number; give --tileset"
    );
    let texts: Vec<String> = numbers.iter().map(u32::to_string).collect();
    super::pictures::to_png(&RgbaImage::from_fn(count.min(COLUMNS) * SIDE, rows * SIDE, |x, y| {
        let index = (y / SIDE * COLUMNS + x / SIDE) as usize;
        texts.get(index).map_or(Rgba([0; 4]), |text| pixel(numbers[index], text.as_bytes(), x % SIDE, y % SIDE))
    }))
}

fn pixel(number: u32, text: &[u8], x: u32, y: u32) -> Rgba<u8> {
    let dot = if text.len() <= 3 { 2 } else { 1 };
    let (left, top) = (SIDE.saturating_sub((text.len() as u32 * 4 - 1) * dot) / 2, (SIDE - 5 * dot) / 2);
    let (column, row) = (x.wrapping_sub(left) / dot, y.wrapping_sub(top) / dot);
    let digit = text.get(column as usize / 4).filter(|_| row < 5 && column % 4 < 3);
    if digit.is_some_and(|digit| DIGITS[usize::from(digit - b'0')] >> (14 - row * 3 - column % 4) & 1 == 1) {
        return Rgba([255; 4]);
    }
    let shade = if x == 0 || y == 0 { 30 } else { 55 };
    let [red, green, blue, _] =
        number.wrapping_add(1).wrapping_mul(0x9e37_79b9).to_be_bytes().map(|byte| shade + byte / 3);
    Rgba([red, green, blue, 255])
}
