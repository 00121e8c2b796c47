//! Replay files, and replays as tests.

use fastrand::Rng;
use ledge_engine::{
    Input,
    game::saves,
    input::{Actions, Replay},
    playtest::{Expect, Failure, check},
};
use ledge_tests::{Level, level};
use ledge_tools::time::{History, suite};
use serde_json::{Value, json};

use crate::scenes::{COIN, brisk, content, exit, mark, never, random_game, random_inputs, replay};

/// A coin, a pit and an exit.
fn course() -> Level {
    let room = level! {
        "P............#"
        "####...#######"
        "####^^^#######"
    };
    let cave = brisk(level! { "P.^" "###" });
    brisk(room).with(mark("coin", 2, 0)).script("coin", COIN).with(exit("door", 12, 0, "cave")).scene("cave", cave)
}

fn saved(level: &Level, inputs: Value) -> Replay {
    let content = content(level);
    let mut history = History::new(&content, &replay(json!({ "inputs": inputs }))).unwrap();
    history.catch_up(never());
    history.seek(history.end());
    suite::from_history(&history, &content)
}

fn finished_run() -> Replay {
    saved(&course(), json!([[25, ["right"]], [77, ["right", "jump"]]]))
}

#[track_caller]
fn failure(level: &Level, test: &Replay) -> Failure {
    check(&content(level), test).unwrap().expect_err("the test fails")
}

#[test]
fn every_input_survives_its_file() {
    let (rng, actions) = (&mut Rng::with_seed(3), Actions::default());
    let mut inputs = random_inputs(rng, 2000);
    for input in &mut inputs {
        input.pressed = if rng.f32() < 0.05 { input.held } else { input.pressed };
        (input.pointer, input.click) = ((rng.f32() < 0.05).then(|| [rng.i16(..), 7]), rng.f32() < 0.02);
    }
    let beginning =
        replay(json!({ "scene": "a", "entrance": "b", "variables": { "c.d": 1 }, "expect": { "deaths": 2.0 } }));
    let written = beginning.with_inputs(inputs.clone());
    let read = Replay::parse("r.json", written.to_text(&actions).as_bytes(), &actions).unwrap();
    assert_eq!(read.inputs().collect::<Vec<_>>(), inputs);
    assert_eq!(read, written);
}

#[test]
fn a_saved_run_is_a_short_file_that_expects_what_happened() {
    let expected = r#"{
  "format": 1,
  "scene": "main",
  "expect": { "touches": ["door"], "collects": ["coin"], "scenes": ["cave"], "deaths": 0 },
  "inputs": [
    [25, ["right"]],
    [77, ["right", "jump"]]
  ]
}
"#;
    assert_eq!(finished_run().to_text(&Actions::default()), expected);
}

#[test]
fn any_run_passes_as_its_own_test_and_keeps_the_pointer_only_if_it_mattered() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let content = content(&random_game(rng));
        let mut history = History::new(&content, &Replay::default()).unwrap();
        for input in random_inputs(rng, 700) {
            if !saves::wants_to_quit(history.world()) {
                history.step(Input { pointer: Some([rng.i16(0..50), 0]), ..input }, &content);
            }
        }
        let test = suite::from_history(&history, &content);
        assert_eq!(check(&content, &test).unwrap().err(), None, "seed {seed}");
        assert!(test.inputs().all(|input| input.pointer.is_none()));
    }
    let content = content(&course());
    let clicks = replay(json!({ "inputs": [[60, ["right"]], [5, [], { "pointer": [640, 380], "click": true }]] }));
    let mut history = History::new(&content, &clicks).unwrap();
    history.seek(history.end());
    assert!(suite::from_history(&history, &content).input(61).click);
}

#[test]
fn a_route_that_shifts_and_still_succeeds_passes() {
    for (speed, force) in [(120, 300), (140, 300), (112, 340)] {
        let tuned = course().controller(json!({ "speed": speed, "jump_force": force }));
        assert_eq!(check(&content(&tuned), &finished_run()).unwrap().err(), None, "speed {speed}");
    }
}

#[test]
fn a_broken_test_says_when_and_how() {
    let test = finished_run();
    let fell = failure(&course().controller(json!({ "jump_force": 100 })), &test);
    assert!(fell.cause.starts_with("the player died at (") && (40..60).contains(&fell.tick), "{fell}");
    let moved = failure(&course().change("coin", |coin| coin.at(36, -16)), &test);
    assert_eq!(moved.to_string(), "tick 11: never collected \"coin\"; the player came within 10 px");
    let gone = failure(&course().change("coin", |coin| coin.set(json!({ "id": "gem" }))), &test);
    assert!(gone.cause.contains("has no such object"), "{gone}");
    let faulty = failure(&course().file("scripts/coin.rhai", "fn on_trigger_enter(me, other) { 1 / 0 }"), &test);
    assert!(faulty.cause.starts_with("error in scripts/coin.rhai") && faulty.tick == 12, "{faulty}");
}

#[test]
fn a_run_with_no_exit_must_still_get_where_it_got() {
    let level = brisk(level! {
        "P............#"
        "####...#######"
        "####...#######"
        "##############"
    });
    let test = saved(&level, json!([[25, ["right"]], [50, ["right", "jump"]]]));
    assert_eq!(test.expect, Some(Expect { reaches: Some([158.0, 16.0]), ..Expect::default() }));
    assert!(failure(&level.controller(json!({ "jump_force": 100 })), &test).cause.starts_with("never stood near"));
}

#[test]
fn a_fault_in_a_replay_names_its_place() {
    for (fields, place, cause) in [
        (r#""inputs": [[5, ["rihgt"]]]"#, "inputs[0]", "did you mean \"right\""),
        (r#""inputs": [[1, []], [-5, []]]"#, "inputs[1]", "a whole number"),
        (r#""inputs": [[5]]"#, "inputs[0]", "ticks and actions"),
        (r#""inputs": [[5, "right"]]"#, "inputs[0][1]", "expected a sequence"),
        (r#""inputs": [[5, [], { "clik": true }]]"#, "inputs[0][2].clik", "unknown field"),
        (r#""expect": { "touchs": ["a"] }"#, "expect.touchs", "touches"),
    ] {
        let text = format!("{{ \"format\": 1, {fields} }}");
        let problem = Replay::parse("r.json", text.as_bytes(), &Actions::default()).unwrap_err();
        assert!(problem.file == "r.json" && problem.place == place && problem.cause.contains(cause), "{problem}");
    }
}

#[test]
fn a_round_trip_fails_when_the_player_cannot_move() {
    let hall = brisk(level! { "P..........." "############" });
    let test = saved(&hall, json!([[40, ["right"]], [40, ["left"]]]));
    assert!(check(&content(&hall), &test).unwrap().is_ok());
    assert!(failure(&hall.controller(json!({ "speed": 0 })), &test).cause.contains("never stood near"));
}

#[test]
fn an_exit_fails_when_the_scene_behind_it_cannot_start() {
    let cave = brisk(level! { "P.." "###" }).script("player", "fn start(me) { me.no_such_thing(); }");
    assert!(failure(&course().scene("cave", cave), &finished_run()).cause.contains("no_such_thing"));
}
