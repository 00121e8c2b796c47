//! Tile maps: what a cell holds, how cells are stored and written, and what they look like and collide as.

mod animation;
pub mod blockout;
mod cell;
mod cell_rect;
mod chunk;
mod collision_box;
mod data;
mod dressing;
mod error;
mod grid;
mod layer;
mod light;
mod pattern;
mod rows;
mod rules;
mod shape;
mod surface;
mod surroundings;
mod terrain;
mod tileset;
mod values;

pub use cell::{Cell, Tile};
pub use cell_rect::CellRect;
pub use chunk::{CHUNK, Chunk};
pub use data::{SheetData, TerrainData, TileData, TileFrame, TilesetData};
pub use dressing::{Dressing, Pictures};
pub use error::TileError;
pub use grid::{MAX_SIDE, TileGrid};
pub use layer::TileLayer;
pub use light::TileLight;
pub use pattern::{Condition, LARGEST_PATTERN, Pattern, Wanted};
pub use rules::{LARGEST_RULE_BLOCK, PlacedTile, RuleData, Rules};
pub use shape::Shape;
pub use surface::Surface;
pub use surroundings::{AdjoiningRoom, Surroundings};
pub use terrain::{FIRST_OWN_TERRAIN, Terrains};
pub use tileset::{Sheet, Tileset};

/// The type of the component that has a grid of tiles. Documents keep its cells apart, so that a stroke is a small edit.
pub const TILEMAP_TYPE: &str = "Tilemap";

/// The field in which it has them.
pub const CELLS_FIELD: &str = "rows";
