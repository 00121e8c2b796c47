//! Maps. Most are records of a few fields, so the keys lie apart from the values and copies share them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;
use triomphe::Arc;

use super::{Text, Value, dismantle};
use crate::limits::{ITEM_BYTES, Limit, Meter, check_items};

/// Up to this many keys are kept in order and searched one by one.
const MAX_SMALL: usize = 16;
/// What a map takes besides its entries.
const HEADER_BYTES: usize = 96;
/// A value, its key and the key's place in the index.
const ENTRY_BYTES: usize = 3 * ITEM_BYTES;

/// A map from texts to values that is cheap to clone. It is always read in the order of its keys.
#[derive(Clone, Default)]
pub struct Map(Arc<Entries>);

#[derive(Clone, Default)]
struct Entries {
    keys: Arc<Keys>,
    /// The value of each key, in the same slot.
    values: Vec<Value>,
    /// See [`Meter::begin_call`].
    written_in: u64,
}

#[derive(Clone, Default)]
struct Keys {
    /// Sorted while there is no index.
    names: Vec<Text>,
    index: Option<FxHashMap<Text, u32>>,
}

impl Drop for Entries {
    fn drop(&mut self) {
        dismantle(&mut self.values);
    }
}

/// The slot in which one place in a script last found its key. It is only ever a guess, so it is no state.
#[derive(Debug, Default)]
pub(crate) struct SlotHint(AtomicU32);

impl Map {
    /// How many entries it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.values.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.find(&key.into())
    }

    /// The value of a key, to change it.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let slot = self.slot(&key.into())?;
        Arc::make_mut(&mut self.0).values.get_mut(slot)
    }

    /// Sets the value of a key.
    pub fn insert(&mut self, key: impl Into<Text>, value: Value) {
        let key = key.into();
        let found = self.slot(&key);
        let entries = Arc::make_mut(&mut self.0);
        match found {
            Some(slot) => entries.values[slot] = value,
            None => entries.values.insert(Arc::make_mut(&mut entries.keys).add(key), value),
        }
    }

    /// Takes a key out, and gives its value.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let slot = self.slot(&key.into())?;
        let entries = Arc::make_mut(&mut self.0);
        let Keys { names, index } = Arc::make_mut(&mut entries.keys);
        let Some(index) = index else {
            names.remove(slot);
            return Some(entries.values.remove(slot));
        };
        index.remove(&names.swap_remove(slot));
        if let Some(moved) = names.get(slot) {
            index.insert(moved.clone(), slot as u32);
        }
        // Memory is counted by the entries that are left.
        if names.len() < names.capacity() / 4 {
            names.shrink_to_fit();
            index.shrink_to_fit();
            entries.values.shrink_to_fit();
        }
        Some(entries.values.swap_remove(slot))
    }

    /// Its entries, in the order of their keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Text, &Value)> {
        let Keys { names, index } = &*self.0.keys;
        let sorted = index.as_ref().map(|_| {
            let mut slots: Vec<usize> = (0..names.len()).collect();
            slots.sort_unstable_by_key(|slot| &names[*slot]);
            slots
        });
        (0..names.len()).map(move |rank| {
            let slot = sorted.as_ref().map_or(rank, |slots| slots[rank]);
            (&names[slot], &self.0.values[slot])
        })
    }

    /// The same, counting the work of putting them in order.
    pub(crate) fn entries(&self, meter: &mut Meter) -> impl ExactSizeIterator<Item = (&Text, &Value)> + use<'_> {
        let key_bytes: usize = self.keys().iter().map(Text::heap_bytes).sum();
        meter.spend((self.len() + key_bytes / 256) * (1 + 2 * self.len().max(1).ilog2() as usize));
        self.iter()
    }

    #[inline]
    pub(crate) fn slot(&self, key: &Text) -> Option<usize> {
        let Keys { names, index } = &*self.0.keys;
        match index {
            Some(index) => index.get(key).map(|slot| *slot as usize),
            None => names.iter().position(|name| name == key),
        }
    }

    #[inline(always)]
    pub(crate) fn hinted_slot(&self, key: &Text, hint: &SlotHint) -> Option<usize> {
        let guess = hint.0.load(Relaxed) as usize;
        if self.keys().get(guess) == Some(key) { Some(guess) } else { self.correct_hint(key, hint) }
    }

    #[cold]
    #[inline(never)]
    fn correct_hint(&self, key: &Text, hint: &SlotHint) -> Option<usize> {
        self.slot(key).inspect(|slot| hint.0.store(*slot as u32, Relaxed))
    }

    #[inline]
    pub(crate) fn find(&self, key: &Text) -> Option<&Value> {
        self.0.values.get(self.slot(key)?)
    }

    /// The key in each slot.
    #[inline(always)]
    pub(crate) fn keys(&self) -> &[Text] {
        &self.0.keys.names
    }

    /// The value in each slot.
    #[inline(always)]
    pub(crate) fn slots(&self) -> &[Value] {
        &self.0.values
    }

    /// A map of the same keys, with these values in their slots.
    pub(crate) fn with_slots(&self, values: Vec<Value>) -> Self {
        debug_assert_eq!(values.len(), self.len());
        Self(Arc::new(Entries { keys: self.0.keys.clone(), values, written_in: 0 }))
    }

    /// Its values for a script to change, if that needs no copying and leaves the meter in order.
    #[inline(always)]
    pub(crate) fn writable(&mut self, meter: &mut Meter) -> Option<&mut [Value]> {
        let bytes = self.heap_bytes();
        let entries = Arc::get_mut(&mut self.0)?;
        if entries.written_in != meter.epoch {
            entries.written_in = meter.try_allocate(bytes).then_some(meter.epoch)?;
        }
        Some(&mut entries.values)
    }

    /// Its values for a script to change.
    #[inline]
    pub(crate) fn write(&mut self, meter: &mut Meter) -> &mut [Value] {
        if self.0.written_in != meter.epoch || self.is_shared() {
            meter.allocate(self.heap_bytes());
        }
        let entries = Arc::make_mut(&mut self.0);
        entries.written_in = meter.epoch;
        &mut entries.values
    }

    /// Sets the value of a key for a script.
    pub(crate) fn set(&mut self, key: &Text, value: Value, meter: &mut Meter) -> Result<(), Limit> {
        if let Some(slot) = self.slot(key) {
            self.write(meter)[slot] = value;
            return Ok(());
        }
        check_items(self.len() + 1)?;
        self.write(meter);
        meter.allocate(ENTRY_BYTES);
        // Adding a key misses the cache, and now and then builds the index anew.
        meter.spend(8);
        self.insert(key.clone(), value);
        Ok(())
    }

    /// Sets all the keys of another for a script.
    pub(crate) fn mix_in(&mut self, other: &Self, meter: &mut Meter) -> Result<(), Limit> {
        meter.spend(other.len() * 4 + other.keys().iter().map(Text::heap_bytes).sum::<usize>() / 64);
        other.keys().iter().zip(other.slots()).try_for_each(|(key, value)| self.set(key, value.clone(), meter))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        HEADER_BYTES + self.len() * ENTRY_BYTES
    }

    pub(super) fn unshared(&mut self) -> Option<&mut [Value]> {
        Some(&mut Arc::get_mut(&mut self.0)?.values)
    }

    pub(super) fn is_shared(&self) -> bool {
        !self.0.is_unique()
    }

    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }
}

impl Keys {
    /// Adds a key that is not there, and gives its slot.
    fn add(&mut self, key: Text) -> usize {
        if self.index.is_none() && self.names.len() < MAX_SMALL {
            let slot = self.names.partition_point(|name| *name < key);
            self.names.insert(slot, key);
            return slot;
        }
        let slot = self.names.len();
        let index = self.index.get_or_insert_with(|| self.names.iter().cloned().zip(0..).collect());
        index.insert(key.clone(), slot as u32);
        self.names.push(key);
        slot
    }
}

impl<K: Into<Text>> FromIterator<(K, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        let mut map = Self::default();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}
