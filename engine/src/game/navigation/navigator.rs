//! The component that chases an object.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    obstacles::Traveller,
    routes::{self, Advice},
};
use crate::{
    game::physics::{Rigidbody2D, Steering},
    math::{PIXEL, Point, vector},
    paths::Heading,
    world::{Component, Handle, Obj, Reads, World},
};

/// How often a navigator looks for a better way, in seconds.
const RETHINK_SECS: f64 = 0.2;

/// How quickly a knock-back fades, per second.
const RECOVERY: f64 = 6.0;

/// Steers its body to an object, around tiles and solids that stand still. It does not fall, so in a platformer it flies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Navigator {
    /// The object to go to. With none, or no way to it, it stands still.
    #[schemars(extend("format" = "object"))]
    pub target: String,
    /// How fast it goes.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 300]))]
    pub speed: f64,
    /// It stops when its middle is this near to the target's, with nothing in between.
    #[schemars(range(min = 0), extend("unit" = "px", "slider" = [0, 200]))]
    pub stop_distance: f64,
}

impl Default for Navigator {
    fn default() -> Self {
        Self { target: String::new(), speed: 60.0, stop_distance: 0.0 }
    }
}

/// A navigator in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct NavigatorState {
    /// Whether it is within its stop distance.
    pub has_arrived: bool,
    /// Whether there is no way to its target.
    pub is_cut_off: bool,
    #[serde(rename = "_target")]
    target: Option<Obj>,
    #[serde(rename = "_course")]
    course: Course,
    /// The ticks until it next looks for the way.
    #[serde(rename = "_countdown")]
    countdown: u32,
    /// Whether its body's speed is its doing.
    #[serde(rename = "_steers")]
    steers: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
enum Course {
    #[default]
    Stand,
    /// Straight for the target, wherever that goes.
    Chase,
    Waypoint(Point),
}

impl Navigator {
    /// The places that it means to go through, from its own middle on.
    pub fn route(world: &World, me: Handle<Self>) -> Vec<Point> {
        let (state, (traveller, at)) = (world.state(me), Traveller::of(world, world.owner(me)));
        let Some(target) = state.target.filter(|target| world.exists(*target)) else { return Vec::new() };
        match state.course {
            Course::Stand => Vec::new(),
            Course::Chase => vec![at, world.center(target)],
            Course::Waypoint(next) => {
                let rest = routes::way(world, target, traveller, next).into_iter().skip_while(|place| *place == next);
                [at, next].into_iter().chain(rest).chain([world.center(target)]).collect()
            }
        }
    }

    #[inline(never)]
    fn choose_course(&self, world: &mut World, me: Handle<Self>, traveller: Traveller, at: Point) {
        let target = world.find_id(&self.target).filter(|target| world.is_active(*target));
        let advice = target.map(|target| {
            world.note_read_of(target);
            if traveller.space(world, target).is_clear(at, world.center(target)) {
                Advice::Go(Heading::Goal)
            } else {
                routes::ask(world, target, traveller, at)
            }
        });
        let period = world.ticks(RETHINK_SECS).max(1);
        let state = world.state_mut(me);
        // The first pause differs, so that a crowd does not all think in the same tick.
        state.countdown = if state.target == target { period } else { 1 + me.slot() % period };
        state.target = target;
        state.course = match advice {
            Some(Advice::Go(Heading::Goal)) => Course::Chase,
            Some(Advice::Go(Heading::Waypoint(place))) => Course::Waypoint(place),
            _ => Course::Stand,
        };
        match advice {
            Some(Advice::Wait) if !state.is_cut_off => state.countdown = 1 + me.slot() % period.min(4),
            Some(Advice::Wait) => {}
            _ => state.is_cut_off = matches!(advice, Some(Advice::NoWay)),
        }
    }

    /// The velocity for this tick.
    #[inline]
    fn steer(&self, world: &mut World, me: Handle<Self>, object: Obj) -> DVec2 {
        let (traveller, at) = Traveller::of(world, object);
        let state = world.state_mut(me);
        state.countdown = state.countdown.saturating_sub(1);
        let is_at_waypoint =
            matches!(state.course, Course::Waypoint(next) if (next - at).abs().max_element() < PIXEL / 64);
        if state.countdown == 0 || is_at_waypoint {
            self.choose_course(world, me, traveller, at);
        }
        let state = world.state(me);
        let (way, stop_distance) = match (state.course, state.target) {
            (Course::Waypoint(next), _) => (vector(next - at), None),
            (Course::Chase, Some(target)) if world.exists(target) => {
                (vector(Traveller::of(world, target).1 - at), Some(self.stop_distance))
            }
            _ => (DVec2::ZERO, None),
        };
        let length = way.length();
        let left = length - stop_distance.unwrap_or(0.0);
        let is_there = left < 1.0 / 128.0;
        world.state_mut(me).has_arrived = is_there && stop_distance.is_some();
        if is_there { DVec2::ZERO } else { way * (self.speed.min(left / world.dt()) / length) }
    }
}

impl Component for Navigator {
    type State = NavigatorState;
    const NAME: &'static str = "Navigator";
    const HEARS_TRIGGERS: bool = false;
    const UPDATE_ORDER: i32 = -200;
    const READS_ASSETS: bool = false;
    const IS_STATE_SHARED: bool = false;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        world.state_mut(me).countdown = 0;
        let body = world.get::<Rigidbody2D>(world.owner(me)).filter(|_| !world.is_running(me));
        if let Some(body) = body.filter(|_| std::mem::take(&mut world.state_mut(me).steers)) {
            world.state_mut(body).drop_steering();
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        if world.get::<Rigidbody2D>(object).is_none() {
            world.warn_about(object, Self::NAME, "needs a Rigidbody2D to move with");
        }
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    #[inline]
    fn update(&self, world: &mut World, me: Handle<Self>) {
        let (object, dt) = (world.owner(me), world.dt());
        let Some(body) = world.enabled::<Rigidbody2D>(object) else { return };
        let velocity = self.steer(world, me, object);
        // Going nearly straight up or down, it would turn to and fro.
        if velocity.x.abs() > 0.1 * self.speed {
            world.set_faces_left(object, velocity.x < 0.0);
        }
        world.state_mut(me).steers = true;
        let state = world.state_mut(body);
        state.velocity = velocity + state.take_external_velocity(RECOVERY, dt);
        state.steer(Steering { top_down: true, sinks: true, ..Steering::PLAIN });
    }
}
