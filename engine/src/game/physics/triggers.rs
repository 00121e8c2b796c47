//! Trigger events, in an order that does not depend on where colliders are stored.

use super::Collider;
use crate::{
    collision::{Meeting, Pair},
    math::Point,
    world::{Contact, EventKind, Obj, Phase, World},
};

fn owners(world: &World, (a, b): Pair) -> [Obj; 2] {
    [a, b].map(|number| world.collision.known_proxy(number).object)
}

/// Puts pairs in the order of their objects, which does not depend on where colliders happen to be stored.
fn sort<T>(world: &World, items: &mut [T], pair_of: impl Fn(&T) -> Pair) {
    crate::sorting::sort_by_key(items, |item| {
        let (a, b) = pair_of(item);
        let [a, b] = [a, b].map(|number| {
            let collider = Collider::numbered(world, number);
            (world.sort_key(collider.owner(world)), collider.key(world), number)
        });
        if a < b { (a, b) } else { (b, a) }
    });
}

/// Things move one at a time, so one that follows another may sweep the place that the other is about to leave.
/// Two that have both moved have crossed only if one's way, as seen from the other, leads over it.
fn have_crossed(world: &World, pair: Pair) -> bool {
    let [a, b] = [pair.0, pair.1].map(|number| world.collision.known_proxy(number));
    let travels = [a, b].map(|proxy| world.travel(proxy.object));
    travels.contains(&Point::ZERO) || a.shape().swept(travels[1] - travels[0]).overlaps(b.shape())
}

/// Gives the exits, the crossings, the enters and then the stays of this tick.
pub(super) fn fire_triggers(world: &mut World) {
    let _span = crate::profile::phase("Triggers");
    world.collision.compare_overlaps();
    let mut ended = std::mem::take(&mut world.collision.pairs.ended);
    let mut met = std::mem::take(&mut world.collision.pairs.crossed);
    sort(world, &mut ended, |(pair, _)| *pair);
    sort(world, &mut met, |pair| *pair);
    met.dedup();
    let mut entered = std::mem::take(&mut world.collision.pairs.scratch);
    entered.extend(met.extract_if(.., |pair| world.collision.overlap(*pair)));
    for meeting in ended.drain(..) {
        announce(world, meeting, Phase::Exit);
    }
    ended.append(&mut world.collision.pairs.ended);
    world.collision.pairs.ended = ended;
    // A listener may remove a collider, such as a coin, before its other pairs have entered.
    for pair in met.drain(..) {
        if world.collision.can_meet(pair) && have_crossed(world, pair) {
            let meeting = world.collision.meeting(pair);
            announce(world, meeting, Phase::Enter);
            announce(world, meeting, Phase::Exit);
        }
    }
    for pair in entered.drain(..) {
        if world.collision.can_meet(pair) {
            let is_heard = owners(world, pair).into_iter().any(|object| world.hears_stays(object));
            let tick = world.tick();
            world.collision.pairs.begin(pair, tick, is_heard);
            announce(world, world.collision.meeting(pair), Phase::Enter);
        }
    }
    give_stays(world, &mut entered);
    met.append(&mut world.collision.pairs.crossed);
    (world.collision.pairs.crossed, world.collision.pairs.scratch) = (met, entered);
}

fn give_stays(world: &mut World, staying: &mut Vec<Pair>) {
    let pairs = &world.collision.pairs;
    if world.report_stays {
        staying.extend(pairs.all());
    } else {
        staying.extend(pairs.heard.iter());
    }
    sort(world, staying, |pair| *pair);
    for pair in staying.drain(..) {
        if world.collision.pairs.since(pair).is_some_and(|since| since < world.tick()) {
            announce(world, world.collision.meeting(pair), Phase::Stay);
        }
    }
}

fn announce(world: &mut World, (pair, triggers): Meeting, phase: Phase) {
    let objects = owners(world, pair);
    let colliders = [pair.0, pair.1].map(|number| world.numbered_collider(number));
    let mut sides = [0, 1];
    crate::sorting::sort_by_key(&mut sides, |side| (!triggers[*side], world.sort_key(objects[*side])));
    for side in sides.into_iter().filter(|side| triggers[*side]) {
        world.emit(EventKind::Trigger(phase), objects[side], Some(objects[1 - side]));
    }
    for side in sides {
        if phase != Phase::Stay || world.hears_stays(objects[side]) {
            let contact =
                Contact { phase, mine: colliders[side], theirs: colliders[1 - side], other: objects[1 - side] };
            world.notify_of_contact(objects[side], contact);
        }
    }
}
