//! The pairs of colliders that are inside each other, of which one is a trigger. Only colliders that have moved are looked at, so a level at rest costs nothing.

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;
use smallvec::SmallVec;

use super::{CollisionIndex, Proxy};
use crate::{
    math::{Point, Rect, X, Y, along},
    paged::PagedVec,
};

/// Two colliders by number, the lower first.
pub(crate) type Pair = (u32, u32);

fn pair(a: u32, b: u32) -> Pair {
    (a.min(b), a.max(b))
}

/// A pair, and which of the two are triggers.
pub(crate) type Meeting = (Pair, [bool; 2]);

/// The numbers that have met one collider and not left, in order, each with the tick that it entered in.
type Entered = SmallVec<[(u32, u64); 1]>;

#[derive(Clone, Default)]
pub(crate) struct TriggerPairs {
    /// By number.
    inside: PagedVec<Entered>,
    /// Those of them whose stays someone listens to.
    pub heard: Arc<BTreeSet<Pair>>,
    /// Pairs that have ended and whose exit is still to be given.
    pub ended: Vec<Meeting>,
    /// Pairs that overlapped at some moment of a move.
    pub crossed: Vec<Pair>,
    /// Kept between ticks for its capacity.
    pub scratch: Vec<Pair>,
    /// Whether two triggers are a pair even if nobody listens to either. Such pairs are no part of the state.
    tracks_unheard: bool,
}

fn meeting(pair: Pair, proxies: &[Proxy]) -> Meeting {
    (pair, [pair.0, pair.1].map(|number| proxies[number as usize].is_trigger))
}

impl TriggerPairs {
    #[inline]
    fn entered(&self, number: u32) -> &[(u32, u64)] {
        self.inside.get(number as usize).map_or(&[], |entered| entered)
    }

    fn partners(&self, number: u32) -> impl Iterator<Item = u32> {
        self.entered(number).iter().map(|(other, _)| *other)
    }

    /// Every pair that has entered and not left.
    pub fn all(&self) -> impl Iterator<Item = Pair> {
        (0..self.inside.len() as u32).flat_map(|a| self.partners(a).filter(move |b| a < *b).map(move |b| (a, b)))
    }

    /// The tick that a pair entered in, unless it has left.
    pub fn since(&self, (a, b): Pair) -> Option<u64> {
        let entered = self.entered(a);
        entered.binary_search_by_key(&b, |(other, _)| *other).ok().map(|index| entered[index].1)
    }

    /// Notes that a pair has entered, and whether someone listens to its stays.
    pub fn begin(&mut self, (a, b): Pair, tick: u64, is_heard: bool) {
        if is_heard {
            Arc::make_mut(&mut self.heard).insert((a, b));
        }
        while self.inside.len() <= b as usize {
            self.inside.push(SmallVec::new());
        }
        for (number, other) in [(a, b), (b, a)] {
            let entered = &mut self.inside[number as usize];
            entered.insert(entered.partition_point(|(known, _)| *known < other), (other, tick));
        }
    }

    fn end(&mut self, pair @ (a, b): Pair, proxies: &[Proxy]) {
        if self.since(pair).is_none() {
            return;
        }
        for (number, other) in [(a, b), (b, a)] {
            let entered = &mut self.inside[number as usize];
            entered.remove(entered.partition_point(|(known, _)| *known < other));
        }
        if self.heard.contains(&pair) {
            Arc::make_mut(&mut self.heard).remove(&pair);
        }
        self.ended.push(meeting(pair, proxies));
    }

    /// Ends every pair of a collider.
    pub(super) fn end_all_of(&mut self, number: u32, proxies: &[Proxy]) {
        for other in self.partners(number).collect::<Vec<_>>() {
            self.end(pair(number, other), proxies);
        }
    }
}

impl CollisionIndex {
    /// Visits the colliders of other objects in an area that would set off events with this one.
    fn sensed(&self, number: u32, area: Rect, mut visit: impl FnMut(Pair, &Proxy)) {
        let own = &self.proxies[number as usize];
        let class = &self.classes[own.class];
        let (senses, skips_unheard) = (&class.senses[..], class.is_unheard && !self.pairs.tracks_unheard);
        self.overlapping(
            area,
            |class| senses[class] && !(skips_unheard && self.classes[class].is_unheard),
            |other, proxy| {
                if proxy.object != own.object && self.pairs.since((number, other)).is_none() {
                    visit(pair(number, other), proxy);
                }
            },
        );
    }

    /// What the next tick's trigger events and ground checks depend on, beyond where colliders are.
    /// `name` gives what stands for a collider, since its number depends on the order in which colliders were made.
    pub fn state<T: Serialize>(&self, name: impl Fn(u32) -> T) -> impl Serialize {
        let TriggerPairs { inside: _, ended, crossed, heard: _, scratch: _, tracks_unheard: _ } = &self.pairs;
        let name_pair = |(a, b): Pair| (!self.is_unheard((a, b))).then(|| [name(a), name(b)]);
        let inside: Vec<_> = self.pairs.all().filter_map(name_pair).collect();
        let ended: Vec<_> = ended.iter().filter_map(|(pair, triggers)| Some((name_pair(*pair)?, *triggers))).collect();
        let crossed: Vec<_> = crossed.iter().copied().filter_map(name_pair).collect();
        let moved: Vec<_> = self.moved.iter().copied().map(&name).collect();
        (inside, ended, crossed, moved, self.changes.clone(), self.has_carried_layers)
    }

    fn is_unheard(&self, (a, b): Pair) -> bool {
        [a, b].into_iter().all(|number| self.classes[self.proxies[number as usize].class].is_unheard)
    }

    /// Keeps track of the pairs that nobody listens to as well, from now on.
    pub fn track_unheard_pairs(&mut self) {
        self.pairs.tracks_unheard = true;
    }

    /// Has a trigger that gains a listener enter its pairs afresh, as it does where they have not been tracked.
    pub(super) fn forget_unheard_pairs_of(&mut self, number: u32) {
        let partners = self.pairs.partners(number).map(|other| pair(number, other));
        for pair in partners.filter(|pair| self.is_unheard(*pair)).collect::<Vec<_>>() {
            self.pairs.end(pair, &self.proxies);
        }
        let (mut ended, mut crossed) = (std::mem::take(&mut self.pairs.ended), std::mem::take(&mut self.pairs.crossed));
        let is_kept = |pair: Pair| pair.0 != number && pair.1 != number || !self.is_unheard(pair);
        ended.retain(|(pair, _)| is_kept(*pair));
        crossed.retain(|pair| is_kept(*pair));
        (self.pairs.ended, self.pairs.crossed) = (ended, crossed);
    }

    /// A pair with which of the two are triggers.
    pub fn meeting(&self, pair: Pair) -> Meeting {
        meeting(pair, &self.proxies)
    }

    /// Has the pairs that the collider with a number is already in give stays from now on.
    pub fn listen_for_stays(&mut self, number: u32) {
        let pairs: Vec<Pair> = self.pairs.partners(number).map(|other| pair(number, other)).collect();
        if !pairs.is_empty() {
            Arc::make_mut(&mut self.pairs.heard).extend(pairs);
        }
    }

    /// Notes what a collider meets on its way along x and then along y.
    pub(super) fn note_crossings(&mut self, number: u32, from: Rect, offset: Point) {
        let mut crossed = SmallVec::<[Pair; 8]>::new();
        self.sensed(number, from.swept(offset), |pair, other| {
            let own = Proxy { rect: from, ..self.proxies[number as usize] }.shape();
            let legs = [own.swept(along(X, offset.x)), own.moved(along(X, offset.x)).swept(along(Y, offset.y))];
            crossed.extend(legs.iter().any(|leg| leg.overlaps(other.shape())).then_some(pair));
        });
        if !crossed.is_empty() {
            self.pairs.crossed.extend_from_slice(&crossed);
        }
    }

    pub fn can_meet(&self, (a, b): Pair) -> bool {
        self.proxy(a).zip(self.proxy(b)).is_some_and(|(a, b)| self.senses(a.class, b.class))
    }

    pub fn overlap(&self, pair: Pair) -> bool {
        self.can_meet(pair) && self.proxies[pair.0 as usize].shape().overlaps(self.proxies[pair.1 as usize].shape())
    }

    /// Ends the pairs that have come apart, and adds those that have come together to `crossed`.
    pub fn compare_overlaps(&mut self) {
        let (mut crossed, mut parted) =
            (std::mem::take(&mut self.pairs.crossed), std::mem::take(&mut self.pairs.scratch));
        for index in 0..self.moved.len() {
            let number = self.moved[index];
            self.proxies[number as usize].moved = false;
            let was_placed = std::mem::take(&mut self.proxies[number as usize].was_placed);
            for (other, _) in self.pairs.entered(number) {
                parted.extend(Some(pair(number, *other)).filter(|pair| !self.overlap(*pair)));
            }
            if let Some(proxy) = was_placed.then(|| self.proxy(number)).flatten() {
                self.sensed(number, proxy.rect, |pair, other| {
                    crossed.extend(proxy.shape().overlaps(other.shape()).then_some(pair))
                });
            }
        }
        self.moved.clear();
        parted.drain(..).for_each(|pair| self.pairs.end(pair, &self.proxies));
        (self.pairs.crossed, self.pairs.scratch) = (crossed, parted);
    }
}
