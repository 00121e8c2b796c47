//! File ▸ Export.

use std::fs;

use egui::Key;
use ledge_engine::project::{Address, PROJECT_FILE};
use ledge_tests::{Desk, thing};
use serde_json::json;

use super::{
    contents::{packed_in, small_runtime},
    corridor,
};

#[test]
fn the_dialog_lists_faults_and_once_they_are_mended_exports_unsaved_edits() {
    let sign = thing("sign").with("SpriteRenderer", json!({ "sprite": "assets/gone.png" }));
    let mut desk = Desk::open(&corridor().with(sign));
    let [folder, runtime] = ["../out", "../runtime"].map(|name| desk.path(name));
    fs::write(&runtime, small_runtime(b"", "")).unwrap();

    desk.click("File").choose("Export…").click("Use another runtime").click("Path of the file");
    desk.harness.event(egui::Event::Text(runtime.display().to_string()));
    desk.frames(1).click("Path of the folder").enter(&folder.display().to_string());
    desk.wait_until("the refusal", |desk| desk.shows("assets/gone.png"));
    assert!(!folder.exists());

    desk.choose("Close").session().select("sign");
    desk.press(Key::Delete).session().set(&Address::file(PROJECT_FILE), "name", Some(json!("Second")));
    desk.ctrl(Key::E).choose("Export");
    desk.wait_until("the export", |desk| desk.shows("Made ") && desk.shows("Run"));
    let files = packed_in(&folder.join("Second"));
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("gone.png")));
    assert!(desk.on_disk("scenes/main.json").contains("gone.png"), "exporting saves nothing");
}
