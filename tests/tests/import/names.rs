//! The names of the files that an import makes.

use serde_json::json;

use crate::{folders::*, ldtk, sprite_file::blinking};

#[test]
fn two_imports_whose_names_differ_only_in_case_get_separate_records() {
    let folders = ImportFolders::new();
    folders.put("main.csv", "1").import("main.csv", &[]);
    folders.put("Main.ase", blinking(&[RED], &[])).import("Main.ase", &[]);
    assert!(folders.project().join("imports/Main-2/import.json").is_file());
}

#[test]
fn a_levels_name_is_made_one_that_every_system_holds() {
    let levels = ["Con", "What?."].map(|name| ldtk::level(name, 0, json!([])));
    let report = ldtk::folders_with(ldtk::project(json!(levels))).import("w.ldtk", &[]);
    let names: Vec<&str> = report.scenes.iter().map(|scene| scene.name.as_str()).collect();
    assert_eq!(names, ["_Con", "What-"]);
}

#[test]
fn an_image_is_numbered_beside_one_that_differs_only_in_case() {
    let folders = ImportFolders::new();
    folders.put_in_project("assets/Four.png", four_tiles());
    folders.map(&layer(1, "a", "1,0,0,0,0,0,0,0")).import("main.tmx", &[]);
    assert_eq!(folders.json("tilesets/main.json")["sheets"][0]["image"], "assets/four-2.png");
}

#[test]
fn a_record_with_a_name_that_is_no_longer_given_out_is_still_read() {
    let folders = ImportFolders::new();
    folders
        .put_in_project("imports/aux/import.json", r#"{ "name": "aux", "paths": { "scene map": "scenes/aux.json" } }"#);
    assert_eq!(folders.put("main.csv", "1").import("main.csv", &[]).scenes[0].name, "main");
}
