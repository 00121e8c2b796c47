//! What a tileset adds to a map: its own terrains, surfaces, rules, and terrain that goes on past a room's edge.

mod room_edges;
mod rules;
mod surfaces;
mod terrains;

use glam::{DVec2, UVec2};
use ledge_engine::{
    World,
    draw::{DrawList, View},
    tiles::{Cell, CellRect},
};
use ledge_tests::{Level, ObjectBuilder, object, png};
use serde_json::{Value, json};

const TILESET: &str = "tilesets/set.json";

/// The colour of the sheet's tile in a column.
fn color(column: u32) -> [u8; 4] {
    [column as u8 * 30, 200, 0, 255]
}

/// A project with a tileset of these fields, whose sheet is one row of 8 plain tiles.
fn with_tileset(level: Level, mut tileset: Value) -> Level {
    tileset["format"] = 1.into();
    tileset["sheets"] = json!([{ "image": "assets/set.png", "tile_size": [16, 16] }]);
    level.file("assets/set.png", png(128, 16, |x, _| color(x / 16))).file(TILESET, tileset.to_string())
}

/// A map with that tileset.
fn map(id: &str, rows: &[impl AsRef<str>]) -> ObjectBuilder {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    object(id).with("Tilemap", json!({ "tile_size": [16, 16], "tileset": TILESET, "rows": rows }))
}

/// The pictures that a frame has, from the back layer to the front one, each as `column,row=tile`.
fn layers_drawn(world: &World) -> Vec<Vec<String>> {
    let mut list = DrawList::default();
    list.build(world, View::free(DVec2::splat(-128.0), 1.0, UVec2::splat(2048), 1.0));
    let layers = list.batches().filter_map(|batch| match batch {
        ledge_engine::draw::Batch::Tiles(index) => Some(&list.tile_layers()[index as usize]),
        ledge_engine::draw::Batch::Quads(_) => None,
    });
    let describe = |(at, cell): (glam::IVec2, Cell)| format!("{},{}={cell}", at.x, at.y);
    let everywhere = CellRect { min: glam::IVec2::splat(-8), max: glam::IVec2::splat(120) };
    layers
        .map(|tiles| tiles.dressing.pictures(&tiles.layer, everywhere, false).into_iter().map(describe).collect())
        .collect()
}

/// The pictures of all layers that are tiles of the sheet.
fn tiles_drawn(world: &World) -> Vec<String> {
    layers_drawn(world).concat().into_iter().filter(|picture| picture.contains(':')).collect()
}

/// What is wrong with a tileset of these fields.
fn fault(tileset: Value) -> String {
    let document = with_tileset(Level::empty(), tileset).document();
    document.problems().iter().map(ToString::to_string).collect()
}
