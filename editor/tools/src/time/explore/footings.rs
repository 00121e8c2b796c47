//! The places where the player has stood, which leads to which, and from which a way out is known.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::time::solver::{
    play::{Play, Way},
    rules::{Footing, Incident, Status},
};

/// Why a search from a place has decided nothing. Those that come first here are searched from first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// The scene's budget ran out, so it is tried again if there is more.
    CutShort,
    /// It had all the states that one search may have.
    GivenUp,
}

pub(super) struct Place {
    pub footing: Footing,
    pub way: Way,
    /// The places that lead here.
    sources: Vec<usize>,
    /// Whether a way out from here is known.
    pub is_free: bool,
    pub doubt: Option<Doubt>,
}

/// The footings that one search has found, and which leads to which.
#[derive(Default)]
pub(super) struct Footings {
    pub places: Vec<Place>,
    numbers: FxHashMap<Footing, usize>,
    /// The numbers of the search's first changes that have been looked into.
    pub changes_done: FxHashSet<usize>,
    /// Whether the search from one of those was given up.
    pub has_undecided_change: bool,
    /// Whether any play has left the scene or died.
    pub has_way_out: bool,
}

impl Footings {
    /// Takes in a play.
    pub fn note(&mut self, play: &Play) {
        let mut last = play.first_footing.map(|footing| self.number(footing, || play.way_to(0)));
        for (tick, footing) in &play.footings {
            let next = self.number(*footing, || play.way_to(*tick));
            match last.replace(next) {
                Some(last) if self.places[next].is_free => self.set_free(last),
                Some(last) if !self.places[next].sources.contains(&last) => self.places[next].sources.push(last),
                _ => {}
            }
        }
        let has_escaped = play.incidents.iter().any(|(.., incident)| matches!(incident, Incident::Escape(_)));
        if let Some(last) = last.filter(|_| play.is_over || play.status == Status::Won || has_escaped) {
            self.has_way_out = true;
            self.set_free(last);
        }
    }

    fn number(&mut self, footing: Footing, way: impl FnOnce() -> Way) -> usize {
        *self.numbers.entry(footing).or_insert_with(|| {
            self.places.push(Place { footing, way: way(), sources: Vec::new(), is_free: false, doubt: None });
            self.places.len() - 1
        })
    }

    /// Notes a way out from a place, and so from all that lead to it.
    pub fn set_free(&mut self, place: usize) {
        let mut waiting = vec![place];
        while let Some(place) = waiting.pop() {
            self.places[place].is_free = true;
            waiting.append(&mut self.places[place].sources);
        }
    }

    pub fn free(&self) -> FxHashSet<Footing> {
        self.places.iter().filter(|place| place.is_free).map(|place| place.footing).collect()
    }
}
