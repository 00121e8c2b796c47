//! Harm and death.

use super::{DIED, Health, comeback};
use crate::{
    game::{
        flow::{self, Flow, Mode},
        physics::{CRUSHED, is_mortal},
    },
    settings::DeathMode,
    world::{Event, Obj, World},
};

impl World {
    /// Takes health from an object that has some, and kills a player that has none.
    pub fn hurt(&mut self, object: Obj, damage: f64, source: Option<Obj>) {
        match self.enabled::<Health>(object) {
            Some(health) => Health::hurt(self, health, damage, source),
            None if damage > 0.0 && self.is_player(object) => self.kill(object, source),
            None => {}
        }
    }

    /// A player's death brings the death screen or a retry, unless another player lives.
    /// Anything else is destroyed once it has heard of it.
    pub fn kill(&mut self, object: Obj, killer: Option<Obj>) {
        if !self.is_active(object) || self.is_to_be_destroyed(object) || is_past_harm(self, object) {
            return;
        }
        let project = &self.content().project;
        if !self.is_player(object) {
            self.destroy_after_events(object);
        } else if comeback::has_companion(self, object) {
            comeback::fall(self, object);
        } else if project.on_death == DeathMode::Respawn || project.menus.death.is_empty() {
            self.retry();
        } else {
            flow::set_mode(self, Mode::Dead);
        }
        self.emit(&DIED, object, killer);
    }
}

/// Whether an object is a player that has died or is leaving the scene.
pub(super) fn is_past_harm(world: &World, object: Obj) -> bool {
    let flow = world.resource::<Flow>();
    world.is_player(object)
        && (flow.mode == Mode::Dead || flow.transition.is_some() || comeback::has_fallen(world, object))
}

pub(super) fn kill_the_crushed(world: &mut World, event: &Event) {
    if let Some(victim) = event.object.filter(|victim| event.is(&CRUSHED) && is_mortal(world, *victim)) {
        world.kill(victim, event.other);
    }
}
