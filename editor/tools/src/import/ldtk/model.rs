//! The parts of LDtk's JSON that an import needs. Fields that begin with `__` repeat what the definitions say.

use glam::{DVec2, IVec2, UVec2};
use ledge_engine::Color;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub worlds: Vec<World>,
    /// Without several worlds, the one world's fields are here.
    #[serde(default)]
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub iid: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub int_grid_values: Vec<IntGridValue>,
    pub auto_rule_groups: Vec<serde::de::IgnoredAny>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    /// Files before 0.8 count the values by their place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Color,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub color: Option<Color>,
    /// Whether only its edge is drawn, as for a region.
    pub hollow: bool,
    pub tile_render_mode: String,
    pub nine_slice_borders: Vec<u32>,
    pub tile_opacity: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    /// LDtk's built-in icons have none.
    pub rel_path: Option<String>,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub uid: i64,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    #[serde(rename = "__bgColor")]
    pub background: Option<Color>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    /// From front to back.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

impl Level {
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.px_wid, self.px_hei)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: DVec2,
    pub scale: DVec2,
    pub crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// Both from back to front.
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    /// Where it is in the layer.
    pub px: IVec2,
    /// Where it is in the tileset's image.
    pub src: UVec2,
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    #[serde(default)]
    pub f: u8,
    /// Its opacity.
    pub a: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot")]
    pub pivot: DVec2,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    pub iid: String,
    pub def_uid: i64,
    pub px: DVec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
    /// The same four numbers in files before 1.0.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
