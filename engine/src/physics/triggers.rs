//! Trigger events. Only colliders that have moved are looked at, so a level at rest costs nothing.

use std::{collections::BTreeSet, sync::Arc};

use smallvec::SmallVec;

use super::{Physics, Proxy};
use crate::{
    EventKind, Handle, Obj, World,
    components::BoxCollider2D,
    math::{Point, Rect, X, Y, along},
    world::{Contact, Hasher, Hook, Phase},
};

/// Two colliders by slot, the lower first.
type Pair = (u32, u32);

fn pair(a: u32, b: u32) -> Pair {
    (a.min(b), a.max(b))
}

/// A pair, and which of the two are triggers.
type Meeting = (Pair, [bool; 2]);

/// The slots that have met one collider and not left, in order, each with the tick that it entered in.
type Entered = SmallVec<[(u32, u64); 1]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Pairs {
    /// By slot.
    inside: Arc<Vec<Entered>>,
    /// Those of them whose stays someone listens to.
    heard: Arc<BTreeSet<Pair>>,
    /// Pairs that have ended and whose exit is still to be given.
    ended: Vec<Meeting>,
    /// Pairs that overlapped at some moment of a move.
    crossed: Vec<Pair>,
    /// Kept between ticks for its capacity.
    scratch: Vec<Pair>,
}

fn meeting(pair: Pair, proxies: &[Proxy]) -> Meeting {
    (pair, [pair.0, pair.1].map(|slot| proxies[slot as usize].is_trigger))
}

impl Pairs {
    #[inline]
    fn entered(&self, slot: u32) -> &[(u32, u64)] {
        self.inside.get(slot as usize).map_or(&[], |entered| entered)
    }

    fn partners(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.entered(slot).iter().map(|(other, _)| *other)
    }

    /// Every pair that has entered and not left.
    fn all(&self) -> impl Iterator<Item = Pair> {
        (0..self.inside.len() as u32).flat_map(|a| self.partners(a).filter(move |b| a < *b).map(move |b| (a, b)))
    }

    /// The tick that a pair entered in, unless it has left.
    fn since(&self, (a, b): Pair) -> Option<u64> {
        let entered = self.entered(a);
        entered.binary_search_by_key(&b, |(other, _)| *other).ok().map(|index| entered[index].1)
    }

    fn begin(&mut self, (a, b): Pair, tick: u64) {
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
    pub fn part(&mut self, slot: u32, proxies: &[Proxy]) {
        self.partners(slot).collect::<Vec<_>>().into_iter().for_each(|other| self.end(pair(slot, other), proxies));
    }
}

impl Physics {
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

    /// Adds what the next tick's trigger events and ground checks depend on, beyond where colliders are.
    pub fn add_to_key(&self, key: &mut Hasher) {
        let Pairs { inside: _, ended, crossed, heard: _, scratch: _ } = &self.pairs;
        key.add(&(self.pairs.all().count(), ended, crossed, &self.moved, self.settled == self.revision));
        self.pairs.all().for_each(|pair| key.add(&pair));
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

    fn can_meet(&self, (a, b): Pair) -> bool {
        self.proxy(a).zip(self.proxy(b)).is_some_and(|(a, b)| self.senses(a.class, b.class))
    }

    fn overlap(&self, pair: Pair) -> bool {
        self.can_meet(pair) && self.proxies[pair.0 as usize].rect.overlaps(self.proxies[pair.1 as usize].rect)
    }

    /// Ends the pairs that have come apart, and adds those that have come together to `crossed`.
    fn compare_overlaps(&mut self) {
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

fn owners(world: &World, (a, b): Pair) -> [Obj; 2] {
    [a, b].map(|slot| world.stores.colliders.metas[slot as usize].object)
}

/// Puts pairs in the order of their objects, which does not depend on where colliders happen to be stored.
fn sort<T>(world: &World, items: &mut [T], pair_of: impl Fn(&T) -> Pair) {
    items.sort_unstable_by_key(|item| {
        let (a, b) = pair_of(item);
        let [a, b] = [a, b].map(|slot| {
            let meta = &world.stores.colliders.metas[slot as usize];
            (&world.info(meta.object).rank, &meta.key, slot)
        });
        if a < b { (a, b) } else { (b, a) }
    });
}

/// Things move one at a time, so one that follows another may sweep the place that the other is about to leave.
/// Two that have both moved have crossed only if one's way, as seen from the other, leads over it.
fn have_crossed(world: &World, pair: Pair) -> bool {
    let [a, b] = [pair.0, pair.1].map(|slot| &world.physics.proxies[slot as usize]);
    let travels = [a, b].map(|proxy| world.travel(proxy.object));
    travels.contains(&Point::ZERO) || a.rect.swept(travels[1] - travels[0]).overlaps(b.rect)
}

/// Gives the exits, the crossings, the enters and then the stays of this tick.
pub(crate) fn fire_triggers(world: &mut World) {
    let _span = crate::profile::phase("Triggers");
    world.physics.compare_overlaps();
    let mut ended = std::mem::take(&mut world.physics.pairs.ended);
    let mut met = std::mem::take(&mut world.physics.pairs.crossed);
    sort(world, &mut ended, |(pair, _)| *pair);
    sort(world, &mut met, |pair| *pair);
    met.dedup();
    let mut entered = std::mem::take(&mut world.physics.pairs.scratch);
    entered.extend(met.extract_if(.., |pair| world.physics.overlap(*pair)));
    ended.drain(..).for_each(|meeting| announce(world, meeting, Phase::Exit));
    ended.append(&mut world.physics.pairs.ended);
    world.physics.pairs.ended = ended;
    // A listener may remove a collider, such as a coin, before its other pairs have entered.
    for pair in met.drain(..) {
        if world.physics.can_meet(pair) && have_crossed(world, pair) {
            let meeting = meeting(pair, &world.physics.proxies);
            announce(world, meeting, Phase::Enter);
            announce(world, meeting, Phase::Exit);
        }
    }
    for pair in entered.drain(..) {
        if world.physics.can_meet(pair) {
            let tick = world.tick();
            world.physics.pairs.begin(pair, tick);
            if owners(world, pair).into_iter().any(|object| world.hears_stays(object)) {
                Arc::make_mut(&mut world.physics.pairs.heard).insert(pair);
            }
            announce(world, meeting(pair, &world.physics.proxies), Phase::Enter);
        }
    }
    give_stays(world, &mut entered);
    met.append(&mut world.physics.pairs.crossed);
    (world.physics.pairs.crossed, world.physics.pairs.scratch) = (met, entered);
}

fn give_stays(world: &mut World, staying: &mut Vec<Pair>) {
    let pairs = &world.physics.pairs;
    if world.report_stays {
        staying.extend(pairs.all());
    } else {
        staying.extend(pairs.heard.iter());
    }
    sort(world, staying, |pair| *pair);
    for pair in staying.drain(..) {
        if world.physics.pairs.since(pair).is_some_and(|since| since < world.tick()) {
            announce(world, meeting(pair, &world.physics.proxies), Phase::Stay);
        }
    }
}

fn announce(world: &mut World, (pair, triggers): Meeting, phase: Phase) {
    let objects = owners(world, pair);
    let colliders = [pair.0, pair.1].map(|slot| world.stores.colliders.handle(slot));
    let mut sides = [0, 1];
    sides.sort_by_key(|side| (!triggers[*side], &world.info(objects[*side]).rank));
    for side in sides.into_iter().filter(|side| triggers[*side]) {
        world.emit(EventKind::Trigger(phase), objects[side], Some(objects[1 - side]));
    }
    for side in sides {
        if phase != Phase::Stay || world.hears_stays(objects[side]) {
            let contact =
                Contact { phase, mine: colliders[side], theirs: colliders[1 - side], other: objects[1 - side] };
            world.notify(objects[side], Hook::Trigger(contact));
        }
    }
}

/// Has the pairs that an object is already in give stays from now on.
pub(crate) fn listen_for_stays(world: &mut World, object: Obj) {
    let partners =
        |own: Handle<BoxCollider2D>| world.physics.pairs.partners(own.slot).map(move |other| pair(own.slot, other));
    let pairs: Vec<Pair> = world.all_on(object).flat_map(partners).collect();
    if !pairs.is_empty() {
        Arc::make_mut(&mut world.physics.pairs.heard).extend(pairs);
    }
}
