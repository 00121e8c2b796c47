//! What a controller decides in one tick. It changes only its own state and its body's, and notes the rest as effects.

use glam::DVec2;

use super::{ControllerState, DashStyle, MovementType, PlayerController, climb};
use crate::{
    game::{
        movement::{DASHED, JUMPED},
        physics::{BodyState, Rigidbody2D, Steering},
    },
    math::{Motion, Point, fixed, point},
    world::{Handle, Obj, StatesMut, World},
};

/// What a controller has to do to the rest of the world. In most ticks that is nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effects(u8);

impl Effects {
    pub const JUMPS: Self = Self(1);
    pub const DASHES: Self = Self(1 << 1);
    pub const TURNS: Self = Self(1 << 2);
    pub const ANIMATES: Self = Self(1 << 3);
    /// It stays where it is on a ladder or a wall, which pauses its clip.
    pub const HOLDS_STILL: Self = Self(1 << 4);
    const MOVES_WITHOUT_BODY: Self = Self(1 << 5);

    #[inline]
    pub fn add(&mut self, effect: Self) {
        self.0 |= effect.0;
    }

    fn has(self, effect: Self) -> bool {
        self.0 & effect.0 != 0
    }
}

/// One controller's work in one tick.
pub(super) struct ControllerTick<'a> {
    pub settings: &'a PlayerController,
    pub world: &'a World,
    pub object: Obj,
    pub state: &'a mut ControllerState,
    pub body_handle: Option<Handle<Rigidbody2D>>,
    /// Without a body, a stand-in that takes its velocity.
    pub body: &'a mut BodyState,
    /// The velocity of the body that it stands on.
    pub platform_velocity: DVec2,
    /// The direction that is held.
    pub aim: DVec2,
    pub buttons: Buttons,
    pub grounded: bool,
    /// The part of the velocity that comes from other people's pushes.
    pub external: DVec2,
    pub effects: Effects,
}

/// What is asked of a controller in one tick, other than a direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Buttons {
    pub jump_pressed: bool,
    pub jump_held: bool,
    pub dash_pressed: bool,
    pub grab_held: bool,
}

/// What a controller's keys ask of it in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct KeyInput {
    aim: DVec2,
    buttons: Buttons,
}

impl KeyInput {
    #[inline(never)]
    pub fn read(world: &World, state: &ControllerState) -> Self {
        let (held, pressed) = world.input_of(state.player);
        let [left, right, up, down, jump, dash, grab] = state.actions;
        let axis = |less, more| f64::from(i32::from(held.has(more)) - i32::from(held.has(less)));
        let buttons = Buttons {
            jump_pressed: pressed.has(jump),
            jump_held: held.has(jump),
            dash_pressed: pressed.has(dash),
            grab_held: held.has(grab),
        };
        Self { aim: DVec2::new(axis(left, right), axis(up, down)), buttons }
    }
}

impl PlayerController {
    /// Sets the velocity and the steering of its body, or else of `stand_in`.
    #[inline]
    pub(super) fn decide(
        &self,
        world: &World,
        object: Obj,
        KeyInput { aim, buttons }: KeyInput,
        state: &mut ControllerState,
        bodies: &mut StatesMut<Rigidbody2D>,
        stand_in: &mut BodyState,
    ) -> Effects {
        let aim = state.hooks.steering.map_or(aim, |aim| aim.max(-DVec2::ONE).min(DVec2::ONE));
        let body_handle = state.body;
        let platform = body_handle.and_then(|body| bodies[body].support).filter(|platform| world.holds(*platform));
        let platform_velocity = platform.map_or(DVec2::ZERO, |platform| bodies[platform].velocity);
        let body = match body_handle {
            Some(body) => &mut bodies[body],
            None => {
                stand_in.velocity = DVec2::ZERO;
                stand_in
            }
        };
        body.steer(Steering { top_down: self.movement_type == MovementType::TopDown, ..Steering::PLAIN });
        let mut tick = ControllerTick {
            settings: self,
            world,
            object,
            state,
            body_handle,
            body,
            platform_velocity,
            aim,
            buttons,
            grounded: false,
            external: DVec2::ZERO,
            effects: if body_handle.is_some() { Effects::default() } else { Effects::MOVES_WITHOUT_BODY },
        };
        tick.run();
        tick.effects
    }

    /// Does what it has decided. `velocity` is for a controller with no body.
    pub(super) fn apply(&self, world: &mut World, me: Handle<Self>, effects: Effects, velocity: DVec2) {
        let object = world.owner(me);
        if effects.has(Effects::JUMPS) {
            world.emit(&JUMPED, object, None);
        }
        if effects.has(Effects::DASHES) {
            world.emit(&DASHED, object, None);
        }
        if effects.has(Effects::TURNS) {
            world.set_faces_left(object, !world.faces_left(object));
        }
        if effects.has(Effects::ANIMATES) {
            self.animate(world, me, effects.has(Effects::HOLDS_STILL));
        }
        if effects.has(Effects::MOVES_WITHOUT_BODY) {
            world.shift(object, point(velocity * world.dt()), Motion::Swept);
        }
    }
}

impl ControllerTick<'_> {
    /// Does work that most ticks have none of. It gets a copy, so that the tick itself can stay in registers.
    /// The four fields that a tick changes are copied back.
    #[inline(always)]
    pub(super) fn out_of_line(&mut self, work: impl FnOnce(&mut ControllerTick)) {
        let mut copy = ControllerTick { state: self.state, body: self.body, ..*self };
        work(&mut copy);
        (self.aim, self.grounded, self.external, self.effects) = (copy.aim, copy.grounded, copy.external, copy.effects);
    }

    #[inline]
    fn run(&mut self) {
        let top_down = self.settings.movement_type == MovementType::TopDown;
        if self.body_handle.is_some() {
            self.read_body();
        }
        if top_down {
            self.walk();
        } else {
            self.run_and_jump();
        }
        let motion = &mut self.state.motion;
        if top_down && self.aim != DVec2::ZERO {
            motion.facing = self.aim.normalize_or_zero();
        } else if self.aim.x != 0.0 && !matches!(motion.grip, climb::Grip::Wall(_)) {
            motion.facing = DVec2::new(1f64.copysign(self.aim.x), 0.0);
        }
        self.dash();
        self.show();
    }

    /// Closes the running velocity on a target.
    #[inline]
    fn accelerate(&mut self, target: DVec2, airborne: bool) {
        let (settings, run) = (self.settings, self.state.motion.run);
        let special = match () {
            () if airborne && settings.air_rate.is_some() => settings.air_rate,
            () if target == DVec2::ZERO => settings.stop_rate,
            () if target.dot(run) < 0.0 => settings.turn_rate,
            () => None,
        };
        let share = special.unwrap_or(settings.accel_rate) * self.world.dt();
        let (target, share) = self.on_surface(target, share);
        let arrived = share == 0.0 || share >= 1.0 || (target - run).abs().max_element() < 0.01;
        self.state.motion.run = if arrived { target } else { run + (target - run) * share };
    }

    /// Lets walls and other people's pushes end what the controller was doing.
    #[inline]
    fn read_body(&mut self) {
        let dt = self.world.dt();
        let state = &mut *self.body;
        let motion = &mut self.state.motion;
        if std::mem::take(&mut state.stopped) {
            motion.halt();
        }
        if state.blocked != [0; 2] {
            let blocked = DVec2::new(state.blocked[0].into(), state.blocked[1].into());
            motion.run = DVec2::select((blocked * motion.run).cmpgt(DVec2::ZERO), DVec2::ZERO, motion.run);
            motion.carried = if blocked.x * motion.carried > 0.0 { 0.0 } else { motion.carried };
            motion.dash.take_if(|dash| dash.is_stopped_by(blocked));
        }
        if state.grounded {
            motion.carried = 0.0;
        }
        if state.launched {
            (motion.jump, motion.grip) = (None, climb::Grip::None);
            motion.dash.take_if(|_| self.settings.dash_style == DashStyle::EightWay);
            motion.coyote_ticks = if state.velocity.y < 0.0 { 0 } else { motion.coyote_ticks };
        }
        // Something that has just been thrown upwards is no longer standing, whatever its body last found.
        self.grounded = state.grounded && state.velocity.y >= 0.0;
        if !state.steering.top_down {
            state.external.y = 0.0;
        }
        self.external = state.take_external_velocity(self.settings.knockback_decay, dt);
    }

    #[inline]
    fn walk(&mut self) {
        self.accelerate(self.aim.clamp_length_max(1.0) * self.settings.speed, false);
        self.body.velocity = self.state.motion.run + self.external;
        self.body.steering.corner = Point::splat(fixed(self.settings.corner_correction));
        self.state.dashes_used = 0;
    }

    #[inline]
    fn run_and_jump(&mut self) {
        match self.state.motion.lock_ticks.checked_sub(1).filter(|_| !self.grounded) {
            Some(left) => (self.state.motion.lock_ticks, self.aim.x) = (left, 0.0),
            None => {
                self.state.motion.lock_ticks = 0;
                self.accelerate(
                    DVec2::new(self.aim.x * self.settings.speed, 0.0),
                    self.body_handle.is_some() && !self.grounded,
                );
            }
        }
        if let Some(body) = self.body_handle {
            self.find_grip(body);
            if self.grounded || self.state.motion.grip == climb::Grip::Ladder {
                let is_dashing = self.is_dashing();
                let state = &mut *self.state;
                (state.air_jumps_used, state.stamina_used) = (0, 0);
                state.dashes_used = if is_dashing { state.dashes_used } else { 0 };
            }
            self.try_jump(body);
            self.shape_jump(body);
        }
        self.body.velocity.x = self.state.motion.run.x + self.state.motion.carried + self.external.x;
        if self.settings.corner_correction != 0.0 && self.body.velocity.y < 0.0 {
            self.body.steering.corner.y = fixed(self.settings.corner_correction);
        }
        if self.body_handle.is_some() {
            self.use_grip();
        }
    }
}
