//! Folders, and several files at once.

use std::{fs, path::PathBuf};

use egui::{Key, Modifiers};
use ledge_engine::project::Files;
use ledge_tests::{TestEditor, large, object};
use ledge_tools::{
    editing::{folders::FolderContents, renaming},
    jobs::Progress,
    session::{Session, SessionError},
};
use serde_json::json;

use super::{garden, images, picture, select_range};
use crate::room;

/// A folder beside the project, as an art pack comes.
fn pack(editor: &TestEditor, files: &[(&str, Vec<u8>)]) -> PathBuf {
    let folder = editor.path("../Forest pack");
    large::write(&Files::from_iter(files.iter().cloned()), &folder);
    folder
}

fn add(editor: &mut TestEditor, files: &[(&str, Vec<u8>)]) {
    let folder = pack(editor, files);
    editor.session().messages.notice = None;
    editor.drop_path(&folder).wait_for("Added ");
}

#[test]
fn a_folder_shows_only_what_is_directly_in_it() {
    let mut editor = TestEditor::open(&garden());
    editor.click("Folder assets");
    assert!(editor.shows("assets/oak.png") && !editor.shows("assets/plants/fern.png"));
    editor.click("Folder assets/plants");
    assert!(!editor.shows("assets/oak.png") && editor.shows("assets/plants/fern.png"));
}

#[test]
fn a_search_looks_into_the_folders_inside() {
    let mut editor = TestEditor::open(&garden());
    editor.click("Folder assets").click("Search files").enter("fern");
    assert!(!editor.shows("assets/oak.png") && editor.shows("assets/plants/fern.png"));
}

#[test]
fn a_dropped_folder_keeps_its_shape() {
    let mut editor = TestEditor::open(&room());
    let files =
        [("a.png", picture(1)), ("Tiles/b.PNG", picture(1)), (".hidden/c.png", picture(2)), ("License.txt", vec![])];
    add(&mut editor, &files);
    assert_eq!(images(&mut editor), ["assets/Forest pack/Tiles/b.PNG", "assets/Forest pack/a.png"]);
    assert!(editor.shows("Left out 1 file of other kinds: License.txt") && editor.shows("assets/Forest pack/a.png"));
}

#[test]
fn adding_a_folder_is_one_step() {
    let mut editor = TestEditor::open(&room());
    add(&mut editor, &[("a.png", picture(1)), ("b.png", picture(2))]);
    assert_eq!(images(editor.ctrl(Key::Z)), [""; 0]);
}

#[test]
fn adding_a_folder_again_replaces_nothing() {
    let mut editor = TestEditor::open(&room().file("assets/forest pack/a.png", picture(9)));
    let files = [("a.png", picture(1)), ("b.png", picture(2))];
    add(&mut editor, &files);
    add(editor.click("All files"), &files);
    assert_eq!(images(&mut editor), ["a-2", "a", "b"].map(|name| format!("assets/forest pack/{name}.png")));
    assert_eq!(editor.session().document().asset("assets/forest pack/a.png").unwrap()[..], picture(9));
}

#[test]
fn a_file_that_is_no_image_is_named_while_the_rest_are_added() {
    let mut editor = TestEditor::open(&room());
    add(&mut editor, &[("bad.png", b"text".to_vec()), ("good.png", picture(2))]);
    assert_eq!(images(&mut editor), ["assets/Forest pack/good.png"]);
    assert!(editor.shows("1 file could not be added") && editor.press(Key::F1).shows("bad.png cannot be used"));
}

#[test]
fn a_folder_is_added_from_the_menu() {
    let mut editor = TestEditor::open(&room());
    let folder = pack(&editor, &[("a.png", picture(1))]);
    editor.click("File").choose("Add a folder…").enter(&folder.display().to_string()).wait_for("Added 1 file");
    assert_eq!(images(&mut editor), ["assets/Forest pack/a.png"]);
}

#[test]
fn the_projects_own_folder_is_not_added_to_it() {
    let mut editor = TestEditor::open(&garden());
    let own = editor.path("assets");
    assert!(editor.drop_path(&own).shows("is in the project already"));
}

#[test]
fn reading_a_folder_can_be_cancelled() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    fs::write(folder.path().join("a.png"), picture(1)).unwrap();
    progress.cancel();
    assert!(matches!(FolderContents::read(folder.path(), &progress), Err(SessionError::Cancelled)));
}

fn drag_to_plants(editor: &mut TestEditor, card: &str) {
    let (from, to) = (editor.rect(card).center(), editor.rect("Folder assets/plants").center());
    editor.drag(from, to);
}

#[test]
fn references_follow_files_that_are_dragged_to_a_folder() {
    let mut editor = TestEditor::open(&garden());
    drag_to_plants(select_range(&mut editor, "assets/oak.png", "assets/pine.png"), "assets/pine.png");
    assert_eq!(
        images(&mut editor),
        ["plants/fern", "plants/oak", "plants/pine", "rock"].map(|it| format!("assets/{it}.png"))
    );
    assert_eq!(editor.value("tree.SpriteRenderer", "sprite"), "assets/plants/oak.png");
}

#[test]
fn one_undo_takes_back_a_move_of_several_files() {
    let mut editor = TestEditor::open(&garden());
    editor.click("assets/oak.png").holding(Modifiers::COMMAND, |editor| editor.click("assets/rock.png"));
    drag_to_plants(&mut editor, "assets/oak.png");
    assert_eq!(editor.session().unsaved().len(), 5);
    assert_eq!(editor.ctrl(Key::Z).session().unsaved(), [""; 0]);
}

#[test]
fn nothing_moves_if_one_name_is_taken() {
    let mut editor = TestEditor::open(&garden().file("assets/plants/pine.png", picture(7)));
    drag_to_plants(select_range(&mut editor, "assets/oak.png", "assets/pine.png"), "assets/oak.png");
    assert!(editor.shows("Nothing was moved: assets/plants/pine.png is there already"));
    assert_eq!(editor.session().unsaved(), [""; 0]);
}

#[test]
fn renaming_a_folder_moves_all_that_is_in_it() {
    let mut editor = TestEditor::open(&garden());
    editor.context("Folder assets", "Rename or move…").enter("art").ctrl(Key::S);
    assert!(editor.path("art/plants/fern.png").exists() && !editor.path("assets/oak.png").exists());
    assert_eq!(editor.value("tree.SpriteRenderer", "sprite"), "art/oak.png");
}

#[test]
fn saving_removes_a_folder_that_has_been_emptied() {
    let mut editor =
        TestEditor::open(&garden().file("assets/stones/a.png", picture(5)).file("assets/stones/licence.txt", ""));
    editor
        .context("Folder assets/plants", "Delete the folder")
        .context("Folder assets/stones", "Delete the folder")
        .ctrl(Key::S);
    assert_eq!(["assets/plants", "assets/stones/licence.txt"].map(|path| editor.path(path).exists()), [false, true]);
}

#[test]
fn a_new_folder_takes_files() {
    let mut editor = TestEditor::open(&garden());
    editor.context("Folder assets", "New folder…").enter("stones");
    let (from, to) = (editor.rect("assets/rock.png").center(), editor.rect("Folder assets/stones").center());
    assert!(images(editor.drag(from, to)).contains(&"assets/stones/rock.png".into()));
}

#[test]
fn files_that_move_together_follow_each_other() {
    let level = garden()
        .prefab("inner", [object("root")])
        .file("prefabs/outer.json", r#"{ "format": 1, "objects": [{ "id": "a", "prefab": "prefabs/inner.json" }] }"#);
    let mut session = Session::new(level.document());
    let moves = ["inner", "outer"].map(|name| (format!("prefabs/{name}.json"), format!("prefabs/old/{name}.json")));
    renaming::move_files(&mut session, &moves).unwrap();
    let outer = session.document().file("prefabs/old/outer.json").unwrap();
    assert_eq!(outer.objects["a"].prefab(), Some("prefabs/old/inner.json"));
}

#[test]
fn paths_in_data_files_follow_a_move() {
    let level = garden()
        .file("data/a.json", r#"{ "icon": "assets/oak.png", "note": "assets/oak.png, too" }"#)
        .file("data/b.csv", "icon,other\r\nassets/oak.png,\"assets/oak.png\"\r\n");
    let mut session = Session::new(level.document());
    renaming::move_file(&mut session, "assets/oak.png", "assets/a, b.png").unwrap();
    let text = |path| str::from_utf8(session.document().asset(path).unwrap()).unwrap();
    assert_eq!(text("data/a.json"), r#"{ "icon": "assets/a, b.png", "note": "assets/oak.png, too" }"#);
    assert_eq!(text("data/b.csv"), "icon,other\r\n\"assets/a, b.png\",\"assets/a, b.png\"\r\n");
}

#[test]
fn duplicates_get_numbers() {
    let mut editor = TestEditor::open(&garden());
    select_range(&mut editor, "assets/oak.png", "assets/pine.png").ctrl(Key::D);
    assert_eq!(editor.session().unsaved(), ["assets/oak-2.png", "assets/pine-2.png"]);
}

#[test]
fn a_duplicate_of_a_room_has_no_place_in_the_world() {
    let mut editor = TestEditor::open(&garden().settings(json!({ "world_position": [0, 0] })));
    editor.context("scenes/main.json", "Duplicate");
    assert!(!editor.session().document().file("scenes/main-2.json").unwrap().header.contains_key("world_position"));
}

#[test]
fn delete_goes_to_whatever_was_clicked_last() {
    let mut editor = TestEditor::open(&garden());
    editor.click("Object tree").click("assets/rock.png").press(Key::Delete);
    assert_eq!(editor.session().unsaved(), ["assets/rock.png"]);
    editor.click("assets/pine.png").click_world(72.0, -24.0).press(Key::Delete);
    assert_eq!(editor.session().unsaved(), ["scenes/main.json", "assets/rock.png"]);
}

#[test]
fn deleting_several_files_says_where_any_is_used() {
    let mut editor = TestEditor::open(&garden());
    select_range(&mut editor, "assets/oak.png", "assets/pine.png").context("assets/pine.png", "Delete these 2");
    assert!(editor.shows("2 files go when you save, and one or more is still used in scenes/main.json"));
}
