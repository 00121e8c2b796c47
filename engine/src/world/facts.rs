//! What the solver asks of a world: a summary of its progress, its size in memory, and a copy for another thread.

use std::{
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;

use super::World;
use crate::value::{self, Value};

/// Something discrete that is so: an object is active, a script's `open` is true, three keys are remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    /// What it is about, as a hash that is the same in every world of a project.
    pub subject: u64,
    /// What that is now.
    pub value: u64,
}

/// Collects the facts of a world.
pub struct Facts<'a> {
    facts: Vec<Fact>,
    is_of_interest: &'a dyn Fn(&str) -> bool,
}

impl Facts<'_> {
    /// Adds a fact about anything that can be told from the rest by its hash.
    pub fn add(&mut self, subject: impl Hash, value: u64) {
        self.facts.push(Fact { subject: FxBuildHasher.hash_one(subject), value });
    }

    /// Adds a value if it is a switch, a count, a word or a list, which counts by its length.
    pub fn add_value(&mut self, subject: impl Hash, value: &Value) {
        if let Some(value) = value::as_discrete(value) {
            self.add(subject, value);
        }
    }

    /// Whether facts about the object with this id are wanted.
    pub fn is_of_interest(&self, id: &str) -> bool {
        (self.is_of_interest)(id)
    }
}

impl World {
    /// Which objects are active, and the switches, counts and words in the state, for the objects whose ids are of
    /// interest.
    pub fn facts(&self, is_of_interest: impl Fn(&str) -> bool) -> Vec<Fact> {
        let mut facts = Facts { facts: Vec::with_capacity(2 * self.objects().len()), is_of_interest: &is_of_interest };
        for object in self.objects().filter(|object| is_of_interest(self.id(*object))) {
            let info = self.info(object);
            let add_switch = |switches: u64, id| switches << 1 | u64::from(self.stores.info(id).enabled);
            facts.add(self.id(object), info.component_ids().fold(u64::from(self.is_active(object)), add_switch));
            for id in info.component_ids() {
                self.hooks(id).facts(self, id, &mut facts);
            }
        }
        for resource in self.resources.iter() {
            resource.facts(&mut facts);
        }
        facts.facts
    }

    /// Copies the shared values whose reference counts change in a tick, so that threads do not contend for those
    /// counts. The state stays the same.
    pub fn unshare(&mut self) {
        Arc::make_mut(&mut self.schedule.updates);
        self.directory_mut();
        self.object_infos.unshare();
        self.local_transforms.unshare();
        self.stores.unshare();
        self.resources.unshare();
    }

    /// Roughly how many bytes a clone keeps to itself once play has moved on. It errs on the high side.
    pub fn footprint(&self) -> usize {
        let resources: usize = self.resources.iter().map(|resource| resource.footprint()).sum();
        4096 + 1024 * self.object_states.len() + resources
    }
}
