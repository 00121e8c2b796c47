//! Exports, and the games that come of them.

#[cfg(target_os = "linux")]
mod all_systems;
mod app_bundle;
mod contents;
mod desktop;
mod dialog;
mod exe_file;
mod fakes;
mod fonts;
#[cfg(target_os = "linux")]
mod graphics;
mod long_run;
mod packs;
mod run_script;
#[cfg(target_os = "linux")]
mod runtimes;
mod samples;
mod saves;
mod web;
#[cfg(target_os = "linux")]
mod windows;

use std::path::PathBuf;

use image::{Rgba, RgbaImage};
use ledge_tests::{Level, Photographer, level, object, program};
use serde_json::json;

/// A red player on grey, who starts 18 px from the left and stops at 100 px, in a view of 128×72.
fn corridor() -> Level {
    level! {
        "#......#"
        "#......#"
        "#P.....#"
        "########"
    }
    .project(json!({ "name": "Corridor", "view": [128, 72], "window": { "width": 256, "height": 144 } }))
    .project(json!({ "scaling": "whole" }))
    .settings(json!({ "background": "#808080" }))
    .player("SpriteRenderer", json!({ "size": [12, 14], "color": "#ff0000" }))
}

/// The leftmost column that shows the player.
fn player_column(picture: &RgbaImage) -> Option<u32> {
    picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [255, 0, 0, 255]).map(|(x, ..)| x).min()
}

fn built(name: &str) -> PathBuf {
    program(name).get_program().into()
}

/// A still picture of 640×360 px with all that asks most of a driver: a light, shadows, a material and effects.
fn lit_room() -> Level {
    let stripes = "fn shade(pixel: Pixel) -> vec4f { return vec4f(fract(pixel.uv * 3.0), 0.5, 1.0); }";
    let sprite = |id, fields| object(id).with("SpriteRenderer", fields);
    level! {
        "#..................#"
        "#..................#"
        "#.........##.......#"
        "#.........##.......#"
        "#..................#"
        "#..................#"
        "#..................#"
        "#..................#"
        "####################"
    }
    .project(json!({ "view": [320, 180], "window": { "width": 640, "height": 360 } }))
    .settings(json!({ "ambient": "#303040", "effects": [{ "effect": "bloom" }, { "effect": "vignette" }] }))
    .with(sprite("wall", json!({ "size": [320, 180], "color": "#e0d0c0", "z_index": -9 })))
    .with(sprite("poster", json!({ "size": [48, 48], "material": "stripes.wgsl" })).at(40, 60))
    .with(object("lamp").at(110, 40).with("Light", json!({ "radius": 220, "color": "#ffd090" })))
    .with(object("sign").at(200, 100).with("Text", json!({ "text": "Open", "unlit": true })))
    .file("stripes.wgsl", stripes)
}

/// Tells whether a picture is [`lit_room`] as the tests' own renderer draws it. Drivers round differently.
fn is_lit_room() -> impl Fn(&RgbaImage) -> bool {
    let world = lit_room().play().world;
    let view = ledge_engine::draw::View::players(&world, glam::uvec2(640, 360), 1.0);
    let wanted = Photographer::default().shoot(&world, view);
    move |picture| {
        let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 4);
        picture.dimensions() == wanted.dimensions()
            && picture.pixels().zip(wanted.pixels()).filter(differs).count() < 100
    }
}

/// Says how often it has started, and keeps that count in its save.
fn counter() -> Level {
    let script = "fn start(me) { game.starts += 1; save_progress(); me.after(0.1, `say`); }
        fn say(me) { log_info(`start ${game.starts}.`); }";
    corridor()
        .project(json!({ "variables": { "starts": 0 }, "lasting_variables": ["starts"] }))
        .script("player", script)
}
