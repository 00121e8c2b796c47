//! Recording play as a GIF.

use std::{fs, path::Path};

use egui::Key;
use ledge_tests::{Level, TestEditor};
use serde_json::json;

fn runner() -> Level {
    Level::drawn(&["................", "P...............", "################"])
        .project(json!({ "name": "Runner", "view": [256, 48], "background": "#000000" }))
        .player("SpriteRenderer", json!({ "size": [12, 14], "color": "#ff0000" }))
        .controller(json!({ "speed": 120 }))
}

/// Records the last second of a run to the right.
fn record(editor: &mut TestEditor, folder: &Path, with_ghost: bool) {
    editor.click("Record a GIF…").frames(2).drop_path(folder).choose("Seconds").send(egui::Event::Text("1".into()));
    if with_ghost {
        editor.choose("With the ghost");
    }
    editor.choose("Record").wait_for("The GIF is");
}

fn after_a_run() -> TestEditor {
    let mut editor = TestEditor::open(&runner());
    editor.press(Key::F5).key(Key::D, Key::D, true).frames(90).key(Key::D, Key::D, false);
    editor.press(Key::F5);
    editor
}

/// The length of a GIF in hundredths of a second, and the columns of its last picture that have some of the player.
fn length_and_red_columns(path: &Path) -> (u16, Vec<usize>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(fs::File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut length, mut is_red) = (0, vec![false; width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        length += frame.delay;
        for (is_red, pixel) in is_red.iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
            *is_red = pixel[0] > 0 && pixel[1] == 0;
        }
    }
    (length, (0..width).filter(|x| is_red.iter().skip(*x).step_by(width).any(|is_red| *is_red)).collect())
}

#[test]
fn a_gif_has_the_last_seconds_at_the_games_speed() {
    let (mut editor, folder) = (after_a_run(), tempfile::tempdir().unwrap());
    record(&mut editor, folder.path(), false);
    let (length, columns) = length_and_red_columns(&folder.path().join("Runner-1.gif"));
    let world = editor.session().history().unwrap().world();
    let left = 3.0 * world.position(world.player().unwrap()).x;
    assert_eq!((length, columns.len()), (103, 3 * 12));
    assert!((columns[0] as f64 - left).abs() <= 1.0, "{columns:?} and {left}");
}

#[test]
fn the_ghost_goes_in_a_new_file_behind_the_player() {
    let (mut editor, folder) = (after_a_run(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("Runner-1.gif"), "an earlier one").unwrap();
    record(&mut editor, folder.path(), true);
    assert!(length_and_red_columns(&folder.path().join("Runner-2.gif")).1.len() >= 4 * 3 * 12);
    assert_eq!(fs::read(folder.path().join("Runner-1.gif")).unwrap(), b"an earlier one");
}
