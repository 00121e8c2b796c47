//! A fingerprint of a value, in a time that depends on its memory and not on how often its parts are shared.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{Text, Value};

const MAX_PARTS_AT_A_GLANCE: usize = 16;

/// The digests of the lists, maps, functions and long texts that have been met, by their addresses.
#[derive(Default)]
pub(super) struct Digests(FxHashMap<usize, u128>);

impl Value {
    /// A hash of all of it that tells kinds apart, and is the same on every system.
    pub fn digest(&self) -> u128 {
        Digests::default().of(self)
    }

    /// Whether a glance shows that two small lists or maps have one digest. If not, they may still have. A script that
    /// fills a list of the interface makes such records afresh in every tick.
    pub(super) fn is_plainly_same(&self, other: &Self) -> bool {
        let have_same_places = match (self, other) {
            _ if self.parts().len() > MAX_PARTS_AT_A_GLANCE => false,
            (Self::List(a), Self::List(b)) => a.len() == b.len(),
            (Self::Map(a), Self::Map(b)) => a.keys() == b.keys(),
            _ => false,
        };
        have_same_places
            && self.parts().iter().zip(other.parts()).all(|pair| match pair {
                (Self::Float(a), Self::Float(b)) => bits(*a) == bits(*b),
                (Self::Vector(_) | Self::List(_) | Self::Map(_) | Self::Function(_), _) => false,
                (a, b) => a == b,
            })
    }
}

impl Digests {
    /// The digest of a value that may be asked for again.
    pub fn of_part(&mut self, value: &Value) -> u128 {
        let address = value.address().filter(|_| !matches!(value, Value::Text(_)));
        let known = address.and_then(|address| self.0.get(&address).copied());
        let digest = known.unwrap_or_else(|| self.of(value));
        self.0.extend(address.map(|address| (address, digest)));
        digest
    }

    fn of(&mut self, value: &Value) -> u128 {
        let mut bytes = Vec::with_capacity(256);
        // Each entry is a value, and those of its parts that have not been looked at.
        let mut open = vec![(value, value.parts().iter())];
        let mut digest = 0;
        while let Some((value, parts)) = open.last_mut() {
            if let Some(part) = parts.find(|part| self.is_missing(part)) {
                open.push((part, part.parts().iter()));
                continue;
            }
            let value = *value;
            open.pop();
            bytes.clear();
            self.write_whole(value, &mut bytes);
            digest = xxh3_128(&bytes);
            if !open.is_empty() {
                self.0.extend(value.address().map(|address| (address, digest)));
            }
        }
        digest
    }

    fn is_missing(&self, value: &Value) -> bool {
        !matches!(value, Value::Text(_)) && value.address().is_some_and(|address| !self.0.contains_key(&address))
    }

    /// Writes a value whose parts have their digests.
    fn write_whole(&mut self, value: &Value, bytes: &mut Vec<u8>) {
        match value {
            Value::List(_) => bytes.push(b'['),
            Value::Map(map) => {
                bytes.push(b'{');
                for (key, part) in map.iter() {
                    self.write_text(key, bytes);
                    self.write_part(part, bytes);
                }
                return;
            }
            Value::Function(function) => {
                let (program, index) = function.code_id();
                write_words(b'|', &[program, index.map_or(u64::MAX, u64::from)], bytes);
                self.write_text(&function.data().name, bytes);
            }
            _ => self.write_part(value, bytes),
        }
        value.parts().iter().for_each(|part| self.write_part(part, bytes));
    }

    fn write_part(&mut self, value: &Value, bytes: &mut Vec<u8>) {
        match *value {
            Value::Unit => bytes.push(b'u'),
            Value::Bool(value) => bytes.extend([b'b', value.into()]),
            Value::Int(number) => write_words(b'i', &[number.cast_unsigned()], bytes),
            Value::Float(number) => write_words(b'f', &[bits(number)], bytes),
            Value::Char(character) => write_words(b'c', &[character.into()], bytes),
            Value::Vector(vector) => write_words(b'v', &[bits(vector.x), bits(vector.y)], bytes),
            Value::Object(object) => write_words(b'o', &[object.index.into(), object.generation.into()], bytes),
            Value::Range(start, end) => write_words(b'r', &[start, end].map(i64::cast_unsigned), bytes),
            Value::RangeInclusive(start, end) => write_words(b'R', &[start, end].map(i64::cast_unsigned), bytes),
            Value::Text(ref text) => self.write_text(text, bytes),
            Value::List(_) | Value::Map(_) | Value::Function(_) => {
                let digest = value.address().and_then(|address| self.0.get(&address));
                bytes.push(b'#');
                bytes.extend(digest.copied().unwrap_or_default().to_le_bytes());
            }
        }
    }

    fn write_text(&mut self, text: &Text, bytes: &mut Vec<u8>) {
        match text.address() {
            Some(address) => {
                bytes.push(b'T');
                bytes.extend(self.0.entry(address).or_insert_with(|| xxh3_128(text.as_bytes())).to_le_bytes());
            }
            None => {
                bytes.extend([b't', text.as_bytes().len() as u8]);
                bytes.extend(text.as_bytes());
            }
        }
    }
}

fn write_words(tag: u8, words: &[u64], bytes: &mut Vec<u8>) {
    bytes.push(tag);
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn bits(number: f64) -> u64 {
    one_nan(number).to_bits()
}

/// Processors differ in the bits that they give a NaN.
pub(super) fn one_nan(number: f64) -> f64 {
    if number.is_nan() { f64::from_bits(0x7ff8 << 48) } else { number }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Map;

    #[test]
    fn small_lists_and_maps_are_equal_just_if_their_digests_are() {
        let list = |part: Value| Value::List(std::iter::once(part).collect());
        let record = |key: &str, part: Value| {
            let mut map = Map::default();
            map.insert(key, part);
            Value::Map(map)
        };
        let all = || {
            let parts = [1.0, 0.0, -0.0, f64::NAN].map(Value::Float).into_iter();
            let parts = parts.chain([Value::Int(1), "a".into(), list(Value::Unit)]);
            parts.flat_map(|part| [list(part.clone()), record("a", part.clone()), record("b", part)])
        };
        for (a, b) in all().flat_map(|a| all().map(move |b| (a.clone(), b))) {
            assert_eq!(a == b, a.digest() == b.digest());
        }
    }
}
