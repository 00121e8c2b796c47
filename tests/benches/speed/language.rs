//! Gameplay code in Ledge's script machine, beside Rhai's own evaluator.

use ledge_engine::{Input, World};
use ledge_tests::{Level, object};
use rhai::{CallFnOptions, Dynamic, Engine, Map, Scope};

use crate::table::{row, time, time_each};

const TICKS: u32 = 20;

/// Each does its work in `update`, and keeps a sum of the results in `this.sum`.
const WORKLOADS: [(&str, &str); 6] = [
    ("A path search over 32×32 cells", include_str!("workloads/astar.rhai")),
    ("Moving 400 records", include_str!("workloads/sparks.rhai")),
    ("Filtering and sorting 200 records with closures", include_str!("workloads/ranking.rhai")),
    ("1,000 steps of a state machine", include_str!("workloads/states.rhai")),
    ("Finding runs on a 10×10 board, five times", include_str!("workloads/matching.rhai")),
    ("Counting 300 words", include_str!("workloads/words.rhai")),
];

fn running(source: &str) -> World {
    Level::empty().with(object("work").running("work")).file("scripts/work.rhai", source).play().world
}

/// The time of a tick, and the sum at the end.
fn in_ledge(source: &str) -> (f64, Option<i64>) {
    let start = running(source);
    let (secs, world) = time(TICKS, || start.clone(), |world, _| world.step(Input::default()));
    let state = world.find_id("work").and_then(|work| world.live_state(work, "Script"));
    (secs, state.and_then(|state| state["this"]["sum"].as_i64()))
}

fn in_rhai(source: &str) -> (f64, Option<i64>) {
    let engine = Engine::new();
    // In Rhai a function reaches a constant only through `global::`.
    let source = source.replace("in STEPS", "in global::STEPS");
    let ast = engine.compile(source).expect("the script compiles");
    let call = |this: &mut Dynamic, name: &str, count: usize| {
        let options = CallFnOptions::new().bind_this_ptr(this);
        let arguments = vec![Dynamic::UNIT; count];
        drop(
            engine.call_fn_with_options::<Dynamic>(options, &mut Scope::new(), &ast, name, arguments).expect("it runs"),
        );
    };
    let start = || {
        let mut this = Dynamic::from(Map::new());
        call(&mut this, "start", 1);
        this
    };
    let (secs, this) = time(TICKS, start, |this, _| call(this, "update", 2));
    (secs, this.cast::<Map>()["sum"].as_int().ok())
}

pub fn beside_rhai() {
    for (work, source) in WORKLOADS {
        let ((secs, ours), (rhai_secs, theirs)) = (in_ledge(source), in_rhai(source));
        assert_eq!(ours, theirs, "both must do the same work");
        row(work, secs, "Rhai's evaluator", rhai_secs);
    }
    let [none, many] = [0, 65_536].map(|count| {
        let world = running(&format!("fn start(me) {{ this.cells = []; this.cells.pad({count}, 0); }}"));
        time_each(10_000, || world.clone())
    });
    row("A clone of a world whose script keeps 65,536 items", many, "one that keeps none", none);
}
