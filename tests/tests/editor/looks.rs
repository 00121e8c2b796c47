//! Lights and shaders in the editor.

use ledge_engine::project::Edit;
use ledge_tests::{Level, TestEditor, object};
use serde_json::json;

fn lamp_selected() -> TestEditor {
    let mut editor = TestEditor::open(&Level::empty().with(object("lamp").at(100, 100).with("Light", json!({}))));
    editor.look_at(100.0, 100.0);
    editor.click("Object lamp");
    editor
}

#[test]
fn a_light_offers_to_darken_a_scene_that_has_no_ambient_colour() {
    let mut editor = lamp_selected();
    editor.click("Darken the scene").frames(2);
    assert!(editor.session().world().scene().settings.ambient.is_some() && !editor.shows("Darken the scene"));
}

#[test]
fn dragging_a_lights_handle_sets_its_radius() {
    let mut editor = lamp_selected();
    editor.drag_world([196.0, 100.0], [150.0, 100.0]);
    assert_eq!(editor.value("lamp.Light", "radius"), json!(50));
}

#[test]
fn a_new_shader_compiles_and_its_values_show_in_the_inspector() {
    let sprite = object("a").with("SpriteRenderer", json!({ "material": "shaders/shader.wgsl" }));
    let mut editor = TestEditor::open(&Level::empty().with(sprite));
    editor.click("New shader").click("Object a").click("Light and material").frames(4);
    assert!(editor.shows("Amount"));
}

#[test]
fn the_code_panel_shows_a_shaders_error() {
    let mut editor = TestEditor::open(&Level::empty());
    editor.click("New shader").frames(2);
    let broken = b"fn shade(pixel: Pixel) -> vec4f {\n    return colour;\n}".as_slice();
    editor.session().edit("Type", vec![Edit::Asset("shaders/shader.wgsl".into(), Some(broken.into()))]);
    assert!(editor.frames(4).shows("no definition in scope for identifier"));
}
