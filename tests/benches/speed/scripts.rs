//! What the engine adds to a script's cost, and what a script costs that has no `update`.

use std::cell::Cell;

use glam::DVec2;
use ledge_engine::Input;
use ledge_tests::{
    Level,
    crowd::{COLUMNS, ROWS, character, map},
    object, trigger,
};
use rhai::{CallFnOptions, Dynamic, Engine, Map, Scope};
use serde_json::json;

use crate::{
    table::{row, time},
    ticks::tick_of,
};

const TICKS: u32 = 120;

const ORBIT: &str = "
    fn fields() { #{ phase: 0.0, speed: 1.0, hits: 0 } }
    fn update(me, dt) {
        this.phase += this.speed * dt;
        me.move_by(cos(this.phase) * 2.0, sin(this.phase) * 2.0);
        if this.phase > 6.283 { this.phase -= 6.283; this.hits += 1; }
    }";

const COIN: &str = "fn on_trigger_enter(me, other) { if other == player() { me.emit(`collected`); } }";

fn phase_and_speed(index: i32) -> [f64; 2] {
    [f64::from(index % 60) * 0.1, 1.0 + f64::from(index % 7) * 0.5]
}

/// The scene of SCRIPTS.
pub fn orbiters(count: i32) -> Level {
    let orbiter = |index: i32| {
        let [phase, speed] = phase_and_speed(index);
        let fields = json!({ "fields": { "phase": phase, "speed": speed } });
        object(&format!("o{index:05}")).at(index, 0).running("orbit").with("Script", fields)
    };
    Level::empty().with_all((0..count).map(orbiter)).file("scripts/orbit.rhai", ORBIT)
}

/// The time of a tick, and the sum of the positions at the end.
fn in_ledge(count: i32) -> (f64, DVec2) {
    let world = orbiters(count).play().world;
    let (secs, world) = time(TICKS, || world.clone(), |world, _| world.step(Input::default()));
    (secs, world.objects().map(|object| world.position(object)).sum())
}

/// The same script in Rhai's own evaluator, with a host that does nothing but add up the moves.
fn in_bare_rhai(count: i32) -> (f64, DVec2) {
    thread_local!(static SUM: Cell<DVec2> = const { Cell::new(DVec2::ZERO) });
    let mut engine = Engine::new();
    engine.set_max_operations(1_000_000);
    engine.register_fn("move_by", |_: i64, x: f64, y: f64| SUM.set(SUM.get() + DVec2::new(x, y)));
    let ast = engine.compile(ORBIT).expect("the script compiles");
    let state = |index| {
        let [phase, speed] = phase_and_speed(index).map(Dynamic::from);
        Dynamic::from(Map::from([("phase".into(), phase), ("speed".into(), speed), ("hits".into(), 0_i64.into())]))
    };
    let start = || {
        SUM.set(DVec2::new((0..count).map(f64::from).sum(), 0.0));
        (0..count).map(state).collect::<Vec<_>>()
    };
    let mut scope = Scope::new();
    let (secs, _) = time(TICKS, start, |states, _| {
        for (index, this) in (0_i64..).zip(states) {
            let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(this);
            let called =
                engine.call_fn_with_options::<Dynamic>(options, &mut scope, &ast, "update", (index, 1.0 / 60.0));
            drop(called.expect("the script runs"));
        }
    });
    (secs, SUM.get())
}

pub fn beside_bare_rhai() {
    for (count, words) in [(1000, "1,000"), (10_000, "10,000")] {
        let ((secs, ours), (bare_secs, theirs)) = (in_ledge(count), in_bare_rhai(count));
        assert!(ours.distance(theirs) < 0.01 * f64::from(count), "both must do the same work");
        row(&format!("SCRIPTS, a tick of {words} that each move their object"), secs, "bare Rhai", bare_secs);
    }
    let [few, many] = [100, 10_000].map(|count| {
        let coin = |at: i32| trigger(&format!("k{at:05}"), [at % 250 * 32, at / 250 * 24 + 60, 8, 8]).running("coin");
        let level = map(COLUMNS, ROWS).with(character(0)).with_all((0..count).map(coin));
        tick_of(&level.file("scripts/coin.rhai", COIN), 600)
    });
    row("A tick of one player among 10,000 coins whose script has no `update`", many, "100 coins", few);
}
