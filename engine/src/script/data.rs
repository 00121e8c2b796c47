//! Script values outside the interpreter.

use glam::DVec2;
use rhai::{Array, Dynamic, Map};
use serde::{Serialize, Serializer};

use crate::Obj;

/// A value that a script made.
#[derive(Clone, Debug, Default)]
pub struct Data(pub(super) Dynamic);

impl Data {
    /// The deepest that lists and maps may lie in each other in a value that is kept. Copying, hashing and dropping
    /// one all recurse.
    pub(super) const MAX_NESTING: usize = 32;

    /// The value that some JSON spells.
    pub(crate) fn from_json(value: &serde_json::Value) -> Self {
        Self(rhai::serde::to_dynamic(value).unwrap_or_default())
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
