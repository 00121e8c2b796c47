//! The program `ledge-runtime`, with and without a window.

use std::{thread, time::Duration};

use image::RgbaImage;
use ledge_tests::{Display, Level, eventually, level, object, program};
use serde_json::{Value, json};
use tempfile::TempDir;

pub fn on_disk(level: &Level) -> TempDir {
    let folder = TempDir::new().unwrap();
    level.write(folder.path());
    folder
}

fn corridor() -> Level {
    level! {
        "P....#"
        "######"
    }
}

#[test]
fn a_headless_run_follows_a_replay_and_traces_every_tick() {
    let project = on_disk(&corridor().file("run.json", r#"{ "format": 1, "inputs": [[60, ["right"]]] }"#));
    let mut runtime = program("ledge-runtime");
    runtime.arg(project.path()).args(["--headless", "--ticks", "60", "--trace", "--replay"]);
    let output = runtime.arg(project.path().join("run.json")).output().unwrap();

    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 61);
    assert_eq!(lines[60]["objects"]["player"]["position"], json!([68.0, 2.0]));
    assert_eq!(lines[60]["hash"], format!("{:016x}", corridor().play().hold("right", 60).world.hash()));
}

#[test]
fn a_trace_can_be_of_some_objects_only() {
    let level = corridor().with(object("a").set(json!({ "tags": ["foe"] }))).with(object("b"));
    let project = on_disk(&level);
    let options = ["--headless", "--ticks", "1", "--trace=player,foe,bsos"];
    let output = program("ledge-runtime").args(options).arg(project.path()).output().unwrap();

    let first: Value = serde_json::from_slice(output.stdout.split(|byte| *byte == b'\n').next().unwrap()).unwrap();
    let mut ids: Vec<_> = first["objects"].as_object().unwrap().keys().collect();
    ids.sort();
    assert_eq!(ids, ["a", "player"]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "[WARNING] no object had the id, name or tag \"bsos\"\n");
}

#[test]
fn a_logged_error_is_the_exit_code_on_request() {
    let project = on_disk(&corridor().script("player", "fn start(me) { wait(0.1); log_error(\"late\"); }"));
    let code = |options: &[&str]| {
        program("ledge-runtime").arg(project.path()).arg("--headless").args(options).output().unwrap().status.code()
    };
    assert_eq!(code(&["--ticks", "20"]), Some(0));
    assert_eq!(code(&["--ticks", "2", "--fail-on-error"]), Some(0));
    assert_eq!(code(&["--ticks", "20", "--fail-on-error"]), Some(1));
}

#[test]
fn an_error_names_its_cause_and_exits_1_and_wrong_usage_exits_2() {
    let project = on_disk(&corridor());
    let run = |options: &[&str]| program("ledge-runtime").arg(project.path()).args(options).output().unwrap();

    let unknown = run(&["--headless", "--ticks", "1", "--scene", "mian"]);
    assert_eq!(unknown.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&unknown.stderr).contains("there is no scene \"mian\""));
    assert_eq!(run(&["--ticks", "many"]).status.code(), Some(2));
}

/// The leftmost column that shows the player, which is pure red.
pub fn player_column(picture: &RgbaImage) -> Option<u32> {
    picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [255, 0, 0, 255]).map(|(x, ..)| x).min()
}

#[test]
#[cfg(target_os = "linux")]
fn a_player_runs_hides_resizes_dies_retries_and_quits_in_a_real_window() {
    let level = level! {
        "^..P...#"
        "########"
    }
    .project(json!({ "view": [128, 72], "window": { "width": 256, "height": 144, "title": "Jeu d'été" } }))
    .settings(json!({ "background": "#808080" }))
    .player("SpriteRenderer", json!({ "size": [12, 14], "color": "#ff0000" }))
    .with(object("night").at(0, 56).with("SpriteRenderer", json!({ "size": [16, 16], "color": "#000000" })))
    .with(object("veil").at(0, 56).with("SpriteRenderer", json!({ "size": [16, 16], "color": "#ffffff80" })));
    let project = on_disk(&level);
    let display = Display::start();
    let mut window = display.open(program("ledge-runtime").arg(project.path()));

    let first = window.wait_for("the player", |picture| player_column(picture) == Some(2 * 50));
    assert_eq!(window.title(), "Jeu d'été");
    assert_eq!(first.get_pixel(200, 120).0, [128, 128, 128, 255]);
    assert!(first.get_pixel(8, 120).0[0].abs_diff(128) <= 1, "half-transparent white on black is grey 128");

    window.key("d", true);
    window.wait_for("the player to reach the wall", |picture| player_column(picture) == Some(2 * 100));
    window.key("d", false);

    display.xdotool(&["windowminimize", &window.id]);
    eventually("the hidden game to sleep", || {
        let before = window.processor_time();
        thread::sleep(Duration::from_millis(500));
        (window.processor_time() == before).then_some(())
    });
    display.xdotool(&["windowactivate", "--sync", &window.id]);

    window.resize(404, 216);
    let bar = 10;
    let larger = window.wait_for("a picture at 3×", |picture| player_column(picture) == Some(bar + 3 * 100));
    assert_eq!(larger.get_pixel(bar - 1, 150).0, [0, 0, 0, 255]);

    let die = || {
        window.key("Left", true);
        window.wait_for("the death screen", |picture| picture.get_pixel(380, 150).0[0] < 80);
        window.key("Left", false);
    };
    die();
    window.press("Return");
    window.wait_for("the player back at the start", |picture| player_column(picture) == Some(bar + 3 * 50));

    die();
    window.click(202, 143);
    assert!(window.wait_for_exit().success());
    assert!(!window.errors().contains("[ERROR]"), "{}", window.errors());
}
