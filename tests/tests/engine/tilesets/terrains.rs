//! A tileset's own terrains.

use ledge_tests::{Level, Photographer};
use serde_json::{Value, json};

use super::{fault, map, tiles_drawn, with_tileset};

/// Terrains 16 and 17, which share the tiles 0 to 3: alone, a left end, a middle and a right end.
fn strips(terrains: Value, row: &str) -> Vec<String> {
    let tile = |joins| json!({ "terrain": 16, "shared_with": [17], "joins": joins });
    let tiles = json!({ "0:0": tile(""), "1:0": tile("e"), "2:0": tile("e w"), "3:0": tile("w") });
    let level = with_tileset(Level::empty().with(map("map", &[row])), json!({ "terrains": terrains, "tiles": tiles }));
    tiles_drawn(&level.play().world).iter().map(|picture| picture[4..5].into()).collect()
}

#[test]
fn terrains_that_do_not_join_each_have_an_edge() {
    assert_eq!(strips(json!({}), "16,16,17,17"), ["1", "3", "1", "3"]);
}

#[test]
fn a_terrain_joins_those_that_it_lists() {
    assert_eq!(strips(json!({ "16": { "joins": [17] } }), "16,16,17,17"), ["1", "2", "1", "3"]);
}

fn drop_on(shape: &str) -> ledge_tests::Game {
    let level = Level::empty().with(map("map", &["", "", "200", "1"])).player_at(2, 0);
    let mut game = with_tileset(level, json!({ "terrains": { "200": { "name": "Mine", "shape": shape } } })).play();
    game.wait(40);
    game
}

#[test]
fn a_terrain_collides_as_its_shape() {
    let floors = ["solid", "one_way", "half_bottom", "none"].map(|shape| drop_on(shape).player().bottom);
    assert_eq!(floors, [32.0, 32.0, 40.0, 48.0]);
}

#[test]
fn a_terrain_can_be_a_hazard() {
    assert_eq!(["hazard", "none"].map(|shape| drop_on(shape).count("died")), [1, 0]);
}

#[test]
fn a_shared_picture_has_the_data_of_its_cells_terrain() {
    let tileset = json!({
        "terrains": { "16": { "data": { "kind": "grass" } }, "17": { "data": { "kind": "snow" } } },
        "tiles": { "0:0": { "terrain": 16, "shared_with": [17] } },
    });
    let source = r#"fn start(me) { for x in 0..3 { print(`${x} is ${me.tile_data(x, 0, "kind")}`); } }"#;
    let mut game = with_tileset(Level::empty().with(map("map", &["16,17,0:0"])), tileset).script("map", source).play();
    game.wait(1);
    assert_eq!(["0 is grass", "1 is snow", "2 is grass"].map(|text| game.said(text)), [1; 3]);
}

#[test]
fn terrains_without_pictures_each_have_a_flat_colour() {
    let level = Level::empty().project(json!({ "view": [64, 16] })).with(map("map", &["16,17,18"]));
    let level = with_tileset(level, json!({ "terrains": { "16": {}, "17": {} } }));
    let picture = Photographer::default().players_view(&level.play().world);
    let [first, second, unknown] = [8, 24, 40].map(|x| picture.get_pixel(x, 8).0);
    assert_eq!(unknown, [255, 0, 255, 255]);
    assert!(first != second && first != unknown && second != unknown);
}

#[test]
fn the_blockout_set_keeps_its_shapes() {
    let problem = fault(json!({ "terrains": { "1": { "shape": "ladder" } } }));
    assert!(problem.contains("terrains.1.shape") && problem.contains("a number from 16"), "{problem}");
}
