//! Lifts, presses and saws.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        physics::{BoxCollider2D, Rigidbody2D},
        tilemaps::Tilemap,
    },
    math::{Motion, Point, point, smoothstep, vector},
    world::{Component, Handle, Obj, Reads, World},
};

/// Moves its object along waypoints. With a solid collider it carries, pushes and crushes like a kinematic body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PathMover {
    /// The points that it goes to in turn, measured from where it starts.
    #[schemars(extend("unit" = "px"))]
    pub waypoints: Vec<[f64; 2]>,
    /// Its average speed.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 400]))]
    pub speed: f64,
    /// What it does at the last waypoint.
    pub mode: PathMode,
    /// How long it rests at each waypoint, and at its start when it comes back.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 3]))]
    pub wait: f64,
    /// How its speed changes between two waypoints.
    pub easing: PathEasing,
    /// How far along its path it is when the scene begins, to stagger several movers.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub start_at: f64,
}

impl Default for PathMover {
    fn default() -> Self {
        Self {
            waypoints: Vec::new(),
            speed: 60.0,
            mode: PathMode::BackAndForth,
            wait: 0.0,
            easing: PathEasing::None,
            start_at: 0.0,
        }
    }
}

/// What a mover does at the end of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PathMode {
    /// Goes straight on to its start, and round again.
    Loop,
    /// Stays there.
    Once,
    /// Goes back the way it came.
    #[serde(other)]
    BackAndForth,
}

/// How a mover's speed changes between two waypoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PathEasing {
    /// Sets off and arrives gently.
    Smooth,
    /// Sets off gently and arrives fast, like a press.
    Accelerate,
    /// Keeps one speed.
    #[serde(other)]
    None,
}

/// A mover in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PathState {
    /// The stretch between two waypoints that it is on, from 0.
    pub leg: usize,
    /// How much of that stretch is behind it, from 0 to 1.
    pub progress: f64,
    /// How much longer it rests, in seconds.
    pub waiting: f64,
    /// Where it is, from its start.
    #[serde(rename = "_offset")]
    offset: Point,
}

impl PathMover {
    fn legs(&self) -> usize {
        match self.mode {
            PathMode::Once => self.waypoints.len(),
            PathMode::Loop => self.waypoints.len() + 1,
            PathMode::BackAndForth => self.waypoints.len() * 2,
        }
    }

    /// Where a leg begins.
    fn corner(&self, leg: usize) -> DVec2 {
        let index = if leg <= self.waypoints.len() { leg } else { self.legs().saturating_sub(leg) };
        index.checked_sub(1).map_or(DVec2::ZERO, |index| self.waypoints[index].into())
    }

    /// Lets time pass, and gives the way that it has come.
    fn go_on(&self, state: &mut PathState, seconds: f64) -> Point {
        if self.speed > 0.0 && !self.waypoints.is_empty() {
            self.advance(state, seconds);
        }
        let share = match self.easing {
            PathEasing::Smooth => smoothstep(state.progress),
            PathEasing::Accelerate => state.progress * state.progress,
            PathEasing::None => state.progress,
        };
        let leg = state.leg.min(self.legs());
        let offset = point(self.corner(leg).lerp(self.corner(leg + 1), share));
        offset - std::mem::replace(&mut state.offset, offset)
    }

    fn round_secs(&self) -> f64 {
        let lengths = (0..self.legs()).map(|leg| self.corner(leg).distance(self.corner(leg + 1)));
        lengths.filter(|length| *length > 0.0).map(|length| length / self.speed + self.wait).sum()
    }

    fn advance(&self, state: &mut PathState, mut seconds: f64) {
        // A path without length would take no time, so one round is the most that a tick makes.
        for _ in 0..=self.legs() {
            let rest = state.waiting.min(seconds);
            (state.waiting, seconds) = (state.waiting - rest, seconds - rest);
            if state.leg >= self.legs() {
                if self.mode == PathMode::Once {
                    return;
                }
                state.leg = 0;
            }
            if seconds <= 0.0 {
                return;
            }
            let duration = self.corner(state.leg).distance(self.corner(state.leg + 1)) / self.speed;
            let left = (1.0 - state.progress) * duration;
            if left > seconds + 1e-9 {
                state.progress += seconds / duration;
                return;
            }
            seconds = (seconds - left).max(0.0);
            (state.leg, state.progress) = (state.leg + 1, 0.0);
            state.waiting = if duration > 0.0 { self.wait } else { 0.0 };
        }
    }
}

/// Gives a solid object the kinematic body that it carries and pushes with, and tells whether it had none.
fn add_body_if_solid(world: &mut World, object: Obj) -> bool {
    let is_solid = |member| {
        world.all_on::<BoxCollider2D>(member).any(|collider| !world.settings(collider).is_trigger)
            || world.all_on::<Tilemap>(member).any(|map| world.settings(map).is_solid())
    };
    let lacks_one = world.get::<Rigidbody2D>(object).is_none() && world.family(object).into_iter().any(is_solid);
    lacks_one && world.add(object, Rigidbody2D { is_kinematic: true, ..Rigidbody2D::default() }).is_some()
}

impl Component for PathMover {
    type State = PathState;
    const NAME: &'static str = "PathMover";
    const HEARS_TRIGGERS: bool = false;
    const UPDATE_ORDER: i32 = -200;

    fn start(&self, world: &mut World, me: Handle<Self>) {
        if self.start_at > 0.0 {
            let step = self.go_on(world.state_mut(me), self.start_at * self.round_secs());
            world.shift(world.owner(me), step, Motion::Teleport);
        }
        add_body_if_solid(world, world.owner(me));
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        // Its body would otherwise keep the last tick's velocity for ever.
        if let Some(body) = world.get::<Rigidbody2D>(world.owner(me)).filter(|_| !world.is_running(me)) {
            Rigidbody2D::stop(world, body);
        }
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let (object, dt) = (world.owner(me), world.dt());
        // It may have become solid since it started. The new body first moves in the next tick.
        if add_body_if_solid(world, object) {
            return;
        }
        let state = world.state_mut(me);
        let step = self.go_on(state, dt);
        match world.enabled::<Rigidbody2D>(object) {
            Some(body) => Rigidbody2D::set_velocity(world, body, vector(step) / dt),
            None => _ = world.shift(object, step, Motion::Swept),
        }
    }
}
