//! Joins the saves of two copies of a game that run at once, such as two tabs of a browser.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{Options, Progress};
use crate::schema::same;

/// What [`Progress::merged`] gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Merged {
    /// What to store.
    pub progress: Progress,
    /// Whether progress that the other copy stored is not in it, and so needs a backup.
    pub replaces_theirs: bool,
}

/// Our value if we have changed it, and otherwise theirs.
fn changed<T: PartialEq>(base: T, ours: T, theirs: T) -> T {
    if ours == base { theirs } else { ours }
}

fn same_value(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| same(a, b))
}

impl Progress {
    /// Joins our progress with what another copy has stored since we had `base`. Each keeps what only it has changed.
    /// Where both have changed something, the one that was played last wins.
    ///
    /// The place, the memory and the variables that are not `lasting` go together, or a coin could be counted twice.
    pub fn merged(&self, base: &Self, theirs: &Self, lasting: &[String]) -> Merged {
        let played_last = self.played_at >= theirs.played_at;
        let mut replaces_theirs = false;
        let mut choose = |are_equal: &dyn Fn(&Self, &Self) -> bool| {
            let is_conflict = !are_equal(self, base) && !are_equal(theirs, base) && !are_equal(self, theirs);
            replaces_theirs |= is_conflict && played_last;
            if are_equal(self, base) || is_conflict && !played_last { theirs } else { self }
        };
        let mut progress = choose(&|a, b| a.has_game_of(b, lasting)).clone();
        for name in lasting {
            match choose(&|a, b| same_value(a.variables.get(name), b.variables.get(name))).variables.get(name) {
                Some(value) => progress.variables.insert(name.clone(), value.clone()),
                None => progress.variables.shift_remove(name),
            };
        }
        let numbers: BTreeSet<u32> = self.slots.keys().chain(theirs.slots.keys()).copied().collect();
        let chosen = numbers.into_iter().filter_map(|number| {
            let game = choose(&|a, b| a.slots.get(&number) == b.slots.get(&number)).slots.get(&number)?;
            Some((number, game.clone()))
        });
        progress.slots = chosen.collect();
        progress.slot = changed(base.slot, self.slot, theirs.slot);
        progress.options = self.options.merged(&base.options, &theirs.options);
        progress.played_at = self.played_at.max(theirs.played_at);
        Merged { progress, replaces_theirs }
    }

    fn has_game_of(&self, other: &Self, lasting: &[String]) -> bool {
        let lies_in = |some: &Map<String, Value>, others: &Map<String, Value>| {
            some.iter().all(|(name, value)| lasting.contains(name) || same_value(Some(value), others.get(name)))
        };
        self.place == other.place
            && self.memory == other.memory
            && lies_in(&self.variables, &other.variables)
            && lies_in(&other.variables, &self.variables)
    }
}

impl Options {
    fn merged(&self, base: &Self, theirs: &Self) -> Self {
        let volume = |group: &str| {
            let volume = changed(base.volumes.get(group), self.volumes.get(group), theirs.volumes.get(group))?;
            Some((group.to_owned(), *volume))
        };
        Self {
            full_screen: changed(base.full_screen, self.full_screen, theirs.full_screen),
            volumes: Self::GROUPS.into_iter().filter_map(volume).collect(),
            // As a whole, since giving one action a key takes it from another.
            keys: changed(&base.keys, &self.keys, &theirs.keys).clone(),
            language: changed(&base.language, &self.language, &theirs.language).clone(),
        }
    }
}
