//! Making several rooms, and going from one to another.

use egui::Key;
use ledge_engine::{
    components::Tilemap,
    project::{Address, Edit},
    tiles::PlacedTile,
};
use ledge_tests::TestEditor;
use ledge_tools::{
    editing::{files, tiles},
    templates::Template,
};
use serde_json::json;

/// A new platformer, showing a new scene called `two`.
fn with_a_new_scene() -> TestEditor {
    let mut editor = TestEditor::with(|folder| Template::Platformer.create(folder).unwrap());
    files::add_scene(editor.session(), "two", false).unwrap();
    editor.frames(3);
    editor
}

/// What rules place in `two` when it is this far along the world.
fn plants_at(editor: &mut TestEditor, x: i32) -> Vec<PlacedTile> {
    let placing = Edit::Set(Address::file("scenes/two.json"), "world_position".into(), Some(json!([x, 0])));
    editor.session().edit("Place a scene", [placing]);
    let world = editor.frames(2).session().world();
    let map = world.all_on::<Tilemap>(world.find_id("level").unwrap()).next().unwrap();
    let layer = Tilemap::layer(world, map);
    Tilemap::dressing(world, map, &layer).placed_tiles(&layer, layer.grid.bounds())
}

#[test]
fn a_new_scene_has_the_layers_of_the_shown_one_without_their_cells() {
    let mut editor = with_a_new_scene();
    assert_eq!(["level", "decor"].map(|id| editor.value(id, "name")), ["Level", "Decor"]);
    assert_eq!(["z_index", "collides"].map(|field| editor.value("decor.Tilemap", field)), [json!(-1), json!(false)]);
    let decor = editor.session().component_address("decor", "Tilemap");
    assert!(tiles::layer(editor.session(), &decor).unwrap().grid.bounds().is_empty());
}

#[test]
fn rules_place_other_plants_in_a_room_that_lies_elsewhere() {
    let mut editor = with_a_new_scene();
    assert_ne!(plants_at(&mut editor, 0), plants_at(&mut editor, 400));
}

#[test]
fn taking_a_tool_moves_no_tab() {
    let mut editor = with_a_new_scene();
    let before = editor.rect("Scene two");
    assert!(editor.press(Key::B).workspace().tools.is_for_tiles());
    assert_eq!(editor.rect("Scene two"), before);
}

#[test]
fn a_verdict_that_comes_in_moves_no_tab() {
    let mut editor = with_a_new_scene();
    editor.workspace().checks.verdict = true;
    let before = editor.frames(2).rect("Scene two");
    editor.session().open_scene("main");
    assert_eq!(editor.wait_for("main: ").rect("Scene two").left(), before.left());
}
