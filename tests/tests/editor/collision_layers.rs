//! Choosing layers from a list, and the table of which meet.

use ledge_tests::{Level, TestEditor, solid};
use serde_json::json;

fn level() -> Level {
    let ghost = solid("ghost", [0, 0, 8, 8]).with("BoxCollider2D", json!({ "layer": "ghosts" }));
    Level::empty().prefab("ghost", [ghost]).with(solid("wall", [0, 0, 8, 8]))
}

#[test]
fn a_layer_that_only_a_prefab_uses_is_offered() {
    let mut editor = TestEditor::open(&level());
    editor.click("Object wall").click("Layer").choose("ghosts");
    assert_eq!(editor.value("wall.BoxCollider2D", "layer"), "ghosts");
}

#[test]
fn a_new_layer_is_typed_in_the_list() {
    let mut editor = TestEditor::open(&level());
    editor.click("Object wall").click("Layer").choose("A new layer").enter(" glass ");
    assert_eq!(editor.value("wall.BoxCollider2D", "layer"), "glass");
}

#[test]
fn ignored_layers_are_ticked() {
    let mut editor = TestEditor::open(&level());
    editor.click("Object wall").click("Ignores").choose("ghosts").choose("tiles").choose("ghosts");
    assert_eq!(editor.value("wall.BoxCollider2D", "ignores"), json!(["tiles"]));
}

#[test]
fn the_table_switches_a_pair_whichever_side_the_file_lists() {
    let mut editor = TestEditor::open(&level().project(json!({ "collision_layers": { "tiles": ["ghosts"] } })));
    editor.click("Edit").choose("Which layers meet…").choose("ghosts meets tiles").choose("default meets ghosts");
    let project = &editor.session().content().project;
    assert_eq!([project.layers_meet("ghosts", "tiles"), project.layers_meet("ghosts", "default")], [true, false]);
}
