//! What the tile under a player does to its walk.

use glam::DVec2;

use super::ControllerTick;
use crate::game::physics::{Rigidbody2D, Underfoot};

/// How quickly a player's speed can follow its keys on a surface whose grip is a half, per second.
const RATE_AT_HALF_GRIP: f64 = 30.0;

impl ControllerTick<'_> {
    #[inline]
    fn underfoot(&self) -> Option<Underfoot<'_>> {
        Rigidbody2D::underfoot_in_state(self.world, self.body_handle?, self.body)
    }

    /// The velocity that it runs towards and the share of the way there that a tick takes, given those on plain ground.
    /// A share of 0 is all the way.
    #[inline]
    pub(super) fn on_surface(&self, target: DVec2, share: f64) -> (DVec2, f64) {
        let Some(Underfoot { surface, .. }) = self.underfoot() else { return (target, share) };
        // A limit and not a factor, so that ice is the same ice to a controller that starts at once and to a slow one.
        let most = RATE_AT_HALF_GRIP * surface.grip / (1.0 - surface.grip) * self.world.dt();
        (target * surface.speed, if share == 0.0 { most } else { share.min(most) })
    }

    /// The speed of the conveyor that it stands on, which a jump keeps as it does a platform's.
    pub(super) fn conveyor_speed(&self) -> f64 {
        self.underfoot().filter(|_| self.settings.keep_platform_speed).map_or(0.0, |underfoot| underfoot.conveyor.x)
    }
}
