//! A tileset as its file declares it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{RuleData, Shape, Surface};

/// A file in `tilesets/`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TilesetData {
    /// The images that tiles are cut from.
    pub sheets: Vec<SheetData>,
    /// What is special about single tiles, by `column:row`, or `sheet:column:row` past the first sheet.
    pub tiles: BTreeMap<String, TileData>,
    /// Terrains by their number: 1 to 15 are the blockout set, and 16 to 255 are the tileset's own.
    pub terrains: BTreeMap<String, TerrainData>,
    /// What places pictures by a map's cells. The first that matches a cell takes it.
    pub rules: Vec<RuleData>,
    /// Blocks of cells that the palette offers, by name. Each is written as a map's `rows`.
    pub stamps: BTreeMap<String, Vec<String>>,
}

/// What a tileset says of one terrain.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TerrainData {
    /// What the editor calls it.
    pub name: String,
    /// The collision of one of the tileset's own. Unset, it is solid.
    pub shape: Option<Shape>,
    /// The numbers of the other terrains that its pictures continue into, with no edge between them.
    pub joins: Vec<u8>,
    /// What it is like to stand on.
    pub surface: Option<Surface>,
    /// Values for scripts to read with `tile_data`, on all its cells and all its pictures.
    #[schemars(extend("additionalProperties" = { "default": 0 }))]
    pub data: BTreeMap<String, Value>,
}

/// One image of a tileset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SheetData {
    /// The image. A sheet without one is a collection, whose tiles each name their own.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// The size of a tile in the image. A tile is stretched to fill its cell, unless `cell_size` is set.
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
    /// How many of the image's pixels a cell covers. A tile of another size stands on its cell's bottom-left corner
    /// and sticks out, but collides as one cell.
    #[schemars(inner(range(min = 1, max = 8192)), extend("unit" = "px"))]
    pub cell_size: Option<[u32; 2]>,
    /// Shifts the tiles' pictures, and not their collision.
    #[schemars(inner(range(min = -8192, max = 8192)), extend("unit" = "px"))]
    pub offset: [i32; 2],
}

impl SheetData {
    /// How many of the image's pixels a cell covers.
    pub fn cell_pixels(&self) -> [u32; 2] {
        self.cell_size.unwrap_or(self.tile_size)
    }
}

impl Default for SheetData {
    fn default() -> Self {
        Self {
            image: String::new(),
            tile_size: [32, 32],
            margin: 0,
            spacing: 0,
            shape: Shape::Solid,
            cell_size: None,
            offset: [0; 2],
        }
    }
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileData {
    /// Its collision, if not the sheet's.
    pub shape: Option<Shape>,
    /// The part of its cell that is solid, one-way or a hazard, as x, y, width and height in the sheet's pixels. Unset
    /// is the whole cell. Other shapes do not use it.
    #[schemars(inner(range(max = 8192)), extend("unit" = "px"))]
    pub collision_box: Option<[u32; 4]>,
    /// The number of the terrain that this tile is a picture for. Such cells keep their terrain's collision.
    pub terrain: u8,
    /// Further terrains that it is a picture for, as the earth under both grass and snow is.
    pub shared_with: Vec<u8>,
    /// The neighbours that the picture joins, with spaces between: `n`, `e`, `s`, `w`, `ne`, `se`, `sw`, `nw`.
    pub joins: String,
    /// How often it is chosen among the pictures that fit equally well. Unset is 1.
    #[schemars(range(min = 1, max = 100))]
    pub weight: Option<u8>,
    /// The pictures that it shows in turn, over and over. Its collision stays its own.
    pub frames: Vec<TileFrame>,
    /// The light that it gives off, in a scene that has an `ambient` colour.
    pub light: Option<super::TileLight>,
    /// It casts no shadow though it is solid, as water and glass do not.
    pub lets_light_through: bool,
    /// An image of its own, in place of its part of the sheet.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// The part of that image, as x, y, width and height.
    #[schemars(inner(range(max = 8192)), extend("unit" = "px"))]
    pub region: Option<[u32; 4]>,
    /// What it is like to stand on, if not as its terrain is.
    pub surface: Option<Surface>,
    /// Values for scripts to read with `tile_data`. They override its terrain's.
    #[schemars(extend("additionalProperties" = { "default": 0 }))]
    pub data: BTreeMap<String, Value>,
}

impl TileData {
    /// The terrains that it is a picture for.
    pub fn terrains(&self) -> impl Iterator<Item = u8> {
        std::iter::once(&self.terrain).chain(&self.shared_with).copied().filter(|number| *number != 0)
    }
}

/// One picture of an animated tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileFrame {
    /// The tile whose picture shows, as `column:row` or `sheet:column:row`.
    pub tile: String,
    /// How long it shows.
    #[schemars(range(min = 0.001, max = 3600), extend("unit" = "s"))]
    pub duration: f64,
}

impl Default for TileFrame {
    fn default() -> Self {
        Self { tile: "0:0".into(), duration: 0.1 }
    }
}
