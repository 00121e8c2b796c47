//! The built-in tiles, drawn in flat colours, for roughing out a level before it has art.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, UVec2};

use super::{Cell, Shape, Tile};
use crate::{
    color::Color,
    math::{Form, Point, Rect},
    media::Image,
};

/// One tile of the set.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// What the editor calls it.
    pub name: &'static str,
    /// How it collides.
    pub shape: Shape,
    /// Its colour.
    pub color: Color,
    /// Whether only the editor shows it.
    pub hidden: bool,
}

/// The number of plain ground.
pub const GROUND: u8 = 1;

/// The number of the cell where the player starts.
pub const SPAWN: u8 = 5;

const fn block(name: &'static str, shape: Shape, color: u32, hidden: bool) -> Block {
    Block { name, shape, color: Color::rgb(color), hidden }
}

const EARTH: u32 = 0x6b7a8f;
const STONE: u32 = 0xb08a5a;

/// The set, by number.
pub const BLOCKS: [Block; 16] = [
    block("Unknown", Shape::Solid, 0xff00ff, false),
    block("Ground", Shape::Solid, EARTH, false),
    block("Platform", Shape::Solid, STONE, false),
    block("Hazard", Shape::Hazard, 0xe0484f, false),
    block("Hidden hazard", Shape::Hazard, 0xe0484f, true),
    block("Spawn", Shape::None, 0x53d17c, true),
    block("One-way", Shape::OneWay, 0x58b0d8, false),
    block("Slope up", Shape::SlopeUp, EARTH, false),
    block("Slope down", Shape::SlopeDown, EARTH, false),
    block("Ladder", Shape::Ladder, 0xe2b94c, false),
    block("Gentle slope up, low", Shape::SlopeUpLow, EARTH, false),
    block("Gentle slope up, high", Shape::SlopeUpHigh, EARTH, false),
    block("Gentle slope down, high", Shape::SlopeDownHigh, EARTH, false),
    block("Gentle slope down, low", Shape::SlopeDownLow, EARTH, false),
    block("Lower half", Shape::HalfBottom, STONE, false),
    block("Upper half", Shape::HalfTop, STONE, false),
];

/// The index in [`BLOCKS`] of a number. Numbers past the set are solid and stand out.
#[inline]
pub fn index(number: u8) -> usize {
    if usize::from(number) < BLOCKS.len() { number.into() } else { 0 }
}

/// Whether only the editor shows a cell.
pub fn is_hidden(cell: Cell) -> bool {
    matches!(cell.tile(), Tile::Terrain(number) if BLOCKS[index(number)].hidden)
}

/// The side of a tile in [`sheet`], in pixels.
pub const SIDE: u32 = 64;

/// The pictures of the set, side by side.
pub fn sheet() -> &'static Arc<Image> {
    static SHEET: LazyLock<Arc<Image>> = LazyLock::new(|| {
        Image::generate(UVec2::new(SIDE * BLOCKS.len() as u32, SIDE), |x, y| {
            BLOCKS[(x / SIDE) as usize].color_at(UVec2::new(x % SIDE, y))
        })
    });
    &SHEET
}

impl Block {
    /// A pixel of its flat picture, which is [`SIDE`] across.
    pub(super) fn color_at(self, pixel: UVec2) -> Color {
        self.color.faded(opacity(self, pixel))
    }
}

fn opacity(block: Block, pixel: UVec2) -> f64 {
    let DVec2 { x, y } = (pixel.as_dvec2() + 0.5) / f64::from(SIDE);
    let from_middle = (x - 0.5).abs();
    let covered = match block.shape {
        _ if block.hidden => return if from_middle.max((y - 0.5).abs()) > 0.44 { 0.8 } else { 0.3 },
        Shape::Hazard => y > (x * 4.0 % 2.0 - 1.0).abs() * 0.8,
        Shape::Ladder => from_middle < 0.38 && (from_middle > 0.25 || (0.19..0.31).contains(&(y % 0.5))),
        shape => match shape.solid(Rect::new(Point::ZERO, Point::splat(SIDE.into())), [false; 3]) {
            Some(solid) if solid.form == Form::OneWay => y < 0.25,
            solid => solid.is_some_and(|solid| solid.overlaps(Rect::new(pixel.as_i64vec2(), Point::ONE))),
        },
    };
    f64::from(u8::from(covered))
}
