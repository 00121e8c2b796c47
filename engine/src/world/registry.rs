//! All that a game is made of besides its files: components, resources, events, steps of the tick and script functions.

use std::{
    any::Any,
    fmt,
    sync::{Arc, OnceLock},
};

use ledge_script::Library;
use rustc_hash::FxHashMap;

use super::{
    Component, Event, EventType, Resource, Stage, World,
    resource::Resources,
    store::{Store, TypeTag},
};
use crate::{
    content::{Catalog, ComponentType, Content},
    schema::Role,
};

/// A function that is run on the world at some [`Stage`].
type StepFunction = fn(&mut World);

/// A function that hears of every event.
type EventListener = fn(&mut World, &Event);

/// A function that lists texts which Rust code shows to players.
type TextList = fn(&Content) -> Vec<String>;

/// What a game is made of. Begin with [`Registry::standard`], and add a game's own parts as the built-in ones are added.
#[derive(Clone)]
pub struct Registry {
    component_types: Vec<ComponentType>,
    /// An empty store for each of `component_types`.
    pub(super) stores: Vec<Store>,
    /// Their indices by their tags.
    store_indices: FxHashMap<TypeTag, u16>,
    pub(super) resources: Resources,
    steps: [Vec<StepFunction>; Stage::COUNT],
    events: Vec<&'static EventType>,
    pub(super) event_listeners: Vec<EventListener>,
    /// Whether it has a step, a listener or a script function that may read anything without telling the solver.
    pub(super) has_undeclared_reads: bool,
    text_lists: Vec<TextList>,
    game_functions: Library,
    /// Those and the language's own, made when a script is first compiled.
    script_library: Arc<OnceLock<Library>>,
}

impl Registry {
    /// One with nothing in it but the callbacks that every script can have.
    pub(crate) fn empty() -> Self {
        Self {
            component_types: Vec::new(),
            stores: Vec::new(),
            store_indices: FxHashMap::default(),
            resources: Resources::default(),
            steps: Default::default(),
            events: Vec::new(),
            event_listeners: Vec::new(),
            has_undeclared_reads: false,
            text_lists: Vec::new(),
            game_functions: crate::script::base_functions(),
            script_library: Arc::default(),
        }
    }

    /// The one that a project was loaded with.
    ///
    /// # Panics
    /// If it was loaded with another [`Catalog`].
    pub fn of(content: &Content) -> Arc<Self> {
        let catalog: Arc<dyn Any + Send + Sync> = content.registry.clone();
        catalog.downcast().expect("a project that is played was loaded with a Registry")
    }

    /// The same with one more type of component. It replaces any of the same name.
    ///
    /// # Panics
    /// If it has a role that only one type can have, and another has it already.
    pub fn with<C: Component>(mut self) -> Self {
        self.add_component(ComponentType::of::<C>(), Store::empty::<C>());
        self
    }

    #[inline(never)]
    fn add_component(&mut self, component: ComponentType, store: Store) {
        if let Some(replaced) = self.component_types.iter().position(|known| known.name == component.name) {
            self.component_types.remove(replaced);
            self.stores.remove(replaced);
            self.store_indices = (0..).zip(&self.stores).map(|(index, store)| (store.tag, index)).collect();
        }
        if component.role.has(Role::TILE_LAYER) {
            let holder = self.component_types.iter().find(|known| known.role.has(Role::TILE_LAYER));
            assert!(holder.is_none(), "{} has a role that only one type of component can have", component.name);
        }
        let known = self.store_indices.insert(store.tag, self.stores.len() as u16);
        assert!(known.is_none(), "two types have one tag");
        self.component_types.push(component);
        self.stores.push(store);
    }

    /// The index of a type's store, if the type is registered.
    pub(super) fn store_index(&self, tag: TypeTag) -> Option<u16> {
        self.store_indices.get(&tag).copied()
    }

    /// The same with one more resource, which begins as its default.
    pub fn with_resource<R: Resource>(mut self) -> Self {
        self.resources.add::<R>();
        self
    }

    /// The same with a function that runs at a stage, after those that are there already.
    #[inline(never)]
    pub fn with_step(mut self, stage: Stage, step: fn(&mut World)) -> Self {
        self.steps[stage as usize].push(step);
        self.has_undeclared_reads = true;
        self
    }

    /// The same with a type of event, which scripts, sounds and particles can then answer.
    #[inline(never)]
    pub fn with_event(mut self, event: &'static EventType) -> Self {
        self.events.push(event);
        event.declare_callback(&mut self.game_functions);
        self.script_library = Arc::default();
        self
    }

    /// The same with a function that hears of every event before components do, also if its object is destroyed.
    pub fn with_event_listener(mut self, listener: fn(&mut World, &Event)) -> Self {
        self.event_listeners.push(listener);
        self.has_undeclared_reads = true;
        self
    }

    /// The same with more functions for scripts.
    pub fn with_script_functions(mut self, declare: impl FnOnce(&mut Library)) -> Self {
        declare(&mut self.game_functions);
        self.script_library = Arc::default();
        self.has_undeclared_reads = true;
        self
    }

    /// The same with texts that Rust code shows to players, for `ledge translate` to extract.
    pub fn with_texts(mut self, list: fn(&Content) -> Vec<String>) -> Self {
        self.text_lists.push(list);
        self
    }

    /// All those texts, for a project.
    pub fn texts(&self, content: &Content) -> Vec<String> {
        self.text_lists.iter().flat_map(|list| list(content)).collect()
    }

    /// Promises that the steps, listeners and script functions added so far call [`World::note_reads`] when they look
    /// at the input, the tick count or cosmetic state. Without this the solver proves nothing about a game that has any.
    pub fn with_reads_declared(mut self) -> Self {
        self.has_undeclared_reads = false;
        self
    }

    /// Every type of event.
    pub fn events(&self) -> &[&'static EventType] {
        &self.events
    }

    #[inline]
    pub(super) fn steps(&self, stage: Stage) -> &[StepFunction] {
        &self.steps[stage as usize]
    }
}

impl Catalog for Registry {
    fn component_types(&self) -> &[ComponentType] {
        &self.component_types
    }

    fn component_types_mut(&mut self) -> &mut [ComponentType] {
        &mut self.component_types
    }

    fn game_functions(&self) -> &Library {
        &self.game_functions
    }

    fn script_library(&self) -> &Library {
        self.script_library.get_or_init(|| {
            let mut library = self.game_functions.clone();
            ledge_script::declare_standard(&mut library);
            library
        })
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.component_types.iter().map(|component| component.name)).finish()
    }
}
