//! Where a terrain's picture continues into more of it.

use std::fmt;

use glam::IVec2;

/// The neighbours of a tile as files name them, row by row. The middle is the tile itself.
const NEIGHBOURS: [&str; 9] = ["nw", "n", "ne", "w", "", "e", "sw", "s", "se"];

/// A bit for each ninth of a tile that is terrain, row by row. Its text is a tile's `joins`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Joins(pub(super) u16);

impl Joins {
    /// Joins nothing.
    pub const ALONE: Self = Self(1 << 4);

    /// Joins all eight neighbours.
    pub const ALL: Self = Self(0b111_111_111);

    /// Reads a tile's `joins`.
    pub fn from_words(text: &str) -> Self {
        let is_named = |bit: &usize| text.split([' ', ',']).any(|word| word.eq_ignore_ascii_case(NEIGHBOURS[*bit]));
        Self((0..9).filter(is_named).fold(Self::ALONE.0, |bits, bit| bits | 1 << bit))
    }

    fn bit(direction: IVec2) -> u16 {
        1 << ((direction.y + 1) * 3 + direction.x + 1)
    }

    /// Whether it joins the neighbour in a direction, whose parts are from −1 to 1.
    pub fn has(self, direction: IVec2) -> bool {
        self.0 & Self::bit(direction) != 0
    }

    /// The same with the opposite for one neighbour.
    pub fn toggled(self, direction: IVec2) -> Self {
        Self(self.0 ^ Self::bit(direction))
    }
}

impl fmt::Display for Joins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sides_first = [1, 5, 7, 3, 2, 8, 6, 0].into_iter();
        let words: Vec<_> = sides_first.filter(|bit| self.0 >> bit & 1 == 1).map(|bit| NEIGHBOURS[bit]).collect();
        f.write_str(&words.join(" "))
    }
}
