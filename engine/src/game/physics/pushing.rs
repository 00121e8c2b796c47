//! Bodies that move other bodies: platforms that carry, push and crush, and walkers that shove crates.

use smallvec::SmallVec;

use super::{CRUSHED, Mover, Rigidbody2D, ground};
use crate::{
    collision::{Proxy, SolidLayer},
    math::{Fixed, Form, Point, Solid, X, Y, along, pixels},
    world::{Handle, Obj, World},
};

type Bodies = SmallVec<[Handle<Rigidbody2D>; 4]>;

/// The longest row or tallest stack that one push moves.
const LONGEST_CHAIN: u32 = 64;

/// One push, as it spreads from body to body.
struct Push {
    axis: usize,
    /// The kinematic body that began it. A walker's push has none, and moves only what is pushable.
    platform: Option<Obj>,
    /// How many more bodies it may move. A jammed heap would otherwise be tried by every path through it.
    budget: u32,
}

/// Moves a kinematic body by exactly `delta`.
pub(crate) fn drive(world: &mut World, mover: &Mover, delta: Point) {
    if !world.collision.has_carried_layers && layers_of(world, mover.body).next().is_some() {
        world.collision.has_carried_layers = true;
        // Those who stand on the tiles do not know yet whose they are.
        ground::find_for_all(world);
    }
    for axis in [X, Y].into_iter().filter(|axis| delta[*axis] != 0) {
        let mut push = Push { axis, platform: Some(mover.object), budget: 0 };
        let riders = push.riders(world, mover, delta[axis]);
        let pushed = push.clear_way(world, mover, delta[axis], 0);
        if !mover.shift(world, axis, delta[axis]) {
            world.state_mut(mover.body).velocity[axis] = 0.0;
            continue;
        }
        push.carry(world, riders, delta[axis], 0);
        for body in pushed {
            crush_if_inside(world, body, mover);
        }
    }
}

/// The tile maps that a body moves.
fn layers_of(world: &World, body: Handle<Rigidbody2D>) -> impl Iterator<Item = &SolidLayer> {
    world.collision.layers().iter().filter(move |layer| Rigidbody2D::carrying(world, layer.tiles.object) == Some(body))
}

/// The kinematic body that moves the tiles that a body stands on, if one does.
#[inline(never)]
pub(super) fn body_of_tiles_under(world: &World, body: Handle<Rigidbody2D>) -> Option<Handle<Rigidbody2D>> {
    let rider = Mover::new(world, body);
    let carriers = rider.boxes(world).flat_map(|own| {
        world.collision.layers_met(own.class).filter_map(move |layer| {
            let carrier = Rigidbody2D::carrying(world, layer.tiles.object)?;
            let mut is_under = false;
            layer.solids(own.rect.swept(Point::Y), |_, solid| is_under |= solid.stops(own.rect, Y, 1) == Some(0));
            (is_under && world.settings(carrier).is_kinematic).then_some(carrier)
        })
    });
    carriers.min_by_key(|carrier| world.sort_key(world.owner(*carrier)))
}

/// Lets a walker shove the pushable bodies in its way, and tells whether any gave.
pub(super) fn push_crates(world: &mut World, walker: &Mover, axis: usize, delta: Fixed) -> bool {
    let mut push = Push { axis, platform: None, budget: 0 };
    let heaviest = push.in_way(world, walker, delta).iter().map(|body| world.settings(*body).mass()).reduce(f64::max);
    let Some(heaviest) = heaviest else { return false };
    let share = (world.settings(walker.body).mass() / heaviest).min(1.0);
    push.clear_way(world, walker, (delta as f64 * share) as Fixed, 0);
    walker.sweep(world, Point::ZERO, axis, delta).distance > 0
}

fn crush_if_inside(world: &mut World, body: Handle<Rigidbody2D>, platform: &Mover) {
    let victim = Mover::new(world, body);
    let has_tiles = world.collision.has_carried_layers && layers_of(world, platform.body).next().is_some();
    let mut inside = false;
    victim.intrusions(world, Point::ZERO, |_, _, object| {
        inside |= object.map_or(has_tiles, |object| platform.ignores(world, object))
    });
    let state = world.state_mut(body);
    if inside && !state.crushed {
        (state.crushed, state.stuck) = (true, true);
        world.emit(&CRUSHED, victim.object, Some(platform.object));
    }
}

impl Push {
    /// Visits the loose bodies that `mover` would meet on a path, with how far it would have to move each.
    fn meeting(
        world: &World,
        mover: &Mover,
        axis: usize,
        delta: Fixed,
        mut visit: impl FnMut(Handle<Rigidbody2D>, Fixed),
    ) {
        let collision = &world.collision;
        let mut meet = |solid: Solid, owner: Obj, other: &Proxy| {
            let body = Rigidbody2D::carrying(world, other.object).filter(|_| !mover.ignores(world, other.object));
            let Some(body) = body.filter(|body| !world.settings(*body).is_kinematic) else { return };
            let state = world.state(body);
            let has_dropped = state.sinks || state.dropped.is_some_and(|(object, _)| object == owner);
            let passes = solid.form == Form::OneWay && has_dropped;
            // Seen from the other body, it is the mover that stands still.
            if let Some(gap) = solid.stops(other.rect, axis, -delta).filter(|gap| *gap >= 0 && !passes) {
                visit(body, delta - gap * delta.signum());
            }
        };
        let way = along(axis, delta);
        for own in mover.boxes(world) {
            let blocks = |class| collision.blocks(own.class, class);
            collision.overlapping(own.rect.swept(way), blocks, |_, other| meet(own.solid(), own.object, other));
        }
        if collision.has_carried_layers && world.settings(mover.body).is_kinematic {
            for layer in layers_of(world, mover.body) {
                let blocks = |class| collision.blocks(layer.class, class);
                collision.overlapping(layer.extent.swept(way), blocks, |_, other| {
                    layer.solids(other.rect.swept(-way), |_, solid| meet(solid, layer.tiles.object, other));
                });
            }
        }
    }

    /// Lowest first, so that a body which another carries along is not moved twice.
    fn sorted(world: &World, mut bodies: Bodies) -> Bodies {
        crate::sorting::sort_by_key(&mut bodies, |body| {
            (-world.feet(world.owner(*body)).y, world.sort_key(world.owner(*body)))
        });
        bodies.dedup();
        bodies
    }

    fn in_way(&self, world: &World, mover: &Mover, delta: Fixed) -> Bodies {
        let mut bodies = Bodies::new();
        Self::meeting(world, mover, self.axis, delta, |body, _| {
            bodies.extend((self.platform.is_some() || world.settings(body).pushable).then_some(body));
        });
        Self::sorted(world, bodies)
    }

    /// The bodies that `mover` takes along, and where they are. Going up they are in its way instead.
    fn riders(&self, world: &World, mover: &Mover, delta: Fixed) -> SmallVec<[(Handle<Rigidbody2D>, Fixed); 4]> {
        let mut bodies = Bodies::new();
        if self.axis == X || delta > 0 {
            Self::meeting(world, mover, Y, -1, |body, _| {
                let state = world.state(body);
                // Sideways, one that stands on two platforms goes with one of them only.
                let rides = state.grounded && !state.top_down && (self.axis == Y || state.support == Some(mover.body));
                bodies.extend(rides.then_some(body));
            });
        }
        Self::sorted(world, bodies).into_iter().map(|body| (body, self.place(world, body))).collect()
    }

    fn place(&self, world: &World, body: Handle<Rigidbody2D>) -> Fixed {
        world.transform(world.owner(body)).position[self.axis]
    }

    /// Shoves the bodies in the way of a move, and gives them.
    fn clear_way(&mut self, world: &mut World, mover: &Mover, delta: Fixed, depth: u32) -> Bodies {
        let bodies = self.in_way(world, mover, delta);
        let needed = |world: &World, wanted| {
            let mut most: Fixed = 0;
            Self::meeting(world, mover, self.axis, delta, |body, needed| {
                most = if body == wanted && needed.abs() > most.abs() { needed } else { most };
            });
            most
        };
        let goals: SmallVec<[Fixed; 4]> =
            bodies.iter().map(|body| self.place(world, *body) + needed(world, *body)).collect();
        for (body, goal) in bodies.iter().zip(goals) {
            let left = goal - self.place(world, *body);
            if left.signum() == delta.signum() {
                self.shove(world, *body, left, depth);
            }
            // What a rising floor catches up with has landed on it.
            let floor_speed = pixels(delta) / world.dt();
            let (bounce, state) = (world.settings(*body).bounce, world.state_mut(*body));
            if self.axis == Y && delta < 0 && !state.top_down && state.velocity.y > floor_speed {
                let bounces = bounce > 0.0 && !state.grounded;
                state.velocity.y = if bounces { floor_speed + (floor_speed - state.velocity.y) * bounce } else { 0.0 };
            }
        }
        bodies
    }

    fn carry(
        &mut self,
        world: &mut World,
        riders: SmallVec<[(Handle<Rigidbody2D>, Fixed); 4]>,
        delta: Fixed,
        depth: u32,
    ) {
        for (body, start) in riders {
            let left = start + delta - self.place(world, body);
            if left.signum() == delta.signum() {
                self.move_with_riders(world, body, left, depth, false);
            }
        }
    }

    fn shove(&mut self, world: &mut World, body: Handle<Rigidbody2D>, delta: Fixed, depth: u32) {
        self.move_with_riders(world, body, delta, depth, true);
    }

    fn move_with_riders(
        &mut self,
        world: &mut World,
        body: Handle<Rigidbody2D>,
        delta: Fixed,
        depth: u32,
        forced: bool,
    ) {
        self.budget = if depth == 0 { 16 * LONGEST_CHAIN } else { self.budget.saturating_sub(1) };
        if self.budget == 0 || depth > LONGEST_CHAIN || delta == 0 {
            return;
        }
        let mut mover = Mover::new(world, body);
        mover.pusher = self.platform.filter(|_| forced && depth == 0);
        let riders = self.riders(world, &mover, delta);
        // Riders abreast would stop each other, so a carried body moves its neighbours on the same ride.
        if forced || self.platform.is_some() && self.axis == X && self.has_fellow_rider_ahead(world, &mover, delta) {
            self.clear_way(world, &mover, delta, depth + 1);
        }
        let moved = delta - mover.slide(world, self.axis, delta);
        self.carry(world, riders, moved, depth + 1);
    }

    fn has_fellow_rider_ahead(&self, world: &World, mover: &Mover, delta: Fixed) -> bool {
        let support = world.state(mover.body).support;
        self.in_way(world, mover, delta).iter().any(|body| world.state(*body).support == support)
    }
}
