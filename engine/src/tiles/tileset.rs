//! Pictures and collision for the cells of a map.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Shape, Tile, TileGrid, blockout};
use crate::content::{Assets, Image};

/// A file in `tilesets/`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TilesetData {
    /// The images that tiles are cut from.
    pub sheets: Vec<SheetData>,
    /// What is special about single tiles, by `column:row`, or `sheet:column:row` past the first sheet.
    pub tiles: BTreeMap<String, TileData>,
}

/// One image of a tileset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SheetData {
    /// The image.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// The size of a tile in the image. A tile is stretched to fill its cell.
    #[schemars(inner(range(min = 1, max = 8192)), extend("unit" = "px"))]
    pub tile_size: [u32; 2],
    /// The border around all the tiles.
    #[schemars(range(max = 8192), extend("unit" = "px"))]
    pub margin: u32,
    /// The gap between tiles.
    #[schemars(range(max = 8192), extend("unit" = "px"))]
    pub spacing: u32,
    /// The collision of tiles that name none.
    pub shape: Shape,
}

impl Default for SheetData {
    fn default() -> Self {
        Self { image: String::new(), tile_size: [32, 32], margin: 0, spacing: 0, shape: Shape::Solid }
    }
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileData {
    /// Its collision, if not the sheet's.
    pub shape: Option<Shape>,
    /// The blockout number that this tile is a picture for. Such cells keep their blockout collision.
    pub terrain: u8,
    /// The neighbours that the picture joins, with spaces between: `n`, `e`, `s`, `w`, `ne`, `se`, `sw`, `nw`.
    pub joins: String,
    /// How often it is chosen among the pictures that fit equally well. Unset is 1.
    #[schemars(range(min = 1, max = 100))]
    pub weight: Option<u8>,
}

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

/// A loaded image of a tileset.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// What the file says.
    pub data: SheetData,
    /// The image, unless it is missing.
    pub image: Option<Arc<Image>>,
}

/// A loaded tileset. The default one has only the blockout set.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    /// Its images.
    pub sheets: Vec<Sheet>,
    shapes: FxHashMap<Cell, Shape>,
    /// For each dressed blockout number and each pattern of neighbours, the pictures that fit best.
    terrains: BTreeMap<u8, Vec<Vec<Cell>>>,
    has_hazards: bool,
}

impl Tileset {
    /// Loads a tileset. An error is the field at fault and the cause.
    pub(crate) fn new(data: TilesetData, assets: &Assets) -> Result<Self, (String, String)> {
        let mut shapes = FxHashMap::default();
        let mut pictures: BTreeMap<u8, Vec<(u8, Cell)>> = BTreeMap::new();
        for (key, tile) in &data.tiles {
            let fault = |cause: String| (format!("tiles.{key}"), cause);
            let cell = key.parse::<Cell>().ok().filter(|cell| matches!(cell.tile(), Tile::Sheet { .. }));
            let cell = cell.ok_or_else(|| fault("expected column:row".into()))?;
            shapes.extend(tile.shape.map(|shape| (cell, shape)));
            let mut joins = 0;
            for word in tile.joins.split([' ', ',']).filter(|word| !word.is_empty()) {
                let side = NEIGHBOURS.iter().position(|(name, _)| name.eq_ignore_ascii_case(word));
                joins |= 1 << side.ok_or_else(|| fault(format!("{word:?} is not a side such as n, e or sw")))?;
            }
            if tile.terrain != 0 {
                let copies = std::iter::repeat_n((joins, cell), tile.weight.unwrap_or(1).into());
                pictures.entry(tile.terrain).or_default().extend(copies);
            }
        }
        let all_shapes = data.tiles.values().filter_map(|tile| tile.shape).chain(data.sheets.iter().map(|s| s.shape));
        let has_hazards = { all_shapes }.any(|shape| shape == Shape::Hazard);
        let sheets = data.sheets.into_iter().map(|data| Sheet { image: assets.image(&data.image).cloned(), data });
        let table = |pictures: &[(u8, Cell)]| (0..=255).map(|joined| best_fits(pictures, joined)).collect();
        let terrains = pictures.iter().map(|(number, pictures)| (*number, table(pictures))).collect();
        Ok(Self { sheets: sheets.collect(), shapes, terrains, has_hazards })
    }

    /// How a cell collides.
    #[inline]
    pub fn shape(&self, cell: Cell) -> Shape {
        match cell.tile() {
            Tile::Empty => Shape::None,
            Tile::Terrain(number) => blockout::BLOCKS[blockout::index(number)].shape,
            Tile::Sheet { sheet, .. } => match self.shapes.get(&cell.with_flips([false; 3])) {
                Some(shape) => *shape,
                None => self.sheets.get(sheet as usize).map_or(Shape::Solid, |sheet| sheet.data.shape),
            },
        }
    }

    /// Whether any cell of the map could be a hazard.
    pub fn may_hurt(&self, grid: &TileGrid) -> bool {
        let hazards = (0..).zip(blockout::BLOCKS).filter(|(_, block)| block.shape == Shape::Hazard);
        self.has_hazards || { hazards }.any(|(number, _)| grid.may_hold(Cell::terrain(number)))
    }

    /// The tile to draw at a place: for dressed terrain, the picture that fits its neighbours.
    pub fn dress(&self, grid: &TileGrid, at: IVec2) -> Cell {
        let cell = grid.get(at);
        let Tile::Terrain(number) = cell.tile() else { return cell };
        let Some(table) = self.terrains.get(&number) else { return cell };
        let joins = |neighbour: Cell| match neighbour.tile() {
            Tile::Terrain(other) if other == number => true,
            Tile::Terrain(_) => number == blockout::GROUND && self.shape(neighbour).is_slope(),
            _ => false,
        };
        let joined = (0..).zip(NEIGHBOURS).filter(|(_, (_, step))| joins(grid.get(at + *step)));
        let choices = &table[joined.map(|(bit, _)| 1usize << bit).sum::<usize>()];
        let place = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
        let pick = xxhash_rust::xxh3::xxh3_64(&place.to_le_bytes()) % choices.len() as u64;
        choices[pick as usize].with_flips(cell.flips())
    }

    /// The image and the `[x, y, width, height]` in it that show a cell, or `None` if it has no picture.
    pub fn picture(&self, cell: Cell) -> Option<(&Arc<Image>, [u32; 4])> {
        match cell.tile() {
            Tile::Empty => None,
            Tile::Terrain(number) => {
                let side = blockout::SIDE;
                Some((blockout::sheet(), [blockout::index(number) as u32 * side, 0, side, side]))
            }
            Tile::Sheet { sheet, column, row } => {
                let Sheet { data, image } = self.sheets.get(sheet as usize)?;
                let size = UVec2::from(data.tile_size);
                let corner = data.margin + UVec2::new(column, row) * (size + data.spacing);
                let image = image.as_ref().filter(|image| (corner + size).cmple(image.size).all())?;
                Some((image, [corner.x, corner.y, size.x, size.y]))
            }
        }
    }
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
