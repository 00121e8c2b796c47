//! The states of the components of one type.

use std::ops::{Index, IndexMut};

use any_vec::{AnyVec, traits::Cloneable};
use triomphe::Arc;

use super::{Component, ComponentId, Handle};
use crate::paged::PagedVec;

/// A tick reaches for a state many times for each object, and this checks its type without the virtual call of a
/// `dyn Any`.
type AnyItems = AnyVec<dyn Cloneable + Send + Sync>;

/// A state, with the generation of the component that it belongs to.
#[derive(Clone)]
struct Entry<S> {
    generation: u32,
    state: S,
}

type EntryOf<C> = Entry<<C as Component>::State>;

/// States by slot, kept as [`Component::IS_STATE_SHARED`] says.
#[derive(Clone)]
pub(super) enum States {
    /// The entries.
    Owned(AnyItems),
    /// One item, which is a [`PagedVec`] of the entries.
    Shared(Arc<AnyItems>),
    /// They are [lent out](super::World::with_states).
    Lent,
}

#[inline]
fn typed<T: 'static>(items: &AnyItems) -> &[T] {
    items.downcast_ref::<T>().map_or_else(|| stale_handle(), |items| items.as_slice())
}

#[inline]
fn typed_mut<T: 'static>(items: &mut AnyItems) -> &mut [T] {
    items.downcast_mut::<T>().map_or_else(|| stale_handle(), |mut items| items.as_mut_slice())
}

#[inline]
fn state_of<S>(entry: Option<&Entry<S>>, id: ComponentId) -> &S {
    entry.filter(|entry| entry.generation == id.generation).map_or_else(|| stale_handle(), |entry| &entry.state)
}

impl States {
    pub fn new<C: Component>() -> Self {
        if !C::IS_STATE_SHARED {
            return Self::Owned(AnyVec::new::<EntryOf<C>>());
        }
        let mut items = AnyVec::new::<PagedVec<EntryOf<C>>>();
        items.downcast_mut().expect("it was made for this type").push(PagedVec::<EntryOf<C>>::default());
        Self::Shared(Arc::new(items))
    }

    #[inline]
    fn entry<C: Component>(&self, slot: usize) -> Option<&EntryOf<C>> {
        // The guards leave the compiler one arm for each type.
        match self {
            Self::Owned(items) if !C::IS_STATE_SHARED => typed(items).get(slot),
            Self::Shared(items) if C::IS_STATE_SHARED => typed::<PagedVec<_>>(items)[0].get(slot),
            _ => stale_handle(),
        }
    }

    #[inline]
    pub fn get<C: Component>(&self, id: ComponentId) -> &C::State {
        state_of(self.entry::<C>(id.slot as usize), id)
    }

    /// The first slot from one on whose state passes a test. It may be free.
    #[inline]
    pub fn find_slot<C: Component>(&self, first: usize, test: impl Fn(&C::State) -> bool) -> Option<usize> {
        let entries = (first..).map_while(|slot| Some((slot, self.entry::<C>(slot)?)));
        entries.filter(|(_, entry)| test(&entry.state)).map(|(slot, _)| slot).next()
    }

    #[inline]
    pub fn all_mut<C: Component>(&mut self) -> StatesMut<'_, C> {
        match self {
            Self::Owned(items) if !C::IS_STATE_SHARED => StatesMut { owned: typed_mut(items), shared: None },
            Self::Shared(items) if C::IS_STATE_SHARED => {
                StatesMut { owned: &mut [], shared: typed_mut(Arc::make_mut(items)).first_mut() }
            }
            _ => stale_handle(),
        }
    }

    /// Fills a slot that is free, or the one after the last.
    pub fn put<C: Component>(&mut self, id: ComponentId, state: C::State) {
        let entry = Entry { generation: id.generation, state };
        if let Some(free) = self.all_mut::<C>().into_entry(id.slot as usize) {
            *free = entry;
        } else if let Self::Owned(items) = self {
            items.downcast_mut().expect("a state goes to the store of its own type").push(entry);
        } else if let Some(entries) = self.all_mut::<C>().shared {
            entries.push(entry);
        }
    }

    pub fn unshare<C: Component>(&mut self) {
        if let Some(entries) = self.all_mut::<C>().shared {
            entries.unshare();
        }
    }
}

/// The states of all components of one type, indexed by their handles. [`World::with_states`](super::World::with_states)
/// gives it.
pub struct StatesMut<'a, C: Component> {
    owned: &'a mut [EntryOf<C>],
    shared: Option<&'a mut PagedVec<EntryOf<C>>>,
}

impl<'a, C: Component> StatesMut<'a, C> {
    pub(super) fn empty() -> Self {
        Self { owned: &mut [], shared: None }
    }

    #[inline]
    fn into_entry(self, slot: usize) -> Option<&'a mut EntryOf<C>> {
        if C::IS_STATE_SHARED {
            self.shared.filter(|entries| slot < entries.len()).map(|entries| &mut entries[slot])
        } else {
            self.owned.get_mut(slot)
        }
    }

    #[inline]
    pub(super) fn into_state(self, id: ComponentId) -> &'a mut C::State {
        match self.into_entry(id.slot as usize) {
            Some(entry) if entry.generation == id.generation => &mut entry.state,
            _ => stale_handle(),
        }
    }
}

impl<C: Component> Index<Handle<C>> for StatesMut<'_, C> {
    type Output = C::State;

    #[inline]
    fn index(&self, handle: Handle<C>) -> &C::State {
        let slot = handle.slot() as usize;
        let entry = match C::IS_STATE_SHARED {
            true => self.shared.as_ref().and_then(|entries| entries.get(slot)),
            false => self.owned.get(slot),
        };
        state_of(entry, handle.id())
    }
}

impl<C: Component> IndexMut<Handle<C>> for StatesMut<'_, C> {
    #[inline]
    fn index_mut(&mut self, handle: Handle<C>) -> &mut C::State {
        StatesMut::<C> { owned: self.owned, shared: self.shared.as_deref_mut() }.into_state(handle.id())
    }
}

/// Apart from the accessors, which are then small enough to be inlined.
#[cold]
pub(super) fn stale_handle() -> ! {
    panic!("this component was removed in an earlier tick, or its state is lent out by `with_states`")
}
