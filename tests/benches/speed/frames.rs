//! The processor's share of a frame: culling and sorting a world into a draw list.

use glam::UVec2;
use ledge_engine::{
    Input, World,
    draw::{DrawList, View},
};
use ledge_tests::{
    Level, ObjectBuilder,
    crowd::{COLUMNS, ROWS, map},
    object, png,
};
use serde_json::json;

use crate::table::{row, time_each};

fn world_of(level: Level) -> World {
    level.file("assets/dot.png", png(8, 8, |_, _| [255; 4])).play().world
}

fn frame_of(level: Level, frames: u32) -> f64 {
    frame_of_world(&world_of(level), frames)
}

fn frame_of_world(world: &World, frames: u32) -> f64 {
    let mut list = DrawList::default();
    time_each(frames, || list.build(world, View::players(world, UVec2::new(1280, 720), 0.5)))
}

/// The world two seconds after each of its objects was moved.
fn after_moving(mut world: World) -> World {
    for object in world.objects().collect::<Vec<_>>() {
        world.set_position(object, world.position(object) + 1.0);
    }
    (0..120).for_each(|_| world.step(Input::default()));
    world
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

/// The sprites of SPRITES, and their image.
#[cfg(feature = "drawing")]
pub fn dots(count: i32) -> Level {
    Level::empty().with_all(in_view(count)).file("assets/dot.png", png(8, 8, |_, _| [255, 128, 64, 255]))
}

/// Puts them where they are in this tick.
#[cfg(feature = "drawing")]
pub fn move_sprites(sprites: &[ledge_engine::Obj], world: &mut World) {
    let frame = world.tick() as i32;
    for (index, object) in (0..).zip(sprites) {
        world.teleport(*object, sprite_place(index, frame).map(f64::from).into());
    }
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
    let props = || (0..100_000).map(|at| sprite(format!("p{at:06}"), at % 400 * 50, 800 + at / 400 * 50));
    let with_parallax = props().map(|prop| prop.with("SpriteRenderer", json!({ "parallax": [0.7, 0.7] })));
    let sign = |at: i32| object(&format!("t{at:06}")).at(at % 400 * 50, 1200 + at / 400 * 50).with("Text", json!({}));
    let usual = frame_of(small(), 200);
    for (name, world) in [
        ("100,000 props out of view", world_of(small().with_all(props()))),
        ("100,000 that have moved out of view", after_moving(world_of(small().with_all(props())))),
        ("100,000 with parallax out of view", world_of(small().with_all(with_parallax))),
        ("100,000 texts out of view", world_of(small().with_all((0..100_000).map(sign)))),
        ("a 4096×1024 map", world_of(map(4096, 1024).with_all(in_view(200)))),
    ] {
        row(&format!("A draw list of 200 sprites, with {name}"), frame_of_world(&world, 200), "a small level", usual);
    }
}
