//! Chance, for scripts.

use ledge_script::{Context, Library, List};

use crate::{script::Answer, value::Value, world::World};

/// One of so many, from 0.
fn below(world: &mut World, count: f64) -> i64 {
    (world.random() * count) as i64
}

#[expect(clippy::ptr_arg, reason = "the type tells the library that it changes a list")]
fn shuffle(cx: &mut Context, items: &mut Vec<Value>) -> Answer {
    cx.meter.spend(2 * items.len());
    let world = cx.host::<World>()?;
    for last in (1..items.len()).rev() {
        items.swap(last, below(world, last as f64 + 1.0) as usize);
    }
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Chance",
            "The sequence is part of the world, so it rewinds and replays, and every run begins with the same one.",
        )
        .function("random()", "A float from 0 up to 1, or from `low` up to `high`.", World::random)
        .function("random(low, high)", "", |world: &mut World, low: f64, high: f64| low + (high - low) * world.random())
        .costs(3)
        .function(
            "random_int(low, high)",
            "An integer, both ends included.",
            |world: &mut World, low: i64, high: i64| {
                low.saturating_add(below(world, (high as f64 - low as f64 + 1.0).max(1.0)))
            },
        )
        .costs(3)
        .function("pick(list)", "One of its items, or `()` for an empty list.", |world: &mut World, items: &List| {
            items.get(below(world, items.len() as f64) as usize).cloned()
        })
        .changing("list.shuffle()", "Puts its items in a random order.", shuffle)
        .function(
            "seed_random(number)",
            "Begins another sequence. `seed_random(time())` on a title screen's first press differs from run to run.",
            |world: &mut World, seed: f64| world.seed_random(seed.to_bits().cast_signed()),
        );
}
