//! Terrains: numbers that a map is painted with, whose pictures are chosen by their neighbours.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::{IVec2, UVec2};

use super::{
    Cell, Shape, Tile, TileError, TilesetData,
    blockout::{self, Block},
};
use crate::{color::Color, media::Image, problem::FieldError};

/// The lowest number that a tileset can give a terrain of its own. Those below are the blockout set.
pub const FIRST_OWN_TERRAIN: u8 = blockout::BLOCKS.len() as u8;

/// Sides first, then the corner that follows each side clockwise.
const NEIGHBOURS: [(&str, IVec2); 8] = [
    ("n", IVec2::new(0, -1)),
    ("e", IVec2::new(1, 0)),
    ("s", IVec2::new(0, 1)),
    ("w", IVec2::new(-1, 0)),
    ("ne", IVec2::new(1, -1)),
    ("se", IVec2::new(1, 1)),
    ("sw", IVec2::new(-1, 1)),
    ("nw", IVec2::new(-1, -1)),
];

/// The flat colours of a tileset's own terrains, until they have pictures.
const COLORS: [u32; 8] = [0xd9b86a, 0x7fc8d8, 0x8fbf5a, 0xb07ad0, 0xe08a4c, 0x5a86d0, 0xd07a9a, 0x5ab8a0];

/// What a tileset says about one number.
#[derive(Clone, Debug, Default)]
struct Terrain {
    name: String,
    /// The other terrains that its pictures continue into.
    joins: Vec<u8>,
    /// For each pattern of neighbours, the pictures that fit best. Empty if it has no pictures.
    pictures: Vec<Vec<Cell>>,
    /// What one of the tileset's own shows without pictures.
    flat_picture: OnceLock<Arc<Image>>,
}

/// The blockout set and a tileset's own terrains.
#[derive(Clone, Debug)]
pub struct Terrains {
    /// By number, since collision asks for every cell that a body comes near.
    shapes: [Shape; 256],
    declared: BTreeMap<u8, Terrain>,
}

impl Default for Terrains {
    fn default() -> Self {
        let shapes = std::array::from_fn(|number| blockout::BLOCKS[blockout::index(number as u8)].shape);
        Self { shapes, declared: BTreeMap::new() }
    }
}

/// The number that a key of a tileset's `terrains` stands for.
pub(super) fn terrain_number(key: &str) -> Result<u8, FieldError> {
    let number = key.trim().parse().ok().filter(|number| *number > 0);
    number.ok_or_else(|| FieldError::new(format!("terrains.{key}"), TileError::NotATerrain))
}

impl Terrains {
    pub(super) fn new(data: &TilesetData) -> Result<Self, FieldError> {
        let mut terrains = Self::default();
        for (key, terrain) in &data.terrains {
            let number = terrain_number(key)?;
            let usual_shape = terrains.shapes[usize::from(number)];
            let shape = terrain.shape.unwrap_or(usual_shape);
            if number < FIRST_OWN_TERRAIN && shape != usual_shape {
                return Err(FieldError::new(format!("terrains.{key}.shape"), TileError::BlockoutShape));
            }
            terrains.shapes[usize::from(number)] = shape;
            let declared = Terrain { name: terrain.name.clone(), joins: terrain.joins.clone(), ..Terrain::default() };
            terrains.declared.insert(number, declared);
        }
        let mut pictures: BTreeMap<u8, Vec<(u8, Cell)>> = BTreeMap::new();
        for (key, tile) in &data.tiles {
            let fault = |cause: TileError| FieldError::new(format!("tiles.{key}"), cause);
            let picture = (joined_sides(&tile.joins).map_err(fault)?, Cell::from_key(key).map_err(fault)?);
            for number in tile.terrains() {
                let copies = std::iter::repeat_n(picture, tile.weight.unwrap_or(1).into());
                pictures.entry(number).or_default().extend(copies);
            }
        }
        for (number, pictures) in pictures {
            let table = (0..=255).map(|joined| best_fits(&pictures, joined)).collect();
            terrains.declared.entry(number).or_default().pictures = table;
        }
        Ok(terrains)
    }

    /// The numbers that can be painted: the blockout set, and then the tileset's own.
    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        (1..FIRST_OWN_TERRAIN).chain(self.declared.range(FIRST_OWN_TERRAIN..).map(|(number, _)| *number))
    }

    /// What the editor calls a terrain.
    pub fn name(&self, number: u8) -> String {
        match self.declared.get(&number) {
            Some(terrain) if !terrain.name.trim().is_empty() => terrain.name.clone(),
            _ if number < FIRST_OWN_TERRAIN => blockout::BLOCKS[usize::from(number)].name.into(),
            _ => format!("Terrain {number}"),
        }
    }

    /// How a terrain collides.
    #[inline]
    pub fn shape(&self, number: u8) -> Shape {
        self.shapes[usize::from(number)]
    }

    /// Whether any tile is a picture of this terrain.
    pub fn has_pictures(&self, number: u8) -> bool {
        self.dressed(number).is_some()
    }

    /// Whether any terrain has pictures, which then depend on its neighbours.
    pub fn has_any_pictures(&self) -> bool {
        self.declared.values().any(|terrain| !terrain.pictures.is_empty())
    }

    /// Whether a terrain's pictures continue into cells of another.
    pub fn joins(&self, number: u8, other: u8) -> bool {
        Self::always_joins(number, other) || self.declared.get(&number).is_some_and(|it| it.joins.contains(&other))
    }

    /// Whether it does so in every tileset: each joins itself, and ground joins the blockout slopes.
    pub fn always_joins(number: u8, other: u8) -> bool {
        number == other || number == blockout::GROUND && blockout::BLOCKS[blockout::index(other)].shape.is_slope()
    }

    fn dressed(&self, number: u8) -> Option<&Terrain> {
        self.declared.get(&number).filter(|terrain| !terrain.pictures.is_empty())
    }

    /// A terrain's picture in the top of a wide stretch, if it has pictures.
    pub(super) fn sample(&self, number: u8) -> Option<Cell> {
        const EAST_SOUTH_WEST: usize = 0b0110_1110;
        self.dressed(number).map(|terrain| terrain.pictures[EAST_SOUTH_WEST][0])
    }

    /// The tile to draw for the cell at a place, among the cells that `cell_at` gives.
    pub(super) fn dress(&self, cell: Cell, at: IVec2, cell_at: impl Fn(IVec2) -> Cell) -> Cell {
        let Tile::Terrain(number) = cell.tile() else { return cell };
        let Some(terrain) = self.dressed(number) else { return cell };
        let joins =
            |step: IVec2| matches!(cell_at(at + step).tile(), Tile::Terrain(other) if self.joins(number, other));
        let joined = (0..).zip(NEIGHBOURS).filter(|(_, (_, step))| joins(*step));
        let choices = &terrain.pictures[joined.map(|(bit, _)| 1usize << bit).sum::<usize>()];
        choices[(hash_of_place(at, 0) % choices.len() as u64) as usize].with_flips(cell.flips())
    }

    /// The image and the part of it that show a terrain in a flat colour.
    pub(super) fn flat_picture(&self, number: u8) -> (&Arc<Image>, [u32; 4]) {
        let side = blockout::SIDE;
        let Some(terrain) = self.declared.get(&number).filter(|_| number >= FIRST_OWN_TERRAIN) else {
            return (blockout::sheet(), [blockout::index(number) as u32 * side, 0, side, side]);
        };
        let image = terrain.flat_picture.get_or_init(|| {
            let color = Color::rgb(COLORS[usize::from(number) % COLORS.len()]);
            // One that has no collision gets the hidden tiles' frame, or there would be nothing to see.
            let shape = self.shape(number);
            let block = Block { name: "", shape, color, hidden: shape == Shape::None };
            Image::generate(UVec2::splat(side), |x, y| block.color_at(UVec2::new(x, y)))
        });
        (image, image.whole())
    }
}

/// A number that looks random, and depends on nothing but a cell's place and a seed.
pub(super) fn hash_of_place(at: IVec2, seed: u64) -> u64 {
    let place = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
    xxhash_rust::xxh3::xxh3_64_with_seed(&place.to_le_bytes(), seed)
}

/// A bit for each of [`NEIGHBOURS`] that a tile's `joins` names.
fn joined_sides(words: &str) -> Result<u8, TileError> {
    let mut joined = 0;
    for word in words.split([' ', ',']).filter(|word| !word.is_empty()) {
        let side = NEIGHBOURS.iter().position(|(name, _)| name.eq_ignore_ascii_case(word));
        joined |= 1 << side.ok_or_else(|| TileError::NotASide(word.into()))?;
    }
    Ok(joined)
}

/// The pictures that agree best with a pattern of neighbours. A side counts for more than all corners together,
/// and a corner counts only between two joined sides.
fn best_fits(pictures: &[(u8, Cell)], joined: u8) -> Vec<Cell> {
    let sides = joined & 15;
    let corners = (sides & (sides >> 1 | sides << 3) & 15) << 4;
    let misfit = |joins: u8| ((joins ^ joined) & 15).count_ones() * 8 + ((joins ^ joined) & corners).count_ones();
    let least = pictures.iter().map(|(joins, _)| misfit(*joins)).min();
    pictures.iter().filter(|(joins, _)| Some(misfit(*joins)) == least).map(|(_, cell)| *cell).collect()
}
