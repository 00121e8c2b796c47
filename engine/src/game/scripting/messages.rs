//! Messages between objects.

use ledge_script::Library;

use super::Script;
use crate::{
    log::Level,
    value::Value,
    world::{Event, EventType, Obj, World},
};

/// A message has come. Its value is a list of the message's name and its value.
pub static MESSAGE: EventType = EventType {
    is_offered_to_effects: false,
    ..EventType::named("message").with_callback(
        "on_message(me, name, value)",
        "For `send` and `broadcast`. A menu's `script` button sends `\"menu\"` and its label.",
    )
};

impl World {
    /// Sends a message to an object, active or not.
    pub fn send(&mut self, object: Obj, name: &str, value: &Value) {
        deliver(self, object, vec![name.into(), value.clone()].into());
    }

    /// Sends a message to every object with a script that listens for messages.
    pub fn broadcast(&mut self, name: &str, value: &Value) {
        if self.has_too_many_events() {
            let text = "too many messages were sent in one tick; the rest were dropped";
            return self.log_once(Level::Error, "world", text);
        }
        let listeners = self.attached::<Script>().filter(|script| self.state(*script).listens_for(&MESSAGE));
        let message = Value::from(vec![name.into(), value.clone()]);
        for object in self.in_order(listeners.map(|script| self.owner(script))) {
            deliver(self, object, message.clone());
        }
    }
}

fn deliver(world: &mut World, object: Obj, message: Value) {
    world.emit_event(Event { kind: (&MESSAGE).into(), object: Some(object), other: None, value: message });
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Messages", "They arrive in `on_message` later in the same tick, also at inactive objects.")
        .function("other.send(name)", "To one object.", |world: &mut World, to: Obj, name: &str| {
            world.send(to, name, &Value::Unit);
        })
        .function("other.send(name, value)", "", World::send)
        .costs(60)
        .function("broadcast(name)", "To every object.", |world: &mut World, name: &str| {
            world.broadcast(name, &Value::Unit)
        })
        .function("broadcast(name, value)", "", World::broadcast)
        .costs(500);
}
