//! What the designer has changed between two ticks.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Content, Input, Value, World,
    components::Rigidbody2D,
    game::interface,
    input::{ActionSet, Actions, Replay},
};

use crate::live::Place;

/// A change to a running game that no document has.
#[derive(Clone)]
pub(super) enum Tweak {
    /// Puts the object with this id somewhere, at rest.
    Put(String, DVec2),
    Set(Place, Value),
    /// Changes to the language with this code.
    Language(String),
}

impl Tweak {
    fn apply(&self, world: &mut World) {
        match self {
            Self::Put(id, position) => {
                let Some(object) = world.find_id(id) else { return };
                world.teleport(object, *position);
                if let Some(body) = world.get::<Rigidbody2D>(object).filter(|body| !world.settings(*body).is_kinematic)
                {
                    Rigidbody2D::stop(world, body);
                }
            }
            // It was tried when it was made. Only a later edit at the same tick can have taken its place away.
            Self::Set(place, value) => _ = place.write(world, value.clone()),
            Self::Language(code) => {
                _ = world.use_language(code);
                // A paused game shows it at once.
                interface::arrange(world);
            }
        }
    }
}

/// A version of the project, with the tick after which the run began to use it.
#[derive(Clone)]
pub(super) struct Version {
    pub after: u64,
    pub content: Arc<Content>,
    /// What was changed for this run only.
    pub tweaks: Vec<Tweak>,
}

impl Version {
    /// Brings a world up to date, if it is at the tick when this happened.
    pub fn apply(&self, world: &mut World) {
        if world.tick() != self.after {
            return;
        }
        world.adopt(&self.content);
        self.tweaks.iter().for_each(|tweak| tweak.apply(world));
    }
}

/// The same input for another version of the project. It holds actions by index, and an edit can reorder them.
pub(super) fn translate(input: Input, from: &Actions, to: &Actions) -> Input {
    if from.names().eq(to.names()) {
        return input;
    }
    let renumber =
        |set| from.names_in(set).filter_map(|name| to.find(&name)).fold(ActionSet::default(), ActionSet::with);
    Input { held: renumber(input.held), pressed: renumber(input.pressed), ..input }
}

/// The same replay for another version of the project.
pub fn translate_replay(replay: &Replay, from: &Actions, to: &Actions) -> Replay {
    match from.names().eq(to.names()) {
        true => replay.clone(),
        false => replay.with_inputs(replay.inputs().map(|input| translate(input, from, to))),
    }
}
