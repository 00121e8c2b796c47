//! Finds the jump strength and the gravity for a wanted jump, by trying values on the real controller.

use ledge_engine::components::{PlayerController, Rigidbody2D};

use super::{Flight, Jump, JumpError, JumpLab};

/// The greatest value that is tried. Files allow no more.
const MOST: f64 = 4e6;

/// Values that give a wanted jump.
#[derive(Clone, Debug)]
pub struct Fit {
    /// For the controller.
    pub jump_force: f64,
    /// For the body.
    pub gravity: f64,
    /// The held jump that they give.
    pub flight: Flight,
}

/// The least value in a range for which something is so that stays so above it, to one part in a million.
fn least(mut low: f64, mut high: f64, is_so: impl Fn(f64) -> bool) -> f64 {
    while high > low * 1.000_001 {
        let middle = (low * high).sqrt();
        if is_so(middle) { high = middle } else { low = middle }
    }
    high
}

impl JumpLab {
    fn fly_with(&self, jump_force: f64, gravity: f64) -> Option<Flight> {
        let mut lab = self.clone();
        let world = &mut lab.world;
        world.change(world.enabled(self.player)?, |it: &mut PlayerController| it.jump_force = jump_force);
        world.change(world.enabled(self.player)?, |it: &mut Rigidbody2D| it.gravity = gravity);
        lab.simulate(Jump::Held)
    }

    /// The values for a held jump that is at least `height` pixels high, and no more than it must be, and peaks in
    /// the tick nearest to `apex_secs`. Every other setting, easing included, stays as it is.
    pub fn fit(&self, height: f64, apex_secs: f64) -> Result<Fit, JumpError> {
        if !(1.0..=100_000.0).contains(&height) {
            return Err(JumpError::BadHeight(height));
        }
        let (shortest, ticks) = (self.world.dt(), self.world.ticks(apex_secs) as usize);
        if !(shortest..=5.0).contains(&apex_secs) {
            return Err(JumpError::BadTime { shortest, asked: apex_secs });
        }
        let force_for = |gravity| {
            least(1.0, MOST, |force| self.fly_with(force, gravity).is_some_and(|flight| flight.height() >= height))
        };
        let gravity_for = |ticks| {
            let peaks_by = |flight: Flight| flight.apex_tick() <= ticks;
            least(0.1, MOST, |gravity| self.fly_with(force_for(gravity), gravity).is_some_and(peaks_by))
        };
        // A range of gravities peaks in that tick. Its middle still does once it has been rounded.
        let (weakest, strongest) = (gravity_for(ticks), gravity_for(ticks.max(2) - 1));
        let middle = (weakest + strongest) / 2.0;
        let scale = if strongest - weakest > 2.0 { 1.0 } else { 1000.0 };
        let fit_with = |gravity: f64| {
            let gravity = (gravity * scale).round() / scale;
            let jump_force = (force_for(gravity) * 100.0).ceil() / 100.0;
            Some(Fit { jump_force, gravity, flight: self.fly_with(jump_force, gravity)? })
        };
        // Half gravity at the apex sets in by whole ticks, which can leave holes in that range.
        let nearby = (0..100).flat_map(|step| [1.0, -1.0].map(|side| middle * (1.0 + side * 0.005 * f64::from(step))));
        let meets =
            |fit: &Fit| fit.flight.apex_tick() == ticks && (height..height + 0.1).contains(&fit.flight.height());
        nearby.filter_map(fit_with).find(meets).ok_or_else(|| JumpError::NoSuchJump {
            nearest: fit_with(middle).map(|fit| [fit.flight.height(), fit.flight.apex_secs()]),
        })
    }
}
