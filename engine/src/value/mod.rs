//! The values that scripts and the engine hand each other, and their conversion to and from a component's typed settings.
//!
//! The conversion uses the settings' own serde derives, and makes no JSON.

mod from_typed;
mod to_typed;

pub use ledge_script::Value;

pub use crate::tokens::ConversionError;

pub(crate) use from_typed::field_of;
pub(crate) use to_typed::{from_fields, from_json};

use from_typed::{Fields, fields_of};
use serde::{Serialize, de::DeserializeOwned};

/// The same settings with some fields replaced.
#[inline(never)]
pub(crate) fn with_fields<T>(settings: &T, new: Vec<(&str, Value)>) -> Result<T, ConversionError>
where
    T: Serialize + DeserializeOwned,
{
    from_fields(replace_fields(&fields_of(settings)?, new))
}

/// The same settings with the fields that differ between `old` and `new` as `new` has them.
pub(crate) fn with_changes<T>(settings: &T, old: &T, new: &T) -> Option<T>
where
    T: Serialize + DeserializeOwned,
{
    with_fields(settings, changed_fields(&fields_of(old).ok()?, &fields_of(new).ok()?)).ok()
}

#[inline(never)]
fn replace_fields<'a>(old: &'a Fields, new: Vec<(&'a str, Value)>) -> Vec<(&'a str, Value)> {
    let kept = old.iter().filter(|(name, _)| new.iter().all(|(replaced, _)| replaced != name));
    let mut fields: Vec<_> = kept.map(|(name, value)| (&**name, value.clone())).collect();
    fields.extend(new);
    fields
}

#[inline(never)]
fn changed_fields<'a>(old: &Fields, new: &'a Fields) -> Vec<(&'a str, Value)> {
    new.iter().filter(|field| !old.contains(field)).map(|(name, value)| (&**name, value.clone())).collect()
}

/// A copy of a value in which each text is replaced by what `replacement` gives for it, if anything.
pub(crate) fn replace_texts(value: &Value, replacement: &dyn Fn(&str) -> Option<String>) -> Value {
    match value {
        Value::Text(text) => replacement(text).map_or_else(|| value.clone(), Value::from),
        Value::List(items) => Value::List(items.iter().map(|item| replace_texts(item, replacement)).collect()),
        Value::Map(map) => {
            Value::Map(map.iter().map(|(key, item)| (key.clone(), replace_texts(item, replacement))).collect())
        }
        _ => value.clone(),
    }
}

/// A number for a value that is a switch, a count or a word. A list counts by its length.
pub(crate) fn as_discrete(value: &Value) -> Option<u64> {
    match value {
        Value::Bool(on) => Some(u64::from(*on)),
        Value::Text(word) => Some(xxhash_rust::xxh3::xxh3_64(word.as_bytes())),
        Value::List(items) => Some(items.len() as u64),
        _ => value.as_whole().map(i64::cast_unsigned),
    }
}
