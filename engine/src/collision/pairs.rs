//! The pairs of colliders that are inside each other, of which one is a trigger. Only colliders that have moved are looked at, so a level at rest costs nothing.

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;
use smallvec::SmallVec;

use super::{CollisionIndex, Proxy};
use crate::math::{Point, Rect, X, Y, along};

/// Two colliders by slot, the lower first.
pub(crate) type Pair = (u32, u32);

fn pair(a: u32, b: u32) -> Pair {
    (a.min(b), a.max(b))
}

/// A pair, and which of the two are triggers.
pub(crate) type Meeting = (Pair, [bool; 2]);

/// The slots that have met one collider and not left, in order, each with the tick that it entered in.
type Entered = SmallVec<[(u32, u64); 1]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct TriggerPairs {
    /// By slot.
    inside: Arc<Vec<Entered>>,
    /// Those of them whose stays someone listens to.
    pub heard: Arc<BTreeSet<Pair>>,
    /// TriggerPairs that have ended and whose exit is still to be given.
    pub ended: Vec<Meeting>,
    /// TriggerPairs that overlapped at some moment of a move.
    pub crossed: Vec<Pair>,
    /// Kept between ticks for its capacity.
    pub scratch: Vec<Pair>,
}

fn meeting(pair: Pair, proxies: &[Proxy]) -> Meeting {
    (pair, [pair.0, pair.1].map(|slot| proxies[slot as usize].is_trigger))
}

impl TriggerPairs {
    #[inline]
    fn entered(&self, slot: u32) -> &[(u32, u64)] {
        self.inside.get(slot as usize).map_or(&[], |entered| entered)
    }

    fn partners(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.entered(slot).iter().map(|(other, _)| *other)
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
        let inside = Arc::make_mut(&mut self.inside);
        inside.resize(inside.len().max(b as usize + 1), SmallVec::new());
        for (slot, other) in [(a, b), (b, a)] {
            let entered = &mut inside[slot as usize];
            entered.insert(entered.partition_point(|(known, _)| *known < other), (other, tick));
        }
    }

    fn end(&mut self, pair @ (a, b): Pair, proxies: &[Proxy]) {
        if self.since(pair).is_none() {
            return;
        }
        for (slot, other) in [(a, b), (b, a)] {
            let entered = &mut Arc::make_mut(&mut self.inside)[slot as usize];
            entered.remove(entered.partition_point(|(known, _)| *known < other));
        }
        if self.heard.contains(&pair) {
            Arc::make_mut(&mut self.heard).remove(&pair);
        }
        self.ended.push(meeting(pair, proxies));
    }

    /// Ends every pair of a collider.
    pub(super) fn end_all_of(&mut self, slot: u32, proxies: &[Proxy]) {
        for other in self.partners(slot).collect::<Vec<_>>() {
            self.end(pair(slot, other), proxies);
        }
    }
}

impl CollisionIndex {
    /// Visits the colliders of other objects in an area that would set off events with this one.
    fn sensed(&self, slot: u32, area: Rect, mut visit: impl FnMut(Pair, Rect)) {
        let own = &self.proxies[slot as usize];
        self.overlapping(
            area,
            |class| self.senses(own.class, class),
            |other, proxy| {
                if proxy.object != own.object && self.pairs.since((slot, other)).is_none() {
                    visit(pair(slot, other), proxy.rect);
                }
            },
        );
    }

    /// What the next tick's trigger events and ground checks depend on, beyond where colliders are.
    pub fn state(&self) -> impl Serialize {
        let TriggerPairs { inside: _, ended, crossed, heard: _, scratch: _ } = &self.pairs;
        let inside: Vec<Pair> = self.pairs.all().collect();
        (inside, ended, crossed, &self.moved, self.settled_revision == self.revision)
    }

    /// A pair with which of the two are triggers.
    pub fn meeting(&self, pair: Pair) -> Meeting {
        meeting(pair, &self.proxies)
    }

    /// Has the pairs that the collider in a slot is already in give stays from now on.
    pub fn listen_for_stays(&mut self, slot: u32) {
        let pairs: Vec<Pair> = self.pairs.partners(slot).map(|other| pair(slot, other)).collect();
        if !pairs.is_empty() {
            Arc::make_mut(&mut self.pairs.heard).extend(pairs);
        }
    }

    /// Notes what a collider meets on its way along x and then along y.
    pub(super) fn note_crossings(&mut self, slot: u32, from: Rect, offset: Point) {
        let legs = [from.swept(along(X, offset.x)), from.moved(along(X, offset.x)).swept(along(Y, offset.y))];
        let mut crossed = std::mem::take(&mut self.pairs.crossed);
        self.sensed(slot, from.swept(offset), |pair, rect| {
            crossed.extend(legs.iter().any(|leg| leg.overlaps(rect)).then_some(pair));
        });
        self.pairs.crossed = crossed;
    }

    pub fn can_meet(&self, (a, b): Pair) -> bool {
        self.proxy(a).zip(self.proxy(b)).is_some_and(|(a, b)| self.senses(a.class, b.class))
    }

    pub fn overlap(&self, pair: Pair) -> bool {
        self.can_meet(pair) && self.proxies[pair.0 as usize].rect.overlaps(self.proxies[pair.1 as usize].rect)
    }

    /// Ends the pairs that have come apart, and adds those that have come together to `crossed`.
    pub fn compare_overlaps(&mut self) {
        let (mut crossed, mut parted) =
            (std::mem::take(&mut self.pairs.crossed), std::mem::take(&mut self.pairs.scratch));
        for index in 0..self.moved.len() {
            let slot = self.moved[index];
            self.proxies[slot as usize].moved = false;
            parted.extend(self.pairs.partners(slot).map(|other| pair(slot, other)).filter(|pair| !self.overlap(*pair)));
            if let Some(proxy) = self.proxy(slot) {
                self.sensed(slot, proxy.rect, |pair, _| crossed.push(pair));
            }
        }
        self.moved.clear();
        parted.drain(..).for_each(|pair| self.pairs.end(pair, &self.proxies));
        (self.pairs.crossed, self.pairs.scratch) = (crossed, parted);
    }
}
