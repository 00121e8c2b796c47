//! Saving, and the player's options, for scripts.

use ledge_script::Library;

use super::Options;
use crate::{
    script::{Answer, READS_UNKNOWN},
    world::World,
};

fn known(group: &str) -> Answer<&str> {
    if Options::GROUPS.contains(&group) {
        Ok(group)
    } else {
        Err(format!("expected one of {}", Options::GROUPS.join(", ")).into())
    }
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
