//! The editor and its commands on Windows.

use std::{fs, path::Path, process::Command};

use image::RgbaImage;
use ledge_engine::{Document, Registry};
use ledge_tests::{Display, Level, Window, Wine, eventually, object, program, windows_program};
use serde_json::{Value, json};

use super::run;
use crate::room;

const PROJECT: &str = r"C:\Jeux été\My game";
const GREEN: [u8; 3] = [0, 255, 0];

fn folder(wine: &Wine) -> std::path::PathBuf {
    wine.drive_c().join("Jeux été/My game")
}

fn ledge(wine: &Wine, arguments: &[&str]) -> Command {
    let mut command = wine.command(windows_program("ledge"));
    command.args(arguments);
    command
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

fn with_square(color: &str) -> Level {
    room().with(object("square").at(400, 100).with("SpriteRenderer", json!({ "size": [100, 100], "color": color })))
}

#[track_caller]
fn wait_for_square(window: &Window, color: [u8; 3]) -> RgbaImage {
    window.wait_for("the square", |picture| picture.pixels().filter(|pixel| pixel.0[..3] == color).count() > 2000)
}

#[track_caller]
fn wait_for_title(window: &Window, start: &str) {
    eventually(start, || window.title().starts_with(start).then_some(()));
}

/// Each dialog must be there before its text is typed. Either dims the green square, and the second has a blue button.
fn rename_scene(display: &Display, window: &Window, name: &str) {
    let count = |picture: &RgbaImage, color: [u8; 3]| picture.pixels().filter(|pixel| pixel.0[..3] == color).count();
    wait_for_square(window, GREEN);
    window.press("ctrl+shift+p");
    window.wait_for("the list of commands", |picture| count(picture, GREEN) == 0);
    display.xdotool(&["type", "Rename scene"]);
    window.press("Return");
    window.wait_for("the Rename button", |picture| (800..2500).contains(&count(picture, [53, 94, 140])));
    display.xdotool(&["type", name]);
    window.press("Return");
}

#[test]
fn a_new_project_is_exported_and_plays_as_on_linux() {
    let display = Display::start();
    let wine = Wine::install(&display);
    for arguments in [&["new", PROJECT][..], &["check", PROJECT], &["export", PROJECT, "--out", r"C:\Out\Game"]] {
        let (is_done, said) = run(&mut ledge(&wine, arguments));
        assert!(is_done && !said.contains(r"\\?\"), "{arguments:?}: {said}");
    }
    let ticks = ["--headless", "--ticks", "120"];
    let state = |command: &mut Command| serde_json::from_str::<Value>(&run(command.args(ticks)).1).unwrap();
    assert_eq!(state(&mut wine.command(r"C:\Out\Game.exe")), state(program("ledge-runtime").arg(folder(&wine))));
}

#[test]
fn a_level_is_reloaded_painted_played_renamed_in_case_alone_and_saved() {
    let display = Display::start();
    let wine = Wine::install(&display);
    let jumping = |level: Level| level.script("player", "fn on_jump(me) { log_info(\"jumped\"); }");
    jumping(with_square("#808080")).write(&folder(&wine));
    let mut window = display.open(&mut ledge(&wine, &[PROJECT]));
    wait_for_square(&window, [128; 3]);
    // Unlike Windows, Wine reports changes only in those inner folders that a program has opened since the watch began.
    assert!(run(&mut ledge(&wine, &["check", PROJECT])).0);
    jumping(with_square("#00ff00")).write(&folder(&wine));
    let picture = wait_for_square(&window, GREEN);

    window.press("b");
    window.click(picture.width() / 2, picture.height() / 2);
    wait_for_title(&window, "*main");
    window.press("F5");
    eventually("a jump", || {
        window.press("space");
        window.errors().contains("jumped").then_some(())
    });
    window.press("F5");

    for name in ["caves/main", "Caves/Main"] {
        rename_scene(&display, &window, name);
        wait_for_title(&window, &format!("*{name}"));
        window.press("ctrl+s");
        wait_for_title(&window, name);
    }
    window.press("alt+F4");
    assert!(window.wait_for_exit().success(), "{}", window.errors());

    assert_eq!(names_in(&folder(&wine).join("scenes")), ["Caves"]);
    assert_eq!(names_in(&folder(&wine).join("scenes/Caves")), ["Main.json"]);
    let saved = Document::open(&folder(&wine), Registry::standard()).unwrap();
    let cells = saved.file("scenes/Caves/Main.json").unwrap().objects["map"].components[0].cells.clone();
    assert_eq!((saved.content().project.start_scene.as_str(), cells.unwrap().count()), ("Caves/Main", 11));
}

#[test]
fn a_file_that_another_program_has_open_is_named_and_saved_once_it_is_closed() {
    let display = Display::start();
    let wine = Wine::install(&display);
    room().write(&folder(&wine));
    let scene = folder(&wine).join("scenes/main.json");
    let untidy = fs::read_to_string(&scene).unwrap() + "\n\n\n";
    fs::write(&scene, &untidy).unwrap();

    let held = wine.hold_open(&format!(r"{PROJECT}\scenes\main.json"));
    let (is_done, said) = run(&mut ledge(&wine, &["fmt", PROJECT]));
    assert!(!is_done && said.contains("scenes/main.json") && said.contains("open in another program"), "{said}");
    assert_eq!(fs::read_to_string(&scene).unwrap(), untidy);
    drop(held);
    assert!(run(&mut ledge(&wine, &["fmt", PROJECT])).0);
    assert_ne!(fs::read_to_string(&scene).unwrap(), untidy);
}

#[test]
fn a_shader_that_needs_more_than_the_usual_stack_loads_in_both_programs() {
    let display = Display::start();
    let wine = Wine::install(&display);
    let shader = format!("fn shade(pixel: Pixel) -> vec4f {{ return pixel.color{}; }}", " * pixel.color".repeat(150));
    room().player("SpriteRenderer", json!({ "material": "long.wgsl" })).file("long.wgsl", shader).write(&folder(&wine));
    let mut game = wine.command(windows_program("ledge-runtime"));
    game.args([PROJECT, "--headless", "--ticks", "1"]);
    for mut command in [ledge(&wine, &["check", PROJECT]), game] {
        let (is_done, said) = run(&mut command);
        assert!(is_done, "{said}");
    }
}

#[test]
fn a_project_cannot_have_the_name_of_a_device() {
    let display = Display::start();
    let wine = Wine::install(&display);
    let (is_done, said) = run(&mut ledge(&wine, &["new", r"C:\Games\con"]));
    assert!(!is_done && said.contains("Windows keeps it for a device"), "{said}");
}
