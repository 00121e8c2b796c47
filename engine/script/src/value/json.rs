//! Values to and from JSON, for files and saves.

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::{Value, serialize::Allowance};

/// In JSON that must give the same value back, the key that tells a vector from a list.
const VECTOR_KEY: &str = "$vec2";

/// A value cannot be written out whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the value is nested more than 64 deep, or would be written as more than 128 MB")]
pub struct TooLarge;

impl Value {
    /// The value that some JSON spells.
    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Object(_) if let Ok(vector) = serde_json::from_value::<DVec2>(json[VECTOR_KEY].clone()) => {
                vector.into()
            }
            Json::Object(map) => Self::Map(map.iter().map(|(key, part)| (&**key, Self::from_json(part))).collect()),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Json::String(text) => text.as_str().into(),
            Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Self::Int),
            Json::Bool(value) => Self::Bool(*value),
            Json::Null => Self::Unit,
        }
    }

    /// The JSON that [`Self::from_json`] gives it back from.
    ///
    /// A character becomes a text and a function its name. An object, a closure, a range and a decimal that is not
    /// finite become null.
    pub fn to_json(&self) -> Result<Json, TooLarge> {
        self.json_within(&Allowance::new(), 0)
    }

    /// Names the first thing in it that does not come back from JSON, looking at no more than so many values.
    pub fn unsavable_part(&self, mut values_left: usize) -> Option<&'static str> {
        let allowance = Allowance::new();
        let mut open = vec![std::slice::from_ref(self).iter()];
        while let Some(parts) = open.last_mut() {
            let Some(value) = parts.next() else {
                open.pop();
                continue;
            };
            values_left = values_left.checked_sub(1)?;
            match value {
                Self::Float(number) if !number.is_finite() => return Some("a number that is infinite or NaN"),
                Self::Vector(vector) if !vector.is_finite() => return Some("a number that is infinite or NaN"),
                Self::Object(_) => return Some("an object"),
                Self::Function(_) => return Some("a function"),
                Self::Range(..) | Self::RangeInclusive(..) => return Some("a range"),
                _ if !allowance.admits(value, open.len() - 1) => return Some("a value that is too large or too deep"),
                _ => open.push(value.parts().iter()),
            }
        }
        None
    }

    fn json_within(&self, allowance: &Allowance, depth: usize) -> Result<Json, TooLarge> {
        if !allowance.admits(self, depth) {
            return Err(TooLarge);
        }
        let inner = |part: &Self| part.json_within(allowance, depth + 1);
        Ok(match self {
            Self::Bool(value) => (*value).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::Char(character) => character.to_string().into(),
            Self::Vector(vector) => json!({ VECTOR_KEY: vector }),
            Self::Text(text) => text.as_str().into(),
            Self::List(list) => list.iter().map(inner).collect::<Result<_, _>>()?,
            Self::Map(map) => {
                map.iter().map(|(key, part)| Ok((key.as_str(), inner(part)?))).collect::<Result<_, _>>()?
            }
            Self::Function(function) => function.name().into(),
            Self::Unit | Self::Object(_) | Self::Range(..) | Self::RangeInclusive(..) => Json::Null,
        })
    }
}
