//! Where the view is.

use glam::{DVec2, dvec2};
use ledge_engine::components::Camera;
use ledge_tests::{Game, Level, assert_near, level, object};
use serde_json::{Value, json};

use crate::running::plain;

/// Adds a camera that follows the player in a view of 200×100.
pub fn filmed(level: Level, camera: Value) -> Level {
    let camera = object("camera").with("Camera", json!({ "target": "player" })).with("Camera", camera);
    level.project(json!({ "view": [200, 100] })).with(camera)
}

fn following(camera: Value) -> Game {
    filmed(plain(json!({ "speed": 120 })), camera).play()
}

fn middle(game: &Game) -> DVec2 {
    game.world.camera_view(1.0).world_from_screen(dvec2(100.0, 50.0))
}

#[test]
fn without_a_camera_or_a_target_the_view_begins_at_the_origin() {
    for mut game in [plain(json!({})).play(), following(json!({ "target": "" }))] {
        assert_eq!(game.hold("right", 10).world.camera_view(1.0).top_left, DVec2::ZERO);
    }
}

#[test]
fn it_starts_on_its_target_and_closes_the_gap_exponentially() {
    let mut game = following(json!({ "offset": [10, -20] }));
    assert_eq!(middle(&game), dvec2(10.0, -20.0));
    game.world.teleport(game.object("player"), dvec2(100.0, 0.0));
    assert_near!(middle(game.wait(12)).x, 110.0 - 100.0 * (-1.0f64).exp(), 1e-9);
    assert_eq!(middle(following(json!({ "smooth_follow": false })).hold("right", 7)), dvec2(14.0, 0.0));
}

#[test]
fn the_target_moves_freely_in_the_dead_zone() {
    let mut game = following(json!({ "smooth_follow": false, "dead_zone": [40, 40] }));
    assert_eq!(middle(game.hold("right", 10)).x, 0.0);
    assert_eq!(middle(game.hold("right", 5)).x, 10.0);
    assert_eq!(middle(game.hold("left", 20)).x, 10.0);
}

#[test]
fn it_looks_ahead_the_way_that_the_target_last_went() {
    let mut game = following(json!({ "look_ahead": [30, 0] }));
    assert_near!(middle(game.hold("right", 1).wait(600)).x, 32.0);
    assert_near!(middle(game.hold("left", 1).wait(600)).x, -30.0);
}

#[test]
fn bounds_hold_the_view_at_any_zoom_and_a_smaller_level_is_centred() {
    for (zoom, edge) in [(1, 300.0), (2, 350.0)] {
        let mut game = following(json!({ "bounds": [0, -500, 400, 1000], "zoom": zoom }));
        assert_eq!(game.world.camera_view(1.0).top_left.x, 0.0);
        assert_near!(middle(game.hold("right", 600)).x, edge);
    }
    let small = level! {
        "P..."
        "####"
    };
    assert_eq!(middle(filmed(small, json!({ "stay_in_room": true })).play().hold("right", 9)), dvec2(32.0, 16.0));
}

#[test]
fn world_and_screen_convert_both_ways() {
    let sight = following(json!({ "zoom": 2 })).world.camera_view(1.0);
    assert_eq!(sight.screen_from_world(dvec2(10.0, -5.0)), dvec2(120.0, 40.0));
    assert_eq!(sight.world_from_screen(dvec2(120.0, 40.0)), dvec2(10.0, -5.0));
}

#[test]
fn a_shake_stays_within_its_reach_and_ends() {
    let mut game = following(json!({}));
    let camera = game.part("camera");
    Camera::shake(&mut game.world, camera, 6.0, 0.5);
    let reach = (0..30).map(|_| middle(game.wait(1)).abs().max_element()).fold(0.0, f64::max);
    assert!((3.0..=6.0).contains(&reach), "{reach}");
    assert_eq!(middle(game.wait(1)), DVec2::ZERO);
}

#[test]
fn the_scene_names_its_camera_and_code_can_switch_it() {
    let tower = object("tower").at(500, 0).with("Camera", json!({ "target": "tower" }));
    let level = filmed(plain(json!({})), json!({})).with(tower);
    assert_eq!(middle(&level.play()).x, 0.0);
    let mut game = level.settings(json!({ "camera": "tower" })).play();
    assert_eq!(middle(&game).x, 500.0);
    game.world.switch_camera(game.part("camera"));
    assert_eq!(middle(&game).x, 0.0);
    game.world.destroy(game.object("camera"));
    assert_eq!(middle(game.wait(5)).x, 500.0);
}

#[test]
fn a_new_target_is_glided_or_snapped_to_and_a_lost_one_leaves_the_view_still() {
    let mut game = filmed(plain(json!({})), json!({})).with(object("far").at(500, 0)).play();
    let (camera, far) = (game.part("camera"), game.object("far"));
    Camera::set_target(&mut game.world, camera, Some(far), false);
    assert!((1.0..100.0).contains(&middle(game.wait(1)).x));
    Camera::set_target(&mut game.world, camera, Some(far), true);
    assert_eq!(middle(&game).x, 500.0);
    game.world.destroy(far);
    assert_eq!(middle(game.wait(5)).x, 500.0);
}
