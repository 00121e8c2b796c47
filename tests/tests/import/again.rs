//! Importing a file again, and what an import may not do to a project.

use std::fs;

use glam::IVec2;
use ledge_engine::{
    project::{Address, Edit},
    tiles::Cell,
};
use ledge_tests::png;
use serde_json::{Value, json};

use crate::folders::*;

const SCENE: &str = "scenes/main.json";

fn paint(x: i32, tile: &str) -> Edit {
    Edit::Paint(
        Address::component(SCENE, "layer-001", "Tilemap"),
        vec![(IVec2::new(x, 0), tile.parse::<Cell>().unwrap())],
    )
}

fn set(id: &str, field: &str, value: Value) -> Edit {
    Edit::Set(Address::object(SCENE, id), field.into(), Some(value))
}

fn points(ids_and_x: &[(u32, u32)]) -> String {
    let each = ids_and_x.iter().map(|(id, x)| format!(r#"<object id="{id}" x="{x}"><point/></object>"#));
    format!(r#"<objectgroup id="2">{}</objectgroup>"#, each.collect::<String>())
}

#[test]
fn an_unchanged_source_changes_no_byte() {
    let folders = ImportFolders::new();
    folders.map(&layer(1, "a", "1,0,0,0,0,0,0,0")).import("main.tmx", &["--solid", "a"]);
    folders.edit([paint(1, "1:0")]);
    let before = folders.snapshot();
    assert!(folders.import("main.tmx", &[]).is_update);
    assert_eq!(folders.snapshot(), before);
}

#[test]
fn cells_painted_on_either_side_are_both_there_and_a_clash_is_named() {
    let folders = ImportFolders::new();
    folders.map(&layer(1, "a", "1,1,1,0,0,0,0,0")).import("main.tmx", &[]);
    folders.edit([paint(1, "1:0"), paint(2, "1:0"), paint(5, "2:0")]);
    let report = folders.map(&layer(1, "renamed", "0,1,3,1,0,0,0,0")).import("main.tmx", &[]);
    let layer = folders.object("layer-001");
    assert_eq!((&layer["name"], &layer["components"][0]["rows"]), (&json!("renamed"), &json!(["0,1:0,2:0,0:0,0,2:0"])));
    assert_warns(&report, &["both", "cell (2, 0)"]);
}

#[test]
fn objects_follow_the_source_and_keep_what_was_done_to_them() {
    let folders = ImportFolders::new();
    folders.map(&points(&[(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6)])).import("main.tmx", &[]);
    folders.edit([
        Edit::Put(SCENE.into(), "mine".into(), Some(data(json!({ "parent": "object-0006" })))),
        Edit::Put(SCENE.into(), "object-0002".into(), None),
        set("object-0001", "name", "Start".into()),
        set("object-0003", "name", "Dear".into()),
        set("object-0005", "position", json!([55, 0])),
    ]);
    let report = folders.map(&points(&[(1, 10), (2, 20), (5, 50), (7, 70)])).import("main.tmx", &[]);
    let x = |number: u32| folders.object(&format!("object-{number:04}"))["position"][0].as_u64();
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(x), [Some(10), None, Some(3), None, Some(50), Some(6), Some(70)]);
    assert_eq!(
        (&folders.object("object-0001")["name"], &folders.object("mine")["parent"]),
        (&json!("Start"), &json!("object-0006"))
    );
    assert_warns(&report, &["kept", "object-0003", "object-0006"]);
    assert_warns(&report, &["object-0005 position (was [55,0])"]);
}

#[test]
fn sheets_keep_their_numbers_when_either_side_adds_one() {
    let folders = ImportFolders::new();
    folders.map(&layer(1, "a", "2,0,0,0,0,0,0,0")).import("main.tmx", &[]);
    folders.put_in_project("assets/mine.png", png(32, 32, |_, _| WHITE));
    let sheets = json!([folders.json("tilesets/main.json")["sheets"][0], { "image": "assets/mine.png" }]);
    folders.edit([
        Edit::Set(Address::file("tilesets/main.json"), "sheets".into(), Some(sheets)),
        paint(1, "1:0:0"),
        paint(2, "0:0"),
    ]);
    let sets = tileset("").replace("four", "blue") + tileset("").replace("firstgid=\"1\"", "firstgid=\"2\"").as_str();
    folders
        .put("blue.png", png(16, 16, |_, _| BLUE))
        .put("main.tmx", tmx(&(sets + layer(1, "a", "3,0,0,1,0,0,0,0").as_str())));
    folders.import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[0, 0], [16, 0], [32, 0], [48, 0]]), [GREEN, WHITE, RED, BLUE]);
}

#[test]
fn an_image_is_updated_unless_it_was_painted_on_in_the_project() {
    let (folders, plain) = (ImportFolders::new(), |color| png(64, 16, move |_, _| color));
    folders.map(&layer(1, "a", "1,0,0,0,0,0,0,0")).import("main.tmx", &[]);
    folders.put("four.png", plain(BLUE)).import("main.tmx", &[]);
    assert_eq!(folders.picture(0)[(0, 0)].0, BLUE);
    folders.put_in_project("assets/four.png", plain(WHITE)).import("main.tmx", &[]);
    assert_eq!(folders.picture(0)[(0, 0)].0, WHITE);
    assert_warns(&folders.put("four.png", plain(GREEN)).import("main.tmx", &[]), &["assets/four.png"]);
    assert_eq!(
        (folders.picture(0)[(0, 0)].0, fs::read(folders.project().join("assets/four.png")).unwrap()),
        (GREEN, plain(WHITE))
    );
}

#[test]
fn maps_share_the_image_that_they_share_and_no_other() {
    let (folders, map) = (ImportFolders::new(), tmx(&(tileset("") + layer(1, "a", "1,0,0,0,0,0,0,0").as_str())));
    folders
        .put("main.tmx", &map)
        .put("second.tmx", &map)
        .put("other/third.tmx", &map)
        .put("other/four.png", four_tiles());
    for name in ["main.tmx", "second.tmx", "other/third.tmx"] {
        folders.import(name, &[]);
    }
    let images = ["main", "second", "third"]
        .map(|name| folders.json(&format!("tilesets/{name}.json"))["sheets"][0]["image"].clone());
    assert_eq!(images, ["assets/four.png", "assets/four.png", "assets/four-2.png"]);
}

#[test]
fn a_source_that_has_moved_with_its_images_is_still_the_same() {
    let folders = ImportFolders::new();
    folders.map(&layer(1, "a", "1,0,0,0,0,0,0,0")).import("main.tmx", &[]);
    fs::rename(folders.art(""), folders.project().with_file_name("maps")).unwrap();
    fs::create_dir(folders.art("")).unwrap();
    assert!(folders.import("../maps/main.tmx", &[]).is_update);
    assert_eq!(fs::read_dir(folders.project().join("assets")).unwrap().count(), 1);
}

#[test]
fn another_scene_of_the_same_name_is_replaced_only_when_asked() {
    let folders = ImportFolders::new();
    folders
        .put_in_project("project.json", r#"{ "format": 1 }"#)
        .put_in_project(SCENE, r#"{ "format": 1, "objects": [{ "id": "mine" }] }"#);
    assert_says(&folders.map("").refusal("main.tmx", &[]), &["main.json", "--name", "--overwrite"]);
    assert_eq!(folders.map(&points(&[])).import("main.tmx", &["--name", "cave"]).scenes[0].name, "cave");
    assert_eq!(folders.object("mine")["id"], "mine");
    folders.import("main.tmx", &["--name", "main", "--overwrite"]);
    assert_eq!(folders.object("mine"), Value::Null);
}

#[test]
fn a_write_that_fails_part_way_is_taken_back() {
    let folders = ImportFolders::new();
    folders.map("").import("main.tmx", &[]);
    // The image and the scene are written before the tileset, whose folder is blocked by a file.
    folders.put_in_project("tilesets", "in the way").put("four.png", png(64, 16, |_, _| BLUE));
    assert_says(
        &folders.map(&layer(1, "a", "1,0,0,0,0,0,0,0")).refusal("main.tmx", &[]),
        &["tilesets", "could not be saved"],
    );
}

#[test]
fn a_scene_that_cannot_be_read_is_not_written_over() {
    let folders = ImportFolders::new();
    folders.map(&points(&[(1, 1)])).import("main.tmx", &[]);
    folders.put_in_project(SCENE, "<<<<<<< a merge conflict");
    assert_says(&folders.map(&points(&[(1, 2)])).refusal("main.tmx", &[]), &[SCENE, "line 1"]);
}

#[test]
fn another_file_of_the_same_name_is_not_taken_for_a_source_that_has_gone() {
    let folders = ImportFolders::new();
    folders.put("old/level.csv", "1,1").import("old/level.csv", &[]);
    fs::remove_dir_all(folders.art("old")).unwrap();
    assert_says(&folders.put("new/level.csv", "2").refusal("new/level.csv", &[]), &["level.json", "--overwrite"]);
}

#[test]
fn a_record_whose_name_leaves_the_project_is_refused() {
    let folders = ImportFolders::new();
    folders.put("level.csv", "1,1").import("level.csv", &[]);
    folders.put_in_project("imports/level/import.json", r#"{ "name": "../../out" }"#);
    assert_says(&folders.refusal("level.csv", &[]), &["import.json", "../../out"]);
}
