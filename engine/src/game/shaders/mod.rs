//! Materials and the effects over the picture, in play: the values that scripts set, and ripples. All of it is only seen.

mod post_effects;
mod ripples;
mod script_functions;
mod values;

pub use values::{ShaderValueError, is_shader_value};

pub(crate) use post_effects::add_post_effects;
pub(crate) use values::note_material_values;

use crate::world::{Registry, Stage};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<values::SetInPlay>()
        .with_resource::<ripples::Ripples>()
        .with_step(Stage::LeftScene, values::forget_those_of_the_last_scene)
        .with_step(Stage::LeftScene, ripples::end_all)
        .with_script_functions(script_functions::declare)
}
