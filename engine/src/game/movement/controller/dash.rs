//! The decaying dash and the eight-way dash.

use std::num::NonZeroU32;

use glam::DVec2;
use serde::Serialize;

use super::{ControllerTick, Effects, climb::Grip};
use crate::{
    game::movement::{Abilities, DashStyle},
    math::{decay, fixed},
};

/// The share of its vertical speed that an eight-way dash leaves behind. All of it would fling the player on.
const KEPT_RISE: f64 = 0.4;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Dash {
    pub direction: DVec2,
    /// How many ticks it has acted in.
    ticks: u32,
}

impl Dash {
    /// Whether every axis that it moves on is blocked. A diagonal dash slides along a wall or a floor.
    #[inline]
    pub fn is_stopped_by(&self, blocked: DVec2) -> bool {
        ((self.direction * blocked).cmpgt(DVec2::ZERO) | self.direction.cmpeq(DVec2::ZERO)).all()
    }
}

impl ControllerTick<'_> {
    /// Whether a dash is within its duration. A decaying one adds speed for longer.
    #[inline]
    pub(super) fn is_dashing(&self) -> bool {
        self.state.motion.dash.is_some_and(|dash| dash.ticks <= self.world.ticks(self.settings.dash_duration).max(1))
    }

    #[inline]
    pub(super) fn dash(&mut self) {
        let motion = &mut self.state.motion;
        motion.cooldown_ticks = motion.cooldown_ticks.saturating_sub(1);
        if self.buttons.dash_pressed || motion.dash_buffer_ticks.is_some() || motion.dash.is_some() {
            self.out_of_line(|tick| tick.begin_or_continue_dash());
        }
    }

    #[inline(never)]
    fn begin_or_continue_dash(&mut self) {
        let settings = self.settings;
        if settings.dash_speed > 0.0 && (self.buttons.dash_pressed || self.state.motion.dash_buffer_ticks.is_some()) {
            let waiting = self.state.motion.dash_buffer_ticks.filter(|_| !self.buttons.dash_pressed);
            let left = waiting.map_or(self.world.ticks(settings.dash_buffer_time), |left| left.get() - 1);
            self.state.motion.dash_buffer_ticks = NonZeroU32::new(left);
            self.begin_dash();
        }
        let Some(dash) = &mut self.state.motion.dash else { return };
        let (direction, ticks) = (dash.direction, dash.ticks);
        dash.ticks = ticks.saturating_add(1);
        let (lasts, floats) = (self.is_dashing(), settings.dash_suspends_gravity || self.body.steering.top_down);
        if settings.dash_style == DashStyle::Decaying {
            let speed = settings.dash_speed * decay(settings.dash_decay, f64::from(ticks) * self.world.dt());
            if speed < 1.0 {
                self.state.motion.dash = None;
                return;
            }
            self.body.velocity += direction * speed;
            if lasts && floats && !self.body.steering.top_down && self.state.motion.jump.is_none() {
                self.body.velocity.y = 0.0;
            }
        } else if lasts {
            self.body.velocity.x = direction.x * settings.dash_speed;
            self.body.velocity.y =
                if floats || ticks == 0 { direction.y * settings.dash_speed } else { self.body.velocity.y };
        } else {
            self.state.motion.dash = None;
            self.body.velocity.y *=
                if floats && !self.body.steering.top_down && direction.y < 0.0 { KEPT_RISE } else { 1.0 };
        }
        if lasts {
            self.body.steering.corner.x = fixed(settings.corner_correction);
            if floats && self.state.motion.jump.is_none() {
                (self.body.steering.gravity, self.body.steering.fastest_fall) = (0.0, f64::INFINITY);
            }
        }
    }

    fn begin_dash(&mut self) {
        let settings = self.settings;
        let spent = settings.dash_charges > 0 && self.state.dashes_used >= settings.dash_charges;
        let eight_way = settings.dash_style == DashStyle::EightWay;
        let is_withheld = !Abilities::allows(self.world, &settings.abilities.dash);
        if spent || is_withheld || self.state.motion.cooldown_ticks > 0 || eight_way && self.is_dashing() {
            return;
        }
        let facing = self.state.motion.facing.normalize_or(DVec2::X);
        let aimed = if eight_way && (self.body_handle.is_some() || self.body.steering.top_down) {
            self.aim.round()
        } else {
            DVec2::ZERO
        };
        self.state.motion.dash = Some(Dash { direction: aimed.normalize_or(facing), ticks: 0 });
        self.state.motion.dash_buffer_ticks = None;
        self.state.motion.cooldown_ticks = self.world.ticks(settings.dash_cooldown);
        if eight_way || settings.dash_suspends_gravity {
            (self.state.motion.jump, self.state.motion.grip, self.state.motion.carried, self.state.motion.lock_ticks) =
                (None, Grip::None, 0.0, 0);
        }
        // With no limit there is nothing to count, and a count that only grew would make every dash a new state.
        self.state.dashes_used += u32::from(settings.dash_charges > 0);
        self.effects.add(Effects::DASHES);
    }
}
