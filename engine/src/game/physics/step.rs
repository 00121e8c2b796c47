//! One tick's move of a body that is not kinematic: along x, then along y, flush against whatever stops it.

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
    math::{Fixed, Motion, Point, X, Y, along, in_world},
    world::{Handle, Obj, World},
};

/// What a body wants to do in one tick, with all that the move needs to know of its state.
pub(super) struct Move {
    body: Handle<Rigidbody2D>,
    object: Obj,
    delta: Point,
    /// How far below it looks for ground.
    down: Fixed,
    /// For each axis, how far it may be moved aside to get round a corner that stops it.
    corner: Point,
    passes: OneWayPassing,
    top_down: bool,
    is_rising: bool,
    falls: bool,
    grounded: bool,
    keeps_ground: bool,
    on_slope: bool,
}

impl Move {
    #[inline]
    pub fn new(
        body: Handle<Rigidbody2D>,
        object: Obj,
        state: &BodyState,
        delta: Point,
        down: Fixed,
        corner: Point,
    ) -> Self {
        Self {
            body,
            object,
            delta,
            down,
            corner,
            passes: OneWayPassing { sinks: state.sinks, dropped: state.dropped.map(|(platform, _)| platform) },
            top_down: state.top_down,
            is_rising: state.velocity.y < 0.0,
            falls: state.falls(),
            grounded: state.grounded,
            keeps_ground: state.keeps_ground(),
            on_slope: state.on_slope,
        }
    }

    fn mover(&self, world: &World) -> Mover {
        Mover::for_own_move(world, self.body)
    }

    /// Makes the move among the solids that have been looked up for it.
    #[inline(never)]
    pub fn make(&self, world: &mut World, surroundings: &mut Surroundings) {
        let position = world.transform(self.object).position;
        let mut step = Step { wanted: self, surroundings, position, offset: Point::ZERO };
        let mut blocked = [0; 2];
        if !step.travel::<X>(world) {
            blocked[X] = self.delta.x.signum() as i8;
        }
        let ground = if self.falls {
            let ground = step.fall(world);
            blocked[Y] = i8::from(ground.is_some());
            ground
        } else {
            let is_free = step.travel::<Y>(world);
            blocked[Y] = if is_free { 0 } else { self.delta.y.signum() as i8 };
            if self.is_rising && is_free { None } else { step.sweep::<Y>(world, 1).ground() }
        };
        step.move_object(world);
        // A floor that it only stays on has not been hit.
        if blocked[X] != 0 || blocked[Y] != 0 && !self.keeps_ground {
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
    #[inline]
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
    #[inline]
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

    #[inline]
    fn fall(&mut self, world: &mut World) -> Option<Ground> {
        let wanted = self.wanted;
        let below = self.sweep::<Y>(world, wanted.down);
        let follows = wanted.keeps_ground && (below.distance <= STEP_DOWN || below.slope || wanted.on_slope);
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
