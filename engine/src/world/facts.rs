//! What a search that keeps many worlds asks of one: a rough account of it, its size, and a copy for a thread.

use std::{
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;

use super::World;
use crate::{components::Script, script::discrete};

/// Something discrete that is so: an object is active, a script's `open` is true, three keys are remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    /// What it is about, as a hash that is the same in every world of a project.
    pub subject: u64,
    /// What that is now.
    pub value: u64,
}

impl Fact {
    fn new(subject: impl Hash, value: u64) -> Self {
        Self { subject: FxBuildHasher.hash_one(subject), value }
    }
}

impl World {
    /// Which objects are active, and the switches, counts and words that scripts keep or have had remembered,
    /// for the objects whose ids are of interest.
    pub fn facts(&self, is_of_interest: impl Fn(&str) -> bool) -> Vec<Fact> {
        let mut facts = Vec::with_capacity(2 * self.objects().len());
        for object in self.objects().filter(|object| is_of_interest(self.id(*object))) {
            let (id, parts) = (self.id(object), &self.info(object).parts);
            let switches = |bits: u64, part: &_| bits << 1 | u64::from(self.stores.meta(*part).enabled);
            facts.push(Fact::new(id, parts.iter().fold(u64::from(self.is_active(object)), switches)));
            for script in self.all_on::<Script>(object) {
                let fields = self.state(script).this.as_map().into_iter().flat_map(|map| map.iter());
                facts.extend(fields.filter_map(|(name, value)| Some(Fact::new((id, name.as_str()), discrete(value)?))));
            }
        }
        let remembered = self.memory.iter().filter(|([_, id, _], _)| is_of_interest(id));
        facts.extend(remembered.filter_map(|(key, value)| Some(Fact::new(key, discrete(value)?))));
        facts.extend(self.variables.iter().filter_map(|(name, value)| Some(Fact::new(name, discrete(value)?))));
        facts
    }

    /// Takes its own copy of the shared values whose counts a tick changes. Nothing that can be seen changes, but
    /// its clones step faster beside those of another thread.
    pub fn unshare(&mut self) {
        Arc::make_mut(&mut self.schedule.tasks);
        Arc::make_mut(&mut self.directory);
        self.stores.unshare();
    }

    /// Roughly how many bytes a clone keeps to itself once play has moved on. It errs on the high side.
    pub fn footprint(&self) -> usize {
        4096 + 1024 * self.places.len() + 256 * (self.memory.len() + self.variables.len() + self.chores.len())
    }
}
