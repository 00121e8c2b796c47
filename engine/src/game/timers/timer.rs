//! Counting the ticks of timers and tweens.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{TIMER, TWEEN_FINISHED, TimerError, tween::Tween};
use crate::{
    game::flow::{self, Mode},
    value::Value,
    world::{Event, Obj, Resource, StateVisitor, World},
};

const MAX_TIMERS: usize = 100_000;

/// By object, and the function to call or the property to change.
#[derive(Clone, Default)]
pub(super) struct Timers(BTreeMap<(Obj, Arc<str>), Timer>);

impl Resource for Timers {
    const IS_SHARED: bool = false;

    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }

    fn footprint(&self) -> usize {
        256 * self.0.len()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) enum TimerKind {
    Once,
    Repeating,
    Tween(Box<Tween>),
}

#[derive(Clone, Debug, Serialize)]
struct Timer {
    kind: TimerKind,
    ticks: u32,
    ticks_done: u32,
}

impl World {
    /// Gives an object the event [`TIMER`] after a time, once or again and again. It replaces the object's timer of
    /// that name, and runs also while the object is inactive.
    pub fn set_timer(&mut self, object: Obj, name: &str, seconds: f64, repeats: bool) -> Result<(), TimerError> {
        start_timer(self, object, name, seconds, if repeats { TimerKind::Repeating } else { TimerKind::Once })
    }

    /// Drops an object's timer or tween of that name.
    pub fn cancel(&mut self, object: Obj, name: &str) {
        self.resource_mut::<Timers>().0.remove(&(object, name.into()));
    }

    /// Whether an object has a timer or a tween of that name under way.
    pub fn is_pending(&self, object: Obj, name: &str) -> bool {
        self.resource::<Timers>().0.contains_key(&(object, name.into()))
    }
}

pub(super) fn start_timer(
    world: &mut World,
    object: Obj,
    name: &str,
    seconds: f64,
    kind: TimerKind,
) -> Result<(), TimerError> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(TimerError::InvalidTime(seconds));
    } else if world.resource::<Timers>().0.len() >= MAX_TIMERS && !world.is_pending(object, name) {
        return Err(TimerError::TooMany(MAX_TIMERS));
    }
    let timer = Timer { kind, ticks: world.ticks(seconds).max(1), ticks_done: 0 };
    world.resource_mut::<Timers>().0.insert((object, name.into()), timer);
    Ok(())
}

pub(super) fn drop_those_of_destroyed_objects(world: &mut World) {
    retain_timers(world, |_, _, _, _| true);
}

/// Keeps the timers of the objects that exist and for which `keep` says so.
fn retain_timers(world: &mut World, mut keep: impl FnMut(&mut World, Obj, &str, &mut Timer) -> bool) {
    // A tween may enable a component, whose start must find all the timers there.
    world.deferring_starts(|world| {
        let mut timers: Timers = std::mem::take(world.resource_mut());
        timers.0.retain(|(object, name), timer| world.exists(*object) && keep(world, *object, name, timer));
        *world.resource_mut() = timers;
    });
}

pub(super) fn advance_timers(world: &mut World) {
    if world.resource::<Timers>().0.is_empty() {
        return;
    }
    let mode = flow::mode(world);
    let mut finished = Vec::new();
    retain_timers(world, |world, object, name, timer| {
        // What `on_death` has put off goes on behind the death screen.
        if mode.is_stopped() && !world.runs_while_paused(object) && !(mode == Mode::Dead && world.is_player(object)) {
            return true;
        }
        timer.ticks_done += 1;
        let event_type = match &timer.kind {
            TimerKind::Tween(tween) => {
                if !tween.apply(world, object, f64::from(timer.ticks_done) / f64::from(timer.ticks)) {
                    return false;
                }
                &TWEEN_FINISHED
            }
            _ => &TIMER,
        };
        if timer.ticks_done < timer.ticks {
            return true;
        }
        timer.ticks_done = 0;
        finished.push((object, event_type, Value::from(name)));
        matches!(timer.kind, TimerKind::Repeating)
    });
    crate::sorting::sort_by_key(&mut finished, |(object, ..)| world.sort_key(*object));
    for (object, event_type, value) in finished {
        world.emit_event(Event { kind: event_type.into(), object: Some(object), other: None, value });
    }
}
