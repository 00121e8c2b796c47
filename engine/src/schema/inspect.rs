//! One view of JSON and of script values, so that both are checked by the same code.

use serde::Serialize;
use serde_json::Value as Json;

/// What a value is, without what is inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline<'a> {
    /// `null` or `()`.
    Nothing,
    /// True or false.
    Bool,
    /// A number.
    Number(f64),
    /// A text.
    Text(&'a str),
    /// A list of so many items.
    List(usize),
    /// Values by name.
    Map,
    /// Something that no file can hold.
    Other,
}

/// A value that can be checked against a [`Field`](super::Field).
pub trait Inspect: Serialize {
    /// What it is.
    fn outline(&self) -> Outline<'_>;

    /// Visits each item of a list with an empty name, or each entry of a map.
    fn visit_parts(&self, visit: &mut dyn FnMut(&str, &Self));
}

impl Inspect for Json {
    fn outline(&self) -> Outline<'_> {
        match self {
            Self::Null => Outline::Nothing,
            Self::Bool(_) => Outline::Bool,
            Self::Number(number) => number.as_f64().map_or(Outline::Other, Outline::Number),
            Self::String(text) => Outline::Text(text),
            Self::Array(items) => Outline::List(items.len()),
            Self::Object(_) => Outline::Map,
        }
    }

    fn visit_parts(&self, visit: &mut dyn FnMut(&str, &Self)) {
        match self {
            Self::Array(items) => items.iter().for_each(|item| visit("", item)),
            Self::Object(entries) => entries.iter().for_each(|(name, value)| visit(name, value)),
            _ => {}
        }
    }
}

impl Inspect for ledge_script::Value {
    fn outline(&self) -> Outline<'_> {
        match self {
            Self::Unit => Outline::Nothing,
            Self::Bool(_) => Outline::Bool,
            Self::Text(text) => Outline::Text(text),
            Self::Vector(_) => Outline::List(2),
            Self::List(items) => Outline::List(items.len()),
            Self::Map(_) => Outline::Map,
            _ => self.as_number().map_or(Outline::Other, Outline::Number),
        }
    }

    fn visit_parts(&self, visit: &mut dyn FnMut(&str, &Self)) {
        match self {
            Self::Vector(vector) => vector.to_array().into_iter().for_each(|part| visit("", &part.into())),
            Self::List(items) => items.iter().for_each(|item| visit("", item)),
            Self::Map(entries) => entries.iter().for_each(|(name, value)| visit(name, value)),
            _ => {}
        }
    }
}
