//! Components, stored densely by type.

use std::{
    any::{Any, TypeId},
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::{
    Component, ComponentId, Obj, Registry,
    dispatch::{Hooks, HooksOf},
    schedule::ScheduleEntry,
    states::{States, stale_handle},
};
use crate::{content::ComponentTemplate, paged::PagedVec, schema::Role};

/// A short stand-in for a `TypeId`, which the compiler works out, so that finding a type compares one word.
/// It differs between builds, and so is never hashed or saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TypeTag(u32);

impl TypeTag {
    #[inline]
    pub fn of<T: 'static>() -> Self {
        Self::from_id(TypeId::of::<T>())
    }

    #[inline]
    pub fn from_id(id: TypeId) -> Self {
        Self(FxBuildHasher.hash_one(id) as u32)
    }
}

/// How far a component has come in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Status {
    Attached,
    Started,
    /// Gone, but still readable by those who are yet to hear of it.
    Removed,
    /// Its slot can be used again.
    Free,
}

/// What every component has, whatever its type.
#[derive(Clone)]
pub(super) struct ComponentInfo {
    pub generation: u32,
    pub object: Obj,
    pub key: Arc<str>,
    /// Equal components share one value.
    pub settings: Arc<dyn Any + Send + Sync>,
    /// Only [`Stores::set_enabled`] may change it.
    pub enabled: bool,
    pub update_order: i32,
    pub status: Status,
    /// Whether the game has changed its settings, which makes them part of the state.
    pub is_changed_in_play: bool,
    pub scheduled: Option<ScheduleEntry>,
}

impl ComponentInfo {
    #[inline]
    pub fn is_attached(&self) -> bool {
        matches!(self.status, Status::Attached | Status::Started)
    }
}

/// What a store knows of its slots, apart from their states.
#[derive(Clone, Default)]
struct Slots {
    infos: PagedVec<ComponentInfo>,
    free: triomphe::Arc<Vec<u32>>,
}

/// The components of one type.
#[derive(Clone)]
pub(super) struct Store {
    pub tag: TypeTag,
    pub role: Role,
    pub hooks: &'static dyn Hooks,
    /// Whether any of its components has ever been disabled. Until then, finding one that is enabled need not look.
    pub has_had_disabled: bool,
    /// Made when the type is first used, so that a clone pays nothing for the types that a game leaves out.
    data: Option<(Slots, States)>,
}

impl Store {
    pub fn empty<C: Component>() -> Self {
        Self {
            tag: TypeTag::of::<C>(),
            role: C::ROLE,
            hooks: HooksOf::<C>::INSTANCE,
            has_had_disabled: false,
            data: None,
        }
    }

    /// What each slot holds, free ones too.
    #[inline]
    pub fn infos(&self) -> impl Iterator<Item = &ComponentInfo> {
        self.pages_of_infos().flatten()
    }

    #[inline]
    pub fn pages_of_infos(&self) -> impl Iterator<Item = &[ComponentInfo]> {
        self.data.iter().flat_map(|(slots, _)| slots.infos.pages())
    }

    #[inline]
    pub fn info_at(&self, slot: u32) -> Option<&ComponentInfo> {
        self.data.as_ref()?.0.infos.get(slot as usize)
    }

    pub fn slot_count(&self) -> usize {
        self.data.as_ref().map_or(0, |(slots, _)| slots.infos.len())
    }

    /// How many slots are not free.
    pub fn count(&self) -> usize {
        self.data.as_ref().map_or(0, |(slots, _)| slots.infos.len() - slots.free.len())
    }

    /// The first slot from one on whose state passes a test.
    #[inline]
    pub fn find_slot<C: Component>(&self, first: usize, test: impl Fn(&C::State) -> bool) -> Option<usize> {
        self.data.as_ref()?.1.find_slot::<C>(first, test)
    }

    pub fn is_used(&self) -> bool {
        self.data.is_some()
    }

    fn data_mut(&mut self) -> (&mut Slots, &mut States) {
        let (slots, states) = self.data.get_or_insert_with(|| (Slots::default(), self.hooks.new_states()));
        (slots, states)
    }
}

/// The store of each registered type, in the order of the registry.
#[derive(Clone)]
pub(super) struct Stores(Vec<Store>);

impl Stores {
    pub fn new(registry: &Registry) -> Self {
        Self(registry.stores.clone())
    }

    /// Each store with its index.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u16, &Store)> {
        (0..).zip(&self.0)
    }

    #[inline]
    pub fn get(&self, index: u16) -> &Store {
        &self.0[usize::from(index)]
    }

    #[inline]
    pub fn get_mut(&mut self, index: u16) -> &mut Store {
        &mut self.0[usize::from(index)]
    }

    /// The components of one store, if there is one, that are on an object.
    #[inline]
    pub fn attached(&self, store: Option<u16>) -> impl Iterator<Item = (ComponentId, &ComponentInfo)> {
        store.into_iter().flat_map(|store| {
            let attached = self.get(store).infos().enumerate().filter(|(_, info)| info.is_attached());
            attached
                .map(move |(slot, info)| (ComponentId { store, slot: slot as u32, generation: info.generation }, info))
        })
    }

    /// The component that is in a slot now.
    #[inline]
    pub fn id_at(&self, store: u16, slot: u32) -> ComponentId {
        let id = ComponentId { store, slot, generation: 0 };
        ComponentId { generation: self.slot_info(id).generation, ..id }
    }

    /// What a slot holds now, whatever the generation of the id.
    #[inline]
    pub fn slot_info(&self, id: ComponentId) -> &ComponentInfo {
        let Some((slots, _)) = &self.get(id.store).data else { stale_handle() };
        &slots.infos[id.slot as usize]
    }

    #[inline]
    pub fn info(&self, id: ComponentId) -> &ComponentInfo {
        let info = self.slot_info(id);
        if info.generation == id.generation { info } else { stale_handle() }
    }

    #[inline(always)]
    pub fn state<C: Component>(&self, id: ComponentId) -> &C::State {
        let Some((_, states)) = &self.get(id.store).data else { stale_handle() };
        states.get::<C>(id)
    }

    #[inline(always)]
    pub fn state_mut<C: Component>(&mut self, id: ComponentId) -> &mut C::State {
        let Some((_, states)) = &mut self.get_mut(id.store).data else { stale_handle() };
        states.all_mut::<C>().into_state(id)
    }

    /// Gives a store other states and returns its own, unless it has never been used.
    #[inline]
    pub fn replace_states(&mut self, store: u16, states: States) -> Option<States> {
        self.get_mut(store).data.as_mut().map(|(_, own)| std::mem::replace(own, states))
    }

    pub fn info_mut(&mut self, id: ComponentId) -> &mut ComponentInfo {
        &mut self.get_mut(id.store).data_mut().0.infos[id.slot as usize]
    }

    pub fn set_enabled(&mut self, id: ComponentId, enabled: bool) {
        self.info_mut(id).enabled = enabled;
        self.get_mut(id.store).has_had_disabled |= !enabled;
    }

    pub fn insert(&mut self, store: u16, object: Obj, template: &ComponentTemplate) -> ComponentId {
        self.get_mut(store).has_had_disabled |= !template.enabled;
        let hooks = self.get(store).hooks;
        let (slots, states) = self.get_mut(store).data_mut();
        let mut info = ComponentInfo {
            generation: 0,
            object,
            key: template.key.clone(),
            settings: template.any_settings(),
            enabled: template.enabled,
            update_order: template.update_order,
            status: Status::Attached,
            is_changed_in_play: false,
            scheduled: None,
        };
        let slot = match triomphe::Arc::make_mut(&mut slots.free).pop() {
            Some(slot) => {
                let free = &mut slots.infos[slot as usize];
                info.generation = free.generation;
                *free = info;
                slot
            }
            None => {
                slots.infos.push(info);
                slots.infos.len() as u32 - 1
            }
        };
        let id = ComponentId { store, slot, generation: slots.infos[slot as usize].generation };
        hooks.reset_state(states, id, Some(template));
        id
    }

    pub fn free(&mut self, id: ComponentId) {
        let hooks = self.get(id.store).hooks;
        let (slots, states) = self.get_mut(id.store).data_mut();
        let info = &mut slots.infos[id.slot as usize];
        info.generation = info.generation.wrapping_add(1);
        info.status = Status::Free;
        hooks.reset_state(states, ComponentId { generation: info.generation, ..id }, None);
        triomphe::Arc::make_mut(&mut slots.free).push(id.slot);
    }

    pub fn unshare(&mut self) {
        for store in self.0.iter_mut().filter(|store| store.is_used()) {
            let hooks = store.hooks;
            let (slots, states) = store.data_mut();
            hooks.unshare_states(states);
            for slot in 0..slots.infos.len() {
                let info = &mut slots.infos[slot];
                info.settings = hooks.copy_settings(&*info.settings);
            }
        }
    }
}
