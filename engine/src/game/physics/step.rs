//! One tick's move of a body that is not kinematic: along x, then along y, flush against whatever stops it.

use glam::DVec2;

use super::{
    BodyState, Mover, Rigidbody2D,
    ground::{self, Ground},
    impacts,
    motion::STEP_DOWN,
    pushing,
    surroundings::Surroundings,
    sweep::{OneWayPassing, Sweep},
};
use crate::{
    math::{Fixed, Motion, Point, Rect, X, Y, along, in_world, point},
    world::{Handle, Obj, World},
};

/// What a body wants to do in one tick, with all that the move needs to know of its state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub body: Handle<Rigidbody2D>,
    pub object: Obj,
    pub delta: Point,
    /// For each axis, how far it may be moved aside to get round a corner that stops it.
    corner: Point,
    pub top_down: bool,
    pub passes: OneWayPassing,
    is_rising: bool,
    grounded: bool,
    on_slope: bool,
    was_blocked: bool,
    may_be_inside: bool,
}

impl Move {
    /// The move that a body's steering asks for, before it has a velocity.
    #[inline]
    pub fn new(body: Handle<Rigidbody2D>, object: Obj, state: &BodyState) -> Self {
        Self {
            body,
            object,
            delta: Point::ZERO,
            corner: state.steering.corner,
            top_down: state.steering.top_down | state.lies_flat,
            passes: OneWayPassing { sinks: state.steering.sinks, dropped: None },
            is_rising: false,
            grounded: state.grounded,
            on_slope: state.on_slope,
            was_blocked: state.blocked != [0; 2],
            may_be_inside: !state.is_known_free | state.stuck,
        }
    }

    #[inline]
    pub fn set_velocity(&mut self, velocity: DVec2, dt: f64) {
        (self.delta, self.is_rising) = (point(velocity * dt), velocity.y < 0.0);
    }

    #[inline(never)]
    pub fn mover(&self, world: &World) -> Mover {
        Mover::new(world, self.body).sinking(self.passes.sinks)
    }

    #[inline]
    fn falls(&self) -> bool {
        !self.is_rising & !self.top_down
    }

    /// A body that was on the ground keeps to it down slopes and small steps.
    #[inline]
    fn keeps_ground(&self) -> bool {
        self.grounded & self.falls() & !self.passes.sinks
    }

    /// Makes the move.
    #[inline]
    pub fn make(&mut self, world: &mut World, surroundings: &mut Surroundings) {
        if self.may_be_inside && !self.mover(world).get_free(world) {
            // Falling would take it deeper in, but it may walk out.
            (self.delta.y, self.is_rising) = (0, false);
            world.state_mut(self.body).velocity.y = 0.0;
        }
        let drop = if self.keeps_ground() { STEP_DOWN + world.collision.steepest_rise(self.delta.x.abs()) } else { 0 };
        // Even one that rises may be stopped at once, and then looks for the ground.
        let down = self.delta.y.max(drop) + 1;
        let reach = Rect { min: self.delta.min(Point::ZERO), max: Point::new(self.delta.x.max(0), down) };
        surroundings.clear();
        match world.lone_collider(self.object) {
            Some(collider) => surroundings.look_around(world, collider, reach, |_| false),
            None => self.look_around_family(world, surroundings, reach),
        }
        // With nothing near there is nothing to sweep against.
        let is_made = surroundings.is_empty()
            && (self.delta == Point::ZERO || world.shift(self.object, self.delta, Motion::SweptAlone));
        if !is_made {
            self.make_among_solids(world, surroundings, down);
        } else if self.was_blocked | self.grounded {
            self.finish(world, [0; 2], None);
        }
    }

    #[inline(never)]
    fn look_around_family(&self, world: &World, surroundings: &mut Surroundings, reach: Rect) {
        let mover = self.mover(world);
        for collider in &mover.colliders {
            surroundings.look_around(world, *collider, reach, |other| mover.ignores(world, other));
        }
    }

    /// `down` is how far below it looks for ground.
    #[inline(never)]
    fn make_among_solids(&self, world: &mut World, surroundings: &mut Surroundings, down: Fixed) {
        let position = world.transform(self.object).position;
        let mut step = Step { wanted: self, surroundings, position, offset: Point::ZERO };
        let mut blocked = [0; 2];
        if !step.travel::<X>(world) {
            blocked[X] = self.delta.x.signum() as i8;
        }
        let ground = if self.falls() {
            let ground = step.fall(world, down);
            blocked[Y] = i8::from(ground.is_some());
            ground
        } else {
            let is_free = step.travel::<Y>(world);
            blocked[Y] = if is_free { 0 } else { self.delta.y.signum() as i8 };
            if self.is_rising && is_free { None } else { step.sweep::<Y>(world, 1).ground() }
        };
        step.move_object(world);
        self.finish(world, blocked, ground);
    }

    #[inline(never)]
    fn finish(&self, world: &mut World, blocked: [i8; 2], ground: Option<Ground>) {
        // A floor that it only stays on has not been hit.
        if blocked[X] != 0 || blocked[Y] != 0 && !self.keeps_ground() {
            impacts::note_stop(world, self.object, self.body);
        }
        ground::stand_on(world, self.body, ground, Some(blocked));
    }
}

/// A move that is under way. The object stays where it is until the move ends or turns aside, so that the world and
/// its indices are mostly changed once.
struct Step<'a> {
    wanted: &'a Move,
    surroundings: &'a mut Surroundings,
    /// Where the object is.
    position: Point,
    /// How far the body has got from there.
    offset: Point,
}

impl Step<'_> {
    /// Sweeps from where the body has got to.
    #[inline(always)]
    fn sweep<const AXIS: usize>(&self, world: &World, delta: Fixed) -> Sweep {
        match self.surroundings.solids() {
            Some(solids) => Sweep::among_known::<AXIS>(world, solids, self.wanted.passes, self.offset, delta),
            None => self.wanted.mover(world).sweep(world, self.offset, AXIS, delta),
        }
    }

    /// Goes on by a distance that is free, unless that leaves the limits of the world.
    #[inline(always)]
    fn advance(&mut self, world: &mut World, axis: usize, distance: Fixed) -> bool {
        if !in_world(self.position[axis] + self.offset[axis] + distance) {
            return world.refuse(self.wanted.object, "position");
        }
        self.offset += along(axis, distance);
        true
    }

    /// Brings the object to where the body has got to.
    #[inline(always)]
    fn move_object(&self, world: &mut World) {
        if self.offset != Point::ZERO {
            let motion = if self.surroundings.has_only_tiles() { Motion::SweptAlone } else { Motion::Swept };
            world.shift(self.wanted.object, self.offset, motion);
        }
    }

    /// Makes the move along one axis, and tells whether nothing stopped it.
    #[inline(always)]
    fn travel<const AXIS: usize>(&mut self, world: &mut World) -> bool {
        let (wanted, delta) = (self.wanted, self.wanted.delta[AXIS]);
        if delta == 0 {
            return true;
        }
        let Sweep { distance, blocker, slope, .. } = self.sweep::<AXIS>(world, delta);
        if blocker.is_none() || !slope && wanted.corner[AXIS] <= 0 && !wanted.may_push(world, AXIS) {
            return self.advance(world, AXIS, distance * delta.signum()) && blocker.is_none();
        }
        self.move_object(world);
        self.surroundings.forget();
        let is_free = wanted.get_past(world, AXIS);
        (self.position, self.offset) = (world.transform(wanted.object).position, Point::ZERO);
        is_free
    }

    /// Falls, looking so far down for ground.
    #[inline(always)]
    fn fall(&mut self, world: &mut World, down: Fixed) -> Option<Ground> {
        let wanted = self.wanted;
        let below = self.sweep::<Y>(world, down);
        let follows = wanted.keeps_ground() && (below.distance <= STEP_DOWN || below.slope || wanted.on_slope);
        let ground = below.ground().filter(|_| below.distance <= wanted.delta.y || follows);
        if !self.advance(world, Y, if ground.is_some() { below.distance } else { wanted.delta.y }) {
            world.state_mut(wanted.body).velocity.y = 0.0;
        }
        ground
    }
}

impl Move {
    #[inline]
    fn may_push(&self, world: &World, axis: usize) -> bool {
        world.collision.has_pushable_bodies && (self.top_down || self.grounded && axis == X)
    }

    /// Goes up to what is in the way, and then tries walking up it, pushing it and stepping round its corner. Tells
    /// whether it got past.
    #[inline(never)]
    fn get_past(&self, world: &mut World, axis: usize) -> bool {
        let mover = self.mover(world);
        let mut left = mover.slide(world, axis, self.delta[axis]);
        if left != 0 {
            if self.may_push(world, axis) && pushing::push_crates(world, &mover, axis, left) {
                mover.slide(world, axis, left);
                return true;
            }
            if self.corner[axis] > 0 && mover.round_corner(world, axis, left, self) {
                left = mover.slide(world, axis, left);
            }
        }
        left == 0
    }
}

impl Mover {
    fn round_corner(&self, world: &mut World, axis: usize, delta: Fixed, wanted: &Move) -> bool {
        let side = 1 - axis;
        let Some((blocker, own)) = self.sweep(world, Point::ZERO, axis, delta).blocker.zip(self.bounds(world)) else {
            return false;
        };
        let mut ways = [blocker.min[side] - own.max[side], blocker.max[side] - own.min[side]];
        crate::sorting::sort_by_key(&mut ways, |way| way.abs());
        let works = |way: &Fixed| {
            way.abs() <= wanted.corner[axis]
                && way.signum() * wanted.delta[side].signum() >= 0
                && self.sweep(world, Point::ZERO, side, *way).blocker.is_none()
                && self.sweep(world, along(side, *way), axis, delta).distance > 0
        };
        ways.into_iter().find(works).is_some_and(|way| self.shift(world, side, way))
    }
}
