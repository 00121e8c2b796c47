//! The solids near a move, looked up once for all of its sweeps.

use crate::{
    math::{Form, Point, Rect, Solid},
    world::{Obj, World},
};

/// With more solids near than this, each sweep looks for itself, so that a tick allocates nothing.
const MAX_SOLIDS: usize = 8;

/// A solid near one of a body's boxes.
#[derive(Clone, Copy)]
pub(super) struct NearSolid {
    /// The number of that box's collider.
    pub collider: u32,
    pub solid: Solid,
    /// Tiles have none.
    pub object: Option<Obj>,
}

pub(super) struct Surroundings {
    solids: [NearSolid; MAX_SOLIDS],
    /// How many have been found, which may be more than are kept.
    count: usize,
    /// Whether any is a collider.
    has_objects: bool,
}

impl Default for Surroundings {
    fn default() -> Self {
        let unused = NearSolid { collider: 0, solid: Solid { rect: Rect::default(), form: Form::Box }, object: None };
        Self { solids: [unused; MAX_SOLIDS], count: 0, has_objects: false }
    }
}

impl Surroundings {
    #[inline]
    pub fn clear(&mut self) {
        (self.count, self.has_objects) = (0, false);
    }

    /// Adds the solids that a collider could meet while its offset stays within `reach`, unless it is a trigger.
    #[inline(always)]
    pub fn look_around(&mut self, world: &World, collider: u32, reach: Rect, ignores: impl Fn(Obj) -> bool) {
        let Some(own) = world.collision.proxy(collider).filter(|own| !own.is_trigger) else { return };
        // What stands on the body is in none of its sweeps, but must learn of its move.
        let area = Rect { min: own.rect.min + reach.min - Point::Y, max: own.rect.max + reach.max };
        world.collision.obstacles(own, area, |solid, object| {
            if !object.is_some_and(&ignores) {
                self.add(NearSolid { collider, solid, object });
            }
        });
    }

    #[inline(always)]
    fn add(&mut self, solid: NearSolid) {
        self.has_objects |= solid.object.is_some();
        if let Some(place) = self.solids.get_mut(self.count) {
            *place = solid;
        }
        self.count += 1;
    }

    /// For when the move turns aside, or moves other bodies.
    pub fn forget(&mut self) {
        self.count = MAX_SOLIDS + 1;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether it is sure that the move can meet nothing but tiles.
    #[inline]
    pub fn has_only_tiles(&self) -> bool {
        !self.has_objects && self.count <= MAX_SOLIDS
    }

    /// All that the move can meet, if that is known.
    #[inline]
    pub fn solids(&self) -> Option<&[NearSolid]> {
        self.solids.get(..self.count)
    }
}
