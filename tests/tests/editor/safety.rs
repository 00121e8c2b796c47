//! Nothing is lost: failed saves, crashes, other programs, and leaving with unsaved work.

use std::fs;

use egui::{Key, PointerButton::Primary};
use ledge_tests::{TestEditor, object};
use serde_json::json;

use crate::room;

const SCENE: &str = "scenes/main.json";

fn edited() -> TestEditor {
    let mut editor = TestEditor::open(&room());
    editor.press(Key::B).stroke(&[[0, 4]], Primary);
    editor
}

/// Replaces the scene by one of the same size and an older date.
fn replace_on_disk(editor: &TestEditor) {
    fs::write(editor.path(SCENE), editor.on_disk(SCENE).replace("900", "700")).unwrap();
    fs::File::options().write(true).open(editor.path(SCENE)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[test]
fn a_failed_save_is_shown_and_the_scene_is_still_unsaved() {
    let mut editor = edited();
    let original = editor.on_disk(SCENE);
    // Permissions stop no administrator, but a file in a folder's place stops everyone.
    fs::rename(editor.path("scenes"), editor.path(".kept")).unwrap();
    fs::write(editor.path("scenes"), "").unwrap();
    assert!(editor.ctrl(Key::S).shows("scenes/main.json could not be saved"));
    assert_eq!(
        (editor.session().document().unsaved(), editor.on_disk(".kept/main.json")),
        (vec![SCENE.to_owned()], original)
    );
    assert!(editor.ctrl(Key::Q).choose("Save").harness.state().workspace.is_some());
}

#[test]
fn unsaved_work_is_offered_after_a_crash_and_not_once_it_is_saved() {
    let mut editor = edited();
    let original = editor.on_disk(SCENE);
    editor.wait_until_work_is_kept();
    editor.crash();
    assert_eq!((editor.grid().count(), editor.on_disk(SCENE)), (10, original));
    assert_eq!(editor.choose("Restore").grid().count(), 11);
    editor.ctrl(Key::S).crash();
    assert!(!editor.shows("Restore") && editor.grid().count() == 11);
}

#[test]
fn an_unedited_scene_reloads_when_it_is_replaced() {
    let mut editor = TestEditor::open(&room());
    replace_on_disk(&editor);
    editor.wait_until("the reload", |editor| editor.value("player.Rigidbody2D", "gravity") == 700);
    assert_eq!(editor.session().document().unsaved(), [""; 0]);
}

#[test]
fn an_edited_scene_that_is_replaced_asks_and_is_never_overwritten_silently() {
    for (answer, gravity, cells) in [("Load theirs", 700, 10), ("Overwrite with mine", 900, 11)] {
        let mut editor = edited();
        replace_on_disk(&editor);
        editor.wait_until("the question", |editor| editor.shows("Changed by another program"));
        assert!(editor.frames(3).choose("Decide later").ctrl(Key::S).on_disk(SCENE).contains("700"));
        editor.choose(answer);
        assert_eq!((editor.value("player.Rigidbody2D", "gravity"), editor.grid().count()), (json!(gravity), cells));
        assert!(editor.on_disk(SCENE).contains(&gravity.to_string()));
    }
}

#[test]
fn undo_takes_back_only_the_stroke_and_leaving_after_it_asks() {
    let mut editor = TestEditor::open(&room().with(object("camera").with("Camera", json!({}))));
    editor.click("Object camera").click("Target").choose("player").press(Key::B).stroke(&[[-10, 4], [19, 4]], Primary);
    assert_eq!((editor.ctrl(Key::Z).grid().count(), editor.value("camera.Camera", "target")), (10, json!("player")));
    assert!(editor.ctrl(Key::S).ctrl(Key::Z).stroke(&[[0, 4]], Primary).ctrl(Key::Q).shows("Save your changes?"));
    assert!(editor.choose("Cancel").harness.state().workspace.is_some());
    assert!(editor.ctrl(Key::Q).choose("Save").harness.state().workspace.is_none());
    assert!(!editor.on_disk(SCENE).contains("target"));
}

#[test]
fn unknown_data_survives_editing_and_saving() {
    let mut editor = TestEditor::open(
        &room().with(object("a").set(json!({ "note": "keep me" })).with("Wobble", json!({ "rate": [1, 2.5] }))),
    );
    let saved = editor.click("Object a").press(Key::ArrowRight).ctrl(Key::S).on_disk(SCENE);
    assert!(
        saved.contains(r#""position": [1, 0], "note": "keep me""#)
            && saved.contains(r#"{ "type": "Wobble", "rate": [1, 2.5] }"#),
        "{saved}"
    );
}

#[test]
fn a_broken_scene_says_where_is_left_alone_and_shows_once_it_is_mended() {
    let broken = "{ \"format\": 1,\n \"objects\": [ oops ] }";
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    let good = editor.on_disk(SCENE);
    fs::write(editor.path(SCENE), broken).unwrap();
    editor.wait_until("the fault", |editor| {
        editor.shows("scenes/main.json: line 2, column 15: expected value, found `oops")
    });
    assert_eq!(editor.click("Add an object").choose("Sprite").press(Key::F5).ctrl(Key::S).on_disk(SCENE), broken);
    fs::write(editor.path(SCENE), good).unwrap();
    editor.wait_until("the scene", |editor| editor.shows("Object player"));
}

#[test]
fn recovered_work_does_not_replace_a_newer_file_without_saying_so() {
    let mut editor = edited();
    editor.wait_until_work_is_kept();
    replace_on_disk(&editor);
    editor.crash();
    assert!(editor.shows("scenes/main.json changed on disk"));
    assert_eq!(editor.press(Key::Enter).value("player.Rigidbody2D", "gravity"), 700);
}
