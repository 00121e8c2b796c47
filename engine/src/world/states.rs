//! The states of the components of one type.

use any_vec::{AnyVec, traits::Cloneable};
use triomphe::Arc;

use super::{Component, ComponentId};

/// A tick reaches for a state many times for each object, and this checks its type without the virtual call of a
/// `dyn Any`.
type Entries = AnyVec<dyn Cloneable + Send + Sync>;

/// A state, with the generation of the component that it belongs to.
#[derive(Clone)]
struct Entry<S> {
    generation: u32,
    state: S,
}

/// States by slot, kept as [`Component::IS_STATE_SHARED`] says.
#[derive(Clone)]
pub(super) enum States {
    Owned(Entries),
    /// Triomphe's `Arc` finds that it is unique without the atomic exchange of the standard one.
    Shared(Arc<Entries>),
}

impl States {
    pub fn new<C: Component>() -> Self {
        let entries = AnyVec::new::<Entry<C::State>>();
        if C::IS_STATE_SHARED { Self::Shared(Arc::new(entries)) } else { Self::Owned(entries) }
    }

    #[inline(always)]
    pub fn get<C: Component>(&self, id: ComponentId) -> &C::State {
        // The guards leave the compiler one arm for each type.
        let entries = match self {
            Self::Owned(entries) if !C::IS_STATE_SHARED => entries,
            Self::Shared(entries) if C::IS_STATE_SHARED => entries,
            _ => stale_handle(),
        };
        let Some(entries) = entries.downcast_ref::<Entry<C::State>>() else { stale_handle() };
        match entries.as_slice().get(id.slot as usize) {
            Some(entry) if entry.generation == id.generation => &entry.state,
            _ => stale_handle(),
        }
    }

    #[inline(always)]
    pub fn get_mut<C: Component>(&mut self, id: ComponentId) -> &mut C::State {
        let Some(mut entries) = self.entries_mut::<C>().downcast_mut::<Entry<C::State>>() else { stale_handle() };
        match entries.as_mut_slice().get_mut(id.slot as usize) {
            Some(entry) if entry.generation == id.generation => &mut entry.state,
            _ => stale_handle(),
        }
    }

    /// Fills a slot that is free, or the one after the last.
    pub fn put<C: Component>(&mut self, id: ComponentId, state: C::State) {
        let mut entries = self.entries_mut::<C>().downcast_mut().expect("a state goes to the store of its own type");
        let entry = Entry { generation: id.generation, state };
        match entries.get_mut(id.slot as usize) {
            Some(free) => *free = entry,
            None => entries.push(entry),
        }
    }

    #[inline(always)]
    fn entries_mut<C: Component>(&mut self) -> &mut Entries {
        match self {
            Self::Owned(entries) if !C::IS_STATE_SHARED => entries,
            Self::Shared(entries) if C::IS_STATE_SHARED => Arc::make_mut(entries),
            _ => stale_handle(),
        }
    }

    pub fn unshare(&mut self) {
        if let Self::Shared(entries) = self {
            Arc::make_mut(entries);
        }
    }
}

/// Apart from the accessors, which are then small enough to be inlined.
#[cold]
pub(super) fn stale_handle() -> ! {
    panic!("this component was removed in an earlier tick")
}
