//! Words in the level or on the screen.

mod component;
mod placeholders;
mod prompts;
mod script_functions;

pub use component::{Text, TextState};
pub use placeholders::{fill_in, fill_in_item, fill_in_markup, fill_in_with, markup_item};
pub use prompts::touch_button;

pub(crate) use component::GivenText;

use crate::world::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<Text>().with_script_functions(script_functions::declare)
}
