//! What happened in a tick. Components hear of it, and the host acts on it.

use std::sync::Arc;

use ledge_script::Library;

use super::{Obj, Phase, World, dispatch::HookCall};
use crate::{log::Level, profile, schema::Role, script::CALLBACKS_SECTION, settings::MAX_OBJECTS, value::Value};

/// How many more events the listeners may emit during one delivery, before that counts as an endless loop.
const MAX_CHAINED_EVENTS: usize = 100_000;

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// What.
    pub kind: EventKind,
    /// The object that it happened to. For a trigger, the trigger.
    pub object: Option<Obj>,
    /// The other object involved.
    pub other: Option<Obj>,
    /// What else there is to know. Its type's documentation says what that is.
    pub value: Value,
}

impl Event {
    /// Whether it is of this type.
    #[inline]
    pub fn is(&self, event_type: &'static EventType) -> bool {
        self.kind == EventKind::Declared(event_type)
    }
}

/// What can happen.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// A trigger met another collider.
    Trigger(Phase),
    /// An event that only has a name, such as one from a script or an animation frame.
    Custom(Arc<str>),
    /// An event that Rust code has declared.
    Declared(&'static EventType),
}

impl EventKind {
    /// Its name in a trace.
    pub fn name(&self) -> &str {
        match self {
            Self::Trigger(Phase::Enter) => "trigger_enter",
            Self::Trigger(Phase::Stay) => "trigger_stay",
            Self::Trigger(Phase::Exit) => "trigger_exit",
            Self::Custom(name) => name,
            Self::Declared(event_type) => event_type.name,
        }
    }
}

impl From<&'static EventType> for EventKind {
    fn from(event_type: &'static EventType) -> Self {
        Self::Declared(event_type)
    }
}

/// A type of event. Declare it as a `static`, and register it with [`with_event`](super::Registry::with_event).
#[derive(Debug)]
pub struct EventType {
    /// What traces, sounds and particles call it.
    pub name: &'static str,
    /// How scripts write the callback that answers it, such as `on_hurt(me, other)`. A parameter called `other` gets
    /// [`Event::other`]. Another gets [`Event::value`], and several share its items. Empty leaves it to `on_event`.
    pub callback: &'static str,
    /// The callback's line in the script reference.
    pub doc: &'static str,
    /// Whether it is offered where a sound or a burst of particles chooses its event.
    pub is_offered_to_effects: bool,
    /// Whether it is emitted only once [`World::request_event`] has been called, since finding it takes time.
    pub needs_request: bool,
    /// The role of the [cosmetic](Role::COSMETIC) components that emit it, which affect gameplay if it is listened to.
    pub cosmetic_source: Role,
}

impl EventType {
    /// An event that scripts hear of in `on_event`, and that sounds and particles can answer.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            callback: "",
            doc: "",
            is_offered_to_effects: true,
            needs_request: false,
            cosmetic_source: Role::NONE,
        }
    }

    /// The same with a callback of its own.
    pub const fn with_callback(self, callback: &'static str, doc: &'static str) -> Self {
        Self { callback, doc, ..self }
    }

    /// The name of its callback and the parameters after `me`, if it has one.
    pub fn callback_signature(&self) -> Option<(&'static str, impl Iterator<Item = &'static str> + Clone)> {
        let (name, parameters) = self.callback.strip_suffix(')')?.split_once('(')?;
        Some((name, parameters.split(", ").skip(1)))
    }

    pub(super) fn declare_callback(&self, library: &mut Library) {
        if !self.callback.is_empty() {
            library.section(CALLBACKS_SECTION, "").callback(self.callback, self.doc);
        }
    }
}

impl PartialEq for EventType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The events of this tick.
#[derive(Clone, Default)]
pub(super) struct EventQueue {
    events: Vec<Event>,
    /// How many of them components have heard of.
    delivered: usize,
    is_delivering: bool,
    /// A bit for each of the registry's types of event that has been requested.
    pub requested: u128,
}

impl EventQueue {
    pub fn clear(&mut self) {
        self.events.clear();
        self.delivered = 0;
    }
}

impl World {
    /// The events of the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events.events
    }

    /// Records that something happened to an object. Its components hear of it later in the tick.
    #[inline]
    pub fn emit(&mut self, kind: impl Into<EventKind>, object: Obj, other: Option<Obj>) {
        self.emit_event(Event { kind: kind.into(), object: Some(object), other, value: Value::default() });
    }

    /// The same for an event with a value, or with no object.
    #[inline]
    pub fn emit_event(&mut self, event: Event) {
        self.events.events.push(event);
    }

    /// Whether so many events have been emitted in this tick that more would only be dropped.
    pub fn has_too_many_events(&self) -> bool {
        self.events().len() > MAX_CHAINED_EVENTS + 4 * MAX_OBJECTS
    }

    /// Switches on, from now on, a type of event that [needs a request](EventType::needs_request).
    pub fn request_event(&mut self, event_type: &'static EventType) {
        self.events.requested |= self.request_bit(event_type);
    }

    /// Whether that has been asked for.
    #[inline]
    pub fn is_requested(&self, event_type: &'static EventType) -> bool {
        self.events.requested != 0 && self.events.requested & self.request_bit(event_type) != 0
    }

    fn request_bit(&self, event_type: &'static EventType) -> u128 {
        let on_request = self.registry.events().iter().filter(|known| known.needs_request);
        let position = on_request.take(128).position(|known| *known == event_type);
        position.map_or(0, |position| 1 << position)
    }

    /// Whether components are hearing of events, as opposed to updating or meeting triggers.
    pub fn is_delivering_events(&self) -> bool {
        self.events.is_delivering
    }

    pub(crate) fn deliver_events(&mut self) {
        let _span = profile::phase("Events");
        let limit = (self.events().len() + self.objects().len()) * 4 + MAX_CHAINED_EVENTS;
        self.events.is_delivering = true;
        while let Some(event) = self.events().get(self.events.delivered).cloned() {
            self.events.delivered += 1;
            for index in 0..self.registry.event_listeners.len() {
                self.registry.event_listeners[index](self, &event);
            }
            if self.events().len() > limit {
                self.events.delivered = self.events().len();
                self.log_once(Level::Error, "world", "events keep setting off more events; the rest were dropped");
            } else if let Some(object) = event.object.filter(|_| !matches!(event.kind, EventKind::Trigger(_))) {
                self.notify(object, HookCall::Event(&event));
            }
        }
        self.events.is_delivering = false;
        for object in std::mem::take(&mut self.lifecycle.to_destroy) {
            self.destroy(object);
        }
    }
}
