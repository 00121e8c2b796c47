//! Linking objects by dragging.

use egui::{Key, vec2};
use ledge_tests::{Level, TestEditor, object, solid};
use ledge_tools::editing::links::SceneLinks;
use serde_json::json;

fn lever_and_doors() -> Level {
    let lever = solid("lever", [0, 0, 16, 16]).with("Script", json!({ "script": "scripts/lever.rhai" }));
    Level::empty()
        .file("scripts/lever.rhai", "fn fields() { #{ door: object_field() } }")
        .prefab("lever", [lever])
        .with(object("a").set(json!({ "prefab": "prefabs/lever.json" })))
        .with(solid("door", [100, 40, 16, 32]))
        .with(solid("hatch", [-100, 40, 16, 32]))
}

/// Drags from a handle of the selected object, whose box has its top right at (16, 0), to a point of the world.
fn drag_link(editor: &mut TestEditor, row: f32, [x, y]: [f64; 2]) -> &mut TestEditor {
    let (handle, target) = (editor.screen(16.0, 0.0) + vec2(25.0, -17.0 - 20.0 * row), editor.screen(x, y));
    editor.drag(handle, target)
}

fn links(editor: &mut TestEditor, known: &mut SceneLinks) -> Vec<String> {
    known.follow(editor.session());
    known.iter().map(|(from, to)| format!("{from} to {to}")).collect()
}

#[test]
fn dragging_an_instances_handle_on_to_an_object_sets_its_scripts_field() {
    let mut editor = TestEditor::open(&lever_and_doors());
    drag_link(editor.click_world(8.0, 8.0), 0.0, [108.0, 50.0]);
    assert_eq!(editor.value("a.Script", "fields"), json!({ "door": { "object": "door" } }));
    assert_eq!(editor.selection(), ["a"]);
}

#[test]
fn letting_go_over_nothing_keeps_the_link() {
    let mut editor = TestEditor::open(&lever_and_doors());
    drag_link(drag_link(editor.click_world(8.0, 8.0), 0.0, [108.0, 50.0]), 0.0, [60.0, -60.0]);
    assert_eq!(editor.session().undo_history().done().collect::<Vec<_>>(), ["Link door"]);
}

#[test]
fn the_arrows_follow_edits_and_undo() {
    let (mut editor, mut known) = (TestEditor::open(&lever_and_doors()), SceneLinks::default());
    assert_eq!(links(editor.click_world(8.0, 8.0), &mut known), [""; 0]);
    assert_eq!(links(drag_link(&mut editor, 0.0, [108.0, 50.0]), &mut known), ["a to door"]);
    assert_eq!(links(drag_link(&mut editor, 0.0, [-92.0, 50.0]), &mut known), ["a to hatch"]);
    assert_eq!(links(drag_link(&mut editor, 0.0, [-92.0, 50.0]), &mut known), [""; 0]);
    assert_eq!(links(editor.ctrl(Key::Z), &mut known), ["a to hatch"]);
}

#[test]
fn a_list_of_links_gains_and_loses_one_object_at_a_time() {
    let camera = solid("eye", [0, 0, 16, 16]).with("Camera", json!({ "targets": ["hatch"] }));
    let level =
        Level::empty().with(camera).with(solid("door", [100, 40, 16, 32])).with(solid("hatch", [-100, 40, 16, 32]));
    let mut editor = TestEditor::open(&level);
    drag_link(editor.click("Object eye"), 1.0, [108.0, 50.0]);
    assert_eq!(editor.value("eye.Camera", "targets"), json!(["hatch", "door"]));
    assert_eq!(drag_link(&mut editor, 1.0, [-92.0, 50.0]).value("eye.Camera", "targets"), json!(["door"]));
}
