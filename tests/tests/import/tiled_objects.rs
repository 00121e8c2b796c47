//! Tiled's objects, templates and properties, and the prefabs that objects become.

use ledge_engine::components::PlayerController;
use ledge_tests::Game;
use ledge_tools::templates::Template;
use serde_json::{Value, json};

use crate::folders::*;

fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup id="9" name="{name}">{inside}</objectgroup>"#)
}

fn part(object: &Value, kind: &str) -> Value {
    object["components"].as_array().unwrap().iter().find(|part| part["type"] == kind).cloned().unwrap_or_default()
}

#[test]
fn a_tile_object_stands_on_its_position_and_is_scaled_flipped_and_turned() {
    let flipped = format!(r#"<object id="1" gid="{}" x="0" y="32" width="32" height="32"/>"#, 4u32 | 1 << 31);
    let folders = ImportFolders::new();
    folders
        .map(&objects("o", &(flipped + r#"<object id="2" gid="2" x="64" y="64" rotation="90"/>"#)))
        .import("main.tmx", &[]);
    let seen = colors(&folders.picture(0), [[0, 0], [15, 15], [16, 0], [64, 64], [79, 79], [64, 63]]);
    assert_eq!(seen, [WHITE, WHITE, NOTHING, GREEN, GREEN, NOTHING]);
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_their_layer_says_by_index() {
    let pair = objects("o", r#"<object id="1" gid="1" y="20"/><object id="2" gid="2" y="16"/>"#);
    let front = |layer: &str| {
        let folders = ImportFolders::new();
        folders.map(layer).import("main.tmx", &[]);
        folders.picture(0)[(8, 8)].0
    };
    assert_eq!([front(&pair), front(&pair.replace("name=", "draworder=\"index\" name="))], [RED, GREEN]);
}

#[test]
fn shapes_on_a_solid_layer_block_and_a_triangle_is_a_slope() {
    let shapes = r#"<object id="1" y="20" width="16" height="4"/>
        <object id="2" x="16" y="32"><polygon points="0,0 32,-16 32,0"/></object>
        <object id="3" name="Rock" x="48" y="24" width="16" height="8"><ellipse/></object>"#;
    let folders = ImportFolders::new();
    let report = folders.map(&objects("Things", shapes)).import("main.tmx", &["--solid", "Things"]);
    assert_eq!([4, 24, 52].map(|x| folders.floor_under(x)), [Some(20.0), Some(24.0), Some(24.0)]);
    assert_eq!((report.scenes[0].objects, report.warnings.len()), (3, 1));
    assert_warns(&report, &["upright box", "Rock"]);
}

#[test]
fn other_shapes_are_triggers_and_a_line_keeps_its_points() {
    let shapes =
        r#"<object id="1" y="20" width="16" height="4"/><object id="2"><polyline points="0,0 8,-4.5"/></object>"#;
    let folders = ImportFolders::new();
    folders.map(&objects("Things", shapes)).import("main.tmx", &[]);
    assert_eq!(folders.play_from(4, 0).wait(20).count("trigger_enter"), 1);
    assert_eq!(
        part(&folders.object("object-0002"), "Properties")["values"]["points"],
        json!([[0.0, 0.0], [8.0, -4.5]])
    );
}

#[test]
fn text_keeps_its_words_colour_and_alignment() {
    let text = r##"<object id="1" name="Sign" x="10" width="40" height="20"><text wrap="1" bold="1" color="#80ff0000"
        halign="center" valign="bottom">Fish &amp; chips&#33;</text></object>"##;
    let folders = ImportFolders::new();
    assert_warns(&folders.map(&objects("o", text)).import("main.tmx", &[]), &["Sign (bold)"]);
    let (sign, wanted) = (folders.object("object-0001"), json!(["Fish & chips!", "#ff000080", "midbottom", 40]));
    assert_eq!(json!(["text", "color", "anchor", "width"].map(|key| part(&sign, "Text")[key].clone())), wanted);
    assert_eq!(sign["position"], json!([30, 20]));
}

#[test]
fn properties_come_from_the_tile_then_the_template_then_the_object() {
    let property = |name: &str, value: &str| format!(r#"<property name="{name}" value="{value}"/>"#);
    let tile = format!(
        r#"<tile id="2" type="Gem"><properties>{}</properties></tile>"#,
        ["a", "b", "c"].map(|name| property(name, "tile")).concat()
    );
    let template = json!({ "tileset": { "firstgid": 10, "source": "../four.tsx" }, "object": { "gid": 12, "name": "Blue",
        "properties": [{ "name": "b", "value": "template" }, { "name": "c", "value": "template" }] } });
    let own = r##"<property name="c">two
lines</property><property name="n" type="float" value="1.5"/><property name="on" type="bool" value="true"/>
        <property name="tint" type="color" value="#80102030"/><property name="to" type="object" value="7"/>
        <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
        <property name="bag" type="list"><item type="int" value="1"/><item value="rope"/></property>"##;
    let folders = ImportFolders::new();
    folders.put("four.tsx", tileset(&tile)).put("t/gem.tj", template.to_string());
    folders.map(&objects(
        "o",
        &format!(r#"<object id="1" template="t/gem.tj" y="16"><properties>{own}</properties></object>"#),
    ));
    folders.import("main.tmx", &[]);
    let wanted = json!({ "a": "tile", "b": "template", "c": "two\nlines", "n": 1.5, "on": true, "tint": "#10203080",
        "to": "object-0007", "stats": { "hp": 3 }, "bag": [1, "rope"], "class": "Gem" });
    assert_eq!(part(&folders.object("object-0001"), "Properties")["values"], wanted);
    assert_eq!(folders.picture(0)[(8, 8)].0, BLUE);
}

#[test]
fn an_object_becomes_the_prefab_of_its_class_with_its_properties_as_overrides() {
    let prefab = json!({ "format": 1, "objects": [{ "id": "bat", "components": [
        { "type": "BoxCollider2D", "size": [8, 8], "anchor": "midbottom" },
        { "type": "Patrol" },
        { "type": "Script", "script": "scripts/bat.rhai", "fields": { "noise": "squeak" } },
    ] }] });
    let folders = ImportFolders::new();
    folders
        .put_in_project("project.json", r#"{ "format": 1 }"#)
        .put_in_project("prefabs/cave-bat.json", prefab.to_string());
    folders.put_in_project("scripts/bat.rhai", r#"fn fields() { #{ loot: 1, noise: "" } }"#);
    let own = r#"<property name="Speed" type="int" value="7"/><property name="loot" type="int" value="5"/>
        <property name="StartsLeft" value="maybe"/>"#;
    let bat = format!(
        r#"<object id="1" class="CaveBat" x="16" width="16" height="16"><properties>{own}</properties></object>"#
    );
    let report = folders.map(&objects("o", &bat).replace("name=\"o\"", "offsety=\"4\"")).import("main.tmx", &[]);
    let bat = folders.object("object-0001");
    assert_eq!(bat["position"], json!([24, 20]));
    let script = json!({ "fields": { "noise": "squeak", "loot": 5 } });
    assert_eq!(bat["overrides"], json!({ "bat": { "Patrol": { "speed": 7 }, "Script": script } }));
    assert_eq!(part(&bat, "Properties")["values"], json!({ "StartsLeft": "maybe" }));
    assert_warns(&report, &["CaveBat.StartsLeft"]);
    assert_eq!(Game::start(folders.document()).this("object-0001")["loot"], 5);
}

#[test]
fn a_player_object_places_the_projects_player_between_the_layers() {
    let folders = ImportFolders::new();
    Template::Platformer.create(&folders.project()).unwrap();
    let start = objects("o", r#"<object id="1" name="Player" x="24" y="16"><point/></object>"#);
    folders
        .map(&(layer(1, "Walls", "0,0,0,0,1,1,1,1") + start.as_str() + layer(2, "Front", "2,0,0,0,0,0,0,0").as_str()));
    folders.import("main.tmx", &["--overwrite"]);
    let mut game = Game::start(folders.document());
    assert_eq!((game.wait(5).player().bottom, game.player().grounded), (16.0, true));
    assert_eq!(
        game.world.first::<PlayerController>().map(|player| game.world.owner(player)),
        Some(game.object("player"))
    );
    assert_eq!(folders.object("object-0001"), Value::Null);
    assert_eq!(["layer-001", "layer-002"].map(|id| part(&folders.object(id), "Tilemap")["z_index"].clone()), [-1, 11]);
}
