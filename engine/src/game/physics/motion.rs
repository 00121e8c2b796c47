//! A body's solid boxes, sliding them along one axis, and getting them out of a solid.

use smallvec::SmallVec;

use super::{
    BodyState, BoxCollider2D, Rigidbody2D, STUCK,
    sweep::{OneWayPassing, Sweep},
};
use crate::{
    collision::Proxy,
    math::{Fixed, Motion, PIXEL, Point, Rect, X, Y, along},
    world::{Handle, Obj, World},
};

/// The deepest step that a grounded body goes down without leaving the ground.
pub(super) const STEP_DOWN: Fixed = 4 * PIXEL;

/// The furthest that a body is moved to get it out of a solid. Deeper than this, no way out is the obvious one.
const LONGEST_EJECTION: Fixed = 8 * PIXEL;

/// A body about to be moved.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub body: Handle<Rigidbody2D>,
    pub object: Obj,
    /// Its solid colliders, and those of its children that have no body of their own.
    pub(super) colliders: SmallVec<[u32; 2]>,
    pub(super) has_children: bool,
    /// The kinematic body that is moving it, and so is not in its way.
    pub(super) pusher: Option<Obj>,
    pub(super) passes: OneWayPassing,
}

impl Mover {
    #[inline]
    pub fn new(world: &World, body: Handle<Rigidbody2D>) -> Self {
        Self::with_state(world, body, world.state(body))
    }

    /// The same for the move that it makes by itself, in which it may sink through one-way solids.
    #[inline(never)]
    pub(super) fn for_own_move(world: &World, body: Handle<Rigidbody2D>) -> Self {
        let mut mover = Self::new(world, body);
        mover.passes.sinks = world.state(body).sinks;
        mover
    }

    /// [`Self::new`] while the bodies' states are lent out.
    #[inline]
    pub fn with_state(world: &World, body: Handle<Rigidbody2D>, state: &BodyState) -> Self {
        let (object, dropped) = (world.owner(body), state.dropped.map(|(object, _)| object));
        let passes = OneWayPassing { sinks: false, dropped };
        let with = |colliders| Self { body, object, colliders, has_children: false, pusher: None, passes };
        match world.lone_collider(object) {
            Some(number) => with(SmallVec::from_buf_and_len([number; 2], is_solid(world, number).into())),
            None => with(SmallVec::new()).with_colliders_of_family(world),
        }
    }

    #[inline(never)]
    fn with_colliders_of_family(mut self, world: &World) -> Self {
        self.take_colliders(world, self.object);
        self.has_children = world.has_children(self.object);
        let mut members = SmallVec::<[Obj; 8]>::from_slice(world.unsorted_children(self.object));
        while let Some(member) = members.pop() {
            if world.enabled::<Rigidbody2D>(member).is_none() {
                self.take_colliders(world, member);
                members.extend_from_slice(world.unsorted_children(member));
            }
        }
        self
    }

    fn take_colliders(&mut self, world: &World, object: Obj) {
        let numbers = world.all_on::<BoxCollider2D>(object).map(|collider| world.collider_number(collider.id()));
        self.colliders.extend(numbers.filter(|number| is_solid(world, *number)));
    }

    #[inline]
    pub(super) fn boxes<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Proxy> {
        self.colliders.iter().map(|number| world.collision.known_proxy(*number))
    }

    /// The box around its solid colliders.
    pub fn bounds(&self, world: &World) -> Option<Rect> {
        self.boxes(world).map(|proxy| proxy.rect).reduce(Rect::union)
    }

    #[inline]
    pub(super) fn ignores(&self, world: &World, other: Obj) -> bool {
        other == self.object
            || (self.has_children || self.pusher.is_some())
                && world.lineage(other).any(|above| above == self.object || Some(above) == self.pusher)
    }

    pub(super) fn shift(&self, world: &mut World, axis: usize, delta: Fixed) -> bool {
        delta == 0 || world.shift(self.object, along(axis, delta), Motion::Swept)
    }

    /// Makes as much of a move as its sweep found room for, and gives the distance left.
    #[inline]
    fn follow(&self, world: &mut World, axis: usize, delta: Fixed, sweep: &Sweep) -> Fixed {
        let moved = sweep.distance * delta.signum();
        if self.shift(world, axis, moved) { delta - moved } else { delta }
    }

    /// Moves along an axis as far as there is room, and gives the distance left.
    fn advance(&self, world: &mut World, axis: usize, delta: Fixed) -> Fixed {
        self.follow(world, axis, delta, &self.sweep(world, Point::ZERO, axis, delta))
    }

    /// Moves along an axis, walking up slopes at full speed, and gives the distance that was left over.
    pub(super) fn slide(&self, world: &mut World, axis: usize, delta: Fixed) -> Fixed {
        let mut sweep = self.sweep(world, Point::ZERO, axis, delta);
        let mut left = self.follow(world, axis, delta, &sweep);
        while left != 0
            && let Some((ramp, rect)) = sweep.ramp
        {
            let to_top = if left > 0 { ramp.rect.max.x - rect.max.x } else { rect.min.x - ramp.rect.min.x };
            let run = left.abs().min(to_top) * left.signum();
            let rise = rect.max.y - ramp.under(rect.moved(along(X, run))).min.y;
            let risen = rise + self.advance(world, Y, -rise);
            let short = self.advance(world, X, run);
            left -= run - short;
            if short != 0 || run == 0 {
                self.advance(world, Y, risen);
                break;
            }
            if left != 0 {
                sweep = self.sweep(world, Point::ZERO, X, left);
                left = self.follow(world, X, left, &sweep);
            }
        }
        left
    }

    /// Moves the body out of what it is inside, if a way out is near. Tells whether it is free to fall.
    #[cold]
    pub(super) fn get_free(&self, world: &mut World) -> bool {
        let (mut inside, mut pinned) = (false, false);
        self.intrusions(world, Point::ZERO, |_, _, object| {
            let body = object.and_then(|object| Rigidbody2D::carrying(world, object));
            inside = true;
            // Two bodies that share a place pass through each other until they part.
            pinned |= body.is_none_or(|body| world.settings(body).is_kinematic);
        });
        let (was_stuck, crushed) = (world.state(self.body).stuck, world.state(self.body).crushed);
        if let Some(way) = (inside && !crushed).then(|| self.way_out(world)).flatten() {
            pinned = !world.shift(self.object, way, Motion::Swept);
        }
        if pinned && !was_stuck && !crushed {
            world.emit(&STUCK, self.object, None);
        }
        let state = world.state_mut(self.body);
        (state.is_known_free, state.stuck, state.crushed) = (true, pinned, crushed && pinned);
        !pinned
    }

    /// The shortest move along one axis that frees the body and passes through nothing else. Ties go up first.
    fn way_out(&self, world: &World) -> Option<Point> {
        let ways = [(Y, -1), (X, -1), (X, 1), (Y, 1)].into_iter().filter_map(|(axis, sign)| {
            let mut distance = 0;
            loop {
                let mut depth = 0;
                self.intrusions(world, along(axis, distance * sign), |rect, solid, _| {
                    depth = depth.max(-solid.under(rect).gap(rect, axis, sign));
                });
                distance += depth;
                if distance > LONGEST_EJECTION {
                    return None;
                } else if depth == 0 {
                    let path = self.sweep(world, Point::ZERO, axis, distance * sign);
                    return path.blocker.is_none().then(|| along(axis, distance * sign));
                }
            }
        });
        ways.min_by_key(|way| way.abs().element_sum())
    }
}

#[inline]
fn is_solid(world: &World, collider: u32) -> bool {
    world.collision.proxy(collider).is_some_and(|proxy| !proxy.is_trigger)
}
