//! Triggers that hurt.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Health, STOMPED, safe_ground};
use crate::{
    game::{
        movement::PlayerController,
        physics::{Rigidbody2D, colliders_of, visitor_of, warn_if_no_trigger},
    },
    world::{Component, Contact, Handle, Obj, Phase, Reads, World},
};

/// On an object with a trigger: kills a player that touches it, or hurts anything that has Health. It never hurts its
/// own parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hazard {
    /// The health that a touch takes.
    #[schemars(range(min = 0), extend("slider" = [0, 10]))]
    pub damage: f64,
    /// A player that survives it is put back on the last safe ground that it stood on.
    pub returns_player: bool,
    /// A player that comes down on it bounces off unharmed, and it takes one hit or, with no Health, dies.
    pub stompable: bool,
    /// The upward speed of that bounce.
    #[schemars(extend("unit" = "px/s", "slider" = [0, 800]))]
    pub stomp_bounce: f64,
    /// Multiplies that speed while the player holds the jump key.
    #[schemars(range(min = 0), extend("unit" = "×", "slider" = [1, 2]))]
    pub held_bounce: f64,
}

impl Default for Hazard {
    fn default() -> Self {
        Self { damage: 1.0, returns_player: false, stompable: false, stomp_bounce: 260.0, held_bounce: 1.0 }
    }
}

/// A hazard in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HazardState {
    /// Those who have stomped it and not yet bounced clear.
    #[serde(rename = "_spared")]
    spared: Vec<Obj>,
}

fn holds_jump(world: &mut World, player: Obj) -> bool {
    if let Some(controller) = world.get(player) {
        return PlayerController::holds_jump(world, controller);
    }
    let jump = world.content().actions.find("jump").unwrap_or_default();
    world.note_reads(|reads| reads.add_held(jump));
    world.input().held.has(jump)
}

impl Hazard {
    fn stomp(&self, world: &mut World, me: Handle<Self>, contact: Contact, player: Obj) -> bool {
        let object = world.owner(me);
        let Some(body) = world.enabled::<Rigidbody2D>(player).filter(|body| !world.state(*body).top_down) else {
            return false;
        };
        let [own_collider, players_collider] = colliders_of(world, contact);
        let approach = world.travel(player).y - world.travel(object).y;
        let feet_before = players_collider.rect(world).max.y - approach;
        if approach <= 0 || feet_before > own_collider.rect(world).center().y {
            return false;
        }
        let is_held = self.held_bounce != 1.0 && holds_jump(world, player);
        let speed = self.stomp_bounce * if is_held { self.held_bounce } else { 1.0 };
        Rigidbody2D::set_velocity(world, body, DVec2::new(world.state(body).velocity.x, -speed));
        world.state_mut(me).spared.push(player);
        let is_creature =
            |above: &Obj| world.get::<Health>(*above).is_some() || world.get::<Rigidbody2D>(*above).is_some();
        let enemy = world.lineage(object).find(is_creature).unwrap_or(object);
        world.emit(&STOMPED, enemy, Some(player));
        match world.enabled::<Health>(enemy) {
            Some(health) => Health::hurt(world, health, 1.0, Some(player)),
            None => world.kill(enemy, Some(player)),
        }
        true
    }
}

impl Component for Hazard {
    type State = HazardState;
    const NAME: &'static str = "Hazard";

    fn start(&self, world: &mut World, me: Handle<Self>) {
        warn_if_no_trigger(world, me);
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn updates(&self, _: &HazardState) -> bool {
        false
    }

    fn hears_stays(&self, _: &HazardState) -> bool {
        true
    }

    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {
        let object = world.owner(me);
        let Some(victim) = visitor_of(world, contact) else { return };
        if contact.phase == Phase::Exit {
            return world.state_mut(me).spared.retain(|spared| *spared != victim);
        }
        if world.lineage(object).any(|above| above == victim) || world.state(me).spared.contains(&victim) {
            return;
        }
        let may_stomp = self.stompable && world.is_player(victim);
        if !(may_stomp && self.stomp(world, me, contact, victim)) {
            world.hurt(victim, self.damage, Some(object));
            if self.returns_player {
                safe_ground::put_back(world, victim);
            }
        }
    }
}
