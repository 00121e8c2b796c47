//! The bridge from a component of unknown type to the methods of its [`Component`] implementation.

use std::{any::Any, marker::PhantomData, sync::Arc};

use glam::DVec2;

use super::{
    Batch, Component, ComponentId, Contact, Event, Facts, Handle, Obj, Reads, StateVisitor, World,
    schedule::ScheduledUpdate, states::States, store::Status,
};
use crate::{
    content::ComponentTemplate,
    draw::DrawList,
    math::Rect,
    profile::{self, Heading},
    schema::Role,
    tiles::{CELLS_FIELD, TileGrid},
    tokens::ConversionError,
    value::{self, Value},
};

/// One of a component's hooks, with its arguments.
#[derive(Clone, Copy)]
pub(super) enum HookCall<'a> {
    Refresh,
    Start,
    Trigger(Contact),
    Event(&'a Event),
    /// The designer changed the first template into the second.
    Edited(&'a ComponentTemplate, &'a ComponentTemplate),
}

/// Which of the hooks that can come in every tick a component wants.
pub(super) struct WantedHooks {
    pub updates: bool,
    pub goes_first: bool,
    pub hears_stays: bool,
}

/// The methods of one type of component, for code that has only a [`ComponentId`].
pub(super) trait Hooks: Sync {
    fn name(&self) -> &'static str;
    fn reads_assets(&self) -> bool;
    fn fixed_fields(&self) -> &'static [(&'static str, &'static str)];
    fn keeps_siblings(&self) -> bool;
    fn hears_triggers(&self) -> bool;
    fn new_states(&self) -> States;
    fn unshare_states(&self, states: &mut States);
    /// Gives a slot the state that a component from this template begins with, or with none the default.
    fn reset_state(&self, states: &mut States, id: ComponentId, template: Option<&ComponentTemplate>);
    fn copy_settings(&self, settings: &dyn Any) -> Arc<dyn Any + Send + Sync>;
    fn template(&self, world: &World, id: ComponentId) -> ComponentTemplate;
    fn call(&self, world: &mut World, id: ComponentId, hook: HookCall);
    /// Runs the first updates, for as long as they are of this type, and gives the rest.
    fn update<'a>(&self, world: &mut World, updates: &'a [ScheduledUpdate]) -> &'a [ScheduledUpdate];
    fn wanted(&self, world: &World, id: ComponentId) -> WantedHooks;
    fn draw_all(&self, world: &World, list: &mut DrawList);
    fn main_box(&self, world: &World, id: ComponentId) -> Option<(DVec2, DVec2)>;
    fn picture_extent(&self, world: &World, id: ComponentId) -> Option<(Rect, DVec2)>;
    fn dimming(&self, world: &World, id: ComponentId) -> f64;
    fn reads(&self, world: &World, id: ComponentId, reads: &mut Reads);
    fn facts(&self, world: &World, id: ComponentId, facts: &mut Facts);
    fn visit_settings(&self, world: &World, id: ComponentId, visitor: &mut StateVisitor);
    fn visit_state(&self, world: &World, id: ComponentId, visitor: &mut StateVisitor);
    fn state_as_json(&self, world: &World, id: ComponentId) -> serde_json::Result<serde_json::Value>;
    fn field(&self, world: &World, id: ComponentId, name: &str) -> Result<Value, ConversionError>;
    fn set_field(&self, world: &mut World, id: ComponentId, name: &str, value: Value) -> Result<(), ConversionError>;
}

pub(super) struct HooksOf<C>(PhantomData<fn() -> C>);

impl<C: Component> HooksOf<C> {
    pub const INSTANCE: &'static dyn Hooks = &Self(PhantomData);

    #[inline]
    fn settings(world: &World, id: ComponentId) -> &C {
        world.settings(Handle::new(id))
    }
}

impl<C: Component> Hooks for HooksOf<C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn reads_assets(&self) -> bool {
        C::READS_ASSETS
    }

    fn fixed_fields(&self) -> &'static [(&'static str, &'static str)] {
        C::FIXED_FIELDS
    }

    fn keeps_siblings(&self) -> bool {
        C::KEEPS_SIBLINGS
    }

    fn hears_triggers(&self) -> bool {
        C::HEARS_TRIGGERS
    }

    fn new_states(&self) -> States {
        States::new::<C>()
    }

    fn unshare_states(&self, states: &mut States) {
        states.unshare::<C>();
    }

    fn reset_state(&self, states: &mut States, id: ComponentId, template: Option<&ComponentTemplate>) {
        states.put::<C>(
            id,
            template.and_then(ComponentTemplate::settings::<C>).map(C::initial_state).unwrap_or_default(),
        );
    }

    fn copy_settings(&self, settings: &dyn Any) -> Arc<dyn Any + Send + Sync> {
        Arc::new(settings.downcast_ref::<C>().cloned().unwrap_or_default())
    }

    fn template(&self, world: &World, id: ComponentId) -> ComponentTemplate {
        ComponentTemplate::new(Self::settings(world, id).clone())
    }

    fn call(&self, world: &mut World, id: ComponentId, hook: HookCall) {
        let _span = profile::span(Heading::Component, C::NAME, 1);
        let me = Handle::<C>::new(id);
        let settings = world.shared_settings(me);
        match hook {
            HookCall::Refresh => settings.refresh(world, me),
            HookCall::Start => settings.start(world, me),
            HookCall::Trigger(contact) => settings.on_trigger(world, me, contact),
            HookCall::Event(event) => settings.on_event(world, me, event),
            HookCall::Edited(old, new) => {
                let (Some(old), Some(new)) = (old.settings::<C>(), new.any_settings().downcast::<C>().ok()) else {
                    return;
                };
                let merged = if *settings == *old { new } else { merge(&*settings, old, &new).map_or(new, Arc::new) };
                world.stores.info_mut(id).settings = merged.clone();
                merged.edited(world, me, &settings);
            }
        }
    }

    fn update<'a>(&self, world: &mut World, updates: &'a [ScheduledUpdate]) -> &'a [ScheduledUpdate] {
        let (mut rest, store) = (updates, updates[0].component.store);
        let is_own = |update: &&ScheduledUpdate| update.component.store == store;
        let count = if profile::is_recording() { updates.iter().take_while(is_own).count() } else { 0 };
        let _span = profile::span(Heading::Component, C::NAME, count);
        while let Some(first) = rest.first().filter(is_own) {
            let shared = world.stores.slot_info(first.component).settings.clone();
            let settings: &C = shared.downcast_ref().expect("a store has settings of its own type");
            let mut batch = Batch::new(rest, &shared);
            settings.update_batch(world, &mut batch);
            // A component may leave its batch early, and must not be given the same one for ever.
            while batch.next(world).is_some() {}
            rest = &rest[rest.len() - batch.updates.len()..];
        }
        rest
    }

    fn wanted(&self, world: &World, id: ComponentId) -> WantedHooks {
        let (settings, state) = (Self::settings(world, id), world.state(Handle::<C>::new(id)));
        WantedHooks {
            updates: settings.updates(state),
            goes_first: settings.goes_first(),
            hears_stays: settings.hears_stays(state),
        }
    }

    fn draw_all(&self, world: &World, list: &mut DrawList) {
        C::draw_all(world, list);
    }

    fn main_box(&self, world: &World, id: ComponentId) -> Option<(DVec2, DVec2)> {
        Self::settings(world, id).main_box(world, Handle::new(id))
    }

    fn picture_extent(&self, world: &World, id: ComponentId) -> Option<(Rect, DVec2)> {
        let settings = Self::settings(world, id);
        Some((settings.picture_extent(world, Handle::new(id))?, settings.picture_parallax()))
    }

    fn dimming(&self, world: &World, id: ComponentId) -> f64 {
        Self::settings(world, id).dimming(world, Handle::new(id))
    }

    fn reads(&self, world: &World, id: ComponentId, reads: &mut Reads) {
        Self::settings(world, id).reads(world, Handle::new(id), reads);
    }

    fn facts(&self, world: &World, id: ComponentId, facts: &mut Facts) {
        Self::settings(world, id).facts(world, Handle::new(id), facts);
    }

    fn visit_settings(&self, world: &World, id: ComponentId, visitor: &mut StateVisitor) {
        let settings = Self::settings(world, id);
        if C::ROLE.has(Role::TILE_LAYER) {
            let (bare, cells) = without_cells(settings);
            let fingerprint = cells.fingerprint();
            visitor.gameplay(&(bare, fingerprint as u64, (fingerprint >> 64) as u64));
        } else {
            visitor.gameplay(settings);
        }
    }

    fn visit_state(&self, world: &World, id: ComponentId, visitor: &mut StateVisitor) {
        Self::settings(world, id).visit_state(world, Handle::new(id), visitor);
    }

    fn state_as_json(&self, world: &World, id: ComponentId) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(world.state(Handle::<C>::new(id)))
    }

    fn field(&self, world: &World, id: ComponentId, name: &str) -> Result<Value, ConversionError> {
        value::field_of(Self::settings(world, id), name)
    }

    fn set_field(&self, world: &mut World, id: ComponentId, name: &str, value: Value) -> Result<(), ConversionError> {
        let me = Handle::<C>::new(id);
        let old = world.shared_settings(me);
        let new = Arc::new(with_fields(&*old, vec![(name, value)])?);
        world.stores.info_mut(id).settings = new.clone();
        world.stores.info_mut(id).is_changed_in_play = true;
        if world.stores.info(id).status == Status::Started {
            new.edited(world, me, &old);
        }
        Ok(())
    }
}

/// The settings with no cells, and the cells. Converting or hashing those takes as long as the map is large.
fn without_cells<C: Component>(settings: &C) -> (C, TileGrid) {
    let mut bare = settings.clone();
    let cells = bare.cells_mut().map(std::mem::take).unwrap_or_default();
    (bare, cells)
}

fn with_cells<C: Component>(mut settings: C, cells: TileGrid) -> C {
    if let Some(place) = settings.cells_mut() {
        *place = cells;
    }
    settings
}

/// The same settings with some fields replaced.
fn with_fields<C: Component>(settings: &C, fields: Vec<(&str, Value)>) -> Result<C, ConversionError> {
    if !C::ROLE.has(Role::TILE_LAYER) || fields.iter().any(|(name, _)| *name == CELLS_FIELD) {
        return value::with_fields(settings, fields);
    }
    let (bare, cells) = without_cells(settings);
    Ok(with_cells(value::with_fields(&bare, fields)?, cells))
}

/// The settings that the game has changed, with the fields and the cells that the designer has changed on top.
fn merge<C: Component>(current: &C, old: &C, new: &C) -> Option<C> {
    if !C::ROLE.has(Role::TILE_LAYER) {
        return value::with_changes(current, old, new);
    }
    let [(current, cells), (old, old_cells), (new, new_cells)] = [current, old, new].map(without_cells);
    let merged = value::with_changes(&current, &old, &new)?;
    Some(with_cells(merged, cells.painted(new_cells.changes_from(&old_cells)).ok()?))
}

impl World {
    #[inline]
    pub(super) fn hooks(&self, id: ComponentId) -> &'static dyn Hooks {
        self.stores.get(id.store).hooks
    }

    pub(super) fn call_hook(&mut self, id: ComponentId, hook: HookCall) {
        if super::observer::is_observed() {
            return self.observed(self.actor(id), &mut |world| world.hooks(id).call(world, id, hook));
        }
        self.hooks(id).call(self, id, hook);
    }

    fn is_listening(&self, id: ComponentId) -> bool {
        let info = self.stores.info(id);
        info.enabled && info.status == Status::Started
    }

    /// Calls a hook on each of an object's components that has started and is enabled.
    pub(super) fn notify(&mut self, object: Obj, hook: HookCall) {
        for (_, id) in self.info(object).copy_of_components() {
            if self.is_listening(id) {
                self.call_hook(id, hook);
            }
        }
    }

    /// Tells an object's components of a meeting between colliders.
    pub(crate) fn notify_of_contact(&mut self, object: Obj, contact: Contact) {
        self.notify(object, HookCall::Trigger(contact));
    }

    /// Whether any of an object's components wants to hear of [`Phase::Stay`].
    pub(crate) fn hears_stays(&self, object: Obj) -> bool {
        self.info(object).component_ids().any(|id| self.is_listening(id) && self.hooks(id).wanted(self, id).hears_stays)
    }

    /// Adds every component's pictures to a frame.
    pub(crate) fn draw_components(&self, list: &mut DrawList) {
        for (_, store) in self.stores.iter().filter(|(_, store)| store.is_used()) {
            store.hooks.draw_all(self, list);
        }
    }
}
