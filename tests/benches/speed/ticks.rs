//! How the cost of a tick grows with what is in the level.

use ledge_tests::{
    Level, ObjectBuilder,
    crowd::{self, COLUMNS, ROWS, TICKS, character, jostling, map},
    loose, object, solid, trigger,
};
use serde_json::json;

use crate::table::{row, time};

pub fn tick_of(level: &Level, ticks: u32) -> f64 {
    let world = level.play().world;
    // The first tick sorts the schedule and finds the overlaps, which is part of loading.
    let started = || {
        let mut world = world.clone();
        crowd::step(&mut world, 1);
        world
    };
    time(ticks, started, crowd::step).0
}

/// Boxes 128 px apart in rows as wide as CROWD's map. The first 512 lie in it, and the rest below.
fn lattice(name: &str, count: i32, make: fn(&str, [i32; 4]) -> ObjectBuilder) -> impl Iterator<Item = ObjectBuilder> {
    (0..count).map(move |at| make(&format!("{name}{at:06}"), [at % 64 * 128 + 40, at / 64 * 128 + 80, 16, 16]))
}

fn hundred_movers(map: Level, solids: i32, triggers: i32) -> Level {
    let map = map.with_all(lattice("s", solids, solid));
    let beside = |id: &str, [x, y, width, height]: [i32; 4]| trigger(id, [x + 48, y, width, height]);
    map.with_all(lattice("t", triggers, beside)).with_all((0..100).map(character))
}

pub fn scaling() {
    let small = tick_of(&hundred_movers(map(COLUMNS, ROWS), 512, 512), TICKS);
    for (name, level) in [
        ("100,000 static colliders", hundred_movers(map(COLUMNS, ROWS), 100_000, 512)),
        ("10,000 triggers", hundred_movers(map(COLUMNS, ROWS), 512, 10_000)),
        ("a 4096×1024 map", hundred_movers(map(4096, 1024), 512, 512)),
        (
            "one huge collider",
            hundred_movers(map(COLUMNS, ROWS), 512, 512).with(solid("huge", [0, 2000, 1 << 22, 1 << 22])),
        ),
    ] {
        row(&format!("A tick of 100 characters with {name}"), tick_of(&level, TICKS), "a small level", small);
    }
}

pub fn bodies_among_triggers() {
    let [small, large] = [1000, 10_000].map(|count| tick_of(&jostling(count, true), 240));
    row("A tick of 10,000 animated characters that collide, among 10,000 triggers", large, "a tenth as many", small);
}

pub fn placed_solid() {
    let level = |source: &str| {
        let level = map(COLUMNS, ROWS).with_all((0..1000).map(character));
        level.with(solid("block", [0, -100, 16, 16])).script("block", source)
    };
    let placed = tick_of(&level("fn update(me, dt) { me.x += 1.0; }"), TICKS);
    let still = tick_of(&level("fn update(me, dt) { me.x + 1.0; }"), TICKS);
    row("CROWD with a solid whose position a script sets in each tick", placed, "one that stands still", still);
}

fn pile(count: i32) -> Level {
    let block = |at: i32| loose(&format!("b{at:06}"), [at / 20 * 12, -20 - at % 20 * 13, 12, 12]);
    Level::empty().with(solid("floor", [0, 0, count, 16])).with_all((0..count).map(block))
}

fn chain(length: i32) -> Level {
    let link = |at: i32| object(&format!("c{at:06}")).at(1, 0).set(json!({ "parent": format!("c{:06}", at - 1) }));
    map(COLUMNS, ROWS).with(character(0)).with_all((1..length).map(link))
}

pub fn awkward_scenes() {
    for (work, make) in [("a pile of 5,000 bodies", pile as fn(i32) -> Level), ("a parent chain 5,000 deep", chain)] {
        row(&format!("A tick of {work}"), tick_of(&make(5000), 120), "a tenth as many", tick_of(&make(500), 120));
    }
}
