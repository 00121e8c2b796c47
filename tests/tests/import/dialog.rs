//! The import dialog, driven through the editor's window.

use ledge_engine::project::Address;
use ledge_tests::TestEditor;
use ledge_tools::{editing::tiles, templates::Template};
use serde_json::json;

use crate::{folders::*, ldtk, sprite_file::blinking};

/// The editor on the project, which is made empty if it is not there.
fn editor_on(folders: &ImportFolders) -> TestEditor {
    _ = Template::Empty.create(&folders.project());
    TestEditor::with_gpu(Some(&folders.project()))
}

fn cave(folders: &ImportFolders, cells: &str) -> std::path::PathBuf {
    let rock = layer(2, "Rock", cells).replacen("<layer", r#"<layer mode="add""#, 1);
    folders.put("cave.tmx", tmx(&[tileset(""), layer(1, "Grass", "2,0,0,0,0,0,0,0"), rock].concat())).art("cave.tmx")
}

#[test]
fn a_dropped_map_is_previewed_and_asks_which_layers_are_solid() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    let before = folders.snapshot();
    editor.drop_path(&cave(&folders, "0,0,0,0,1,1,1,1")).wait_for("Which layers are solid?").wait_for("Rock (add)");
    assert!(editor.shows_color(GREEN) && editor.shows_color(RED));
    assert_eq!(folders.snapshot(), before);
    editor.choose("Rock").choose("Import");
    assert_eq!(editor.session().scene_name(), "cave");
    assert_eq!(editor.session().world().solid_layers().map(|layer| layer.grid.count()).collect::<Vec<_>>(), [4]);
}

#[test]
fn the_menu_takes_a_typed_path_and_cancel_changes_nothing() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    let before = folders.snapshot();
    editor.choose("File").choose("Import…").choose("Continue").wait_for("There is no file");
    editor.focus("Path of the file").enter(&cave(&folders, "0,0,0,0,1,1,1,1").to_string_lossy());
    editor.wait_for("scenes/cave.json with 5 tiles").choose("Cancel");
    assert!(!editor.shows("Import cave.tmx"));
    assert_eq!(folders.snapshot(), before);
}

#[test]
fn the_int_grid_mapping_can_be_changed() {
    let folders =
        ldtk::folders_with(ldtk::project(json!([ldtk::level("Cave", 0, json!([ldtk::floor([1, 2, 0, 0])]))])));
    editor_on(&folders)
        .drop_path(&folders.art("w.ldtk"))
        .wait_for("2 water")
        .choose("Collision of Grid 2")
        .choose("Ladder")
        .choose("Import");
    assert_eq!(folders.json("tilesets/w-intgrid.json")["tiles"]["1:0"]["shape"], "ladder");
}

#[test]
fn a_csv_map_asks_what_zero_is_and_takes_a_dropped_image() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    editor
        .drop_path(&folders.put("pit.csv", "-1,0,1").art("pit.csv"))
        .wait_for("Choose whether 0")
        .choose("The first tile");
    folders.put("big.png", ledge_tests::png(64, 32, |x, _| if x < 32 { GREEN } else { BLUE }));
    editor.drop_path(&folders.art("big.png")).wait_for("cut from big.png").choose("Show collision");
    assert!(editor.shows_color(GREEN) && editor.shows_color(BLUE));
    editor.choose("Import");
    assert_eq!(folders.json("scenes/pit.json")["objects"][0]["components"][0]["rows"], json!(["0,0:0,1:0"]));
}

#[test]
fn importing_again_keeps_unsaved_edits() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    editor.drop_path(&cave(&folders, "0,0,0,0,1,1,1,1")).wait_for("5 tiles").choose("Import");
    editor.session().set(&Address::object("scenes/cave.json", "layer-002"), "name", Some("Mine".into()));
    editor.drop_path(&cave(&folders, "0,0,0,0,1,0,0,0")).wait_for("imported before").choose("Save and import");
    let layer = editor.session().document().file("scenes/cave.json").unwrap().objects["layer-002"].clone();
    assert_eq!((layer.text("name"), layer.components[0].cells.as_ref().unwrap().count()), (Some("Mine"), 1));
}

#[test]
fn a_taken_name_and_a_bad_file_are_explained() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    editor.drop_path(&folders.put("bad.tmx", "<map>").art("bad.tmx")).wait_for("cut short");
    editor
        .drop_path(&folders.put("main.csv", "1").art("main.csv"))
        .wait_for("already has scenes/main.json")
        .choose("Import");
    assert!(folders.object("tiles").is_null());
    editor.choose("Replace what is there, and lose its changes").wait_for("1 tile").choose("Import");
    assert_eq!(editor.session().world().solid_layers().count(), 1);
}

#[test]
fn with_no_project_open_a_sprite_makes_one() {
    let folders = ImportFolders::new();
    std::fs::create_dir(folders.project()).unwrap();
    let mut editor = TestEditor::with_gpu(None);
    folders.put("hero.ase", blinking(&[GREEN, RED], &[("run", 0, 1, 0)]));
    editor
        .drop_path(&folders.art("hero.ase"))
        .drop_path(&folders.project())
        .wait_for("prefabs/hero.json with 1 clip: run");
    assert!(editor.shows_color(GREEN));
    assert!(editor.choose("Import").session().document().file("prefabs/hero.json").is_some());
}

#[test]
fn a_conflict_with_an_unsaved_edit_is_listed_before_it_is_imported_over() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    editor.drop_path(&cave(&folders, "0,0,0,0,1,1,1,1")).wait_for("5 tiles").choose("Import");
    let (layer, corner) = (Address::component("scenes/cave.json", "layer-002", "Tilemap"), glam::IVec2::ZERO);
    tiles::paint(editor.session(), "Paint", &layer, vec![(corner, ledge_engine::tiles::Cell::terrain(2))]);
    editor.drop_path(&cave(&folders, "1,0,0,0,1,1,1,1")).wait_for("imported before").choose("Save and import");
    editor.wait_for("Read it again");
    assert_eq!(tiles::layer(editor.session(), &layer).unwrap().grid.get(corner).to_string(), "2");
}

#[test]
fn an_import_and_an_update_are_each_one_step_that_undo_takes_back() {
    let folders = ImportFolders::new();
    let mut editor = editor_on(&folders);
    let files = || {
        let files = ledge_engine::project::Files::read(&folders.project()).unwrap();
        files.iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect::<Vec<_>>()
    };
    let mut before = Vec::new();
    for (cells, summary) in [("0,0,0,0,1,1,1,1", "5 tiles"), ("0,0,1,1,1,1,1,1", "7 tiles")] {
        before.push(files());
        editor.drop_path(&cave(&folders, cells)).wait_for(summary).choose("Import");
        assert!(Some(&files()) != before.last() && files().iter().any(|(path, _)| path.ends_with("import.json")));
    }
    for wanted in before.into_iter().rev() {
        editor.choose("Undo").session().save();
        assert!(files() == wanted);
    }
}
