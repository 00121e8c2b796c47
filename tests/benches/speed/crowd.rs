//! CROWD: characters that run and jump through a map of 512×64 tiles, and meet only the tiles.

use glam::DVec2;
use ledge_engine::{Input, World, components::PlayerController};
use ledge_tests::{Level, Thing, loose};
use serde_json::json;

use crate::{
    peers::{BareSweep, Rapier},
    table::{row, time},
};

pub const COLUMNS: i32 = 512;
pub const ROWS: i32 = 64;
pub const TICKS: u32 = 600;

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

pub fn character(index: i32) -> Thing {
    let [x, y] = start(index);
    let controller = json!({
        "movement_type": "platformer", "speed": 120, "jump_force": 300, "coyote_time": 0, "jump_buffer_time": 0,
    });
    loose(&format!("c{index:06}"), [x, y, 12, 14])
        .with("BoxCollider2D", json!({ "layer": "crowd", "ignores": ["crowd"] }))
        .with("Rigidbody2D", json!({ "gravity": 900 }))
        .with("PlayerController", controller)
}

pub fn step(world: &mut World, tick: u32) {
    let (right, jump) = orders(tick);
    let action = |name| world.content().actions.find(name).unwrap_or_default();
    let pressed = action(if jump { "jump" } else { "" });
    let held = action(if right { "right" } else { "left" }).with(pressed);
    world.step(Input { held, pressed, ..Input::default() });
}

pub fn time_bare_sweep(count: i32) -> (f64, BareSweep) {
    time(TICKS, || BareSweep::new(count), BareSweep::step)
}

pub fn beside_peers() {
    for (count, name) in [(1000, "1,000"), (10_000, "10,000")] {
        let world = map(COLUMNS, ROWS).with_all((0..count).map(character)).play().world;
        let (ledge, world) = time(TICKS, || world.clone(), step);
        let (bare, swept) = time_bare_sweep(count);
        let (rapier, slid) = time(TICKS, || Rapier::new(count), Rapier::step);

        // All three must have done the same work. Rapier keeps a gap to walls, so its paths drift apart a little.
        let mean = |sum: DVec2| sum / f64::from(count);
        let ours = mean(world.running::<PlayerController>().map(|one| world.position(world.owner(one))).sum());
        assert!(ours.distance(mean(swept.positions().sum())) < 0.01, "{ours}");
        let theirs = mean(slid.positions().sum());
        assert!(ours.distance(theirs) < 32.0, "{ours} and {theirs}");

        let work = format!("CROWD, a tick of {name} characters");
        row(&work, ledge, "Rapier's character controller", rapier);
        row(&work, ledge, "a bare grid sweep", bare);
    }
}
