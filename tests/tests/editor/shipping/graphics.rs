//! Games and the editor on machines without a working Vulkan, and on Wayland.

use std::process::Command;

use image::RgbaImage;
use ledge_tests::{Display, GraphicsDriver, Level, Window, eventually, object, program};
use serde_json::json;
use tempfile::TempDir;

use super::{corridor, is_lit_room, lit_room, player_column};

fn command(name: &str, level: &Level) -> (TempDir, Command) {
    let (project, mut command) = (TempDir::new().unwrap(), program(name));
    level.write(project.path());
    command.arg(project.path());
    (project, command)
}

#[test]
fn without_vulkan_a_game_draws_the_same_picture() {
    let (display, (_project, mut game)) = (Display::start(), command("ledge-runtime", &lit_room()));
    GraphicsDriver::uninstall(&mut game);
    display.open(&mut game).wait_for("the lit room", is_lit_room());
}

#[test]
fn a_game_whose_vulkan_device_will_not_open_draws_the_same_picture() {
    let (display, (_project, mut game)) = (Display::start(), command("ledge-runtime", &lit_room()));
    GraphicsDriver::install_broken(&mut game, display.home());
    display.open(&mut game).wait_for("the lit room", is_lit_room());
}

#[test]
fn without_vulkan_a_screenshot_is_the_same_picture() {
    let project = TempDir::new().unwrap();
    lit_room().write(project.path());
    let mut editor = program("ledge");
    GraphicsDriver::uninstall(&mut editor);
    editor.current_dir(project.path()).args(["screenshot", ".", "--out", "room.png", "--scale", "2"]);
    let output = editor.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(is_lit_room()(&image::open(project.path().join("room.png")).unwrap().into_rgba8()));
}

#[test]
fn on_wayland_a_game_draws_the_same_picture_with_and_without_vulkan() {
    for has_vulkan in [true, false] {
        let (display, (_project, mut game)) = (Display::start(), command("ledge-runtime", &lit_room()));
        if !has_vulkan {
            GraphicsDriver::uninstall(&mut game);
        }
        display.watch_on_wayland(&mut game, 640, 360).wait_for("the lit room", is_lit_room());
    }
}

#[test]
fn on_wayland_a_game_answers_the_keys() {
    let (display, (_project, mut game)) = (Display::start(), command("ledge-runtime", &corridor()));
    let window = display.open_filling_wayland(&mut game, 256, 144);
    window.wait_for("the player", |picture| player_column(picture) == Some(2 * 18));
    window.key("d", true);
    window.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
}

/// A white square that is grey in the dark, and a player who says when he jumps.
fn dim_square() -> Level {
    let square = object("square").at(40, 0).with("SpriteRenderer", json!({ "size": [40, 40], "color": "#ffffff" }));
    let level = corridor().settings(json!({ "background": "#000000", "ambient": "#808080" }));
    level.with(square).script("player", "fn on_jump(me) { log_info(\"jumped\"); }")
}

fn assert_editor_draws_and_plays(window: &Window) {
    let is_grey = |pixel: &&image::Rgba<u8>| pixel.0[..3].iter().all(|part| part.abs_diff(128) <= 1);
    window.wait_for("the grey square", |picture: &RgbaImage| picture.pixels().filter(is_grey).count() > 1500);
    window.press("F5");
    eventually("a jump", || {
        window.press("space");
        window.errors().contains("jumped").then_some(())
    });
}

#[test]
fn the_editor_works_without_vulkan() {
    let (display, (_project, mut editor)) = (Display::start(), command("ledge", &dim_square()));
    GraphicsDriver::uninstall(&mut editor);
    assert_editor_draws_and_plays(&display.open(&mut editor));
}

#[test]
fn the_editor_works_when_its_vulkan_device_will_not_open() {
    let (display, (_project, mut editor)) = (Display::start(), command("ledge", &dim_square()));
    GraphicsDriver::install_broken(&mut editor, display.home());
    assert_editor_draws_and_plays(&display.open(&mut editor));
}

#[test]
fn the_editor_works_on_wayland() {
    let (display, (_project, mut editor)) = (Display::start(), command("ledge", &dim_square()));
    assert_editor_draws_and_plays(&display.open_filling_wayland(&mut editor, 1200, 700));
}
