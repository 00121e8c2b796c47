//! File ▸ Export.

use std::fs;

use egui::Key;
use ledge_engine::project::{Address, PROJECT_FILE};
use ledge_tests::{TestEditor, object};
use serde_json::json;

use super::{
    contents::{packed_in, small_runtime},
    corridor,
};

#[test]
fn the_dialog_lists_faults_and_once_they_are_mended_exports_unsaved_edits() {
    let sign = object("sign").with("SpriteRenderer", json!({ "sprite": "assets/gone.png" }));
    let mut editor = TestEditor::open(&corridor().with(sign));
    let [folder, runtime] = ["../out", "../runtime"].map(|name| editor.path(name));
    fs::write(&runtime, small_runtime(b"", "")).unwrap();

    editor.click("File").choose("Export…").click("Use another runtime").click("Path of the file");
    editor.harness.event(egui::Event::Text(runtime.display().to_string()));
    editor.frames(1).click("Path of the folder").enter(&folder.display().to_string());
    editor.wait_until("the refusal", |editor| editor.shows("not exported") && editor.shows("assets/gone.png"));
    editor.frames(3);
    assert!(!folder.exists());

    editor.choose("Close").session().select("sign");
    editor.press(Key::Delete).session().set(&Address::file(PROJECT_FILE), "name", Some(json!("Second")));
    editor.ctrl(Key::E).choose("Export");
    editor.wait_until("the export", |editor| editor.shows("Made ") && editor.shows("Run"));
    let files = packed_in(&folder.join("Second"));
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("gone.png")));
    assert!(editor.on_disk("scenes/main.json").contains("gone.png"), "exporting saves nothing");
}
