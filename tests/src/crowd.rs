//! CROWD: characters that run and jump through a map of 512×64 tiles. Tests and benchmarks share it.

use glam::DVec2;
use ledge_engine::{Input, World, components::PlayerController};
use serde_json::json;

use crate::{Level, ObjectBuilder, loose, trigger};

/// The map's width in tiles.
pub const COLUMNS: i32 = 512;
/// The map's height in tiles.
pub const ROWS: i32 = 64;
/// The length of a run.
pub const TICKS: u32 = 600;

/// Whether a cell of the map blocks.
pub fn is_solid(column: i32, row: i32) -> bool {
    let border = column == 0 || row == 0 || column == COLUMNS - 1 || row == ROWS - 1;
    border || row % 8 == 7 && column % 24 < 16 || row % 8 == 6 && column % 48 == 10
}

/// The top-left of a character at the start, in pixels.
pub fn start(index: i32) -> [i32; 2] {
    [16 * (2 + index * 37 % 508) + 2, 16 * (8 * (index % 8) + 2)]
}

/// Whether everyone runs to the right in a tick, and whether those on the ground jump.
pub fn orders(tick: u32) -> (bool, bool) {
    ((tick / 120).is_multiple_of(2), tick.is_multiple_of(45))
}

/// The map, repeated to any size.
pub fn map(columns: i32, rows: i32) -> Level {
    let cell = |column, row| if is_solid(column % COLUMNS, row % ROWS) { '#' } else { '.' };
    Level::drawn(&(0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect::<Vec<String>>())
}

/// A controller, a body and a collider that ignores the other characters.
pub fn character(index: i32) -> ObjectBuilder {
    let [x, y] = start(index);
    let controller = json!({
        "movement_type": "platformer", "speed": 120, "jump_force": 300, "coyote_time": 0, "jump_buffer_time": 0,
    });
    loose(&format!("c{index:06}"), [x, y, 12, 14])
        .with("BoxCollider2D", json!({ "layer": "crowd", "ignores": ["crowd"] }))
        .with("Rigidbody2D", json!({ "gravity": 900 }))
        .with("PlayerController", controller)
}

/// Runs a tick with its [`orders`].
pub fn step(world: &mut World, tick: u32) {
    let (right, jump) = orders(tick);
    let action = |name| world.content().actions.find(name).unwrap_or_default();
    let pressed = action(if jump { "jump" } else { "" });
    let held = action(if right { "right" } else { "left" }).with(pressed);
    world.step(Input { held, pressed, ..Input::default() });
}

/// Characters that block each other and as many triggers, a thousand of each to one copy of CROWD's map.
pub fn jostling(count: i32, is_animated: bool) -> Level {
    let place = |index: i32| [24 + index % 1000 / 8 * 65, index / 1000 * ROWS * 16 + index % 8 * 128 + 32];
    let bodies = (0..count).map(|index| {
        let [x, y] = place(index);
        let character = character(index).at(x, y).with("BoxCollider2D", json!({ "ignores": [] }));
        if is_animated { animated(character) } else { character }
    });
    let triggers = (0..count).map(|index| {
        let [x, y] = place(index);
        trigger(&format!("t{index:06}"), [x + 20, y + 60, 16, 16])
    });
    map(COLUMNS, ROWS * count / 1000).with_all(bodies).with_all(triggers)
}

fn animated(character: ObjectBuilder) -> ObjectBuilder {
    let clip = json!({ "image": "", "count": 4 });
    character
        .with("SpriteRenderer", json!({ "size": [12, 14] }))
        .with("Animator", json!({ "animations": { "idle": clip, "run": clip, "jump": clip, "fall": clip } }))
}

/// The mean of the characters' top-left corners.
pub fn mean_position(world: &World) -> DVec2 {
    let characters = world.all::<PlayerController>();
    characters.iter().map(|one| world.position(world.owner(*one))).sum::<DVec2>() / characters.len() as f64
}
