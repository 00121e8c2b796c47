//! The solver in conversations.

use ledge_engine::playtest::Expect;
use ledge_tests::{Level, level, solid, trigger};
use ledge_tools::time::solver::{Answer, Goal};
use serde_json::json;

use crate::{
    scenes::{brisk, mark},
    solver::{assert_solved, query, route, search},
};

fn corridor() -> Level {
    let level = level! {
        "########"
        "#P.....#"
        "########"
    };
    brisk(level).project(json!({ "view": [320, 180] })).with(mark("goal", 6, 1))
}

/// A guard who steps aside for one of nine pairs of answers, unless `password` is none of them.
fn guarded(password: &str) -> Level {
    let script = r#"fn on_talk(me, other) {
        for n in 0..3 { say("Guard", `Rule number ${n} is long, and you will hear all of it.`); }
        let answers = [choose(["Owl", "Fox", "Elk"]), ask("Guard", "And then?", ["Oak", "Ash", "Elm"])];
        if answers == PASSWORD { say("Guard", "Pass, friend."); find("gate").destroy(); }
    }"#;
    let guard = trigger("guard", [48, 16, 16, 16]).with("Dialogue", json!({}));
    corridor().with(guard).with(solid("gate", [64, 16, 16, 16])).script("guard", &script.replace("PASSWORD", password))
}

#[test]
fn the_solver_finds_the_answers_that_open_a_gate() {
    assert_solved(&guarded("[2, 1]"));
}

#[test]
fn the_solver_finds_a_line_that_a_test_expects() {
    let expect = Expect { says: vec!["Pass, friend.".into()], ..Expect::default() };
    assert_eq!(route(&guarded("[1, 2]"), &query(Goal::Meet(expect.clone()))).expect.unwrap().says, expect.says);
}

#[test]
fn a_sign_does_not_stop_a_proof() {
    let sign = trigger("sign", [16, 16, 16, 16]).with("Dialogue", json!({ "lines": [{ "text": "Shut" }] }));
    let level = corridor().with(sign).with(solid("gate", [32, 16, 16, 16]));
    // These only add states.
    let level = level.controller(json!({ "coyote_time": 0, "jump_buffer_time": 0 }));
    let level = level.project(json!({ "dialogue": { "letters_per_second": 0, "skip_action": "" } }));
    let report = search(&level, &query(Goal::touch("goal")));
    assert!(matches!(report.answer, Answer::Impossible(_)), "{}", report.headline());
}
