//! What decides where things go: the player's controller, patrols and paths.

mod controller;
mod path_mover;
mod patrol;
mod script_functions;

pub use controller::{
    AnimMap, AscentEasing, ControllerHooks, ControllerState, DashStyle, JumpRule, Keybinds, MovementType,
    PlayerController, Pose, Preset,
};
pub use path_mover::{PathEasing, PathMode, PathMover, PathState};
pub use patrol::{Patrol, PatrolState};

use crate::world::{EventType, Registry};

/// A player jumped.
pub static JUMPED: EventType = EventType::named("jumped").with_callback("on_jump(me)", "When a player jumps.");

/// A player dashed.
pub static DASHED: EventType = EventType::named("dashed").with_callback("on_dash(me)", "When a player dashes.");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<PlayerController>()
        .with::<PathMover>()
        .with::<Patrol>()
        .with_event(&JUMPED)
        .with_event(&DASHED)
        .with_script_functions(script_functions::declare)
}
