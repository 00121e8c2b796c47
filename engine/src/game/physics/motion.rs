//! Moves a body that is not kinematic: along x, then along y, flush against whatever stops it.

use smallvec::SmallVec;

use super::{BoxCollider2D, LANDED, Rigidbody2D, STUCK, impacts, pushing, sweep::Sweep};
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
    colliders: SmallVec<[u32; 2]>,
    has_children: bool,
    /// The kinematic body that is moving it, and so is not in its way.
    pub(super) pusher: Option<Obj>,
    /// The one-way solid that it has dropped through.
    dropped: Option<Obj>,
    /// Whether it passes every one-way solid.
    pub sinks: bool,
}

/// What a body wants to do in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub delta: Point,
    /// For each axis, how far it may be moved aside to get round a corner that stops it.
    pub corner: Point,
}

/// What a body rests on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Tiles have none.
    pub object: Option<Obj>,
    pub slope: bool,
}

impl Sweep {
    fn ground(&self) -> Option<Ground> {
        self.blocker.is_some().then_some(Ground { object: self.object, slope: self.slope })
    }
}

impl Mover {
    #[inline(always)]
    pub fn new(world: &World, body: Handle<Rigidbody2D>) -> Self {
        let object = world.owner(body);
        let dropped = world.state(body).dropped.map(|(object, _)| object);
        let has_children = world.has_children(object);
        let mut mover =
            Self { body, object, colliders: SmallVec::new(), has_children, pusher: None, dropped, sinks: false };
        mover.take_colliders(world, object);
        if has_children {
            mover.take_childrens_colliders(world);
        }
        mover
    }

    #[inline(never)]
    fn take_childrens_colliders(&mut self, world: &World) {
        let mut members = SmallVec::<[Obj; 8]>::from_slice(world.unsorted_children(self.object));
        while let Some(member) = members.pop() {
            if world.enabled::<Rigidbody2D>(member).is_none() {
                self.take_colliders(world, member);
                members.extend_from_slice(world.unsorted_children(member));
            }
        }
    }

    #[inline(always)]
    fn take_colliders(&mut self, world: &World, object: Obj) {
        for collider in world.all_on::<BoxCollider2D>(object) {
            let number = world.collider_number(collider.id());
            if world.collision.proxy(number).is_some_and(|proxy| !proxy.is_trigger) {
                self.colliders.push(number);
            }
        }
    }

    #[inline(always)]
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

    #[inline]
    pub(super) fn falls_through(&self, object: Option<Obj>) -> bool {
        self.sinks || object.is_some() && object == self.dropped
    }

    #[inline(never)]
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
    #[inline]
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

    /// Slides, and when stopped tries pushing a crate and then stepping round the corner.
    #[inline]
    fn travel(&self, world: &mut World, axis: usize, step: Move) -> bool {
        let mut left = self.slide(world, axis, step.delta[axis]);
        if left != 0 {
            let state = world.state(self.body);
            if (state.top_down || state.grounded && axis == X) && pushing::push_crates(world, self, axis, left) {
                self.slide(world, axis, left);
                return true;
            }
            if step.corner[axis] > 0 && self.round_corner(world, axis, left, step) {
                left = self.slide(world, axis, left);
            }
        }
        left == 0
    }

    fn round_corner(&self, world: &mut World, axis: usize, delta: Fixed, step: Move) -> bool {
        let side = 1 - axis;
        let Some((blocker, own)) = self.sweep(world, Point::ZERO, axis, delta).blocker.zip(self.bounds(world)) else {
            return false;
        };
        let mut ways = [blocker.min[side] - own.max[side], blocker.max[side] - own.min[side]];
        ways.sort_by_key(|way| way.abs());
        let works = |way: &Fixed| {
            way.abs() <= step.corner[axis]
                && way.signum() * step.delta[side].signum() >= 0
                && self.sweep(world, Point::ZERO, side, *way).blocker.is_none()
                && self.sweep(world, along(side, *way), axis, delta).distance > 0
        };
        ways.into_iter().find(works).is_some_and(|way| self.shift(world, side, way))
    }

    /// Makes one tick's move.
    pub fn step(&self, world: &mut World, mut step: Move) {
        let state = world.state(self.body);
        if (state.revision != world.collision.revision || state.stuck) && !self.get_free(world) {
            // Falling would take it deeper in, but it may walk out.
            step.delta.y = 0;
            world.state_mut(self.body).velocity.y = 0.0;
        }
        let mut blocked = [0; 2];
        // Nothing stops what has only triggers, such as a bullet, so it makes both legs in one go.
        if self.colliders.is_empty()
            && (step.delta == Point::ZERO || world.shift(self.object, step.delta, Motion::Swept))
        {
            world.state_mut(self.body).blocked = blocked;
            return stand_on(world, self.body, None);
        }
        if step.delta.x != 0 && !self.travel(world, X, step) {
            blocked[X] = step.delta.x.signum() as i8;
        }
        let state = world.state(self.body);
        let ground = if state.velocity.y < 0.0 || state.top_down {
            let rising = state.velocity.y < 0.0;
            let free = step.delta.y == 0 || self.travel(world, Y, step);
            blocked[Y] = if free { 0 } else { step.delta.y.signum() as i8 };
            if rising && free { None } else { self.ground(world) }
        } else {
            let ground = self.fall(world, step.delta);
            blocked[Y] = i8::from(ground.is_some());
            ground
        };
        if blocked != [0; 2] {
            impacts::note_stop(world, self.object, world.state(self.body).velocity);
        }
        let state = world.state_mut(self.body);
        state.stop_against(blocked);
        (0..2).filter(|axis| blocked[*axis] != 0).for_each(|axis| state.velocity[axis] = 0.0);
        stand_on(world, self.body, ground);
    }

    /// Falls by `delta.y`. A body that was on the ground keeps to it down slopes and small steps.
    #[inline]
    fn fall(&self, world: &mut World, delta: Point) -> Option<Ground> {
        let state = world.state(self.body);
        let (keeps_ground, was_on_slope) = (state.grounded && !self.sinks, state.on_slope);
        let reach = if keeps_ground { STEP_DOWN + world.collision.steepest_rise(delta.x.abs()) } else { 0 };
        let below = self.sweep(world, Point::ZERO, Y, delta.y.max(reach) + 1);
        let follows = keeps_ground && (below.distance <= STEP_DOWN || below.slope || was_on_slope);
        let lands = below.blocker.is_some() && (below.distance <= delta.y || follows);
        if !self.shift(world, Y, if lands { below.distance } else { delta.y }) {
            world.state_mut(self.body).velocity.y = 0.0;
        }
        below.ground().filter(|_| lands)
    }

    fn ground(&self, world: &World) -> Option<Ground> {
        self.sweep(world, Point::ZERO, Y, 1).ground()
    }

    /// Moves the body out of what it is inside, if a way out is near. Tells whether it is free to fall.
    #[cold]
    fn get_free(&self, world: &mut World) -> bool {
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
        let revision = world.collision.revision;
        let state = world.state_mut(self.body);
        (state.revision, state.stuck, state.crushed) = (revision, pinned, crushed && pinned);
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

#[inline(always)]
pub(super) fn stand_on(world: &mut World, body: Handle<Rigidbody2D>, ground: Option<Ground>) {
    let support = ground.and_then(|ground| ground.object);
    let supporting_body = match support {
        Some(object) => Rigidbody2D::carrying(world, object),
        None if world.collision.has_carried_layers && ground.is_some() => pushing::body_of_tiles_under(world, body),
        None => None,
    };
    let state = world.state_mut(body);
    let lands = ground.is_some() && !state.grounded && !state.top_down;
    state.grounded = ground.is_some();
    state.on_slope = ground.is_some_and(|ground| ground.slope);
    state.velocity.y = if state.grounded { 0.0 } else { state.velocity.y };
    state.support = supporting_body;
    if lands && world.ticks_in_scene() > 0 && world.is_player(world.owner(body)) {
        world.emit(&LANDED, world.owner(body), support);
    }
}

/// Has every body look for its ground again.
pub(crate) fn find_ground(world: &mut World) {
    let _span = crate::profile::phase("Finding ground");
    world.collision.settled_revision = world.collision.revision;
    world.for_each_running::<Rigidbody2D>(|world, body| {
        if !world.settings(body).is_kinematic {
            let state = world.state(body);
            let mover = Mover { sinks: state.sinks, ..Mover::new(world, body) };
            // One that is about to bounce must keep its speed until it next moves.
            let is_passing = state.velocity.y < 0.0 || state.velocity.y > 0.0 && world.settings(body).bounce > 0.0;
            let ground = if is_passing { None } else { mover.ground(world) };
            stand_on(world, body, ground);
        }
    });
}

/// Brings `grounded` up to date after solids have appeared, gone or been put somewhere.
pub(crate) fn find_ground_if_solids_changed(world: &mut World) {
    if world.collision.settled_revision != world.collision.revision {
        find_ground(world);
    }
}

/// Brings `grounded` up to date after all have moved, since a body's ground may have moved after it did.
pub(crate) fn find_ground_after_moves(world: &mut World) {
    if world.collision.colliders_can_block_each_other() {
        find_ground(world);
    }
    find_ground_if_solids_changed(world);
}
