//! Pictures and plain rectangles, and their colour.

mod drawing;
mod renderer;
mod script_functions;
mod tint;

pub use renderer::{SpriteRenderer, SpriteState};

use crate::world::{Registry, Stage, World};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<SpriteRenderer>()
        .with_step(Stage::Last, World::settle_some_pictures)
        .with_script_functions(script_functions::declare)
}
