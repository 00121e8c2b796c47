//! A game that `ledge export` has made into one program.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use ledge_engine::pack;
use ledge_tests::{Display, Level, png, program, repository};
use serde_json::json;
use tempfile::TempDir;

use super::{built, corridor, player_column};

/// Exports a level, deletes its project, and moves the game to another folder.
fn shipped(level: &Level) -> (TempDir, PathBuf) {
    let (studio, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    level.write(studio.path());
    let (made, moved) = (studio.path().join("out"), home.path().join("My Game"));
    let output = program("ledge").arg("export").arg(studio.path()).arg("--out").arg(&made).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::rename(made, &moved).unwrap();
    (home, moved)
}

/// Runs a program with no display and no way to show a message. Gives its exit code and what it printed.
fn run(program: &Path, options: &[&str], home: &Path) -> (Option<i32>, String) {
    let output = Command::new(program).args(options).env_clear().env("HOME", home).env("PATH", home).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

#[test]
#[cfg(target_os = "linux")]
fn an_exported_game_plays_without_its_project_with_its_title_and_icon_and_goes_full_screen() {
    let window = json!({ "width": 256, "height": 144, "icon": "icon.png" });
    let level = corridor().project(json!({ "window": window })).file("icon.png", png(3, 2, |_, _| [1, 2, 3, 255]));
    let (_home, game) = shipped(&level);
    let display = Display::start();
    let mut window = display.open(Command::new(game).current_dir("/"));

    window.wait_for("the player", |picture| player_column(picture) == Some(2 * 18));
    assert_eq!(window.title(), "Corridor");
    assert!(window.property("_NET_WM_ICON").starts_with(&format!("3, 2, {}", 0xff01_0203_u32)));
    window.key("d", true);
    window.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
    window.key("d", false);

    window.press("F11");
    let full = window.wait_for("a picture at 12×", |picture| player_column(picture) == Some(32 + 12 * 100));
    assert_eq!(full.dimensions(), (1600, 1000));
    window.press("alt+Return");
    window.wait_for("the window as it was", |picture| picture.dimensions() == (256, 144));
    window.press("alt+F4");
    assert!(window.wait_for_exit().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_that_cannot_start_says_why_and_leaves_a_log() {
    let (home, game) = shipped(&corridor());
    let log = |name: &str| fs::read_to_string(home.path().join(format!(".local/share/ledge-games/{name}/log.txt")));
    let (code, said) = run(&game, &[], home.path());
    assert!(code == Some(1) && said.contains("no window can be opened") && said.contains("log.txt"), "{said}");
    assert!(!said.contains(".rs"), "{said}");
    assert!(log("Corridor").unwrap().contains("no window can be opened"));

    assert!(Command::new("truncate").arg("--size=-9").arg(&game).status().unwrap().success());
    assert_eq!(run(&game, &["--headless", "--ticks", "1"], home.path()).0, Some(1));
    assert!(log("My Game").is_err(), "a headless run leaves the player's folder alone");
    assert!(run(&game, &[], home.path()).1.contains("damaged") && log("My Game").unwrap().contains("damaged"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_error_leaves_the_replay_that_leads_to_it_beside_the_log() {
    let level = corridor().script("player", "fn update(me, dt) {\n    if me.x > 60 { this.lives -= 1; }\n}");
    let (_home, game) = shipped(&level);
    let display = Display::start();
    let window = display.open(&mut Command::new(game));
    window.key("d", true);
    let folder = display.home().join(".local/share/ledge-games/Corridor");
    let written = ledge_tests::eventually("the replay", || fs::read(folder.join("fault.json")).ok());
    window.key("d", false);
    assert!(fs::read_to_string(folder.join("log.txt")).unwrap().contains("line 2"));

    let mut session = ledge_tools::session::Session::new(level.document());
    let replay = ledge_engine::input::Replay::parse("fault.json", &written, &session.content().actions).unwrap();
    session.watch(&replay, None);
    let stop = session.debug_stop().unwrap();
    assert_eq!((stop.moment.tick, stop.frames[0].call.location.line), (replay.ticks(), 2));
}

#[test]
fn a_game_stops_with_a_message_when_it_gets_to_a_damaged_scene() {
    let source = "fn start(me) { wait_ticks(20); switch_scene(`zoo`); }";
    let (home, game) = shipped(&corridor().scene("zoo", corridor()).with(ledge_tests::object("a")).script("a", source));
    let (mut bytes, mut files) = (fs::read(&game).unwrap(), super::contents::packed_in(&game));
    bytes.truncate(pack::find(&bytes).unwrap());
    files.insert("scenes/zoo.json", "spoilt");
    fs::write(&game, [bytes, pack::write(&files)].concat()).unwrap();
    assert_eq!(run(&game, &["--headless", "--ticks", "10"], home.path()).0, Some(0));
    let (code, said) = run(&game, &["--headless", "--ticks", "100"], home.path());
    assert!(code == Some(1) && said.contains("damaged") && !said.contains("hash"), "{said}");
}

#[test]
fn the_runtime_holds_its_libraries_notices_and_alone_asks_for_a_project() {
    let home = TempDir::new().unwrap();
    let (code, notices) = run(&built("ledge-runtime"), &["--licences"], home.path());
    assert_eq!(code, Some(0));
    for wanted in ["wgpu v", "rhai v", "Mozilla Public License Version 2.0", "Bitstream Vera", "Permission is hereby"] {
        assert!(notices.contains(wanted), "{wanted}");
    }
    assert!(!notices.contains("egui v") && !notices.contains("ledge-runtime"));
    let (code, said) = run(&built("ledge-runtime"), &[], home.path());
    assert!(code == Some(2) && said.contains("give a project's folder"), "{said}");
}

#[test]
fn an_editor_without_runtimes_says_how_to_get_each_and_does_not_pass_for_one() {
    let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let editor = home.path().join("ledge");
    fs::hard_link(built("ledge"), &editor).unwrap();
    corridor().write(home.path());
    let [project, out, itself] = ["", "out", "ledge"].map(|name| home.path().join(name).display().to_string());
    let export = |more: [&str; 2]| run(&editor, &["export", &project, "--out", &out, more[0], more[1]], home.path()).1;

    assert!(export(["--target", "desktop"]).contains("install ledge-runtime"));
    assert!(export(["--target", "web"]).contains(&format!("./run runtime web \"{}\"", home.path().display())));
    assert!(export(["--runtime", &itself]).contains("is not a runtime"));
}

#[test]
fn a_game_with_a_rust_component_is_exported_only_with_its_own_runtime() {
    let home = TempDir::new().unwrap();
    let [project, game, standard] =
        [repository().join("projects/rust-components"), home.path().join("game"), built("ledge-runtime")]
            .map(|path| path.display().to_string());
    let export = |more: &[&str]| {
        run(&built("magnets-editor"), &[&["export", &project, "--out", &game], more].concat(), home.path())
    };
    let (code, said) = export(&["--runtime", &standard]);
    assert!(code == Some(1) && said.contains("has no component \"Magnet\""), "{said}");

    assert_eq!(export(&[]).0, Some(0));
    let wanted = run(&built("magnets-runtime"), &[&project, "--headless", "--ticks", "90"], home.path());
    assert_eq!(run(Path::new(&game), &["--headless", "--ticks", "90"], home.path()), (Some(0), wanted.1));
}
