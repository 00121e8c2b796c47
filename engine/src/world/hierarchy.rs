//! Parents and children, and being active, which children inherit.

use smallvec::SmallVec;

use super::{Obj, World};
use crate::{content::ObjectTemplate, log::Level, math::Motion};

impl World {
    /// An object's parent.
    #[inline]
    pub fn parent(&self, object: Obj) -> Option<Obj> {
        if self.object_state(object).summary.has_parent { self.info(object).parent } else { None }
    }

    /// Whether any object is under this one.
    #[inline]
    pub fn has_children(&self, object: Obj) -> bool {
        self.look_up(object).has_children()
    }

    /// The objects right under one, in their order.
    pub fn children(&self, object: Obj) -> Vec<Obj> {
        self.in_order(self.unsorted_children(object).iter().copied())
    }

    /// The same in the order that they became its children, which costs nothing.
    #[inline]
    pub fn unsorted_children(&self, object: Obj) -> &[Obj] {
        &self.info(object).children
    }

    /// The object and then its parent, and so on up.
    #[inline]
    pub fn lineage(&self, object: Obj) -> impl Iterator<Item = Obj> {
        std::iter::successors(Some(object), |object| self.parent(*object))
    }

    /// The object and all below it, each parent before its children.
    pub fn family(&self, object: Obj) -> SmallVec<[Obj; 8]> {
        let mut family = SmallVec::from_buf_and_len([object; 8], 1);
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            if self.has_children(member) {
                family.extend_from_slice(self.unsorted_children(member));
            }
            next += 1;
        }
        family
    }

    /// Moves an object under another, or to the top. Its transform stays the same relative to its parent.
    pub fn set_parent(&mut self, object: Obj, parent: Option<Obj>) {
        if !self.exists(object) {
            return;
        }
        if parent.is_some_and(|parent| !self.exists(parent) || self.lineage(parent).any(|above| above == object)) {
            let text =
                format!("{:?} cannot be the child of itself, its own child or a destroyed object", self.name(object));
            return self.log_once(Level::Error, "world", text);
        }
        self.link_to_parent(object, parent);
        self.update_transforms(object, Motion::Teleport);
        self.update_activity(object);
    }

    /// Changes only the lists of who is whose child.
    pub(super) fn link_to_parent(&mut self, object: Obj, parent: Option<Obj>) {
        if let Some(old) = std::mem::replace(&mut self.info_mut(object).parent, parent) {
            self.info_mut(old).children.retain(|child| *child != object);
            self.object_state_mut(old).summary.has_children = !self.info(old).children.is_empty();
        }
        self.object_state_mut(object).summary.has_parent = parent.is_some();
        if let Some(parent) = parent {
            self.info_mut(parent).children.push(object);
            self.object_state_mut(parent).summary.has_children = true;
        }
    }

    /// Whether the object and all its parents are active.
    #[inline]
    pub fn is_active(&self, object: Obj) -> bool {
        self.look_up(object).is_active_in_hierarchy()
    }

    /// Switches an object on or off, and its children with it.
    pub fn set_active(&mut self, object: Obj, active: bool) {
        if std::mem::replace(&mut self.object_state_mut(object).is_active, active) != active {
            self.update_activity(object);
        }
    }

    /// Whether the object or one of its parents goes on while the game is paused.
    pub fn runs_while_paused(&self, object: Obj) -> bool {
        self.lineage(object).any(|above| self.info(above).while_paused)
    }

    fn update_activity(&mut self, object: Obj) {
        for member in self.family(object) {
            if self.inherit_activity(member) {
                self.refresh_object(member);
            }
        }
    }

    /// Tells whether it changed.
    fn inherit_activity(&mut self, object: Obj) -> bool {
        let is_parent_active = self.parent(object).is_none_or(|parent| self.is_active(parent));
        let state = self.object_state_mut(object);
        let is_active = is_parent_active && state.is_active && state.exists;
        std::mem::replace(&mut state.is_active_in_hierarchy, is_active) != is_active
    }

    /// Links new objects to their parents and puts them in place. They start at the next [`Self::start_waiting`].
    pub(super) fn assemble(&mut self, created: &[(Obj, &ObjectTemplate)]) {
        for (object, template) in created {
            if let Some(parent) = template.parent.as_ref().and_then(|id| self.find_id(id)) {
                self.link_to_parent(*object, Some(parent));
            }
        }
        // A child needs its parent in place, so each new family is done from its top down.
        let is_top = |object: &Obj| self.parent(*object).is_none_or(|parent| self.object_state(parent).is_assembled);
        for top in created.iter().map(|(object, _)| *object).filter(is_top).collect::<Vec<_>>() {
            for member in self.family(top) {
                self.object_state_mut(member).is_assembled = true;
                self.inherit_transform(member, Motion::Teleport);
                self.inherit_activity(member);
                self.refresh_object(member);
            }
        }
    }
}
