//! A program of its own with one test, since the count of allocations is the whole process's.

use std::alloc::System;

use ledge_tests::crowd::{self, COLUMNS, ROWS, TICKS, character, jostling, map};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_steady_tick_without_scripts_allocates_nothing() {
    for level in [map(COLUMNS, ROWS).with_all((0..200).map(character)), jostling(1000, false)] {
        let mut world = level.play().world;
        (0..TICKS).for_each(|tick| crowd::step(&mut world, tick));
        let region = Region::new(HEAP);
        (0..120).for_each(|tick| crowd::step(&mut world, tick));
        assert_eq!(region.change().allocations, 0);
        // A list that is kept between ticks still grows when it is fuller than ever before.
        assert!(region.change().reallocations < 20, "{:?}", region.change());
    }
}
