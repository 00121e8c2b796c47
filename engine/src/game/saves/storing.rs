//! The save slot, as a host uses it: what to store and when, and loading what was stored.

use std::sync::Arc;

use super::{
    Progress, QUIT,
    slot::{SaveSlot, forget_game, restore_variables},
};
use crate::{
    game::variables::{MemoryMap, VariableMap, Variables, fit_to_variable, is_saved},
    log::Level,
    value::Value,
    world::World,
};

/// What is saved. A host stores it after each tick in which the world [wants to](wants_to_save).
pub fn progress(world: &World) -> Progress {
    let mut progress = progress_with_own_on_top(world);
    progress.change_top(progress.slot_in_use(), 1, &world.content().project.lasting_variables);
    progress
}

/// The same, but the game at the top is that of the slot in use, and slot 1's may be among the others.
pub(super) fn progress_with_own_on_top(world: &World) -> Progress {
    let (slot, project) = (world.resource::<SaveSlot>(), &world.content().project);
    let mut progress = Progress {
        place: slot.place.clone(),
        variables: (*slot.unused).clone(),
        slots: (*slot.others).clone(),
        slot: slot.number,
        options: (*slot.options).clone(),
        renames: project.renamed.len(),
        ..Progress::default()
    };
    for (name, value) in slot.variables.iter().filter(|(name, _)| is_saved(project, name)) {
        progress.variables.insert(name.to_string(), value.to_json().unwrap_or_default());
    }
    for ([scene, id, name], value) in slot.memory.iter() {
        let scene = progress.memory.entry(scene.to_string()).or_default();
        scene.entry(id.to_string()).or_default().insert(name.to_string(), value.to_json().unwrap_or_default());
    }
    progress
}

/// What a host stores when the player closes the game: what quitting would save.
pub fn progress_on_close(world: &World) -> Progress {
    let mut closed = world.clone();
    closed.save_progress();
    let mut latest = progress(&closed);
    if !world.resource::<SaveSlot>().holds_older_game {
        return latest;
    }
    // To open the game and close it again must not cost the player the game that is there to continue.
    latest.variables.retain(|name, _| world.content().project.lasting_variables.contains(name));
    let mut older = progress(world);
    older.variables.extend(latest.variables);
    older
}

/// Whether the [`progress()`] was saved or changed in the last tick.
pub fn wants_to_save(world: &World) -> bool {
    world.resource::<SaveSlot>().changed_at == Some(world.tick())
}

/// Whether the player chose to leave the game in the last tick.
pub fn wants_to_quit(world: &World) -> bool {
    world.events().iter().any(|event| event.is(&QUIT))
}

/// How often this run has saved its game. A change of options alone does not count.
pub fn games_saved(world: &World) -> u64 {
    world.resource::<SaveSlot>().games_saved
}

/// How often this run has erased a saved game to begin another. A host keeps the erased one as a backup.
pub fn games_erased(world: &World) -> u64 {
    world.resource::<SaveSlot>().games_erased
}

/// Puts a host's stored progress into the slot, before the first scene is built.
pub(crate) fn load_progress(world: &mut World, progress: &Progress, scene: &str) {
    reload_progress(world, progress);
    // A game that opens straight into its first level, and does not resume, is a new one.
    if !world.content().scene(scene).is_ok_and(|scene| scene.settings.is_screen) {
        forget_game(world);
        let slot = world.resource_mut::<SaveSlot>();
        slot.holds_older_game = slot.place.is_some();
    }
}

/// Takes on stored progress, with its variables and memory. A host may do so between the ticks of a title screen,
/// when another copy of the game has saved. A recording would not hold the change.
pub fn reload_progress(world: &mut World, progress: &Progress) {
    let mut progress = progress.clone();
    progress.follow_renames(&world.content().project.renamed);
    progress.change_top(1, progress.slot_in_use(), &world.content().project.lasting_variables);
    fill_slot(world, progress);
    take_up_saved_values(world);
}

/// Makes the game at the top that of the slot in use.
pub(super) fn fill_slot(world: &mut World, progress: Progress) {
    let mut variables = VariableMap::new();
    let mut unused = serde_json::Map::new();
    for (name, value) in progress.variables {
        match fit_to_variable(world, &name, Value::from_json(&value)) {
            Ok(value) => _ = variables.insert(name.into(), value),
            Err(cause) => {
                world.log(Level::Warning, "saved progress", format!("{cause}, so it is not loaded"));
                unused.insert(name, value);
            }
        }
    }
    let mut memory = MemoryMap::new();
    for (scene, objects) in &progress.memory {
        for (id, (name, value)) in objects.iter().flat_map(|(id, kept)| kept.iter().map(move |kept| (id, kept))) {
            memory.insert([scene, id, name].map(|part| part.as_str().into()), Value::from_json(value));
        }
    }
    let slot = world.resource_mut::<SaveSlot>();
    slot.number = progress.slot.filter(|number| *number > 1);
    slot.others = Arc::new(progress.slots);
    slot.place = progress.place;
    slot.options = Arc::new(progress.options);
    slot.variables = Arc::new(variables);
    slot.memory = Arc::new(memory);
    slot.unused = Arc::new(unused);
}

/// Goes back to the saved variables and memory, and leaves the variables that are never saved as they are.
pub(super) fn take_up_saved_values(world: &mut World) {
    let mut never_saved = VariableMap::clone(&world.resource::<Variables>().set);
    never_saved.retain(|name, _| !is_saved(&world.content().project, name));
    restore_variables(world);
    Arc::make_mut(&mut world.resource_mut::<Variables>().set).extend(never_saved);
}
