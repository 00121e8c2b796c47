//! `ledge jump`, `ledge test`, `ledge solve` and `ledge-runtime --record`.

use std::{fs, path::Path};

use ledge_tests::{Level, program, repository};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    explore::pit,
    playthrough::game,
    slack::{gap, jump_window, over_the_gap},
    solver::walled,
};

fn folder(level: &Level) -> TempDir {
    let folder = TempDir::new().unwrap();
    level.write(folder.path());
    folder
}

/// Runs a command line in a project's folder, and gives all that it printed.
#[track_caller]
fn run(project: &Path, line: &str, status: i32) -> String {
    let mut words = line.split(' ');
    let output = program(words.next().unwrap()).args(words).current_dir(project).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    said
}

#[test]
fn jump_prints_the_measures_the_first_ticks_and_solved_values() {
    let said = run(folder(&walled()).path(), "ledge jump . --height 3.5 --apex 0.35", 0);
    for part in ["47.5 px, 2.97 tiles", "4.75", "-285.00", "give 56.0 px, 3.50 tiles after 0.35 s"] {
        assert!(said.contains(part), "{part} is not in {said}");
    }
}

#[test]
fn a_solution_is_a_test_that_breaks_with_tuning_and_can_be_found_anew() {
    let with_force = |force: u32| walled().controller(json!({ "jump_force": force }));
    let project = folder(&with_force(310));
    run(project.path(), "ledge solve . --goal goal --seconds 300 --out replays/over.json", 0);
    assert!(run(project.path(), "ledge test .", 0).contains("1 passed"));
    with_force(300).write(project.path());
    let said = run(project.path(), "ledge test .", 1);
    assert!(said.contains("FAILED replays/over.json: tick ") && said.contains("never touched \"goal\""), "{said}");
    assert!(run(project.path(), "ledge solve . --like replays/over.json --seconds 300", 4).contains("Impossible"));
    with_force(400).write(project.path());
    run(project.path(), "ledge solve . --like replays/over.json --seconds 300 --out replays/over.json", 0);
    run(project.path(), "ledge test .", 0);
}

#[test]
fn test_prints_each_presss_window_as_json() {
    let project = folder(&gap(5).file("replays/a.json", over_the_gap().to_text(&Default::default())));
    let said: serde_json::Value = serde_json::from_str(&run(project.path(), "ledge test . --slack --json", 0)).unwrap();
    let test = &said["tests"][0];
    assert_eq!((&test["name"], &test["passed"]), (&json!("replays/a.json"), &json!(true)));
    let window = jump_window(&gap(5));
    assert_eq!(test["presses"][1], json!({ "tick": 54, "action": "jump", "window": window }));
}

#[test]
fn test_lists_the_presses_that_need_timing() {
    let project = folder(&gap(5).file("replays/a.json", over_the_gap().to_text(&Default::default())));
    let said = run(project.path(), "ledge test . --slack", 0);
    assert!(said.contains(&format!("tick    54  jump       {} ticks", jump_window(&gap(5)))), "{said}");
}

#[test]
fn solve_writes_the_most_forgiving_route_as_a_test() {
    let project = folder(&gap(4));
    let said = run(project.path(), "ledge solve . --forgiving --seconds 300 --out replays/a.json", 0);
    assert!(said.contains("The tightest press"), "{said}");
    run(project.path(), "ledge test .", 0);
}

#[test]
fn solve_tells_running_out_of_time_from_bad_questions() {
    let project = folder(&walled().controller(json!({ "accel_rate": 7 })));
    assert!(run(project.path(), "ledge solve . --goal goal --seconds 0.3", 3).contains("Not found in "));
    for (options, status, cause) in [
        ("--goal gaol", 1, "did you mean \"goal\""),
        ("--goal map", 1, "is_trigger"),
        ("--seconds 5", 1, "has no exit"),
        ("--goal goal --scene nowhere", 1, "no scene \"nowhere\""),
        ("--goal goal --entrance door", 1, "no object \"door\""),
        ("--goal goal --set player.PlayerController.sped=3", 1, "did you mean \"speed\""),
        ("--set speed", 2, "NAME=VALUE"),
        ("--seconds nan", 2, "number of seconds"),
    ] {
        let said = run(project.path(), &format!("ledge solve . {options}"), status);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_replay_that_cannot_be_a_test_fails_and_the_others_still_run() {
    let level = (walled().file("replays/a.json", "{"))
        .file("replays/b.json", r#"{ "format": 1, "expects": { "touches": ["goal"] } }"#)
        .file("replays/c.json", r#"{ "format": 1, "inputs": [[1e18, []]] }"#)
        .file("replays/deep/d.json", r#"{ "format": 1, "inputs": [[9, ["left"]]] }"#);
    let said = run(folder(&level).path(), "ledge test .", 1);
    for part in ["a.json: line 1", "did you mean \"expect\"", "at most", "ok     replays/deep/d.json", "3 of 4 failed"]
    {
        assert!(said.contains(part), "{part} is not in {said}");
    }
}

#[test]
fn the_runtime_records_a_run_that_plays_back_to_the_same_state() {
    let project = folder(&walled());
    fs::write(project.path().join("in.json"), r#"{ "format": 1, "inputs": [[9, ["right"]], [20, ["jump"]]] }"#)
        .unwrap();
    let played =
        run(project.path(), "ledge-runtime . --headless --ticks 40 --replay in.json --record replays/bug.json", 0);
    assert_eq!(run(project.path(), "ledge-runtime . --headless --ticks 40 --replay replays/bug.json", 0), played);
    run(project.path(), "ledge test .", 0);
    let said = run(project.path(), "ledge-runtime . --headless --ticks 1 --record in.json/out.json", 1);
    assert!(said.contains("cannot be written"), "{said}");
}

#[test]
fn the_sample_projects_pass_their_tests() {
    let folders = fs::read_dir(repository().join("projects")).unwrap().map(|entry| entry.unwrap().path());
    // A game with components of its own tests itself.
    for project in folders.filter(|folder| !folder.join("Cargo.toml").exists()) {
        assert!(run(&project, "ledge test .", 0).contains(" passed"));
    }
}

#[test]
fn explore_fails_with_a_replay_of_what_it_finds() {
    let project = folder(&pit(5));
    let said = run(project.path(), "ledge explore . --scene main --seconds 3000 --out found --json", 1);
    let finding = &serde_json::from_str::<serde_json::Value>(&said).unwrap()["findings"][0];
    assert_eq!([&finding["kind"], &finding["scene"]], ["trap", "main"]);
    let replay = finding["replay"].as_str().unwrap();
    run(project.path(), &format!("ledge-runtime . --headless --ticks 1 --replay {replay}"), 0);
}

#[test]
fn explore_passes_once_what_it_finds_is_marked_as_intended() {
    let level = pit(5).settings(json!({ "intended": [{ "kind": "trap", "position": [80, 150] }] }));
    assert!(run(folder(&level).path(), "ledge explore . --seconds 3000", 0).contains("Marked as intended: 1."));
}

#[test]
fn a_playthrough_is_a_test() {
    let project = folder(&game(64));
    let said = run(project.path(), "ledge playthrough . --map --seconds 3000 --out replays/all.json", 0);
    assert!(said.contains("tower: opens with key"), "{said}");
    assert!(run(project.path(), "ledge test .", 0).contains("1 passed"));
}

#[test]
fn a_route_is_not_written_over_a_scene() {
    let project = folder(&pit(0));
    let scene = || fs::read(project.path().join("scenes/main.json")).unwrap();
    let before = scene();
    for command in ["solve", "playthrough"] {
        let said = run(project.path(), &format!("ledge {command} . --out scenes/main.json"), 1);
        assert!(said.contains("is not a replay") && scene() == before, "{said}");
    }
}

#[test]
fn a_playthrough_fails_if_a_room_can_be_reached_too_soon() {
    let said = run(folder(&game(44)).path(), "ledge playthrough . --seconds 3000", 1);
    assert!(said.contains("\"tower\" can be reached without key"), "{said}");
}
