//! Pictures and plain rectangles, and their colour.

mod renderer;
mod script_functions;
mod tint;

pub use renderer::{SpriteRenderer, SpriteState};

use crate::world::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<SpriteRenderer>().with_script_functions(script_functions::declare)
}
