//! Reads a typed struct's fields as values.

use std::borrow::Cow;

use serde::Serialize;
use smallvec::SmallVec;

use super::Value;
use crate::tokens::{ConversionError, Token, TokenSink, walk};

pub(super) type Fields = Vec<(Cow<'static, str>, Value)>;

/// Each field of a struct, with its name.
pub(super) fn fields_of(settings: &impl Serialize) -> Result<Fields, ConversionError> {
    collect(settings, None)
}

/// One field of a struct. The others are not looked at, however large they are.
pub(crate) fn field_of(settings: &impl Serialize, name: &str) -> Result<Value, ConversionError> {
    find_field(collect(settings, Some(name)), name)
}

#[inline(never)]
fn find_field(fields: Result<Fields, ConversionError>, name: &str) -> Result<Value, ConversionError> {
    Ok(fields?.into_iter().find(|(field, _)| field == name).map(|(_, value)| value).unwrap_or_default())
}

#[inline(never)]
fn collect(settings: &impl Serialize, only: Option<&str>) -> Result<Fields, ConversionError> {
    build(only, &|builder| walk(settings, builder))
}

/// Not generic, so that all types of settings share it.
#[inline(never)]
fn build(
    only: Option<&str>,
    walk: &dyn Fn(&mut Builder) -> Result<(), ConversionError>,
) -> Result<Fields, ConversionError> {
    let mut builder = Builder { only, open: SmallVec::new(), top_fields: Vec::new() };
    walk(&mut builder)?;
    Ok(builder.top_fields)
}

/// A list or a map whose end has not come yet.
enum Open {
    List(Vec<Value>),
    /// With the key whose value comes next.
    Map(Fields, Option<Cow<'static, str>>),
}

struct Builder<'a> {
    only: Option<&'a str>,
    /// Each inside the one before.
    open: SmallVec<[Open; 2]>,
    top_fields: Fields,
}

impl Builder<'_> {
    fn add(&mut self, value: Value) {
        match self.open.last_mut() {
            Some(Open::List(items)) => items.push(value),
            Some(Open::Map(entries, next_key)) => match next_key.take() {
                Some(key) => entries.push((key, value)),
                None => *next_key = Some(value.as_str().map_or_else(|| format!("{value:?}"), String::from).into()),
            },
            None => {}
        }
    }

    fn close(&mut self) {
        match self.open.pop() {
            Some(Open::Map(entries, _)) if self.open.is_empty() => self.top_fields = entries,
            Some(Open::Map(entries, _)) => {
                self.add(Value::Map(entries.iter().map(|(key, value)| (&**key, value.clone())).collect()));
            }
            Some(Open::List(items)) => self.add(items.into()),
            None => {}
        }
    }
}

impl TokenSink for Builder<'_> {
    #[inline(never)]
    fn take(&mut self, token: Token) {
        match token {
            Token::Unit | Token::None => self.add(Value::Unit),
            Token::Bool(value) => self.add(value.into()),
            Token::Int(value) => self.add(value.into()),
            Token::UInt(value) => self.add(i64::try_from(value).map_or(Value::Float(value as f64), Value::Int)),
            Token::Float(value) => self.add(value.into()),
            Token::Char(value) => self.add(value.to_string().into()),
            Token::Text(text) | Token::UnitVariant(_, text) => self.add(text.into()),
            Token::Bytes(bytes) => self.add(Value::List(bytes.iter().map(|byte| i64::from(*byte)).collect())),
            Token::List => self.open.push(Open::List(Vec::new())),
            Token::Map | Token::Struct => self.open.push(Open::Map(Vec::new(), None)),
            Token::Variant(_, name) => self.open.push(Open::Map(Vec::new(), Some(name.into()))),
            Token::Field(name) => {
                if let Some(Open::Map(_, next_key)) = self.open.last_mut() {
                    *next_key = Some(name.into());
                }
            }
            Token::End => self.close(),
            Token::Some | Token::TypeName(_) | Token::SkippedField => {}
        }
    }

    fn wants_field(&self, name: &str) -> bool {
        self.open.len() > 1 || self.only.is_none_or(|only| only == name)
    }
}
