//! The processor's share of a frame: culling and sorting a world into a draw list.

use glam::UVec2;
use ledge_engine::draw::{DrawList, View};
use ledge_tests::{
    Level, Thing,
    crowd::{COLUMNS, ROWS, map},
    png, thing,
};
use serde_json::json;

use crate::table::{row, time_each};

fn frame_of(level: Level, frames: u32) -> f64 {
    let world = level.file("assets/dot.png", png(8, 8, |_, _| [255; 4])).play().world;
    let mut list = DrawList::default();
    time_each(frames, || list.build(&world, View::players(&world, UVec2::new(1280, 720), 0.5)))
}

fn sprite(id: String, x: i32, y: i32) -> Thing {
    thing(&id).at(x, y).with("SpriteRenderer", json!({ "sprite": "assets/dot.png" }))
}

fn in_view(count: i32) -> impl Iterator<Item = Thing> {
    (0..count).map(|index| sprite(format!("s{index:06}"), index * 37 % 1272, index * 53 % 709))
}

pub fn frames() {
    let small = || map(COLUMNS, ROWS).with_all(in_view(200));
    let props = (0..100_000).map(|at| sprite(format!("p{at:06}"), at % 400 * 50, 800 + at / 400 * 50));
    let usual = frame_of(small(), 200);
    for (name, level) in [
        ("100,000 props out of view", small().with_all(props)),
        ("a 4096×1024 map", map(4096, 1024).with_all(in_view(200))),
    ] {
        row(&format!("A draw list of 200 sprites, with {name}"), frame_of(level, 200), "a small level", usual);
    }
    let [few, many] = [10_000, 100_000].map(|count| frame_of(Level::empty().with_all(in_view(count)), 10));
    row("A draw list of 100,000 sprites, all in view", many, "a tenth as many", few);
}
