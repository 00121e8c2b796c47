//! Gameplay scripts, in Rhai. A script keeps its state in `this`, which lies in the world like any other state.
//!
//! A function that shows a script the input, the tick count, the view, an animation or the save slot must note so in
//! the world's [`Reads`](crate::world::Reads). The solver would otherwise merge states that the script can tell apart.

#![expect(clippy::unit_arg, reason = "`Ok(world.act(..))` keeps each binding to one line")]

mod api;
mod callbacks;
mod data;
mod errors;
mod fields;
mod finding;
mod game;
mod lending;
mod maths;
mod modules;
mod motion;
mod objects;
mod player;
mod program;
mod sound;
mod timing;

pub use data::Data;
pub use fields::OBJECT_KEY;
pub use program::Program;

pub(crate) use callbacks::{Arguments, Callback};

use std::sync::LazyLock;

use api::Api;
use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString};

/// What a function that scripts call gives back.
type Answer<T = ()> = Result<T, Box<EvalAltResult>>;

/// The interpreter. It holds functions and limits, and nothing that a script can change.
static API: LazyLock<Api> = LazyLock::new(|| {
    let mut engine = Engine::new();
    engine.set_module_resolver(modules::Resolver);
    limit(&mut engine);
    // `**` calls the platform's `powf`, whose last bit differs between systems. Scripts have `pow`.
    engine.disable_symbol("**").disable_symbol("**=").disable_symbol("eval");
    let no_sleep = || -> Answer { Err("a script cannot sleep; use `me.after`".into()) };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f64| no_sleep());
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    let mut api = Api::new(engine);
    let parts = [
        callbacks::register,
        fields::register,
        objects::register,
        motion::register,
        player::register,
        timing::register,
        finding::register,
        game::register,
        sound::register,
        maths::register,
    ];
    parts.into_iter().for_each(|register| register(&mut api));
    api
});

const LONGEST_TEXT: usize = 1 << 20;

/// Rhai's own measures the result only after making it, which can take a terabyte.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Answer {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_TEXT {
        return Err(EvalAltResult::ErrorDataTooLarge("string".into(), rhai::Position::NONE).into());
    }
    if !text.is_empty() {
        *text = text.as_str().replace(old, new).into();
    }
    Ok(())
}

/// Gives an interpreter the limits that every script runs under.
pub fn limit(engine: &mut Engine) {
    engine
        .set_max_operations(1_000_000)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_array_size(100_000)
        .set_max_map_size(100_000);
    // Rhai's own defaults for these differ between debug and release builds.
    engine.set_max_call_levels(48).set_max_expr_depths(64, 64);
}

/// A Markdown page of every callback, function and property.
pub fn reference() -> String {
    API.page()
}

/// The name of every callback, function and property.
pub fn names() -> impl Iterator<Item = &'static str> {
    API.forms().map(|(name, _)| name)
}

/// The ways of writing a name and what they mean, on a line.
pub fn meaning(name: &str) -> Option<String> {
    API.meaning(name)
}

/// A decimal or a whole number, as a decimal.
fn number(value: &Dynamic) -> Answer<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.map_err(|found| format!("expected a number, found {}", API.engine.map_type_name(found)).into())
}

fn pair(x: &Dynamic, y: &Dynamic) -> Answer<glam::DVec2> {
    Ok(glam::DVec2::new(number(x)?, number(y)?))
}
