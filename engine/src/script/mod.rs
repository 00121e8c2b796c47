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
mod limits;
mod literals;
mod maths;
mod mentions;
mod modules;
mod motion;
mod objects;
mod player;
mod program;
mod sound;
mod timing;
mod tokens;

pub use data::Data;
pub use fields::OBJECT_KEY;
pub use limits::limit;
pub use literals::{Literal, Literals, Usage};
pub use program::Program;

pub(crate) use callbacks::{Arguments, Callback};
pub(crate) use mentions::Mention;

use std::sync::LazyLock;

use api::Api;
use rhai::{Dynamic, Engine, EvalAltResult};

/// What a function that scripts call gives back.
type Answer<T = ()> = Result<T, Box<EvalAltResult>>;

/// The interpreter. It holds functions and limits, and nothing that a script can change.
static API: LazyLock<Api> = LazyLock::new(|| {
    let mut engine = Engine::new();
    engine.set_module_resolver(modules::Resolver);
    limit(&mut engine);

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
