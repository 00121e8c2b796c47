//! Scripts on objects: their calls, their waiting, and the functions that need no other subject. The language itself is
//! the crate `ledge-script`. A script keeps its state in `this`, which lies in the world like any other.

mod calls;
mod chance;
mod component;
mod component_fields;
mod drawing;
mod exempt_tasks;
mod failures;
mod finding;
mod host;
mod input;
mod inspection;
mod logging;
mod messages;
mod objects;
mod questions;
mod tasks;
mod timers;
mod transforms;
mod waiting;

pub use component::{Script, ScriptState};
pub use inspection::{WaitingFor, WaitingTask};
pub use messages::MESSAGE;
pub use questions::Question;

pub(crate) use calls::call_if_defined;
pub(crate) use component::override_field;

use crate::{
    content::Assets,
    world::{Registry, Stage},
};

pub(super) fn register(registry: Registry) -> Registry {
    let sections = [
        waiting::declare,
        objects::declare,
        component_fields::declare,
        transforms::declare,
        finding::declare,
        messages::declare,
        timers::declare,
        input::declare,
        logging::declare,
        chance::declare,
        drawing::declare,
    ];
    let registry = registry.with::<Script>().with_resource::<host::ScriptRuntime>().with_event(&MESSAGE);
    let registry = registry.with_resource::<drawing::Canvas>().with_step(Stage::BeforeUpdate, exempt_tasks::run);
    sections.into_iter().fold(registry, Registry::with_script_functions)
}

/// Whether any script asks for the pointer's clicks.
pub fn takes_clicks(assets: &Assets) -> bool {
    assets.programs().any(|program| program.calls(input::CLICKED))
}

/// Whether any script asks for the wheel.
pub fn takes_wheel(assets: &Assets) -> bool {
    assets.programs().any(|program| program.calls(input::WHEEL))
}
