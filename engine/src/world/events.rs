//! What happened in a tick. Components hear of it, and the host acts on it.

use std::sync::Arc;

use super::{Hook, Obj, Phase, World};
use crate::{
    components::Script,
    log::Level,
    project::MAX_OBJECTS,
    script::{Callback, Value},
};

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// What.
    pub kind: EventKind,
    /// The object that it happened to. For a trigger, the trigger.
    pub object: Option<Obj>,
    /// The other object involved.
    pub other: Option<Obj>,
}

/// What can happen.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// A trigger met another collider.
    Trigger(Phase),
    /// A player jumped.
    Jumped,
    /// A player came down on something.
    Landed,
    /// A player dashed.
    Dashed,
    /// A body had no room to give way to a kinematic one.
    Crushed,
    /// A body is too deep inside a solid to be moved out.
    Stuck,
    /// Something with health lost some.
    Hurt,
    /// A player came down on an enemy.
    Stomped,
    /// Something died.
    Died,
    /// A player that died is back, with the state that it had.
    Respawned,
    /// A player reached a checkpoint.
    Checkpoint,
    /// A clip that does not loop has ended.
    AnimationFinished,
    /// Another scene has begun, or the same one afresh.
    SceneChanged,
    /// The player chose to leave the game.
    Quit,
    /// An event from a script or an animation frame.
    Custom(Arc<str>),
    /// A body was stopped by a solid, or a solid stopped a body. The way points from the other side to this one.
    /// See [`World::report_collisions`].
    Collided([i8; 2]),
    /// A message has come, with its name and its value.
    Message(Arc<(String, Value)>),
    /// The timer of this name has run out.
    Timer(Arc<str>),
    /// The tween of this property has ended.
    TweenFinished(Arc<str>),
}

impl EventKind {
    /// Its name in a trace.
    pub fn name(&self) -> &str {
        match self {
            Self::Trigger(Phase::Enter) => "trigger_enter",
            Self::Trigger(Phase::Stay) => "trigger_stay",
            Self::Trigger(Phase::Exit) => "trigger_exit",
            Self::Jumped => "jumped",
            Self::Landed => "landed",
            Self::Dashed => "dashed",
            Self::Crushed => "crushed",
            Self::Stuck => "stuck",
            Self::Hurt => "hurt",
            Self::Stomped => "stomped",
            Self::Died => "died",
            Self::Respawned => "respawned",
            Self::Checkpoint => "checkpoint",
            Self::AnimationFinished => "animation_finished",
            Self::SceneChanged => "scene_changed",
            Self::Quit => "quit",
            Self::Collided(_) => "collided",
            Self::Message(_) => "message",
            Self::Timer(_) => "timer",
            Self::TweenFinished(_) => "tween_finished",
            Self::Custom(name) => name,
        }
    }
}

/// How many events listeners may set off in answer to one delivery, before they are taken to be going in circles.
const MOST_ANSWERS: usize = 100_000;

impl World {
    /// The events of the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the player chose to leave the game in the last tick.
    pub fn wants_to_quit(&self) -> bool {
        self.events.iter().any(|event| event.kind == EventKind::Quit)
    }

    /// Records that something happened to an object. Its components hear of it later in the tick.
    #[inline]
    pub fn emit(&mut self, kind: EventKind, object: Obj, other: Option<Obj>) {
        self.events.push(Event { kind, object: Some(object), other });
    }

    /// Records something that happened to no object.
    pub(super) fn announce(&mut self, kind: EventKind) {
        self.events.push(Event { kind, object: None, other: None });
    }

    /// Sends a message to an object, active or not.
    pub fn send(&mut self, object: Obj, name: &str, value: &Value) {
        self.emit(EventKind::Message(Arc::new((name.into(), value.clone()))), object, None);
    }

    /// Sends a message to every object with a script that listens for messages.
    pub fn broadcast(&mut self, name: &str, value: &Value) {
        if self.events.len() > MOST_ANSWERS + 4 * MAX_OBJECTS {
            return self.log_once(
                Level::Error,
                "world",
                "too many messages were sent in one tick; the rest were dropped",
            );
        }
        let listens = |script: &_| self.state::<Script>(*script).listens_for(Callback::Message);
        let mut listeners: Vec<_> = self.attached().filter(listens).map(|script| self.owner(script)).collect();
        self.put_in_order(&mut listeners);
        listeners.dedup();
        let message = Arc::new((name.to_owned(), value.clone()));
        listeners.into_iter().for_each(|object| self.emit(EventKind::Message(message.clone()), object, None));
    }

    pub(super) fn deliver_events(&mut self) {
        let _span = crate::profile::phase("Events");
        let last = (self.events.len() + self.objects().len()) * 4 + MOST_ANSWERS;
        self.life.is_delivering = true;
        while let Some(event) = self.events.get(self.delivered).cloned() {
            self.delivered += 1;
            self.set_off_effects(&event);
            if self.events.len() > last {
                self.delivered = self.events.len();
                self.log_once(Level::Error, "world", "events keep setting off more events; the rest were dropped");
            } else if let Some(object) = event.object.filter(|_| !matches!(event.kind, EventKind::Trigger(_))) {
                self.notify(object, Hook::Event(&event));
            }
        }
        self.life.is_delivering = false;
        self.bury_the_dead();
    }
}
