//! Asking for components by what they are to the engine, whatever their type.

use glam::DVec2;
use smallvec::SmallVec;

use super::{ComponentId, Obj, World, store::ComponentInfo};
use crate::schema::Role;

impl World {
    /// Whether an object has a component with any of these roles, enabled or not.
    #[inline]
    pub fn has_role(&self, object: Obj, role: Role) -> bool {
        self.look_up(object).has_role(role)
    }

    /// Whether it has one that is enabled.
    pub fn has_enabled_role(&self, object: Obj, role: Role) -> bool {
        self.components_with_role(object, role).any(|id| self.stores.info(id).enabled)
    }

    #[inline]
    pub(super) fn components_with_role(&self, object: Obj, role: Role) -> impl Iterator<Item = ComponentId> {
        self.info(object).component_ids().filter(move |id| self.stores.get(id.store).role.has(role))
    }

    /// Visits what each slot holds of the types with any of these roles. An iterator over the stores and their pages
    /// takes twice as long, and a tick asks this of every player.
    #[inline]
    fn visit_infos_with_role(&self, role: Role, mut visit: impl FnMut(&ComponentInfo)) {
        for (_, store) in self.stores.iter().filter(|(_, store)| store.role.has(role)) {
            for page in store.pages_of_infos() {
                for info in page {
                    visit(info);
                }
            }
        }
    }

    /// Visits the object of each running component with any of these roles, in no particular order.
    #[inline]
    pub(crate) fn visit_running_with_role(&self, role: Role, mut visit: impl FnMut(Obj)) {
        self.visit_infos_with_role(role, |info| {
            if self.runs(info) {
                visit(info.object);
            }
        });
    }

    /// The object of each running component with any of these roles, in no particular order.
    pub fn running_with_role(&self, role: Role) -> impl Iterator<Item = Obj> {
        let mut found = SmallVec::<[Obj; 8]>::new();
        self.visit_running_with_role(role, |object| found.push(object));
        found.into_iter()
    }

    /// Every object that has a component with any of these roles, running or not, in their order.
    pub fn objects_with_role(&self, role: Role) -> Vec<Obj> {
        let mut found = Vec::new();
        self.visit_infos_with_role(role, |info| found.extend(info.is_attached().then_some(info.object)));
        self.in_order(found)
    }

    /// The first object that has a running component with [`Role::PLAYER`].
    pub fn player(&self) -> Option<Obj> {
        let mut first = None;
        self.visit_running_with_role(Role::PLAYER, |object| {
            if first.is_none_or(|first| self.sort_key(object) < self.sort_key(first)) {
                first = Some(object);
            }
        });
        first
    }

    /// Whether an object has a component with [`Role::PLAYER`].
    #[inline]
    pub fn is_player(&self, object: Obj) -> bool {
        self.has_role(object, Role::PLAYER)
    }

    /// The [main box](super::Component::main_box) of an object's components with a role.
    #[inline]
    pub fn main_box(&self, object: Obj, role: Role) -> Option<(DVec2, DVec2)> {
        self.components_with_role(object, role).find_map(|id| self.hooks(id).main_box(self, id))
    }

    /// What the opacity of an object's sprites is multiplied by now.
    #[inline]
    pub fn dimming(&self, object: Obj) -> f64 {
        if !self.has_role(object, Role::DIMS_PICTURES) {
            return 1.0;
        }
        let enabled = self.components_with_role(object, Role::DIMS_PICTURES).filter(|id| self.stores.info(*id).enabled);
        enabled.map(|id| self.hooks(id).dimming(self, id)).product()
    }
}
