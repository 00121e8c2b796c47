//! What gameplay depends on, so that the solver can leave out the rest and still miss no route.
//!
//! What scripts read is noted as they read it, and each component says what it needs. A search that learns of more
//! than it assumed begins again.

use super::{Obj, World};
use crate::{controls::ActionSet, schema::Role};

/// Which actions and which cosmetic state gameplay depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// The actions whose being down matters.
    pub held: ActionSet,
    /// The actions whose going down matters.
    pub pressed: ActionSet,
    /// The roles of the [cosmetic](Role::COSMETIC) components whose state matters after all.
    pub cosmetics: Role,
    /// Whether something may read anything at all, such as the tick count or the pointer. Then no two states are
    /// known to be the same.
    pub unknown: bool,
}

impl Reads {
    /// What is in either.
    pub fn with(self, other: Self) -> Self {
        Self {
            held: self.held.with(other.held),
            pressed: self.pressed.with(other.pressed),
            cosmetics: self.cosmetics.with(other.cosmetics),
            unknown: self.unknown || other.unknown,
        }
    }

    /// Notes that it matters whether these actions are down.
    pub fn add_held(&mut self, actions: ActionSet) {
        self.held = self.held.with(actions);
    }

    /// Notes that it matters when these actions go down.
    pub fn add_pressed(&mut self, actions: ActionSet) {
        self.pressed = self.pressed.with(actions);
    }

    /// Notes that the state of the cosmetic components with a role matters.
    pub fn add_cosmetic(&mut self, role: Role) {
        self.cosmetics = self.cosmetics.with(role);
    }
}

impl World {
    /// Begins to note what gameplay depends on, in this world and its clones. Nobody is meant to see them.
    pub fn watch_reads(&mut self) {
        self.reads = Some(Reads::default());
    }

    /// Whether this is one of the solver's worlds, which need keep nothing that is only seen or heard.
    #[inline]
    pub fn is_watching_reads(&self) -> bool {
        self.reads.is_some()
    }

    /// What gameplay has depended on since [`Self::watch_reads`], and what the next tick may.
    pub fn reads(&mut self) -> Reads {
        let mut reads = self.noted_reads();
        reads.unknown |= self.registry.has_undeclared_reads;
        for object in self.objects() {
            for id in self.info(object).component_ids() {
                if !self.stores.get(id.store).role.has(Role::COSMETIC) && self.is_moved_by_camera(object) {
                    reads.add_cosmetic(Role::CAMERA);
                }
                self.hooks(id).reads(self, id, &mut reads);
            }
        }
        self.note_reads(|noted| *noted = reads);
        reads
    }

    /// What the last [`Self::reads`] gave, and what has been noted since. It costs nothing.
    pub fn noted_reads(&self) -> Reads {
        self.reads.unwrap_or_default()
    }

    /// Notes that gameplay has just depended on something.
    #[inline]
    pub fn note_reads(&mut self, note: impl FnOnce(&mut Reads)) {
        if let Some(reads) = &mut self.reads {
            note(reads);
        }
    }

    /// Notes that gameplay has depended on something that the solver knows nothing of.
    #[inline]
    pub fn note_unknown_read(&mut self) {
        self.note_reads(|reads| reads.unknown = true);
    }

    /// Notes that gameplay is about to use an object.
    #[inline]
    pub fn note_read_of(&mut self, object: Obj) {
        if self.is_watching_reads() && self.is_moved_by_camera(object) {
            self.note_reads(|reads| reads.add_cosmetic(Role::CAMERA));
        }
    }

    /// Whether a camera may be moving the object, whose place then only matters if the camera's does.
    pub(super) fn is_moved_by_camera(&self, object: Obj) -> bool {
        let top = self.lineage(object).last().unwrap_or(object);
        self.has_role(top, Role::CAMERA) && !self.has_role(top, Role::BODY)
    }
}
