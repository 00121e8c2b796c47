//! Finding, copying and pasting components, and their order in the inspector.

use egui::Modifiers;
use ledge_tests::{Level, TestEditor, object};
use serde_json::json;

fn lamps() -> Level {
    let plain = object("plain").with("Light", json!({ "intensity": 2 }));
    Level::empty()
        .prefab("lamp", [object("lamp").with("Light", json!({ "intensity": 3, "radius": 40 }))])
        .with(object("source").with("Light", json!({ "radius": 40, "shadows": false })))
        .with(object("instance").set(json!({ "prefab": "prefabs/lamp.json", "name": "instance" })))
        .with_all([plain, object("bare")])
}

fn with_light_copied() -> TestEditor {
    let mut editor = TestEditor::open(&lamps());
    editor.click("Object source").click("More for Light").choose("Copy the component");
    editor
}

#[test]
fn a_pasted_component_replaces_one_of_its_type_or_is_added() {
    let mut editor = with_light_copied();
    editor.click("Object plain").holding(Modifiers::COMMAND, |editor| editor.click("Object bare")).click("Paste Light");
    for id in ["plain", "bare"] {
        let object = editor.session().object(id).unwrap();
        let fields: Vec<_> = object.components.iter().map(|component| &component.fields).collect();
        assert_eq!(json!(fields), json!([{ "radius": 40, "shadows": false }]), "{id}");
    }
}

#[test]
fn pasting_on_an_instance_overrides_only_what_differs() {
    let mut editor = with_light_copied();
    editor.click("Object instance").click("More for Light").choose("Paste its values");
    let address = editor.session().component_address("instance", "Light");
    let written = editor.session().document().written(&address).unwrap().clone();
    assert_eq!(written.keys().collect::<Vec<_>>(), ["intensity", "shadows"]);
    assert_eq!(editor.value("instance.Light", "intensity"), 1.0);
}

#[test]
fn a_component_is_pasted_from_its_text_in_a_scene() {
    let mut editor = TestEditor::open(&lamps());
    editor.click("Object bare").paste(r#"{ "type": "Light", "radius": 12 }"#, 0.0, 0.0);
    assert_eq!(editor.value("bare.Light", "radius"), 12.0);
}

#[test]
fn a_component_is_found_by_a_few_letters() {
    let mut editor = TestEditor::open(&lamps());
    editor.click("Object bare").click("Add a component").frames(2).enter("rigid");
    assert_eq!(editor.session().object("bare").unwrap().components[0].kind, "Rigidbody2D");
}

#[test]
fn a_script_is_added_by_its_name() {
    let mut editor = TestEditor::open(&lamps().file("scripts/wobble.rhai", ""));
    editor.click("Object bare").click("Add a component").frames(2).enter("wobb");
    assert_eq!(editor.value("bare.Script", "script"), "scripts/wobble.rhai");
}

#[test]
fn a_scripts_fields_stand_above_every_components() {
    let coin = object("coin").with("Light", json!({})).with("Script", json!({ "script": "scripts/coin.rhai" }));
    let mut editor =
        TestEditor::open(&Level::empty().file("scripts/coin.rhai", "fn fields() { #{ worth: 1 } }").with(coin));
    editor.click("Object coin");
    assert!(editor.rect("Worth").top() < editor.rect("Fold Light").top());
}
