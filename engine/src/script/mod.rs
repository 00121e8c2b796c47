//! Gameplay scripts, in Rhai. A script keeps its state in `this`, which lies in the world like any other state.
//!
//! A function that shows a script the input, the tick count, the view or an animation must note so in the world's
//! [`Reads`](crate::world::Reads). The solver would otherwise merge states that the script can tell apart.

#![expect(clippy::unit_arg, reason = "`Ok(world.act(..))` keeps each binding to one line")]

mod data;
mod game;
mod lending;
mod maths;
mod objects;
mod program;

pub use data::Data;
pub use program::Program;

pub(crate) use program::{Argument, Callback};

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, EvalAltResult, module_resolvers::DummyModuleResolver};

/// What a function that scripts call gives back.
type Answer<T = ()> = Result<T, Box<EvalAltResult>>;

/// The interpreter. It holds functions and limits, and nothing that a script can change.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new();
    engine.set_module_resolver(DummyModuleResolver);
    engine
        .set_max_operations(1_000_000)
        .set_max_string_size(1 << 20)
        .set_max_array_size(100_000)
        .set_max_map_size(100_000);
    // Rhai's own defaults for these differ between debug and release builds.
    engine.set_max_call_levels(48).set_max_expr_depths(64, 64);
    // `**` calls the platform's `powf`, whose last bit differs between systems. Scripts have `pow`.
    engine.disable_symbol("**").disable_symbol("**=").disable_symbol("eval");
    let no_sleep = || -> Answer { Err("a script cannot sleep; count the time in `this`".into()) };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f64| no_sleep());
    maths::register(&mut engine);
    objects::register(&mut engine);
    game::register(&mut engine);
    engine
});

/// A decimal or a whole number, as a decimal.
fn number(value: &Dynamic) -> Answer<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.map_err(|found| format!("expected a number, found {}", ENGINE.map_type_name(found)).into())
}

fn pair(x: &Dynamic, y: &Dynamic) -> Answer<glam::DVec2> {
    Ok(glam::DVec2::new(number(x)?, number(y)?))
}
