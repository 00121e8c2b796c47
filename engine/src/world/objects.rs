//! Making, finding, parenting and destroying objects.

use std::{collections::BTreeMap, sync::Arc};

pub use ledge_script::Obj;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    Motion, World,
    store::{Firsts, Part},
    transform::Place,
};
use crate::{content::ObjectTemplate, log::Level};

/// The order that breaks every tie: authored objects by id, then spawned ones as they came.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    spawn: u64,
    /// The beginning of the id, which settles most comparisons without following its pointer.
    prefix: [u64; 2],
    pub id: Arc<str>,
}

impl Rank {
    pub fn is_spawned(&self) -> bool {
        self.spawn > 0
    }

    pub(super) fn new(spawn: u64, id: Arc<str>) -> Self {
        let mut bytes = id.bytes();
        let prefix = [(); 2].map(|()| u64::from_be_bytes([(); 8].map(|()| bytes.next().unwrap_or(0))));
        Self { spawn, prefix, id }
    }
}

/// What seldom changes about an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Info {
    pub parts: SmallVec<[Part; 4]>,
    /// Made anew whenever `parts` changes.
    pub firsts: Firsts,
    pub children: Vec<Obj>,
    pub parent: Option<Obj>,
    pub rank: Rank,
    pub name: Arc<str>,
    /// The scene that made it.
    pub home: Arc<str>,
    pub persistent: bool,
    pub while_paused: bool,
    pub tags: Vec<Arc<str>>,
}

impl Info {
    /// The slot of its collider, if no other collider, tile map or child moves with it.
    #[inline(always)]
    pub fn lone_collider(&self) -> Option<u32> {
        self.firsts.only_collider().filter(|_| self.children.is_empty())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Directory {
    pub infos: Vec<Info>,
    free: Vec<u32>,
    ranked: BTreeMap<Rank, Obj>,
    /// Also holds the ids of twins that a persistent object has replaced.
    pub ids: FxHashMap<Arc<str>, Obj>,
    names: Index,
    tags: Index,
    pub spawned: u64,
}

/// Objects by a word, in their order. Most words have one, for which a tree would take half a kilobyte.
#[derive(Clone, Debug, Default)]
struct Index(FxHashMap<Arc<str>, SmallVec<[Obj; 2]>>);

impl Index {
    fn place(listed: &[Obj], infos: &[Info], object: Obj) -> Result<usize, usize> {
        let rank = |object: &Obj| &infos[object.index as usize].rank;
        listed.binary_search_by_key(&rank(&object), rank)
    }

    fn add(&mut self, word: &Arc<str>, infos: &[Info], object: Obj) {
        let listed = self.0.entry(word.clone()).or_default();
        if let Err(index) = Self::place(listed, infos, object) {
            listed.insert(index, object);
        }
    }

    fn remove(&mut self, word: &str, infos: &[Info], object: Obj) {
        let Some(listed) = self.0.get_mut(word) else { return };
        if let Ok(index) = Self::place(listed, infos, object) {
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

impl Directory {
    fn list(&mut self, object: Obj) {
        let info = &self.infos[object.index as usize];
        self.names.add(&info.name, &self.infos, object);
        info.tags.iter().for_each(|tag| self.tags.add(tag, &self.infos, object));
    }

    fn unlist(&mut self, object: Obj) {
        let info = &self.infos[object.index as usize];
        self.names.remove(&info.name, &self.infos, object);
        info.tags.iter().for_each(|tag| self.tags.remove(tag, &self.infos, object));
    }
}

impl World {
    #[inline(always)]
    pub(crate) fn info(&self, object: Obj) -> &Info {
        &self.directory.infos[self.index(object)]
    }

    pub(super) fn info_mut(&mut self, object: Obj) -> &mut Info {
        let index = self.index(object);
        &mut Arc::make_mut(&mut self.directory).infos[index]
    }

    #[inline(always)]
    pub(super) fn index(&self, object: Obj) -> usize {
        assert!(self.is_readable(object), "this object was destroyed in an earlier tick");
        object.index as usize
    }

    /// Whether the object exists, or was destroyed so lately that it can still be read.
    #[inline]
    pub fn is_readable(&self, object: Obj) -> bool {
        self.places.get(object.index as usize).is_some_and(|place| place.generation == object.generation)
    }

    /// Whether the object has not been destroyed.
    #[inline]
    pub fn exists(&self, object: Obj) -> bool {
        self.is_readable(object) && self.place(object).exists
    }

    /// Every object: those from the scene's file by id, then the spawned ones as they came.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Obj> {
        self.directory.ranked.values().copied()
    }

    /// The object with that id.
    pub fn find_id(&self, id: &str) -> Option<Obj> {
        self.directory.ids.get(id).copied().filter(|object| self.exists(*object))
    }

    /// The first object of that name.
    pub fn find(&self, name: &str) -> Option<Obj> {
        self.named(name).next()
    }

    /// Every object of that name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Obj> + use<'_> {
        self.directory.names.get(name)
    }

    /// Every object that has a tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Obj> + use<'_> {
        self.directory.tags.get(tag)
    }

    /// An object's tags.
    pub fn tags(&self, object: Obj) -> &[Arc<str>] {
        &self.info(object).tags
    }

    /// Replaces an object's tags.
    pub fn set_tags(&mut self, object: Obj, tags: Vec<Arc<str>>) {
        self.relist(object, |info| info.tags = tags);
    }

    fn relist(&mut self, object: Obj, change: impl FnOnce(&mut Info)) {
        if self.exists(object) {
            let directory = Arc::make_mut(&mut self.directory);
            directory.unlist(object);
            change(&mut directory.infos[object.index as usize]);
            directory.list(object);
        }
    }

    /// An object's id.
    pub fn id(&self, object: Obj) -> &str {
        &self.info(object).rank.id
    }

    /// The scene that made an object, which for one that has crossed over is not the one that is playing.
    pub fn home(&self, object: Obj) -> &str {
        &self.info(object).home
    }

    /// An object's name.
    pub fn name(&self, object: Obj) -> &str {
        &self.info(object).name
    }

    /// Renames an object.
    pub fn set_name(&mut self, object: Obj, name: &str) {
        if self.name(object) != name {
            self.relist(object, |info| info.name = name.into());
        }
    }

    /// An object's parent.
    #[inline]
    pub fn parent(&self, object: Obj) -> Option<Obj> {
        self.info(object).parent
    }

    /// The objects right under one, in their order.
    pub fn children(&self, object: Obj) -> Vec<Obj> {
        let mut children = self.info(object).children.clone();
        self.put_in_order(&mut children);
        children
    }

    /// Sorts objects into the order that breaks every tie.
    pub(super) fn put_in_order(&self, objects: &mut [Obj]) {
        objects.sort_unstable_by_key(|object| &self.info(*object).rank);
    }

    /// The object and then its parent, and so on up.
    pub fn lineage(&self, object: Obj) -> impl Iterator<Item = Obj> {
        std::iter::successors(Some(object), |object| self.parent(*object))
    }

    /// The object and all below it, each parent before its children.
    pub fn family(&self, object: Obj) -> SmallVec<[Obj; 8]> {
        let mut family: SmallVec<[Obj; 8]> = smallvec![object];
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            family.extend_from_slice(&self.info(member).children);
            next += 1;
        }
        family
    }

    /// Moves an object under another, or to the top. Its transform stays the same relative to its parent.
    pub fn set_parent(&mut self, object: Obj, parent: Option<Obj>) {
        if !self.exists(object) {
            return;
        }
        if parent.is_some_and(|parent| !self.exists(parent) || self.lineage(parent).any(|above| above == object)) {
            let text =
                format!("{:?} cannot be the child of itself, its own child or a destroyed object", self.name(object));
            return self.log_once(Level::Error, "world", text);
        }
        self.link(object, parent);
        self.reposition(object, Motion::Teleport);
        self.spread_activity(object);
    }

    pub(super) fn link(&mut self, object: Obj, parent: Option<Obj>) {
        if let Some(old) = std::mem::replace(&mut self.info_mut(object).parent, parent) {
            self.info_mut(old).children.retain(|child| *child != object);
        }
        if let Some(parent) = parent {
            self.info_mut(parent).children.push(object);
        }
    }

    /// Whether the object and all its parents are active.
    #[inline(always)]
    pub fn is_active(&self, object: Obj) -> bool {
        self.place(object).live
    }

    /// Switches an object on or off, and its children with it.
    pub fn set_active(&mut self, object: Obj, active: bool) {
        if std::mem::replace(&mut self.place_mut(object).active, active) != active {
            self.spread_activity(object);
        }
    }

    fn spread_activity(&mut self, object: Obj) {
        for member in self.family(object) {
            if self.inherit_activity(member) {
                self.refresh_object(member);
            }
        }
    }

    /// Tells whether it changed.
    fn inherit_activity(&mut self, object: Obj) -> bool {
        let above = self.parent(object).is_none_or(|parent| self.is_active(parent));
        let place = self.place_mut(object);
        let live = above && place.active && place.exists;
        std::mem::replace(&mut place.live, live) != live
    }

    /// Adds objects from the scene's file. They start at the next [`Self::start_waiting`].
    pub(super) fn build<'a>(&mut self, templates: impl Iterator<Item = &'a ObjectTemplate>) {
        let created = templates.map(|template| (self.create(template, Rank::new(0, template.id.clone())), template));
        let created: Vec<_> = created.collect();
        self.assemble(&created);
    }

    pub(super) fn create(&mut self, template: &ObjectTemplate, rank: Rank) -> Obj {
        let directory = Arc::make_mut(&mut self.directory);
        let index = directory.free.pop().unwrap_or_else(|| {
            directory.infos.push(Info::default());
            self.places.push(Place::new(template, 0));
            self.places.len() as u32 - 1
        });
        let place = &mut self.places[index as usize];
        // The index may still be listed among the scenery.
        let whereabouts = place.whereabouts;
        *place = Place::new(template, place.generation);
        place.whereabouts = whereabouts;
        let object = Obj { index, generation: place.generation };
        directory.ranked.insert(rank.clone(), object);
        directory.ids.insert(rank.id.clone(), object);
        let (name, home, persistent) = (template.name.clone(), self.flow.scene.clone(), template.persistent);
        directory.infos[index as usize] = Info {
            rank,
            name,
            home,
            persistent,
            tags: template.tags.clone(),
            while_paused: template.while_paused,
            ..Info::default()
        };
        directory.list(object);
        for component in &template.components {
            self.attach(object, component);
        }
        object
    }

    pub(super) fn assemble(&mut self, created: &[(Obj, &ObjectTemplate)]) {
        for (object, template) in created {
            if let Some(parent) = template.parent.as_ref().and_then(|id| self.find_id(id)) {
                self.link(*object, Some(parent));
            }
        }
        // A child needs its parent in place, so each new family is done from its top down.
        let is_top = |object: &Obj| self.parent(*object).is_none_or(|parent| self.place(parent).assembled);
        for top in created.iter().map(|(object, _)| *object).filter(is_top).collect::<Vec<_>>() {
            for member in self.family(top) {
                self.place_mut(member).assembled = true;
                self.inherit_transform(member, Motion::Teleport);
                self.inherit_activity(member);
                self.refresh_object(member);
            }
        }
    }

    /// Destroys an object and its children.
    pub fn destroy(&mut self, object: Obj) {
        if !self.exists(object) {
            return;
        }
        if self.parent(object).is_some() {
            self.link(object, None);
        }
        for member in self.family(object) {
            let place = self.place_mut(member);
            (place.exists, place.live) = (false, false);
            let directory = Arc::make_mut(&mut self.directory);
            directory.unlist(member);
            let info = &mut directory.infos[member.index as usize];
            // So that nothing which outlasts it by a tick leads to an object that has been freed.
            (info.parent, info.children) = (None, Vec::new());
            directory.ranked.remove(&info.rank);
            directory.ids.remove(&info.rank.id);
            for part in info.parts.clone() {
                self.retire(part);
            }
            self.life.objects.push((self.life.round, member));
        }
    }

    pub(super) fn free_object(&mut self, object: Obj) {
        *self.info_mut(object) = Info::default();
        Arc::make_mut(&mut self.directory).free.push(object.index);
        self.place_mut(object).generation = object.generation.wrapping_add(1);
    }
}
