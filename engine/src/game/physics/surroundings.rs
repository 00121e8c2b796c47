//! The solids near a move, looked up once for all of its sweeps.

use super::Mover;
use crate::{
    collision::{CollisionIndex, FreeSpace, Proxy},
    math::{Form, Point, Rect, Solid},
    world::{Obj, World},
};

/// With more solids near than this, each sweep looks for itself, so that a tick allocates nothing.
const MAX_SOLIDS: usize = 8;

/// A solid near one of a body's boxes.
#[derive(Clone, Copy)]
pub(super) struct NearSolid {
    /// That box, where the move began.
    pub own: Rect,
    pub solid: Solid,
    /// Tiles have none.
    pub object: Option<Obj>,
}

pub(super) struct Surroundings {
    solids: [NearSolid; MAX_SOLIDS],
    /// How many have been found, which may be more than are kept.
    count: usize,
    /// Whether the move may meet a collider.
    has_objects: bool,
    /// Whether any is a flat floor of tiles, which the box is on and which reaches under all of the move.
    has_floor: bool,
}

impl Default for Surroundings {
    fn default() -> Self {
        let unused =
            NearSolid { own: Rect::default(), solid: Solid { rect: Rect::default(), form: Form::Box }, object: None };
        Self { solids: [unused; MAX_SOLIDS], count: 0, has_objects: false, has_floor: false }
    }
}

impl Surroundings {
    /// Looks up the solids that a body could meet while its offset stays within `reach`.
    #[inline(never)]
    pub fn look_around(&mut self, world: &mut World, mover: &Mover, reach: Rect) {
        self.clear();
        for collider in &mover.colliders {
            self.add_near(world, *collider, reach, Some(mover));
        }
    }

    /// The same for a body that has only this collider.
    #[inline(always)]
    pub fn look_around_one(&mut self, world: &mut World, collider: u32, reach: Rect) {
        self.clear();
        self.add_near(world, collider, reach, None);
    }

    #[inline]
    fn clear(&mut self) {
        (self.count, self.has_objects, self.has_floor) = (0, false, false);
    }

    #[inline(always)]
    fn add_near(&mut self, world: &mut World, collider: u32, reach: Rect, family: Option<&Mover>) {
        let Some(own) = world.collision.proxy(collider).filter(|own| !own.is_trigger) else { return };
        // What stands on the body is in none of its sweeps, but must learn of its move.
        let area = Rect { min: own.rect.min + reach.min - Point::Y, max: own.rect.max + reach.max };
        if world.collision.can_be_blocked(own.class) {
            self.add_colliders(world, own, area, family);
        }
        match world.collision.known_free_space(own, area) {
            Some(space) => self.add_floor(own.rect, space, area),
            None => self.add_tiles(&mut world.collision, collider, area),
        }
    }

    #[inline(never)]
    fn add_colliders(&mut self, world: &World, own: &Proxy, area: Rect, family: Option<&Mover>) {
        world.collision.blocking_colliders(own, area, |other| {
            if !family.is_some_and(|mover| mover.ignores(world, other.object)) {
                self.has_objects = true;
                self.add(NearSolid { own: own.rect, solid: other.solid(), object: Some(other.object) });
            }
        });
    }

    #[inline]
    fn add_floor(&mut self, own: Rect, space: &FreeSpace, area: Rect) {
        if let Some(solid) = space.floor_in(area) {
            self.add(NearSolid { own, solid, object: None });
            self.has_floor |= solid.rect.min.y == own.max.y;
        }
    }

    #[inline(never)]
    fn add_tiles(&mut self, collision: &mut CollisionIndex, collider: u32, area: Rect) {
        let Proxy { rect: own, class, .. } = *collision.known_proxy(collider);
        if let Some(space) = collision.find_free_space(collider, area) {
            return self.add_floor(own, &space, area);
        }
        for layer in collision.layers_met(class) {
            layer.solids(area, |_, solid| self.add(NearSolid { own, solid, object: None }));
        }
    }

    #[inline]
    fn add(&mut self, solid: NearSolid) {
        if let Some(place) = self.solids.get_mut(self.count) {
            *place = solid;
        }
        self.count += 1;
    }

    /// For when the move turns aside, or moves other bodies.
    pub fn forget(&mut self) {
        (self.count, self.has_objects) = (MAX_SOLIDS + 1, true);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether the move can meet only the flat floor of tiles that it begins on.
    #[inline]
    pub fn is_only_floor(&self) -> bool {
        self.has_floor && self.count == 1
    }

    /// Whether it is sure that the move can meet nothing but tiles.
    #[inline]
    pub fn has_only_tiles(&self) -> bool {
        !self.has_objects
    }

    /// All that the move can meet, if that is known.
    #[inline]
    pub fn solids(&self) -> Option<&[NearSolid]> {
        self.solids.get(..self.count)
    }
}
