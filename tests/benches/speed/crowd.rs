//! CROWD in Ledge, beside its peers.

use glam::DVec2;
use ledge_engine::{Component, World, components::Rigidbody2D, profile::Profile};
use ledge_tests::crowd::{COLUMNS, ROWS, TICKS, character, map, mean_position, step};

use crate::{
    peers::{BareSweep, Rapier},
    table::{RUNS, row, seconds, time},
};

pub fn time_bare_sweep(count: i32) -> (f64, BareSweep) {
    time(TICKS, || BareSweep::new(count), BareSweep::step)
}

/// What a tick spends on gravity and collision, which is nearly all that the peers do.
fn time_of_bodies(mut world: World) -> f64 {
    let mut profile = Profile::default();
    profile.record(seconds, "The rest", || (0..TICKS).for_each(|tick| step(&mut world, tick)));
    let bodies = profile.entries.iter().filter(|entry| entry.name == Rigidbody2D::NAME);
    bodies.map(|entry| entry.secs).sum::<f64>() / f64::from(TICKS)
}

pub fn beside_peers() {
    for (count, name) in [(1000, "1,000"), (10_000, "10,000")] {
        let start = map(COLUMNS, ROWS).with_all((0..count).map(character)).play().world;
        let (ledge, world) = time(TICKS, || start.clone(), step);
        let (bare, swept) = time_bare_sweep(count);
        let (rapier, slid) = time(TICKS, || Rapier::new(count), Rapier::step);

        // All three must have done the same work. Rapier keeps a gap to walls, so its paths drift apart a little.
        let mean = |sum: DVec2| sum / f64::from(count);
        let ours = mean_position(&world);
        assert!(ours.distance(mean(swept.positions().sum())) < 0.01, "{ours}");
        let theirs = mean(slid.positions().sum());
        assert!(ours.distance(theirs) < 32.0, "{ours} and {theirs}");

        let work = format!("CROWD, a tick of {name} characters");
        row(&work, ledge, "Rapier's character controller", rapier);
        row(&work, ledge, "a bare grid sweep", bare);
        let moves = (0..RUNS).map(|_| time_of_bodies(start.clone())).fold(f64::INFINITY, f64::min);
        row(&format!("{work}, only their bodies' moves"), moves, "Rapier's character controller", rapier);
    }
}
