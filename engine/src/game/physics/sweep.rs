//! How far a body can go. Nothing here changes the world.

use super::{Mover, motion::STEP_DOWN, surroundings::NearSolid};
use crate::{
    collision::Proxy,
    math::{Fixed, Form, Point, Rect, Solid, X, Y, along},
    world::{Obj, World},
};

/// What a sweep found. Where several things stop it at the same distance, this sums them up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    /// How far the body can go, without sign.
    pub distance: Fixed,
    /// The box around what stops it, if anything does.
    pub blocker: Option<Rect>,
    /// The first of the objects that stop it. Tiles have none.
    pub object: Option<Obj>,
    /// Whether any of them is a slope.
    pub slope: bool,
    /// Whether all of them are one-way.
    pub one_way: bool,
    /// If all of them can be walked up: one of them, and the body's box against it.
    pub ramp: Option<(Solid, Rect)>,
}

impl Sweep {
    #[inline]
    fn free_for(distance: Fixed) -> Self {
        Self { distance, blocker: None, object: None, slope: false, one_way: true, ramp: None }
    }

    /// Does what [`Mover::sweep`] does, among solids that have been looked up already.
    #[inline(always)]
    pub fn among_known<const AXIS: usize>(
        world: &World,
        solids: &[NearSolid],
        passes: OneWayPassing,
        offset: Point,
        delta: Fixed,
    ) -> Self {
        let mut sweep = Self::free_for(delta.abs());
        for near in solids {
            let rect = near.own.moved(offset);
            if near.solid.rect.overlaps(rect.swept(along(AXIS, delta)))
                && !passes.lets_through(&near.solid, near.object)
            {
                sweep.meet::<AXIS>(world, (rect, delta), &near.solid, near.object);
            }
        }
        sweep
    }

    /// Adds a solid, if it stops a box that goes so far no later than those before it.
    #[inline(always)]
    fn meet<const AXIS: usize>(
        &mut self,
        world: &World,
        (rect, delta): (Rect, Fixed),
        solid: &Solid,
        object: Option<Obj>,
    ) {
        let Some(distance) = solid.stops(rect, AXIS, delta).filter(|distance| *distance <= self.distance) else {
            return;
        };
        if solid.overlaps(rect) {
            return;
        }
        if distance < self.distance {
            *self = Self::free_for(distance);
        }
        let contact = rect.moved(along(AXIS, distance * delta.signum()));
        let walkable =
            AXIS == X && solid.is_ramp_for(contact, delta.signum()) && (self.blocker.is_none() || self.ramp.is_some());
        self.ramp = walkable.then_some((*solid, contact));
        self.blocker = Some(self.blocker.map_or(solid.rect, |blocker| blocker.union(solid.rect)));
        if object.is_some() {
            self.object = earlier(world, self.object, object);
        }
        self.slope |= matches!(solid.form, Form::Floor(_));
        self.one_way &= solid.form == Form::OneWay;
    }
}

/// The one-way solids that a body goes down through.
#[derive(Clone, Copy, Debug)]
pub(super) struct OneWayPassing {
    /// Whether it passes every one.
    pub sinks: bool,
    /// The one that it has dropped through.
    pub dropped: Option<Obj>,
}

impl OneWayPassing {
    #[inline]
    fn lets_through(self, solid: &Solid, object: Option<Obj>) -> bool {
        solid.form == Form::OneWay && (self.sinks || object.is_some() && object == self.dropped)
    }
}

/// Whichever comes first in the order of objects.
#[inline]
fn earlier(world: &World, a: Option<Obj>, b: Option<Obj>) -> Option<Obj> {
    match (a, b) {
        (Some(a), Some(b)) if world.sort_key(b) < world.sort_key(a) => Some(b),
        _ => a.or(b),
    }
}

impl Mover {
    /// Visits the solids that one of the body's boxes could meet in an area, with their objects.
    #[inline]
    pub(super) fn obstacles(&self, world: &World, own: &Proxy, area: Rect, mut visit: impl FnMut(Solid, Option<Obj>)) {
        let mut visit_others = |solid, object: Option<Obj>| {
            if object.is_none_or(|object| !self.ignores(world, object)) {
                visit(solid, object);
            }
        };
        if self.pusher.is_some() && world.collision.has_carried_layers {
            world.collision.obstacles_except_layers(own, area, &|map| self.ignores(world, map), &mut visit_others);
        } else {
            world.collision.obstacles(own, area, visit_others);
        }
    }

    /// Sweeps the body along an axis, as if it stood `offset` from where it is. Solids that it is already inside
    /// do not stop it, so that it can leave them.
    pub(super) fn sweep(&self, world: &World, offset: Point, axis: usize, delta: Fixed) -> Sweep {
        match axis {
            X => self.sweep_in_index::<X>(world, offset, delta),
            _ => self.sweep_in_index::<Y>(world, offset, delta),
        }
    }

    #[inline(never)]
    fn sweep_in_index<const AXIS: usize>(&self, world: &World, offset: Point, delta: Fixed) -> Sweep {
        let mut sweep = Sweep::free_for(delta.abs());
        for own in self.boxes(world) {
            let rect = own.rect.moved(offset);
            self.obstacles(world, own, rect.swept(along(AXIS, delta)), |solid, object| {
                if !self.passes.lets_through(&solid, object) {
                    sweep.meet::<AXIS>(world, (rect, delta), &solid, object);
                }
            });
        }
        sweep
    }

    /// Visits the solids that the body would be inside if it stood `offset` from where it is, each with the body's
    /// box that is inside it.
    pub(super) fn intrusions(&self, world: &World, offset: Point, mut visit: impl FnMut(Rect, Solid, Option<Obj>)) {
        for own in self.boxes(world) {
            let rect = own.rect.moved(offset);
            self.obstacles(world, own, rect, |solid, object| {
                if solid.overlaps(rect) {
                    visit(rect, solid, object);
                }
            });
        }
    }

    /// Whether something that cannot be walked up stops the body within `delta` along an axis.
    pub fn is_blocked(&self, world: &World, axis: usize, delta: Fixed) -> bool {
        let sweep = self.sweep(world, Point::ZERO, axis, delta);
        sweep.blocker.is_some() && sweep.ramp.is_none()
    }

    /// Whether the body would still be on the ground one width further on, after following slopes and small steps.
    pub fn has_ground_ahead(&self, world: &World, sign: Fixed) -> bool {
        let width = self.bounds(world).map_or(0, |bounds| bounds.size().x);
        let offset = along(X, width * sign);
        let mut inside = false;
        self.intrusions(world, offset, |_, _, _| inside = true);
        let below = self.sweep(world, offset, Y, STEP_DOWN + world.collision.steepest_rise(width) + 1);
        inside
            || below.blocker.is_some()
                && (below.distance <= STEP_DOWN || below.slope || world.state(self.body).on_slope)
    }

    /// Whether all that the body stands on is one-way.
    pub fn is_on_one_way(&self, world: &World) -> bool {
        let below = self.sweep(world, Point::ZERO, Y, 1);
        below.blocker.is_some() && below.one_way
    }
}
