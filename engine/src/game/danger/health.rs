//! Hit points.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{HURT, death::is_past_harm};
use crate::{
    color::Color,
    game::{flow::RESPAWNED, physics::Rigidbody2D},
    math::vector,
    schema::Role,
    world::{Component, Event, Handle, Obj, Reads, World},
};

const FLASH_SECS: f64 = 0.2;

/// Lets its object take several hits. With none left, it dies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Health {
    /// How much it has at the start, and after a retry.
    #[schemars(range(min = 0), extend("slider" = [1, 10]))]
    pub max: f64,
    /// How long after a hit it blinks and cannot be hurt.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 3]))]
    pub invulnerable_time: f64,
    /// The speed at which a hit throws it: away from what hit it, and upwards if it has gravity.
    #[schemars(extend("unit" = "px/s"))]
    pub knockback: [f64; 2],
    /// Its sprite flashes in this colour when it is hit.
    pub flash: Option<Color>,
}

impl Default for Health {
    fn default() -> Self {
        Self { max: 3.0, invulnerable_time: 1.0, knockback: [260.0, 180.0], flash: None }
    }
}

/// Health in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HealthState {
    /// How much is left.
    pub current: f64,
    /// For how many more ticks it cannot be hurt.
    pub invulnerable_ticks: u32,
}

impl Health {
    /// Takes some health, unless it is invulnerable. `source` is what it is thrown away from.
    pub fn hurt(world: &mut World, me: Handle<Self>, damage: f64, source: Option<Obj>) {
        let (object, settings) = (world.owner(me), world.settings(me).clone());
        let ticks = world.ticks(settings.invulnerable_time);
        let is_safe = is_past_harm(world, object);
        let state = world.state_mut(me);
        if is_safe || damage.is_nan() || damage <= 0.0 || state.invulnerable_ticks > 0 {
            return;
        }
        (state.current, state.invulnerable_ticks) = ((state.current - damage).max(0.0), ticks);
        let dies = state.current == 0.0;
        if let Some(color) = settings.flash {
            world.flash(object, color, FLASH_SECS);
        }
        world.emit(&HURT, object, source);
        if dies {
            world.kill(object, source);
        } else {
            settings.knock_back(world, object, source);
        }
    }

    /// Gives some health back, up to the most that it can have.
    pub fn heal(world: &mut World, me: Handle<Self>, amount: f64) {
        world.state_mut(me).current = (world.state(me).current + amount.max(0.0)).min(world.settings(me).max);
    }

    fn knock_back(&self, world: &mut World, object: Obj, source: Option<Obj>) {
        let Some(body) = world.enabled::<Rigidbody2D>(object).filter(|_| self.knockback != [0.0; 2]) else { return };
        let backwards = if world.faces_left(object) { DVec2::X } else { DVec2::NEG_X };
        let away = source.map_or(backwards, |source| vector(world.feet(object) - world.feet(source)));
        let velocity = match world.state(body).top_down || !world.settings(body).use_gravity {
            true => away.normalize_or(backwards) * self.knockback[0],
            false => DVec2::new(self.knockback[0] * away.x.signum(), -self.knockback[1]),
        };
        Rigidbody2D::set_velocity(world, body, velocity);
    }
}

impl Component for Health {
    type State = HealthState;
    const NAME: &'static str = "Health";
    const ROLE: Role = Role::MORTAL.with(Role::DIMS_PICTURES);

    fn initial_state(&self) -> HealthState {
        HealthState { current: self.max, invulnerable_ticks: 0 }
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        state.invulnerable_ticks = state.invulnerable_ticks.saturating_sub(1);
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        if event.is(&RESPAWNED) {
            *world.state_mut(me) = self.initial_state();
        }
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    /// It blinks while it cannot be hurt.
    fn dimming(&self, world: &World, me: Handle<Self>) -> f64 {
        let seconds_left = f64::from(world.state(me).invulnerable_ticks) * world.dt();
        if (seconds_left * 12.0) as u32 % 2 == 1 { 0.35 } else { 1.0 }
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        let state = world.state_mut(me);
        state.current = if state.current == old.max { self.max } else { state.current.min(self.max) };
    }
}
