//! Tells the author of values that a save cannot hold, such as objects.

use super::{Variables, is_saved};
use crate::{log::Level, value::Value, world::World};

/// How much of a value is checked as it is set, which must take constant time. The rest is checked as it is saved.
const PARTS_CHECKED_WHEN_SET: usize = 64;

/// Warns at once, so that the author hears of it in the editor, where nothing is ever loaded.
pub(super) fn warn_when_set(world: &mut World, value: &Value, holder: impl FnOnce(&World) -> String) {
    if let Some(part) = value.unsavable_part(PARTS_CHECKED_WHEN_SET) {
        warn(world, &holder(world), part);
    }
}

/// Looks through the whole of each value that is about to be saved.
pub(crate) fn warn_of_unsavable_values(world: &mut World) {
    let Variables { set, memory, .. } = world.resource::<Variables>().clone();
    let content = world.content().clone();
    let saved = set.iter().filter(|(name, _)| is_saved(&content.project, name));
    for (name, value) in saved.chain(memory.iter().map(|([.., name], value)| (name, value))) {
        let was_reported = value.unsavable_part(PARTS_CHECKED_WHEN_SET).is_some();
        if !was_reported && let Some(part) = value.unsavable_part(usize::MAX) {
            warn(world, &format!("the saved value {name:?}"), part);
        }
    }
}

fn warn(world: &mut World, holder: &str, part: &str) {
    let text = format!(
        "{holder} holds {part}, which cannot be saved and is lost when the game is next opened; \
         keep a name, a number or a position instead"
    );
    world.log_once(Level::Warning, "saved progress", text);
}
