//! Menus that a game has restyled, or built from its own Buttons.

use ledge_engine::{game::saves, trace};
use ledge_tests::{Game, Level, object};
use serde_json::json;

use super::{button, child, in_view, layout, lit, press, screen, themed};
use crate::running::plain;

fn restyled(list_name: &str) -> Level {
    let prefab = [
        object("menu").with("Panel", json!({})).with("Layout", json!({ "anchor": "center" })),
        child(list_name, "menu").with("Layout", json!({ "direction": "grid", "columns": 2 })),
        child("row", list_name).with("Button", json!({ "text": "* {item.label}" })),
        child("quit", "menu").at(0, 50).with("Button", json!({ "text": "Flee", "action": "quit" })),
    ];
    themed(plain(json!({}))).prefab("menu", prefab).project(json!({ "menus": { "prefab": "prefabs/menu.json" } }))
}

#[test]
fn a_projects_prefab_replaces_the_pause_menu() {
    let mut game = restyled("Buttons").play();
    assert_eq!(lit(press(&mut game, "pause down right")), "* Controls");
    assert_eq!(lit(press(&mut game, "confirm")), "* Left");
}

#[test]
fn a_menu_with_no_heading_hides_its_prefabs_title() {
    let shows_title = |heading: &str| {
        let prefab = [
            object("menu").with("Panel", json!({})).with("Layout", json!({})),
            child("Title", "menu").with("Text", json!({})),
            child("Buttons", "menu").with("Layout", json!({})),
            child("row", "Buttons").with("Button", json!({})),
        ];
        let menus = json!({ "menus": { "prefab": "prefabs/menu.json", "pause_title": heading } });
        let mut game = themed(plain(json!({}))).prefab("menu", prefab).project(menus).play();
        let world = &press(&mut game, "pause").world;
        world.named("Title").any(|title| world.is_active(title))
    };
    assert_eq!(["Paused", ""].map(shows_title), [true, false]);
}

#[test]
fn a_menus_prefab_can_have_buttons_of_its_own() {
    assert!(saves::wants_to_quit(&press(&mut restyled("Buttons").play(), "pause").click("Flee").world));
}

#[test]
fn a_prefab_without_a_list_of_buttons_is_reported_and_the_built_in_one_is_used() {
    let mut game = restyled("Misnamed").play();
    assert_eq!((lit(press(&mut game, "pause")), game.said("needs a Layout named \"Buttons\"")), ("Resume".into(), 1));
}

#[test]
fn a_closed_menu_leaves_no_object_behind() {
    let mut game = plain(json!({})).play();
    let before = game.world.objects().len();
    assert_eq!(press(&mut game, "pause down down down confirm pause pause").world.objects().len(), before);
}

#[test]
fn a_trace_lists_none_of_a_menus_parts() {
    let game = screen().with(object("menu").with("Menu", json!({}))).play();
    assert_eq!(Vec::from_iter(trace::state(&game.world)["objects"].as_object().unwrap().keys()), ["menu"]);
}

#[test]
fn a_script_finds_none_of_a_menus_parts() {
    let source = "fn update(me, dt) { this.found = find_all(`Title`) + find_with(`Text`); }";
    let mut game = screen().with(object("menu").with("Menu", json!({ "title": "Hi" }))).script("menu", source).play();
    assert_eq!(game.wait(1).this("menu")["found"], json!([]));
}

fn title() -> Game {
    let actions = ["continue", "new_game", "controls", "volume"].into_iter().zip(0..);
    let buttons = actions.map(|(action, y)| button(action, json!({ "action": action, "scene": "level" })).at(0, y));
    let title = screen().settings(json!({ "is_screen": true })).with(layout(json!({}))).with_all(buttons);
    title.scene("level", plain(json!({}))).play()
}

#[test]
fn the_focus_begins_past_a_disabled_button() {
    assert_eq!(lit(&title()), "new_game");
}

#[test]
fn a_button_begins_a_new_game() {
    assert_eq!(title().click("new_game").wait(60).world.scene_name(), "level");
}

#[test]
fn a_continue_button_is_disabled_while_there_is_no_saved_game() {
    assert_eq!(title().click("continue").count("pressed"), 0);
}

#[test]
fn a_new_game_button_asks_before_it_erases_a_saved_game() {
    let mut game = title();
    game.click("new_game").wait(60).world.switch_scene("main", Default::default(), Default::default());
    assert_eq!(in_view(game.wait(60).click("new_game")), ["No, keep it", "Yes, erase it"]);
    assert_eq!(press(&mut game, "confirm").wait(60).world.scene_name(), "main");
}

#[test]
fn a_button_opens_the_page_of_controls_and_gets_the_focus_back() {
    let mut game = title();
    assert_eq!(lit(press(&mut game, "down confirm down")), "Right");
    assert_eq!(lit(press(&mut game, "pause")), "controls");
}
