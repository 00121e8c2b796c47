//! Starting, switching and restarting scenes, with exits and checkpoints.

mod entering;
mod regions;
mod respawn;
mod script_functions;
mod transitions;

pub use regions::{Checkpoint, CheckpointState, SceneExit};
pub use script_functions::SWITCH_SCENE;
pub use transitions::{fade, next_scene, transition_style};

pub(crate) use entering::{enter, middle_of};
pub(crate) use respawn::Respawn;
pub(crate) use transitions::{begin_transition, complete_transition, due_transition, leave_for};

use std::sync::Arc;

use crate::{
    content::Content,
    game::flow::{Arrival, Entrance, Reason},
    problem::Problem,
    world::{EventType, Registry, Stage, World},
};

/// Another scene has begun, or the same one afresh. It happens to the player, if there is one.
pub static SCENE_CHANGED: EventType = EventType::named("scene_changed");

/// A player reached a checkpoint.
pub static CHECKPOINT: EventType = EventType::named("checkpoint");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<SceneExit>()
        .with::<Checkpoint>()
        .with_resource::<Respawn>()
        .with_resource::<transitions::FadeIn>()
        .with_event(&CHECKPOINT)
        .with_event(&SCENE_CHANGED)
        .with_step(Stage::Input, transitions::advance_fade_in)
        .with_step(Stage::SceneChange, transitions::change_scene_if_due)
        .with_step(Stage::Edited, place_players_in_preview)
        .with_script_functions(script_functions::declare)
}

fn place_players_in_preview(world: &mut World) {
    if !world.is_playing() {
        entering::place_players(world, &Arrival::Start);
    }
}

impl World {
    /// Starts a scene. The result is tick 0.
    pub fn start(content: Arc<Content>, scene: &str) -> Result<Self, Problem> {
        open(Self::empty(content), scene)
    }

    /// Builds a scene to look at: everything is in place, and nothing has started.
    pub fn preview(content: Arc<Content>, scene: &str) -> Result<Self, Problem> {
        open(Self::empty_preview(content), scene)
    }
}

fn open(mut world: World, scene: &str) -> Result<World, Problem> {
    enter(&mut world, &Entrance { scene: scene.into(), arrival: Arrival::Start }, Reason::Restart)?;
    world.deliver_events();
    Ok(world)
}
