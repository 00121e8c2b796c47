//! The state of a world as one line of JSON, for `--headless` and `--trace`.

use serde_json::{Map, Value, json};

use crate::{
    game::{animation::Animator, dialogue::SAID, physics::Rigidbody2D, scripting::Script},
    world::{Obj, World},
};

/// The world's state and the events of its last tick.
pub fn state(world: &World) -> Value {
    state_of(world, &[])
}

/// Whether a text is an object's id, its name or one of its tags.
pub fn is_called(world: &World, object: Obj, name: &str) -> bool {
    world.id(object) == name || world.name(object) == name || world.tags(object).iter().any(|tag| **tag == *name)
}

/// The same as [`state`], but only of the objects that [are called](is_called) by one of some names, unless there are
/// none. Events that concern only other objects are left out.
pub fn state_of(world: &World, names: &[String]) -> Value {
    let is_wanted = |object: &Obj| names.is_empty() || names.iter().any(|name| is_called(world, *object, name));
    let objects: Map<_, _> = world
        .objects()
        .filter(|object| is_wanted(object) && !world.is_generated(*object))
        .map(|object| (world.id(object).to_string(), describe(world, object)))
        .collect();
    let events = world
        .events()
        .iter()
        .filter(|event| event.object.is_none() || event.object.iter().chain(&event.other).any(is_wanted));
    let events = events.map(|event| {
        let mut line = json!({ "kind": event.kind.name() });
        for (key, object) in [("object", event.object), ("other", event.other)] {
            if let Some(object) = object {
                line[key] = world.id(object).into();
            }
        }
        if event.is(&SAID) {
            line["text"] = json!(event.value);
        }
        line
    });
    let mut line = json!({ "tick": world.tick(),
        "scene": world.scene_name(),
        "hash": format!("{:016x}", world.hash()),
        "camera": world.camera_view(1.0).top_left,
        "objects": objects,
        "events": events.collect::<Vec<_>>(),
    });
    for name in world.content().project.variables.keys() {
        line["variables"][name] = json!(world.variable(name).ok());
    }
    line
}

fn describe(world: &World, object: Obj) -> Value {
    let mut line = json!({
        "name": world.name(object),
        "active": world.is_active(object),
        "position": world.position(object),
        "rotation": world.rotation(object),
    });
    if let Some(body) = world.get::<Rigidbody2D>(object).map(|body| world.state(body)) {
        line["velocity"] = json!(body.velocity);
        line["grounded"] = body.grounded.into();
    }
    if let Some(animator) = world.get::<Animator>(object).map(|animator| world.state(animator)) {
        line["animation"] = json!(animator.clip);
        line["frame"] = animator.frame.into();
    }
    if let Some(script) = world.get::<Script>(object) {
        line["state"] = json!(world.state(script).this);
    }
    line
}
