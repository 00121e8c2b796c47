//! The player's input, for scripts.

use glam::DVec2;
use ledge_script::Library;

use crate::{
    controls::Input,
    schema::suggest,
    script::{Answer, READS_UNKNOWN},
    world::World,
};

/// The name of the function that asks for the pointer's clicks.
pub(super) const CLICKED: &str = "clicked";

fn is_down(world: &mut World, action: &str, is_press: bool) -> Answer<bool> {
    let (actions, input) = (&world.content().actions, world.input());
    let found = actions
        .find(action)
        .ok_or_else(|| format!("there is no action {action:?}{}", suggest(action, actions.names())))?;
    world.note_reads(|reads| if is_press { reads.add_pressed(found) } else { reads.add_held(found) });
    Ok(if is_press { input.pressed } else { input.held }.has(found))
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Input", "")
        .function(
            "held(action)",
            "Whether the action is down, or went down in this tick.",
            |world: &mut World, action: &str| is_down(world, action, false),
        )
        .function("pressed(action)", "", |world: &mut World, action: &str| is_down(world, action, true))
        .names("action", "action")
        .function("stick()", "The tilt of a pad's left stick, as a vector of length 0 to 1.", |world: &mut World| {
            (DVec2::from(world.input().stick.map(f64::from)) / Input::FULL_TILT).clamp_length_max(1.0)
        })
        .reads(READS_UNKNOWN)
        .function(
            "pointer()",
            "Where the mouse is on the screen, or `()`. `world_from_screen` gives the place in the level.",
            |world: &mut World| world.input().pointer.map(|at| DVec2::from(at.map(f64::from))),
        )
        .reads(READS_UNKNOWN)
        .function(&format!("{CLICKED}()"), "Whether its button went down in this tick.", |world: &mut World| {
            world.input().click
        })
        .reads(READS_UNKNOWN);
}
