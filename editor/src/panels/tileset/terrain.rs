//! The usual arrangements of auto-tiling sheets.

use glam::IVec2;

/// The neighbours of a tile as files name them, row by row. The middle is the tile itself.
pub(super) const NEIGHBOURS: [&str; 9] = ["nw", "n", "ne", "w", "", "e", "sw", "s", "se"];

/// The 47 tiles in 12 columns, as Godot's template has them. Bit `i` is `NEIGHBOURS[i]`, and one place is unused.
const BLOB: [[u16; 12]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];

/// Which neighbours each tile of a block joins, told by the block's size. In 16 tiles, the column that joins
/// nothing sideways comes first or last, and so does the row that joins nothing above or below.
pub(super) fn layout(size: IVec2, [pillar_first, strip_first]: [bool; 2]) -> Option<impl Fn(IVec2) -> u16> {
    let along = |place: i32| [[false, true], [true, true], [true, false], [false, false]][place as usize];
    matches!(size.to_array(), [1, 1] | [3, 1] | [1, 3] | [3, 3] | [4, 4] | [12, 4]).then_some(move |at: IVec2| {
        if size.x == 12 {
            return BLOB[at.y as usize][at.x as usize];
        }
        let row = if size.y == 4 && strip_first { (at.y + 3) % 4 } else { at.y };
        let column = if size.x == 4 && pillar_first { (at.x + 3) % 4 } else { at.x };
        let ([west, east], [north, south]) =
            (along(if size.x == 1 { 3 } else { column }), along(if size.y == 1 { 3 } else { row }));
        (0..9).filter(|bit| [west, true, east][bit % 3] && [north, true, south][bit / 3]).map(|bit| 1 << bit).sum()
    })
}

/// The `joins` of a tile with these bits.
pub(super) fn words(bits: u16) -> String {
    let named = [1, 5, 7, 3, 2, 8, 6, 0].into_iter().filter(|bit| bits >> bit & 1 == 1).map(|bit| NEIGHBOURS[bit]);
    named.collect::<Vec<_>>().join(" ")
}

/// The bits of a tile with these `joins`.
pub(super) fn bits(joins: &str) -> u16 {
    (0..9)
        .filter(|bit| *bit == 4 || joins.split([' ', ',']).any(|word| word.eq_ignore_ascii_case(NEIGHBOURS[*bit])))
        .map(|bit| 1 << bit)
        .sum()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_large_sheet_has_each_of_the_47_possible_tiles_once() {
        let corners_have_sides = |bits: &u16| {
            [(0, 10), (2, 34), (6, 136), (8, 160)]
                .iter()
                .all(|(corner, sides)| bits >> corner & 1 == 0 || bits & sides == *sides)
        };
        let possible: BTreeSet<u16> = (0..512).filter(|bits| bits & 16 != 0).filter(corners_have_sides).collect();
        assert_eq!(possible.len(), 47);
        assert_eq!(BLOB.into_iter().flatten().filter(|bits| *bits != 0).collect::<BTreeSet<_>>(), possible);
    }

    #[test]
    fn a_three_by_three_block_joins_inwards() {
        let joins = layout(IVec2::splat(3), [false; 2]).unwrap();
        assert_eq!([IVec2::ZERO, IVec2::new(2, 1)].map(|at| words(joins(at))), ["e s se", "n s w sw nw"]);
        assert_eq!(bits(&words(joins(IVec2::ONE))), 511);
    }
}
