//! The decaying dash and the eight-way dash.

use ledge_tests::{Level, assert_near, solid};
use serde_json::{Value, json};

use crate::running::plain;

#[test]
fn a_decaying_dash_adds_to_the_run_and_ends_below_1_px_a_second() {
    let mut game = plain(json!({ "dash_speed": 600 })).play();
    for (tick, player) in (0..).zip(game.track("right dash", 60)) {
        let term = 600.0 * (-8.0 * f64::from(tick) / 60.0).exp();
        assert_near!(player.vx, 200.0 + if term < 1.0 { 0.0 } else { term }, 1e-9);
    }
    assert_eq!(game.count("dashed"), 1);
}

#[test]
fn a_dash_goes_the_way_that_the_player_faces_and_does_not_accumulate() {
    let mut game = plain(json!({ "dash_speed": 600 })).play();
    assert_eq!(game.hold("dash", 1).player().vx, 600.0);
    assert_eq!(game.wait(1).hold("dash", 1).player().vx, 600.0);
    assert_eq!(game.hold("left", 1).hold("dash", 1).player().vx, -600.0);
}

#[test]
fn there_is_no_dash_by_default_or_during_the_cooldown() {
    assert_eq!(plain(json!({})).play().hold("dash", 5).count("dashed"), 0);
    let mut game = plain(json!({ "dash_speed": 600, "dash_cooldown": 0.1 })).play();
    for _ in 0..7 {
        game.hold("dash", 1).wait(1);
    }
    assert_eq!(game.when("dashed"), [1, 7, 13]);
}

#[test]
fn a_wall_ends_a_dash() {
    let mut game = plain(json!({ "dash_speed": 600 })).with(solid("wall", [20, -20, 8, 34])).play();
    assert_eq!(game.hold("dash", 2).hold("left", 1).player().vx, -200.0);
}

/// A dash of 6 ticks at 10 px each.
fn eight_way(level: Level, more: Value) -> Level {
    let dash =
        json!({ "dash_speed": 600, "dash_style": "eight_way", "dash_duration": 0.1, "dash_suspends_gravity": true });
    level.controller(dash).controller(more)
}

#[test]
fn an_eight_way_dash_goes_equally_far_in_every_direction() {
    let side = 60.0 / 2.0f64.sqrt();
    for (held, x, y) in [
        ("", 60.0, 0.0),
        ("left", -60.0, 0.0),
        ("up", 0.0, -60.0),
        ("down", 0.0, 60.0),
        ("right up", side, -side),
        ("left down", -side, side),
    ] {
        let mut game = eight_way(Level::empty().player_at(0, 0), json!({})).play();
        let player = game.hold(&format!("{held} dash"), 1).wait(5).player();
        assert_near!(player.left, x);
        assert_near!(player.top, y);
        assert_eq!(game.wait(1).player().vx, 0.0);
    }
}

#[test]
fn gravity_acts_during_a_dash_unless_it_is_suspended() {
    let level = eight_way(Level::empty().player_at(0, 0), json!({ "dash_suspends_gravity": false }));
    assert_near!(level.play().hold("dash", 6).player().vy, 50.0);
}

#[test]
fn charges_come_back_on_the_ground() {
    let mut game = eight_way(plain(json!({})), json!({ "dash_charges": 2 })).play();
    for dashes in [2, 4] {
        for _ in 0..3 {
            game.hold("up dash", 1).wait(8);
        }
        assert_eq!(game.wait(200).count("dashed"), dashes);
    }
}

#[test]
fn a_diagonal_dash_slides_along_the_floor() {
    let player = eight_way(plain(json!({})), json!({})).play().hold("right down dash", 6).player();
    assert_near!(player.left, 60.0 / 2.0f64.sqrt());
    assert!(player.grounded);
}

#[test]
fn a_jump_out_of_a_dash_keeps_its_speed_for_a_while() {
    let mut game = eight_way(plain(json!({})), json!({})).play();
    let path = game.hold("right dash", 2).track("right jump", 60);
    assert!(path.iter().take(5).all(|player| player.vx > 400.0 && player.vy < 0.0), "{:#?}", &path[..3]);
    assert_eq!(path[59].vx.round(), 201.0);
}

#[test]
fn corner_correction_lifts_a_dash_over_a_lip() {
    let level = eight_way(plain(json!({})), json!({ "corner_correction": 4 })).with(solid("lip", [30, 11, 99, 3]));
    let player = level.play().hold("dash", 6).player();
    assert_eq!((player.left, player.bottom), (60.0, 11.0));
}

#[test]
fn a_dash_pressed_a_little_early_waits_for_the_cooldown() {
    let dashes = |buffer: f64| {
        let mut game =
            crate::running::plain(json!({ "dash_speed": 300, "dash_cooldown": 0.2, "dash_buffer_time": buffer }))
                .play();
        game.hold("dash", 1).wait(8).hold("dash", 1).wait(30).when("dashed")
    };
    assert_eq!([dashes(0.0), dashes(0.03), dashes(0.05)], [vec![1], vec![1], vec![1, 13]]);
}
