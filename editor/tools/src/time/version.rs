//! What the designer has changed between two ticks.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Content, Input, World,
    components::Rigidbody2D,
    input::{ActionSet, Actions},
};

/// A version of the project, with the tick after which it took over.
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

/// An input holds actions by their place in the project's list, which an edit can change.
pub(super) fn translate(input: Input, from: &Actions, to: &Actions) -> Input {
    if from.names().eq(to.names()) {
        return input;
    }
    let same = |set| from.names_in(set).filter_map(|name| to.find(name)).fold(ActionSet::default(), ActionSet::with);
    Input { held: same(input.held), pressed: same(input.pressed), ..input }
}
