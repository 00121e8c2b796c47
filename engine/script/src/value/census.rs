//! Counts the memory that values hold.

use rustc_hash::FxHashSet;

use super::{Text, Value};

/// Adds up the bytes of values, counting once what they share with each other.
///
/// The sum is the same on every system, and whichever clones of the values exist.
#[derive(Debug, Default)]
pub struct Census {
    seen: FxHashSet<usize>,
    bytes: usize,
    notes_unshared: bool,
}

impl Census {
    /// One that is added to over time, while what it has counted is kept. A value that only one game had when it was
    /// added may be in several clones of it later, and is still counted once.
    pub fn over_time() -> Self {
        Self { notes_unshared: true, ..Self::default() }
    }

    /// Adds a value and all that is in it.
    pub fn add(&mut self, value: &Value) {
        let mut pending = Vec::new();
        self.visit(value, &mut pending);
        while let Some(parts) = pending.pop() {
            for part in parts.iter().filter(|part| part.may_share()) {
                self.visit(part, &mut pending);
            }
        }
    }

    /// Adds memory that is no value.
    pub fn add_bytes(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// The sum so far.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn visit<'a>(&mut self, value: &'a Value, pending: &mut Vec<&'a [Value]>) {
        let (bytes, may_be_seen) = match value {
            Value::Text(text) => return self.add_text(text),
            Value::List(list) => (list.heap_bytes(), list.is_shared()),
            Value::Map(map) => (map.heap_bytes(), map.is_shared()),
            Value::Function(function) => (function.heap_bytes(), true),
            _ => return,
        };
        if (may_be_seen || self.notes_unshared) && !value.address().is_some_and(|address| self.seen.insert(address)) {
            return;
        }
        self.bytes += bytes;
        pending.push(value.parts());
        if let Value::Map(map) = value {
            map.keys().iter().for_each(|key| self.add_text(key));
        }
    }

    fn add_text(&mut self, text: &Text) {
        if text.address().is_some_and(|address| self.seen.insert(address)) {
            self.bytes += text.heap_bytes();
        }
    }
}
