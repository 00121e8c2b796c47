//! The player's input, and taking over its controller.

use glam::DVec2;
use rhai::Dynamic;

use super::{
    Answer, Api,
    lending::with_world,
    objects::{asking, with_part},
    pair,
};
use crate::{
    Input, Obj, World,
    components::{ControllerHooks, ControllerState, JumpRule, PlayerController, Pose},
    schema::suggest,
};

pub(super) fn register(api: &mut Api) {
    register_controller(api);
    register_input(api);
}

fn hook(me: Obj, change: impl FnOnce(&mut ControllerHooks)) -> Answer {
    with_part::<PlayerController, _>(me, |world, controller| change(&mut world.state_mut(controller).hooks))
}

fn controlled(world: &World, me: Obj) -> Option<(&PlayerController, &ControllerState)> {
    world.get::<PlayerController>(me).map(|controller| (world.settings(controller), world.state(controller)))
}

fn register_controller(api: &mut Api) {
    api.section("Players", "What takes a player over holds until it is released.")
        .getter(
            "me.facing",
            "The way that it looks, as a vector along one axis. Only a top-down player looks up or down.",
            asking(|world, me| {
                let sideways = DVec2::new(if world.faces_left(me) { -1.0 } else { 1.0 }, 0.0);
                controlled(world, me).and_then(|(_, state)| state.looks()).unwrap_or(sideways)
            }),
        )
        .setter(|me: &mut Obj, way: DVec2| {
            with_part::<PlayerController, _>(*me, |world, controller| world.state_mut(controller).look(way))
        })
        .getter(
            "me.is_dashing",
            "Whether a dash is under way.",
            asking(|world, me| controlled(world, me).is_some_and(|(_, state)| state.pose == Pose::Dash)),
        )
        .getter(
            "me.dashes_left",
            "How many of its `dash_charges` it has until it lands.",
            asking(|world, me| {
                controlled(world, me).map_or(0, |(settings, state)| {
                    i64::from(settings.dash_charges.max(1).saturating_sub(state.dashes_used))
                })
            }),
        )
        .function(
            "me.refill()",
            "Gives back its dashes, air jumps and stamina, and ends the dash's cooldown.",
            |me: Obj| with_part::<PlayerController, _>(me, |world, controller| world.state_mut(controller).refill()),
        )
        .function(
            "me.steer(x, y)",
            "Replaces the direction keys, each part from −1 to 1. `steer(0, 0)` holds a player still in a cutscene.",
            |me: Obj, x: Dynamic, y: Dynamic| {
                let aim = Some(pair(&x, &y)?).filter(|aim| !aim.is_nan()).ok_or("expected a direction, found NaN")?;
                hook(me, |hooks| hooks.steering = Some(aim))
            },
        )
        .function("me.release_steering()", "", |me: Obj| hook(me, |hooks| hooks.steering = None));
    for (form, doc, rule) in [
        ("me.allow_jump()", "A press always jumps, or never.", JumpRule::Allow),
        ("me.refuse_jump()", "", JumpRule::Refuse),
        ("me.release_jump()", "", JumpRule::Usual),
    ] {
        api.function(form, doc, move |me: Obj| hook(me, |hooks| hooks.jump_rule = rule));
    }
    api.function("me.request_jump()", "One press of the key, held for the whole jump.", |me: Obj| {
        hook(me, |hooks| hooks.jump_requested = true)
    })
    .function("me.choose_animation(clip)", "Plays this whatever the player does.", |me: Obj, clip: &str| {
        hook(me, |hooks| hooks.animation = Some(clip.into()))
    })
    .function("me.release_animation()", "", |me: Obj| hook(me, |hooks| hooks.animation = None));
}

fn is_down(action: &str, is_press: bool) -> Answer<bool> {
    with_world(|world| {
        let (actions, input) = (&world.content().actions, world.input());
        let found = actions
            .find(action)
            .ok_or_else(|| format!("there is no action {action:?}{}", suggest(action, actions.names())))?;
        world.note_reads(|reads| reads.add_action(found, is_press));
        Ok(if is_press { input.pressed } else { input.held }.has(found))
    })
}

/// The part of the input that the solver does not try.
fn whole_input() -> Answer<Input> {
    with_world(|world| {
        world.note_reads(|reads| reads.unknown = true);
        Ok(world.input())
    })
}

fn register_input(api: &mut Api) {
    api.section("Input", "")
        .function("held(action)", "Whether the action is down, or went down in this tick.", |action: &str| {
            is_down(action, false)
        })
        .function("pressed(action)", "", |action: &str| is_down(action, true))
        .function("stick()", "The tilt of a pad's left stick, as a vector of length 0 to 1.", || {
            whole_input()
                .map(|input| (DVec2::from(input.stick.map(f64::from)) / Input::FULL_TILT).clamp_length_max(1.0))
        })
        .function(
            "pointer()",
            "Where the mouse is on the screen, or `()`. `world_from_screen` gives the place in the level.",
            || {
                whole_input().map(|input| {
                    input.pointer.map_or(Dynamic::UNIT, |at| Dynamic::from(DVec2::from(at.map(f64::from))))
                })
            },
        )
        .function("clicked()", "Whether its button went down in this tick.", || whole_input().map(|input| input.click));
}
