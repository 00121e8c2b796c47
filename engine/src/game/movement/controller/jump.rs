//! When a press jumps, and the shape of the jump.

use glam::DVec2;
use serde::Serialize;

use super::{ControllerTick, Effects, climb::Grip};
use crate::{
    game::{
        movement::{Abilities, AscentEasing, DashStyle, JumpRule, PlayerController},
        physics::{Mover, Rigidbody2D},
    },
    math::{PIXEL, X, decay},
    world::{Handle, World},
};

/// How near a wall must be to jump off it. It forgives letting go of the wall just before the press.
const WALL_REACH: i64 = 3 * PIXEL;

/// How long a moving platform that has been dropped through stays out of the way.
const DROP_SECS: f64 = 0.25;

/// A jump, from the ground until it is past its apex.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Jump {
    ticks: u32,
    /// Whether the key has been released.
    cut: bool,
    /// Whether code asked for it, so that there is no key to release.
    requested: bool,
}

impl ControllerTick<'_> {
    #[inline]
    pub(super) fn try_jump(&mut self, body: Handle<Rigidbody2D>) {
        let footing = self.grounded || self.state.motion.grip == Grip::Ladder;
        let can_jump = footing || self.state.motion.coyote_ticks > 0;
        self.state.motion.coyote_ticks = if footing {
            self.world.ticks(self.settings.coyote_time)
        } else {
            self.state.motion.coyote_ticks.saturating_sub(1)
        };
        if self.buttons.jump_pressed || self.state.hooks.jump_requested || self.state.motion.buffer_ticks > 0 {
            self.out_of_line(|tick| tick.answer_press(body, can_jump));
        }
    }

    #[inline(never)]
    fn answer_press(&mut self, body: Handle<Rigidbody2D>, can_jump: bool) {
        let requested = std::mem::take(&mut self.state.hooks.jump_requested);
        let pressed = self.buttons.jump_pressed || requested;
        self.state.motion.requested = if pressed { requested } else { self.state.motion.requested };
        if self.drop_through(body, pressed) || self.jump(body, can_jump) {
            (self.state.motion.coyote_ticks, self.state.motion.buffer_ticks, self.grounded) = (0, 0, false);
        } else {
            self.state.motion.buffer_ticks = if pressed {
                self.world.ticks(self.settings.jump_buffer_time)
            } else {
                self.state.motion.buffer_ticks - 1
            };
        }
        self.state.motion.requested &= self.state.motion.buffer_ticks > 0;
    }

    fn drop_through(&mut self, body: Handle<Rigidbody2D>, pressed: bool) -> bool {
        let drops = pressed
            && self.grounded
            && self.aim.y > 0.5
            && Mover::with_state(self.world, body, self.body).is_on_one_way(self.world);
        if drops {
            self.body.steering.sinks = true;
            let platform = self.body.support.filter(|support| self.world.holds(*support));
            self.body.dropped = platform.map(|platform| (self.world.owner(platform), self.world.ticks(DROP_SECS)));
        }
        drops
    }

    fn jump(&mut self, body: Handle<Rigidbody2D>, can_jump: bool) -> bool {
        let (settings, rule) = (self.settings, self.state.hooks.jump_rule);
        let mut speed = settings.jump_force;
        if rule == JumpRule::Refuse {
            return false;
        } else if can_jump || rule == JumpRule::Allow {
            let platform = if settings.keep_platform_speed { self.platform_velocity } else { DVec2::ZERO };
            self.state.motion.carried += platform.x + self.conveyor_speed();
            speed -= platform.y.min(0.0);
        } else if let Some(side) = self.wall_to_jump_off(body) {
            (self.state.motion.run.x, self.state.motion.facing) =
                (-side * settings.wall_jump[0], DVec2::new(-side, 0.0));
            (self.state.motion.lock_ticks, self.aim.x) = (self.world.ticks(settings.wall_jump_lock_time), 0.0);
            speed = settings.wall_jump[1];
        } else if self.state.air_jumps_used < settings.air_jumps
            && Abilities::allows(self.world, &settings.abilities.air_jumps)
        {
            self.state.air_jumps_used += 1;
        } else {
            return false;
        }
        // Jumping out of a dash keeps its speed, which then fades like any other push.
        if let Some(dash) = self.state.motion.dash.take_if(|_| settings.dash_style == DashStyle::EightWay) {
            self.state.motion.run.x = dash.direction.x * settings.speed;
            let kept = dash.direction.x * (settings.dash_speed - settings.speed).max(0.0);
            self.external.x += kept;
            self.body.external.x += kept * decay(settings.knockback_decay, self.world.dt());
        }
        self.body.velocity.y = -speed;
        self.state.motion.grip = Grip::None;
        self.state.motion.jump = Some(Jump { ticks: 0, cut: false, requested: self.state.motion.requested });
        self.effects.add(Effects::JUMPS);
        true
    }

    fn wall_to_jump_off(&self, body: Handle<Rigidbody2D>) -> Option<f64> {
        let can_jump =
            self.settings.wall_jump != [0.0; 2] && Abilities::allows(self.world, &self.settings.abilities.wall_jump);
        let mover = can_jump.then(|| Mover::with_state(self.world, body, self.body))?;
        let ahead = if self.state.motion.facing.x < 0.0 { -1 } else { 1 };
        [ahead, -ahead]
            .into_iter()
            .find(|side| mover.is_blocked(self.world, X, side * WALL_REACH))
            .map(|side| side as f64)
    }

    /// Sets this tick's gravity multiplier and easing.
    #[inline]
    pub(super) fn shape_jump(&mut self, body: Handle<Rigidbody2D>) {
        let (settings, vy) = (self.settings, self.body.velocity.y);
        if vy >= 0.0 {
            self.body.steering.gravity = settings.fall_multiplier;
        }
        let Some(jump) = self.state.motion.jump.as_mut().filter(|_| !self.grounded && vy < settings.apex_threshold)
        else {
            return self.state.motion.jump = None;
        };
        let held = jump.requested || self.buttons.jump_held;
        jump.cut |= !held || settings.jump_hold_time.is_some_and(|limit| jump.ticks >= self.world.ticks(limit));
        jump.ticks = jump.ticks.saturating_add(1);
        if vy < 0.0 {
            self.body.steering.gravity = if jump.cut { settings.low_jump_multiplier } else { 1.0 };
            if let Some(degree) = settings.ascent_easing.degree() {
                self.body.steering.easing = settings.easing(self.world, body, degree, jump.ticks);
            }
        }
        if held && vy.abs() < settings.apex_threshold {
            self.body.steering.gravity *= 0.5;
        }
    }
}

impl AscentEasing {
    #[inline]
    fn degree(self) -> Option<f64> {
        match self {
            Self::None => None,
            Self::Cubic => Some(3.0),
            Self::Quint => Some(5.0),
        }
    }
}

impl PlayerController {
    /// What the upward speed is multiplied by, so many ticks into a jump.
    #[inline(never)]
    fn easing(&self, world: &World, body: Handle<Rigidbody2D>, degree: f64, ticks: u32) -> f64 {
        let (body, dt) = (world.settings(body), world.dt());
        let rise_secs = self.jump_force / (body.gravity * body.gravity_scale);
        let along = if rise_secs > 0.0 { (f64::from(ticks) * dt / rise_secs).min(1.0) } else { 0.0 };
        let eased = 1.0 - libm::pow(1.0 - along, degree);
        let kept = 1.0 - self.easing_gain * libm::pow(eased, self.easing_power);
        libm::pow(kept.clamp(0.0, 1.0), 60.0 * dt)
    }
}
