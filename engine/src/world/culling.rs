//! Where the pictures are, so that a frame's cost follows what is in view.
//!
//! Pictures at rest are in a grid. One that moves or changes leaves it, and every frame looks at it until it has come
//! to rest again. Nothing here can affect play.

use std::sync::Arc;

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    ComponentId, Obj, World,
    picture_grid::{GridEntry, PictureGrid},
};
use crate::{
    math::{LIMIT, PIXEL, Point, Rect, point},
    schema::Role,
};

/// The components that are looked up by area.
pub(super) const CULLED: Role = Role::PICTURE.with(Role::TEXT);

/// Each picture outside the grid is asked once in so many ticks whether it has come to rest.
const TICKS_BETWEEN_CHECKS: usize = 64;

/// In a world with fewer objects than this, looking at all of them in a frame is cheaper than putting them back.
const FEWEST_OBJECTS_TO_SETTLE: usize = 256;

/// Ranks below this are for the objects of the scene's file.
const FIRST_SPAWNED_RANK: u32 = 1 << 31;

#[derive(Clone, Default)]
pub(super) struct CullingIndex {
    grid: PictureGrid,
    /// How many of the grid's entries have gone out of date since it was last swept.
    departure_count: usize,
    /// The objects with [`Culling::AlwaysChecked`].
    always_checked: IndexSet,
    /// By the index of their object.
    pub records: Vec<Record>,
    /// Whether an object of the scene's file has been added since they were ranked.
    are_ranks_stale: bool,
    /// The latest [`Record::settings_number`], with a component that had it and the address of its settings then.
    last_settings: Option<(u32, ComponentId, usize)>,
}

/// Where the [`CullingIndex`] has an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Culling {
    NoPicture,
    InGrid,
    AlwaysChecked,
}

/// What a frame needs to know of an object, packed closely so that a crowd of them stays in the processor's cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub pictures: Pictures,
    /// For [`Pictures::One`]: the same only for those that share their settings, which spares a frame reading each.
    pub settings_number: u32,
    /// See [`World::rank`].
    rank: u32,
    /// How many pixels its pictures reach from its position along either axis, or 0 if that is not known.
    pub reach: u16,
    /// How often it has left the grid.
    departures: u16,
}

/// An object's [`CULLED`] components.
#[derive(Clone, Copy, Default)]
pub(super) enum Pictures {
    #[default]
    None,
    /// It is enabled.
    One { store: u16, slot: u32 },
    /// Several, or one that is disabled.
    Other,
}

/// A bit for each index of an object.
#[derive(Clone, Default)]
pub(super) struct IndexSet(Vec<u64>);

impl IndexSet {
    #[inline]
    fn set(&mut self, index: u32, is_in: bool) {
        let (word, bit) = (&mut self.0[index as usize / 64], 1 << (index % 64));
        *word = if is_in { *word | bit } else { *word & !bit };
    }

    /// The members among the 64 indices of one word.
    #[inline]
    pub fn in_word(&self, word: usize) -> impl Iterator<Item = u32> + use<> {
        let mut bits = self.0[word];
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| 64 * word as u32 + bits.trailing_zeros());
            bits &= bits.wrapping_sub(1);
            index
        })
    }

    #[inline]
    pub fn filled_words(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().filter(|(_, bits)| **bits != 0).map(|(word, _)| word)
    }

    #[inline]
    fn into_indices(self) -> impl Iterator<Item = u32> {
        (0..self.0.len()).flat_map(move |word| self.in_word(word))
    }
}

impl CullingIndex {
    /// Makes room for a new object, which may have the index of an earlier one.
    pub fn add_object(&mut self, index: u32, spawn_number: u64) {
        if self.records.len() <= index as usize {
            self.records.resize(index as usize + 1, Record::default());
            self.always_checked.0.resize(self.records.len().div_ceil(64), 0);
        }
        let record = &mut self.records[index as usize];
        let rank = u32::try_from(spawn_number).map_or(u32::MAX, |number| FIRST_SPAWNED_RANK.saturating_add(number));
        *record = Record { rank, departures: record.departures.wrapping_add(1), ..Record::default() };
        self.are_ranks_stale |= spawn_number == 0;
    }
}

impl World {
    /// Makes the grid afresh, and ranks the objects of the scene's file.
    pub(crate) fn rebuild_culling_index(&mut self) {
        let authored: Vec<_> = self.objects().take_while(|object| !self.is_spawned(*object)).collect();
        for (rank, object) in (0..).zip(authored) {
            self.culling.records[object.index as usize].rank = rank;
        }
        self.culling.are_ranks_stale = false;
        self.culling.grid = PictureGrid::default();
        for index in 0..self.culling.records.len() as u32 {
            self.leave_grid(self.object_at(index));
        }
        self.culling.departure_count = 0;
        self.settle_all_pictures();
    }

    /// Puts every picture that is not under way back in the grid.
    pub(super) fn settle_all_pictures(&mut self) {
        for index in self.culling.always_checked.clone().into_indices() {
            let object = self.object_at(index);
            self.settle(object, self.travel(object) == Point::ZERO);
        }
    }

    /// Takes its turn at a share of the pictures outside the grid, and puts back those that have not moved in this tick.
    pub(crate) fn settle_some_pictures(&mut self) {
        if self.culling.records.len() < FEWEST_OBJECTS_TO_SETTLE {
            return;
        }
        let CullingIndex { grid, departure_count, records, .. } = &mut self.culling;
        if *departure_count > records.len() / 2 {
            grid.retain(|entry| is_current(records, entry));
            *departure_count = 0;
        }
        let first = (self.tick % TICKS_BETWEEN_CHECKS as u64) as usize;
        for word in (first..self.culling.always_checked.0.len()).step_by(TICKS_BETWEEN_CHECKS) {
            for index in self.culling.always_checked.in_word(word) {
                let object = self.object_at(index);
                self.settle(object, !self.has_moved_in_this_tick(object));
            }
        }
    }

    /// Measures an object's pictures, and puts them in the grid if it `is_at_rest`.
    fn settle(&mut self, object: Obj, is_at_rest: bool) {
        let record = self.culling.records[object.index as usize];
        if matches!(record.pictures, Pictures::None) {
            return self.set_culling(object, Culling::NoPicture);
        }
        if !is_at_rest && record.reach > 0 {
            return;
        }
        let Some((extent, parallax)) = self.extent_of_pictures(object) else { return };
        if parallax == DVec2::ONE {
            let position = self.transform(object).position;
            let reach = (extent.max - position).max(position - extent.min).max_element() / PIXEL + 1;
            self.culling.records[object.index as usize].reach = u16::try_from(reach).unwrap_or(0);
        }
        if is_at_rest {
            let CullingIndex { grid, records, .. } = &mut self.culling;
            let entry = GridEntry { object_index: object.index, departures: record.departures };
            grid.insert(entry, extent, parallax, |entry| is_current(records, entry));
            self.set_culling(object, Culling::InGrid);
        }
    }

    /// The box around all of an object's pictures, if they have one, and the parallax that they share.
    fn extent_of_pictures(&self, object: Obj) -> Option<(Rect, DVec2)> {
        let transform = self.transform(object);
        if self.blended(object, transform, 0.0).rotation != transform.rotation {
            return None;
        }
        let each = self.components_with_role(object, CULLED).map(|id| self.hooks(id).picture_extent(self, id));
        each.reduce(|all, one| {
            let ((all, parallax), (one, its_parallax)) = (all?, one?);
            (parallax == its_parallax).then(|| (all.union(one), parallax))
        })?
    }

    fn set_culling(&mut self, object: Obj, culling: Culling) {
        self.object_state_mut(object).culling = culling;
        self.culling.always_checked.set(object.index, culling == Culling::AlwaysChecked);
    }

    #[cold]
    fn leave_grid(&mut self, object: Obj) {
        self.culling.departure_count += usize::from(self.object_state(object).culling == Culling::InGrid);
        let record = &mut self.culling.records[object.index as usize];
        (record.departures, record.reach) = (record.departures.wrapping_add(1), 0);
        self.set_culling(object, Culling::AlwaysChecked);
    }

    /// Notes that an object has moved without turning or changing its size.
    #[inline]
    pub(super) fn note_pictures_shifted(&mut self, object: Obj) {
        if self.object_state(object).culling == Culling::InGrid {
            self.leave_grid(object);
        }
    }

    /// Notes that an object's pictures may no longer be where they were, or as large.
    #[inline]
    pub(crate) fn note_pictures_moved(&mut self, object: Obj) {
        self.note_pictures_shifted(object);
        self.culling.records[object.index as usize].reach = 0;
    }

    /// Notes that a [`CULLED`] component has been added to an object, changed or removed.
    pub(super) fn note_pictures_changed(&mut self, object: Obj) {
        let attached = self.components_with_role(object, CULLED).filter(|id| self.stores.info(*id).is_attached());
        let (pictures, settings_number) = match attached.collect::<SmallVec<[_; 2]>>()[..] {
            [] => (Pictures::None, 0),
            [id] if self.stores.info(id).enabled => {
                (Pictures::One { store: id.store, slot: id.slot }, self.number_settings(id))
            }
            _ => (Pictures::Other, 0),
        };
        let record = &mut self.culling.records[object.index as usize];
        (record.pictures, record.settings_number) = (pictures, settings_number);
        self.leave_grid(object);
    }

    /// Gives a component the number of the one before it if the two share their settings, and else a new one.
    fn number_settings(&mut self, id: ComponentId) -> u32 {
        let address_of = |id| Arc::as_ptr(&self.stores.slot_info(id).settings).addr();
        let address = address_of(id);
        let number = match self.culling.last_settings {
            Some((number, last, known)) if known == address && address_of(last) == address => number,
            last => last.map_or(0, |(number, ..)| number.wrapping_add(1)),
        };
        self.culling.last_settings = Some((number, id, address));
        number
    }

    /// A number that puts objects in the order of [`Self::objects`], as far as it differs between them.
    #[inline]
    pub(crate) fn rank(&self, object: Obj) -> u32 {
        let rank = self.culling.records.get(object.index as usize).map_or(0, |record| record.rank);
        if self.culling.are_ranks_stale && rank <= FIRST_SPAWNED_RANK { 0 } else { rank }
    }

    pub(super) fn objects_near(&self, area_of: &dyn Fn(DVec2) -> Option<Rect>) -> IndexSet {
        let mut near = self.culling.always_checked.clone();
        self.culling.grid.near(area_of, |entry| {
            if is_current(&self.culling.records, entry) {
                near.set(entry.object_index, true);
            }
        });
        near
    }

    /// The active objects whose components with [`Role::PICTURE`] may reach into an area, each once.
    pub fn pictures_near(&self, area: Rect) -> impl Iterator<Item = Obj> {
        let far = point(DVec2::splat(32.0 * LIMIT));
        let area_of = |parallax| Some(if parallax == DVec2::ONE { area } else { Rect { min: -far, max: far } });
        let near = self.objects_near(&area_of).into_indices().map(|index| self.object_at(index));
        near.filter(|object| self.is_active(*object) && self.has_role(*object, Role::PICTURE))
    }
}

#[inline]
fn is_current(records: &[Record], entry: &GridEntry) -> bool {
    records[entry.object_index as usize].departures == entry.departures
}
