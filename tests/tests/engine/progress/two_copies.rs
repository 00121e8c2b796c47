//! Two copies of a game that store one save.

use ledge_engine::game::saves::{self, Merged, Progress};
use serde_json::{Value, json};

use super::{adventure, reopened, saved};

fn progress(fields: Value) -> Progress {
    serde_json::from_value(fields).unwrap()
}

fn merged(base: &Value, ours: &Value, theirs: &Value) -> (Progress, bool) {
    let [base, ours, theirs] = [base, ours, theirs].map(|fields| progress(fields.clone()));
    let Merged { progress, replaces_theirs } = ours.merged(&base, &theirs, &["best".into()]);
    (progress, replaces_theirs)
}

#[test]
fn a_change_of_volume_keeps_the_other_copys_game_and_options() {
    let ours = json!({ "options": { "volumes": { "master": 0.9 } } });
    let mut theirs = json!({ "place": { "scene": "b" }, "variables": { "coins": 3, "best": 99 } });
    theirs["options"] = json!({ "volumes": { "music": 0.5 }, "keys": { "jump": ["Z"] } });
    let found = merged(&json!({}), &ours, &theirs);
    theirs["options"]["volumes"]["master"] = json!(0.9);
    assert_eq!(found, (progress(theirs), false));
}

#[test]
fn the_game_that_was_played_last_wins_as_a_whole() {
    let early =
        json!({ "variables": { "coins": 1 }, "memory": { "a": { "coin": { "taken": true } } }, "played_at": 5 });
    let late = json!({ "place": { "scene": "b" }, "played_at": 9 });
    assert_eq!(merged(&json!({}), &early, &late), (progress(late.clone()), false));
    assert_eq!(merged(&json!({}), &late, &early), (progress(late), true));
}

#[test]
fn a_best_score_from_the_other_copy_outlives_our_game() {
    let ours = json!({ "variables": { "coins": 1, "best": 5.0 }, "played_at": 9 });
    let (base, theirs) = (json!({ "variables": { "best": 5 } }), json!({ "variables": { "best": 99 } }));
    assert_eq!(json!(merged(&base, &ours, &theirs).0.variables), json!({ "coins": 1, "best": 99 }));
}

#[test]
fn a_title_screen_takes_on_what_the_other_copy_has_saved() {
    let mut game = reopened(&adventure(), Progress::default());
    saves::reload_progress(&mut game.world, &saved());
    game.wait(1).click("Continue").wait(20);
    assert_eq!((game.world.scene_name(), game.variable("score")), ("cave", json!(1.0)));
}
