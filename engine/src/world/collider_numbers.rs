//! What the collision index calls each collider, whatever its type.

use triomphe::Arc;

use super::{ComponentId, Obj, World};
use crate::paged::PagedVec;

/// A number for each slot that a collider has been in. They are dense, so the index keeps its colliders in one vector.
#[derive(Clone, Default)]
pub(super) struct ColliderNumbers {
    /// By store and slot.
    numbers: Vec<PagedVec<u32>>,
    /// The store and the slot, by number.
    slots: PagedVec<(u16, u32)>,
}

impl ColliderNumbers {
    #[inline]
    pub fn of(&self, id: ComponentId) -> u32 {
        self.numbers[usize::from(id.store)][id.slot as usize]
    }

    /// The store and the slot that have a number.
    #[inline]
    pub fn slot(&self, number: u32) -> (u16, u32) {
        self.slots[number as usize]
    }
}

impl World {
    /// Gives a new collider's slot a number, unless it has one.
    pub(super) fn number_collider(&mut self, id: ComponentId) {
        let store = usize::from(id.store);
        if self.collider_numbers.numbers.get(store).is_none_or(|numbers| numbers.len() <= id.slot as usize) {
            let ColliderNumbers { numbers, slots } = Arc::make_mut(&mut self.collider_numbers);
            numbers.resize(numbers.len().max(store + 1), PagedVec::default());
            // A store's new slot is always the one after its last.
            numbers[store].push(slots.len() as u32);
            slots.push((id.store, id.slot));
        }
    }

    /// What the collision index calls those of an object's colliders that have these properties.
    pub(crate) fn collision_class(&mut self, object: Obj, layer: &str, ignores: &[String], is_trigger: bool) -> usize {
        let is_unheard = is_trigger && !self.hears_triggers(object);
        self.collision.class(&self.content.project, layer, ignores, is_trigger, is_unheard)
    }

    pub(super) fn hears_triggers(&self, object: Obj) -> bool {
        self.object_state(object).summary.hears_triggers
    }

    /// The number in the collision index of a component with [`Role::COLLIDER`](crate::Role::COLLIDER).
    #[inline]
    pub(crate) fn collider_number(&self, id: ComponentId) -> u32 {
        self.collider_numbers.of(id)
    }

    /// The component that has a number in the collision index.
    #[inline]
    pub(crate) fn numbered_collider(&self, number: u32) -> ComponentId {
        let (store, slot) = self.collider_numbers.slot(number);
        self.stores.id_at(store, slot)
    }
}
