//! Adding, starting and removing components, and freeing what has been removed.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::{
    Component, ComponentId, Handle, Obj, World,
    dispatch::HookCall,
    objects::ComponentList,
    store::{Status, TypeTag},
};
use crate::{content::ComponentTemplate, log::Level, schema::Role};

/// How many components may start because others have, before that counts as an endless loop.
const MAX_CHAINED_STARTS: usize = 200_000;

/// Components and objects on their way in or out.
#[derive(Clone, Debug, Default)]
pub(super) struct Lifecycle {
    pub waiting_to_start: VecDeque<ComponentId>,
    /// Set while components must not start, such as while a script runs.
    pub are_starts_deferred: bool,
    /// How often [`Stage::Contacts`] has run. What is removed stays readable until it has run once more, so that
    /// listeners can read both sides of its exits.
    pub contact_rounds: u64,
    /// Each with the round in which it was removed.
    pub removed_components: Vec<(u64, ComponentId)>,
    pub removed_objects: Vec<(u64, Obj)>,
    /// The objects to destroy once their components have heard of the events so far.
    pub to_destroy: Vec<Obj>,
}

impl World {
    /// Adds a component to an object and starts it. Logs an error if its type is not registered.
    pub fn add<C: Component>(&mut self, object: Obj, settings: C) -> Option<Handle<C>> {
        self.add_from_template(object, &ComponentTemplate::new(settings)).map(Handle::new)
    }

    pub(super) fn add_from_template(&mut self, object: Obj, template: &ComponentTemplate) -> Option<ComponentId> {
        if !self.exists(object) {
            return None;
        }
        let id = self.attach(object, template)?;
        self.stores.info_mut(id).is_changed_in_play = true;
        self.refresh(id);
        self.refresh_siblings_of(id);
        self.start_waiting();
        Some(id)
    }

    /// Removes a component.
    pub fn remove<C: Component>(&mut self, handle: Handle<C>) {
        if self.holds(handle) {
            self.detach(handle.id());
        }
    }

    pub(super) fn attach(&mut self, object: Obj, template: &ComponentTemplate) -> Option<ComponentId> {
        let (tag, id) = self.store_component(object, template)?;
        let heard_triggers = self.hears_triggers(object);
        self.change_components_of(object, |components| components.push((tag, id)));
        if self.hears_triggers(object) != heard_triggers {
            let colliders = self.components_with_role(object, Role::COLLIDER).filter(|other| *other != id);
            for collider in colliders.collect::<SmallVec<[_; 4]>>() {
                self.refresh(collider);
            }
        }
        Some(id)
    }

    /// Makes a component that its object does not list yet.
    pub(super) fn store_component(
        &mut self,
        object: Obj,
        template: &ComponentTemplate,
    ) -> Option<(TypeTag, ComponentId)> {
        let tag = TypeTag::from_id(template.settings_type());
        let Some(store) = self.registry.store_index(tag) else {
            self.log_once(Level::Error, "world", format!("the component {} is not registered", template.key));
            return None;
        };
        let id = self.stores.insert(store, object, template);
        if self.stores.get(store).role.has(Role::COLLIDER) {
            self.number_collider(id);
        }
        Some((tag, id))
    }

    pub(super) fn detach(&mut self, id: ComponentId) {
        let object = self.stores.info(id).object;
        self.change_components_of(object, |components| components.retain(|(_, other)| *other != id));
        self.mark_removed(id);
        self.refresh_siblings_of(id);
    }

    /// Refreshes the components that [keep their siblings](Component::KEEPS_SIBLINGS), after one has come or gone.
    pub(super) fn refresh_siblings_of(&mut self, id: ComponentId) {
        for (_, sibling) in self.info(self.stores.info(id).object).copy_of_components() {
            if sibling != id && self.hooks(sibling).keeps_siblings() {
                self.refresh(sibling);
            }
        }
    }

    pub(super) fn change_components_of(&mut self, object: Obj, change: impl FnOnce(&mut ComponentList)) {
        let index = self.index(object);
        let info = &mut self.object_infos[index];
        change(&mut info.components);
        let role_of = |id: ComponentId| self.stores.get(id.store).role;
        let summary = &mut self.object_states[index].summary;
        summary.role = info.component_ids().map(role_of).fold(Role::NONE, Role::with);
        summary.hears_triggers |= info.component_ids().any(|id| self.stores.get(id.store).hooks.hears_triggers());
        let mut colliding = info.component_ids().filter(|id| role_of(*id).has(Role::COLLIDER.with(Role::TILE_LAYER)));
        let only = colliding.next().filter(|id| role_of(*id).has(Role::COLLIDER) && colliding.next().is_none());
        summary.only_collider = only.and_then(|id| std::num::NonZeroU32::new(self.collider_numbers.of(id) + 1));
    }

    pub(super) fn mark_removed(&mut self, id: ComponentId) {
        self.stores.info_mut(id).status = Status::Removed;
        self.refresh(id);
        self.lifecycle.removed_components.push((self.lifecycle.contact_rounds, id));
    }

    pub(super) fn free_removed(&mut self) {
        let round = if self.is_playing() { self.lifecycle.contact_rounds } else { u64::MAX };
        let due = self.lifecycle.removed_components.partition_point(|(removed, _)| *removed < round);
        for (_, id) in self.lifecycle.removed_components.drain(..due) {
            self.stores.free(id);
        }
        let due = self.lifecycle.removed_objects.partition_point(|(removed, _)| *removed < round);
        for (_, object) in self.lifecycle.removed_objects.drain(..due).collect::<Vec<_>>() {
            self.free_object(object);
        }
    }

    pub(super) fn refresh_object(&mut self, object: Obj) {
        for (_, id) in self.info(object).copy_of_components() {
            self.refresh(id);
        }
    }

    /// Calls [`Component::refresh`], and brings up to date all that the world derives from the component.
    pub(super) fn refresh(&mut self, id: ComponentId) {
        self.call_hook(id, HookCall::Refresh);
        let info = self.stores.info(id);
        let (object, is_ready) = (info.object, info.enabled && info.status == Status::Attached);
        // Its settings may be others now, which would end its batch.
        self.schedule.has_changed |= info.scheduled.is_some();
        if self.stores.get(id.store).role.has(super::culling::CULLED) {
            self.note_pictures_changed(object);
        } else {
            self.note_pictures_moved(object);
        }
        if is_ready && self.is_playing() {
            self.lifecycle.waiting_to_start.push_back(id);
        }
        self.subscribe(id);
    }

    /// Arranges for the hooks that a component wants.
    fn subscribe(&mut self, id: ComponentId) {
        let wanted = self.hooks(id).wanted(self, id);
        self.schedule_as_wanted(id, &wanted);
        if wanted.hears_stays {
            let colliders = self.components_with_role(self.stores.info(id).object, Role::COLLIDER);
            for collider in colliders.collect::<SmallVec<[_; 4]>>() {
                self.collision.listen_for_stays(self.collider_number(collider));
            }
        }
    }

    /// Starts the components that are ready to, in the order of their objects.
    pub(crate) fn start_waiting(&mut self) {
        if self.lifecycle.are_starts_deferred || self.lifecycle.waiting_to_start.is_empty() {
            return;
        }
        // Components that a `start` adds go next. Recursion could overflow on a long chain, hence the explicit stack.
        let mut stack = Vec::new();
        let mut starts_left = self.lifecycle.waiting_to_start.len() + MAX_CHAINED_STARTS;
        self.lifecycle.are_starts_deferred = true;
        loop {
            let mut waiting = Vec::from(std::mem::take(&mut self.lifecycle.waiting_to_start));
            crate::sorting::sort_by_key(&mut waiting, |id| self.sort_key(self.stores.info(*id).object));
            stack.extend(waiting.into_iter().rev());
            let Some(id) = stack.pop() else { break };
            let info = self.stores.info(id);
            if !info.enabled || info.status != Status::Attached {
                continue;
            }
            self.stores.info_mut(id).status = Status::Started;
            if starts_left == 0 {
                let text = "objects keep making more as they start; the rest were not started";
                self.log_once(Level::Error, "world", text);
                continue;
            }
            starts_left -= 1;
            self.call_hook(id, HookCall::Start);
            self.subscribe(id);
        }
        self.lifecycle.are_starts_deferred = false;
    }

    /// Runs `work`, and only then starts the components that it added or enabled.
    pub fn deferring_starts<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let were_deferred = std::mem::replace(&mut self.lifecycle.are_starts_deferred, true);
        let result = work(self);
        self.lifecycle.are_starts_deferred = were_deferred;
        self.start_waiting();
        result
    }
}
