//! Where the pictures are, so that a frame's cost follows what is in view.
//!
//! Most pictures never move. They are put in a grid when their scene begins, and the grid is never written to again,
//! so ticks and clones pay nothing for it. A picture that moves or changes goes on a list that every frame checks.

use std::sync::Arc;

use super::{Obj, World};
use crate::{
    collision::Grid,
    math::{Point, Rect},
    schema::Role,
};

/// Both hold objects by their index.
#[derive(Clone, Default)]
pub(super) struct CullingIndex {
    grid: Arc<Grid>,
    always_checked: Vec<u32>,
    /// The length of `always_checked` when the grid was made.
    checked_at_first: usize,
}

/// Where the [`CullingIndex`] has an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Culling {
    NoPicture,
    InGrid,
    AlwaysChecked,
}

impl World {
    /// Makes the grid afresh.
    pub(crate) fn rebuild_culling_index(&mut self) {
        let mut grid = Grid::default();
        let mut always_checked = Vec::new();
        for index in 0..self.object_states.len() as u32 {
            let object = self.object_at(index);
            let pictures = self.components_with_role(object, Role::PICTURE).filter(|_| self.exists(object));
            let extents = pictures.map(|id| self.hooks(id).picture_extent(self, id));
            self.object_states[index as usize].culling = match extents.reduce(|all, one| Some(all?.union(one?))) {
                None => Culling::NoPicture,
                Some(Some(extent)) if self.travel(object) == Point::ZERO => {
                    grid.insert(index, 0, extent);
                    Culling::InGrid
                }
                Some(_) => {
                    always_checked.push(index);
                    Culling::AlwaysChecked
                }
            };
        }
        self.culling = CullingIndex { grid: Arc::new(grid), checked_at_first: always_checked.len(), always_checked };
    }

    /// Makes the grid afresh if edits have moved much of what was in it.
    pub(super) fn rebuild_culling_index_if_stale(&mut self) {
        if self.culling.always_checked.len() > self.culling.checked_at_first + self.object_states.len() / 8 {
            self.rebuild_culling_index();
        }
    }

    /// Notes that an object's pictures may no longer be where they were.
    #[inline]
    pub(super) fn note_pictures_moved(&mut self, object: Obj) {
        if self.object_states[object.index as usize].culling == Culling::InGrid {
            self.check_pictures_in_every_frame(object);
        }
    }

    #[cold]
    pub(super) fn check_pictures_in_every_frame(&mut self, object: Obj) {
        let culling = &mut self.object_state_mut(object).culling;
        if std::mem::replace(culling, Culling::AlwaysChecked) != Culling::AlwaysChecked {
            self.culling.always_checked.push(object.index);
        }
    }

    /// The active objects whose components with [`Role::PICTURE`] may reach into an area, each once.
    pub fn pictures_near(&self, area: Rect) -> impl Iterator<Item = Obj> {
        let mut near = self.culling.always_checked.clone();
        let is_in_grid = |index: &u32| self.object_states[*index as usize].culling == Culling::InGrid;
        self.culling.grid.near(area, |_| true, |index| near.extend(Some(index).filter(is_in_grid)));
        // In the order that they are stored in, for the sake of the processor's cache.
        near.sort_unstable();
        let active = near.into_iter().filter(|index| self.object_states[*index as usize].is_active_in_hierarchy);
        active.map(|index| self.object_at(index))
    }
}
