//! One cell of a tile map, and its text form.

use std::{fmt, str::FromStr};

use glam::DVec2;

use super::TileError;

/// A tile and its flips, packed so that a map of millions stays small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A number of the blockout set, or of a tileset's own terrains. A tileset can give it pictures.
    Terrain(u8),
    /// A place in one of the tileset's sheets. Naming the column and row lets the sheet grow in either direction.
    Sheet {
        /// The sheet's index in the tileset.
        sheet: u32,
        /// The column in the sheet.
        column: u32,
        /// The row in the sheet.
        row: u32,
    },
}

const PLACE_BITS: u32 = 10;
const PLACES: u32 = 1 << PLACE_BITS;
const SHEETS: u32 = 511;
const FLIPS: [(char, u32); 3] = [('d', 1 << 29), ('h', 1 << 31), ('v', 1 << 30)];
const TILE_MASK: u32 = (1 << 29) - 1;

impl Cell {
    /// A cell with nothing in it.
    pub const EMPTY: Self = Self(0);

    /// A cell of a terrain. 0 is empty.
    pub const fn terrain(number: u8) -> Self {
        Self(number as u32)
    }

    /// A tile from a sheet, or `None` past 511 sheets of 1024 by 1024 tiles.
    pub fn from_sheet(sheet: u32, column: u32, row: u32) -> Option<Self> {
        let fits = sheet < SHEETS && column < PLACES && row < PLACES;
        fits.then(|| Self((sheet + 1) << (2 * PLACE_BITS) | row << PLACE_BITS | column))
    }

    /// The sheet tile that a tileset calls `column:row` or `sheet:column:row`.
    pub fn from_key(key: &str) -> Result<Self, TileError> {
        let cell = key.parse::<Self>().ok().filter(|cell| matches!(cell.tile(), Tile::Sheet { .. }));
        cell.ok_or_else(|| TileError::NotASheetTile(key.into()))
    }

    /// What the cell holds, whatever its flips.
    #[inline]
    pub fn tile(self) -> Tile {
        match self.0 & TILE_MASK {
            0 => Tile::Empty,
            number @ ..256 => Tile::Terrain(number as u8),
            bits => Tile::Sheet {
                sheet: (bits >> (2 * PLACE_BITS)) - 1,
                column: bits % PLACES,
                row: (bits >> PLACE_BITS) % PLACES,
            },
        }
    }

    /// Whether the cell holds nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn to_bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The flips in the order that they apply: across the diagonal, horizontally, vertically.
    #[inline]
    pub fn flips(self) -> [bool; 3] {
        FLIPS.map(|(_, bit)| self.0 & bit != 0)
    }

    /// A direction in the tile's picture, as the cell's flips turn it.
    pub fn flip_vector(self, vector: DVec2) -> DVec2 {
        let [diagonal, horizontal, vertical] = self.flips();
        let vector = if diagonal { DVec2::new(vector.y, vector.x) } else { vector };
        DVec2::select([horizontal, vertical].into(), -vector, vector)
    }

    /// The same tile with these flips. An empty cell has none.
    pub fn with_flips(self, flips: [bool; 3]) -> Self {
        let bits: u32 = FLIPS.iter().zip(flips).filter(|(_, on)| *on).map(|((_, bit), _)| bit).sum();
        if self.is_empty() { self } else { Self(self.0 & TILE_MASK | bits) }
    }
}

impl Cell {
    /// Appends its text. Large maps have millions of cells, for which `write!` is several times slower.
    #[inline]
    pub(super) fn push_to(self, text: &mut String) {
        match self.tile() {
            Tile::Empty => text.push('0'),
            Tile::Terrain(number) => push_number(text, number.into()),
            Tile::Sheet { sheet, column, row } => {
                if sheet > 0 {
                    push_number(text, sheet);
                    text.push(':');
                }
                push_number(text, column);
                text.push(':');
                push_number(text, row);
            }
        }
        if self.0 > TILE_MASK {
            text.extend(FLIPS.iter().filter(|(_, bit)| self.0 & bit != 0).map(|(letter, _)| letter));
        }
    }
}

#[inline]
fn push_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        f.write_str(&text)
    }
}

impl FromStr for Cell {
    type Err = TileError;

    fn from_str(text: &str) -> Result<Self, TileError> {
        let text = text.trim_ascii();
        match text.as_bytes() {
            [digit @ b'0'..=b'9'] => return Ok(Self::terrain(digit - b'0')),
            b"" | b"-1" => return Ok(Self::EMPTY),
            _ => {}
        }
        let tile = text.trim_end_matches(['d', 'h', 'v']);
        let mut numbers = tile.split(':').map(|number| number.parse::<u32>().ok());
        let cell = match std::array::from_fn(|_| numbers.next()) {
            [Some(Some(number)), None, None, None] => u8::try_from(number).ok().map(Self::terrain),
            [Some(Some(column)), Some(Some(row)), None, None] => Self::from_sheet(0, column, row),
            [Some(Some(sheet)), Some(Some(column)), Some(Some(row)), None] => Self::from_sheet(sheet, column, row),
            _ => None,
        };
        let cell = cell.ok_or_else(|| TileError::NotACell(text.into()))?;
        Ok(cell.with_flips(FLIPS.map(|(letter, _)| text[tile.len()..].contains(letter))))
    }
}
