//! A body remembers where it has room, and must still meet whatever has come there since.

use glam::dvec2;
use ledge_engine::{
    components::BoxCollider2D,
    project::{Address, Edit, PROJECT_FILE},
};
use ledge_tests::{Game, Level, ObjectBuilder, level, loose, object};
use serde_json::json;

use crate::tile_changes::set;

/// A box that slides to the right at a pixel a tick.
fn slider() -> ObjectBuilder {
    loose("slider", [0, 8, 8, 8]).with("Rigidbody2D", json!({ "velocity": [60, 0] }))
}

/// With the slider on its way.
fn sliding(level: Level) -> Game {
    let mut game = level.with(slider()).play();
    game.wait(5);
    game
}

fn floor() -> Level {
    level! {
        "......"
        "######"
    }
}

/// With a wall in its third column, on a map of its own.
fn walled(layer: &str, x: i32) -> Level {
    floor().with(
        object("wall").at(x, 0).with("Tilemap", json!({ "tile_size": [16, 16], "layer": layer, "rows": ["0,0,1"] })),
    )
}

#[test]
fn a_tile_that_is_put_in_its_way_stops_it() {
    let mut game = sliding(floor());
    set(&mut game, 2, 0, 1);
    assert_eq!(game.wait(40).seen("slider").right, 32.0);
}

#[test]
fn it_falls_into_a_gap_that_is_made_ahead() {
    let mut game = sliding(floor());
    set(&mut game, 2, 1, 0);
    assert!(game.wait(40).seen("slider").bottom > 16.0);
}

#[test]
fn a_map_that_is_moved_into_its_way_stops_it() {
    let mut game = sliding(walled("tiles", 200));
    game.world.set_position(game.object("wall"), dvec2(0.0, 0.0));
    assert_eq!(game.wait(40).seen("slider").right, 32.0);
}

#[test]
fn a_map_that_it_no_longer_ignores_stops_it() {
    let ghost = slider().with("BoxCollider2D", json!({ "ignores": ["glass"] }));
    let mut game = walled("glass", 0).with(ghost).play();
    let collider = game.wait(5).part::<BoxCollider2D>("slider");
    game.world.change(collider, |collider| collider.ignores.clear());
    assert_eq!(game.wait(40).seen("slider").right, 32.0);
}

#[test]
fn a_map_that_the_project_has_it_meet_from_now_on_stops_it() {
    let mut game = sliding(walled("glass", 0).project(json!({ "collision_layers": { "default": ["glass"] } })));
    game.edit([Edit::Set(Address::file(PROJECT_FILE), "collision_layers".into(), None)]);
    assert_eq!(game.wait(40).seen("slider").right, 32.0);
}
