//! The ways that navigators share: one flow field for all that are alike and have one target.

use std::sync::Arc;

use serde::Serialize;

use super::obstacles::Traveller;
use crate::{
    math::Point,
    paths::{FlowField, Heading},
    world::{Obj, Pace, Resource, StateVisitor, World},
};

/// How many nodes all fields together spread to in a tick.
const NODES_PER_TICK: usize = 2048;

/// How many a field spreads to in the first turn of a tick. Each further turn doubles it.
const FIRST_TURN: usize = 128;

/// How long a field is kept at least when its target has moved, and at most, in seconds. The most is for solids that
/// come to rest or set off.
const LIFE_SECS: [f64; 2] = [0.2, 1.0];

/// A route that nobody has asked for this long is dropped.
const IDLE_SECS: f64 = 1.0;

#[derive(Clone, Serialize)]
struct Route {
    target: Obj,
    traveller: Traveller,
    field: Arc<FlowField>,
    /// The field before, for those whom the new one has not reached yet.
    old_field: Option<Arc<FlowField>>,
    /// Places that have been asked about, which the field is to spread to.
    wanted: Vec<Point>,
    /// The ticks since the field was begun, and since it was last asked about.
    age: u32,
    idle: u32,
    /// Whether solids have changed since it was begun.
    is_outdated: bool,
}

/// Every route that is in use.
#[derive(Clone, Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// The collision index's revision when the routes were last looked at, which is at the end of every tick.
    revision: u32,
}

impl Resource for Routes {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { routes, revision: _ } = self;
        visitor.gameplay(routes);
    }

    fn footprint(&self) -> usize {
        self.routes.iter().map(|route| route.field.footprint()).sum()
    }
}

/// What a route knows of a place.
pub(super) enum Advice {
    Go(Heading),
    /// The search has not got there yet.
    Wait,
    NoWay,
}

fn position_of(world: &World, target: Obj, traveller: Traveller) -> Option<usize> {
    world.resource::<Routes>().routes.iter().position(|route| route.target == target && route.traveller == traveller)
}

/// Where a traveller is to go from a place to come to a target. If that is not known, it will be worked out.
pub(super) fn ask(world: &mut World, target: Obj, traveller: Traveller, at: Point) -> Advice {
    let index = position_of(world, target, traveller).unwrap_or_else(|| add_route(world, target, traveller));
    let (route, space) = (&world.resource::<Routes>().routes[index], traveller.space(world, target));
    let heading = route.field.heading(&space, at);
    let is_pending = heading.is_none() && !route.field.is_complete();
    let meanwhile = route.old_field.as_ref().filter(|_| is_pending);
    let advice = match (heading, meanwhile) {
        (Some(heading), _) => Advice::Go(heading),
        (None, Some(old)) => old.heading(&space, at).map_or(Advice::Wait, Advice::Go),
        (None, None) if is_pending => Advice::Wait,
        (None, None) => Advice::NoWay,
    };
    let route = &mut world.resource_mut::<Routes>().routes[index];
    route.idle = 0;
    if is_pending && route.wanted.len() < NODES_PER_TICK {
        route.wanted.push(at);
    }
    advice
}

/// The places on a traveller's way to a target, as far as they are known.
pub(super) fn way(world: &World, target: Obj, traveller: Traveller, at: Point) -> Vec<Point> {
    let Some(index) = position_of(world, target, traveller) else { return Vec::new() };
    let (route, space) = (&world.resource::<Routes>().routes[index], traveller.space(world, target));
    let fields = std::iter::once(&route.field).chain(&route.old_field);
    fields.map(|field| field.way_from(&space, at).collect::<Vec<_>>()).find(|way| !way.is_empty()).unwrap_or_default()
}

fn new_field(world: &World, target: Obj, traveller: Traveller) -> Arc<FlowField> {
    Arc::new(FlowField::new(&traveller.space(world, target), world.center(target)))
}

fn add_route(world: &mut World, target: Obj, traveller: Traveller) -> usize {
    let (field, revision) = (new_field(world, target, traveller), world.collision.revision);
    let all = world.resource_mut::<Routes>();
    if all.routes.is_empty() {
        all.revision = revision;
    }
    let wanted = Vec::new();
    all.routes.push(Route { target, traveller, field, old_field: None, wanted, age: 0, idle: 0, is_outdated: false });
    all.routes.len() - 1
}

pub(super) fn forget(world: &mut World) {
    *world.resource_mut() = Routes::default();
}

/// Begins again the fields that are out of date, and spreads those that are waited for.
pub(super) fn plan(world: &mut World) {
    if world.resource::<Routes>().routes.is_empty() {
        return;
    }
    let _span = crate::profile::phase("Paths");
    let Routes { mut routes, revision } = std::mem::take(world.resource_mut());
    routes.retain(|route| world.exists(route.target) && route.idle < world.ticks(IDLE_SECS).max(2));
    for route in &mut routes {
        route.is_outdated |= revision != world.collision.revision;
    }
    if world.pace() == Pace::Running {
        let mut budget = NODES_PER_TICK;
        for route in &mut routes {
            route.advance(world, &mut budget);
        }
        // When the budget does not go round, another route is first in the next tick.
        if budget == 0 {
            routes.rotate_left(1);
        }
    }
    *world.resource_mut() = Routes { routes, revision: world.collision.revision };
}

impl Route {
    fn advance(&mut self, world: &World, budget: &mut usize) {
        let [shortest, longest] = LIFE_SECS.map(|seconds| world.ticks(seconds));
        (self.age, self.idle) = (longest.min(self.age + 1), self.idle + 1);
        let has_changed = || self.is_outdated || !self.field.leads_near(world.center(self.target));
        // A field first gets to all who wait for it, or a target that keeps moving would leave the far ones standing.
        if self.wanted.is_empty() && (self.age >= longest || self.age >= shortest && has_changed()) {
            let old = std::mem::replace(&mut self.field, new_field(world, self.target, self.traveller));
            self.old_field = Some(old).filter(|old| !old.is_empty()).or(self.old_field.take());
            (self.age, self.is_outdated) = (0, false);
        }
        let (space, mut turn) = (self.traveller.space(world, self.target), FIRST_TURN);
        while let Some(place) = self.wanted.last() {
            if self.field.is_complete() {
                self.wanted.clear();
            } else if self.field.covers(&space, *place) {
                self.wanted.pop();
            } else if *budget == 0 {
                break;
            } else {
                Arc::make_mut(&mut self.field).spread(&space, turn.min(*budget));
                (*budget, turn) = (budget.saturating_sub(turn), 2 * turn);
            }
        }
    }
}
