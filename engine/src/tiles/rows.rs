//! A map as rows of text.
//!
//! A row is its cells with commas between them, from column 0. It may begin with `@column,row ` or `@column ` to
//! say where it starts; the rows after it go on downwards, again from column 0. So a map that grows in any direction
//! changes only the lines that gained cells.

use std::borrow::Cow;

use glam::IVec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use smallvec::SmallVec;

use super::{Cell, MAX_SIDE, TileError, TileGrid};

/// A longer stretch of nothing, before the first row or a row's first cell, is written as a starting place.
const LONGEST_INDENT: i32 = 256;

impl TileGrid {
    /// Reads rows of text. An error names the row and the cell.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Self, TileError> {
        let mut runs = Vec::new();
        let mut y = -1i32;
        for (line, row) in (1..).zip(rows) {
            let (mut at, row) = split_start(row, y.saturating_add(1)).ok_or(TileError::BadRowStart { row: line })?;
            y = at.y;
            let parse = |(text, index): (&str, _)| {
                text.parse().map_err(|cause| TileError::InCell { row: line, cell: index, cause: Box::new(cause) })
            };
            let cells: Vec<Cell> = row.split(',').zip(1..).map(parse).collect::<Result<_, _>>()?;
            for run in cells.chunk_by(|a, b| a.is_empty() == b.is_empty()) {
                runs.extend((!run[0].is_empty()).then(|| (at, SmallVec::<[Cell; 4]>::from_slice(run))));
                at.x = at.x.saturating_add(run.len() as i32);
            }
        }
        Self::default().painted_rows(runs)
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
