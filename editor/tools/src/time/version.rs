//! What the designer has changed between two ticks.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Content, Input, World,
    components::Rigidbody2D,
    input::{ActionSet, Actions},
};

/// A version of the project, with the tick after which the run began to use it.
#[derive(Clone)]
pub(super) struct Version {
    pub after: u64,
    pub content: Arc<Content>,
    /// The objects that were put somewhere for this run only, by id.
    pub placed: Vec<(String, DVec2)>,
}

impl Version {
    /// Brings a world up to date, if it is at the tick when this happened.
    pub fn apply(&self, world: &mut World) {
        if world.tick() != self.after {
            return;
        }
        world.adopt(&self.content);
        for (id, position) in &self.placed {
            let Some(object) = world.find_id(id) else { continue };
            world.teleport(object, *position);
            if let Some(body) = world.get::<Rigidbody2D>(object).filter(|body| !world.settings(*body).is_kinematic) {
                Rigidbody2D::stop(world, body);
            }
        }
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
