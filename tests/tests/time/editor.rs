//! The time tools as they are used in the editor's window.

use egui::{Event, Key, Modifiers};
use ledge_engine::game::scenes;
use ledge_tests::{Level, TestEditor, level};
use ledge_tools::time::MarkKind;
use serde_json::json;

use crate::{
    scenes::{brisk, exit},
    solver::walled,
};

fn tick(editor: &mut TestEditor) -> u64 {
    editor.session().world().tick()
}

fn hold_until(editor: &mut TestEditor, key: Key, last_tick: u64) {
    editor.key(key, key, true).wait_until("the tick", |editor| tick(editor) >= last_tick);
}

fn set_jump_force(editor: &mut TestEditor, force: u32) {
    let address = editor.session().component_address("player", "PlayerController");
    assert!(editor.session().set(&address, "jump_force", Some(force.into())));
    editor.frames(2);
}

fn ghost_dies(editor: &mut TestEditor) -> bool {
    let end = editor.session().history().unwrap().end();
    editor.wait_until("the ghost", |editor| editor.workspace().viewport.ghosts[0].future.path.at(end).is_some());
    editor.workspace().viewport.ghosts[0].future.marks.iter().any(|mark| mark.kind == MarkKind::Death)
}

/// Plays a jump that falls short, and pauses.
fn miss_the_jump(editor: &mut TestEditor) {
    editor.press(Key::F5);
    hold_until(editor, Key::D, 18);
    hold_until(editor, Key::Space, 100);
    editor.key(Key::D, Key::D, false).key(Key::Space, Key::Space, false).press(Key::F9);
    assert!(editor.session().world().is_player_dead());
}

fn gap() -> Level {
    brisk(level! {
        "P....................#"
        "###.......############"
        "###^^^^^^^############"
    })
}

#[test]
fn a_missed_jump_is_rewound_tuned_resumed_and_saved_as_a_test() {
    let mut editor = TestEditor::open(&gap());
    miss_the_jump(&mut editor);
    let (end, track) = (tick(&mut editor), editor.rect("Timeline"));
    editor.drag(track.center(), track.left_center() + egui::vec2(15.0, 0.0));
    let rewound = tick(&mut editor);
    assert!((2..15).contains(&rewound), "{rewound}");
    editor.holding(Modifiers::SHIFT, |editor| editor.press(Key::F10));
    assert_eq!(tick(&mut editor), rewound - 1);
    assert!(ghost_dies(&mut editor));
    set_jump_force(&mut editor, 500);
    assert!(!ghost_dies(&mut editor) && editor.workspace().viewport.ghosts[0].former.is_some());
    editor.press(Key::F9);
    editor.wait_until("the end of the recording", |editor| editor.session().play.as_ref().unwrap().paused);
    assert!(tick(&mut editor) == end && !editor.session().world().is_player_dead());
    editor.choose("Save as a test");
    editor.wait_for("1 passed");
    assert!(editor.on_disk("replays/main-1.json").contains("\"reaches\""));
}

#[test]
fn a_key_takes_over_from_the_recording_but_not_one_tapped_while_paused() {
    let mut editor = TestEditor::open(&gap());
    miss_the_jump(&mut editor);
    let end = tick(&mut editor);
    editor.session().seek(5);
    editor.press(Key::Space);
    editor.press(Key::F9);
    editor.wait_until("some recorded ticks", |editor| tick(editor) > 8);
    assert_eq!(editor.session().history().unwrap().end(), end);
    hold_until(&mut editor, Key::A, 20);
    assert_eq!(editor.session().history().unwrap().end(), tick(&mut editor));
}

#[test]
fn the_last_run_outlasts_stop_and_rewinding_undoes_no_edit() {
    let mut editor = TestEditor::open(&gap());
    miss_the_jump(&mut editor);
    set_jump_force(&mut editor, 123);
    editor.press(Key::F5);
    assert!(editor.session().play.is_none() && editor.session().last_run.as_ref().unwrap().route().at(30).is_some());
    editor.choose("Step back");
    assert!(editor.session().play.as_ref().unwrap().is_rewound());
    let address = editor.session().component_address("player", "PlayerController");
    assert_eq!(editor.session().value(&address, "jump_force"), 123);
}

#[test]
fn the_jump_lab_solves_a_jump_as_one_edit_that_can_be_undone() {
    let mut editor = TestEditor::open(&gap());
    editor.choose("Jump lab panel");
    editor.wait_for("47.5 px, 2.97 tiles");
    editor.focus("tiles high");
    editor.send(Event::Text("3.5".into()));
    editor.press(Key::Enter);
    editor.choose("Solve the jump");
    editor.wait_for("56.0 px, 3.50 tiles");
    editor.choose("Undo");
    editor.choose("Ticks");
    editor.wait_for("-285.00");
}

#[test]
fn a_broken_test_opens_at_its_tick_and_gets_a_new_route() {
    let test = json!({ "format": 1, "expect": { "reaches": [200, 16] }, "inputs": [[100, ["right"]]] });
    let mut editor =
        TestEditor::open(&gap().controller(json!({ "jump_force": 500 })).file("replays/gap.json", test.to_string()));
    editor.choose("Tests panel");
    editor.wait_for("1 of 1 failed");
    editor.choose("replays/gap.json");
    assert!(ledge_engine::playtest::death(editor.session().world()).is_some());
    editor.choose("Find a new route");
    editor.choose("Replace replays/gap.json");
    editor.wait_for("1 passed");
    set_jump_force(&mut editor, 100);
    editor.wait_for("1 of 1 failed");
}

#[test]
fn the_solver_answers_in_its_panel_and_the_route_can_be_watched() {
    let level = walled().controller(json!({ "jump_force": 330 })).with(exit("out", 5, 4, "next")).scene("next", gap());
    let mut editor = TestEditor::open(&level);
    editor.choose("Can this level be finished?");
    editor.choose("Watch");
    editor.wait_until("the exit", |editor| scenes::next_scene(editor.session().world()) == Some("next"));
    editor.press(Key::F5);
    set_jump_force(&mut editor, 300);
    editor.wait_for("before your last edit");
    editor.choose("Search");
    editor.wait_for("The player cannot leave the scene");
}

#[test]
fn a_search_can_be_cancelled_and_a_bad_question_is_explained() {
    let level = walled().controller(json!({ "accel_rate": 7 }));
    let mut editor = TestEditor::open(&level);
    editor.choose("Can this level be finished?");
    editor.wait_for("has no exit");
    editor.choose("Goal");
    editor.choose("goal");
    editor.choose("Search");
    editor.choose("Cancel");
    editor.wait_for("Stopped after");
}

#[test]
fn a_dropped_recording_plays_and_its_fields_can_be_plotted() {
    let mut editor = TestEditor::open(&gap().file("bug.json", r#"{ "format": 1, "inputs": [[9, ["jump"]]] }"#));
    editor.drop_path(&editor.path("bug.json"));
    editor.choose("Plot panel");
    editor.wait_for("-165.000");
    assert_eq!(tick(&mut editor), 9);
}

/// Watches the missed jump again from tick 5, and gives the recording's length.
fn watch_again(editor: &mut TestEditor) -> u64 {
    miss_the_jump(editor);
    let end = tick(editor);
    editor.session().seek(5);
    editor.press(Key::F9);
    end
}

#[test]
fn the_modifiers_of_a_shortcut_do_not_take_over() {
    let mut editor = TestEditor::open(&gap());
    let end = watch_again(&mut editor);
    for key in [Key::ShiftLeft, Key::ControlLeft] {
        editor.key(key, key, true);
        editor.frames(3);
    }
    editor.ctrl(Key::W);
    editor.holding(Modifiers::COMMAND | Modifiers::SHIFT, |editor| editor.press(Key::P));
    assert!(tick(&mut editor) > 8);
    assert_eq!(editor.session().history().unwrap().end(), end);
}

#[test]
fn undo_brings_back_a_recording_that_was_taken_over_and_redo_the_new_play() {
    let mut editor = TestEditor::open(&gap());
    let inputs = |editor: &mut TestEditor| {
        let session = editor.session();
        session.history().unwrap().replay(session.content())
    };
    watch_again(&mut editor);
    let recording = inputs(&mut editor);
    hold_until(&mut editor, Key::A, 20);
    editor.key(Key::A, Key::A, false);
    editor.press(Key::F9);
    let new_play = inputs(&mut editor);
    assert_ne!(new_play, recording);
    editor.ctrl(Key::Z);
    assert_eq!(inputs(&mut editor), recording);
    editor.ctrl(Key::Y);
    assert_eq!(inputs(&mut editor), new_play);
}

#[test]
fn replacing_a_tests_route_can_be_undone() {
    let test = json!({ "format": 1, "expect": { "reaches": [200, 16] }, "inputs": [[100, ["right"]]] }).to_string();
    let mut editor = TestEditor::open(&gap().controller(json!({ "jump_force": 500 })).file("replays/gap.json", &test));
    editor.choose("Tests panel");
    editor.choose("Find a new route");
    editor.choose("Replace replays/gap.json");
    editor.wait_for("1 passed");
    editor.choose("Undo");
    editor.wait_for("1 of 1 failed");
    editor.ctrl(Key::S);
    assert_eq!(editor.on_disk("replays/gap.json"), test);
}
