//! A player's progress, on the disk and in a browser.

use std::fs;

use ledge_editor::export::Preview;
use ledge_tests::{Browser, Display, Level, eventually, program};
use serde_json::json;
use tempfile::TempDir;

use super::{corridor, web::site};

/// Counts its own starts, and says the count.
fn counter() -> Level {
    let script = "fn start(me) { game.starts += 1; save_progress(); me.after(0.1, `say`); }
        fn say(me) { log_info(`start ${game.starts}.`); }";
    corridor()
        .project(json!({ "variables": { "starts": 0 }, "lasting_variables": ["starts"] }))
        .script("player", script)
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_outlives_the_window_is_set_aside_when_damaged_and_is_left_alone_by_trial_runs() {
    let (project, display) = (TempDir::new().unwrap(), Display::start());
    counter().file("run.json", r#"{ "format": 1, "inputs": [] }"#).write(project.path());
    let file = |name: &str| display.home().join(".local/share/ledge-games/Corridor").join(name);
    let play = |options: &[&str], key: Option<&str>| {
        let mut window = display.open(program("ledge-runtime").current_dir(project.path()).arg(".").args(options));
        eventually("the count", || window.errors().contains("start ").then_some(()));
        key.inspect(|key| window.press(key));
        window.press("alt+F4");
        assert!(window.wait_for_exit().success());
        window.errors()
    };
    assert!(play(&[], None).contains("start 1."));
    assert!(play(&["--record", "second.json"], None).contains("start 2."));

    let saved = fs::read(file("save.json")).unwrap();
    assert!(play(&["--scene", "main"], None).contains("start 1."));
    assert!(play(&["--replay", "run.json"], None).contains("start 1."));
    for (options, wanted) in [(&[][..], "start 1."), (&["--replay", "second.json"], "start 2.")] {
        let mut headless = program("ledge-runtime");
        headless.current_dir(project.path()).env("HOME", display.home()).env_remove("XDG_DATA_HOME");
        let output = headless.args([".", "--headless", "--ticks", "30"]).args(options).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(wanted));
    }
    assert_eq!(fs::read(file("save.json")).unwrap(), saved);

    let damaged = [&saved[..saved.len() / 2], br#"{ "format": 1, "place": 3 }"#];
    for bytes in damaged {
        fs::write(file("save.json"), bytes).unwrap();
        let said = play(&[], None);
        assert!(said.contains("set aside") && said.contains("start 1."), "{said}");
    }
    assert_eq!(["save.damaged-1.json", "save.damaged-2.json"].map(|name| fs::read(file(name)).unwrap()), damaged);

    let (ours, newer) = (fs::read(file("save.json")).unwrap(), br#"{ "format": 99 }"#);
    fs::write(file("save.json"), newer).unwrap();
    assert!(play(&[], None).contains("newer version"));
    assert_eq!(fs::read(file("save.json")).unwrap(), newer);
    fs::write(file("save.json"), ours).unwrap();

    assert!(play(&[], Some("F11")).contains("start 2."));
    let window = display.open(program("ledge-runtime").arg(project.path()));
    window.wait_for("the whole screen, as it was left", |picture| picture.width() == 1600);
}

#[test]
#[cfg(target_os = "linux")]
fn closing_the_window_saves_as_quitting_does() {
    let (project, display) = (TempDir::new().unwrap(), Display::start());
    let script = "fn start(me) { game.starts += 1; log_info(`start ${game.starts}.`); }";
    counter().file("scripts/player.rhai", script).write(project.path());
    for wanted in ["start 1.", "start 2."] {
        let mut window = display.open(program("ledge-runtime").arg(project.path()));
        window.wait_for("the player", |picture| super::player_column(picture).is_some());
        window.press("alt+F4");
        assert!(window.wait_for_exit().success());
        assert!(window.errors().contains(wanted), "{}", window.errors());
    }
}

#[test]
fn a_browser_keeps_the_save_and_sets_a_damaged_one_aside() {
    let (preview, browser) = (Preview::start(site(&counter())).unwrap(), Browser::start(256, 144, false));
    let play = |options: &str| {
        browser.open(&(preview.url.clone() + options));
        eventually("the count", || Some(browser.console()).filter(|said| said.contains("start ")))
    };
    assert!(play("").contains("start 1."));
    assert!(play("#scene=main").contains("start 1."));
    assert!(play("").contains("start 2."));
    browser.ask("localStorage['ledge-games/Corridor/save.json'] = '{ \"vari'");
    assert!(play("").contains("start 1."));
    assert_eq!(browser.ask("localStorage['ledge-games/Corridor/save.damaged-1.json']"), "{ \"vari");
}
