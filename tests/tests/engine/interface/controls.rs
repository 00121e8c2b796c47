//! What buttons, bars and sliders do.

use ledge_engine::components::{Bar, Health};
use ledge_tests::{Game, Level, object};
use serde_json::{Value, json};

use super::{button, child, drag, layout, press, screen};

fn slider(fields: Value) -> Level {
    let slider = object("slider").with("Slider", json!({ "size": [105, 10] })).with("Slider", fields);
    screen().project(json!({ "variables": { "speed": 50, "name": "" } })).with(slider)
}

fn share(game: &Game) -> f64 {
    game.world.settings(game.part::<Bar>("bar")).share(&game.world, game.object("bar"))
}

#[test]
fn a_button_calls_a_function_of_the_nearest_script_above_it() {
    let level = screen().with(layout(json!({}))).with(button("a", json!({ "function": "greet" })));
    let mut game = level.script("box", "fn greet(me) { wait(0.1); this.greeted = me.name; }").play();
    assert_eq!(game.click("a").wait(10).this("box")["greeted"], "box");
}

#[test]
fn a_misspelt_function_is_reported_before_the_game_is_played() {
    let level = screen().with(layout(json!({}))).with(button("a", json!({ "function": "gret" })));
    let document = level.script("box", "fn greet(me) {}").document();
    let problems = document.problems();
    assert!(problems[0].to_string().contains("no script has fn gret") && problems[0].cause.contains("greet"));
}

#[test]
fn a_function_in_a_script_that_is_not_above_the_button_is_reported_when_it_is_pressed() {
    let level = screen().with(layout(json!({}))).with(button("a", json!({ "function": "greet" })));
    let mut game = level.with(object("other")).script("other", "fn greet(me) {}").play();
    assert_eq!(game.click("a").said("calls fn greet, which no script on it or above it has"), 1);
}

#[test]
fn a_script_waits_for_its_button() {
    let level = screen().with(layout(json!({}))).with(button("a", json!({})));
    let mut game = level.script("a", "fn start(me) { wait_for(`pressed`); this.done = true; }").play();
    assert_eq!(game.click("a").this("a")["done"], true);
}

#[test]
fn a_button_may_destroy_the_panel_that_it_is_in() {
    let level = screen().with(layout(json!({}))).with(button("a", json!({ "function": "close" })));
    let mut game = level.script("box", "fn close(me) { me.destroy(); }").play();
    assert_eq!(press(&mut game, "confirm confirm down").world.objects().len(), 0);
}

#[test]
fn a_bar_follows_its_variables() {
    let bar = object("bar").with("Bar", json!({ "variable": "mana", "max_variable": "most" }));
    let mut game = screen().project(json!({ "variables": { "mana": 5, "most": 20 } })).with(bar).play();
    assert_eq!(share(&game), 0.25);
    game.world.set_variable("most", 0_i64.into()).unwrap();
    assert_eq!(share(&game), 1.0);
}

#[test]
fn a_bar_shows_the_health_of_the_object_that_it_is_on() {
    let level = screen().with(object("ogre").with("Health", json!({ "max": 4 })));
    let mut game = level.with(child("bar", "ogre").with("Bar", json!({ "shows_health": true }))).play();
    let health = game.part("ogre");
    Health::hurt(&mut game.world, health, 1.0, None);
    assert_eq!(share(&game), 0.75);
}

#[test]
fn keys_move_a_slider_by_its_step_and_keep_its_variable_whole() {
    let mut game = slider(json!({ "variable": "speed" })).play();
    assert_eq!(press(&mut game, "right right left right").variable("speed"), json!(60));
}

#[test]
fn a_slider_follows_a_drag_that_leaves_it() {
    let mut game = slider(json!({ "variable": "speed" })).play();
    assert_eq!(drag(&mut game, &[[50, 5], [23, 90]]).variable("speed"), json!(20));
    assert_eq!(drag(&mut game, &[[50, 5], [300, 90]]).variable("speed"), json!(100));
}

#[test]
fn a_slider_gives_its_function_tidy_decimals() {
    let level = slider(json!({ "max": 1, "step": 0.1, "function": "moved" }));
    let mut game = level.script("slider", "fn moved(me, value) { this.value = value; }").play();
    assert_eq!(press(&mut game, "right right right").this("slider")["value"], 0.3);
}

#[test]
fn a_slider_sets_a_volume() {
    let mut game = slider(json!({ "volume": "music" })).play();
    assert_eq!(press(&mut game, "left left").world.options().volume("music"), 0.9);
}

#[test]
fn a_slider_on_a_variable_that_holds_a_text_says_so() {
    assert_eq!(press(&mut slider(json!({ "variable": "name" })).play(), "right").said("for the variable \"name\""), 1);
}

#[test]
fn keys_take_a_slider_to_the_next_stop_from_between_two() {
    for (key, from, stop) in [("left", 12, 10.0), ("right", 3, 5.0), ("right", 10, 12.0), ("left", 10, 5.0)] {
        let level = slider(json!({ "variable": "speed", "max": 12 }));
        let mut game = level.project(json!({ "variables": { "speed": from } })).play();
        assert_eq!(press(&mut game, key).world.variable("speed").unwrap().as_number(), Some(stop));
    }
}

#[test]
fn keys_move_a_volume_whatever_its_sliders_steps() {
    for (max, step, volume) in [(1000, 1, 0.97), (100, 1, 0.97), (12, 5, 0.0)] {
        let mut game = slider(json!({ "volume": "music", "max": max, "step": step })).play();
        assert_eq!(press(&mut game, "left left left").world.options().volume("music"), volume);
    }
}
