//! Builds a TrueType file from letters that are drawn in text, as `assets/fonts/pixel.txt` has them.

use std::collections::BTreeMap;

/// The font's units to a pixel. With so few, each step of an outline fits in a byte.
const PIXEL: i32 = 16;
const ROWS: i32 = 12;
const ROWS_ABOVE_BASELINE: i32 = 10;

const ASCENT: i32 = ROWS_ABOVE_BASELINE * PIXEL;
const DESCENT: i32 = (ROWS_ABOVE_BASELINE - ROWS) * PIXEL;

/// The flags of a point. The last two are for x, and those for y are one bit higher.
const ON_CURVE: u8 = 0x01;
const STEP_IS_A_BYTE: u8 = 0x02;
const STEP_IS_NOT_NEGATIVE: u8 = 0x10;

/// TrueType's numbers for the names of the family, the style, the whole font and the licence.
const NAMES: [(i32, &str); 4] = [(1, "Ledge Pixel"), (2, "Regular"), (4, "Ledge Pixel"), (13, "MIT")];

/// The rows of each letter, by its code. That of the missing letter is 0, so it comes first, as TrueType wants.
fn letters(source: &str) -> BTreeMap<i32, Vec<&str>> {
    let lines: Vec<_> = source.lines().skip_while(|line| *line != "---").skip(1).filter(|it| !it.is_empty()).collect();
    let mut letters = BTreeMap::new();
    for band in lines.chunks(ROWS as usize + 1) {
        for (column, name) in band[0].split_whitespace().enumerate() {
            let code = match name.strip_prefix("U+") {
                Some(digits) => i32::from_str_radix(digits, 16).expect("a code is hexadecimal"),
                None if name == "missing" => 0,
                None => name.parse::<char>().expect("a name is one letter") as i32,
            };
            let rows = band[1..].iter().map(|row| row.split_whitespace().nth(column).expect("each letter has 12 rows"));
            letters.insert(code, rows.collect());
        }
    }
    letters
}

/// Numbers of 16 bits, of which TrueType's tables mostly consist. One of 32 bits is written as two.
fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u16).to_be_bytes()).collect()
}

/// The left, top, right and bottom of each rectangle that a letter is made of.
fn rectangles(rows: &[&str]) -> Vec<[i32; 4]> {
    let mut rectangles: Vec<[i32; 4]> = Vec::new();
    for (row, pixels) in (0..).zip(rows) {
        let (top, mut left) = (ASCENT - row * PIXEL, 0);
        for run in pixels.as_bytes().chunk_by(|a, b| a == b) {
            let right = left + run.len() as i32 * PIXEL;
            if run[0] == b'#' {
                match rectangles.iter_mut().find(|above| [above[0], above[2], above[3]] == [left, right, top]) {
                    Some(above) => above[3] -= PIXEL,
                    None => rectangles.push([left, top, right, top - PIXEL]),
                }
            }
            left = right;
        }
    }
    rectangles
}

fn glyph(rows: &[&str]) -> Vec<u8> {
    let rectangles = rectangles(rows);
    let count = rectangles.len() as i32;
    if count == 0 {
        return Vec::new();
    }
    let (mut flags, mut steps, mut pen) = (Vec::new(), [Vec::new(), Vec::new()], [0, 0]);
    for [left, top, right, bottom] in rectangles {
        for corner in [[left, top], [right, top], [right, bottom], [left, bottom]] {
            let mut flag = ON_CURVE;
            for axis in 0..2 {
                let step = corner[axis] - pen[axis];
                flag |= if step >= 0 { STEP_IS_NOT_NEGATIVE << axis } else { 0 };
                if step != 0 {
                    flag |= STEP_IS_A_BYTE << axis;
                    steps[axis].push(u8::try_from(step.abs()).expect("a letter is less than 16 pixels wide"));
                }
            }
            flags.push(flag);
            pen = corner;
        }
    }
    let header = words(&[count, 0, DESCENT, rows[0].len() as i32 * PIXEL, ASCENT]);
    let last_points = words(&Vec::from_iter((0..count).map(|contour| 4 * contour + 3)));
    let no_hinting = words(&[0]);
    let mut bytes = [header, last_points, no_hinting, flags, steps.concat()].concat();
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}

fn name_table() -> Vec<u8> {
    let (mut records, mut texts) = (words(&[0, NAMES.len() as i32, 6 + 12 * NAMES.len() as i32]), Vec::new());
    for (id, name) in NAMES {
        records.extend(words(&[3, 1, 0x409, id, 2 * name.len() as i32, texts.len() as i32]));
        texts.extend(name.encode_utf16().flat_map(u16::to_be_bytes));
    }
    [records, texts].concat()
}

/// The font file.
pub fn build_pixel_font(source: &str) -> Vec<u8> {
    let letters = letters(source);
    let count = letters.len() as i32;
    let (mut outlines, mut places, mut widths) = (Vec::new(), words(&[0]), Vec::new());
    let mut codes = words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * (count - 1), 0, 0, 0, count - 1]);
    for (index, (code, rows)) in (0..).zip(&letters) {
        outlines.extend(glyph(rows));
        places.extend(words(&[outlines.len() as i32 / 2]));
        widths.extend(words(&[rows[0].len() as i32 * PIXEL, 0]));
        if index > 0 {
            codes.extend(words(&[code >> 16, *code, code >> 16, *code, 0, index]));
        }
    }
    let (em, most_points) = (ROWS * PIXEL, 4 * ROWS * ROWS);
    let head = [&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em][..], &[0; 8], &[0, DESCENT, em, ASCENT, 0, ROWS, 2, 0, 0]];
    // In the order of their tags.
    let tables = [
        (b"cmap", codes),
        (b"glyf", outlines),
        (b"head", words(&head.concat())),
        (b"hhea", words(&[1, 0, ASCENT, DESCENT, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, count])),
        (b"hmtx", widths),
        (b"loca", places),
        (b"maxp", words(&[1, 0, count, most_points, most_points / 4, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
        (b"name", name_table()),
    ];
    let (mut directory, mut body) = (words(&[1, 0, 8, 128, 3, 0]), Vec::new());
    for (tag, mut table) in tables {
        let (offset, length) = (12 + 16 * 8 + body.len() as u32, table.len() as u32);
        table.resize(table.len().next_multiple_of(4), 0);
        let checksum = table.as_chunks().0.iter().fold(0u32, |sum, word| sum.wrapping_add(u32::from_be_bytes(*word)));
        directory.extend([*tag, checksum.to_be_bytes(), offset.to_be_bytes(), length.to_be_bytes()].concat());
        body.extend(table);
    }
    [directory, body].concat()
}
