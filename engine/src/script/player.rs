//! The player's input, and taking over its controller.

use glam::DVec2;
use ledge_script::Library;

use super::{Answer, host::READS_UNKNOWN, objects::part};
use crate::{
    Input, Obj, World,
    components::{ControllerState, JumpRule, PlayerController, Pose},
    schema::suggest,
};

/// The name of the function that asks for the pointer's clicks.
pub(super) const CLICKED: &str = "clicked";

pub(super) fn declare(library: &mut Library) {
    declare_controller(library);
    declare_input(library);
}

fn control(world: &mut World, me: Obj, change: impl FnOnce(&mut ControllerState)) -> Answer {
    part::<PlayerController>(world, me).map(|controller| change(world.state_mut(controller)))
}

fn controlled(world: &World, me: Obj) -> Option<(&PlayerController, &ControllerState)> {
    world.get::<PlayerController>(me).map(|controller| (world.settings(controller), world.state(controller)))
}

fn declare_controller(library: &mut Library) {
    library
        .section("Players", "What takes a player over holds until it is released.")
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
            "Replaces the direction keys, each part from −1 to 1. `steer(0, 0)` holds a player still in a cutscene.",
            |world: &mut World, me: Obj, x: f64, y: f64| {
                let aim =
                    Some(DVec2::new(x, y)).filter(|aim| !aim.is_nan()).ok_or("expected a direction, found NaN")?;
                control(world, me, |state| state.hooks.steering = Some(aim))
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

fn is_down(world: &mut World, action: &str, is_press: bool) -> Answer<bool> {
    let (actions, input) = (&world.content().actions, world.input());
    let found = actions
        .find(action)
        .ok_or_else(|| format!("there is no action {action:?}{}", suggest(action, actions.names())))?;
    world.note_reads(|reads| reads.add_action(found, is_press));
    Ok(if is_press { input.pressed } else { input.held }.has(found))
}

fn declare_input(library: &mut Library) {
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
