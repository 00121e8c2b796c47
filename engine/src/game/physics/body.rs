//! A body's settings and state. Its tick is in `update`.

use std::cmp::Ordering;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::separation::Separation;
use crate::{
    game::flow::RESPAWNED,
    math::{Point, decay},
    schema::Role,
    world::{Batch, Component, Event, Handle, Obj, Reads, StateVisitor, World},
};

/// Moves its object by a velocity, falls, and stops flush against solids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rigidbody2D {
    /// Its velocity at the start.
    #[schemars(extend("unit" = "px/s"))]
    pub velocity: [f64; 2],
    /// How fast it gains downward speed.
    #[schemars(extend("unit" = "px/s²", "slider" = [0, 3000]))]
    pub gravity: f64,
    /// Multiplies the gravity.
    #[schemars(extend("unit" = "×", "slider" = [0, 4]))]
    pub gravity_scale: f64,
    /// Whether it falls at all.
    pub use_gravity: bool,
    /// Whether it falls even in a project that is `top_down`, where other bodies do not.
    pub always_falls: bool,
    /// The fastest that it falls.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 3000]))]
    pub terminal_velocity: f64,
    /// How quickly it loses horizontal speed.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 20]))]
    pub drag: f64,
    /// How quickly it loses vertical speed, for a game that is seen from above.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 20]))]
    pub vertical_drag: f64,
    /// The fraction of its speed that it keeps when it bounces off a solid. Below 1 it comes to rest.
    #[schemars(range(min = 0, max = 1), extend("unit" = "×", "slider" = [0, 1]))]
    pub bounce: f64,
    /// How much it grips what it slides along or hits: 0 is ice, and at 1 a floor slows it as fast as it would fall.
    #[schemars(range(min = 0), extend("unit" = "×", "slider" = [0, 2]))]
    pub friction: f64,
    /// The top speed at which it moves away from overlapping bodies that also have a separation.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 300]))]
    pub separation: f64,
    /// Divides impulses and forces, and slows whoever pushes it. Zero or less counts as 1.
    pub mass: f64,
    /// Moves by its velocity alone, carrying what stands on it and pushing what is in its way.
    pub is_kinematic: bool,
    /// Can be shoved by a body that walks into it.
    pub pushable: bool,
}

impl Default for Rigidbody2D {
    fn default() -> Self {
        Self {
            velocity: [0.0; 2],
            gravity: 500.0,
            gravity_scale: 1.0,
            use_gravity: true,
            always_falls: false,
            terminal_velocity: 1000.0,
            drag: 0.0,
            vertical_drag: 0.0,
            bounce: 0.0,
            friction: 0.0,
            separation: 0.0,
            mass: 1.0,
            is_kinematic: false,
            pushable: false,
        }
    }
}

/// What a controller asks of its body for one tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Steering {
    pub gravity: f64,
    /// Multiplies the upward speed, after gravity.
    pub easing: f64,
    pub fastest_fall: f64,
    pub corner: Point,
    pub top_down: bool,
    pub sinks: bool,
}

impl Steering {
    pub const PLAIN: Self = Self {
        gravity: 1.0,
        easing: 1.0,
        fastest_fall: f64::INFINITY,
        corner: Point::ZERO,
        top_down: false,
        sinks: false,
    };
}

impl Default for Steering {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// A body in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BodyState {
    /// In px/s. Change it with [`Rigidbody2D::set_velocity`], so that a controller does not erase the change.
    pub velocity: DVec2,
    /// Whether it rests on something and is not rising.
    pub grounded: bool,
    /// Whether what it rests on is tilted.
    pub on_slope: bool,
    /// For each axis, the direction in which its last move was stopped, or 0.
    pub blocked: [i8; 2],
    /// Whether it is too deep inside a solid to be moved out.
    pub stuck: bool,
    /// The body that it stands on.
    #[serde(rename = "_support")]
    pub support: Option<Handle<Rigidbody2D>>,
    #[serde(rename = "_crushed")]
    pub(crate) crushed: bool,
    #[serde(rename = "_top_down")]
    pub(crate) top_down: bool,
    /// Whether the project has it seen from above, whatever steers it.
    #[serde(rename = "_lies_flat")]
    pub(super) lies_flat: bool,
    #[serde(rename = "_sinks")]
    pub(crate) sinks: bool,
    /// The moving one-way solid that it dropped through, and for how many more ticks it passes it.
    #[serde(rename = "_dropped")]
    pub(crate) dropped: Option<(Obj, u32)>,
    /// The part of the velocity that did not come from its controller.
    #[serde(rename = "_external")]
    pub(crate) external: DVec2,
    /// The velocity that forces will add in its next move.
    #[serde(rename = "_forced")]
    pub(super) forced: DVec2,
    /// Whether something other than its controller has set its vertical speed since it last moved.
    #[serde(rename = "_launched")]
    pub(crate) launched: bool,
    /// Whether [`Rigidbody2D::stop`] has been called since its controller last ran.
    #[serde(rename = "_stopped")]
    pub(crate) stopped: bool,
    /// Whether a controller steered its last move.
    #[serde(rename = "_is_steered")]
    pub(crate) is_steered: bool,
    /// Whether a controller has set [`Self::steering`] for its next move.
    #[serde(rename = "_has_steering")]
    pub(super) has_steering: bool,
    #[serde(rename = "_steering")]
    pub(crate) steering: Steering,
    /// Whether it has made sure that it is inside nothing, since a solid was last placed near it.
    #[serde(skip)]
    pub(super) is_known_free: bool,
    /// How its vertical speed compared with 0 when it found its ground, unless that may have changed since.
    #[serde(skip)]
    pub(super) ground_found_while: Option<Ordering>,
}

impl BodyState {
    /// Has its next move be a controller's.
    #[inline]
    pub(crate) fn steer(&mut self, steering: Steering) {
        (self.steering, self.has_steering) = (steering, true);
    }

    /// Drops the speed that came from a controller which no longer runs, and would otherwise last for ever.
    pub(crate) fn drop_steering(&mut self) {
        self.velocity = DVec2::new(self.external.x, if self.top_down { self.external.y } else { self.velocity.y });
        (self.steering, self.has_steering) = (Steering::PLAIN, false);
    }

    /// Whether it has to look for a way out of a solid before it moves.
    #[inline]
    pub(super) fn may_be_inside(&self) -> bool {
        !self.is_known_free | self.stuck
    }

    /// Notes in which directions its move was stopped, which ends its speed and the pushes that went that way.
    #[inline]
    pub(crate) fn stop_against(&mut self, blocked: [i8; 2]) {
        self.blocked = blocked;
        for axis in (0..2).filter(|axis| blocked[*axis] != 0) {
            self.velocity[axis] = 0.0;
            if f64::from(blocked[axis]) * self.external[axis] > 0.0 {
                self.external[axis] = 0.0;
            }
        }
    }

    /// The part of the velocity that did not come from its controller, for this tick, which then fades.
    #[inline]
    pub(crate) fn take_external_velocity(&mut self, rate: f64, dt: f64) -> DVec2 {
        let now = self.external;
        if now != DVec2::ZERO {
            self.external = if now.abs().max_element() < 1.0 { DVec2::ZERO } else { now * decay(rate, dt) };
        }
        now
    }
}

impl Rigidbody2D {
    /// The body that moves an object: its own, or its nearest parent's.
    #[inline]
    pub fn carrying(world: &World, object: Obj) -> Option<Handle<Self>> {
        world.lineage(object).filter(|above| world.has_role(*above, Role::BODY)).find_map(|above| world.enabled(above))
    }

    /// The mass that counts.
    pub fn mass(&self) -> f64 {
        if self.mass > 0.0 { self.mass } else { 1.0 }
    }

    /// Sets the velocity. On a controlled body the difference adds to the controller's movement and fades.
    pub fn set_velocity(world: &mut World, me: Handle<Self>, velocity: DVec2) {
        if world.accepts(world.owner(me), "velocity", velocity) {
            let state = world.state_mut(me);
            state.external += velocity - state.velocity;
            state.launched |= velocity.y != state.velocity.y;
            state.velocity = velocity;
        }
    }

    /// Changes the velocity by `impulse / mass`.
    pub fn add_impulse(world: &mut World, me: Handle<Self>, impulse: DVec2) {
        Self::set_velocity(world, me, world.state(me).velocity + impulse / world.settings(me).mass());
    }

    /// Pushes for one tick: the next move has `force / mass · dt` more velocity.
    pub fn add_force(world: &mut World, me: Handle<Self>, force: DVec2) {
        let forced = world.state(me).forced + force / world.settings(me).mass() * world.dt();
        if world.accepts(world.owner(me), "force", forced) {
            world.state_mut(me).forced = forced;
        }
    }

    /// Takes all its speed away, a controller's run and dash included.
    pub fn stop(world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        (state.velocity, state.external, state.forced) = (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO);
        (state.launched, state.stopped) = (true, true);
    }

    /// Notes whether the project keeps it from falling. A player's controller decides that for itself.
    pub(super) fn follow_project(world: &mut World, me: Handle<Self>) {
        let is_exempt = || world.settings(me).always_falls || world.is_player(world.owner(me));
        world.state_mut(me).lies_flat = world.content().project.top_down && !is_exempt();
    }
}

impl Component for Rigidbody2D {
    type State = BodyState;
    const NAME: &'static str = "Rigidbody2D";
    const HEARS_TRIGGERS: bool = false;
    const UPDATE_ORDER: i32 = -100;
    const ROLE: Role = Role::BODY;
    const READS_ASSETS: bool = false;
    const IS_STATE_SHARED: bool = false;

    fn initial_state(&self) -> BodyState {
        BodyState { velocity: self.velocity.into(), external: self.velocity.into(), ..BodyState::default() }
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        // It may have come back inside something, so it looks before it next moves.
        world.state_mut(me).forget_surroundings(true);
        Self::follow_project(world, me);
        world.resource_mut::<Separation>().is_used |= self.separation > 0.0;
        world.collision.has_pushable_bodies |= self.pushable;
        if self.is_kinematic {
            let state = world.state_mut(me);
            (state.grounded, state.support) = (false, None);
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        if world.family(object).iter().all(|member| !world.has_role(*member, Role::COLLIDER.with(Role::TILE_LAYER))) {
            world.warn_about(object, Self::NAME, "has a body and no collider, so it moves through everything");
        }
    }

    fn goes_first(&self) -> bool {
        self.is_kinematic
    }

    fn update_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        self.move_batch(world, batch);
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        if event.is(&RESPAWNED) {
            let state = world.state_mut(me);
            *state = BodyState {
                grounded: state.grounded,
                top_down: state.top_down,
                lies_flat: state.lies_flat,
                ..BodyState::default()
            };
        }
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn visit_state(&self, world: &World, me: Handle<Self>, visitor: &mut StateVisitor) {
        let state = world.state(me);
        visitor.gameplay(&(state, state.is_known_free));
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        if self.velocity != old.velocity {
            Self::set_velocity(world, me, self.velocity.into());
        }
    }
}
