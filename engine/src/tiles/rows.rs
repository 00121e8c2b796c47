//! A map as rows of text.
//!
//! A row is its cells with commas between them, from column 0. It may begin with `@column,row ` or `@column ` to
//! say where it starts; the rows after it go on downwards, again from column 0. So a map that grows in any direction
//! changes only the lines that gained cells.

use std::borrow::Cow;

use glam::IVec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{MAX_SIDE, TileError, TileGrid};

/// A longer stretch of nothing, before the first row or a row's first cell, is written as a starting place.
const LONGEST_INDENT: i32 = 256;

impl TileGrid {
    /// Reads rows of text. An error names the row and the cell.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Self, TileError> {
        let mut fault = None;
        let mut y = -1i32;
        let cells = rows.into_iter().enumerate().flat_map(|(line, row)| {
            let (start, row) = match split_start(row, y.saturating_add(1)) {
                Some((start, row)) => (Some(start), row),
                None => (None, ""),
            };
            y = start.map_or(y, |start| start.y);
            row.split(',').zip(0..).map(move |(text, index)| {
                let start = start.ok_or(TileError::BadRowStart { row: line + 1 })?;
                let cell = text.parse().map_err(|cause| TileError::InCell {
                    row: line + 1,
                    cell: index + 1,
                    cause: Box::new(cause),
                })?;
                Ok((start + IVec2::new(index, 0), cell))
            })
        });
        let cells =
            cells.map_while(|cell: Result<(IVec2, super::Cell), TileError>| cell.map_err(|e| fault = Some(e)).ok());
        let grid = Self::default().painted(cells.filter(|(_, cell)| !cell.is_empty()));
        fault.map_or(grid, Err)
    }

    /// The canonical rows of text.
    pub fn to_rows(&self) -> Vec<String> {
        let bounds = self.bounds();
        let start = |first: i32| if (0..=LONGEST_INDENT).contains(&first) { 0 } else { first };
        let top = start(bounds.min.y);
        let row = |y: i32| {
            let mut filled = (bounds.min.x..bounds.max.x).filter(|x| !self.get(IVec2::new(*x, y)).is_empty());
            let first = filled.next();
            let (left, right) = (start(first.unwrap_or(0)), filled.next_back().or(first).unwrap_or(-1));
            let mut text = match (left, y) {
                (_, y) if y == top && top != 0 => format!("@{left},{top} "),
                (0, _) => String::new(),
                _ => format!("@{left} "),
            };
            for x in left..=right {
                if x > left {
                    text.push(',');
                }
                self.get(IVec2::new(x, y)).push_to(&mut text);
            }
            text
        };
        (top..bounds.max.y).map(row).collect()
    }
}

fn split_start(row: &str, y: i32) -> Option<(IVec2, &str)> {
    let Some(rest) = row.trim_start().strip_prefix('@') else { return Some((IVec2::new(0, y), row)) };
    let (place, cells) = rest.split_once(' ').unwrap_or((rest, ""));
    let number = |text: &str| text.parse::<i32>().ok().map(|number| number.clamp(-2 * MAX_SIDE, 2 * MAX_SIDE));
    let start = match place.split_once(',') {
        Some((column, row)) => IVec2::new(number(column)?, number(row)?),
        None => IVec2::new(number(place)?, y),
    };
    Some((start, cells))
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<String>::deserialize(deserializer)?.iter().map(String::as_str)).map_err(D::Error::custom)
    }
}

impl JsonSchema for TileGrid {
    fn schema_name() -> Cow<'static, str> {
        "TileRows".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "string" } })
    }
}
