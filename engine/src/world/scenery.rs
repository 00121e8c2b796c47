//! Where the sprites are, so that a frame's cost follows what is in view.
//!
//! Most sprites never move. They are put in a grid when their scene begins, and the grid is never written to again,
//! so ticks and clones pay nothing for it. A sprite that anything disturbs is listed instead, and looked at in
//! every frame.

use std::sync::Arc;

use super::{Obj, World};
use crate::{
    components::SpriteRenderer,
    math::{Point, Rect},
    physics::Grid,
};

/// Both hold objects by their index.
#[derive(Clone, Default)]
pub(super) struct Scenery {
    resting: Arc<Grid>,
    listed: Vec<u32>,
    /// How many were listed when the grid was made.
    listed_at_first: usize,
}

/// Where the object at an index is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whereabouts {
    /// It has no sprite.
    Nowhere,
    Resting,
    Listed,
}

impl World {
    /// Makes the grid afresh.
    pub(super) fn survey_scenery(&mut self) {
        let (mut resting, mut listed) = (Grid::default(), Vec::new());
        for index in 0..self.places.len() as u32 {
            let object = self.object_at(index);
            let extents = self.all_on(object).map(|sprite| SpriteRenderer::extent(self, sprite));
            let extent = extents.reduce(|all, one| Some(all?.union(one?))).filter(|_| self.exists(object));
            self.places[index as usize].whereabouts = match extent {
                None => Whereabouts::Nowhere,
                Some(Some(extent)) if self.travel(object) == Point::ZERO => {
                    resting.insert(index, 0, extent);
                    Whereabouts::Resting
                }
                Some(_) => {
                    listed.push(index);
                    Whereabouts::Listed
                }
            };
        }
        self.scenery = Scenery { resting: Arc::new(resting), listed_at_first: listed.len(), listed };
    }

    /// Makes the grid afresh if edits have disturbed much of what was in it.
    pub(super) fn tidy_scenery(&mut self) {
        if self.scenery.listed.len() > self.scenery.listed_at_first + self.places.len() / 8 {
            self.survey_scenery();
        }
    }

    /// Notes that an object's sprites may no longer be where they were.
    #[inline]
    pub(super) fn disturb(&mut self, object: Obj) {
        if self.places[object.index as usize].whereabouts == Whereabouts::Resting {
            self.list_sprites_of(object);
        }
    }

    /// Has an object's sprites looked at in every frame.
    #[cold]
    pub(crate) fn list_sprites_of(&mut self, object: Obj) {
        if std::mem::replace(&mut self.place_mut(object).whereabouts, Whereabouts::Listed) != Whereabouts::Listed {
            self.scenery.listed.push(object.index);
        }
    }

    /// The active objects whose sprites may reach into an area, each once.
    pub(crate) fn scenery_near(&self, area: Rect) -> impl Iterator<Item = Obj> {
        let mut near = self.scenery.listed.clone();
        let rests = |index: &u32| self.places[*index as usize].whereabouts == Whereabouts::Resting;
        self.scenery.resting.near(area, |_| true, |index| near.extend(Some(index).filter(rests)));
        // In the order that they are stored in, for the sake of the processor's cache.
        near.sort_unstable();
        near.into_iter().filter(|index| self.places[*index as usize].live).map(|index| self.object_at(index))
    }

    fn object_at(&self, index: u32) -> Obj {
        Obj { index, generation: self.places[index as usize].generation }
    }
}
