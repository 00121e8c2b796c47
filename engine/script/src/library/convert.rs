//! Between values and the Rust types of native functions' parameters and results.

use std::{any::Any, fmt::Display};

use glam::DVec2;

use crate::{
    error::{Error, ErrorKind},
    limits::{Meter, check_items},
    value::{Function, Kinds, List, Map, Obj, Text, Value},
};

/// A type that a native function can take.
///
/// `f64` also takes a whole number, and `i64` a decimal whose value is whole. An `Option` also takes `()`. An [`Obj`]
/// has passed [`Host::use_object`](crate::Host::use_object). A last parameter `&[Value]` takes all further arguments.
pub trait Parameter {
    /// The same type, borrowing from the argument.
    type Borrowed<'a>;
    /// The kinds that it takes.
    const KINDS: Kinds;
    /// Whether an object must be one that can still be used.
    const CHECKS_OBJECT: bool = false;
    /// Whether it takes any number of arguments.
    const IS_REST: bool = false;

    /// Converts the first of the arguments that are left.
    fn from_arguments(arguments: &[Value]) -> Option<Self::Borrowed<'_>>;
}

/// As a parameter, an object that may have been destroyed long ago.
#[derive(Clone, Copy, Debug)]
pub struct AnyObj(pub Obj);

macro_rules! parameter {
    ($type:ty, $borrowed:ty, $kinds:expr, $pattern:pat => $converted:expr) => {
        impl Parameter for $type {
            type Borrowed<'a> = $borrowed;
            const KINDS: Kinds = $kinds;

            #[inline]
            fn from_arguments(arguments: &[Value]) -> Option<Self::Borrowed<'_>> {
                if let [$pattern, ..] = arguments { $converted } else { None }
            }
        }
    };
}

parameter!(Value, Value, Kinds::ANY, value => Some(value.clone()));
parameter!(&Value, &'a Value, Kinds::ANY, value => Some(value));
parameter!(bool, bool, Kinds::BOOL, Value::Bool(value) => Some(*value));
parameter!(i64, i64, Kinds::INT, value => value.as_whole());
parameter!(f64, f64, Kinds::NUMBER, value => value.as_number());
parameter!(char, char, Kinds::CHAR, Value::Char(character) => Some(*character));
parameter!(DVec2, DVec2, Kinds::VECTOR, Value::Vector(vector) => Some(*vector));
parameter!(AnyObj, AnyObj, Kinds::OBJECT, Value::Object(object) => Some(AnyObj(*object)));
parameter!(&str, &'a str, Kinds::TEXT, Value::Text(text) => Some(text.as_str()));
parameter!(&Text, &'a Text, Kinds::TEXT, Value::Text(text) => Some(text));
parameter!(&List, &'a List, Kinds::LIST, Value::List(list) => Some(list));
parameter!(&Map, &'a Map, Kinds::MAP, Value::Map(map) => Some(map));
parameter!(&Function, &'a Function, Kinds::FUNCTION, Value::Function(function) => Some(function));

impl Parameter for Obj {
    type Borrowed<'a> = Obj;
    const KINDS: Kinds = Kinds::OBJECT;
    const CHECKS_OBJECT: bool = true;

    #[inline]
    fn from_arguments(arguments: &[Value]) -> Option<Obj> {
        AnyObj::from_arguments(arguments).map(|any| any.0)
    }
}

impl<T: Parameter> Parameter for Option<T> {
    type Borrowed<'a> = Option<T::Borrowed<'a>>;
    const KINDS: Kinds = T::KINDS.or(Kinds::UNIT);
    const CHECKS_OBJECT: bool = T::CHECKS_OBJECT;

    #[inline]
    fn from_arguments(arguments: &[Value]) -> Option<Self::Borrowed<'_>> {
        if let [Value::Unit, ..] = arguments { Some(None) } else { T::from_arguments(arguments).map(Some) }
    }
}

impl Parameter for &[Value] {
    type Borrowed<'a> = &'a [Value];
    const KINDS: Kinds = Kinds::ANY;
    const IS_REST: bool = true;

    #[inline]
    fn from_arguments(arguments: &[Value]) -> Option<&[Value]> {
        Some(arguments)
    }
}

/// A type that a native function can give.
///
/// A `String`, a `Vec` and a [`Map`] count as new memory, and a [`Value`] as a copy of what is already there. `None`
/// is `()`. The error of a `Result` is any type that can be displayed.
pub trait Returned {
    /// The kinds that it can be.
    const KINDS: Kinds;

    /// Converts it.
    fn into_value(self, meter: &mut Meter) -> Result<Value, Error>;
}

/// What a native function gives to suspend the script that called it.
///
/// The host gets the script back as a [`Task`](crate::Task), and resumes it with the function's result when it likes.
/// The function leaves word with the host of what the script is waiting for.
#[derive(Clone, Copy, Debug)]
pub struct Suspend;

macro_rules! returned {
    ($($type:ty => $kinds:expr),*) => {$(
        impl Returned for $type {
            const KINDS: Kinds = $kinds;

            #[inline]
            fn into_value(self, _: &mut Meter) -> Result<Value, Error> {
                Ok(self.into())
            }
        }
    )*};
}

returned!(Value => Kinds::ANY, () => Kinds::UNIT, bool => Kinds::BOOL, i64 => Kinds::INT, f64 => Kinds::FLOAT);
returned!(char => Kinds::CHAR, DVec2 => Kinds::VECTOR, Obj => Kinds::OBJECT);

macro_rules! returned_text {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            const KINDS: Kinds = Kinds::TEXT;

            #[inline]
            fn into_value(self, meter: &mut Meter) -> Result<Value, Error> {
                Ok(Text::counted(self, meter)?.into())
            }
        }
    )*};
}

returned_text!(String, &'static str, Text);

impl Returned for usize {
    const KINDS: Kinds = Kinds::INT;

    #[inline]
    fn into_value(self, _: &mut Meter) -> Result<Value, Error> {
        Ok(Value::Int(self as i64))
    }
}

impl<T: Returned> Returned for Vec<T> {
    const KINDS: Kinds = Kinds::LIST;

    fn into_value(self, meter: &mut Meter) -> Result<Value, Error> {
        let values = self.into_iter().map(|item| item.into_value(meter)).collect::<Result<_, _>>()?;
        Ok(List::counted(values, meter)?.into())
    }
}

impl Returned for Map {
    const KINDS: Kinds = Kinds::MAP;

    fn into_value(self, meter: &mut Meter) -> Result<Value, Error> {
        check_items(self.len())?;
        meter.allocate(self.heap_bytes());
        Ok(self.into())
    }
}

impl<T: Returned> Returned for Option<T> {
    const KINDS: Kinds = T::KINDS.or(Kinds::UNIT);

    #[inline]
    fn into_value(self, meter: &mut Meter) -> Result<Value, Error> {
        self.map_or(Ok(Value::Unit), |value| value.into_value(meter))
    }
}

impl<T: Returned, E: Display + 'static> Returned for Result<T, E> {
    const KINDS: Kinds = T::KINDS;

    #[inline]
    fn into_value(self, meter: &mut Meter) -> Result<Value, Error> {
        self.map_err(|error| into_error(&error, &error))?.into_value(meter)
    }
}

/// Keeps the kind of the machine's own errors, and only the words of any other.
#[cold]
fn into_error(error: &dyn Any, words: &dyn Display) -> Error {
    let limit = || error.downcast_ref::<crate::limits::Limit>().cloned().map(Error::from);
    error.downcast_ref::<Error>().cloned().or_else(limit).unwrap_or_else(|| words.to_string().into())
}

impl Returned for Suspend {
    const KINDS: Kinds = Kinds::ANY;

    fn into_value(self, _: &mut Meter) -> Result<Value, Error> {
        Err(ErrorKind::Suspend.into())
    }
}
