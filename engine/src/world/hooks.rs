//! The bridge from a component of unknown type to the methods of its [`Component`] implementation.

use std::{marker::PhantomData, sync::Arc};

use serde_json::Value;

use super::{
    Component, Contact, Event, World,
    hash::Hasher,
    schedule::Task,
    store::{Part, Stage},
};
use crate::{
    content::ComponentTemplate,
    draw::DrawList,
    profile::{self, Heading},
};

#[derive(Clone, Copy)]
pub(crate) enum Hook<'a> {
    Refresh,
    Start,
    Trigger(Contact),
    Event(&'a Event),
    /// The designer changed the first template into the second.
    Edit(&'a ComponentTemplate, &'a ComponentTemplate),
}

/// What a component asks of the tick.
pub(crate) struct Wishes {
    pub updates: bool,
    pub goes_first: bool,
    pub hears_stays: bool,
}

pub(crate) trait Hooks: Sync {
    fn name(&self) -> &'static str;
    fn call(&self, world: &mut World, slot: u32, hook: Hook);
    fn update(&self, world: &mut World, tasks: &[Task]);
    fn wishes(&self, world: &World, slot: u32) -> Wishes;
    fn draw(&self, world: &World, list: &mut DrawList);
    fn hash(&self, world: &World, slot: u32, hasher: &mut Hasher);
    fn state(&self, world: &World, slot: u32) -> Value;
    fn settings(&self, world: &World, slot: u32) -> Value;
    fn set(&self, world: &mut World, slot: u32, field: &str, value: Value) -> serde_json::Result<()>;
}

pub(crate) struct HooksOf<C>(pub PhantomData<fn() -> C>);

impl<C: Component> Hooks for HooksOf<C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn call(&self, world: &mut World, slot: u32, hook: Hook) {
        let _span = profile::span(Heading::Component, C::NAME, 1);
        let store = world.stores.of::<C>();
        let (me, settings) = (store.handle(slot), store.settings[slot as usize].clone());
        match hook {
            Hook::Refresh => settings.refresh(world, me),
            Hook::Start => settings.start(world, me),
            Hook::Trigger(contact) => settings.on_trigger(world, me, contact),
            Hook::Event(event) => settings.on_event(world, me, event),
            Hook::Edit(old, new) => {
                let (Some(old), Ok(new)) = (old.settings::<C>(), new.settings.clone().downcast::<C>()) else { return };
                let merged = if *settings == *old { new } else { merge(&*settings, old, &new).map_or(new, Arc::new) };
                Arc::make_mut(&mut world.stores.of_mut::<C>().settings)[slot as usize] = merged.clone();
                merged.edited(world, me, &settings);
            }
        }
    }

    fn update(&self, world: &mut World, tasks: &[Task]) {
        let _span = profile::span(Heading::Component, C::NAME, tasks.len());
        // Neighbours mostly share their settings, so holding on to the last spares a count for each.
        let mut held: Option<Arc<C>> = None;
        for task in tasks {
            let store = world.stores.of::<C>();
            let (meta, settings) = (&store.metas[task.part.slot as usize], &store.settings[task.part.slot as usize]);
            if meta.booking != Some(task.booking) || !world.is_active(meta.object) {
                continue;
            }
            let me = store.handle(task.part.slot);
            held.take_if(|held| !Arc::ptr_eq(held, settings));
            held.get_or_insert_with(|| settings.clone()).update(world, me);
        }
    }

    fn wishes(&self, world: &World, slot: u32) -> Wishes {
        let store = world.stores.of::<C>();
        let (settings, state) = (&store.settings[slot as usize], &store.states[slot as usize]);
        Wishes {
            updates: settings.updates(state),
            goes_first: settings.goes_first(),
            hears_stays: settings.hears_stays(state),
        }
    }

    fn draw(&self, world: &World, list: &mut DrawList) {
        C::draw_all(world, list);
    }

    fn hash(&self, world: &World, slot: u32, hasher: &mut Hasher) {
        let (store, slot) = (world.stores.of::<C>(), slot as usize);
        let meta = &store.metas[slot];
        hasher.add(&(meta.enabled, meta.order, &store.states[slot], meta.altered.then(|| &*store.settings[slot])));
    }

    fn state(&self, world: &World, slot: u32) -> Value {
        serde_json::to_value(&world.stores.of::<C>().states[slot as usize]).unwrap_or_default()
    }

    fn settings(&self, world: &World, slot: u32) -> Value {
        serde_json::to_value(&*world.stores.of::<C>().settings[slot as usize]).unwrap_or_default()
    }

    fn set(&self, world: &mut World, slot: u32, field: &str, value: Value) -> serde_json::Result<()> {
        let mut fields = self.settings(world, slot);
        fields[field] = value;
        let (new, store) = (serde_json::from_value::<C>(fields)?, world.stores.of_mut::<C>());
        let new = Arc::new(new);
        let old = std::mem::replace(&mut Arc::make_mut(&mut store.settings)[slot as usize], new.clone());
        Arc::make_mut(&mut store.metas)[slot as usize].altered = true;
        if store.metas[slot as usize].stage == Stage::Started {
            new.edited(world, world.stores.of::<C>().handle(slot), &old);
        }
        Ok(())
    }
}

/// The settings that the game has changed, with the fields that the designer has changed on top.
fn merge<C: Component>(current: &C, old: &C, new: &C) -> Option<C> {
    let [mut current, old, new] =
        [current, old, new].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    for (field, value) in new.as_object()?.iter().filter(|(field, value)| old[field] != **value) {
        current[field] = value.clone();
    }
    serde_json::from_value(current).ok()
}

impl World {
    pub(crate) fn hooks(&self, part: Part) -> &'static dyn Hooks {
        self.stores.any(part.kind).hooks()
    }

    pub(crate) fn call(&mut self, part: Part, hook: Hook) {
        self.hooks(part).call(self, part.slot, hook);
    }

    fn is_listening(&self, part: Part) -> bool {
        let meta = self.stores.meta(part);
        meta.enabled && meta.stage == Stage::Started
    }

    /// Calls a hook on each of an object's components that has started and is enabled.
    pub(crate) fn notify(&mut self, object: super::Obj, hook: Hook) {
        for part in self.info(object).parts.clone() {
            if self.is_listening(part) {
                self.call(part, hook);
            }
        }
    }

    pub(crate) fn hears_stays(&self, object: super::Obj) -> bool {
        let hears = |part: &Part| self.is_listening(*part) && self.hooks(*part).wishes(self, part.slot).hears_stays;
        self.info(object).parts.iter().any(hears)
    }

    pub(crate) fn draw_components(&self, list: &mut DrawList) {
        self.stores.kinds().for_each(|kind| self.stores.any(kind).hooks().draw(self, list));
    }
}
