//! Makes a typed value from JSON or from a script's values.
//!
//! A derived `Deserialize` is compiled once for each deserializer that it meets. So files and scripts share this one,
//! and all of it that does not depend on the type is kept out of line. That saves a tenth of an exported game's code.

use std::fmt::Display;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Error, Expected, Unexpected, Visitor, value::MapAccessDeserializer,
};
use serde_json::Value as Json;

use super::Value;
use crate::{problem::FieldError, tokens::ConversionError};

/// The value that some JSON stands for. An error has the path of the part at fault, such as `slots[2].scene`.
pub(crate) fn from_json<T: DeserializeOwned>(json: &Json) -> Result<T, FieldError> {
    read(Reader::Json(json)).map_err(|error| *error.0)
}

/// The struct that has these fields. Those that are left out have their defaults.
pub(crate) fn from_fields<T: DeserializeOwned>(fields: Vec<(&str, Value)>) -> Result<T, ConversionError> {
    read(Reader::Fields(&fields)).map_err(ReadError::without_path)
}

#[inline(never)]
fn read<T: DeserializeOwned>(reader: Reader) -> Result<T, ReadError> {
    T::deserialize(reader)
}

/// Boxed, since every step of a derive passes one on.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.cause)]
struct ReadError(Box<FieldError>);

impl ReadError {
    #[cold]
    #[inline(never)]
    fn new(cause: &dyn Display) -> Self {
        Self(Box::new(FieldError::new("", cause)))
    }

    #[cold]
    #[inline(never)]
    fn without_path(self) -> ConversionError {
        ConversionError::custom(self)
    }
}

impl Error for ReadError {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(&cause)
    }
}

/// One value, which is yet to be read.
#[derive(Clone, Copy)]
enum Reader<'a> {
    Json(&'a Json),
    /// Read as JSON of the same look would be, and a vector as a list of two numbers.
    Script(&'a Value),
    Fields(&'a [(&'a str, Value)]),
    /// A vector's x or y.
    Number(f64),
    /// A map's key, which may spell a whole number.
    Key(&'a str),
}

/// What a [`Reader`] holds, wherever that came from.
enum Content<'a> {
    Nothing,
    Bool(bool),
    Int(i64),
    /// Too large for an `i64`.
    UInt(u64),
    Float(f64),
    Char(char),
    Text(&'a str),
    List(Parts<'a>),
    Map(Parts<'a>),
}

impl<'a> Reader<'a> {
    #[inline(never)]
    fn content(self) -> Result<Content<'a>, ReadError> {
        let list = |items| Content::List(Parts { parts: items, taken: 0 });
        let map = |entries| Content::Map(Parts { parts: entries, taken: 0 });
        Ok(match self {
            Self::Json(Json::Null) | Self::Script(Value::Unit) => Content::Nothing,
            Self::Json(Json::Bool(value)) | Self::Script(Value::Bool(value)) => Content::Bool(*value),
            Self::Json(Json::Number(number)) => match (number.as_i64(), number.as_u64()) {
                (Some(whole), _) => Content::Int(whole),
                (_, Some(whole)) => Content::UInt(whole),
                _ => Content::Float(number.as_f64().unwrap_or_default()),
            },
            Self::Json(Json::String(text)) => Content::Text(text),
            Self::Json(Json::Array(items)) => list(items.iter().map(|item| (None, Self::Json(item))).collect()),
            Self::Json(Json::Object(entries)) => {
                map(entries.iter().map(|(key, value)| (Some(key.as_str()), Self::Json(value))).collect())
            }
            Self::Script(Value::Int(number)) => Content::Int(*number),
            Self::Script(Value::Float(number)) => Content::Float(*number),
            Self::Script(Value::Char(letter)) => Content::Char(*letter),
            Self::Script(Value::Text(text)) => Content::Text(text),
            Self::Script(Value::Vector(vector)) => {
                list(vec![(None, Self::Number(vector.x)), (None, Self::Number(vector.y))])
            }
            Self::Script(Value::List(items)) => list(items.iter().map(|item| (None, Self::Script(item))).collect()),
            Self::Script(Value::Map(entries)) => {
                map(entries.iter().map(|(key, value)| (Some(key.as_str()), Self::Script(value))).collect())
            }
            Self::Script(_) => return Err(ReadError::new(&"a field cannot hold an object, a range or a function")),
            Self::Fields(fields) => {
                map(fields.iter().map(|(name, value)| (Some(*name), Self::Script(value))).collect())
            }
            Self::Number(number) => Content::Float(number),
            Self::Key(key) => Content::Text(key),
        })
    }

    /// The same, but a key that spells a whole number is that number, and so is a script's `2.0`.
    #[inline(never)]
    fn whole_content(self) -> Result<Content<'a>, ReadError> {
        match self {
            Self::Script(value) if let Some(whole) = value.as_whole() => Ok(Content::Int(whole)),
            Self::Number(number) if let Some(whole) = Value::Float(number).as_whole() => Ok(Content::Int(whole)),
            Self::Key(key) if let Ok(whole) = key.parse() => Ok(Content::Int(whole)),
            _ => self.content(),
        }
    }

    #[inline(never)]
    fn list(self, expected: &dyn Expected) -> Result<Parts<'a>, ReadError> {
        match self.content()? {
            Content::List(items) => Ok(items),
            other => Err(other.refuse(expected)),
        }
    }

    #[inline(never)]
    fn map(self, expected: &dyn Expected) -> Result<Parts<'a>, ReadError> {
        match self.content()? {
            Content::Map(entries) => Ok(entries),
            other => Err(other.refuse(expected)),
        }
    }

    #[inline(never)]
    fn name(self, expected: &dyn Expected) -> Result<&'a str, ReadError> {
        match self.content()? {
            Content::Text(text) => Ok(text),
            other => Err(other.refuse(expected)),
        }
    }

    /// An enum's variant: a word, or a map with one entry.
    #[inline(never)]
    fn variant(self) -> Result<Parts<'a>, ReadError> {
        match self.content()? {
            Content::Text(word) => Ok(Parts { parts: vec![(Some(word), Self::Json(&Json::Null))], taken: 0 }),
            Content::Map(entries) if entries.parts.len() == 1 => Ok(entries),
            other => Err(other.refuse(&"a word, or a map with a single key")),
        }
    }
}

impl Content<'_> {
    #[cold]
    fn refuse(self, expected: &dyn Expected) -> ReadError {
        let found = match self {
            Self::Nothing => Unexpected::Other("null"),
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Int(number) => Unexpected::Signed(number),
            Self::UInt(number) => Unexpected::Unsigned(number),
            Self::Float(number) => Unexpected::Float(number),
            Self::Char(letter) => Unexpected::Char(letter),
            Self::Text(text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Map(_) => Unexpected::Map,
        };
        ReadError::invalid_type(found, expected)
    }

    /// Gives a visitor what is neither nothing, a list nor a map.
    fn visit_simple<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Self::Bool(value) => visitor.visit_bool(value),
            Self::Int(number) => visitor.visit_i64(number),
            Self::UInt(number) => visitor.visit_u64(number),
            Self::Float(number) => visitor.visit_f64(number),
            Self::Char(letter) => visitor.visit_char(letter),
            Self::Text(text) => visitor.visit_str(text),
            _ => Err(self.refuse(&visitor)),
        }
    }
}

macro_rules! simple_values {
    ($content:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
            self.$content()?.visit_simple(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.content()? {
            Content::Nothing => visitor.visit_unit(),
            Content::List(_) => self.deserialize_seq(visitor),
            Content::Map(_) => self.deserialize_map(visitor),
            simple => simple.visit_simple(visitor),
        }
    }

    simple_values! {
        content: deserialize_bool deserialize_f32 deserialize_f64 deserialize_char deserialize_str deserialize_string
    }

    simple_values! {
        whole_content: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Self::Json(Json::Null) | Self::Script(Value::Unit) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let mut items = self.list(&visitor)?;
        let value = visitor.visit_seq(&mut items)?;
        items.finish().map(|()| value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, ReadError> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, ReadError> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let mut entries = self.map(&visitor)?;
        visitor.visit_map(&mut entries)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, ReadError> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_enum(MapAccessDeserializer::new(&mut self.variant()?))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let name = self.name(&visitor)?;
        visitor.visit_str(name)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { bytes byte_buf unit unit_struct }
}

/// A list's items, or a map's values with their keys.
struct Parts<'a> {
    parts: Vec<(Option<&'a str>, Reader<'a>)>,
    taken: usize,
}

impl<'a> Parts<'a> {
    #[inline(never)]
    fn next(&mut self) -> Option<(Option<&'a str>, Reader<'a>)> {
        let part = *self.parts.get(self.taken)?;
        self.taken += 1;
        Some(part)
    }

    /// Puts the key or the index of the part that was taken last at the start of an error's path.
    #[cold]
    #[inline(never)]
    fn locate(&self, error: ReadError) -> ReadError {
        let index = self.taken - 1;
        let step = self.parts[index].0.map_or_else(|| format!("[{index}]"), String::from);
        ReadError(Box::new(error.0.within(&step)))
    }

    /// Refuses a list that is longer than its tuple.
    #[inline(never)]
    fn finish(self) -> Result<(), ReadError> {
        match self.parts.len() {
            length if length > self.taken => Err(ReadError::invalid_length(length, &"fewer elements in array")),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn read_part<'de, S: DeserializeSeed<'de>>(&self, seed: S, part: Reader) -> Result<S::Value, ReadError> {
        seed.deserialize(part).map_err(|error| self.locate(error))
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        self.next().map(|(_, item)| self.read_part(seed, item)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.parts.len() - self.taken)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        self.next().map(|(key, _)| self.read_part(seed, Reader::Key(key.unwrap_or_default()))).transpose()
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        self.read_part(seed, self.parts[self.taken - 1].1)
    }
}
