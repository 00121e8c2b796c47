//! The usual arrangements of a terrain's pictures in a sheet, and which of them a block of tiles is likely to be.

use glam::IVec2;
use image::{GenericImageView, RgbaImage};
use ledge_engine::tiles::{Cell, CellRect, Tileset};

use super::Joins;

/// The 47 tiles in 12 columns, as Godot's template has them. One place is unused.
const BLOB: [[u16; 12]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];

/// What each tile of a block joins, row by row. `None` is no picture of the terrain.
pub type Layout = Vec<Option<Joins>>;

/// Whether a column or a row of a block joins the one before it and the one after it.
type Line = [bool; 2];
const ALONE: Line = [false, false];
const FIRST: Line = [false, true];
const MIDDLE: Line = [true, true];
const LAST: Line = [true, false];

/// A block of a sheet that is to be a terrain's pictures.
pub struct Block<'a> {
    /// The tileset.
    pub tileset: &'a Tileset,
    /// Its width and height.
    pub size: IVec2,
    /// Its tiles, row by row.
    pub cells: &'a [Cell],
    /// Whether the terrain has pictures outside it. If so, it is likely to hold what those lack.
    pub adds_to_others: bool,
}

impl Block<'_> {
    /// The arrangements that it could be, the likeliest first.
    pub fn layouts(&self) -> Vec<Layout> {
        let mut layouts = Vec::new();
        if self.size == IVec2::new(12, 4) {
            layouts.push(BLOB.into_iter().flatten().map(|bits| (bits != 0).then_some(Joins(bits))).collect());
        }
        let pictures = self.pictures();
        let all_rows = self.orders(1, &pictures);
        for columns in self.orders(0, &pictures) {
            layouts.extend(all_rows.iter().map(|rows| grid_layout(&columns, rows)));
        }
        if self.size == IVec2::splat(2) {
            let place = if self.adds_to_others { 0 } else { layouts.len() };
            layouts.splice(place..place, [-1, 1].map(inner_corners));
        }
        layouts
    }

    /// What its columns or its rows could be, the likeliest first.
    fn orders(&self, axis: usize, pictures: &[RgbaImage]) -> Vec<Vec<Line>> {
        let stretch = |count: i32| (0..count).map(|place| [place > 0, place < count - 1]).collect::<Vec<Line>>();
        match (self.size[axis], axis) {
            (1, 0) => vec![vec![ALONE], vec![MIDDLE]],
            (1, _) => vec![vec![ALONE], vec![MIDDLE], vec![FIRST], vec![LAST]],
            // Packs often give each terrain its own top rows, and one body to them all.
            (2, 1) if self.size.x > 2 => {
                let mut orders = vec![vec![ALONE, FIRST], vec![FIRST, MIDDLE], vec![MIDDLE, LAST], stretch(2)];
                orders.rotate_left(if self.adds_to_others { 2 } else { usize::from(self.size.x != 4) });
                orders
            }
            (4, _) => {
                let mut orders = vec![vec![FIRST, MIDDLE, LAST, ALONE], vec![ALONE, FIRST, MIDDLE, LAST]];
                orders.sort_by_key(|order| self.misfit(axis, order, pictures));
                orders.push(stretch(4));
                orders
            }
            (count, _) => vec![stretch(count)],
        }
    }

    /// How much the edges differ that would meet in a map, if its columns or rows were in this order.
    fn misfit(&self, axis: usize, order: &[Line], pictures: &[RgbaImage]) -> u64 {
        let picture = |at: IVec2| pictures.get((at.y * self.size.x + at.x) as usize);
        let mut sum = 0;
        for at in (CellRect { min: IVec2::ZERO, max: self.size }).cells().filter(|at| order[at[axis] as usize][1]) {
            for place in (0..self.size[axis]).filter(|place| order[*place as usize][0]) {
                let mut next = at;
                next[axis] = place;
                sum += picture(at).zip(picture(next)).map_or(0, |(before, after)| edge_difference(before, after, axis));
            }
        }
        sum
    }

    /// The pixels of its tiles, or none if they are not all cut from one image that can be read.
    fn pictures(&self) -> Vec<RgbaImage> {
        let cut = || -> Option<Vec<RgbaImage>> {
            let (image, _) = self.tileset.picture(*self.cells.first()?)?;
            let pixels = RgbaImage::from_raw(image.size.x, image.size.y, image.decode().ok()?)?;
            let regions =
                self.cells.iter().map(|cell| self.tileset.picture(*cell).filter(|(own, _)| own.id == image.id));
            regions
                .map(|picture| picture.map(|(_, [x, y, width, height])| pixels.view(x, y, width, height).to_image()))
                .collect()
        };
        cut().unwrap_or_default()
    }
}

/// How much the last column or row of one picture differs from the first of another.
fn edge_difference(before: &RgbaImage, after: &RgbaImage, axis: usize) -> u64 {
    let (last_x, last_y) = (before.width() - 1, before.height() - 1);
    let pairs = (0..).map_while(|along| match axis {
        0 => before.get_pixel_checked(last_x, along).zip(after.get_pixel_checked(0, along)),
        _ => before.get_pixel_checked(along, last_y).zip(after.get_pixel_checked(along, 0)),
    });
    pairs.flat_map(|(a, b)| a.0.into_iter().zip(b.0)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
}

fn grid_layout(columns: &[Line], rows: &[Line]) -> Layout {
    let joins = |[west, east]: Line, [north, south]: Line| {
        let ninths = (0..9).filter(|bit| [west, true, east][bit % 3] && [north, true, south][bit / 3]);
        Some(Joins(ninths.map(|bit| 1 << bit).sum()))
    };
    rows.iter().flat_map(|row| columns.iter().map(move |column| joins(*column, *row))).collect()
}

/// Four tiles that each lack one corner: with −1 that in the block's middle, and with 1 the outer one.
fn inner_corners(sign: i32) -> Layout {
    [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|corner| Some(Joins::ALL.toggled(IVec2::from(corner) * sign))).into()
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
        let block = Block { tileset: &Tileset::default(), size: IVec2::splat(3), cells: &[], adds_to_others: false };
        let layout = block.layouts().remove(0);
        let words = [0, 5].map(|index| layout[index].unwrap().to_string());
        assert_eq!(words, ["e s se", "n s w sw nw"]);
        assert_eq!(layout[4], Some(Joins::ALL));
    }
}
