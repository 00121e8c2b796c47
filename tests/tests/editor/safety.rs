//! Nothing is lost: failed saves, crashes, other programs, and leaving with unsaved work.

use std::fs;

use egui::{Key, PointerButton::Primary};
use ledge_tests::{Desk, thing};
use serde_json::json;

use crate::room;

const SCENE: &str = "scenes/main.json";

fn edited() -> Desk {
    let mut desk = Desk::open(&room());
    desk.press(Key::B).stroke(&[[0, 4]], Primary);
    desk
}

/// Replaces the scene by one of the same size and an older date.
fn replace_on_disk(desk: &Desk) {
    fs::write(desk.path(SCENE), desk.on_disk(SCENE).replace("900", "700")).unwrap();
    fs::File::options().write(true).open(desk.path(SCENE)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[test]
fn a_failed_save_is_shown_and_the_scene_is_still_unsaved() {
    let mut desk = edited();
    let original = desk.on_disk(SCENE);
    // Permissions stop no administrator, but a file in a folder's place stops everyone.
    fs::rename(desk.path("scenes"), desk.path(".kept")).unwrap();
    fs::write(desk.path("scenes"), "").unwrap();
    assert!(desk.ctrl(Key::S).shows("scenes/main.json could not be saved"));
    assert_eq!(
        (desk.session().document().unsaved(), desk.on_disk(".kept/main.json")),
        (vec![SCENE.to_owned()], original)
    );
    assert!(desk.ctrl(Key::Q).choose("Save").harness.state().workspace.is_some());
}

#[test]
fn unsaved_work_is_offered_after_a_crash_and_not_once_it_is_saved() {
    let mut desk = edited();
    let original = desk.on_disk(SCENE);
    desk.wait_until_work_is_kept();
    desk.crash();
    assert_eq!((desk.grid().count(), desk.on_disk(SCENE)), (10, original));
    assert_eq!(desk.choose("Restore").grid().count(), 11);
    desk.ctrl(Key::S).crash();
    assert!(!desk.shows("Restore") && desk.grid().count() == 11);
}

#[test]
fn an_unedited_scene_reloads_when_it_is_replaced() {
    let mut desk = Desk::open(&room());
    replace_on_disk(&desk);
    desk.wait_until("the reload", |desk| desk.value("player.Rigidbody2D", "gravity") == 700);
    assert_eq!(desk.session().document().unsaved(), [""; 0]);
}

#[test]
fn an_edited_scene_that_is_replaced_asks_and_is_never_overwritten_silently() {
    for (answer, gravity, cells) in [("Load theirs", 700, 10), ("Overwrite with mine", 900, 11)] {
        let mut desk = edited();
        replace_on_disk(&desk);
        desk.wait_until("the question", |desk| desk.shows("Changed by another program"));
        assert!(desk.frames(3).choose("Decide later").ctrl(Key::S).on_disk(SCENE).contains("700"));
        desk.choose(answer);
        assert_eq!((desk.value("player.Rigidbody2D", "gravity"), desk.grid().count()), (json!(gravity), cells));
        assert!(desk.on_disk(SCENE).contains(&gravity.to_string()));
    }
}

#[test]
fn undo_takes_back_only_the_stroke_and_leaving_after_it_asks() {
    let mut desk = Desk::open(&room().with(thing("camera").with("Camera", json!({}))));
    desk.click("Object camera").click("Target").choose("player").press(Key::B).stroke(&[[-10, 4], [19, 4]], Primary);
    assert_eq!((desk.ctrl(Key::Z).grid().count(), desk.value("camera.Camera", "target")), (10, json!("player")));
    assert!(desk.ctrl(Key::S).ctrl(Key::Z).stroke(&[[0, 4]], Primary).ctrl(Key::Q).shows("Save your changes?"));
    assert!(desk.choose("Cancel").harness.state().workspace.is_some());
    assert!(desk.ctrl(Key::Q).choose("Save").harness.state().workspace.is_none());
    assert!(!desk.on_disk(SCENE).contains("target"));
}

#[test]
fn unknown_data_survives_editing_and_saving() {
    let mut desk = Desk::open(
        &room().with(thing("a").set(json!({ "note": "keep me" })).with("Wobble", json!({ "rate": [1, 2.5] }))),
    );
    let saved = desk.click("Object a").press(Key::ArrowRight).ctrl(Key::S).on_disk(SCENE);
    assert!(
        saved.contains(r#""position": [1, 0], "note": "keep me""#)
            && saved.contains(r#"{ "type": "Wobble", "rate": [1, 2.5] }"#),
        "{saved}"
    );
}

#[test]
fn a_broken_scene_says_where_is_left_alone_and_shows_once_it_is_mended() {
    let broken = "{ \"format\": 1,\n \"objects\": [ oops ] }";
    let mut desk = Desk::open(&room().scene("cave", room()));
    let good = desk.on_disk(SCENE);
    fs::write(desk.path(SCENE), broken).unwrap();
    desk.wait_until("the fault", |desk| desk.shows("scenes/main.json: line 2, column 15: expected value, found `oops"));
    assert_eq!(desk.click("Add an object").choose("Sprite").press(Key::F5).ctrl(Key::S).on_disk(SCENE), broken);
    fs::write(desk.path(SCENE), good).unwrap();
    desk.wait_until("the scene", |desk| desk.shows("Object player"));
}

#[test]
fn recovered_work_does_not_replace_a_newer_file_without_saying_so() {
    let mut desk = edited();
    desk.wait_until_work_is_kept();
    replace_on_disk(&desk);
    desk.crash();
    assert!(desk.shows("scenes/main.json changed on disk"));
    assert_eq!(desk.press(Key::Enter).value("player.Rigidbody2D", "gravity"), 700);
}
