//! A fingerprint of the whole state, the same on every machine.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::World;

/// Hashes anything that serialises, so that a component's state needs no second description.
pub(crate) struct Hasher(Xxh3Default);

impl Hasher {
    pub fn add(&mut self, value: &impl Serialize) {
        // What postcard cannot write, such as a list of unknown length, is left out the same way everywhere.
        _ = postcard::serialize_with_flavor(value, self);
    }
}

impl Flavor for &mut Hasher {
    type Output = ();

    fn try_extend(&mut self, data: &[u8]) -> postcard::Result<()> {
        self.0.update(data);
        Ok(())
    }

    fn try_push(&mut self, data: u8) -> postcard::Result<()> {
        self.try_extend(&[data])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl World {
    /// A hash of everything that playing has changed. Equal content and inputs give equal hashes.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher(Xxh3Default::new());
        hasher.add(&(self.tick, &self.flow, &self.memory));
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
            for part in &info.parts {
                self.hooks(*part).hash(self, part.slot, &mut hasher);
            }
        }
        hasher.0.digest()
    }
}
