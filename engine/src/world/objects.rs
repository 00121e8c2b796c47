//! Making and destroying objects.

use std::{num::NonZeroU32, sync::Arc};

use smallvec::SmallVec;

use super::{ComponentId, Obj, World, store::TypeTag, transform::ObjectState};
use crate::{content::ObjectTemplate, schema::Role};

/// What objects are sorted by, which breaks every tie: authored objects by id, then spawned ones as they came.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey {
    /// 0 for an authored object.
    pub(super) spawn_number: u64,
    /// The beginning of the id, which settles most comparisons without following its pointer.
    id_prefix: [u64; 2],
    pub(super) id: Arc<str>,
}

impl SortKey {
    /// The spawn number of every [generated](World::is_generated) object.
    pub(super) const GENERATED: u64 = u64::MAX;

    pub(super) fn new(spawn_number: u64, id: Arc<str>) -> Self {
        let mut bytes = id.bytes();
        let id_prefix = [(); 2].map(|()| u64::from_be_bytes([(); 8].map(|()| bytes.next().unwrap_or(0))));
        Self { spawn_number, id_prefix, id }
    }
}

/// An object's components, each with the tag of its type.
pub(super) type ComponentList = SmallVec<[(TypeTag, ComponentId); 4]>;

/// What seldom changes about an object.
#[derive(Clone, Debug, Default)]
pub(super) struct ObjectInfo {
    pub components: ComponentList,
    pub children: Vec<Obj>,
    pub parent: Option<Obj>,
    pub sort_key: SortKey,
    pub name: Arc<str>,
    /// The scene that made it.
    pub home: Arc<str>,
    pub persistent: bool,
    pub while_paused: bool,
    pub tags: Vec<Arc<str>>,
}

impl ObjectInfo {
    /// For a loop whose hooks may add or remove components. `clone` would go item by item.
    #[inline]
    pub fn copy_of_components(&self) -> SmallVec<[(TypeTag, ComponentId); 8]> {
        SmallVec::from_slice(&self.components)
    }

    #[inline]
    pub fn component_ids(&self) -> impl Iterator<Item = ComponentId> {
        self.components.iter().map(|(_, id)| *id)
    }
}

/// What a tick most often asks about an [`ObjectInfo`]. It is kept with the object's transform, which is at hand then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// The roles of all its components.
    pub role: Role,
    /// One more than the number of its collider, if it has just one and no tile map.
    pub only_collider: Option<NonZeroU32>,
    /// Whether it has ever had a component that [hears of triggers](super::Component::HEARS_TRIGGERS).
    pub hears_triggers: bool,
    pub has_parent: bool,
    pub has_children: bool,
}

impl Summary {
    /// Whether it has no collider, tile map, parent or child, which would have to know when it moves.
    #[inline]
    pub fn moves_nothing_else(&self) -> bool {
        !self.role.has(Role::COLLIDER.with(Role::TILE_LAYER)) && !self.has_parent && !self.has_children
    }

    /// The number of its collider, if no other collider, tile map or child moves with it.
    #[inline]
    pub fn lone_collider(&self) -> Option<u32> {
        self.only_collider.filter(|_| !self.has_children).map(|number| number.get() - 1)
    }
}

impl World {
    #[inline]
    pub(super) fn info(&self, object: Obj) -> &ObjectInfo {
        &self.object_infos[self.index(object)]
    }

    pub(super) fn info_mut(&mut self, object: Obj) -> &mut ObjectInfo {
        let index = self.index(object);
        &mut self.object_infos[index]
    }

    #[inline]
    pub(super) fn index(&self, object: Obj) -> usize {
        assert!(self.is_readable(object), "this object was destroyed in an earlier tick");
        object.index as usize
    }

    /// The object that has an index now.
    pub(super) fn object_at(&self, index: u32) -> Obj {
        Obj { index, generation: self.object_states[index as usize].generation }
    }

    /// Whether the object exists, or was destroyed so lately that it can still be read.
    #[inline]
    pub fn is_readable(&self, object: Obj) -> bool {
        self.object_states.get(object.index as usize).is_some_and(|state| state.generation == object.generation)
    }

    /// Whether the object has not been destroyed.
    #[inline]
    pub fn exists(&self, object: Obj) -> bool {
        self.is_readable(object) && self.object_state(object).exists
    }

    /// What puts an object in its place in the order of [`Self::objects`].
    #[inline]
    pub(crate) fn sort_key(&self, object: Obj) -> &SortKey {
        &self.info(object).sort_key
    }

    /// These objects in the order of [`Self::objects`], each once.
    pub fn in_order(&self, objects: impl IntoIterator<Item = Obj>) -> Vec<Obj> {
        let mut sorted = Vec::new();
        // Nested iterators become plain loops this way, which they do not in `collect`.
        objects.into_iter().for_each(|object| sorted.push(object));
        sorted.sort_unstable_by_key(|object| self.sort_key(*object));
        sorted.dedup();
        sorted
    }

    /// An object's tags.
    pub fn tags(&self, object: Obj) -> &[Arc<str>] {
        &self.info(object).tags
    }

    /// Replaces an object's tags.
    pub fn set_tags(&mut self, object: Obj, tags: Vec<Arc<str>>) {
        self.change_words(object, |info| info.tags = tags);
    }

    /// An object's id.
    pub fn id(&self, object: Obj) -> &str {
        &self.info(object).sort_key.id
    }

    /// What tells an object from all others in the game: the scene that made it, and its id.
    pub(crate) fn home_and_id(&self, object: Obj) -> (Arc<str>, Arc<str>) {
        let info = self.info(object);
        (info.home.clone(), info.sort_key.id.clone())
    }

    /// The scene that made an object, which for one that has come from another is not the one that is playing.
    pub fn home(&self, object: Obj) -> &str {
        &self.info(object).home
    }

    /// Whether an object was made in play.
    pub fn is_spawned(&self, object: Obj) -> bool {
        self.info(object).sort_key.spawn_number > 0
    }

    /// Whether a component has made an object for its own use, as a list makes its rows and a menu its buttons.
    pub fn is_generated(&self, object: Obj) -> bool {
        self.spawn_number(object) == SortKey::GENERATED
    }

    /// Greater for an object that was made later, and 0 for one from a scene's file.
    pub(crate) fn spawn_number(&self, object: Obj) -> u64 {
        self.info(object).sort_key.spawn_number
    }

    /// Whether an object goes along to the next scene.
    pub fn is_persistent(&self, object: Obj) -> bool {
        self.info(object).persistent
    }

    /// An object's name.
    pub fn name(&self, object: Obj) -> &str {
        &self.info(object).name
    }

    /// Renames an object.
    pub fn set_name(&mut self, object: Obj, name: &str) {
        if self.name(object) != name {
            self.change_words(object, |info| info.name = name.into());
        }
    }

    /// The number of an object's collider, if no other collider, tile map or child moves with it.
    #[inline]
    pub(crate) fn lone_collider(&self, object: Obj) -> Option<u32> {
        self.object_state(object).summary.lone_collider()
    }

    /// Makes an object with its components. It is not in the scene until it has been [assembled](Self::assemble).
    pub(super) fn create(&mut self, template: &ObjectTemplate, sort_key: SortKey) -> Obj {
        let directory = triomphe::Arc::make_mut(&mut self.directory);
        let new = ObjectState::new(template);
        let index = directory.free_indices.pop().unwrap_or_else(|| {
            self.object_infos.push(ObjectInfo::default());
            self.local_transforms.push(new.world);
            self.object_states.push(new);
            self.object_states.len() as u32 - 1
        });
        self.local_transforms[index as usize] = new.world;
        let state = &mut self.object_states[index as usize];
        // The culling index may still list the object that had this index.
        let ObjectState { generation, culling, .. } = std::mem::replace(state, new);
        (state.generation, state.culling) = (generation, culling);
        let object = Obj { index, generation };
        self.culling.add_object(index, sort_key.spawn_number);
        self.object_infos[index as usize] = ObjectInfo {
            sort_key,
            name: template.name.clone(),
            home: self.scene.name.clone(),
            persistent: template.persistent,
            tags: template.tags.clone(),
            while_paused: template.while_paused,
            components: ComponentList::new(),
            children: Vec::new(),
            parent: None,
        };
        directory.add(&self.object_infos, object);
        let components = template.components.iter().filter_map(|component| self.store_component(object, component));
        let components = components.collect();
        self.change_components_of(object, |none| *none = components);
        object
    }

    /// Destroys an object and its children.
    pub fn destroy(&mut self, object: Obj) {
        if !self.exists(object) {
            return;
        }
        if self.parent(object).is_some() {
            self.link_to_parent(object, None);
        }
        for member in self.family(object) {
            let state = self.object_state_mut(member);
            state.exists = false;
            state.is_active_in_hierarchy = false;
            (state.summary.has_parent, state.summary.has_children) = (false, false);
            triomphe::Arc::make_mut(&mut self.directory).remove(&self.object_infos, member);
            let info = &mut self.object_infos[member.index as usize];
            // It stays readable for a tick, and must not lead to an object that has been freed by then.
            info.parent = None;
            info.children = Vec::new();
            for (_, id) in info.copy_of_components() {
                self.mark_removed(id);
            }
            self.lifecycle.removed_objects.push((self.lifecycle.contact_rounds, member));
        }
    }

    /// Destroys an object once its components have heard of the events so far.
    pub fn destroy_after_events(&mut self, object: Obj) {
        self.object_state_mut(object).is_to_be_destroyed = true;
        self.lifecycle.to_destroy.push(object);
    }

    /// Whether [`Self::destroy_after_events`] has been called for an object.
    pub fn is_to_be_destroyed(&self, object: Obj) -> bool {
        self.object_state(object).is_to_be_destroyed
    }

    pub(super) fn free_object(&mut self, object: Obj) {
        *self.info_mut(object) = ObjectInfo::default();
        self.directory_mut().free_indices.push(object.index);
        self.object_state_mut(object).generation = object.generation.wrapping_add(1);
    }
}
