//! A game in a window whose sound card, graphics device or compositor stops serving it.

use std::process::Command;

use ledge_tests::{Display, GraphicsDriver, Level, SoundCard, Window, level, program, tone};
use serde_json::json;
use tempfile::TempDir;

use crate::runtime::{on_disk, player_column};

fn corridor() -> Level {
    level! {
        "#P.....#"
        "########"
    }
    .project(json!({ "view": [128, 72], "window": { "width": 256, "height": 144 } }))
    .settings(json!({ "background": "#808080" }))
    .player("SpriteRenderer", json!({ "size": [12, 14], "color": "#ff0000" }))
}

fn runtime(level: &Level) -> (TempDir, Command) {
    let (project, mut runtime) = (on_disk(level), program("ledge-runtime"));
    runtime.arg(project.path());
    (project, runtime)
}

fn with_music() -> Level {
    corridor().settings(json!({ "music": "assets/a.wav" })).file("assets/a.wav", tone(&[(440.0, 1.0)]))
}

#[test]
fn the_music_returns_whenever_there_is_a_working_sound_card() {
    let (display, (_project, mut runtime)) = (Display::start(), runtime(&with_music()));
    let card = SoundCard::install(&mut runtime, display.home());
    let window = display.open(&mut runtime);
    window.wait_for("the player", |picture| player_column(picture).is_some());
    let said_at_first = window.errors();

    card.plug_in(48_000);
    card.wait_for_sound();
    card.unplug();
    card.wait_for_silence();
    card.plug_in(48_000);
    card.wait_for_sound();

    card.set_busy(true);
    card.plug_in(44_100);
    card.wait_for_silence();
    card.set_busy(false);
    card.wait_for_sound();
    assert_eq!(window.errors(), said_at_first);
}

/// Walks the player to one of the corridor's walls.
fn walk(window: &Window, key: &str, wall: u32) -> image::RgbaImage {
    window.key(key, true);
    let picture = window.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * wall));
    window.key(key, false);
    picture
}

#[test]
fn the_game_goes_on_with_the_same_picture_after_a_lost_surface_or_device() {
    let (display, (_project, mut runtime)) = (Display::start(), runtime(&corridor()));
    let driver = GraphicsDriver::install(&mut runtime, display.home());
    let window = display.open(&mut runtime);
    let before = walk(&window, "d", 100);
    for loss in ["surface", "device-in-acquire", "device-in-submit", "device-in-present"] {
        driver.lose(loss);
        walk(&window, "a", 16);
        assert!(walk(&window, "d", 100) == before, "{loss}");
    }
    assert_eq!(window.errors().matches("the picture is being rebuilt").count(), 4, "{}", window.errors());
}

#[test]
fn the_game_is_silent_until_a_graphics_driver_has_restarted() {
    let (display, (_project, mut runtime)) = (Display::start(), runtime(&with_music()));
    let driver = GraphicsDriver::install(&mut runtime, display.home());
    let card = SoundCard::install(&mut runtime, display.home());
    card.plug_in(48_000);
    let window = display.open(&mut runtime);
    card.wait_for_sound();
    driver.set_restarting(true);
    driver.lose("device-in-submit");
    card.wait_for_silence();
    driver.set_restarting(false);
    card.wait_for_sound();
    walk(&window, "d", 100);
}

#[test]
fn a_minimised_game_on_wayland_is_silent_until_it_is_shown() {
    let (display, (_project, mut runtime)) = (Display::start(), runtime(&with_music()));
    let card = SoundCard::install(&mut runtime, display.home());
    card.plug_in(48_000);
    let desktop = display.open_on_wayland(&mut runtime);
    desktop.wait_for("the player", |picture| player_column(picture).is_some());
    // Weston puts a window anywhere, but a maximised one has its buttons at the top-right.
    desktop.press("super+shift+m");
    desktop
        .wait_for("a title bar across the desktop", |picture| [3, 636].map(|x| picture[(x, 50)][0] > 200) == [true; 2]);
    card.wait_for_sound();

    // Weston can miss where the pointer is until that has come in from outside.
    desktop.point(700, 49);
    desktop.click(548, 49);
    desktop.wait_for("the window to go", |picture| player_column(picture).is_none());
    card.wait_for_silence();
    desktop.press("super+Tab");
    card.wait_for_sound();
}
