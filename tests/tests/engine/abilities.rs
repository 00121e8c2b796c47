//! Moves that a game variable switches on.

use ledge_tests::{Game, level};
use serde_json::{Value, json};

/// A player beside a high wall, whose move needs the variable `power`.
fn climber(ability: &str, controller: Value, has_power: bool) -> Game {
    let shaft = level! { "..#" "..#" "..#" "..#" "..#" "..#" "..#" "..#" "..#" "..#" ".P#" "###" };
    let level = shaft.project(json!({ "variables": { "power": false } })).controller(controller);
    let mut game = level.controller(json!({ "abilities": { ability: "power" } })).play();
    game.world.set_variable("power", has_power.into()).unwrap();
    game
}

fn without_and_with<T>(ability: &str, controller: &Value, play: impl Fn(&mut Game) -> T) -> [T; 2] {
    [false, true].map(|has_power| play(&mut climber(ability, controller.clone(), has_power)))
}

#[test]
fn a_dash_needs_its_variable() {
    assert_eq!(
        without_and_with("dash", &json!({ "dash_speed": 300 }), |game| game.hold("dash", 1).count("dashed")),
        [0, 1]
    );
}

#[test]
fn a_second_jump_needs_its_variable() {
    let jump_twice = |game: &mut Game| game.hold("right jump", 10).hold("right", 1).hold("jump", 1).count("jumped");
    assert_eq!(without_and_with("air_jumps", &json!({ "air_jumps": 1 }), jump_twice), [1, 2]);
    assert_eq!(without_and_with("wall_jump", &json!({ "wall_jump": [100, 200] }), jump_twice), [1, 2]);
}

#[test]
fn a_wall_slide_needs_its_variable() {
    let is_slow = |game: &mut Game| game.hold("right jump", 60).player().vy <= 20.0;
    assert_eq!(without_and_with("wall_slide", &json!({ "wall_slide_speed": 20 }), is_slow), [false, true]);
}

#[test]
fn a_wall_climb_needs_its_variable() {
    let has_left_ground = |game: &mut Game| !game.hold("right up", 30).player().grounded;
    assert_eq!(without_and_with("wall_climb", &json!({ "wall_climb_speed": 50 }), has_left_ground), [false, true]);
}
