//! The processor's share of a frame: culling and sorting a world into a draw list.

use glam::UVec2;
use ledge_engine::draw::{DrawList, View};
use ledge_tests::{
    Level, ObjectBuilder,
    crowd::{COLUMNS, ROWS, map},
    object, png,
};
use serde_json::json;

use crate::table::{row, time_each};

fn frame_of(level: Level, frames: u32) -> f64 {
    let world = level.file("assets/dot.png", png(8, 8, |_, _| [255; 4])).play().world;
    let mut list = DrawList::default();
    time_each(frames, || list.build(&world, View::players(&world, UVec2::new(1280, 720), 0.5)))
}

fn sprite(id: String, x: i32, y: i32) -> ObjectBuilder {
    object(&id).at(x, y).with("SpriteRenderer", json!({ "sprite": "assets/dot.png" }))
}

/// Where SPRITES has a sprite in a frame.
pub fn sprite_place(index: i32, frame: i32) -> [i32; 2] {
    [(index * 37 + frame) % 1272, (index * 53 + frame) % 709]
}

pub fn in_view(count: i32) -> impl Iterator<Item = ObjectBuilder> {
    (0..count).map(|index| {
        let [x, y] = sprite_place(index, 0);
        sprite(format!("s{index:06}"), x, y)
    })
}

/// LIGHTS: so many rooms of 80×45 tiles side by side, each with 64 lights that cast shadows.
fn lit_rooms(count: i32) -> Level {
    let is_solid =
        |x: i32, y: i32| [0, 79].contains(&x) || [0, 44].contains(&y) || y % 6 == 3 && (3..6).contains(&(x % 10));
    let cells = |y| (0..80 * count).map(|x| if is_solid(x % 80, y) { "1" } else { "0" }).collect::<Vec<_>>().join(",");
    let walls =
        object("walls").with("Tilemap", json!({ "tile_size": [16, 16], "rows": Vec::from_iter((0..45).map(cells)) }));
    let light = |at: i32| {
        object(&format!("l{at}")).at(80 + at / 8 * 160, 40 + at % 8 * 90).with("Light", json!({ "radius": 128 }))
    };
    Level::empty().settings(json!({ "ambient": "#202020" })).with(walls).with_all((0..64 * count).map(light))
}

pub fn frames() {
    row(
        "LIGHTS, a draw list with its shadows, in ten rooms",
        frame_of(lit_rooms(10), 50),
        "two",
        frame_of(lit_rooms(2), 50),
    );
    let small = || map(COLUMNS, ROWS).with_all(in_view(200));
    let props = (0..100_000).map(|at| sprite(format!("p{at:06}"), at % 400 * 50, 800 + at / 400 * 50));
    let usual = frame_of(small(), 200);
    for (name, level) in [
        ("100,000 props out of view", small().with_all(props)),
        ("a 4096×1024 map", map(4096, 1024).with_all(in_view(200))),
    ] {
        row(&format!("A draw list of 200 sprites, with {name}"), frame_of(level, 200), "a small level", usual);
    }
}
