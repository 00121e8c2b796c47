//! Shaking the players' pads. The world only says how hard, and the host works the motors.

use ledge_script::Library;

use crate::{
    controls::{Player, Rumble},
    game::{
        flow::{self, Mode},
        movement::{PlayerController, carrier_of},
    },
    world::{Obj, Registry, Resource, StateVisitor, World},
};

const LONGEST_SECS: f64 = 10.0;

/// For each player, the strength of its rumble and the tick at which that is over.
#[derive(Clone, Default)]
struct Rumbles([(f64, u64); Player::MOST]);

impl Resource for Rumbles {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.cosmetic(&self.0);
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_resource::<Rumbles>().with_script_functions(declare)
}

/// How hard each player's pad shakes now.
pub fn strengths(world: &World) -> Rumble {
    let is_on = |end| world.tick() < end && flow::mode(world) != Mode::PauseMenu;
    world.resource::<Rumbles>().0.map(|(strength, end)| if is_on(end) { strength } else { 0.0 })
}

impl World {
    /// Shakes a player's pad with a strength from 0 to 1, in place of any rumble that is under way.
    pub fn rumble(&mut self, player: Player, strength: f64, seconds: f64) {
        let end = self.tick() + u64::from(self.ticks(seconds.min(LONGEST_SECS)));
        let strength = if strength > 0.0 { strength.min(1.0) } else { 0.0 };
        self.resource_mut::<Rumbles>().0[player.index()] = (strength, end);
    }
}

fn declare(library: &mut Library) {
    library
        .section("Rumble", "")
        .function(
            "rumble(strength, seconds)",
            "Shakes every pad, or that of the player that `me` is or is a child of, with a strength from 0 to 1 and for 10 s at most. It replaces a rumble that is under way.",
            |world: &mut World, strength: f64, seconds: f64| {
                for player in Player::ALL {
                    world.rumble(player, strength, seconds);
                }
            },
        )
        .function("me.rumble(strength, seconds)", "", |world: &mut World, me: Obj, strength: f64, seconds: f64| {
            let controller = world.require::<PlayerController>(carrier_of(world, me));
 let player = controller.map(|controller| world.settings(controller).owner());
            player.map(|player| world.rumble(player, strength, seconds))
        });
}
