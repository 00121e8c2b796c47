//! Going to things by name, and coming back to a project as it was left.

use egui::Key;
use ledge_tests::{Level, TestEditor, object};
use serde_json::json;

use crate::room;

fn project() -> Level {
    let chest = |x: i32| Level::empty().with(object("c").at(x, 500).set(json!({ "name": "Chest" })));
    room()
        .scene("cave", chest(3000))
        .scene("tower", chest(-3000))
        .prefab("bat", [object("bat")])
        .file("scripts/owl.rhai", "")
}

fn go_to(editor: &mut TestEditor, query: &str) -> String {
    editor.ctrl(Key::P).frames(2).enter(query).frames(2).session().scene_name().to_owned()
}

#[test]
fn a_scene_or_a_prefab_is_opened_by_a_few_letters() {
    let mut editor = TestEditor::open(&project());
    assert_eq!(go_to(&mut editor, "TOW"), "tower");
    assert_eq!(go_to(&mut editor, "bat"), "prefabs/bat.json");
}

#[test]
fn an_object_in_another_scene_is_selected_in_the_middle_of_the_view() {
    let mut editor = TestEditor::open(&project());
    assert_eq!(go_to(&mut editor, "chest tower"), "tower");
    assert_eq!(editor.selection(), ["c"]);
    assert!(editor.workspace().viewport.middle().distance([-3000.0, 500.0].into()) < 1.0);
}

#[test]
fn a_script_opens_in_the_code_panel() {
    let mut editor = TestEditor::open(&project());
    go_to(&mut editor, "owl");
    assert!(editor.shows("Open in another editor"));
}

#[test]
fn pins_and_tabs_outlive_the_editor() {
    let mut editor = TestEditor::open(&project());
    let pin = (editor.session().component_address("player", "Rigidbody2D"), String::from("mass"));
    editor.session().pins.push(pin.clone());
    go_to(&mut editor, "cave");
    editor.crash();
    let session = editor.session();
    assert_eq!((&session.pins, session.scene_name()), (&vec![pin], "cave"));
    assert_eq!(session.tabs, ["main", "cave"]);
}
