//! Terrain at a room's edges.

use glam::{DVec2, UVec2};
use ledge_engine::{
    draw::View,
    project::{Address, Edit},
    tiles::Cell,
};
use ledge_tests::{Level, Photographer};
use serde_json::{Value, json};

use super::{color, map, tiles_drawn, with_tileset};

/// Ground whose tile tells what it joins: 0 is all round, 1 lacks the east, 2 the west, 3 the top and 4 the bottom.
fn dressed(level: Level, rules: Value) -> Level {
    let joins = ["n e s w", "n s w", "n e s", "e s w", "n e w"].into_iter().enumerate();
    let tiles: Value =
        joins.map(|(column, joins)| (format!("{column}:0"), json!({ "terrain": 1, "joins": joins }))).collect();
    with_tileset(level.project(json!({ "view": [48, 48] })), json!({ "tiles": tiles, "rules": rules }))
}

fn room(id: &str, rows: &[&str]) -> Level {
    Level::empty().with(map(id, rows))
}

/// The column in the sheet of each picture, in reading order.
fn columns(level: Level) -> String {
    let pictures = tiles_drawn(&dressed(level, json!([])).play().world);
    pictures.iter().filter_map(|picture| picture.split('=').nth(1)?.chars().next()).collect()
}

const FLOOR: [&str; 3] = ["", "1,1,1", "1,1,1"];

/// [`FLOOR`] at the world's origin, with another room to its right.
fn beside(other: &[&str], position: [i32; 2]) -> Level {
    let other = room("other name", other).settings(json!({ "world_position": position }));
    room("map", &FLOOR).settings(json!({ "world_position": [0, 0] })).scene("east", other)
}

#[test]
fn a_lone_room_has_no_rim() {
    assert_eq!(columns(room("map", &FLOOR)), "333000");
    assert_eq!(columns(room("map", &["1,1,1"; 3])), "000000000");
}

#[test]
fn a_room_that_is_smaller_than_the_view_keeps_its_edges() {
    assert_eq!(columns(room("map", &["1,1"; 3])), "212121");
}

#[test]
fn the_highest_platform_of_a_room_without_bounds_keeps_its_top() {
    assert_eq!(columns(room("map", &["0,1,1", "0,1,1", "1,1,1"]))[1..2], *"3");
}

#[test]
fn a_floor_goes_on_into_the_next_room() {
    assert_eq!(columns(beside(&FLOOR, [48, 0])), "333000");
}

#[test]
fn a_floor_has_an_edge_where_the_next_room_has_a_pit() {
    assert!(columns(beside(&["", "0,1,1", "0,1,1"], [48, 0])).ends_with("001"));
}

#[test]
fn rooms_join_by_their_places_in_the_world() {
    let lower_pit = ["1", "1", "0,1", "0,1"];
    assert!(columns(beside(&lower_pit, [48, 16])).ends_with("000"));
    assert!(columns(beside(&lower_pit, [48, 0])).ends_with("001"));
}

#[test]
fn a_map_that_is_a_child_keeps_its_edges() {
    let island = map("island", &["1,1,1"; 3]).set(json!({ "parent": "holder" }));
    let level =
        Level::empty().settings(json!({ "bounds": [0, 0, 48, 48] })).with(ledge_tests::object("holder")).with(island);
    assert_eq!(columns(level)[3..6], *"201");
}

#[test]
fn rules_place_nothing_past_an_edge_that_goes_on() {
    let hanging = json!([{ "pattern": ["1", "0", "?"], "tiles": ["7:0"] }]);
    let pictures = tiles_drawn(&dressed(room("map", &["1,1,1", "", "1,1,1"]), hanging).play().world);
    assert_eq!(pictures.iter().filter(|it| it.ends_with("7:0")).collect::<Vec<_>>(), ["0,1=7:0", "1,1=7:0", "2,1=7:0"]);
}

#[test]
fn painting_in_the_next_room_redraws_this_ones_edge() {
    let (mut game, mut camera) = (dressed(beside(&FLOOR, [48, 0]), json!([])).play(), Photographer::default());
    let view = View::free(DVec2::ZERO, 1.0, UVec2::splat(48), 1.0);
    assert_eq!(camera.shoot(&game.world, view).get_pixel(40, 40).0, color(0));
    let layer = Address::component("scenes/east.json", "other name", "Tilemap");
    game.edit([Edit::Paint(layer, vec![(glam::IVec2::new(0, 2), Cell::EMPTY)])]);
    assert_eq!(camera.shoot(&game.world, view).get_pixel(40, 40).0, color(1));
}

#[test]
fn a_rim_that_is_not_drawn_gives_no_light() {
    let brightness = |view: [u32; 2]| {
        let tiles = json!({
            "0:0": { "terrain": 1, "joins": "n e s w" },
            "1:0": { "terrain": 1, "joins": "n s w", "light": { "shadows": false } },
        });
        let level = room("map", &["1,1,1"; 3]).project(json!({ "view": view }));
        let game = with_tileset(level.settings(json!({ "ambient": "#000000" })), json!({ "tiles": tiles })).play();
        let picture = Photographer::default().shoot(&game.world, View::free(DVec2::ZERO, 1.0, UVec2::splat(48), 1.0));
        picture.get_pixel(40, 24).0[1]
    };
    assert!(brightness([96, 96]) > 20, "a room that is smaller than the view has its rim");
    assert_eq!(brightness([48, 48]), 0);
}
