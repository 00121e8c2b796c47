//! The time tools as they are used in the editor's window.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};
use ledge_editor::{Editor, Workspace, session::Session, time::MarkKind};
use ledge_engine::{Document, Registry};
use ledge_tests::{Level, eventually, level};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    scenes::{brisk, exit},
    solver::walled,
};

struct Desk {
    ui: Harness<'static, Editor>,
    folder: TempDir,
}

impl Desk {
    fn open(level: &Level) -> Self {
        let folder = TempDir::new().unwrap();
        level.write(folder.path());
        let document = Document::open(folder.path(), Registry::standard()).unwrap();
        // The dock's splitters have no names.
        let builder =
            Harness::builder().with_accessibility_check(false).with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let mut ui = builder.build_eframe(|context| Editor::new(context, Registry::standard(), Some(document), None));
        ui.run_steps(3);
        Self { ui, folder }
    }

    fn workspace(&mut self) -> &mut Workspace {
        self.ui.state_mut().workspace.as_mut().unwrap()
    }

    fn session(&mut self) -> &mut Session {
        &mut self.workspace().session
    }

    fn tick(&mut self) -> u64 {
        self.session().world().tick()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.ui.run_steps(2);
    }

    fn hold_until(&mut self, key: Key, tick: u64) {
        self.ui.key_down(key);
        self.until("the tick", |desk| desk.tick() >= tick);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.until(label, |desk| desk.ui.query_all_by_label(label).next().is_some());
        self.ui.get_all_by_label(label).last().unwrap().click();
        self.ui.run_steps(3);
    }

    #[track_caller]
    fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        eventually(what, || (0..20).any(|_| is_so(self) || (self.ui.step(), false).1).then_some(()));
    }

    #[track_caller]
    fn read(&mut self, text: &str) {
        self.until(text, |desk| desk.ui.query_all_by_label_contains(text).next().is_some());
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.ui.event(event);
            self.ui.run_steps(2);
        }
    }

    fn set_jump_force(&mut self, force: u32) {
        let address = self.session().component_address("player", "PlayerController");
        assert!(self.session().set(&address, "jump_force", Some(force.into())));
        self.ui.run_steps(2);
    }

    fn ghost_dies(&mut self) -> bool {
        let end = self.session().history().unwrap().end();
        self.until("the ghost", |desk| desk.workspace().viewport.ghosts[0].future.path.at(end).is_some());
        self.workspace().viewport.ghosts[0].future.marks.iter().any(|mark| mark.kind == MarkKind::Death)
    }

    /// Plays a jump that falls short, and pauses.
    fn miss_the_jump(&mut self) {
        self.press(Modifiers::NONE, Key::F5);
        self.hold_until(Key::D, 18);
        self.hold_until(Key::Space, 100);
        self.ui.key_up(Key::D);
        self.ui.key_up(Key::Space);
        self.press(Modifiers::NONE, Key::F9);
        assert!(self.session().world().death_screen().is_some());
    }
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
    let mut desk = Desk::open(&gap());
    desk.miss_the_jump();
    let (end, track) = (desk.tick(), desk.ui.get_by_label("Timeline").rect());
    desk.drag(track.center(), track.left_center() + egui::vec2(15.0, 0.0));
    let rewound = desk.tick();
    assert!((2..15).contains(&rewound), "{rewound}");
    desk.press(Modifiers::SHIFT, Key::F10);
    assert_eq!(desk.tick(), rewound - 1);
    assert!(desk.ghost_dies());
    desk.set_jump_force(500);
    assert!(!desk.ghost_dies() && desk.workspace().viewport.ghosts[0].former.is_some());
    desk.press(Modifiers::NONE, Key::F9);
    desk.until("the end of the recording", |desk| desk.session().play.as_ref().unwrap().paused);
    assert!(desk.tick() == end && desk.session().world().death_screen().is_none());
    desk.click("Save as a test");
    desk.read("1 passed");
    assert!(fs::read_to_string(desk.folder.path().join("replays/main-1.json")).unwrap().contains("\"reaches\""));
}

#[test]
fn a_key_takes_over_from_the_recording_but_not_one_tapped_while_paused() {
    let mut desk = Desk::open(&gap());
    desk.miss_the_jump();
    let end = desk.tick();
    desk.session().seek(5);
    desk.press(Modifiers::NONE, Key::Space);
    desk.press(Modifiers::NONE, Key::F9);
    desk.until("some recorded ticks", |desk| desk.tick() > 8);
    assert_eq!(desk.session().history().unwrap().end(), end);
    desk.hold_until(Key::A, 20);
    assert_eq!(desk.session().history().unwrap().end(), desk.tick());
}

#[test]
fn the_last_run_outlasts_stop_and_rewinding_undoes_no_edit() {
    let mut desk = Desk::open(&gap());
    desk.miss_the_jump();
    desk.set_jump_force(123);
    desk.press(Modifiers::NONE, Key::F5);
    assert!(desk.session().play.is_none() && desk.session().last_run.as_ref().unwrap().route().at(30).is_some());
    desk.click("Step back");
    assert!(desk.session().play.as_ref().unwrap().is_rewound());
    let address = desk.session().component_address("player", "PlayerController");
    assert_eq!(desk.session().value(&address, "jump_force"), 123);
}

#[test]
fn the_jump_lab_solves_a_jump_as_one_edit_that_can_be_undone() {
    let mut desk = Desk::open(&gap());
    desk.click("Jump lab panel");
    desk.read("47.5 px, 2.97 tiles");
    desk.ui.get_all_by_label("tiles high").next().unwrap().focus();
    desk.ui.run_steps(2);
    desk.ui.event(Event::Text("3.5".into()));
    desk.press(Modifiers::NONE, Key::Enter);
    desk.click("Solve the jump");
    desk.read("56.0 px, 3.50 tiles");
    desk.click("Undo");
    desk.click("Ticks");
    desk.read("-285.00");
}

#[test]
fn a_broken_test_opens_at_its_tick_and_gets_a_new_route() {
    let test = json!({ "format": 1, "expect": { "reaches": [200, 16] }, "inputs": [[100, ["right"]]] });
    let mut desk =
        Desk::open(&gap().controller(json!({ "jump_force": 500 })).file("replays/gap.json", test.to_string()));
    desk.click("Tests panel");
    desk.read("1 of 1 failed");
    desk.click("replays/gap.json");
    assert!(ledge_engine::playtest::death(desk.session().world()).is_some());
    desk.click("Find a new route");
    desk.click("Replace replays/gap.json");
    desk.read("1 passed");
    desk.set_jump_force(100);
    desk.read("1 of 1 failed");
}

#[test]
fn the_solver_answers_in_its_panel_and_the_route_can_be_watched() {
    let level = walled().controller(json!({ "jump_force": 330 })).with(exit("out", 5, 4, "next")).scene("next", gap());
    let mut desk = Desk::open(&level);
    desk.click("Can this level be finished?");
    desk.click("Watch");
    desk.until("the exit", |desk| desk.session().world().next_scene() == Some("next"));
    desk.press(Modifiers::NONE, Key::F5);
    desk.set_jump_force(300);
    desk.read("before your last edit");
    desk.click("Search");
    desk.read("The player cannot leave the scene");
}

#[test]
fn a_search_can_be_cancelled_and_a_bad_question_is_explained() {
    let level = walled().controller(json!({ "accel_rate": 7 }));
    let mut desk = Desk::open(&level);
    desk.click("Can this level be finished?");
    desk.read("has no exit");
    desk.click("Goal");
    desk.click("goal");
    desk.click("Search");
    desk.click("Cancel");
    desk.read("Stopped after");
}

#[test]
fn a_dropped_recording_plays_and_its_fields_can_be_plotted() {
    let mut desk = Desk::open(&gap().file("bug.json", r#"{ "format": 1, "inputs": [[9, ["jump"]]] }"#));
    let (ctx, file) = (desk.ui.ctx.clone(), desk.folder.path().join("bug.json"));
    desk.ui.state_mut().drop_path(&ctx, &file);
    desk.click("Plot panel");
    desk.read("-165.000");
    assert_eq!(desk.tick(), 9);
}

/// Watches the missed jump again from tick 5, and gives the recording's length.
fn watch_again(desk: &mut Desk) -> u64 {
    desk.miss_the_jump();
    let end = desk.tick();
    desk.session().seek(5);
    desk.press(Modifiers::NONE, Key::F9);
    end
}

#[test]
fn the_modifiers_of_a_shortcut_do_not_take_over() {
    let mut desk = Desk::open(&gap());
    let end = watch_again(&mut desk);
    for key in [Key::ShiftLeft, Key::ControlLeft] {
        desk.ui.key_down(key);
        desk.ui.run_steps(3);
    }
    desk.press(Modifiers::COMMAND, Key::W);
    desk.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    assert!(desk.tick() > 8);
    assert_eq!(desk.session().history().unwrap().end(), end);
}

#[test]
fn undo_brings_back_a_recording_that_was_taken_over_and_redo_the_new_play() {
    let mut desk = Desk::open(&gap());
    let inputs = |desk: &mut Desk| {
        let session = desk.session();
        session.history().unwrap().replay(session.content())
    };
    watch_again(&mut desk);
    let recording = inputs(&mut desk);
    desk.hold_until(Key::A, 20);
    desk.ui.key_up(Key::A);
    desk.press(Modifiers::NONE, Key::F9);
    let new_play = inputs(&mut desk);
    assert_ne!(new_play, recording);
    desk.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(inputs(&mut desk), recording);
    desk.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(inputs(&mut desk), new_play);
}

#[test]
fn replacing_a_tests_route_can_be_undone() {
    let test = json!({ "format": 1, "expect": { "reaches": [200, 16] }, "inputs": [[100, ["right"]]] }).to_string();
    let mut desk = Desk::open(&gap().controller(json!({ "jump_force": 500 })).file("replays/gap.json", &test));
    desk.click("Tests panel");
    desk.click("Find a new route");
    desk.click("Replace replays/gap.json");
    desk.read("1 passed");
    desk.click("Undo");
    desk.read("1 of 1 failed");
    desk.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(desk.folder.path().join("replays/gap.json")).unwrap(), test);
}
