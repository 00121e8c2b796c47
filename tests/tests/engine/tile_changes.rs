//! Scripts that read and change tiles.

use fastrand::Rng;
use glam::IVec2;
use ledge_engine::{
    components::Tilemap,
    game::saves,
    math::Rect,
    tiles::{Cell, CellRect, TileGrid},
};
use ledge_tests::{Game, Level, level, object};
use serde_json::json;

fn room() -> Level {
    level! {
        "P..."
        "####"
    }
}

fn running(level: Level, statements: &str) -> Game {
    level.script("map", &format!("fn start(me) {{ {statements} }}")).play()
}

fn rows(game: &Game) -> Vec<String> {
    game.world.settings(game.part::<Tilemap>("map")).rows.to_rows()
}

pub fn set(game: &mut Game, x: i32, y: i32, number: u8) {
    let (map, at) = (game.part("map"), IVec2::new(x, y));
    Tilemap::fill(&mut game.world, map, CellRect::spanning(at, at), Cell::terrain(number)).unwrap();
}

#[test]
fn cells_are_written_as_in_rows() {
    let source = r#"me.set_tile(1, 0, "3:1h"); me.fill_tiles(2, -1, 2, 2, 2); me.set_tile(3, 1, "");
        this.cells = [me.get_tile(1, 0), me.get_tile(3, -1), me.get_tile(3, 1), me.get_tile(99999999999, 0)];"#;
    let game = running(room(), source);
    assert_eq!(game.this("map")["cells"], json!(["3:1h", "2", "", ""]));
    assert_eq!(rows(&game), ["@0,-1 0,0,2,2", "5,3:1h,2,2", "1,1,1"]);
}

#[test]
fn cells_and_points_convert_on_a_map_that_is_moved_and_scaled() {
    let level = room().change("map", |map| map.at(100, 0).set(json!({ "scale": [2, 2] })));
    let game = running(level, "this.cell = me.cell_at(vec2(99, 40)); this.middle = me.cell_center(-1, 1);");
    assert_eq!(game.this("map"), json!({ "cell": { "x": -1, "y": 1 }, "middle": [84.0, 48.0] }));
}

#[test]
fn a_bad_cell_or_place_is_an_error_that_changes_nothing() {
    for (call, cause) in [
        ("me.set_tile(16384, 0, 1)", "at most 16384 cells"),
        ("me.set_tile(-16384, 0, 1)", "at most 16384 cells"),
        ("me.set_tile(0, 0, 256)", "a number up to 255"),
        ("me.set_tile(0, 0, [])", "expected a cell"),
        ("me.fill_tiles(0, 0, -1, 4, 1)", "found -1 by 4"),
        ("me.fill_tiles(0, 0, 16000, 16000, 1)", "found 16000 by 16000"),
        ("player().set_tile(0, 0, 1)", "Tilemap"),
    ] {
        let game = running(room(), call);
        assert_eq!((game.said(cause), rows(&game)), (1, rows(&room().play())), "{call}: {:?}", game.log);
    }
}

#[test]
fn the_player_falls_in_the_tick_after_its_floor_is_erased() {
    let mut game = room().play();
    set(game.wait(5), 0, 1, 0);
    assert!(game.wait(1).player().bottom > 16.0);
}

#[test]
fn the_rooms_bounds_grow_and_shrink_with_the_map() {
    let mut game = room().play();
    set(&mut game, 99, 9, 1);
    assert_eq!(game.world.room_bounds(), Some(Rect::from_pixels([0.0, 0.0, 1600.0, 160.0])));
    set(&mut game, 99, 9, 0);
    assert_eq!(game.world.room_bounds(), Some(Rect::from_pixels([0.0, 0.0, 64.0, 32.0])));
}

#[test]
fn a_room_that_shrinks_from_under_the_player_is_not_its_own_neighbour() {
    let level = level! { "...P" "####" }.settings(json!({ "world_position": [0, 0] }));
    let mut game = level.play();
    [0, 1].into_iter().for_each(|y| set(game.wait(2), 3, y, 0));
    assert_eq!(game.wait(3).world.room_bounds().map(|room| room.size().x), Some(48 * ledge_engine::math::PIXEL));
}

#[test]
fn the_camera_follows_into_a_room_that_has_grown() {
    let camera = json!({ "target": "player", "stay_in_room": true, "smooth_follow": false });
    let mut game = room().project(json!({ "view": [64, 32] })).with(object("camera").with("Camera", camera)).play();
    (4..40).for_each(|x| set(&mut game, x, 1, 1));
    assert_eq!(game.hold("right", 60).seen("camera").left, game.player().left);
}

#[test]
fn a_tiles_data_outranks_its_terrains() {
    let tileset = json!({
        "format": 1,
        "sheets": [{ "tile_size": [16, 16] }],
        "tiles": { "0:0": { "terrain": 1, "data": { "sound": "grass" } }, "1:0": { "data": { "price": 3 } } },
        "terrains": { "1": { "data": { "sound": "earth", "soft": true } }, "2": { "data": { "sound": "stone" } } },
    });
    let level = room().file("tilesets/a.json", tileset.to_string());
    let level = level.change("map", |map| map.with("Tilemap", json!({ "tileset": "tilesets/a.json" })));
    let source = r#"me.set_tile(1, 0, 2); me.set_tile(2, 0, "1:0h");
        this.all = [me.tile_data(0, 1, "sound"), me.tile_data(0, 1, "soft"), me.tile_data(1, 0, "sound"),
            me.tile_data(2, 0, "price"), me.tile_data(2, 0, "sound"), me.tile_data(3, 0, "sound")];"#;
    assert_eq!(running(level, source).this("map")["all"], json!(["grass", true, "stone", 3, null, null]));
}

#[test]
fn changes_outlast_a_retry_only_if_they_are_remembered() {
    for (remembers, floor) in [(false, "1,1,1,1"), (true, "1,1,0,2")] {
        let mut game = room().change("map", |map| map.with("Tilemap", json!({ "remember_changes": remembers }))).play();
        set(&mut game, 2, 1, 0);
        set(&mut game, 3, 1, 2);
        game.world.retry();
        assert_eq!(rows(game.wait(30))[1], floor);
    }
}

#[test]
fn a_save_holds_only_the_changed_cells() {
    let mut game = room().change("map", |map| map.with("Tilemap", json!({ "remember_changes": true }))).play();
    set(&mut game, 2, 1, 0);
    set(&mut game, -31, 7, 2);
    game.world.save_progress();
    let memory = json!(saves::progress(&game.world).memory);
    assert_eq!(memory, json!({ "main": { "map": { "tiles -32,7": ",2", "tiles 0,1": ",,0" } } }));
}

#[test]
fn painting_during_play_keeps_what_the_game_has_changed() {
    let mut game = running(room(), "me.set_tile(3, 1, 2);");
    game.set("map.Tilemap", "rows", json!(["5,0,1", "1,1,1,1"]));
    assert_eq!(rows(&game), ["5,0,1", "1,1,1,2"]);
}

#[test]
fn a_clone_keeps_its_own_tiles_and_hashes_by_them() {
    let mut game = running(room(), "me.set_tile(3, 1, 2);");
    let mut other = game.clone();
    set(&mut other, 900, 0, 1);
    assert_eq!(rows(&game), ["5", "1,1,1,2"]);
    set(&mut other, 900, 0, 0);
    set(&mut game, 1, 0, 1);
    assert_ne!(other.wait(2).world.hash(), game.wait(2).world.hash());
    set(&mut game, 1, 0, 0);
    assert_eq!(other.wait(2).world.hash(), game.wait(2).world.hash());
}

#[test]
fn any_fills_give_the_map_that_is_read_from_its_rows() {
    let (rng, mut grid) = (&mut Rng::with_seed(1), TileGrid::default());
    for _ in 0..150 {
        let min = IVec2::new(rng.i32(-300..40), rng.i32(-40..40));
        let (cell, side) = if rng.bool() { (Cell::EMPTY, 200) } else { (Cell::terrain(rng.u8(1..4)), 40) };
        grid.fill(CellRect { min, max: min + IVec2::new(rng.i32(0..side), rng.i32(0..side)) }, cell).unwrap();
        let read = TileGrid::from_rows(grid.to_rows().iter().map(String::as_str)).unwrap();
        assert_eq!((grid.bounds(), grid.fingerprint()), (read.bounds(), read.fingerprint()));
    }
}
