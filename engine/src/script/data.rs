//! Script values outside the interpreter.

use glam::DVec2;
use rhai::{Array, Dynamic, Map};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Answer;
use crate::Obj;

/// In JSON that must give the same value back, the key that tells a vector from a list.
const VECTOR_KEY: &str = "$vec2";

/// A value that a script made.
#[derive(Clone, Debug, Default)]
pub struct Data(pub(super) Dynamic);

impl Data {
    /// The deepest that lists and maps may lie in each other in a value that is kept. Copying, hashing and dropping
    /// one all recurse.
    pub(super) const MAX_NESTING: usize = 32;

    /// The value that some JSON spells.
    pub fn from_json(value: &Value) -> Self {
        Self(match value {
            Value::Object(_) if let Ok(vector) = serde_json::from_value::<DVec2>(value[VECTOR_KEY].clone()) => {
                Dynamic::from(vector)
            }
            Value::Object(map) => {
                map.iter().map(|(name, value)| (name.into(), Self::from_json(value).0)).collect::<Map>().into()
            }
            Value::Array(items) => items.iter().map(|item| Self::from_json(item).0).collect::<Array>().into(),
            Value::String(text) => text.into(),
            Value::Number(number) => {
                number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Dynamic::from)
            }
            Value::Bool(on) => (*on).into(),
            Value::Null => Dynamic::UNIT,
        })
    }

    /// The JSON that [`Self::from_json`] gives it back from. An object does not outlive its game, and becomes null.
    pub fn to_json(&self) -> Value {
        fn convert(value: &Dynamic) -> Value {
            if let Ok(map) = value.as_map_ref() {
                map.iter().map(|(name, value)| (name.as_str(), convert(value))).collect()
            } else if let Ok(items) = value.as_array_ref() {
                items.iter().map(convert).collect()
            } else if let Some(vector) = value.read_lock::<DVec2>() {
                json!({ VECTOR_KEY: *vector })
            } else if value.is::<Obj>() {
                Value::Null
            } else {
                serde_json::to_value(value).unwrap_or_default()
            }
        }
        convert(&self.0)
    }

    /// Names the first thing in it that [`Self::to_json`] cannot write, if there is one.
    pub(crate) fn unsavable_part(&self) -> Option<&'static str> {
        fn find(value: &Dynamic) -> Option<&'static str> {
            const NOT_FINITE: &str = "a number that is infinite or NaN";
            if let Ok(map) = value.as_map_ref() {
                map.values().find_map(find)
            } else if let Ok(items) = value.as_array_ref() {
                items.iter().find_map(find)
            } else if let Some(vector) = value.read_lock::<DVec2>() {
                (!vector.is_finite()).then_some(NOT_FINITE)
            } else if let Ok(number) = value.as_float() {
                (!number.is_finite()).then_some(NOT_FINITE)
            } else if value.is_unit() || value.is_bool() || value.is_int() || value.is_string() || value.is_char() {
                None
            } else if value.is::<Obj>() {
                Some("an object")
            } else if value.is_fnptr() {
                Some("a function")
            } else {
                Some("a range, a blob or another such value")
            }
        }
        find(&self.0)
    }

    /// As a component's field would be written.
    pub(super) fn to_field(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// A value that a script hands to the engine.
    pub(super) fn kept(value: Dynamic) -> Answer<Self> {
        match is_deeper_than(&value, Self::MAX_NESTING) {
            true => Err(format!("a value that is kept can be nested at most {} deep", Self::MAX_NESTING).into()),
            false => Ok(Self(value)),
        }
    }

    /// The value if it is a switch, a count or a word, as a number.
    pub(crate) fn discrete(&self) -> Option<u64> {
        discrete(&self.0)
    }

    /// Visits each field of a map that is [discrete](Self::discrete).
    pub(crate) fn discrete_fields(&self, mut visit: impl FnMut(&str, u64)) {
        for (name, value) in self.0.as_map_ref().iter().flat_map(|map| map.iter()) {
            discrete(value).into_iter().for_each(|value| visit(name, value));
        }
    }

    /// Takes a field out of a map.
    pub(crate) fn forget(&mut self, name: &str) {
        if let Some(mut map) = self.0.write_lock::<Map>() {
            map.remove(name);
        }
    }
}

fn discrete(value: &Dynamic) -> Option<u64> {
    let whole = || value.as_float().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let number = value.as_bool().map(i64::from).or(value.as_int()).ok().or_else(whole);
    let word = || value.as_immutable_string_ref().ok().map(|word| xxhash_rust::xxh3::xxh3_64(word.as_bytes()));
    number.map(i64::cast_unsigned).or_else(word).or_else(|| Some(value.as_array_ref().ok()?.len() as u64))
}

/// Whether lists and maps lie more than `depth` deep in a value.
pub(super) fn is_deeper_than(value: &Dynamic, depth: usize) -> bool {
    if let Ok(map) = value.as_map_ref() {
        depth == 0 || map.values().any(|inner| is_deeper_than(inner, depth - 1))
    } else if let Ok(items) = value.as_array_ref() {
        depth == 0 || items.iter().any(|inner| is_deeper_than(inner, depth - 1))
    } else {
        false
    }
}

/// Rhai writes only the type's name for a value of the engine's, which would hide it from the hash.
struct Shown<'a>(&'a Dynamic);

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(map) = self.0.read_lock::<Map>() {
            serializer.collect_map(map.iter().map(|(name, value)| (name.as_str(), Shown(value))))
        } else if let Some(items) = self.0.read_lock::<Array>() {
            serializer.collect_seq(items.iter().map(Shown))
        } else if let Some(vector) = self.0.read_lock::<DVec2>() {
            vector.serialize(serializer)
        } else if let Some(object) = self.0.read_lock::<Obj>() {
            object.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Shown(&self.0).serialize(serializer)
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.to_field() == other.to_field()
    }
}
