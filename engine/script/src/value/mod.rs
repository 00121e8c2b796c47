//! The values of scripts, which are also those of the engine.
//!
//! Lists, maps and long texts are shared and copied on write, so a clone takes constant time and nothing needs
//! collecting. A value can be nested a million deep, or be a huge tree by sharing, so whatever walks one here either
//! keeps its own stack or stops at a limit.

mod census;
mod digest;
mod function;
mod json;
mod kinds;
mod list;
mod map;
mod serialize;
mod text;

pub use census::Census;
pub use function::Function;
pub use json::TooLarge;
pub use kinds::Kinds;
pub use list::List;
pub use map::Map;
pub use text::Text;

pub(crate) use function::{FunctionData, Target};
pub(crate) use kinds::PackedKinds;
pub(crate) use map::SlotHint;

use std::{
    fmt,
    mem::{self, ManuallyDrop},
};

use glam::DVec2;

/// Names one object in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obj {
    /// Its slot, which another object may have after it.
    pub index: u32,
    /// How many objects had that slot before it.
    pub generation: u32,
}

/// A value.
// A tag of a whole word lets the processor forward it from a store to the next load.
#[derive(Clone, Default)]
#[repr(u64)]
pub enum Value {
    /// `()`: nothing.
    #[default]
    Unit,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A decimal.
    Float(f64),
    /// One character.
    Char(char),
    /// A vector.
    Vector(DVec2),
    /// An object of the host's.
    Object(Obj),
    /// `start..end`.
    Range(i64, i64),
    /// `start..=end`.
    RangeInclusive(i64, i64),
    /// A text.
    Text(Text),
    /// A list.
    List(List),
    /// A map from texts to values.
    Map(Map),
    /// A closure, or the name of a function.
    Function(Function),
}

impl Value {
    /// Whether it is `()`.
    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Unit)
    }

    /// A decimal or a whole number, as a decimal.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number),
            Self::Int(number) => Some(number as f64),
            _ => None,
        }
    }

    /// A whole number, or a decimal whose value is one.
    #[inline]
    pub fn as_whole(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => Some(number as i64),
            _ => None,
        }
    }

    /// Its text, if it is one.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Its items, if it is a list.
    #[inline]
    pub fn as_list(&self) -> Option<&List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// Its entries, if it is a map.
    #[inline]
    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// Its entries to change, if it is a map.
    #[inline]
    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// Takes it out, and leaves `()`.
    #[inline]
    pub fn take(&mut self) -> Self {
        mem::take(self)
    }

    /// Whether it may point to memory that other values share.
    #[inline(always)]
    pub(crate) fn may_share(&self) -> bool {
        matches!(self, Self::Text(_) | Self::List(_) | Self::Map(_) | Self::Function(_))
    }

    /// Assigns, keeping the code that frees the old value out of the machine's loop.
    #[inline(always)]
    pub(crate) fn set(&mut self, new: Self) {
        #[cold]
        #[inline(never)]
        fn release(old: &mut Value) {
            *old = Value::Unit;
        }
        // Otherwise it is put on the stack, to be dropped if `release` should panic.
        let new = ManuallyDrop::new(new);
        if self.may_share() {
            release(self);
        }
        mem::forget(mem::replace(self, ManuallyDrop::into_inner(new)));
    }

    /// Sets values to `()`.
    #[inline(always)]
    pub(crate) fn clear_all(values: &mut [Self]) {
        for value in values {
            value.set(Self::Unit);
        }
    }

    /// Like [`Self::set`], for a value that has only just been written to memory.
    ///
    /// A number is written as two words. Moving it as a whole value reads 16 bytes at once, for which the processor
    /// must wait until both writes have reached the cache.
    #[inline(always)]
    pub(crate) fn set_fresh(&mut self, new: Self) {
        let new = ManuallyDrop::new(new);
        match *new {
            Self::Unit => self.set(Self::Unit),
            Self::Bool(value) => self.set(Self::Bool(value)),
            Self::Int(number) => self.set(Self::Int(number)),
            Self::Float(number) => self.set(Self::Float(number)),
            _ => self.set(ManuallyDrop::into_inner(new)),
        }
    }

    /// Where its shared part lies in memory, if it has one.
    fn address(&self) -> Option<usize> {
        match self {
            Self::Text(text) => text.address(),
            Self::List(list) => Some(list.address()),
            Self::Map(map) => Some(map.address()),
            Self::Function(function) => Some(function.address()),
            _ => None,
        }
    }

    /// Whether it is a copy of the other that has not been written to. This takes constant time.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        match (self.address(), other.address()) {
            (None, None) => self == other,
            (own, others) => own == others,
        }
    }

    /// The values right inside it. A map's are in no particular order.
    fn parts(&self) -> &[Self] {
        match self {
            Self::List(list) => list,
            Self::Map(map) => map.slots(),
            Self::Function(function) => &function.data().captures,
            _ => &[],
        }
    }

    /// The same to change, unless it is shared.
    fn own_parts(&mut self) -> &mut [Self] {
        let parts = match self {
            Self::List(list) => list.unshared(),
            Self::Map(map) => map.unshared(),
            Self::Function(function) => function.unshared(),
            _ => None,
        };
        parts.unwrap_or_default()
    }
}

/// Frees what is nested in values without recursion, which a deep value would overflow the stack with.
fn dismantle(values: &mut [Value]) {
    fn take_nested(values: &mut [Value], pending: &mut Vec<Value>) {
        pending.extend(values.iter_mut().filter(|value| !value.parts().is_empty()).map(Value::take));
    }
    if values.iter().all(|value| value.parts().is_empty()) {
        return;
    }
    let mut pending = Vec::new();
    take_nested(values, &mut pending);
    while let Some(mut value) = pending.pop() {
        take_nested(value.own_parts(), &mut pending);
    }
}

/// Equal values are of one kind, so `1` is not `1.0` here, as it is in a script.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::Range(a, b), Self::Range(c, d)) | (Self::RangeInclusive(a, b), Self::RangeInclusive(c, d)) => {
                (a, b) == (c, d)
            }
            (Self::Text(a), Self::Text(b)) => a == b,
            _ if self.kind() != other.kind() || self.parts().len() != other.parts().len() => false,
            _ => self.address() == other.address() || self.is_plainly_same(other) || self.digest() == other.digest(),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Int, f64 => Float, char => Char, DVec2 => Vector, Obj => Object);
value_from!(Text => Text, &str => Text, String => Text, List => List, Vec<Value> => List, Map => Map);
value_from!(Function => Function);

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::Unit
    }
}

/// `None` is `()`.
impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unit, Into::into)
    }
}
