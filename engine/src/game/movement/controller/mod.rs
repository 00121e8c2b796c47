//! The player controller. Each tick it reads the input, decides a velocity, and leaves the moving to the body.

mod abilities;
mod climb;
mod dash;
mod input;
mod jump;
mod pose;
mod presets;
mod reads;
mod settings;
mod surface;

pub use abilities::Abilities;
pub use pose::{AnimMap, Pose};
pub use presets::Preset;
pub use settings::{AscentEasing, DashStyle, Keybinds, MovementType, PlayerController};

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use crate::{
    controls::{OwnActions, Player},
    game::{
        animation::Animator,
        flow::RESPAWNED,
        physics::{Rigidbody2D, Steering},
    },
    math::{Motion, Point, X, fixed, point},
    schema::Role,
    world::{Component, Event, Handle, Obj, Reads, World},
};

/// Ways for scripts and Rust code to take over parts of a controller. Each holds until it is set back.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ControllerHooks {
    /// Replaces the direction keys. Each part is from −1 to 1.
    pub steering: Option<DVec2>,
    /// Whether it answers no action. [`PlayerController::lock_input`] sets it.
    pub(crate) is_input_locked: bool,
    /// Whether its keys work the interface for now.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_in_menu: bool,
    /// Counts as one press of the jump key, held for the whole jump.
    pub jump_requested: bool,
    /// Overrules whether it can jump.
    pub jump_rule: JumpRule,
    /// Plays this clip, whatever the controller is doing.
    pub animation: Option<Arc<str>>,
}

impl ControllerHooks {
    /// Whether the controller answers no action.
    pub(crate) fn ignores_input(&self) -> bool {
        self.is_input_locked || self.is_in_menu
    }
}

/// Whether a press of the jump key jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum JumpRule {
    /// As the controller's settings say.
    #[default]
    Usual,
    /// Always.
    Allow,
    /// Never.
    Refuse,
}

/// A controller in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ControllerState {
    /// What it is doing.
    pub pose: Pose,
    /// How many air jumps it has made since it stood.
    pub air_jumps_used: u32,
    /// How many dashes it has made since it stood.
    pub dashes_used: u32,
    /// For how many ticks it has held walls since it stood.
    pub stamina_used: u32,
    /// What code has taken over.
    #[serde(rename = "_hooks")]
    pub hooks: ControllerHooks,
    #[serde(rename = "_motion")]
    motion: Movement,
    /// The actions for left, right, up, down, jump, dash and grab.
    #[serde(skip)]
    actions: [OwnActions; 7],
    #[serde(skip)]
    player: Player,
}

impl ControllerState {
    /// The axis that it last moved along, once it has moved.
    pub fn looks(&self) -> Option<DVec2> {
        let facing = self.motion.facing;
        (facing * if facing.y.abs() > facing.x.abs() { DVec2::Y } else { DVec2::X }).try_normalize().map(DVec2::round)
    }

    /// Gives back its dashes, air jumps and stamina, and ends the dash's cooldown.
    pub fn refill(&mut self) {
        (self.dashes_used, self.air_jumps_used, self.stamina_used) = (0, 0, 0);
        self.motion.cooldown_ticks = 0;
    }

    /// Turns it, as moving that way would.
    pub fn look(&mut self, way: DVec2) {
        self.motion.facing = way.normalize_or_zero();
    }
}

/// What carries over from one tick's movement to the next. Every timer stops, so that resting is one state.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Movement {
    /// The velocity that comes from running.
    run: DVec2,
    /// The horizontal speed kept from a platform.
    carried: f64,
    /// The way that it last moved. Zero is to the right.
    facing: DVec2,
    jump: Option<jump::Jump>,
    coyote_ticks: u32,
    buffer_ticks: u32,
    /// Whether the buffered press came from code.
    requested: bool,
    dash: Option<dash::Dash>,
    cooldown_ticks: u32,
    /// For how many more ticks a press of the dash key waits for its chance.
    dash_buffer_ticks: Option<std::num::NonZeroU32>,
    lock_ticks: u32,
    grip: climb::Grip,
}

impl Movement {
    /// Ends its run, dash and climb, and tells whether there was any.
    fn halt(&mut self) -> bool {
        let was_moving =
            self.run != DVec2::ZERO || self.carried != 0.0 || self.dash.is_some() || self.grip != climb::Grip::None;
        *self = Self { run: DVec2::ZERO, carried: 0.0, dash: None, grip: climb::Grip::None, ..*self };
        was_moving
    }
}

/// One controller's work in one tick.
struct ControllerTick<'a> {
    settings: &'a PlayerController,
    world: &'a mut World,
    me: Handle<PlayerController>,
    object: Obj,
    body: Option<Handle<Rigidbody2D>>,
    /// The direction that is held.
    aim: DVec2,
    buttons: Buttons,
    grounded: bool,
    motion: Movement,
    velocity: DVec2,
    /// The part of the velocity that comes from other people's pushes.
    external: DVec2,
    steering: Steering,
}

/// What is asked of a controller in one tick, other than a direction.
#[derive(Clone, Copy)]
struct Buttons {
    jump_pressed: bool,
    jump_held: bool,
    jump_requested: bool,
    dash_pressed: bool,
    grab_held: bool,
}

impl ControllerTick<'_> {
    #[inline(always)]
    fn state(&mut self) -> &mut ControllerState {
        self.world.state_mut(self.me)
    }

    /// Closes the running velocity on a target.
    #[inline(always)]
    fn accelerate(&mut self, target: DVec2, airborne: bool) {
        let (settings, run) = (self.settings, self.motion.run);
        let special = match () {
            () if airborne && settings.air_rate.is_some() => settings.air_rate,
            () if target == DVec2::ZERO => settings.stop_rate,
            () if target.dot(run) < 0.0 => settings.turn_rate,
            () => None,
        };
        let share = special.unwrap_or(settings.accel_rate) * self.world.dt();
        let (target, share) = self.on_surface(target, share);
        let arrived = share == 0.0 || share >= 1.0 || (target - run).abs().max_element() < 0.01;
        self.motion.run = if arrived { target } else { run + (target - run) * share };
    }

    /// Lets walls and other people's pushes end what the controller was doing.
    #[inline(always)]
    fn read_body(&mut self) {
        let Some(body) = self.body else { return };
        let dt = self.world.dt();
        let state = self.world.state_mut(body);
        let motion = &mut self.motion;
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
        (self.velocity, self.grounded) = (state.velocity, state.grounded && state.velocity.y >= 0.0);
        if !self.steering.top_down {
            state.external.y = 0.0;
        }
        self.external = state.take_external_velocity(self.settings.knockback_decay, dt);
    }

    #[inline(never)]
    fn move_without_body(&mut self) {
        self.world.shift(self.object, point(self.velocity * self.world.dt()), Motion::Swept);
    }

    fn walk(&mut self) {
        self.accelerate(self.aim.clamp_length_max(1.0) * self.settings.speed, false);
        self.velocity = self.motion.run + self.external;
        self.steering.corner = Point::splat(fixed(self.settings.corner_correction));
        self.state().dashes_used = 0;
    }

    #[inline(always)]
    fn run_and_jump(&mut self) {
        match self.motion.lock_ticks.checked_sub(1).filter(|_| !self.grounded) {
            Some(left) => (self.motion.lock_ticks, self.aim.x) = (left, 0.0),
            None => {
                self.motion.lock_ticks = 0;
                self.accelerate(
                    DVec2::new(self.aim.x * self.settings.speed, 0.0),
                    self.body.is_some() && !self.grounded,
                );
            }
        }
        if let Some(body) = self.body {
            self.find_grip(body);
            if self.grounded || self.motion.grip == climb::Grip::Ladder {
                let is_dashing = self.is_dashing();
                let state = self.state();
                (state.air_jumps_used, state.stamina_used) = (0, 0);
                state.dashes_used = if is_dashing { state.dashes_used } else { 0 };
            }
            self.try_jump(body);
            self.shape_jump(body);
        }
        self.velocity.x = self.motion.run.x + self.motion.carried + self.external.x;
        if self.settings.corner_correction != 0.0 && self.velocity.y < 0.0 {
            self.steering.corner.y = fixed(self.settings.corner_correction);
        }
        if let Some(body) = self.body {
            self.use_grip(body);
        }
    }
}

impl Component for PlayerController {
    type State = ControllerState;
    const NAME: &'static str = "PlayerController";
    const UPDATE_ORDER: i32 = -200;
    const ROLE: Role = Role::PLAYER;
    const IS_STATE_SHARED: bool = false;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        self.bind_actions(world, me);
        let Some(body) = world.get::<Rigidbody2D>(world.owner(me)) else { return };
        let running = world.is_running(me) && self.movement_type != MovementType::Unknown;
        if !running && world.state_mut(me).motion.halt() {
            world.state_mut(body).drop_steering();
        }
        world.state_mut(body).top_down = running && self.movement_type == MovementType::TopDown;
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        if let Some(way) =
            world.get::<Animator>(object).and_then(|it| self.anim_map.way_of(&world.settings(it).default_animation))
        {
            world.state_mut(me).look(way);
        }
        if self.movement_type == MovementType::Platformer && world.get::<Rigidbody2D>(object).is_none() {
            world.warn_about(object, Self::NAME, "has no Rigidbody2D, so it cannot jump or fall");
        }
    }

    fn updates(&self, _: &ControllerState) -> bool {
        self.movement_type != MovementType::Unknown
    }

    #[inline]
    fn update(&self, world: &mut World, me: Handle<Self>) {
        let (object, state) = (world.owner(me), world.state(me));
        let (held, pressed) = world.input_of(state.player);
        let [left, right, up, down, jump, dash, grab] = state.actions;
        let axis = |less, more| f64::from(i32::from(held.has(more)) - i32::from(held.has(less)));
        let aim = state
            .hooks
            .steering
            .map_or(DVec2::new(axis(left, right), axis(up, down)), |aim| aim.max(-DVec2::ONE).min(DVec2::ONE));
        let buttons = Buttons {
            jump_pressed: pressed.has(jump),
            jump_held: held.has(jump),
            jump_requested: state.hooks.jump_requested,
            dash_pressed: pressed.has(dash),
            grab_held: held.has(grab),
        };
        let (body, top_down) = (world.enabled(object), self.movement_type == MovementType::TopDown);
        let mut tick = ControllerTick {
            settings: self,
            motion: state.motion,
            world,
            me,
            object,
            body,
            aim,
            buttons,
            grounded: false,
            velocity: DVec2::ZERO,
            external: DVec2::ZERO,
            steering: Steering { top_down, ..Steering::PLAIN },
        };
        tick.read_body();
        if top_down {
            tick.walk()
        } else {
            tick.run_and_jump()
        }
        if top_down && tick.aim != DVec2::ZERO {
            tick.motion.facing = tick.aim.normalize_or_zero();
        } else if tick.aim[X] != 0.0 && !matches!(tick.motion.grip, climb::Grip::Wall(_)) {
            tick.motion.facing = DVec2::new(1f64.copysign(tick.aim.x), 0.0);
        }
        tick.dash();
        let pose = tick.show();
        let state = tick.world.state_mut(me);
        (state.motion, state.pose) = (tick.motion, pose);
        match body {
            Some(body) => {
                let state = tick.world.state_mut(body);
                state.velocity = tick.velocity;
                state.steering = Some(tick.steering);
            }
            None => tick.move_without_body(),
        }
    }

    fn reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        self.add_input_reads(world, me, reads);
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        if event.is(&RESPAWNED) {
            let state = world.state_mut(me);
            let motion = Movement { facing: state.motion.facing, ..Movement::default() };
            *state = ControllerState {
                motion,
                actions: state.actions,
                player: state.player,
                hooks: state.hooks.clone(),
                ..ControllerState::default()
            };
        }
    }
}
