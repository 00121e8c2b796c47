//! What a rule asks of a cell and its neighbours.

use std::{fmt, str::FromStr};

use glam::IVec2;

use super::{Cell, CellRect, Shape, TileError, Tileset};

/// The most cells across or down a pattern.
pub const LARGEST_PATTERN: i32 = 7;

/// What a cell can be asked to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// This terrain or tile, whatever its flips, or nothing if it is the empty cell.
    Cell(Cell),
    /// Any terrain or tile whose shape is solid.
    Solid,
}

/// What is asked of one cell. Its text is a cell or `solid`, after `!` if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// What the cell is compared with.
    pub wanted: Wanted,
    /// Whether the cell must hold anything but that.
    pub is_negated: bool,
}

impl Condition {
    pub(super) fn is_met(self, cell: Cell, tileset: &Tileset) -> bool {
        let is_wanted = match self.wanted {
            Wanted::Cell(wanted) => cell.with_flips([false; 3]) == wanted,
            Wanted::Solid => tileset.shape(cell) == Shape::Solid,
        };
        is_wanted != self.is_negated
    }

    /// Whether an empty cell fails it.
    pub(super) fn needs_a_tile(self) -> bool {
        (self.wanted == Wanted::Cell(Cell::EMPTY)) == self.is_negated
    }
}

impl FromStr for Condition {
    type Err = TileError;

    fn from_str(text: &str) -> Result<Self, TileError> {
        let (is_negated, word) = text.strip_prefix('!').map_or((false, text), |rest| (true, rest.trim()));
        let wanted = match word.parse::<Cell>() {
            Ok(cell) if !word.is_empty() => Wanted::Cell(cell.with_flips([false; 3])),
            _ if word.eq_ignore_ascii_case("solid") => Wanted::Solid,
            _ => return Err(TileError::NotACondition(text.into())),
        };
        Ok(Self { wanted, is_negated })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_negated { "!" } else { "" };
        match self.wanted {
            Wanted::Cell(cell) => write!(f, "{sign}{cell}"),
            Wanted::Solid => write!(f, "{sign}solid"),
        }
    }
}

/// Conditions, each with its cell's offset from the middle one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern(pub(super) Vec<(IVec2, Condition)>);

impl Pattern {
    /// Reads rows of conditions with commas between them. `?` or nothing asks for nothing.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, TileError> {
        let rows: Vec<Vec<&str>> = rows.iter().map(|row| row.as_ref().split(',').map(str::trim).collect()).collect();
        let Some(first) = rows.first() else { return Ok(Self::default()) };
        let size = IVec2::new(first.len() as i32, rows.len() as i32);
        let has_a_middle = size % 2 == IVec2::ONE && rows.iter().all(|row| row.len() == first.len());
        if !has_a_middle || size.max_element() > LARGEST_PATTERN {
            return Err(TileError::BadPatternSize);
        }
        let mut pattern = Self::default();
        for at in (CellRect { min: IVec2::ZERO, max: size }).cells() {
            let text = rows[at.y as usize][at.x as usize];
            if !matches!(text, "" | "?") {
                let fault =
                    |cause| TileError::InCell { row: at.y as usize + 1, cell: at.x + 1, cause: Box::new(cause) };
                pattern.0.push((at - size / 2, text.parse().map_err(fault)?));
            }
        }
        Ok(pattern)
    }

    /// Its rows in the smallest square of at least 3 cells that holds it.
    pub fn to_rows(&self) -> Vec<String> {
        let radius = self.radius().max(1);
        let text = |x, y| self.get(IVec2::new(x, y)).map_or("?".into(), |condition| condition.to_string());
        (-radius..=radius).map(|y| (-radius..=radius).map(|x| text(x, y)).collect::<Vec<_>>().join(",")).collect()
    }

    /// How many cells from the middle its furthest condition is.
    pub fn radius(&self) -> i32 {
        self.0.iter().map(|(offset, _)| offset.abs().max_element()).max().unwrap_or(0)
    }

    /// What it asks of the cell at an offset from the middle.
    pub fn get(&self, offset: IVec2) -> Option<Condition> {
        self.0.iter().find(|(at, _)| *at == offset).map(|(_, condition)| *condition)
    }

    /// Sets what it asks of the cell at an offset from the middle.
    pub fn set(&mut self, offset: IVec2, condition: Option<Condition>) {
        self.0.retain(|(at, _)| *at != offset);
        self.0.extend(condition.map(|condition| (offset, condition)));
    }

    /// Its conditions, each with its offset from the middle.
    pub fn conditions(&self) -> &[(IVec2, Condition)] {
        &self.0
    }

    /// Whether it asks for some tile. One that does not would match all of the empty world, so its rule places nothing.
    pub fn needs_a_tile(&self) -> bool {
        self.0.iter().any(|(_, condition)| condition.needs_a_tile())
    }
}
