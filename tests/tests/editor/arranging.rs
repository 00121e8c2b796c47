//! Lining objects up, and spacing them.

use egui::Key;
use ledge_tests::{Level, TestEditor, solid};

/// Three boxes of different sizes, all selected.
fn three() -> TestEditor {
    let boxes = [solid("a", [0, 0, 10, 10]), solid("b", [15, 30, 21, 20]), solid("c", [91, 7, 10, 4])];
    let mut editor = TestEditor::open(&Level::empty().with_all(boxes));
    editor.ctrl(Key::A);
    editor
}

fn places(editor: &mut TestEditor) -> [[f64; 2]; 3] {
    ["a", "b", "c"].map(|id| serde_json::from_value(editor.value(id, "position")).unwrap())
}

#[test]
fn aligning_goes_by_the_edges_of_boxes() {
    assert_eq!(places(three().click("Align bottoms")), [[0.0, 40.0], [15.0, 30.0], [91.0, 46.0]]);
    assert_eq!(places(three().click("Align left edges")), [[0.0, 0.0], [0.0, 30.0], [0.0, 7.0]]);
}

#[test]
fn aligning_middles_keeps_to_whole_pixels() {
    assert_eq!(places(three().click("Align in a column")), [[45.0, 0.0], [40.0, 30.0], [45.0, 7.0]]);
}

#[test]
fn distributing_makes_the_gaps_equal() {
    assert_eq!(places(three().click("Distribute across")), [[0.0, 0.0], [40.0, 30.0], [91.0, 7.0]]);
}

#[test]
fn one_undo_takes_back_an_alignment() {
    assert_eq!(places(three().click("Align tops").ctrl(Key::Z)), places(&mut three()));
}
