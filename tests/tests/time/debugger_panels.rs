//! The debugger and the running game's values, as they are used in the editor's window.

use egui::Key;
use ledge_tests::{Level, TestEditor, object};
use serde_json::json;

use crate::{debugger::fight, scenes::replay};

fn watching(level: &Level, ticks: u64) -> TestEditor {
    let mut editor = TestEditor::open(level);
    editor.session().watch(&replay(json!({ "inputs": [[ticks, []]] })), Some(ticks));
    editor.frames(2);
    editor
}

fn line(editor: &mut TestEditor) -> Option<usize> {
    Some(editor.session().debug_stop()?.frame()?.call.location.line)
}

#[test]
fn five_clicks_lead_from_the_bosss_health_to_the_line_that_doubled_the_damage() {
    let mut editor = watching(&fight(), 35);
    editor.click("Object Boss").context("Current now", "Who changed this?");
    editor.wait_for("line 14 changes Health.current of Boss from 7.0 to 5.0").frames(3);
    editor.context("damage", "Who changed this?").wait_for("line 12 changes damage from 1 to 2");
}

#[test]
fn a_click_in_the_gutter_sets_a_breakpoint_that_the_buttons_lead_to() {
    let mut editor = watching(&fight(), 35);
    editor.click("Object sword").click("start waits on line 4 for 0.08 s").frames(3);
    editor.click("Gutter 10").click("Debug").choose("Continue backwards");
    editor.wait_until("the breakpoint", |editor| line(editor) == Some(10));
    editor.frames(3).click("Previous line").wait_until("the caller", |editor| line(editor) == Some(6));
}

#[test]
fn a_value_is_changed_for_the_run_in_the_inspector() {
    let mut editor = watching(&fight(), 5);
    editor.click("Object sword").context("Combo now", "Change for this run").frames(2).enter("40 + 2").press(Key::F10);
    assert_eq!(editor.session().evaluate("this.combo").unwrap(), 42.into());
}

#[test]
fn made_objects_are_listed_by_prefab_and_can_be_inspected() {
    let bullet = object("bullet").set(json!({ "name": "Bullet" })).with("Health", json!({ "max": 7 }));
    let gun = "fn update(me, dt) { create(\"prefabs/shot.json\", vec2(0, 0)); }";
    let mut editor = watching(&Level::empty().prefab("shot", [bullet]).with(object("gun")).script("gun", gun), 3);
    editor.click("3 of shot").click("Object Bullet #2");
    assert!(editor.shows("Made in play, from shot.") && editor.shows("Current now"));
    editor.session().seek(1);
    assert!(editor.frames(2).shows("1 of shot"));
}
