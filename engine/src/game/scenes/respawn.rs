//! Where a retry begins.

use crate::{
    game::flow::{self, Arrival, Entrance},
    math::Point,
    world::{Resource, StateVisitor, World},
};

#[derive(Clone, Default)]
pub(crate) struct Respawn {
    /// The last checkpoint, or else the way that the player came in.
    pub entrance: Entrance,
    /// Where the feet of a player were when it came into this scene, if the scene has no player of its own.
    pub guest_start: Option<Point>,
    /// Set after walking into a room, until the player stands somewhere that a retry can begin from.
    pub waits_for_safe_ground: bool,
}

impl Resource for Respawn {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { entrance, guest_start, waits_for_safe_ground } = self;
        visitor.gameplay(&(entrance, guest_start, waits_for_safe_ground));
    }
}

impl World {
    /// Makes a retry begin in this scene, with the player's feet at a point.
    pub fn set_respawn(&mut self, feet: Point) {
        let entrance = Entrance { scene: self.scene_name().into(), arrival: Arrival::Feet(feet) };
        let respawn = self.resource_mut::<Respawn>();
        respawn.entrance = entrance;
        respawn.waits_for_safe_ground = false;
        flow::request_save(self);
    }

    /// Whether a retry would begin in this scene at this point.
    pub fn respawns_at(&self, feet: Point) -> bool {
        let entrance = &self.resource::<Respawn>().entrance;
        entrance.arrival == Arrival::Feet(feet) && *entrance.scene == *self.scene_name()
    }
}
