//! The solids near a move, looked up once for all of its sweeps.

use smallvec::SmallVec;

use crate::{
    math::{Point, Rect, Solid},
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

#[derive(Default)]
pub(super) struct Surroundings {
    solids: SmallVec<[NearSolid; MAX_SOLIDS]>,
    /// How many have been found, which may be more than are kept.
    count: usize,
}

impl Surroundings {
    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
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

    #[inline]
    fn add(&mut self, solid: NearSolid) {
        self.solids.truncate(self.count);
        if self.count < MAX_SOLIDS {
            self.solids.push(solid);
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

    /// All that the move can meet, if that is known.
    #[inline]
    pub fn solids(&self) -> Option<&[NearSolid]> {
        self.solids.get(..self.count)
    }
}
