//! Reads the cells of a table as people and spreadsheets write them.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use ledge_engine::tiles::MAX_SIDE;

use crate::import::{report::Warnings, tiled::split_gid};

/// A cell that holds a tile's number.
pub struct Entry {
    pub at: IVec2,
    pub number: u32,
    pub flips: [bool; 3],
}

/// A cell that holds anything else, such as `K` or `-2`, with which people mark where things are.
pub struct Marker {
    pub at: IVec2,
    /// Its line in the file.
    pub line: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Table {
    pub entries: Vec<Entry>,
    pub markers: Vec<Marker>,
    pub has_minus_one: bool,
    /// The number of blanks to the left of a filled cell. Those at a row's end may only be a spreadsheet's padding.
    pub inner_blanks: usize,
    /// The first line that has a blank within the width of the map.
    pub first_blank_line: Option<usize>,
}

/// The number in a cell, if it holds a whole one.
fn whole_number(cell: &str) -> Option<f64> {
    // A spreadsheet may write a decimal comma, or a true minus sign.
    let number: f64 = cell.parse().or_else(|_| cell.replace(',', ".").replace('−', "-").parse()).ok()?;
    (number.fract() == 0.0).then_some(number)
}

/// Whether a row begins with a title or a comment. A marker is one word, and seldom the only cell of its line.
fn is_title(cells: &[&str]) -> bool {
    cells.first().is_some_and(|first| first.contains(' ') || (cells.len() == 1 && first.len() > 2))
}

/// Whether a row above the map is a title or the names of its columns, and not a row of markers.
fn is_heading(cells: &[&str]) -> bool {
    let are_names = || cells.len() >= 3 && !cells.contains(&"") && BTreeSet::from_iter(cells).len() == cells.len();
    cells.iter().all(|cell| whole_number(cell).is_none()) && (is_title(cells) || are_names())
}

/// The rows with a separator between their cells, that separator, and each row's line in the file.
fn rows(text: &str) -> (String, u8, Vec<usize>) {
    // Excel may name the separator on a line of its own.
    let lines =
        (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' })).skip(text.starts_with("sep=").into());
    let lines = lines.map(|(number, line)| (number, line.trim_matches([' ', '\r'])));
    let (numbers, lines): (Vec<usize>, Vec<&str>) = lines.filter(|(_, line)| !line.is_empty()).unzip();
    // A title may hold any of these, so the one that most lines have is the separator.
    let counts = [b'|', b'\t', b',', b';']
        .map(|byte| (lines.iter().filter(|line| line.as_bytes().contains(&byte)).count(), byte));
    match counts.into_iter().max_by_key(|(count, _)| *count) {
        Some((1.., separator)) => (lines.join("\n"), separator, numbers),
        _ => {
            let rows = lines.iter().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(","));
            (rows.collect::<Vec<_>>().join("\n"), b',', numbers)
        }
    }
}

impl Table {
    pub fn read(text: &str, notes: &mut Warnings) -> Result<Self> {
        let (text, separator, lines) = rows(text);
        let mut format = csv::ReaderBuilder::new();
        let mut reader = format.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
        let mut table = Self::default();
        // For each row of the map, its line, its number of cells, and that number without the blanks at its end.
        let mut extents: Vec<(usize, usize, usize)> = Vec::new();
        let mut line_below_title = None;
        for (line, row) in lines.into_iter().zip(reader.records()) {
            let row = row.with_context(|| format!("row {line}"))?;
            let cells: Vec<&str> = row.iter().map(|cell| cell.trim().trim_matches('"').trim()).collect();
            ensure!(cells.iter().all(|cell| !cell.contains('\n')), "row {line}: a quotation mark is not closed");
            if extents.iter().all(|(.., filled)| *filled == 0) && is_heading(&cells) {
                notes.add("lines above the map that were taken for headings", format_args!("line {line}"));
                extents.clear();
                line_below_title = is_title(&cells).then_some(line + 1);
                continue;
            }
            if line_below_title == Some(line) && cells.iter().all(|cell| cell.is_empty()) {
                continue;
            }
            if let Some((previous, ..)) = extents.last().filter(|(previous, ..)| line > previous + 1) {
                let cause = "blank lines, which are not rows until they hold a separator or a 0";
                notes.add(cause, format_args!("line {}", previous + 1));
            }
            let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            table.add_row(&cells[..filled], extents.len() as i32, line)?;
            extents.push((line, cells.len(), filled));
        }
        let width = extents.iter().map(|(.., filled)| *filled).max().unwrap_or(0);
        let ends_blank = extents.iter().find(|(_, all, filled)| *filled < width.min(*all));
        table.first_blank_line = ends_blank.map(|(line, ..)| *line).into_iter().chain(table.first_blank_line).min();
        Ok(table)
    }

    fn add_row(&mut self, cells: &[&str], y: i32, line: usize) -> Result<()> {
        for (x, cell) in (0..).zip(cells) {
            let (at, number) = (IVec2::new(x, y), whole_number(cell));
            ensure!(
                at.max_element() < MAX_SIDE || cell.is_empty() || number == Some(-1.0),
                "row {line}, column {}: a map can be at most {MAX_SIDE} cells across and down",
                x + 1
            );
            match number {
                None if cell.is_empty() => {
                    self.inner_blanks += 1;
                    self.first_blank_line.get_or_insert(line);
                }
                Some(-1.0) => self.has_minus_one = true,
                // A flipped tile is written as a large number, or as a very negative one.
                Some(number @ (0.0..=4_294_967_295.0 | -2_147_483_648.0..=-268_435_457.0)) => {
                    let (number, flips) = split_gid(number as i64 as u32);
                    self.entries.push(Entry { at, number, flips });
                }
                _ => self.markers.push(Marker { at, line, text: (*cell).into() }),
            }
        }
        Ok(())
    }

    pub fn highest(&self) -> u32 {
        self.entries.iter().map(|entry| entry.number).max().unwrap_or(0)
    }
}
