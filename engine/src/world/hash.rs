//! A fingerprint of the whole state, the same on every machine.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::World;

/// Hashes anything that serialises, so that a component's state needs no second description.
pub(crate) struct Hasher(Vec<u8>);

impl Hasher {
    pub fn new() -> Self {
        Self(Vec::with_capacity(1024))
    }

    /// Wide enough that two of a billion states share one less than once in 10²⁰ searches.
    pub fn wide_digest(&self) -> u128 {
        xxh3_128(&self.0)
    }

    pub fn add(&mut self, value: &impl Serialize) {
        // What postcard cannot write, such as a list of unknown length, is left out the same way everywhere.
        _ = postcard::serialize_with_flavor(value, self);
    }
}

impl Flavor for &mut Hasher {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, data: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(data);
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, data: u8) -> postcard::Result<()> {
        self.0.push(data);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl World {
    /// A hash of everything that playing has changed. Equal content and inputs give equal hashes.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        hasher.add(&(self.tick, &self.flow, &self.memory));
        let extras = (&self.variables, self.seed, &self.chores, &self.bumps);
        if !self.variables.is_empty() || self.seed != 0 || !self.chores.is_empty() || self.bumps.is_some() {
            hasher.add(&extras);
        }
        self.scripts.runaways.iter().for_each(|runaway| hasher.add(&runaway));
        self.slot.add_to(&mut hasher);
        for object in self.objects() {
            let (info, place) = (self.info(object), self.place(object));
            let parent = info.parent.map(|parent| self.id(parent));
            hasher.add(&(
                self.id(object),
                &info.name,
                parent,
                place.world,
                place.local,
                place.active,
                place.faces_left,
            ));
            info.tags.iter().for_each(|tag| hasher.add(tag));
            for part in &info.parts {
                self.hooks(*part).hash(self, part.slot, &mut hasher);
            }
        }
        self.effects.released.iter().for_each(|emission| hasher.add(emission));
        xxh3_64(&hasher.0)
    }
}
