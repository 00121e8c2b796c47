//! Makes a typed struct from values.

use serde::de::{
    self, DeserializeOwned, Error, IntoDeserializer, Visitor,
    value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};

use super::Value;
use crate::tokens::ConversionError;

/// The struct that has these fields. Those that are left out have their defaults.
pub(crate) fn from_fields<T: DeserializeOwned>(fields: Vec<(&str, Value)>) -> Result<T, ConversionError> {
    T::deserialize(MapDeserializer::new(fields.into_iter().map(|(name, value)| (name, Reader(value)))))
}

/// Reads a value as JSON of the same look would be read, and a vector as a list of two numbers.
struct Reader(Value);

impl Reader {
    fn entries<'de>(
        map: &ledge_script::Map,
    ) -> MapDeserializer<'de, std::vec::IntoIter<(Self, Self)>, ConversionError> {
        let entries = map.iter().map(|(key, value)| (Self(key.clone().into()), Self(value.clone())));
        MapDeserializer::new(entries.collect::<Vec<_>>().into_iter())
    }
}

impl IntoDeserializer<'_, ConversionError> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ConversionError> {
            match self.0.as_whole() {
                Some(number) => visitor.visit_i64(number),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = ConversionError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ConversionError> {
        let items = |items: Vec<Value>| SeqDeserializer::new(items.into_iter().map(Self));
        match self.0 {
            Value::Unit => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Int(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Char(letter) => visitor.visit_char(letter),
            Value::Text(text) => visitor.visit_str(&text),
            Value::Vector(vector) => visitor.visit_seq(items(vec![vector.x.into(), vector.y.into()])),
            Value::List(list) => visitor.visit_seq(items(list.to_vec())),
            Value::Map(map) => visitor.visit_map(Self::entries(&map)),
            _ => Err(ConversionError::custom("a field cannot hold an object, a range or a function")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ConversionError> {
        if self.0.is_unit() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, ConversionError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ConversionError> {
        match &self.0 {
            Value::Text(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Map(map) => visitor.visit_enum(MapAccessDeserializer::new(Self::entries(map))),
            _ => self.deserialize_any(visitor),
        }
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
        ignored_any
    }
}
