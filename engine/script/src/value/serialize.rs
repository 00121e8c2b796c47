//! A value as serde sees it, for traces, the inspector and the hash.

use std::cell::{Cell, RefCell};

use serde::{
    Serialize, Serializer,
    ser::{SerializeStruct, SerializeTupleStruct},
};

use super::{
    Value,
    digest::{Digests, one_nan},
};
use crate::limits::{ITEM_BYTES, MAX_BYTES};

/// The deepest that is written out. JSON readers stop at 128, and a value is seldom the top of its file.
const MAX_DEPTH: usize = 64;

/// What is left of the size that one value may be written out to.
pub(super) struct Allowance(Cell<usize>);

impl Allowance {
    /// What each level of depth adds to a list or a map, which keeps a deep tree of tiny ones small.
    const CONTAINER_BYTES: usize = 72;

    pub fn new() -> Self {
        Self(Cell::new(MAX_BYTES / 2))
    }

    /// Tells whether a value at that depth is to be written out, and if so counts it.
    pub fn admits(&self, value: &Value, depth: usize) -> bool {
        let bytes = match value {
            Value::Text(text) if text.address().is_some() => text.heap_bytes(),
            Value::List(_) | Value::Map(_) | Value::Function(_) if depth >= MAX_DEPTH => return false,
            Value::List(list) => Self::CONTAINER_BYTES * depth + list.len() * ITEM_BYTES,
            Value::Map(map) => {
                let keys: usize = map.keys().iter().map(|key| key.heap_bytes()).sum();
                Self::CONTAINER_BYTES * depth + map.heap_bytes() + keys
            }
            Value::Function(function) => Self::CONTAINER_BYTES * depth + function.heap_bytes(),
            _ => return true,
        };
        let left = self.0.get().checked_sub(bytes);
        self.0.set(left.unwrap_or(0));
        left.is_some()
    }
}

/// Each kind is written in its natural form. A vector is the tuple struct `DVec2`, and an object, a range and a
/// function are structs, so that a serializer can tell all kinds apart.
///
/// A part that lies too deep, or beyond 128 MB, is written as the newtype `Omitted` around its
/// [digest](Value::digest). So writing always ends soon, and a hash still sees everything.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let walk = Walk { allowance: Allowance::new(), digests: RefCell::default() };
        Part { value: self, depth: 0, walk: &walk }.serialize(serializer)
    }
}

struct Walk {
    allowance: Allowance,
    digests: RefCell<Digests>,
}

struct Part<'a> {
    value: &'a Value,
    depth: usize,
    walk: &'a Walk,
}

/// The values right inside a list or a function.
struct Parts<'a>(&'a Part<'a>);

impl<'a> Part<'a> {
    fn inner(&self, value: &'a Value) -> Self {
        Self { value, depth: self.depth + 1, walk: self.walk }
    }
}

impl Serialize for Parts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.value.parts().iter().map(|part| self.0.inner(part)))
    }
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.walk.allowance.admits(self.value, self.depth) {
            let digest = self.walk.digests.borrow_mut().of_part(self.value);
            return serializer.serialize_newtype_struct("Omitted", &format!("omitted {digest:032x}"));
        }
        match self.value {
            Value::Unit => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Float(number) => serializer.serialize_f64(one_nan(*number)),
            Value::Char(character) => serializer.serialize_char(*character),
            Value::Vector(vector) => {
                let mut parts = serializer.serialize_tuple_struct("DVec2", 2)?;
                parts.serialize_field(&one_nan(vector.x))?;
                parts.serialize_field(&one_nan(vector.y))?;
                parts.end()
            }
            Value::Object(object) => object.serialize(serializer),
            Value::Range(start, end) | Value::RangeInclusive(start, end) => {
                let mut fields = serializer.serialize_struct("Range", 3)?;
                fields.serialize_field("start", start)?;
                fields.serialize_field("end", end)?;
                fields.serialize_field("inclusive", &matches!(self.value, Value::RangeInclusive(..)))?;
                fields.end()
            }
            Value::Text(text) => text.serialize(serializer),
            Value::List(_) => Parts(self).serialize(serializer),
            Value::Map(map) => serializer.collect_map(map.iter().map(|(key, value)| (key, self.inner(value)))),
            Value::Function(function) => {
                let mut fields = serializer.serialize_struct("Function", 3)?;
                fields.serialize_field("function", &function.data().name)?;
                fields.serialize_field("code", &function.code_id())?;
                fields.serialize_field("captures", &Parts(self))?;
                fields.end()
            }
        }
    }
}
