//! The custom classes of a `.tiled-project`.

use serde_json::{Value, json};

use crate::folders::*;

fn desk_with_project() -> ImportFolders {
    let member = |name: &str, kind: &str, value: Value| json!({ "name": name, "type": kind, "value": value });
    let link = json!({ "name": "link", "type": "class", "propertyType": "Link", "value": { "delay": 2 } });
    let types = json!([
        { "name": "Bat", "type": "class", "members": [member("speed", "float", json!(70)), member("hp", "int", json!(3)), member("cry", "file", json!(""))] },
        { "name": "Link", "type": "class", "members": [member("glow", "color", json!("")), member("to", "object", json!(0)), member("delay", "int", json!(1))] },
        { "name": "Lever", "type": "class", "members": [link] },
        { "name": "Rock", "type": "class", "members": [member("collides", "bool", json!(true))] },
    ]);
    let folders = ImportFolders::new();
    folders.put("game.tiled-project", json!({ "folders": ["maps"], "propertyTypes": types }).to_string());
    folders
}

fn values(folders: &ImportFolders) -> Value {
    folders.object("object-0001")["components"][0]["values"].clone()
}

fn point(class: &str, properties: &str) -> String {
    let object = format!(
        r#"<object id="1" name="{class}" type="{class}"><properties>{properties}</properties><point/></object>"#
    );
    tmx(&format!("<objectgroup>{object}</objectgroup>"))
}

fn json_map_with_link() -> String {
    let link =
        json!({ "name": "link", "type": "class", "propertytype": "Link", "value": { "glow": "#80102030", "to": 7 } });
    let layer = json!({ "type": "objectgroup", "objects": [{ "id": 1, "point": true, "properties": [link] }] });
    json!({ "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [layer] }).to_string()
}

#[test]
fn an_object_has_its_classs_defaults_under_its_own_properties() {
    let folders = desk_with_project();
    folders
        .put("maps/main.tmx", point("Bat", r#"<property name="hp" type="int" value="5"/>"#))
        .import("maps/main.tmx", &[]);
    assert_eq!(values(&folders), json!({ "speed": 70, "hp": 5 }));
}

#[test]
fn a_classs_default_overrides_the_prefab() {
    let prefab = json!({ "format": 1, "objects": [{ "id": "bat", "components": [{ "type": "Patrol", "speed": 5 }] }] });
    let folders = desk_with_project();
    folders.put_in_project("project.json", r#"{ "format": 1 }"#).put_in_project("prefabs/bat.json", prefab.to_string());
    folders.put("maps/main.tmx", point("Bat", "")).import("maps/main.tmx", &[]);
    assert_eq!(folders.object("object-0001")["overrides"], json!({ "bat": { "Patrol": { "speed": 70 } } }));
}

#[test]
fn a_class_within_a_class_has_the_outer_ones_defaults() {
    let folders = desk_with_project();
    folders.put("maps/main.tmx", point("Lever", "")).import("maps/main.tmx", &[]);
    assert_eq!(values(&folders), json!({ "link": { "delay": 2 } }));
}

#[test]
fn a_tiles_class_can_say_that_it_collides() {
    let folders = desk_with_project();
    let map = tmx(&(tileset(r#"<tile id="0" type="Rock"/>"#) + layer(1, "a", "0,0,0,0,1,2,0,0").as_str()));
    folders.put("main.tmx", map).import("main.tmx", &[]);
    assert_eq!([4, 20].map(|x| folders.floor_under(x)), [Some(16.0), None]);
}

#[test]
fn a_project_that_does_not_hold_the_map_is_not_used() {
    let folders = desk_with_project();
    folders.put("other/main.tmx", point("Bat", "")).import("other/main.tmx", &[]);
    assert_eq!(values(&folders), Value::Null);
}

#[test]
fn both_formats_give_the_same_members() {
    let members =
        r##"<property name="glow" type="color" value="#80102030"/><property name="to" type="object" value="7"/>"##;
    let link = format!(
        r#"<property name="link" type="class" propertytype="Link"><properties>{members}</properties></property>"#
    );
    for (name, text) in [("main.tmx", point("", &link)), ("main.tmj", json_map_with_link())] {
        let folders = desk_with_project();
        folders.put(name, text).import(name, &[]);
        assert_eq!(
            values(&folders),
            json!({ "link": { "delay": 1, "glow": "#10203080", "to": "object-0007" } }),
            "{name}"
        );
    }
}

#[test]
fn without_a_project_json_members_keep_their_colours_and_are_warned_of() {
    let folders = ImportFolders::new();
    assert_warns(
        &folders.put("main.tmj", json_map_with_link()).import("main.tmj", &[]),
        &["links stay numbers", "Link"],
    );
    assert_eq!(values(&folders), json!({ "link": { "glow": "#10203080", "to": 7 } }));
}
