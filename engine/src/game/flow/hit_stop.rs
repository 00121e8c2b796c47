//! The few frozen ticks that give a blow its weight.

use serde::Serialize;

use super::Flow;
use crate::{
    controls::{ActionSet, Input},
    world::{Pace, World},
};

/// The longest that a script can freeze everything, itself included.
const LONGEST_HIT_STOP_SECS: f64 = 5.0;

/// A freeze, and what was pressed during it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct HitStop {
    ticks_left: u32,
    /// What was held as it began, which decides what counts as released when it ends.
    held_before: ActionSet,
    pressed: ActionSet,
    click: bool,
    wheel: i8,
}

impl World {
    /// Freezes everything for a moment from the next tick. A press in that time acts when it ends.
    pub fn hit_stop(&mut self, seconds: f64) {
        let ticks = self.ticks(seconds.clamp(0.0, LONGEST_HIT_STOP_SECS));
        let held_before = self.input().held;
        let stop = self.resource_mut::<Flow>().hit_stop.get_or_insert(HitStop { held_before, ..HitStop::default() });
        stop.ticks_left = stop.ticks_left.max(ticks);
    }
}

pub(super) fn skip_frozen_tick(world: &mut World) {
    let Some(stop) = world.resource::<Flow>().hit_stop else { return };
    let input = world.input();
    let (pressed, click) = (stop.pressed.with(input.pressed), stop.click || input.click);
    // Not a sum, since a recording holds the input as it is after this, and goes through here again.
    let wheel = if input.wheel == 0 { stop.wheel } else { input.wheel };
    let rest = stop.ticks_left.checked_sub(1).map(|ticks_left| HitStop { ticks_left, pressed, click, wheel, ..stop });
    world.resource_mut::<Flow>().hit_stop = rest;
    match rest {
        Some(_) => world.limit_pace(Pace::Skipped),
        None => world.set_input(Input { pressed, click, wheel, held: input.held.with(pressed), ..input }),
    }
}
