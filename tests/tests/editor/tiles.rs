//! The tile tools and layers.

use egui::{
    Key, Modifiers,
    PointerButton::{Middle, Primary, Secondary},
};
use glam::IVec2;
use ledge_engine::tiles::{Cell, CellRect};
use ledge_tests::{Level, TestEditor};
use ledge_tools::editing::{Stamp, tiles};

use crate::room;

fn stamp(rows: &[&str]) -> Stamp {
    Stamp::from_text(&serde_json::json!({ "rows": rows }).to_string()).unwrap()
}

#[test]
fn a_fast_stroke_leaves_no_gap_and_is_one_undo_step() {
    let mut editor = TestEditor::open(&room());
    editor.click("Brush").stroke(&[[-10, 4], [9, 4], [9, 14]], Primary);
    assert_eq!(editor.grid().count(), 10 + 30);
    editor.ctrl(Key::Z);
    assert_eq!(editor.grid().count(), 10);
    assert_eq!(editor.session().document().unsaved(), [""; 0]);
    assert_eq!(editor.ctrl(Key::Y).grid().count(), 40);
}

#[test]
fn the_first_stroke_makes_a_layer_and_one_undo_takes_both_back() {
    let mut editor = TestEditor::open(&Level::empty().project(serde_json::json!({ "view": [320, 180] })));
    editor.press(Key::B).stroke(&[[0, 0], [2, 0]], Primary);
    assert_eq!(editor.grid().to_rows(), ["1,1,1"]);
    assert_eq!(tiles::layers(editor.ctrl(Key::Z).session()).len(), 0);
}

#[test]
fn line_rectangle_fill_and_both_erasers() {
    let mut editor = TestEditor::open(&room());
    editor.press(Key::R).stroke(&[[0, 2], [4, 5]], Primary).stroke(&[[1, 3], [3, 4]], Secondary);
    assert_eq!(editor.grid().to_rows()[2..], ["1,1,1,1,1", "1,0,0,0,1", "1,0,0,0,1", "1,1,1,1,1"]);
    editor.workspace().tools.stamp = stamp(&["2"]);
    editor.press(Key::F).stroke(&[[2, 3]], Primary);
    editor.click("Line").stroke(&[[0, 2], [3, 5]], Primary);
    editor.press(Key::E).stroke(&[[4, 2], [4, 5]], Primary);
    assert_eq!(editor.grid().to_rows()[2..], ["2,1,1,1", "1,2,2,2", "1,2,2,2", "1,1,1,2"]);
}

#[test]
fn shift_click_draws_a_line_from_the_last_cell() {
    let mut editor = TestEditor::open(&room());
    editor
        .press(Key::B)
        .stroke(&[[0, 3]], Primary)
        .holding(Modifiers::SHIFT, |editor| editor.stroke(&[[3, 3]], Primary));
    assert_eq!(editor.grid().to_rows()[3], "1,1,1,1");
}

#[test]
fn the_palette_and_the_picker_fill_the_brush() {
    let mut editor = TestEditor::open(&room());
    let palette = editor.rect("Terrain palette");
    editor.click_at(palette.lerp_inside([2.5 / 8.0, 0.25]), Primary).stroke(&[[0, 2]], Primary);
    editor.holding(Modifiers::ALT, |editor| editor.stroke(&[[0, 1], [0, 2]], Primary));
    assert_eq!(editor.workspace().tools.stamp, stamp(&["1", "3"]));
    editor.stroke(&[[0, 5], [1, 5]], Primary);
    assert_eq!(editor.grid().to_rows()[4..], ["1,1", "3,3"]);
}

#[test]
fn a_stamp_flips_and_turns_with_its_tiles() {
    let mut editor = TestEditor::open(&room());
    editor.workspace().tools.stamp = stamp(&["0:0,1:0"]);
    assert_eq!(editor.press(Key::X).workspace().tools.stamp, stamp(&["1:0h,0:0h"]));
    assert_eq!(editor.press(Key::X).press(Key::Z).workspace().tools.stamp, stamp(&["0:0dh", "1:0dh"]));
    assert_eq!(editor.press(Key::Z).press(Key::X).press(Key::Y).workspace().tools.stamp, stamp(&["0:0,1:0"]));
}

#[test]
fn random_variants_use_every_tile_of_the_stamp_and_no_other() {
    let mut editor = TestEditor::open(&room());
    editor.workspace().tools.stamp = stamp(&["2,6"]);
    let grid = editor.press(Key::R).click("Random variants").stroke(&[[0, 3], [9, 8]], Primary).grid();
    let cells: std::collections::BTreeSet<_> =
        CellRect::spanning(IVec2::new(0, 3), IVec2::new(9, 8)).cells().map(|at| grid.get(at)).collect();
    assert_eq!(cells, [Cell::terrain(2), Cell::terrain(6)].into());
}

#[test]
fn a_marked_area_moves_and_is_pasted_into_another_scene() {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    editor.press(Key::M).stroke(&[[7, 1], [9, 1]], Primary).stroke(&[[8, 1], [1, 3]], Primary);
    assert_eq!(editor.grid().to_rows()[1..], ["1,1,1,1,1,1,1", "", "1,1,1"]);
    let text = editor.copy();
    assert_eq!(editor.press(Key::Delete).grid().count(), 7);
    editor.click("Scenes").choose("cave").look_at(0.0, 0.0);
    editor.paste(&text, 0.0, 0.0).stroke(&[[1, 2]], Primary);
    assert_eq!(editor.grid().to_rows()[2], "1,1,1");
}

#[test]
fn layers_are_added_ordered_and_locked() {
    let mut editor = TestEditor::open(&room());
    editor.click("Add a layer").press(Key::B).stroke(&[[0, 3]], Primary);
    assert_eq!(editor.grid().count(), 1);
    let order = |editor: &mut TestEditor| tiles::layers(editor.session()).iter().position(|(id, _)| **id == *"map");
    assert_eq!(order(&mut editor), Some(1));
    assert_eq!(order(editor.click("Move the layer back")), Some(0));
    assert_eq!(editor.click("Lock layer Layer 2").stroke(&[[1, 3]], Primary).grid().count(), 1);
    assert!(editor.shows("locked or hidden"));
}

#[test]
fn a_click_paints_the_cell_under_it_at_any_display_scale_pan_and_zoom() {
    for scale in [1.0, 1.25, 1.5, 2.0] {
        let mut editor = TestEditor::open(&room());
        editor.harness.set_pixels_per_point(scale);
        let [from, to] = [0.0, 37.0].map(|x| editor.frames(2).screen(x, x));
        editor.drag_through(&[from, to], Middle);
        let before = editor.workspace().viewport.cursor().unwrap();
        let (unit, phase, modifiers) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, Modifiers::NONE);
        editor.harness.event(egui::Event::MouseWheel {
            unit,
            delta: [0.0, 1.0].into(),
            phase,
            source: egui::MouseWheelSource::Wheel,
            modifiers,
        });
        let viewport = &editor.frames(3).workspace().viewport;
        assert_eq!(viewport.zoom(), 3.0);
        assert!(viewport.cursor().unwrap().distance(before) < 0.7, "zooming keeps the point under the pointer");
        editor.press(Key::B).click_world(48.4, 63.6);
        assert_eq!(editor.grid().to_rows()[3], "0,0,0,1", "at scale {scale}");
    }
}
