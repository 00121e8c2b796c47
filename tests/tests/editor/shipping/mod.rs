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
mod packs;
#[cfg(target_os = "linux")]
mod run_script;
#[cfg(target_os = "linux")]
mod runtimes;
mod samples;
mod saves;
mod web;

use std::path::PathBuf;

use image::RgbaImage;
use ledge_tests::{Level, level, program};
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
