//! Updating many components of one type in one loop.

use std::{any::Any, marker::PhantomData, sync::Arc};

use super::{Component, Handle, Obj, StatesMut, World, schedule::ScheduledUpdate, states::States, store::TypeTag};

/// Batches are numbered from 1.
const NO_BATCH: u32 = 0;

/// Components of one type that update one after the other and have the same settings, as those from one prefab do.
/// [`Component::update_batch`] gets it.
pub struct Batch<'a, C> {
    /// It may go on past the end of the batch.
    pub(super) updates: &'a [ScheduledUpdate],
    number: u32,
    settings: &'a Arc<dyn Any + Send + Sync>,
    component_type: PhantomData<fn() -> C>,
}

impl<'a, C> Batch<'a, C> {
    /// The batch that begins with the first of some updates, which has these settings.
    pub(super) fn new(updates: &'a [ScheduledUpdate], settings: &'a Arc<dyn Any + Send + Sync>) -> Self {
        Self { updates, number: updates[0].batch, settings, component_type: PhantomData }
    }

    /// The next component and its object. It leaves out any that an earlier one has removed or switched off.
    #[inline]
    pub fn next(&mut self, world: &World) -> Option<(Handle<C>, Obj)> {
        loop {
            let (update, rest) = self.updates.split_first().filter(|(update, _)| update.batch == self.number)?;
            let Some(is_scheduled) =
                (if world.schedule.has_changed { is_due(world, update, self.settings) } else { Some(true) })
            else {
                self.number = NO_BATCH;
                return None;
            };
            self.updates = rest;
            if is_scheduled && world.is_active(update.object) {
                return Some((Handle::new(update.component), update.object));
            }
        }
    }

    /// Whether it is sure that [`Self::next`] has no more to give.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.updates.first().is_none_or(|update| update.batch != self.number)
    }
}

/// Whether an update is still scheduled, unless its component has other settings by now.
fn is_due(world: &World, update: &ScheduledUpdate, settings: &Arc<dyn Any + Send + Sync>) -> Option<bool> {
    let info = world.stores.slot_info(update.component);
    Arc::ptr_eq(&info.settings, settings).then_some(info.scheduled == Some(update.entry))
}

impl World {
    /// Lends out the states of one type, so that `work` can change them while it reads the rest of the world. Meanwhile
    /// [`Self::state`] panics for that type.
    #[inline]
    pub fn with_states<C: Component, T>(&mut self, work: impl FnOnce(&Self, StatesMut<C>) -> T) -> T {
        self.lend_states(|world, states| work(world, states))
    }

    /// The same for two types, such as a controller and the body that it steers.
    #[inline]
    pub fn with_states_of_both<A: Component, B: Component, T>(
        &mut self,
        work: impl FnOnce(&Self, StatesMut<A>, StatesMut<B>) -> T,
    ) -> T {
        self.lend_states(|world, first| world.with_states(|world, second| work(world, first, second)))
    }

    #[inline]
    fn lend_states<C: Component, T>(&mut self, work: impl FnOnce(&mut Self, StatesMut<C>) -> T) -> T {
        let store = self.registry.store_index(TypeTag::of::<C>());
        let mut lent = store.and_then(|store| self.stores.replace_states(store, States::Lent));
        let result = work(self, lent.as_mut().map_or_else(StatesMut::empty, States::all_mut));
        if let Some((store, states)) = store.zip(lent) {
            self.stores.replace_states(store, states);
        }
        result
    }
}
