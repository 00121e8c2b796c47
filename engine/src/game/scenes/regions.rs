//! Triggers that move the player between scenes, or mark where a retry begins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CHECKPOINT;
use crate::{
    content::Assets,
    game::{
        animation::Animator,
        flow::{Arrival, TransitionStyle},
        physics::{colliders_of, visitor_of, warn_if_no_trigger},
    },
    world::{Component, Contact, Handle, Obj, Phase, Reads, World},
};

fn entering_player(world: &World, contact: Contact) -> Option<Obj> {
    visitor_of(world, contact).filter(|object| contact.phase == Phase::Enter && world.is_player(*object))
}

/// On an object with a trigger: takes the player to another scene. A player that arrives inside it must leave it first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SceneExit {
    /// The scene to go to.
    #[schemars(extend("format" = "scene"))]
    pub scene: String,
    /// The id of the object in that scene to arrive at. Empty is the scene's own start.
    #[schemars(extend("object_in_scene" = "scene"))]
    pub spawn: String,
    /// Whether the picture goes to black and back.
    pub fade: bool,
    /// How it does that.
    pub transition: TransitionStyle,
}

impl Default for SceneExit {
    fn default() -> Self {
        Self { scene: String::new(), spawn: String::new(), fade: true, transition: TransitionStyle::Fade }
    }
}

impl Component for SceneExit {
    type State = ();
    const NAME: &'static str = "SceneExit";

    fn leads_to(&self, _: &Assets) -> Vec<String> {
        vec![self.scene.clone()]
    }

    fn review(&self, _: &Assets) -> Vec<(String, String)> {
        self.scene
            .is_empty()
            .then(|| ("scene".into(), "the exit leads nowhere; choose a scene".into()))
            .into_iter()
            .collect()
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn start(&self, world: &mut World, me: Handle<Self>) {
        warn_if_no_trigger(world, me);
    }

    fn updates(&self, (): &()) -> bool {
        false
    }

    fn on_trigger(&self, world: &mut World, _: Handle<Self>, contact: Contact) {
        let Some(player) = entering_player(world, contact) else { return };
        let [own_collider, players_collider] = colliders_of(world, contact);
        let arrived_at = players_collider.rect(world).moved(-world.travel(player));
        if world.ticks_in_scene() > 1 || !arrived_at.overlaps(own_collider.rect(world)) {
            let arrival =
                if self.spawn.is_empty() { Arrival::Start } else { Arrival::Object(self.spawn.as_str().into()) };
            let style = if self.fade { self.transition } else { TransitionStyle::None };
            world.switch_scene(&self.scene, arrival, style);
        }
    }
}

/// On an object with a trigger: once the player has touched it, a retry begins at the bottom of that trigger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Checkpoint {
    /// The clip that its Animator plays while it is the checkpoint in use.
    pub animation: String,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { animation: "reached".into() }
    }
}

/// A checkpoint in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckpointState {
    /// Whether a retry would begin here.
    pub in_use: bool,
}

impl Component for Checkpoint {
    type State = CheckpointState;
    const NAME: &'static str = "Checkpoint";

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn start(&self, world: &mut World, me: Handle<Self>) {
        warn_if_no_trigger(world, me);
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        let in_use = world.respawns_at(world.feet(object));
        let changed = std::mem::replace(&mut world.state_mut(me).in_use, in_use) != in_use;
        if let Some(animator) = world.enabled::<Animator>(object).filter(|_| changed) {
            let clip = if in_use { &self.animation } else { &world.settings(animator).default_animation }.clone();
            Animator::play(world, animator, &clip, true, false);
        }
    }

    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {
        let object = world.owner(me);
        if let Some(player) = entering_player(world, contact).filter(|_| !world.respawns_at(world.feet(object))) {
            world.set_respawn(world.feet(object));
            world.emit(&CHECKPOINT, object, Some(player));
        }
    }
}
