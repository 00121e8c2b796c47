//! What the solver makes of a script's values.

use super::Value;

/// The value as a number, if it is a switch, a count or a word. A list is its length.
pub(crate) fn discrete(value: &Value) -> Option<u64> {
    match value {
        Value::Bool(on) => Some((*on).into()),
        Value::Text(word) => Some(xxhash_rust::xxh3::xxh3_64(word.as_bytes())),
        Value::List(items) => Some(items.len() as u64),
        _ => value.as_whole().map(i64::cast_unsigned),
    }
}
