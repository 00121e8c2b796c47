//! What decides where things go: the player's controller, patrols and paths.

mod controller;
mod joining;
mod party;
mod path_mover;
mod patrol;
mod script_functions;

pub use controller::{
    Abilities, AnimMap, AscentEasing, ControllerHooks, ControllerState, DashStyle, JumpRule, Keybinds, MovementType,
    PlayerController, Pose, Preset,
};
pub use party::{carrier_of, has_several_players, place_beside, player_count, player_of, players, takes_input};
pub use path_mover::{PathEasing, PathMode, PathMover, PathState};
pub use patrol::{Patrol, PatrolState};

use crate::world::{EventType, Registry, Stage};

/// A player jumped.
pub static JUMPED: EventType = EventType::named("jumped").with_callback("on_jump(me)", "When a player jumps.");

/// A player dashed.
pub static DASHED: EventType = EventType::named("dashed").with_callback("on_dash(me)", "When a player dashes.");

/// Someone has joined the game. It happens to their object.
pub static JOINED: EventType =
    EventType::named("joined").with_callback("on_join(me)", "On a player who has just joined the game.");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<PlayerController>()
        .with::<PathMover>()
        .with::<Patrol>()
        .with_event(&JUMPED)
        .with_event(&DASHED)
        .with_event(&JOINED)
        .with_resource::<party::PlayerCount>()
        .with_step(Stage::AfterUpdate, joining::let_players_join)
        .with_step(Stage::LeftScene, party::PlayerCount::count_again)
        .with_script_functions(script_functions::declare)
}
