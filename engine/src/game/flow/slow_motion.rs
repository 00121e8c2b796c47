//! Slow motion. The host stretches its clock and the ticks stay the same, so every jump is as high as ever.

use std::ops::RangeInclusive;

use super::{Mode, mode};
use crate::world::{Resource, StateVisitor, World};

/// At 0 no tick would come that could set it back.
const SCALES: RangeInclusive<f64> = 0.01..=8.0;

/// A time scale outside the range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("expected a time scale from {} to {}, found {found}; pause_game() stops the game", SCALES.start(), SCALES.end())]
pub struct TimeScaleError {
    found: f64,
}

#[derive(Clone)]
pub(super) struct TimeScale(f64);

impl Default for TimeScale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Resource for TimeScale {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

/// Whatever slowed the game may be gone with its scene.
pub(super) fn reset(world: &mut World) {
    *world.resource_mut() = TimeScale::default();
}

/// How fast a host runs the ticks now. The engine's menus and fades keep their usual pace.
pub fn clock_speed(world: &World) -> f64 {
    if matches!(mode(world), Mode::Playing | Mode::Paused) { world.time_scale() } else { 1.0 }
}

impl World {
    /// The seconds of the game that pass in a real one.
    pub fn time_scale(&self) -> f64 {
        self.resource::<TimeScale>().0
    }

    /// Slows the game down or speeds it up, until a scene is next entered.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), TimeScaleError> {
        if !SCALES.contains(&scale) {
            return Err(TimeScaleError { found: scale });
        }
        *self.resource_mut() = TimeScale(scale);
        Ok(())
    }
}
