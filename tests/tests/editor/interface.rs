//! Making an interface in the viewport, and trying it there.

use egui::{Event, Key};
use glam::DVec2;
use ledge_engine::game::interface;
use ledge_tests::{Level, TestEditor, object};
use ledge_tools::{editing::prefabs, session::Session};
use serde_json::{Value, json};

/// A panel at (100, 100) with the buttons `a`, `b` and `c`, each of 120×40 px and with no gaps.
fn panel(layout: Value) -> Level {
    let panel =
        object("panel").at(100, 100).with("Panel", json!({})).with("Layout", json!({ "gap": 0, "padding": [20, 0] }));
    let button = |id: &str| {
        object(id).set(json!({ "parent": "panel" })).with("Button", json!({ "text": id, "size": [120, 40] }))
    };
    let level = Level::empty().project(json!({ "variables": { "wares": [1, 2, 3], "name": "" } }));
    level.with(panel.with("Layout", layout)).with_all(["a", "b", "c"].map(button))
}

fn open(level: &Level) -> TestEditor {
    let mut editor = TestEditor::open(level);
    editor.look_at(180.0, 160.0);
    editor
}

fn labels(editor: &mut TestEditor) -> String {
    interface::buttons(editor.session().world()).into_iter().map(|button| button.label).collect()
}

fn add(editor: &mut TestEditor, part: &str) {
    editor.click("Add an object").choose("Interface").choose(part);
}

#[test]
fn new_parts_go_into_the_selected_panel_in_their_order() {
    let mut editor = open(&Level::empty());
    for part in ["Panel", "Label", "Slider", "Button"] {
        add(&mut editor, part);
    }
    let world = editor.session().world();
    let panel = world.find("Panel").unwrap();
    let names: Vec<_> = interface::flowed_children(world, panel).into_iter().map(|child| world.name(child)).collect();
    assert_eq!((names, world.is_on_screen(panel)), (vec!["Label", "Slider", "Button"], true));
}

#[test]
fn dragging_a_button_past_its_neighbours_reorders_them_in_one_step() {
    let mut editor = open(&panel(json!({})));
    assert_eq!(labels(editor.drag_world([180.0, 120.0], [180.0, 200.0])), "bca");
    assert_eq!(labels(editor.ctrl(Key::Z)), "abc");
}

#[test]
fn an_arrow_key_moves_a_button_one_place() {
    let mut editor = open(&panel(json!({ "direction": "row" })));
    assert_eq!(labels(editor.click_world(180.0, 120.0).press(Key::ArrowRight)), "bac");
}

#[test]
fn dragging_an_edge_sizes_that_axis_and_leaves_the_opposite_edge() {
    let mut editor = open(&panel(json!({})));
    editor.click_world(110.0, 130.0).drag_world([100.0, 160.0], [60.0, 160.0]);
    assert_eq!(
        [editor.value("panel.Panel", "size"), editor.value("panel", "position")],
        [json!([200, 0]), json!([60, 100])]
    );
}

#[test]
fn a_click_on_a_button_of_the_selected_panel_selects_the_button() {
    assert_eq!(open(&panel(json!({}))).click_world(110.0, 130.0).click_world(180.0, 165.0).selection(), ["b"]);
}

#[test]
fn a_click_on_any_row_of_a_list_selects_the_one_that_it_is_a_copy_of() {
    assert_eq!(open(&panel(json!({ "items": "wares" }))).click_world(180.0, 200.0).selection(), ["a"]);
}

#[test]
fn a_click_on_a_menus_button_selects_the_menu() {
    let mut editor = open(&Level::empty().with(object("menu").with("Menu", json!({ "items": [{}] }))));
    editor.look_at(640.0, 360.0);
    assert_eq!(editor.click_world(640.0, 360.0).selection(), ["menu"]);
}

#[test]
fn typing_and_pasting_reach_a_text_field_of_the_running_game() {
    let level = Level::empty().project(json!({ "variables": { "name": "" } }));
    let mut editor = open(&level.with(object("field").with("TextField", json!({ "variable": "name" }))));
    editor.click("Play").frames(3).send(Event::Text("Aé".into()));
    editor.frames(1).send(Event::Paste("sop".into()));
    editor.wait_until("the letters", |it| it.session().world().variable("name") == Ok(&"Aésop".into()));
}

#[test]
fn a_game_is_played_in_the_chosen_window_shape() {
    let mut editor = open(&Level::empty().project(json!({ "view": [320, 180], "scaling": "expand" })));
    editor.click("Window shape").choose("Square").click("Play").frames(3);
    let size = editor.workspace().viewport.projection().view.size;
    assert!(size.x == size.y && size.x > 100, "{size}");
}

#[test]
fn a_prefab_that_is_fixed_to_the_screen_keeps_its_place_wherever_it_is_dropped() {
    let level = Level::empty().prefab("hud", [object("hud").at(4, 6).set(json!({ "screen_anchor": "topleft" }))]);
    let mut session = Session::new(level.document());
    prefabs::add_instance(&mut session, "prefabs/hud.json", DVec2::new(900.0, 300.0));
    assert_eq!(session.world().position(session.only_selected().unwrap()), DVec2::new(4.0, 6.0));
}

#[test]
fn a_faint_panel_leaves_a_click_to_the_sprite_behind_it() {
    let level = panel(json!({})).change("panel", |panel| panel.set(json!({ "screen_anchor": "topleft" })));
    let mut editor = open(&level.with(object("coin").at(170, 150).with("SpriteRenderer", json!({}))));
    assert_eq!(editor.click_world(180.0, 160.0).selection(), ["coin"]);
}
