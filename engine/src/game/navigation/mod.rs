//! Finding the way around tiles and solids that stand still, seen from above.

mod navigator;
mod obstacles;
mod routes;
mod script_functions;

pub use crate::paths::SearchTooLong;
pub use navigator::{Navigator, NavigatorState};

use crate::world::{Registry, Stage};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Navigator>()
        .with_resource::<routes::Routes>()
        .with_step(Stage::Last, routes::plan)
        .with_step(Stage::LeftScene, routes::forget)
        .with_script_functions(script_functions::declare)
}
