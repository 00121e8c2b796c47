//! Taking over a player's controller, for scripts.

use glam::DVec2;
use ledge_script::Library;

use super::{ControllerState, JumpRule, PlayerController, Pose, player_of, players};
use crate::{
    script::Answer,
    world::{Obj, World, WorldError},
};

fn control(world: &mut World, me: Obj, change: impl FnOnce(&mut ControllerState)) -> Result<(), WorldError> {
    world.require::<PlayerController>(me).map(|controller| change(world.state_mut(controller)))
}

fn controlled(world: &World, me: Obj) -> Option<(&PlayerController, &ControllerState)> {
    world.get::<PlayerController>(me).map(|controller| (world.settings(controller), world.state(controller)))
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Players", "A function that takes control of a player stays in effect until you release it.")
        .function("players()", "A list of the players who are alive, by their number.", |world: &mut World| players(world))
        .getter("me.player_number", "Whose input it takes, from 1 to 4.", |world: &mut World, me: Obj| {
            if world.is_player(me) { i64::from(player_of(world, me).number()) } else { 0 }
        })
        .function(
            "me.lock_input()",
            "It ignores all input, as in a cutscene, and so do `me.held` and the other input functions. A script can still steer it.",
            |world: &mut World, me: Obj| world.require(me).map(|it| PlayerController::lock_input(world, it, true)),
        )
        .function("me.unlock_input()", "", |world: &mut World, me: Obj| {
            world.require(me).map(|it| PlayerController::lock_input(world, it, false))
        })
        .getter(
            "me.facing",
            "The way that it looks, as a vector along one axis. Only a top-down player looks up or down.",
            |world: &mut World, me: Obj| {
                let sideways = DVec2::new(if world.faces_left(me) { -1.0 } else { 1.0 }, 0.0);
                controlled(world, me).and_then(|(_, state)| state.looks()).unwrap_or(sideways)
            },
        )
        .setter(|world: &mut World, me: Obj, way: DVec2| control(world, me, |state| state.look(way)))
        .getter("me.is_dashing", "Whether a dash is under way.", |world: &mut World, me: Obj| {
            controlled(world, me).is_some_and(|(_, state)| state.pose == Pose::Dash)
        })
        .getter(
            "me.dashes_left",
            "How many of its `dash_charges` it has until it lands.",
            |world: &mut World, me: Obj| {
                controlled(world, me).map_or(0, |(settings, state)| {
                    i64::from(settings.dash_charges.max(1).saturating_sub(state.dashes_used))
                })
            },
        )
        .function(
            "me.refill()",
            "Gives back its dashes, air jumps and stamina, and ends the dash's cooldown.",
            |world: &mut World, me: Obj| control(world, me, ControllerState::refill),
        )
        .function(
            "me.steer(x, y)",
            "Replaces the direction keys, each part from −1 to 1.",
            |world: &mut World, me: Obj, x: f64, y: f64| -> Answer {
                let aim =
                    Some(DVec2::new(x, y)).filter(|aim| !aim.is_nan()).ok_or("expected a direction, found NaN")?;
                Ok(control(world, me, |state| state.hooks.steering = Some(aim))?)
            },
        )
        .function("me.release_steering()", "", |world: &mut World, me: Obj| {
            control(world, me, |state| state.hooks.steering = None)
        });
    for (form, doc, rule) in [
        ("me.allow_jump()", "A press always jumps, or never.", JumpRule::Allow),
        ("me.refuse_jump()", "", JumpRule::Refuse),
        ("me.release_jump()", "", JumpRule::Usual),
    ] {
        library.function(form, doc, move |world: &mut World, me: Obj| {
            control(world, me, |state| state.hooks.jump_rule = rule)
        });
    }
    library
        .function(
            "me.request_jump()",
            "One press of the key, held for the whole jump.",
            |world: &mut World, me: Obj| control(world, me, |state| state.hooks.jump_requested = true),
        )
        .function(
            "me.choose_animation(clip)",
            "Plays this whatever the player does.",
            |world: &mut World, me: Obj, clip: &str| {
                control(world, me, |state| state.hooks.animation = Some(clip.into()))
            },
        )
        .function("me.release_animation()", "", |world: &mut World, me: Obj| {
            control(world, me, |state| state.hooks.animation = None)
        })
        .names("clip", "clip");
}
