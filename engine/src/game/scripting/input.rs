//! The players' input, for scripts.

use glam::DVec2;
use ledge_script::Library;

use crate::{
    controls::{ActionSet, OwnActions, Player, Sticks},
    game::movement::{PlayerController, carrier_of, player_count},
    schema::suggest,
    script::{Answer, READS_UNKNOWN},
    world::{Obj, World, WorldError},
};

/// The name of the function that asks for the pointer's clicks.
pub(super) const CLICKED: &str = "clicked";

/// The name of the function that asks for the wheel.
pub(super) const WHEEL: &str = "wheel";

/// What can be asked about an action.
#[derive(Clone, Copy)]
enum Question {
    Held,
    Pressed,
    Released,
}

impl Question {
    fn answer(self, world: &mut World, actions: ActionSet) -> bool {
        world.note_reads(|reads| {
            if !matches!(self, Self::Pressed) {
                reads.add_held(actions);
            }
            if !matches!(self, Self::Held) {
                reads.add_pressed(actions);
            }
        });
        match self {
            Self::Held => world.input().held.has(actions),
            Self::Pressed => world.input().pressed.has(actions),
            Self::Released => world.released().has(actions),
        }
    }
}

fn find_action(world: &World, name: &str) -> Answer<OwnActions> {
    let actions = &world.content().actions;
    let unknown = || format!("there is no action {name:?}{}", suggest(name, actions.own_names())).into();
    actions.find_own(name).ok_or_else(unknown)
}

/// The action of every player, or with a name such as `2:jump` of that one.
fn anyones_action(world: &World, name: &str) -> Answer<ActionSet> {
    let (player, name) = Player::split_name(name);
    let action = find_action(world, name)?;
    Ok(if player == Player::FIRST { action.by_each(player_count(world)) } else { action.by(player) })
}

/// The player of an object or of one above it, such as whoever carries a gun. There is none while it is locked.
fn listening_player(world: &World, object: Obj) -> Result<Option<Player>, WorldError> {
    let controller = world.require::<PlayerController>(carrier_of(world, object))?;
    Ok((!world.state(controller).hooks.ignores_input()).then(|| world.settings(controller).owner()))
}

pub(super) fn declare(library: &mut Library) {
    library.section(
        "Input",
        "The plain forms read any player's input. Those with `me` read the input of the player that `me` is, or is a child of.",
    );
    for (name, doc, question) in [
        ("held", "Whether the action is down, or went down in this tick.", Question::Held),
        ("pressed", "Whether it went down in this tick.", Question::Pressed),
        ("released", "Whether it went up in this tick.", Question::Released),
    ] {
        library
            .function(&format!("{name}(action)"), doc, move |world: &mut World, action: &str| {
                anyones_action(world, action).map(|actions| question.answer(world, actions))
            })
            .function(
                &format!("me.{name}(action)"),
                "",
                move |world: &mut World, me: Obj, action: &str| -> Answer<bool> {
                    let action = find_action(world, action)?;
                    Ok(listening_player(world, me)?.is_some_and(|player| question.answer(world, action.by(player))))
                },
            )
            .names("action", "action");
    }
    for (name, doc, is_right) in [
        ("stick", "The tilt of a pad's left stick, as a vector of length 0 to 1.", false),
        ("right_stick", "The same for its right stick.", true),
    ] {
        let tilt = move |sticks: Sticks| Sticks::vector(if is_right { sticks.right } else { sticks.left });
        library
            .function(&format!("{name}()"), doc, move |world: &mut World| {
                world.input().sticks.into_iter().map(tilt).find(|tilt| *tilt != DVec2::ZERO).unwrap_or_default()
            })
            .reads(READS_UNKNOWN)
            .function(&format!("me.{name}()"), "", move |world: &mut World, me: Obj| {
                let sticks = world.input().sticks;
                listening_player(world, me).map(|player| player.map_or(DVec2::ZERO, |it| tilt(sticks[it.index()])))
            })
            .reads(READS_UNKNOWN);
    }
    library
        .function(
            "pointer()",
            "Where the mouse is on the screen, or `()`. `world_from_screen` gives the place in the level.",
            |world: &mut World| world.input().pointer.map(|at| DVec2::from(at.map(f64::from))),
        )
        .reads(READS_UNKNOWN)
        .function(&format!("{CLICKED}()"), "Whether its button went down in this tick.", |world: &mut World| {
            world.input().click
        })
        .reads(READS_UNKNOWN)
        .function(
            &format!("{WHEEL}()"),
            "How many notches its wheel turned in this tick. Away from the player is above 0.",
            |world: &mut World| i64::from(world.input().wheel),
        )
        .reads(READS_UNKNOWN);
}
