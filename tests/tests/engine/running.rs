//! Running, walking from above, and being pushed about.

use glam::DVec2;
use ledge_engine::components::{PlayerController, Rigidbody2D};
use ledge_tests::{Game, Level, assert_near, level, loose, object, solid, tiles};
use serde_json::{Value, json};

/// A player at the origin on a floor without end.
pub fn plain(controller: Value) -> Level {
    Level::empty().with(solid("floor", [-100_000, 14, 200_000, 16])).player_at(0, 0).controller(controller)
}

fn from_above() -> Level {
    Level::empty().player_at(0, 0).controller(json!({ "movement_type": "top_down", "speed": 120 }))
}

fn push(game: &mut Game, x: f64, y: f64) {
    let body = game.part("player");
    Rigidbody2D::add_impulse(&mut game.world, body, DVec2::new(x, y));
}

#[test]
fn a_key_moves_the_player_in_the_same_tick_and_opposite_keys_cancel() {
    let mut game = plain(json!({ "speed": 120 })).play();
    assert_eq!(game.hold("right", 1).player().left, 2.0);
    assert_eq!(game.hold("left right", 5).player().left, 2.0);
}

#[test]
fn acceleration_closes_a_share_of_the_gap_in_each_tick() {
    let speeds = plain(json!({ "accel_rate": 30 })).play().track("right", 60);
    assert_eq!([speeds[0].vx, speeds[1].vx, speeds[2].vx, speeds[59].vx], [100.0, 150.0, 175.0, 200.0]);
}

#[test]
fn turning_stopping_and_the_air_have_their_own_rates() {
    let mut running = plain(json!({ "turn_rate": 15, "stop_rate": 30, "air_rate": 6 })).play();
    running.hold("right", 1);
    assert_eq!(running.clone().hold("left", 1).player().vx, 100.0);
    assert_eq!(running.clone().wait(2).player().vx, 50.0);
    assert_eq!(running.clone().wait(60).player().vx, 0.0);
    assert_near!(running.hold("right jump", 1).hold("jump", 1).player().vx, 180.0);
}

#[test]
fn from_above_all_eight_directions_have_one_speed_and_nothing_falls() {
    for held in ["left", "right", "up", "down", "left up", "left down", "right up", "right down"] {
        let player = from_above().play().hold(held, 60).wait(60).player();
        assert_near!(player.left.hypot(player.top), 120.0);
    }
}

#[test]
fn from_above_a_diagonal_slides_along_a_wall() {
    let player = from_above().with(solid("wall", [20, -500, 8, 1000])).play().hold("right down", 60).player();
    assert_eq!(player.right, 20.0);
    assert_near!(player.top, 120.0 / 2.0f64.sqrt());
}

#[test]
fn from_above_corner_correction_finds_a_doorway_and_crates_go_every_way() {
    let door = from_above().with(solid("post", [20, 11, 8, 50]));
    assert_eq!(door.play().hold("right", 30).player().right, 20.0);
    assert_eq!(door.controller(json!({ "corner_correction": 3 })).play().hold("right", 30).player().right, 72.0);

    let block = loose("crate", [0, 14, 12, 12]).with("Rigidbody2D", json!({ "pushable": true, "use_gravity": false }));
    assert_eq!(from_above().with(block).play().hold("down", 10).seen("crate").top, 34.0);
}

#[test]
fn without_a_body_the_transform_moves_and_a_platformer_warns_once() {
    for (movement, warnings) in [("top_down", 0), ("platformer", 1)] {
        let player = object("player").with("PlayerController", json!({ "movement_type": movement, "speed": 120 }));
        let mut game = Level::empty().with(player).play();
        assert_eq!((game.hold("right jump", 10).player().left, game.player().top), (20.0, 0.0));
        assert_eq!(game.said("cannot jump"), warnings);
    }
}

#[test]
fn an_unknown_movement_type_warns_and_does_nothing() {
    let document = plain(json!({ "movement_type": "flying" })).document();
    assert!(matches!(document.problems(), [problem] if !problem.is_error() && problem.cause.contains("flying")));
    assert_eq!(Game::start(document).hold("right", 10).player().left, 0.0);
}

#[test]
fn two_can_play_with_their_own_keybinds() {
    let keys =
        json!({ "movement_type": "platformer", "speed": 60, "keybinds": { "right": "right2", "jump": "jump2" } });
    let second = loose("second", [100, 0, 12, 14]).with("PlayerController", keys);
    let mut game =
        plain(json!({})).project(json!({ "actions": { "right2": ["L"], "jump2": ["I"] } })).with(second).play();
    game.hold("right2 jump", 10);
    assert_eq!((game.player().left, game.player().grounded), (0.0, false));
    assert_eq!((game.seen("second").left, game.seen("second").grounded), (110.0, true));
}

#[test]
fn an_impulse_adds_to_the_run_and_fades() {
    let mut game = plain(json!({})).play();
    push(game.hold("right", 1), -500.0, 0.0);
    let speeds = game.track("right", 120);
    assert_eq!(speeds[0].vx, -300.0);
    assert_near!(speeds[10].vx, 200.0 - 500.0 * (-1.0f64).exp());
    assert_eq!(speeds[119].vx, 200.0);
}

#[test]
fn a_spring_is_not_cut_short_like_a_released_jump() {
    let mut game = plain(json!({ "low_jump_multiplier": 4 })).body(json!({ "gravity": 600 })).play();
    push(&mut game, 0.0, -300.0);
    assert_eq!(game.wait(10).player().vy, -200.0);
}

#[test]
fn a_steady_wind_moves_a_player_who_stands_still() {
    let mut game = plain(json!({})).script("player", "fn update(me, dt) { me.add_force(600, 0); }").play();
    assert_near!(game.wait(300).player().vx, 115.0, 1.0);
}

#[test]
fn a_wall_ends_a_push_for_good() {
    let mut game = plain(json!({})).with(solid("wall", [14, -20, 8, 34])).play();
    push(&mut game, 900.0, 0.0);
    assert_eq!(game.wait(2).hold("left", 1).player().vx, -200.0);
}

#[test]
fn stopping_a_body_ends_its_controllers_run_and_dash() {
    let mut game = plain(json!({ "accel_rate": 3, "dash_speed": 500 })).play();
    let (before, body) = (game.hold("right", 60).hold("right dash", 1).player(), game.part("player"));
    Rigidbody2D::stop(&mut game.world, body);
    assert_eq!(game.wait(10).player().left, before.left);
}

#[test]
fn a_disabled_controller_leaves_its_body_standing_whatever_it_was_doing() {
    let level = level! {
        "#..P.........#"
        "##############"
    }
    .controller(json!({ "dash_speed": 300 }));
    for (held, ticks) in [("right", 5), ("right", 120), ("dash", 2)] {
        let mut game = level.play();
        let before = game.hold(held, ticks).player();
        game.world.set_enabled(game.part::<PlayerController>("player"), false);
        assert_eq!((game.hold(held, 30).player().left, game.player().bottom), (before.left, tiles(1)));
    }
}

#[test]
fn code_can_steer_in_place_of_the_keys() {
    let mut game = plain(json!({ "speed": 120 })).play();
    let controller = game.part::<PlayerController>("player");
    game.world.state_mut(controller).hooks.steering = Some(DVec2::new(0.5, 0.0));
    assert_eq!(game.hold("left", 10).player().left, 10.0);
    game.world.state_mut(controller).hooks.steering = None;
    assert_eq!(game.hold("left", 10).player().left, -10.0);
}
