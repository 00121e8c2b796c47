//! The options of Aseprite's Export Sprite Sheet.

use ledge_tests::png;
use ledge_tools::import::Report;
use serde_json::{Value, json};

use crate::folders::*;

/// A frame that shows one of the [`four_tiles`].
fn frame(name: &str, tile: usize) -> Value {
    json!({ "filename": name, "frame": { "x": tile * 16, "y": 0, "w": 16, "h": 16 }, "duration": 50 })
}

fn tag(name: &str, from: i32, to: i32) -> Value {
    json!({ "name": name, "from": from, "to": to, "direction": "forward" })
}

/// Imports a sheet of the [`four_tiles`], whose frames have these names.
fn import(names: &[&str], tags: &[Value]) -> (ImportFolders, Report) {
    let frames: Vec<Value> = names.iter().enumerate().map(|(tile, name)| frame(name, tile)).collect();
    let folders = ImportFolders::new();
    let report = folders
        .put("four.json", json!({ "frames": frames, "meta": { "frameTags": tags } }).to_string())
        .import("four.json", &[]);
    (folders, report)
}

fn clips(report: &Report) -> Vec<(&str, usize)> {
    report.clips.iter().map(|clip| (clip.name.as_str(), clip.frames)).collect()
}

fn padded_sheet(height: u32) -> String {
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 8, "h": height },
        "spriteSourceSize": { "x": 1, "y": 0, "w": 4, "h": 4 }, "sourceSize": { "w": 6, "h": 4 } });
    json!({ "frames": [frame] }).to_string()
}

#[test]
fn inner_padding_is_taken_off_a_trimmed_frame() {
    let folders = ImportFolders::new();
    folders.put("s.png", png(8, 8, |x, y| if (2..6).contains(&x) && (2..6).contains(&y) { RED } else { CLEAR }));
    folders.put("s.json", padded_sheet(8)).import("s.json", &[]);
    assert_eq!(colors(&folders.picture(0), [[0, 0], [1, 0], [4, 3], [5, 3]]), [NOTHING, RED, RED, NOTHING]);
}

#[test]
fn a_size_that_no_padding_explains_is_refused() {
    assert_says(
        &ImportFolders::new().put("four.json", padded_sheet(5)).refusal("four.json", &[]),
        &["frame 1", "8×5", "4×4"],
    );
}

#[test]
fn a_range_of_frames_gives_clips_of_those_that_are_there() {
    let names = ["a 4.aseprite", "a 5.aseprite", "a 6.aseprite"];
    let (folders, report) = import(&names, &[tag("sit", 0, 3), tag("fly", 5, 8)]);
    assert_eq!((clips(&report), folders.picture(0)[(0, 0)].0), (vec![("fly", 2)], GREEN));
    assert_warns(&report, &["no clip", "sit"]);
    assert_warns(&report, &["only some", "fly"]);
}

#[test]
fn tags_that_ignore_empty_has_counted_anew_are_taken_as_they_are() {
    let (folders, report) = import(&["a 1.ase", "a 3.ase", "a 4.ase"], &[tag("gone", 0, -1), tag("fly", 1, 2)]);
    assert_eq!((clips(&report), folders.picture(0)[(0, 0)].0), (vec![("fly", 2)], GREEN));
    assert_warns(&report, &["Ignore Empty"]);
}

#[test]
fn split_tags_are_found_by_the_frames_names() {
    let (_, report) = import(&["a #run 0.ase", "a #run 1.ase", "a #hit 0.ase"], &[tag("run", 1, 2), tag("hit", 7, 7)]);
    assert_eq!((clips(&report), report.warnings.len()), (vec![("run", 2), ("hit", 1)], 0));
}

#[test]
fn split_layers_are_laid_over_each_other() {
    let (folders, report) = import(&["a (Body) 0.ase", "a (Body) 1.ase", "a (Hat) 0.ase", "a (Hat) 1.ase"], &[]);
    assert_eq!(clips(&report), [("default", 2)]);
    assert_eq!(colors(&folders.picture(3), [[0, 0], [12, 2]]), [GREEN, WHITE]);
}

#[test]
fn several_sprites_in_one_sheet_each_become_a_clip() {
    let (_, report) =
        import(&["bat 0.ase", "bat 1.ase", "rat 0.ase", "rat 1.ase"], &[tag("fly", 0, 1), tag("run", 0, 1)]);
    assert_eq!(clips(&report), [("bat", 2), ("rat", 2)]);
    assert_warns(&report, &["several sprites", "bat, rat"]);
}

#[test]
fn frames_that_are_named_for_their_tags_keep_the_sheets_tags() {
    let (_, report) = import(&["a_run:0", "a_run:1", "a_hit:0", "a_hit:1"], &[tag("run", 0, 1), tag("hit", 2, 3)]);
    assert_eq!((clips(&report), report.warnings.len()), (vec![("run", 2), ("hit", 2)], 0));
}

#[test]
fn frames_that_share_a_name_are_all_kept() {
    let sheet = format!(r#"{{ "frames": {{ "run": {}, "run": {} }} }}"#, frame("", 0), frame("", 1));
    assert_eq!(clips(&ImportFolders::new().put("four.json", sheet).import("four.json", &[])), [("default", 2)]);
}
