//! Adding, reading, changing and removing components, and their life cycle.

use std::{any::TypeId, collections::VecDeque, sync::Arc};

use serde_json::Value;

use super::{
    Component, Handle, Hook, Obj, World,
    store::{Firsts, Part, Stage},
};
use crate::{content::ComponentTemplate, log::Level, physics};

/// How many components may start because others have, before they are taken to be going in circles.
const MOST_CHAINED_STARTS: usize = 200_000;

/// Components and objects on their way in or out.
#[derive(Clone, Debug, Default)]
pub(super) struct Life {
    waiting: VecDeque<Part>,
    /// Set while a script has the world, since another cannot start inside it.
    starts_held: bool,
    /// Counts the times that triggers have fired. What is removed lasts until they have fired once more, so that
    /// listeners can read both sides of its exits.
    pub round: u64,
    parts: Vec<(u64, Part)>,
    pub objects: Vec<(u64, Obj)>,
    /// Objects that have died, and are destroyed once their components have heard so.
    pub doomed: Vec<Obj>,
    /// Whether components are hearing of events, as opposed to updating or meeting triggers.
    pub is_delivering: bool,
}

impl World {
    /// An object's first component of a type.
    #[inline(always)]
    pub fn get<C: Component>(&self, object: Obj) -> Option<Handle<C>> {
        match self.info(object).firsts.slot(self.stores.kind(TypeId::of::<C>())?) {
            Some(first) => Some(self.stores.of().handle(first?)),
            None => self.all_on(object).next(),
        }
    }

    /// An object's components of a type.
    #[inline(always)]
    pub fn all_on<C: Component>(&self, object: Obj) -> impl Iterator<Item = Handle<C>> {
        let kind = self.stores.kind(TypeId::of::<C>());
        let parts = self.info(object).parts.iter().filter(move |part| Some(part.kind) == kind);
        parts.map(|part| self.stores.of().handle(part.slot))
    }

    /// An object's first enabled component of a type.
    #[inline(always)]
    pub fn enabled<C: Component>(&self, object: Obj) -> Option<Handle<C>> {
        let first = self.get(object)?;
        if self.is_enabled(first) { Some(first) } else { self.later_enabled(object) }
    }

    #[cold]
    fn later_enabled<C: Component>(&self, object: Obj) -> Option<Handle<C>> {
        self.all_on(object).find(|handle| self.is_enabled(*handle))
    }

    /// Whether an object has a component whose type has this name.
    pub fn has(&self, object: Obj, kind: &str) -> bool {
        self.info(object).parts.iter().any(|part| self.hooks(*part).name() == kind)
    }

    /// Every component of a type, in the order of their objects.
    pub fn all<C: Component>(&self) -> Vec<Handle<C>> {
        let mut all: Vec<_> = self.attached().collect();
        all.sort_by_key(|handle| &self.info(self.owner(*handle)).rank);
        all
    }

    /// How many components of a type there are, running or not. One that has been removed counts until it is unreadable.
    pub fn count<C: Component>(&self) -> usize {
        self.stores.find::<C>().map_or(0, |store| store.count())
    }

    pub(crate) fn attached<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        let metas = self.stores.find::<C>().map_or(&[][..], |store| &store.metas);
        (0..).zip(metas).filter(|(_, meta)| meta.is_attached()).map(|(slot, meta)| Handle::new(slot, meta.generation))
    }

    /// Every [running](Self::is_running) component of a type, in no particular order.
    pub fn running<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        let metas = self.stores.find::<C>().map_or(&[][..], |store| &store.metas);
        let running = (0..).zip(metas).filter(|(_, meta)| self.runs(meta));
        running.map(|(slot, meta)| Handle::new(slot, meta.generation))
    }

    /// The first running component of a type.
    pub fn first<C: Component>(&self) -> Option<Handle<C>> {
        self.running().min_by_key(|handle| &self.info(self.owner(*handle)).rank)
    }

    /// Whether the component has not been removed.
    pub fn holds<C: Component>(&self, handle: Handle<C>) -> bool {
        let meta = self.stores.find::<C>().and_then(|store| store.metas.get(handle.slot as usize));
        meta.is_some_and(|meta| meta.generation == handle.generation && meta.is_attached())
    }

    #[inline(always)]
    fn meta<C: Component>(&self, handle: Handle<C>) -> &super::store::Meta {
        let store = self.stores.of();
        &store.metas[store.index(handle)]
    }

    /// The object that a component is on.
    #[inline(always)]
    pub fn owner<C: Component>(&self, handle: Handle<C>) -> Obj {
        self.meta(handle).object
    }

    /// What edits and overrides call a component.
    pub fn key<C: Component>(&self, handle: Handle<C>) -> &str {
        &self.meta(handle).key
    }

    /// Whether a component is enabled.
    #[inline(always)]
    pub fn is_enabled<C: Component>(&self, handle: Handle<C>) -> bool {
        self.meta(handle).enabled
    }

    /// Whether a component is there and enabled, on an object that is active.
    #[inline(always)]
    pub fn is_running<C: Component>(&self, handle: Handle<C>) -> bool {
        self.runs(self.meta(handle))
    }

    #[inline(always)]
    pub(super) fn runs(&self, meta: &super::store::Meta) -> bool {
        meta.enabled && meta.is_attached() && self.is_active(meta.object)
    }

    /// What the designer set.
    #[inline(always)]
    pub fn settings<C: Component>(&self, handle: Handle<C>) -> &C {
        let store = self.stores.of();
        &store.settings[store.index(handle)]
    }

    /// What changes in play.
    #[inline(always)]
    pub fn state<C: Component>(&self, handle: Handle<C>) -> &C::State {
        let store = self.stores.of();
        &store.states[store.index(handle)]
    }

    /// What changes in play, to change it.
    #[inline(always)]
    pub fn state_mut<C: Component>(&mut self, handle: Handle<C>) -> &mut C::State {
        let store = self.stores.of_mut();
        let index = store.index(handle);
        &mut store.states[index]
    }

    /// The keys of an object's components.
    pub fn keys(&self, object: Obj) -> impl Iterator<Item = &str> {
        self.info(object).parts.iter().map(|part| &*self.stores.meta(*part).key)
    }

    /// The state of the component with this key, as JSON for an inspector.
    pub fn live_state(&self, object: Obj, key: &str) -> Option<Value> {
        let part = self.keyed(object, key)?;
        Some(self.hooks(part).state(self, part.slot))
    }

    pub(super) fn keyed(&self, object: Obj, key: &str) -> Option<Part> {
        self.info(object).parts.iter().copied().find(|part| *self.stores.meta(*part).key == *key)
    }

    /// Changes a component's settings for this run.
    pub fn change<C: Component>(&mut self, handle: Handle<C>, change: impl FnOnce(&mut C)) {
        let part = self.stores.part(handle);
        change(Arc::make_mut(&mut Arc::make_mut(&mut self.stores.of_mut().settings)[part.slot as usize]));
        self.stores.meta_mut(part).altered = true;
        self.refresh(part);
    }

    /// Enables or disables a component. One that has never been enabled starts now.
    pub fn set_enabled<C: Component>(&mut self, handle: Handle<C>, enabled: bool) {
        if self.is_enabled(handle) != enabled {
            let part = self.stores.part(handle);
            self.stores.meta_mut(part).enabled = enabled;
            self.refresh(part);
            self.start_waiting();
        }
    }

    /// Adds a component to an object and starts it. Logs an error if its type is not registered.
    pub fn add<C: Component>(&mut self, object: Obj, settings: C) -> Option<Handle<C>> {
        self.add_template(object, &ComponentTemplate::new(settings)).map(|part| self.stores.of().handle(part.slot))
    }

    pub(super) fn add_template(&mut self, object: Obj, template: &ComponentTemplate) -> Option<Part> {
        let part = self.exists(object).then(|| self.attach(object, template))??;
        self.stores.meta_mut(part).altered = true;
        self.refresh(part);
        self.start_waiting();
        Some(part)
    }

    /// Removes a component.
    pub fn remove<C: Component>(&mut self, handle: Handle<C>) {
        if self.holds(handle) {
            self.detach(self.stores.part(handle));
        }
    }

    pub(super) fn attach(&mut self, object: Obj, template: &ComponentTemplate) -> Option<Part> {
        let Some(kind) = self.stores.kind((*template.settings).type_id()) else {
            self.log_once(Level::Error, "world", format!("the component {} is not registered", template.key));
            return None;
        };
        let part = Part { kind, slot: self.stores.any_mut(kind).insert(object, template)? };
        let info = self.info_mut(object);
        info.parts.push(part);
        info.firsts = Firsts::of(&info.parts);
        Some(part)
    }

    pub(super) fn detach(&mut self, part: Part) {
        let object = self.stores.meta(part).object;
        let info = self.info_mut(object);
        info.parts.retain(|other| *other != part);
        info.firsts = Firsts::of(&info.parts);
        self.retire(part);
    }

    pub(super) fn retire(&mut self, part: Part) {
        self.stores.meta_mut(part).stage = Stage::Removed;
        self.refresh(part);
        self.life.parts.push((self.life.round, part));
    }

    pub(super) fn free_removed(&mut self) {
        let round = if self.playing { self.life.round } else { u64::MAX };
        let due = self.life.parts.partition_point(|(removed, _)| *removed < round);
        for (_, part) in self.life.parts.drain(..due) {
            self.stores.any_mut(part.kind).free(part.slot);
        }
        let due = self.life.objects.partition_point(|(removed, _)| *removed < round);
        for (_, object) in self.life.objects.drain(..due).collect::<Vec<_>>() {
            self.free_object(object);
        }
    }

    pub(super) fn refresh_object(&mut self, object: Obj) {
        self.info(object).parts.clone().into_iter().for_each(|part| self.refresh(part));
    }

    pub(super) fn refresh(&mut self, part: Part) {
        self.call(part, Hook::Refresh);
        self.disturb(self.stores.meta(part).object);
        let meta = self.stores.meta(part);
        if self.playing && meta.enabled && meta.stage == Stage::Attached {
            self.life.waiting.push_back(part);
        }
        self.enlist(part);
    }

    /// Asks a component again whether it wants updates.
    pub(crate) fn reschedule<C: Component>(&mut self, handle: Handle<C>) {
        let part = self.stores.part(handle);
        self.book(part, &self.hooks(part).wishes(self, part.slot));
    }

    fn enlist(&mut self, part: Part) {
        let wishes = self.hooks(part).wishes(self, part.slot);
        self.book(part, &wishes);
        if wishes.hears_stays {
            physics::listen_for_stays(self, self.stores.meta(part).object);
        }
    }

    /// Starts the components that are ready to, in the order of their objects.
    pub(crate) fn start_waiting(&mut self) {
        if self.life.starts_held || self.life.waiting.is_empty() {
            return;
        }
        // What a start adds comes next, by this stack and not the thread's, which a long chain would overflow.
        let (mut stack, mut left) = (Vec::new(), self.life.waiting.len() + MOST_CHAINED_STARTS);
        self.life.starts_held = true;
        loop {
            let mut waiting = Vec::from(std::mem::take(&mut self.life.waiting));
            waiting.sort_by_key(|part| &self.info(self.stores.meta(*part).object).rank);
            stack.extend(waiting.into_iter().rev());
            let Some(part) = stack.pop() else { break };
            let meta = self.stores.meta(part);
            if meta.enabled && meta.stage == Stage::Attached {
                self.stores.meta_mut(part).stage = Stage::Started;
                if left == 0 {
                    self.log_once(
                        Level::Error,
                        "world",
                        "objects keep making more as they start; the rest were not started",
                    );
                    continue;
                }
                left -= 1;
                self.call(part, Hook::Start);
                self.enlist(part);
            }
        }
        self.life.starts_held = false;
    }

    /// Runs `work`, and only then starts the components that it added or enabled.
    pub(crate) fn holding_starts<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = std::mem::replace(&mut self.life.starts_held, true);
        let result = work(self);
        self.life.starts_held = held;
        self.start_waiting();
        result
    }
}
