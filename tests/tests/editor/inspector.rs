//! The inspector, the project's settings, the palette and the history.

use egui::{Key, Modifiers};
use ledge_engine::{Registry, components::Preset, content::Catalog};
use ledge_tests::{TestEditor, object, repository};
use ledge_tools::editing::components;
use serde_json::json;

use crate::room;

#[test]
fn a_typed_number_is_set_and_reset_and_bad_ones_are_refused() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").click("Gravity").enter("1234,5");
    for bad in ["nan", "inf", "1e999", "heavy"] {
        assert_eq!(editor.click("Gravity").enter(bad).value("player.Rigidbody2D", "gravity"), 1234.5, "after {bad}");
    }
    assert_eq!(editor.click("Reset gravity").value("player.Rigidbody2D", "gravity"), 500.0);
}

#[test]
fn a_long_text_gets_several_lines_and_enter_still_ends_the_typing() {
    let level = room().with(object("sign")).script("sign", r#"fn fields() { #{ words: "" } }"#);
    let mut editor = TestEditor::open(&level);
    let one_line = editor.click("Object sign").rect("Words").height();
    let long = "A sign that has far more to say than one line of the inspector can hold.";
    editor.click("Words").enter(long);
    editor.click("Words").enter(&long.repeat(2));
    assert_eq!(editor.value("sign.Script", "fields")["words"], long.repeat(2));
    assert!(editor.rect("Words").height() > 2.0 * one_line);
}

#[test]
fn a_typed_sum_is_worked_out() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player");
    let sums =
        [("6*18", 108.0), ("(320 - 48) / 2", 136.0), ("7/2", 3.5), ("0,1+0,2", 0.3), ("10-2-3", 5.0), ("8/4*2", 4.0)];
    for (typed, value) in sums.into_iter().chain(["1/0", "2*", "5k", "1 2", "print(1)"].map(|refused| (refused, 4.0))) {
        assert_eq!(editor.click("Gravity").enter(typed).value("player.Rigidbody2D", "gravity"), value, "{typed}");
    }
}

#[test]
fn components_are_added_disabled_and_removed() {
    let mut editor = TestEditor::open(&room().with(object("a")));
    editor.click("Object a").click("Add a component").choose("Camera").click("Target").choose("player");
    assert_eq!(editor.value("a.Camera", "target"), "player");
    assert_eq!(editor.click("Enable Camera").value("a.Camera", "enabled"), false);
    assert_eq!(editor.click("Remove Camera").session().object("a").unwrap().components, []);
}

#[test]
fn looking_at_every_component_and_panel_changes_nothing() {
    let odd = Registry::standard()
        .component_types()
        .iter()
        .fold(object("a").at(0.123456789, 7), |all, kind| all.with(kind.name, json!({})));
    let mut editor = TestEditor::open(
        &room().body(json!({ "gravity": 99999.125, "gravty": 3 })).with(odd.with("Wobble", json!({ "x": 1 }))),
    );
    editor.click("Object a").click("Position").press(Key::Tab).press(Key::Enter).click("Object player");
    for panel in ledge_editor::Panel::ALL {
        editor.run(panel.command()).frames(3);
    }
    assert_eq!(editor.session().undo_history().done().collect::<Vec<_>>(), [""; 0]);
    assert_eq!(editor.session().document().unsaved(), [""; 0]);
}

#[test]
fn editing_x_for_many_leaves_each_its_own_y() {
    let mut editor = TestEditor::open(&room().with(object("a").at(1, 2)).with(object("b").at(3, 4)));
    editor
        .click("Object a")
        .holding(Modifiers::COMMAND, |editor| editor.click("Object b"))
        .click("Position")
        .enter("50");
    assert_eq!(["a", "b"].map(|id| editor.value(id, "position")), [json!([50, 2]), json!([50, 4])]);
}

#[test]
fn delete_in_a_text_field_deletes_only_text() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").click("Name").press(Key::Delete).press(Key::Backspace).press(Key::B);
    assert!(editor.session().object("player").is_some());
    assert!(!editor.workspace().tools.is_for_tiles());
}

#[test]
fn a_scripts_fields_have_widgets_of_their_type() {
    let mut editor =
        TestEditor::open(&room().with(object("coin")).script("coin", "fn fields() { #{ worth: 10, shiny: false } }"));
    editor.click("Object coin").click("Worth").enter("25").click("Shiny");
    assert_eq!(editor.value("coin.Script", "fields"), json!({ "worth": 25, "shiny": true }));
}

#[test]
fn each_preset_is_one_click_and_one_undo() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player");
    for preset in Preset::ALL {
        assert_eq!(components::preset_of(editor.click(&format!("{preset:?}")).session(), "player"), Some(preset));
    }
    assert_eq!(editor.value("player.PlayerController", "jump_force"), 1300);
    assert_eq!(components::preset_of(editor.ctrl(Key::Z).session(), "player"), Some(Preset::Floaty));
}

#[test]
fn a_binding_is_set_by_pressing_the_key_and_goes_by_its_place() {
    let mut editor = TestEditor::open(&room());
    editor
        .click("Project panel")
        .click("Space for jump")
        .key(Key::Z, Key::W, true)
        .key(Key::Z, Key::W, false)
        .frames(2);
    editor.click("Bind a key to jump").press(Key::Escape).click("Escape for jump").choose("Remove the key");
    assert_eq!(editor.session().content().project.actions["jump"], ["PadSouth", "W"]);
    let actions = &editor.click("Bind a key to jump").choose("PadNorth").session().content().project.actions;
    assert_eq!(actions["jump"], ["PadSouth", "W", "PadNorth"]);
}

#[test]
fn removing_an_actions_last_pad_button_does_not_bring_the_standard_one_back() {
    let mut editor = TestEditor::open(&room().project(json!({ "actions": { "jump": ["Z"] } })));
    editor.click("Project panel").click("PadSouth for jump").choose("Remove the key");
    assert_eq!(editor.session().content().project.actions["jump"], ["Z", "NoPad"]);
    assert_eq!(editor.session().document().problems(), []);
}

#[test]
fn the_palette_runs_commands_and_the_history_goes_back_by_name() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").press(Key::ArrowRight).press(Key::Delete);
    editor.holding(Modifiers::COMMAND | Modifiers::SHIFT, |editor| editor.press(Key::P)).enter("history");
    assert_eq!(editor.click("Nudge").value("player", "position"), json!([1, 2]));
}

#[test]
fn the_reference_page_matches_the_declarations() {
    let page = std::fs::read_to_string(repository().join("docs/fields.md")).unwrap().replace("\r\n", "\n");
    assert!(
        page == ledge_engine::project::field_reference(&Registry::standard()),
        "run `ledge schema DIR` and copy DIR/fields.md to docs/"
    );
}

#[test]
fn the_scene_schema_has_each_components_fields_with_their_limits() {
    let schema = ledge_engine::project::json_schema(ledge_engine::project::FileKind::Scene, &Registry::standard());
    let cases =
        schema["properties"]["objects"]["items"]["properties"]["components"]["items"]["allOf"].as_array().unwrap();
    let body = cases.iter().find(|case| case["if"]["properties"]["type"]["const"] == "Rigidbody2D").unwrap();
    let drag = &body["then"]["properties"]["drag"];
    assert_eq!([&drag["type"], &drag["minimum"], &drag["default"]], [&json!("number"), &json!(0), &json!(0.0)]);
}

#[test]
fn a_script_field_changes_by_itself_on_objects_that_run_that_script() {
    let running = |id, fields| object(id).with("Script", json!({ "script": "scripts/coin.rhai", "fields": fields }));
    let level = room().file("scripts/coin.rhai", "fn fields() { #{ worth: 10, shiny: false } }");
    let mut editor = TestEditor::open(&level.with(running("a", json!({}))).with(running("b", json!({ "worth": 3 }))));
    editor.click("Object a").holding(Modifiers::COMMAND, |editor| editor.click("Object b")).click("Shiny");
    assert_eq!(editor.value("b.Script", "fields"), json!({ "worth": 3, "shiny": true }));
    let label = desk_label(editor.click("Object b"), "Worth");
    editor.click_at(label, egui::PointerButton::Secondary).choose("Pin to Tuning");
    assert!(editor.shows("Unpin") && editor.shows("Worth"));
}

/// Where the label to the left of an editor is.
fn desk_label(editor: &TestEditor, name: &str) -> egui::Pos2 {
    egui::pos2(editor.rect("Inspector panel").left() + 16.0, editor.rect(name).center().y)
}

#[test]
fn a_half_typed_number_is_taken_by_a_save_and_by_a_click_elsewhere() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").click("Gravity").ctrl(Key::A).harness.event(egui::Event::Text("111".into()));
    assert!(editor.frames(1).ctrl(Key::S).on_disk("scenes/main.json").contains(r#""gravity": 111"#));
    editor.click("Gravity").ctrl(Key::A).harness.event(egui::Event::Text("222".into()));
    assert_eq!(editor.frames(1).click_world(0.0, 200.0).value("player.Rigidbody2D", "gravity"), 222);
}

#[test]
fn a_typed_number_that_is_refused_or_changed_is_explained() {
    let mut editor = TestEditor::open(&room());
    assert!(editor.click("Object player").click("Gravity").enter("heavy").shows("\"heavy\" is not a number"));
    assert!(editor.click("Gravity").enter("1e20").shows("so 1e20 became"));
}

#[test]
fn enter_adds_a_new_action() {
    let mut editor = TestEditor::open(&room());
    editor.click("Project panel").click("A new action").enter("crouch");
    assert!(editor.session().content().actions.find("crouch").is_some());
}
