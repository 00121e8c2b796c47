//! The profiler, and the engine's marks that feed it.

use std::cell::Cell;

use egui::Key;
use ledge_engine::profile::{Heading, Profile};
use ledge_tests::{Level, TestEditor, object};

use crate::room;

fn scripted() -> Level {
    let spinners = ["a", "b", "c"].map(|id| object(id).running("spin"));
    room().with_all(spinners).file("scripts/spin.rhai", "fn update(me, dt) { me.rotation += 1; }")
}

/// Goes on by a second whenever it is read.
fn counting_clock() -> f64 {
    thread_local!(static READINGS: Cell<f64> = const { Cell::new(0.0) });
    READINGS.replace(READINGS.get() + 1.0)
}

#[test]
fn phases_add_up_to_the_whole_and_timing_changes_nothing() {
    let (mut timed, mut plain, mut profile) = (scripted().play(), scripted().play(), Profile::default());
    let began = counting_clock();
    profile.record(counting_clock, "Rest", || _ = timed.hold("right", 10));
    let ended = counting_clock();
    // The two readings here, and the first and last of the recording, enclose two seconds that are not its own.
    assert_eq!(profile.total_secs(), ended - began - 2.0);
    assert_eq!(plain.hold("right", 10).world.hash(), timed.world.hash());
    assert_eq!(counting_clock(), ended + 1.0, "the clock is not read once it has been given back");

    let entry = |heading, name| profile.entries.iter().find(|e| e.heading == heading && e.name == name).unwrap();
    let script = entry(Heading::Script, "scripts/spin.rhai");
    assert_eq!((script.calls, script.secs), (30, 30.0));
    assert!(entry(Heading::Component, "Script").secs > script.secs);
    assert_eq!(entry(Heading::Phase, "Triggers").calls, 10);
}

#[test]
fn the_panel_shows_phases_components_and_scripts_and_nothing_is_timed_without_it() {
    let mut editor = TestEditor::open(&scripted());
    assert!(editor.press(Key::F5).frames(5).session().profile.is_none());
    editor.click("Profiler panel").frames(5);
    for text in ["Time of Updates", "Time of Culling and sorting", "Time of Rigidbody2D", "Time of scripts/spin.rhai"] {
        assert!(editor.shows(text), "{text}");
    }
    assert!(editor.shows("objects 5 · bodies 1 · colliders 1 · scripts 3"));
    assert!(editor.click("Hold the slowest frame").shows("ms at tick"));
    assert!(editor.click("Assets panel").session().profile.is_none());
}
