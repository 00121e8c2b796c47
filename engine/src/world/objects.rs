//! Making, finding and destroying objects.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ComponentId, Obj, World, culling::Culling, store::TypeTag, transform::ObjectState};
use crate::{content::ObjectTemplate, schema::Role};

/// What objects are sorted by, which breaks every tie: authored objects by id, then spawned ones as they came.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey {
    /// 0 for an authored object.
    spawn_number: u64,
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
    #[inline(always)]
    pub fn component_ids(&self) -> impl Iterator<Item = ComponentId> {
        self.components.iter().map(|(_, id)| *id)
    }
}

/// What a tick most often asks about an [`ObjectInfo`]. It is kept with the object's transform, which is at hand then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// The roles of all its components.
    pub role: Role,
    /// The number of its collider, if it has just one and no tile map.
    pub only_collider: Option<u32>,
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
    #[inline(always)]
    pub fn lone_collider(&self) -> Option<u32> {
        self.only_collider.filter(|_| !self.has_children)
    }
}

/// Every object, and the ways of finding one.
#[derive(Clone, Debug, Default)]
pub(super) struct ObjectTable {
    /// By the index of their object.
    pub infos: Vec<ObjectInfo>,
    pub free_indices: Vec<u32>,
    sorted: BTreeMap<SortKey, Obj>,
    /// Also holds the ids of the objects that one from another scene has replaced.
    pub by_id: FxHashMap<Arc<str>, Obj>,
    by_name: WordIndex,
    by_tag: WordIndex,
    pub spawn_count: u64,
}

/// Objects by a word, in their order. Most words have one, for which a tree would take half a kilobyte.
#[derive(Clone, Debug, Default)]
struct WordIndex(FxHashMap<Arc<str>, SmallVec<[Obj; 2]>>);

impl WordIndex {
    fn search(listed: &[Obj], infos: &[ObjectInfo], object: Obj) -> Result<usize, usize> {
        let sort_key = |object: &Obj| &infos[object.index as usize].sort_key;
        listed.binary_search_by_key(&sort_key(&object), sort_key)
    }

    fn add(&mut self, word: &Arc<str>, infos: &[ObjectInfo], object: Obj) {
        let listed = self.0.entry(word.clone()).or_default();
        if let Err(index) = Self::search(listed, infos, object) {
            listed.insert(index, object);
        }
    }

    fn remove(&mut self, word: &str, infos: &[ObjectInfo], object: Obj) {
        let Some(listed) = self.0.get_mut(word) else { return };
        if let Ok(index) = Self::search(listed, infos, object) {
            listed.remove(index);
        }
        if listed.is_empty() {
            self.0.remove(word);
        }
    }

    fn get(&self, word: &str) -> impl Iterator<Item = Obj> + use<'_> {
        self.0.get(word).into_iter().flatten().copied()
    }
}

impl ObjectTable {
    fn index_words(&mut self, object: Obj) {
        let info = &self.infos[object.index as usize];
        self.by_name.add(&info.name, &self.infos, object);
        for tag in &info.tags {
            self.by_tag.add(tag, &self.infos, object);
        }
    }

    fn unindex_words(&mut self, object: Obj) {
        let info = &self.infos[object.index as usize];
        self.by_name.remove(&info.name, &self.infos, object);
        for tag in &info.tags {
            self.by_tag.remove(tag, &self.infos, object);
        }
    }
}

impl World {
    #[inline(always)]
    pub(super) fn info(&self, object: Obj) -> &ObjectInfo {
        &self.objects.infos[self.index(object)]
    }

    pub(super) fn info_mut(&mut self, object: Obj) -> &mut ObjectInfo {
        let index = self.index(object);
        &mut Arc::make_mut(&mut self.objects).infos[index]
    }

    #[inline(always)]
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

    /// Every object: those from the scene's file by id, then the spawned ones as they came.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Obj> {
        self.objects.sorted.values().copied()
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

    /// The object with that id.
    pub fn find_id(&self, id: &str) -> Option<Obj> {
        self.objects.by_id.get(id).copied().filter(|object| self.exists(*object))
    }

    /// The first object of that name.
    pub fn find(&self, name: &str) -> Option<Obj> {
        self.named(name).next()
    }

    /// Every object of that name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Obj> + use<'_> {
        self.objects.by_name.get(name)
    }

    /// Every object that has a tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Obj> + use<'_> {
        self.objects.by_tag.get(tag)
    }

    /// An object's tags.
    pub fn tags(&self, object: Obj) -> &[Arc<str>] {
        &self.info(object).tags
    }

    /// Replaces an object's tags.
    pub fn set_tags(&mut self, object: Obj, tags: Vec<Arc<str>>) {
        self.change_words(object, |info| info.tags = tags);
    }

    /// Changes an object's name or tags, and the indices that find it by them.
    fn change_words(&mut self, object: Obj, change: impl FnOnce(&mut ObjectInfo)) {
        if self.exists(object) {
            let table = Arc::make_mut(&mut self.objects);
            table.unindex_words(object);
            change(&mut table.infos[object.index as usize]);
            table.index_words(object);
        }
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
    #[inline(always)]
    pub(crate) fn lone_collider(&self, object: Obj) -> Option<u32> {
        self.object_state(object).summary.lone_collider()
    }

    /// Makes an object with its components. It is not in the scene until it has been [assembled](Self::assemble).
    pub(super) fn create(&mut self, template: &ObjectTemplate, sort_key: SortKey) -> Obj {
        let table = Arc::make_mut(&mut self.objects);
        let index = table.free_indices.pop().unwrap_or_else(|| {
            table.infos.push(ObjectInfo::default());
            self.object_states.push(ObjectState::new(template, 0, Culling::NoPicture));
            self.object_states.len() as u32 - 1
        });
        let state = &mut self.object_states[index as usize];
        // The culling index may still list the object that had this index.
        *state = ObjectState::new(template, state.generation, state.culling);
        let object = Obj { index, generation: state.generation };
        self.culling.add_object(index, sort_key.spawn_number);
        table.sorted.insert(sort_key.clone(), object);
        table.by_id.insert(sort_key.id.clone(), object);
        table.infos[index as usize] = ObjectInfo {
            sort_key,
            name: template.name.clone(),
            home: self.scene.name.clone(),
            persistent: template.persistent,
            tags: template.tags.clone(),
            while_paused: template.while_paused,
            ..ObjectInfo::default()
        };
        table.index_words(object);
        for component in &template.components {
            self.attach(object, component);
        }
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
            let table = Arc::make_mut(&mut self.objects);
            table.unindex_words(member);
            let info = &mut table.infos[member.index as usize];
            // It stays readable for a tick, and must not lead to an object that has been freed by then.
            info.parent = None;
            info.children = Vec::new();
            table.sorted.remove(&info.sort_key);
            table.by_id.remove(&info.sort_key.id);
            for (_, id) in info.components.clone() {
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
        Arc::make_mut(&mut self.objects).free_indices.push(object.index);
        self.object_state_mut(object).generation = object.generation.wrapping_add(1);
    }
}
