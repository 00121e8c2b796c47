//! Clips, and the component that plays them.

mod animator;
mod script_functions;

pub use animator::{Animator, AnimatorState};

use crate::{
    schema::Role,
    world::{EventType, Registry},
};

/// A clip that does not loop has ended.
pub static ANIMATION_FINISHED: EventType = EventType {
    cosmetic_source: Role::ANIMATION,
    ..EventType::named("animation_finished")
        .with_callback("on_animation_finished(me)", "When a clip that does not loop has ended.")
};

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<Animator>().with_event(&ANIMATION_FINISHED).with_script_functions(script_functions::declare)
}
