//! A fingerprint of a state, the same on every system.

use std::any::type_name;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::tokens::{Token, TokenSink, walk};

/// Hashes anything that serialises. Each token begins with a byte of its own, so `false`, `0` and `""` all differ.
pub(crate) struct StateHasher(Vec<u8>);

impl Default for StateHasher {
    fn default() -> Self {
        Self(Vec::with_capacity(8192))
    }
}

impl StateHasher {
    /// # Panics
    /// If the value's own `Serialize` fails. Leaving it out would have different states pass for one.
    #[inline]
    pub fn add<T: Serialize>(&mut self, value: &T) {
        if let Err(error) = walk(value, self) {
            panic!("the state {} cannot be hashed: {error}", type_name::<T>());
        }
    }

    /// Wide enough that two of a billion states share one less than once in 10²⁰ searches.
    pub fn digest(&self) -> u128 {
        xxh3_128(&self.0)
    }

    #[inline]
    fn add_word(&mut self, tag: u8, word: u64) {
        let mut bytes = [tag; 9];
        bytes[1..].copy_from_slice(&word.to_le_bytes());
        self.0.extend_from_slice(&bytes);
    }

    #[inline]
    fn add_bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.add_word(tag, bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }
}

impl TokenSink for StateHasher {
    #[inline]
    fn take(&mut self, token: Token) {
        match token {
            Token::Unit => self.0.push(0),
            Token::None => self.0.push(1),
            Token::Some => self.0.push(2),
            Token::Bool(value) => self.0.push(3 + u8::from(value)),
            Token::Int(value) => self.add_word(5, value.cast_unsigned()),
            Token::UInt(value) => self.add_word(6, value),
            // Systems differ in the bits of what is not a number.
            Token::Float(value) => self.add_word(7, if value.is_nan() { u64::MAX } else { value.to_bits() }),
            Token::Char(value) => self.add_word(8, value.into()),
            Token::Text(text) => self.add_bytes(9, text.as_bytes()),
            Token::Bytes(bytes) => self.add_bytes(10, bytes),
            Token::TypeName(name) => self.add_bytes(11, name.as_bytes()),
            Token::UnitVariant(index, _) => self.add_word(12, index.into()),
            Token::Variant(index, _) => self.add_word(13, index.into()),
            Token::List => self.0.push(14),
            Token::Map => self.0.push(15),
            Token::Struct => self.0.push(16),
            Token::SkippedField => self.0.push(17),
            Token::End => self.0.push(18),
            // A type's fields always come in the same order.
            Token::Field(_) => {}
        }
    }
}
