//! Saving, and the player's options, for scripts.

use ledge_script::{Library, Map};

use super::{Options, SavedGame};
use crate::{
    script::{Answer, READS_UNKNOWN},
    value::Value,
    world::World,
};

fn known(group: &str) -> Answer<&str> {
    if Options::GROUPS.contains(&group) {
        Ok(group)
    } else {
        Err(format!("expected one of {}", Options::GROUPS.join(", ")).into())
    }
}

/// A saved variable that was never set has its first value.
fn describe(world: &World, game: &SavedGame) -> Map {
    let project = &world.content().project;
    let variables = project.saved_variables.iter().filter_map(|name| {
        Some((name.as_str(), Value::from_json(game.variables.get(name).or(project.variables.get(name))?)))
    });
    let scene = game.place.as_ref().map_or("", |place| &place.scene);
    Map::from_iter([("scene", Value::from(scene)), ("variables", Value::Map(variables.collect()))])
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Saved progress", "These do what the buttons of a [menu](menus.md) do.")
        .function("save_progress()", "Saves now, as a checkpoint or a change of scene does.", World::save_progress)
        .costs(5000)
        .function("can_continue()", "Whether there is a saved place.", |world: &mut World| world.can_continue())
        .reads(READS_UNKNOWN)
        .function("continue_game()", "Fades to it, with the saved variables and memory.", World::continue_game)
        .reads(READS_UNKNOWN)
        .function(
            "new_game(scene)",
            "Resets the variables that do not last and forgets what is remembered, at once, and fades to a scene.",
            World::new_game,
        )
        .names("scene", "scene")
        .costs(500)
        .function(
            "use_slot(n)",
            "Saves to and continues from that slot, from 1 to 99. In a screen, the variables become the slot's. In a level the game goes on, and the next save replaces the slot's game.",
            World::use_slot,
        )
        .reads(READS_UNKNOWN)
        .costs(5000)
        .function("current_slot()", "The number of that slot.", |world: &mut World| i64::from(world.slot()))
        .reads(READS_UNKNOWN)
        .function(
            "slot_info(n)",
            "`#{ scene, variables }` of the game in a slot, or `()` if it is empty.",
            |world: &mut World, number: i64| world.saved_game(number).map(|game| game.map(|game| describe(world, &game))),
        )
        .reads(READS_UNKNOWN)
        .costs(5000)
        .function("erase_slot(n)", "Empties it, and keeps a backup.", World::erase_slot)
        .reads(READS_UNKNOWN)
        .costs(5000)
        .function(
            "volume(group)",
            "The player's volume for `\"master\"`, `\"music\"` or `\"effects\"`, from 0 to 1.",
            |world: &mut World, group: &str| known(group).map(|group| world.options().volume(group)),
        )
        .reads(READS_UNKNOWN)
        .function("set_volume(group, volume)", "", |world: &mut World, group: &str, volume: f64| {
            known(group).map(|group| world.change_options(|options| _ = options.set_volume(group, volume)))
        })
        .function("toggle_full_screen()", "Switches between a window and the full screen.", |world: &mut World| {
            world.change_options(|options| options.full_screen ^= true);
        });
    library.function("quit()", "Saves, and ends the game.", World::quit).costs(500);
}
