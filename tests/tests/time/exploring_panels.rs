//! Findings, the whole game and the World view's colours, as they are used in the editor's window.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use ledge_tests::{Level, TestEditor, level};
use serde_json::json;

use crate::{
    explore::pit,
    scenes::{brisk, exit, mark},
    slack::{gap, jump_window},
};

fn screen() -> Level {
    Level::empty().settings(json!({ "is_screen": true }))
}

fn explored(level: &Level) -> TestEditor {
    let mut editor = TestEditor::open(level);
    editor.choose("Playtest panel").choose("This scene").wait_for("Clear the results");
    editor
}

#[test]
fn a_traps_pin_opens_the_run_that_falls_into_it() {
    let mut editor = explored(&pit(4));
    editor.choose("Pin: Trap");
    let world = editor.session().world();
    assert!(world.position(world.player().unwrap()).y > 96.0);
}

#[test]
fn a_finding_that_is_marked_as_intended_goes_quiet_until_that_is_undone() {
    let mut editor = explored(&pit(4));
    editor.choose("Intended");
    assert!(editor.shows("Nothing found in main") && !editor.shows("Pin: Trap"));
    editor.ctrl(Key::Z);
    assert!(editor.shows("Pin: Trap"));
}

#[test]
fn an_errors_replay_stops_the_debugger_in_the_script() {
    let room = brisk(level! { "######" "#P...#" "######" }).with(mark("bad", 3, 1));
    let mut editor = explored(&room.script("bad", "fn on_trigger_enter(me, other) {\n    let x = 1 / 0;\n}"));
    editor.choose("Replay");
    assert!(editor.session().debug_stop().is_some());
}

/// A hall with a key, and a vault that needs it. The gate between them opens for the key, or stands open.
fn hall_and_vault(has_gate: bool) -> Level {
    let room = |x: i32| {
        let room = brisk(level! { "##########" "#...P....#" "##########" });
        room.settings(json!({ "world_position": [x, 0] }))
    };
    let vault = room(300).with(exit("out", 8, 1, "end")).settings(json!({ "needs": { "has_key": true } }));
    let gate = has_gate.then(|| ledge_tests::solid("gate", [112, 16, 16, 16]).running("gate"));
    let hall = room(0).with(mark("key", 1, 1)).with(exit("door", 8, 1, "vault")).with_all(gate);
    hall.script("key", "fn on_trigger_enter(me, other) { game.has_key = true; }")
        .file("scripts/gate.rhai", "fn update(me, dt) { if game.has_key { me.active = false; } }")
        .project(json!({ "variables": { "has_key": false } }))
        .scene("vault", vault)
        .scene("end", screen())
}

fn wait_for_room(editor: &mut TestEditor, line: &str) {
    editor.wait_until(line, |editor| {
        editor.harness.get_by_label("World map").accesskit_node().description().is_some_and(|it| it.contains(line))
    });
}

#[test]
fn the_whole_games_route_is_kept_as_a_test() {
    let mut editor = TestEditor::open(&hall_and_vault(true));
    editor.click("Time").choose("Can the whole game be finished?").wait_for("Clear the results");
    editor.choose("Keep as a test").wait_for("1 passed");
}

#[test]
fn the_world_view_says_which_ability_a_room_opens_with() {
    let mut editor = TestEditor::open(&hall_and_vault(true));
    editor.click("World panel").choose("Abilities").choose("Play the game through");
    wait_for_room(&mut editor, "vault: opens with has_key");
}

#[test]
fn the_world_view_shows_how_a_room_is_reached_too_soon() {
    let mut editor = TestEditor::open(&hall_and_vault(false));
    editor.click("World panel").choose("Abilities").choose("Play the game through").wait_for("Clear the results");
    editor.choose("See how");
    assert_eq!(editor.session().world().scene_name(), "vault");
}

#[test]
fn the_world_view_gives_each_rooms_tightest_jump() {
    let placed = |level: Level, x| level.settings(json!({ "world_position": [x, 0] }));
    let mut editor = TestEditor::open(&placed(gap(5), 0).scene("flat", placed(gap(0), 400)));
    editor.click("World panel").choose("Tightest jump");
    wait_for_room(&mut editor, &format!("flat: no jump needed\nmain: {} ticks", jump_window(&gap(5))));
}

#[test]
fn the_solvers_route_is_replaced_by_the_most_forgiving() {
    let mut editor = TestEditor::open(&gap(5));
    editor.choose("Can this level be finished?").wait_for("states searched").choose("Most forgiving");
    editor.wait_for(&format!("{} ticks.", jump_window(&gap(5))));
}

#[test]
fn stopping_a_findings_replay_stays_in_its_scene() {
    let hall = brisk(level! { "######" "#P...#" "######" }).with(exit("door", 4, 1, "cave"));
    let mut editor = TestEditor::open(&hall.scene("cave", pit(4)));
    editor.choose("Playtest panel").choose("All scenes").wait_for("Clear the results");
    editor.choose("Replay").press(Key::F5);
    assert!(editor.session().play.is_none() && editor.session().scene_name() == "cave");
}
