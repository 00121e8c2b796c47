//! Where solids have appeared, gone or moved, so that only the bodies near them look around again.

use ledge_script::Obj;
use serde::Serialize;

use super::CollisionIndex;
use crate::math::{Point, Rect};

/// With more changes than this and a quarter of the colliders, it is quicker for every body to look.
const MIN_LISTED: usize = 256;

/// A solid collider has left a place or come to it.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SolidChange {
    pub object: Obj,
    area: [Point; 2],
    /// Whether it was not swept, so that a body may now be inside it.
    pub was_placed: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct SolidChanges {
    pub listed: Vec<SolidChange>,
    /// Whether solids have moved in places that are not listed.
    pub moved_anywhere: bool,
    /// Likewise for solids that were placed.
    pub placed_anywhere: bool,
    /// Whether bodies have learnt of changes, and have yet to look for their ground.
    pub is_ground_unsettled: bool,
}

impl SolidChanges {
    /// Whether any body has something to learn.
    #[inline]
    pub fn has_news(&self) -> bool {
        self.moved_anywhere || self.placed_anywhere || !self.listed.is_empty()
    }
}

impl CollisionIndex {
    pub(super) fn note_change(&mut self, object: Obj, area: Rect, was_placed: bool) {
        self.revision = self.revision.wrapping_add(was_placed.into());
        let changes = &mut self.changes;
        if changes.placed_anywhere || changes.moved_anywhere && !was_placed {
            return;
        }
        if changes.listed.len() < MIN_LISTED + self.proxies.len() / 4 {
            changes.listed.push(SolidChange { object, area: [area.min, area.max], was_placed });
        } else if was_placed {
            self.note_change_everywhere();
        } else {
            changes.moved_anywhere = true;
        }
    }

    pub(super) fn note_change_everywhere(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.changes.placed_anywhere = true;
        self.changes.listed.clear();
    }

    /// Visits the objects of the solid colliders that are in the place of a change, or rest on top of it.
    pub fn near_change(&self, change: &SolidChange, mut visit: impl FnMut(Obj)) {
        let area = Rect { min: change.area[0] - Point::Y, max: change.area[1] };
        self.overlapping(area, |class| !self.classes[class].is_trigger, |_, proxy| visit(proxy.object));
    }
}
