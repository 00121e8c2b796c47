//! Names one value of a running game, in a way that holds for every tick.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{Handle, Obj, Value, World, game::scripting::Script, script::Text, tiles::CELLS_FIELD};
use serde::Deserialize;
use serde_json::Value as Json;

/// What a [`Place`] lies in. Objects are named by their ids, and components by their keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// An object's `position`, `rotation` and `active`.
    Object(Arc<str>),
    /// A component's state.
    State(Arc<str>, String),
    /// A component's settings.
    Settings(Arc<str>, String),
    /// A script's `this`.
    This(Arc<str>, String),
    /// The game's variables.
    Variables,
    /// The variables of the call with this index in the debugger's stop. No world has them.
    Locals(usize),
}

/// One step into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// Of a map or a vector.
    Field(Text),
    /// Of a list.
    Index(usize),
}

/// Where a live value lies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// What it is part of.
    pub root: Root,
    /// The way from there.
    pub path: Vec<Key>,
}

impl Key {
    /// The part of a value that it names.
    pub fn of(&self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Field(name), Value::Map(map)) => map.get(name).cloned(),
            (Self::Field(name), Value::Vector(vector)) => Some(if *name == "x" { vector.x } else { vector.y }.into()),
            (Self::Index(index), Value::List(items)) => items.get(*index).cloned(),
            _ => None,
        }
    }
}

impl Place {
    /// A field of a root.
    pub fn new(root: Root, field: &str) -> Self {
        Self { root, path: vec![Key::Field(field.into())] }
    }

    /// A part of this value.
    pub fn join(&self, key: Key) -> Self {
        Self { root: self.root.clone(), path: self.path.iter().cloned().chain([key]).collect() }
    }

    /// Its first key, which is always a field's.
    pub fn field(&self) -> &str {
        if let Some(Key::Field(name)) = self.path.first() { name } else { "" }
    }

    /// The value in a world, if it has one.
    pub fn read(&self, world: &World) -> Option<Value> {
        self.within(self.read_field(world)?)
    }

    /// The value, given that of its [field](Self::field).
    pub fn within(&self, field: Value) -> Option<Value> {
        self.path.iter().skip(1).try_fold(field, |value, key| key.of(&value))
    }

    pub(super) fn read_field(&self, world: &World) -> Option<Value> {
        let field = self.field();
        match &self.root {
            Root::Object(id) => world.find_id(id).map(|object| match field {
                "position" => Value::Vector(world.position(object)),
                "rotation" => world.rotation(object).into(),
                _ => world.is_active(object).into(),
            }),
            Root::State(id, key) => Some(from_state(world.live_state(world.find_id(id)?, key)?.get(field)?)),
            Root::Settings(id, key) => world.field(world.find_field(world.find_id(id)?, key, field).ok()?).ok(),
            Root::This(..) => world.state(self.script(world)?).this.as_map()?.get(field).cloned(),
            Root::Variables => world.variable(field).ok().cloned(),
            Root::Locals(_) => None,
        }
    }

    /// The script whose `this` it lies in.
    pub fn script(&self, world: &World) -> Option<Handle<Script>> {
        let Root::This(id, key) = &self.root else { return None };
        script_with_key(world, world.find_id(id)?, key)
    }

    /// Its name, such as `this.targets[2] of Boss`.
    pub fn label(&self, world: &World) -> String {
        let (prefix, id) = match &self.root {
            Root::Object(id) => ("", Some(id)),
            Root::State(id, key) | Root::Settings(id, key) => (key.as_str(), Some(id)),
            Root::This(id, _) => ("this", Some(id)),
            Root::Variables => ("game", None),
            Root::Locals(_) => ("", None),
        };
        let path = self.path.iter().fold(prefix.to_owned(), |text, key| match key {
            Key::Field(name) if text.is_empty() => name.to_string(),
            Key::Field(name) => format!("{text}.{name}"),
            Key::Index(index) => format!("{text}[{index}]"),
        });
        match id {
            Some(id) => format!("{path} of {}", world.find_id(id).map_or(&**id, |object| world.name(object))),
            None => path,
        }
    }
}

fn script_with_key(world: &World, object: Obj, key: &str) -> Option<Handle<Script>> {
    world.all_on::<Script>(object).find(|script| world.key(*script) == key)
}

/// JSON has lost which pairs are vectors, and which maps are objects.
fn from_state(json: &Json) -> Value {
    match json {
        Json::Array(items) => {
            DVec2::deserialize(json).map_or_else(|_| Value::List(items.iter().map(from_state).collect()), Value::Vector)
        }
        Json::Object(fields) => Obj::deserialize(json).map_or_else(
            |_| Value::Map(fields.iter().map(|(name, value)| (name.as_str(), from_state(value))).collect()),
            Value::Object,
        ),
        plain => Value::from_json(plain),
    }
}

/// An object's own values.
pub fn object_places(world: &World, object: Obj) -> Vec<(Place, Value)> {
    let places =
        ["position", "rotation", "active"].map(|field| Place::new(Root::Object(world.id(object).into()), field));
    places.into_iter().filter_map(|place| place.read(world).map(|value| (place, value))).collect()
}

/// A component's settings as they are now, or else its state, which for a script is its `this`. State that is unset
/// or whose name begins with `_` is left out.
pub fn component_places(world: &World, object: Obj, key: &str, of_settings: bool) -> Vec<(Place, Value)> {
    let id = Arc::<str>::from(world.id(object));
    if of_settings {
        let fields = world.declared_fields(object, key).iter().filter(|field| field.name != CELLS_FIELD);
        let places = fields.map(|field| Place::new(Root::Settings(id.clone(), key.into()), &field.name));
        return places.filter_map(|place| place.read(world).map(|value| (place, value))).collect();
    }
    if let Some(script) = script_with_key(world, object, key) {
        let fields = world.state(script).this.as_map().into_iter().flat_map(|this| this.iter());
        return fields
            .map(|(name, value)| (Place::new(Root::This(id.clone(), key.into()), name), value.clone()))
            .collect();
    }
    let state = world.live_state(object, key).unwrap_or_default();
    let fields =
        state.as_object().into_iter().flatten().filter(|(name, value)| !name.starts_with('_') && !value.is_null());
    fields.map(|(name, value)| (Place::new(Root::State(id.clone(), key.into()), name), from_state(value))).collect()
}
