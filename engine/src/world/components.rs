//! Finding, reading and changing components.

use std::sync::Arc;

use super::{
    Component, ComponentId, Handle, Obj, World, WorldError,
    store::{ComponentInfo, TypeTag},
};

impl World {
    /// An object's first component of a type.
    #[inline]
    pub fn get<C: Component>(&self, object: Obj) -> Option<Handle<C>> {
        self.all_on(object).next()
    }

    /// The same, for work that cannot be done without one.
    pub fn require<C: Component>(&self, object: Obj) -> Result<Handle<C>, WorldError> {
        self.get(object).ok_or_else(|| self.missing_component(object, C::NAME))
    }

    pub(super) fn missing_component(&self, object: Obj, component: &str) -> WorldError {
        WorldError::MissingComponent { object: self.name(object).into(), component: component.into() }
    }

    /// An object's components of a type.
    #[inline]
    pub fn all_on<C: Component>(&self, object: Obj) -> impl Iterator<Item = Handle<C>> {
        let of_type = self.info(object).components.iter().filter(|(tag, _)| *tag == TypeTag::of::<C>());
        of_type.map(|(_, id)| Handle::new(*id))
    }

    /// An object's first enabled component of a type.
    #[inline(always)]
    pub fn enabled<C: Component>(&self, object: Obj) -> Option<Handle<C>> {
        self.all_on(object).find(|handle| self.is_enabled(*handle))
    }

    /// A component's handle, if it is of this type.
    #[inline]
    pub fn handle<C: Component>(&self, id: ComponentId) -> Option<Handle<C>> {
        (self.stores.get(id.store).tag == TypeTag::of::<C>()).then(|| Handle::new(id))
    }

    /// Whether an object has a component whose type has this name.
    pub fn has(&self, object: Obj, type_name: &str) -> bool {
        self.info(object).component_ids().any(|id| self.hooks(id).name() == type_name)
    }

    /// Every component of a type, in the order of their objects.
    pub fn all<C: Component>(&self) -> Vec<Handle<C>> {
        let mut all: Vec<_> = self.attached().collect();
        crate::sorting::sort_by_key(&mut all, |handle| self.sort_key(self.owner(*handle)));
        all
    }

    /// How many components of a type there are, running or not. One that has been removed counts until it is unreadable.
    pub fn count<C: Component>(&self) -> usize {
        let store = self.registry.store_index(TypeTag::of::<C>()).map(|index| self.stores.get(index));
        store.map_or(0, |store| store.count())
    }

    #[inline]
    fn of_type<C: Component>(&self) -> impl Iterator<Item = (ComponentId, &ComponentInfo)> {
        self.stores.attached(self.registry.store_index(TypeTag::of::<C>()))
    }

    /// Every component of a type, running or not, in no particular order.
    pub fn attached<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        self.of_type::<C>().map(|(id, _)| Handle::new(id))
    }

    /// Every [running](Self::is_running) component of a type, in no particular order.
    pub fn running<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        self.of_type::<C>().filter(|(_, info)| self.runs(info)).map(|(id, _)| Handle::new(id))
    }

    /// Calls `work` on each component of a type that is running when its turn comes, in no particular order.
    #[inline]
    pub fn for_each_running<C: Component>(&mut self, work: impl FnMut(&mut Self, Handle<C>)) {
        self.for_each_running_where(|_| true, work);
    }

    /// The same for those whose state passes a test, which costs little for the rest.
    #[inline]
    pub(crate) fn for_each_running_where<C: Component>(
        &mut self,
        test: impl Fn(&C::State) -> bool,
        mut work: impl FnMut(&mut Self, Handle<C>),
    ) {
        let Some(store) = self.registry.store_index(TypeTag::of::<C>()) else { return };
        let (mut next, end) = (0, self.stores.get(store).slot_count());
        while let Some(slot) = self.stores.get(store).find_slot::<C>(next, &test).filter(|slot| *slot < end) {
            next = slot + 1;
            let id = self.stores.id_at(store, slot as u32);
            if self.runs(self.stores.slot_info(id)) {
                work(self, Handle::new(id));
            }
        }
    }

    /// The first running component of a type.
    pub fn first<C: Component>(&self) -> Option<Handle<C>> {
        self.running().min_by_key(|handle| self.sort_key(self.owner(*handle)))
    }

    /// Whether the component has not been removed.
    pub fn holds<C: Component>(&self, handle: Handle<C>) -> bool {
        self.holds_id(handle.id())
    }

    pub(super) fn holds_id(&self, id: ComponentId) -> bool {
        let info = self.stores.get(id.store).info_at(id.slot);
        info.is_some_and(|info| info.generation == id.generation && info.is_attached())
    }

    /// The object that a component is on.
    #[inline]
    pub fn owner<C: Component>(&self, handle: Handle<C>) -> Obj {
        self.stores.info(handle.id()).object
    }

    /// What edits and overrides call a component.
    pub fn key<C: Component>(&self, handle: Handle<C>) -> &str {
        &self.stores.info(handle.id()).key
    }

    /// The keys of an object's components.
    pub fn keys(&self, object: Obj) -> impl Iterator<Item = &str> {
        self.info(object).component_ids().map(|id| &*self.stores.info(id).key)
    }

    pub(super) fn component_with_key(&self, object: Obj, key: &str) -> Option<ComponentId> {
        self.info(object).component_ids().find(|id| *self.stores.info(*id).key == *key)
    }

    /// Whether a component is enabled.
    #[inline]
    pub fn is_enabled<C: Component>(&self, handle: Handle<C>) -> bool {
        !self.stores.get(handle.id().store).has_had_disabled || self.stores.info(handle.id()).enabled
    }

    /// Whether a component is there and enabled, on an object that is active.
    #[inline]
    pub fn is_running<C: Component>(&self, handle: Handle<C>) -> bool {
        self.runs(self.stores.info(handle.id()))
    }

    #[inline]
    pub(super) fn runs(&self, info: &ComponentInfo) -> bool {
        info.enabled && info.is_attached() && self.is_active(info.object)
    }

    /// Whether the game has added the component, or changed its settings.
    pub fn is_changed_in_play<C: Component>(&self, handle: Handle<C>) -> bool {
        self.stores.info(handle.id()).is_changed_in_play
    }

    /// What the designer set.
    #[inline(always)]
    pub fn settings<C: Component>(&self, handle: Handle<C>) -> &C {
        self.stores.info(handle.id()).settings.downcast_ref().expect("a handle has the type of its component")
    }

    /// The same, to keep beyond the component's own life.
    #[inline]
    pub fn shared_settings<C: Component>(&self, handle: Handle<C>) -> Arc<C> {
        self.stores.info(handle.id()).settings.clone().downcast().expect("a handle has the type of its component")
    }

    /// What changes in play.
    #[inline(always)]
    pub fn state<C: Component>(&self, handle: Handle<C>) -> &C::State {
        self.stores.state::<C>(handle.id())
    }

    /// What changes in play, to change it.
    #[inline(always)]
    pub fn state_mut<C: Component>(&mut self, handle: Handle<C>) -> &mut C::State {
        self.stores.state_mut::<C>(handle.id())
    }

    /// The state of the component with this key, as JSON for an inspector.
    pub fn live_state(&self, object: Obj, key: &str) -> Option<serde_json::Value> {
        let id = self.component_with_key(object, key)?;
        self.hooks(id).state_as_json(self, id).ok()
    }

    /// Changes a component's settings for this run.
    pub fn change<C: Component>(&mut self, handle: Handle<C>, change: impl FnOnce(&mut C)) {
        self.stores.info(handle.id());
        let info = self.stores.info_mut(handle.id());
        info.is_changed_in_play = true;
        match Arc::get_mut(&mut info.settings).and_then(|own| own.downcast_mut()) {
            Some(own) => change(own),
            None => {
                let mut copy = self.settings(handle).clone();
                change(&mut copy);
                self.stores.info_mut(handle.id()).settings = Arc::new(copy);
            }
        }
        self.refresh(handle.id());
    }

    /// Enables or disables a component. One that has never been enabled starts now.
    pub fn set_enabled<C: Component>(&mut self, handle: Handle<C>, enabled: bool) {
        if self.is_enabled(handle) != enabled {
            self.stores.set_enabled(handle.id(), enabled);
            self.refresh(handle.id());
            self.refresh_siblings_of(handle.id());
            self.start_waiting();
        }
    }
}
