//! Any number that an object has in play, against time.

use std::{sync::Arc, time::Instant};

use ledge_engine::{Content, World};
use serde_json::{Map, Value, json};

use super::{History, Walk};

/// How much time a plot shows before the cursor, and at most after it.
const SPAN_SECS: f64 = 10.0;

const TRANSFORM: &str = "Transform";

/// Names one live number of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The object's id.
    pub id: String,
    /// The component's key, or `Transform`.
    component: String,
    /// The place in its state, as a JSON pointer.
    pointer: String,
}

fn state(world: &World, id: &str, component: &str) -> Option<Value> {
    let object = world.find_id(id)?;
    let transform = || json!({ "position": world.position(object), "rotation": world.rotation(object) });
    if component == TRANSFORM { Some(transform()) } else { world.live_state(object, component) }
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

fn find_numbers(value: &Value, pointer: String, found: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flat_map(Map::iter).filter(|(name, _)| !name.starts_with('_'));
    for (name, inner) in fields {
        find_numbers(inner, format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1")), found);
    }
    // Longer lists are not vectors, and could have any number of entries.
    for (index, inner) in value.as_array().filter(|items| items.len() == 2).into_iter().flatten().enumerate() {
        find_numbers(inner, format!("{pointer}/{index}"), found);
    }
    found.extend(number(value).map(|_| pointer));
}

impl Probe {
    /// Every number and switch that an object has now.
    pub fn all(world: &World, id: &str) -> Vec<Self> {
        let keys = world.find_id(id).into_iter().flat_map(|object| world.keys(object));
        let probes = |component: &str| {
            let mut found = Vec::new();
            find_numbers(&state(world, id, component).unwrap_or_default(), String::new(), &mut found);
            let component = component.to_owned();
            found.into_iter().map(move |pointer| Self { id: id.into(), component: component.clone(), pointer })
        };
        [TRANSFORM].into_iter().chain(keys).flat_map(probes).collect()
    }

    /// Its name, such as `Rigidbody2D.velocity.y`.
    pub fn label(&self) -> String {
        let axis = |part| match part {
            "0" => "x",
            "1" => "y",
            name => name,
        };
        format!("{}{}", self.component, self.pointer.split('/').map(axis).collect::<Vec<_>>().join("."))
    }

    /// Its value in a world. A switch is 0 or 1.
    pub fn read(&self, world: &World) -> Option<f64> {
        number(state(world, &self.id, &self.component)?.pointer(&self.pointer)?)
    }
}

/// A probe's values about the cursor, as ticks and values. Call [`Self::work`] in each frame.
pub struct Series {
    /// What is plotted.
    pub probe: Probe,
    /// Up to the cursor.
    pub past: Vec<[f64; 2]>,
    /// What the recorded inputs give from there, with every edit made so far.
    pub future: Vec<[f64; 2]>,
    /// With the revision of the history and the tick that it has been asked to reach.
    back: Option<(Walk, u64, u64)>,
    ahead: Option<(Walk, Arc<Content>)>,
}

impl Series {
    /// A series with no values yet.
    pub fn new(probe: Probe) -> Self {
        Self { probe, past: Vec::new(), future: Vec::new(), back: None, ahead: None }
    }

    /// Brings the values up to date until a deadline, with the future if `content` is given. Tells whether it is done.
    pub fn work(&mut self, history: &History, content: Option<&Arc<Content>>, deadline: Instant) -> bool {
        let (cursor, span) = (history.cursor(), u64::from(history.world().ticks(SPAN_SECS)));
        let first = cursor.saturating_sub(span);
        // While the game runs, each frame only adds its own ticks.
        self.back.take_if(|(_, revision, last)| *revision != history.revision() || !(first..=cursor).contains(last));
        if self.back.as_ref().is_none_or(|(.., last)| *last != cursor) {
            self.ahead = None;
        }
        let (walk, _, last) = self.back.get_or_insert_with(|| {
            self.past.clear();
            (history.as_it_happened(first, cursor), history.revision(), cursor)
        });
        *last = cursor;
        walk.extend(cursor);
        let point = |world: &World| self.probe.read(world).map(|value| [world.tick() as f64, value]);
        let has_past = walk.go(history, deadline, |world| self.past.extend(point(world)));
        self.past.retain(|[tick, _]| *tick >= first as f64);
        self.ahead.take_if(|(_, own)| content.is_none_or(|content| !Arc::ptr_eq(own, content)));
        if self.ahead.is_none() {
            self.future.clear();
            let last = history.end().min(cursor + span);
            self.ahead = content.map(|content| (history.future(content, last), content.clone()));
        }
        let ahead = self.ahead.as_mut();
        ahead.is_none_or(|(walk, _)| walk.go(history, deadline, |world| self.future.extend(point(world)))) && has_past
    }
}
