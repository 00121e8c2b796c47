//! The editor, used as a designer uses it.

mod arranging;
mod art;
mod assets;
mod code;
mod collision_layers;
mod commands;
mod components;
mod damage;
mod files;
mod games;
mod gif;
mod go_to;
mod hud;
mod inspector;
mod interface;
mod jobs;
mod languages;
mod links;
mod looks;
mod manual;
mod monkey;
mod objects;
mod playing;
mod profiler;
mod properties;
mod recovery;
mod renaming;
mod rooms;
mod safety;
mod scripts;
mod shipping;
mod sound;
mod tiles;
mod tilesets;
mod welcome;
mod window;

use ledge_tests::{Level, level};
use serde_json::json;

/// A floor with a player on it. The player's top-left is at (0, 2).
fn room() -> Level {
    let floor = level! {
        ".........."
        "##########"
    };
    floor.player_at(0, 2).body(json!({ "gravity": 900 })).controller(json!({ "speed": 120 }))
}
