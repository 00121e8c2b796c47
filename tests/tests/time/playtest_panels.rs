//! Slack, the live verdict and the Playtest panel, as they are used in the editor's window.

use egui::{Key, PointerButton};
use ledge_tests::{Level, TestEditor, level, object};
use serde_json::json;

use crate::{
    recordings::players,
    scenes::{brisk, mark},
    slack::{gap, jump_window, over_the_gap},
    verdict::corridor,
};

fn with_verdict(level: &Level) -> TestEditor {
    let mut editor = TestEditor::open(level);
    editor.click("Time").choose("Live verdict");
    editor
}

/// The corridor, found passable, with a wall then painted across it.
fn walled_up() -> TestEditor {
    let mut editor = with_verdict(&corridor());
    editor.wait_for("main: can be finished");
    editor.choose("Brush").stroke(&[[6, 1]], PointerButton::Primary);
    editor.wait_for("main: proved impossible");
    editor
}

#[test]
fn a_painted_wall_is_pinned_where_the_route_broke() {
    let mut editor = walled_up();
    assert_eq!(editor.rect("The route broke here").center().x, editor.screen(90.0, 0.0).x);
}

#[test]
fn undoing_the_wall_takes_the_pin_away() {
    let mut editor = walled_up();
    editor.ctrl(Key::Z).wait_for("main: can be finished");
    assert!(!editor.shows("The route broke here"));
}

#[test]
fn the_editor_goes_idle_once_it_has_its_verdict() {
    let mut editor = with_verdict(&corridor());
    editor.wait_for("main: can be finished").wait_until("the editor to rest", |editor| {
        editor.frames(1).harness.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 3600)
    });
}

#[test]
fn the_verdict_is_switched_off_from_its_mark() {
    let mut editor = with_verdict(&corridor());
    editor.choose("main: can be finished").choose("Switch the live verdict off");
    assert!(!editor.shows("main: "));
}

#[test]
fn a_route_that_is_kept_as_a_test_gets_its_mark() {
    let mut editor = with_verdict(&corridor());
    editor.choose("main: can be finished").choose("Keep the route as a test").wait_for("main: its test passes");
}

#[test]
fn a_failing_tests_pin_opens_it_at_its_tick() {
    let mut editor = with_verdict(&gap(8).file("replays/a.json", over_the_gap().to_text(&Default::default())));
    editor.wait_for("main: its test fails").choose("replays/a.json breaks here");
    assert!(ledge_engine::playtest::death(editor.session().world()).is_some());
}

/// Holds the pointer on the jump of `over_the_gap` until it says that its window is so wide.
fn wait_for_window(editor: &mut TestEditor, window: u32) {
    let take_off = editor.screen(24.0 + 53.0 * 2.0, 73.0);
    editor.point(take_off);
    editor.wait_for(&format!("jump at tick 54: {window} ticks"));
}

#[test]
fn a_routes_slack_follows_an_edit_of_the_level() {
    let mut editor = with_verdict(&gap(5).file("replays/a.json", over_the_gap().to_text(&Default::default())));
    editor.choose("Slack of presses").choose("main: can be finished").choose("Show the route");
    wait_for_window(&mut editor, jump_window(&gap(5)));
    editor.choose("Brush").stroke(&[[12, 5]], PointerButton::Primary);
    wait_for_window(&mut editor, jump_window(&gap(4)));
}

#[test]
fn the_last_runs_presses_show_their_slack() {
    let mut editor = TestEditor::open(&gap(5));
    editor.choose("Slack of presses").session().watch(&over_the_gap(), Some(173));
    editor.press(Key::F5).session().open_scene("main");
    editor.frames(2).look_at(0.0, 0.0);
    wait_for_window(&mut editor, jump_window(&gap(5)));
}

#[test]
fn a_dropped_folder_shows_where_players_died() {
    let (mut editor, folder) = (TestEditor::open(&gap(5)), players());
    editor.drop_path(folder.path()).wait_for("3 recordings, 1 to the end").choose("1 died here");
    assert!(ledge_engine::playtest::death(editor.session().world()).is_some());
}

#[test]
fn the_panel_names_the_recordings_that_it_leaves_out() {
    let (mut editor, folder) = (TestEditor::open(&gap(9)), players());
    editor.choose("Playtest panel").choose("Players").choose("Open a folder…");
    editor.enter(&folder.path().display().to_string()).wait_for("1.json: it is outdated");
    assert!(editor.shows("2 recordings"));
}

#[test]
fn the_solver_finds_a_way_to_give_a_variable_a_value() {
    let room = brisk(level! { "#P...#" "######" }).project(json!({ "variables": { "keys": 0 } }));
    let level = room.with(mark("key", 4, 0)).script("key", "fn on_trigger_enter(me, other) { game.keys = 1; }");
    let mut editor = TestEditor::open(&level);
    editor.choose("Solver panel").choose("Goal").choose("A variable has a value").choose("Search");
    editor.wait_for("The player can make keys 1");
}

#[test]
fn the_world_view_cuts_a_room_off_at_its_bounds() {
    const INSIDE: [u8; 4] = [0, 255, 0, 255];
    const OUTSIDE: [u8; 4] = [255, 0, 255, 255];
    let patch =
        |id, x: i32, color| object(id).at(x, 0).with("SpriteRenderer", json!({ "size": [32, 32], "color": color }));
    let room = Level::empty().with(patch("in", 0, "#00ff00")).with(patch("out", 0, "#ff00ff").at(130, 0));
    let folder = tempfile::TempDir::new().unwrap();
    let placed = |room: Level, x| room.settings(json!({ "bounds": [0, 0, 96, 96], "world_position": [x, 0] }));
    placed(room, 0).scene("far", placed(Level::empty(), 300)).write(folder.path());
    let mut editor = TestEditor::with_gpu(Some(folder.path()));
    editor.click("World panel");
    assert_eq!([INSIDE, OUTSIDE].map(|color| editor.shows_color(color)), [true, false]);
}
