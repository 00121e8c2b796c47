//! Finding objects by id, name and tag, and listing them in their order.

use std::{cmp::Ordering, hash::BuildHasher, sync::Arc};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Obj, World, objects::ObjectInfo};
use crate::paged::PagedVec;

const MAX_CHUNK_LEN: usize = 128;

type Infos = PagedVec<ObjectInfo>;

/// The objects that exist.
#[derive(Clone, Default)]
pub(super) struct Directory {
    /// All under the empty word.
    all: WordIndex,
    by_id: WordIndex,
    by_name: WordIndex,
    by_tag: WordIndex,
    len: usize,
    /// By the ids of the scene's objects, those from another scene that have replaced them.
    pub stand_ins: FxHashMap<Arc<str>, Obj>,
    pub free_indices: Vec<u32>,
}

impl Directory {
    pub fn add(&mut self, infos: &Infos, object: Obj) {
        self.all.add("", infos, object);
        self.by_id.add(&infos[object.index as usize].sort_key.id, infos, object);
        self.add_words(infos, object);
        self.len += 1;
    }

    pub fn remove(&mut self, infos: &Infos, object: Obj) {
        self.all.remove("", infos, object);
        self.by_id.remove(&infos[object.index as usize].sort_key.id, infos, object);
        self.remove_words(infos, object);
        self.len -= 1;
    }

    fn add_words(&mut self, infos: &Infos, object: Obj) {
        let info = &infos[object.index as usize];
        self.by_name.add(&info.name, infos, object);
        for tag in &info.tags {
            self.by_tag.add(tag, infos, object);
        }
    }

    fn remove_words(&mut self, infos: &Infos, object: Obj) {
        let info = &infos[object.index as usize];
        self.by_name.remove(&info.name, infos, object);
        for tag in &info.tags {
            self.by_tag.remove(tag, infos, object);
        }
    }
}

/// An object under a word.
#[derive(Clone, Copy)]
struct Entry {
    word_hash: u64,
    /// The beginning of its sort key, which settles most comparisons without looking the object up.
    spawn_number: u64,
    object: Obj,
}

impl Entry {
    fn new(word: &str, infos: &Infos, object: Obj) -> Self {
        let spawn_number = infos[object.index as usize].sort_key.spawn_number;
        Self { word_hash: FxBuildHasher.hash_one(word), spawn_number, object }
    }

    #[inline]
    fn compare(&self, other: &Self, infos: &Infos) -> Ordering {
        let sort_key = |entry: &Self| (&infos[entry.object.index as usize].sort_key, entry.object);
        let beginning = |entry: &Self| (entry.word_hash, entry.spawn_number);
        beginning(self).cmp(&beginning(other)).then_with(|| sort_key(self).cmp(&sort_key(other)))
    }
}

/// Entries sorted by the hash of their word and then in the order of their objects. They lie in chunks that clones
/// share, so a change moves and copies only one chunk. No chunk is empty.
#[derive(Clone, Default)]
struct WordIndex(Vec<triomphe::Arc<Vec<Entry>>>);

impl WordIndex {
    /// The chunk and the place in it of the first entry that does not come before, or else the end of the last chunk.
    #[inline]
    fn search(&self, comes_before: impl Fn(&Entry) -> bool) -> Option<(usize, usize)> {
        let (last, others) = self.0.split_last()?;
        // Objects are mostly added in their order.
        if last.last().is_some_and(&comes_before) {
            return Some((others.len(), last.len()));
        }
        let chunk = others.partition_point(|chunk| chunk.last().is_some_and(&comes_before));
        Some((chunk, self.0[chunk].partition_point(comes_before)))
    }

    /// Where an entry belongs, and whether it is there.
    fn place_of(&self, entry: &Entry, infos: &Infos) -> Option<(usize, usize, bool)> {
        let (chunk, place) = self.search(|other| other.compare(entry, infos).is_lt())?;
        let is_it = |found: &Entry| (found.word_hash, found.object) == (entry.word_hash, entry.object);
        Some((chunk, place, self.0[chunk].get(place).is_some_and(is_it)))
    }

    fn add(&mut self, word: &str, infos: &Infos, object: Obj) {
        let entry = Entry::new(word, infos, object);
        match self.place_of(&entry, infos) {
            None => self.0.push(vec![entry].into()),
            Some((chunk, place, false)) => {
                let entries = triomphe::Arc::make_mut(&mut self.0[chunk]);
                entries.insert(place, entry);
                if entries.len() == MAX_CHUNK_LEN {
                    let second_half = entries.split_off(MAX_CHUNK_LEN / 2);
                    self.0.insert(chunk + 1, second_half.into());
                }
            }
            Some(_) => {}
        }
    }

    fn remove(&mut self, word: &str, infos: &Infos, object: Obj) {
        let Some((chunk, place, true)) = self.place_of(&Entry::new(word, infos, object), infos) else { return };
        if self.0[chunk].len() == 1 {
            self.0.remove(chunk);
        } else {
            triomphe::Arc::make_mut(&mut self.0[chunk]).remove(place);
        }
    }

    fn entries_from(&self, chunk: usize, place: usize) -> impl Iterator<Item = &Entry> {
        let first = self.0.get(chunk).map_or(&[][..], |entries| &entries[place..]);
        first.iter().chain(self.0.iter().skip(chunk + 1).flat_map(|entries| entries.iter()))
    }

    /// The objects under a word, and under any other that has the same hash.
    fn candidates(&self, word: &str) -> impl Iterator<Item = Obj> + use<'_> {
        let hash = FxBuildHasher.hash_one(word);
        let (chunk, place) = self.search(|entry| entry.word_hash < hash).unwrap_or_default();
        self.entries_from(chunk, place).take_while(move |entry| entry.word_hash == hash).map(|entry| entry.object)
    }
}

impl World {
    /// Every object: those from the scene's file by id, then the spawned ones as they came.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Obj> {
        let mut entries = self.directory.all.0.iter().flat_map(|entries| entries.iter());
        (0..self.directory.len).map(move |_| entries.next().expect("every object is listed").object)
    }

    /// The object with that id.
    pub fn find_id(&self, id: &str) -> Option<Obj> {
        let stand_in = self.directory.stand_ins.get(id).copied().filter(|object| self.exists(*object));
        stand_in.or_else(|| self.directory.by_id.candidates(id).find(|object| self.id(*object) == id))
    }

    /// The first object of that name.
    pub fn find(&self, name: &str) -> Option<Obj> {
        self.directory.by_name.candidates(name).find(|object| self.name(*object) == name)
    }

    /// Every object of that name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Obj> + use<'_> {
        // The result must not borrow the caller's text, so it goes by an object's own.
        let own = self.find(name).map(|first| self.name(first));
        self.directory.by_name.candidates(name).filter(move |object| Some(self.name(*object)) == own)
    }

    /// Every object that has a tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Obj> + use<'_> {
        let mut candidates = self.directory.by_tag.candidates(tag);
        let own = candidates.find_map(|object| self.tags(object).iter().find(|own| ***own == *tag));
        let has_it = move |object: &Obj| own.is_some_and(|tag| self.tags(*object).contains(tag));
        self.directory.by_tag.candidates(tag).filter(has_it)
    }

    /// Changes an object's name or tags, and the indices that find it by them.
    pub(super) fn change_words(&mut self, object: Obj, change: impl FnOnce(&mut ObjectInfo)) {
        if self.exists(object) {
            let directory = triomphe::Arc::make_mut(&mut self.directory);
            directory.remove_words(&self.object_infos, object);
            change(&mut self.object_infos[object.index as usize]);
            directory.add_words(&self.object_infos, object);
        }
    }

    pub(super) fn directory_mut(&mut self) -> &mut Directory {
        triomphe::Arc::make_mut(&mut self.directory)
    }
}
