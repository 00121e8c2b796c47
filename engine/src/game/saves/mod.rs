//! The player's saved game and options. The save slot is part of the world, and hosts only store it.

mod merge;
mod progress;
mod renames;
mod saved_place;
mod script_functions;
mod slot;
mod storing;
mod switching;

pub use merge::Merged;
pub use progress::{Options, Progress, SavedGame, SavedPlace};
pub use storing::{
    games_erased, games_saved, progress, progress_on_close, reload_progress, wants_to_quit, wants_to_save,
};
pub use switching::NoSuchSlot;

pub(crate) use saved_place::{enter_saved, saved_destination};
pub(crate) use storing::load_progress;

use crate::world::{EventType, Registry, Stage};

/// The player chose to leave the game. It happens to no object.
pub static QUIT: EventType = EventType { is_offered_to_effects: false, ..EventType::named("quit") };

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<slot::SaveSlot>()
        .with_event(&QUIT)
        .with_step(Stage::SceneChange, saved_place::continue_if_due)
        .with_step(Stage::Last, slot::save_if_due)
        .with_script_functions(script_functions::declare)
}
