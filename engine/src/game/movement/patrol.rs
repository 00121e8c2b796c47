//! Enemies that walk to and fro.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    game::physics::{Mover, Rigidbody2D, Steering},
    math::X,
    world::{Component, Handle, Reads, World},
};

/// How quickly a knock-back fades, per second.
const RECOVERY: f64 = 6.0;

/// Walks its body along, and turns it at walls and ledges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Patrol {
    /// Its walking speed.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 200]))]
    pub speed: f64,
    /// Whether it sets off to the left.
    pub starts_left: bool,
    /// Whether it turns when something is in its way.
    pub turn_at_walls: bool,
    /// Whether it turns before it would step off.
    pub turn_at_ledges: bool,
}

impl Default for Patrol {
    fn default() -> Self {
        Self { speed: 40.0, starts_left: false, turn_at_walls: true, turn_at_ledges: true }
    }
}

/// A patrol in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PatrolState {
    /// Whether it is walking to the left.
    pub goes_left: bool,
    /// Whether its body's speed is its doing.
    #[serde(rename = "_walks")]
    walks: bool,
}

impl Component for Patrol {
    type State = PatrolState;
    const NAME: &'static str = "Patrol";
    const HEARS_TRIGGERS: bool = false;
    const UPDATE_ORDER: i32 = -200;
    const IS_STATE_SHARED: bool = false;

    fn initial_state(&self) -> PatrolState {
        PatrolState { goes_left: self.starts_left, walks: false }
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        let body = world.get::<Rigidbody2D>(world.owner(me)).filter(|_| !world.is_running(me));
        if let Some(body) = body.filter(|_| std::mem::take(&mut world.state_mut(me).walks)) {
            world.state_mut(body).drop_steering();
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        world.set_faces_left(object, self.starts_left);
        if world.get::<Rigidbody2D>(object).is_none() {
            world.warn_about(object, Self::NAME, "needs a Rigidbody2D to walk with");
        }
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let (object, dt) = (world.owner(me), world.dt());
        let Some(body) = world.enabled::<Rigidbody2D>(object) else { return };
        let mover = Mover::new(world, body);
        let is_open = |sign: i64| {
            let wall = self.turn_at_walls && mover.is_blocked(world, X, sign);
            let ledge = self.turn_at_ledges && world.state(body).grounded && !mover.has_ground_ahead(world, sign);
            !wall && !ledge
        };
        let ahead = if world.state(me).goes_left { -1 } else { 1 };
        // With no room either way it stands still, where turning every tick would flicker.
        let sign = [ahead, -ahead].into_iter().find(|sign| is_open(*sign)).unwrap_or(0);
        if sign != 0 {
            world.state_mut(me).goes_left = sign < 0;
            world.set_faces_left(object, sign < 0);
        }
        world.state_mut(me).walks = true;
        let state = world.state_mut(body);
        state.velocity.x = sign as f64 * self.speed + state.take_external_velocity(RECOVERY, dt).x;
        state.external.y = 0.0;
        state.steer(Steering::PLAIN);
    }
}
