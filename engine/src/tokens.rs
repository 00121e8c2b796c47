//! Turns anything that serialises into a stream of tokens, with every type told apart. Hashing a state and reading a
//! component's fields both follow this stream, so a type's derive is the only description that it needs.

use std::fmt::Display;

use serde::{Serialize, ser};

/// One step in a walk through a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token<'a> {
    Unit,
    None,
    /// A value follows.
    Some,
    Bool(bool),
    Int(i64),
    UInt(u64),
    Float(f64),
    Char(char),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// The name of the type whose value follows.
    TypeName(&'static str),
    /// An enum's variant that holds nothing: its index and its name.
    UnitVariant(u32, &'static str),
    /// An enum's variant whose one value follows, and then [`Self::End`].
    Variant(u32, &'static str),
    /// Items follow, and then [`Self::End`].
    List,
    /// Keys and values follow by turns, and then [`Self::End`].
    Map,
    /// Fields follow, and then [`Self::End`].
    Struct,
    /// The name of the field whose value follows.
    Field(&'static str),
    SkippedField,
    End,
}

/// What takes the tokens.
pub(crate) trait TokenSink {
    fn take(&mut self, token: Token);

    /// Whether the field that comes next is to be walked at all.
    #[inline]
    fn wants_field(&self, _name: &str) -> bool {
        true
    }
}

/// A value that cannot be turned into the form that is wanted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ConversionError(String);

impl ser::Error for ConversionError {
    fn custom<T: Display>(cause: T) -> Self {
        Self(cause.to_string())
    }
}

impl serde::de::Error for ConversionError {
    fn custom<T: Display>(cause: T) -> Self {
        Self(cause.to_string())
    }
}

type Outcome = Result<(), ConversionError>;

/// Gives a sink the tokens of a value. It fails only if the value's own `Serialize` does.
#[inline]
pub(crate) fn walk(value: &(impl Serialize + ?Sized), sink: &mut impl TokenSink) -> Outcome {
    value.serialize(Walker { sink, open: 0 })
}

struct Walker<'a, S> {
    sink: &'a mut S,
    /// How many [`Token::End`]s close the list, map or struct that it is in the middle of.
    open: usize,
}

impl<S: TokenSink> Walker<'_, S> {
    #[inline]
    fn single(self, token: Token) -> Outcome {
        self.sink.take(token);
        Ok(())
    }

    #[inline]
    fn named(self, name: &'static str) -> Self {
        self.sink.take(Token::TypeName(name));
        self
    }

    #[inline]
    fn begin(self, token: Token) -> Result<Self, ConversionError> {
        self.sink.take(token);
        Ok(Self { open: self.open + 1, ..self })
    }

    #[inline]
    fn finish(self) -> Outcome {
        for _ in 0..self.open {
            self.sink.take(Token::End);
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $token:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Outcome {
            self.single(Token::$token(value.into()))
        }
    )*};
}

impl<S: TokenSink> ser::Serializer for Walker<'_, S> {
    type Ok = ();
    type Error = ConversionError;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Int,
        serialize_i16(i16) => Int,
        serialize_i32(i32) => Int,
        serialize_i64(i64) => Int,
        serialize_u8(u8) => UInt,
        serialize_u16(u16) => UInt,
        serialize_u32(u32) => UInt,
        serialize_u64(u64) => UInt,
        serialize_f32(f32) => Float,
        serialize_f64(f64) => Float,
        serialize_char(char) => Char,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_i128(self, value: i128) -> Outcome {
        self.single(Token::Bytes(&value.to_le_bytes()))
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        self.single(Token::Bytes(&value.to_le_bytes()))
    }

    fn serialize_none(self) -> Outcome {
        self.single(Token::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.sink.take(Token::Some);
        value.serialize(self)
    }

    fn serialize_unit(self) -> Outcome {
        self.single(Token::Unit)
    }

    fn serialize_unit_struct(self, name: &'static str) -> Outcome {
        self.named(name).single(Token::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, variant: &'static str) -> Outcome {
        self.single(Token::UnitVariant(index, variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Outcome {
        value.serialize(self.named(name))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Outcome {
        let walker = self.begin(Token::Variant(index, variant))?;
        walk(value, walker.sink)?;
        walker.finish()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, ConversionError> {
        self.begin(Token::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, ConversionError> {
        self.begin(Token::List)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Self, ConversionError> {
        self.named(name).begin(Token::List)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, ConversionError> {
        self.begin(Token::Variant(index, variant))?.begin(Token::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, ConversionError> {
        self.begin(Token::Map)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self, ConversionError> {
        self.named(name).begin(Token::Struct)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, ConversionError> {
        self.begin(Token::Variant(index, variant))?.begin(Token::Struct)
    }
}

macro_rules! items {
    ($($trait:ident: $($method:ident),+;)*) => {$(
        impl<S: TokenSink> ser::$trait for Walker<'_, S> {
            type Ok = ();
            type Error = ConversionError;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
                walk(value, self.sink)
            })+

            #[inline]
            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

items! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key, serialize_value;
}

macro_rules! fields {
    ($($trait:ident),*) => {$(
        impl<S: TokenSink> ser::$trait for Walker<'_, S> {
            type Ok = ();
            type Error = ConversionError;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Outcome {
                if !self.sink.wants_field(name) {
                    return Ok(());
                }
                self.sink.take(Token::Field(name));
                walk(value, self.sink)
            }

            fn skip_field(&mut self, _: &'static str) -> Outcome {
                self.sink.take(Token::SkippedField);
                Ok(())
            }

            #[inline]
            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

fields!(SerializeStruct, SerializeStructVariant);
