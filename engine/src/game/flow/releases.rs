//! The actions that have been let go.

use crate::{
    controls::ActionSet,
    world::{Resource, StateVisitor, World},
};

/// What was held in the last tick that was not skipped.
#[derive(Clone, Default)]
pub(super) struct HeldBefore(ActionSet);

impl Resource for HeldBefore {
    /// Between ticks it is what the world's input holds, or what a hit stop has kept.
    fn visit_state(&self, _: &mut StateVisitor) {}
}

pub(super) fn remember_held(world: &mut World) {
    if world.resource::<HeldBefore>().0 != world.input().held {
        *world.resource_mut() = HeldBefore(world.input().held);
    }
}

impl World {
    /// The actions that went up in this tick. Code that asks notes them as read both held and pressed.
    pub fn released(&self) -> ActionSet {
        self.resource::<HeldBefore>().0.without(self.input().held)
    }
}
