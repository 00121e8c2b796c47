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
mod tick;

pub use abilities::Abilities;
pub use pose::{AnimMap, Pose};
pub use presets::Preset;
pub use settings::{AscentEasing, DashStyle, Keybinds, MovementType, PlayerController};

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use self::tick::{ControllerTick, Effects, KeyInput};
use crate::{
    controls::{OwnActions, Player},
    game::{
        animation::Animator,
        flow::RESPAWNED,
        physics::{BodyState, Rigidbody2D},
    },
    schema::Role,
    world::{Batch, Component, Event, Handle, Reads, World},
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
    /// Its object's, if they are enabled.
    #[serde(skip)]
    body: Option<Handle<Rigidbody2D>>,
    #[serde(skip)]
    animator: Option<Handle<Animator>>,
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

impl Component for PlayerController {
    type State = ControllerState;
    const NAME: &'static str = "PlayerController";
    const UPDATE_ORDER: i32 = -200;
    const ROLE: Role = Role::PLAYER;
    const IS_STATE_SHARED: bool = false;
    const KEEPS_SIBLINGS: bool = true;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        self.bind_actions(world, me);
        let object = world.owner(me);
        let siblings = (world.enabled(object), world.enabled(object));
        let state = world.state_mut(me);
        (state.body, state.animator) = siblings;
        if let Some(animator) = world.state(me).animator(world, object) {
            world.state_mut(animator).chosen_for = None;
        }
        let Some(body) = world.get::<Rigidbody2D>(object) else { return };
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

    fn update_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        let mut stand_in = BodyState::default();
        // Controllers with the same settings answer the same keys, so those are read once.
        let mut shared_keys = None;
        // The loop over the states pauses for each one that has effects, so that the next finds them done.
        while let Some((me, effects)) =
            world.with_states_of_both::<Self, Rigidbody2D, _>(|world, mut states, mut bodies| {
                while let Some((me, object)) = batch.next(world) {
                    let state = &mut states[me];
                    let keys = match state.hooks.ignores_input() {
                        true => KeyInput::default(),
                        false => *shared_keys.get_or_insert_with(|| KeyInput::read(world, state)),
                    };
                    let effects = self.decide(world, object, keys, state, &mut bodies, &mut stand_in);
                    if effects != Effects::default() {
                        return Some((me, effects));
                    }
                }
                None
            })
        {
            self.apply(world, me, effects, stand_in.velocity);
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
                body: state.body,
                animator: state.animator,
                hooks: state.hooks.clone(),
                ..ControllerState::default()
            };
        }
    }
}
