//! Ice, mud, conveyors and footsteps.

use ledge_engine::game::effects;
use ledge_tests::{Game, Level, loose, tone};
use serde_json::{Value, json};

use super::{TILESET, map, with_tileset};

fn with_surface(level: Level, surface: Value) -> Level {
    let tileset = json!({ "terrains": { "16": { "surface": surface } }, "tiles": { "0:0": { "surface": surface } } });
    with_tileset(level, tileset).file("assets/step.wav", tone(&[(440.0, 0.05)]))
}

/// A long floor of one cell, with a player on it at x = 160.
fn floor(cell: &str, surface: Value) -> Level {
    let level = Level::empty().with(map("map", &["", &[cell; 60].join(",")])).player_at(160, 2);
    with_surface(level, surface).controller(json!({ "speed": 120 }))
}

/// A field of terrain 16 that does not collide, with a top-down player in its middle at (160, 160).
fn field(surface: Value) -> Level {
    let ground = map("map", &vec![["16"; 40].join(","); 40]).with("Tilemap", json!({ "collides": false }));
    let level = Level::empty().project(json!({ "top_down": true })).with(ground).player_at(160, 160);
    with_surface(level, surface).controller(json!({ "speed": 120, "movement_type": "top_down" }))
}

/// How far a player goes after it lets go of the key.
fn slide(level: &Level) -> f64 {
    let mut game = level.play();
    let before = game.hold("right", 90).player().left;
    game.wait(240).player().left - before
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

#[test]
fn a_player_slides_on_ice() {
    let slides = [1.0, 0.1].map(|grip| slide(&floor("16", json!({ "grip": grip }))));
    assert_eq!(slides[0], slide(&floor("1", json!({ "grip": 0.1 }))));
    assert!((30.0..36.0).contains(&slides[1]), "{slides:?}");
}

#[test]
fn a_top_down_player_slides_on_ice_that_does_not_collide() {
    assert_near(slide(&field(json!({ "grip": 0.1 }))), slide(&floor("16", json!({ "grip": 0.1 }))));
}

#[test]
fn mud_slows_a_player() {
    assert_eq!(floor("16", json!({ "speed": 0.5 })).play().hold("right", 60).player().vx, 60.0);
}

#[test]
fn ice_weakens_a_bodys_friction_and_drag() {
    for brake in [json!({ "velocity": [100, 0], "friction": 1 }), json!({ "velocity": [100, 0], "drag": 8 })] {
        let [plain, icy] = [1.0, 0.25].map(|grip| {
            let level = floor("16", json!({ "grip": grip }));
            let crate_ = loose("crate", [300, 8, 8, 8]).with("Rigidbody2D", brake.clone());
            level.with(crate_).play().wait(300).seen("crate").left - 300.0
        });
        assert!((3.5..4.5).contains(&(icy / plain)), "{brake}: {plain} and {icy}");
    }
}

#[test]
fn a_conveyor_carries_players_and_bodies() {
    let mut game = floor("16", json!({ "conveyor": [30, 50] })).with(loose("crate", [300, 8, 8, 8])).play();
    game.wait(60);
    assert_near(game.player().left, 190.0);
    assert_near(game.seen("crate").left, 330.0);
    assert!(game.player().grounded && game.player().vx == 0.0);
}

#[test]
fn a_conveyor_flips_with_its_tile() {
    assert_near(floor("0:0h", json!({ "conveyor": [30, 0] })).play().wait(60).player().left, 130.0);
}

#[test]
fn a_conveyor_carries_every_way_when_seen_from_above() {
    let mut game = field(json!({ "conveyor": [30, -60] })).with(loose("crate", [300, 300, 8, 8])).play();
    game.wait(60);
    assert_near(game.player().left, 190.0);
    assert_near(game.player().top, 100.0);
    let before = game.seen("crate").top;
    assert_near(game.wait(60).seen("crate").top, before - 60.0);
}

#[test]
fn a_wall_stops_what_a_conveyor_carries() {
    let level = Level::empty().with(map("map", &["0,0,0,1", "16,16,16,16"])).player_at(0, 2);
    assert_eq!(with_surface(level, json!({ "conveyor": [600, 0] })).play().wait(60).player().right, 48.0);
}

#[test]
fn a_conveyor_drops_a_body_off_its_end() {
    let level = Level::empty().with(map("map", &["", "16,16", "", "1,1,1,1,1,1"])).player_at(0, 2);
    assert_eq!(with_surface(level, json!({ "conveyor": [60, 0] })).play().wait(120).player().bottom, 48.0);
}

#[test]
fn a_conveyor_is_no_safe_ground_to_return_to() {
    let level =
        Level::empty().with(map("map", &["", "1,16,16,16,0,0,0", "0,0,0,0,3,3,3", "1,1,1,1,1,1,1"])).player_at(0, 2);
    let level = level.project(json!({ "hazard_tiles_return": true })).player("Health", json!({}));
    let mut game = with_surface(level, json!({ "conveyor": [60, 0] })).controller(json!({ "speed": 60 })).play();
    game.until("right", |game| game.player().left > 24.0);
    game.until("", |game| game.player().top > 8.0);
    let player = game.wait(200).player();
    assert!(player.left < 16.0 && player.top == 2.0, "{player:?}");
}

#[test]
fn a_jump_keeps_a_conveyors_speed() {
    let level = floor("16", json!({ "conveyor": [30, 0] })).controller(json!({ "keep_platform_speed": true }));
    let player = level.play().wait(5).hold("jump", 5).player();
    assert_eq!((player.grounded, player.vx), (false, 30.0));
}

#[test]
fn a_picture_layer_gives_its_surface_to_the_collision_behind_it() {
    let picture = map("picture", &["", &["16"; 60].join(",")]).with("Tilemap", json!({ "collides": false }));
    assert_near(floor("1", json!({ "conveyor": [30, 0] })).with(picture).play().wait(60).player().left, 190.0);
}

#[test]
fn a_surface_that_is_edited_in_play_acts_at_once() {
    let mut game = floor("16", json!({})).play();
    let terrains = json!({ "16": { "surface": { "conveyor": [60, 0] } } });
    let address = ledge_engine::project::Address::file(TILESET);
    game.wait(5).edit([ledge_engine::project::Edit::Set(address, "terrains".into(), Some(terrains))]);
    assert_near(game.wait(10).player().left, 170.0);
}

fn steps_heard(game: &mut Game, action: &str, ticks: u32) -> usize {
    (0..ticks).map(|_| effects::cues(&game.hold(action, 1).world).len()).sum()
}

#[test]
fn footsteps_sound_only_while_a_player_walks_on_their_surface() {
    let surface = json!({ "footstep": "assets/step.wav", "step_time": 0.25 });
    assert_eq!(steps_heard(&mut floor("16", surface.clone()).play(), "right", 60), 4);
    assert_eq!(steps_heard(&mut field(surface.clone()).play(), "up", 60), 4);
    assert_eq!(steps_heard(&mut floor("16", surface.clone()).play(), "down", 60), 0);
    assert_eq!(steps_heard(&mut floor("1", surface).play(), "right", 60), 0);
}

#[test]
fn a_footstep_that_names_no_sound_is_reported() {
    let document = floor("16", json!({ "footstep": "assets/stop.wav" })).document();
    assert!(document.problems().iter().any(|problem| problem.place.contains("surface.footstep")));
}
