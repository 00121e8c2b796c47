//! An index of where colliders and solid tiles are, on the sub-pixel grid. It answers what overlaps what, and keeps
//! track of the pairs that are inside each other. It moves nothing.

mod changes;
mod free_space;
mod grid;
mod layers;
mod overlaps;
mod pairs;
mod surfaces;

pub(crate) use changes::SolidChanges;
pub(crate) use free_space::FreeSpace;
pub(crate) use layers::SolidLayer;
pub(crate) use overlaps::for_each_overlap;
pub(crate) use pairs::{Meeting, Pair};
pub(crate) use surfaces::SurfaceLayer;

use std::sync::Arc;

use ledge_script::Obj;

use self::{free_space::NO_FREE_SPACE, grid::Grid, pairs::TriggerPairs};
use crate::{
    math::{Form, Motion, Point, Rect, RoundedRect, Solid},
    settings::ProjectSettings,
};

/// What colliders have in common that decides whom they meet.
#[derive(Clone, Debug, Default, PartialEq)]
struct Class {
    layer: String,
    ignores: Vec<String>,
    is_trigger: bool,
    /// Whether it is for the triggers of objects on which nothing listens.
    is_unheard: bool,
    /// By class, whether neither ignores the other.
    meets: Vec<bool>,
    /// By class, whether that one's colliders block this one's, and whether the two set off trigger events.
    blocked_by: Vec<bool>,
    senses: Vec<bool>,
    /// Whether any collider has been of this class, and not only tiles.
    has_colliders: bool,
    /// Whether there have been colliders that block this class. Until then the broad phase need not be asked.
    is_blocked: bool,
    /// Likewise for colliders that it sets off trigger events with.
    is_sensed: bool,
}

impl Class {
    fn can_meet(&self, other: &Self, project: &ProjectSettings) -> bool {
        !self.ignores.contains(&other.layer)
            && !other.ignores.contains(&self.layer)
            && project.layers_meet(&self.layer, &other.layer)
    }
}

/// A collider as the index knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proxy {
    pub rect: Rect,
    pub object: Obj,
    pub class: usize,
    pub present: bool,
    pub is_trigger: bool,
    pub one_way: bool,
    /// Whether it is the circle that fits in its box, which is then a square.
    pub is_circle: bool,
    /// Whether it is in `CollisionIndex::moved`.
    moved: bool,
    /// Whether it has appeared or been put somewhere since triggers fired. A sweep notes what it meets as it goes.
    was_placed: bool,
    /// Its index in `CollisionIndex::free_spaces`.
    free_space: u32,
}

impl Proxy {
    pub fn new(rect: Rect, object: Obj, class: usize, is_trigger: bool, one_way: bool) -> Self {
        Self {
            rect,
            object,
            class,
            is_trigger,
            one_way,
            is_circle: false,
            present: true,
            moved: false,
            was_placed: false,
            free_space: NO_FREE_SPACE,
        }
    }

    /// Its shape, as a box and how far it reaches out all round that.
    #[inline]
    pub fn shape(&self) -> RoundedRect {
        if self.is_circle { RoundedRect::circle_in(self.rect) } else { self.rect.into() }
    }

    pub fn solid(&self) -> Solid {
        Solid { rect: self.rect, form: if self.one_way { Form::OneWay } else { Form::Box } }
    }
}

/// Where everything that collides is.
#[derive(Clone, Default)]
pub(crate) struct CollisionIndex {
    /// By the number of their collider.
    proxies: Vec<Proxy>,
    classes: Arc<Vec<Class>>,
    grid: Grid,
    layers: Vec<SolidLayer>,
    /// Counts the changes to those, and to who meets them.
    layers_revision: u32,
    /// Only the colliders of bodies have one, so they are kept apart from the proxies.
    free_spaces: Vec<FreeSpace>,
    /// From front to back.
    surface_layers: Vec<SurfaceLayer>,
    pub pairs: TriggerPairs,
    /// The colliders whose overlaps may have changed since triggers last fired.
    moved: Vec<u32>,
    /// Counts the changes to solids that were not swept.
    pub revision: u32,
    /// The changes to solids that the bodies near them have yet to learn of.
    pub changes: SolidChanges,
    /// Whether a kinematic body has had a tile map. Until then no body need ask whose tiles it meets.
    pub has_carried_layers: bool,
    /// Whether any body has been pushable. Until then no walker need look for one in its way.
    pub has_pushable_bodies: bool,
}

impl CollisionIndex {
    /// The number of the class with these properties.
    pub fn class(
        &mut self,
        project: &ProjectSettings,
        layer: &str,
        ignores: &[String],
        is_trigger: bool,
        is_unheard: bool,
    ) -> usize {
        let known = self.classes.iter().position(|class| {
            (class.is_trigger, class.is_unheard) == (is_trigger, is_unheard)
                && class.layer == layer
                && class.ignores == ignores
        });
        known.unwrap_or_else(|| {
            let classes = Arc::make_mut(&mut self.classes);
            let mut class =
                Class { layer: layer.into(), ignores: ignores.into(), is_trigger, is_unheard, ..Class::default() };
            for other in classes.iter_mut() {
                let meets = class.can_meet(other, project);
                other.meets.push(meets);
                class.meets.push(meets);
            }
            class.meets.push(class.can_meet(&class, project));
            classes.push(class);
            self.relate_classes();
            self.classes.len() - 1
        })
    }

    /// Takes on a change to which of the project's layers meet.
    pub fn follow_layers(&mut self, project: &ProjectSettings) {
        let row = |class: &Class| self.classes.iter().map(|other| class.can_meet(other, project)).collect();
        let table: Vec<Vec<bool>> = self.classes.iter().map(row).collect();
        if self.classes.iter().map(|class| &class.meets).eq(&table) {
            return;
        }
        for (class, meets) in Arc::make_mut(&mut self.classes).iter_mut().zip(table) {
            class.meets = meets;
        }
        self.relate_classes();
        // Any collider may now be inside a solid or a trigger, or have left one.
        self.note_layers_changed();
        for number in 0..self.proxies.len() {
            self.proxies[number].was_placed = true;
            self.mark_moved(number as u32);
        }
    }

    fn relate_classes(&mut self) {
        let kinds: Vec<_> = self.classes.iter().map(|class| (class.is_trigger, class.has_colliders)).collect();
        let has_colliders = |row: &[bool]| row.iter().zip(&kinds).any(|(is_so, (_, is_used))| *is_so && *is_used);
        for class in Arc::make_mut(&mut self.classes) {
            let others = || class.meets.iter().zip(&kinds).map(|(meets, (is_trigger, _))| (*meets, *is_trigger));
            class.blocked_by = others().map(|(meets, is_trigger)| meets && !is_trigger).collect();
            class.senses = others().map(|(meets, is_trigger)| meets && (is_trigger || class.is_trigger)).collect();
            (class.is_blocked, class.is_sensed) = (has_colliders(&class.blocked_by), has_colliders(&class.senses));
        }
    }

    #[inline]
    pub fn meets(&self, class: usize, other: usize) -> bool {
        self.classes[class].meets[other]
    }

    /// Whether colliders of `other` block those of `class`.
    #[inline]
    pub fn blocks(&self, class: usize, other: usize) -> bool {
        self.classes[class].blocked_by[other]
    }

    /// Whether colliders of the two classes set off trigger events.
    #[inline]
    fn senses(&self, class: usize, other: usize) -> bool {
        self.classes[class].senses[other]
    }

    /// Visits the colliders of the wanted classes that overlap an area, in no particular order.
    #[inline(never)]
    pub fn overlapping(&self, area: Rect, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(u32, &Proxy)) {
        let proxies = &self.proxies[..];
        let overlaps = |number: u32| proxies[number as usize].rect.overlaps(area);
        self.grid.overlapping(area, wanted, overlaps, |number| visit(number, &proxies[number as usize]));
    }

    /// Visits the solids that a box could meet in an area, with their objects. Its own object's are left out.
    #[inline]
    pub fn obstacles(&self, own: &Proxy, area: Rect, mut visit: impl FnMut(Solid, Option<Obj>)) {
        for layer in self.layers_met(own.class) {
            layer.solids(area, |_, solid| visit(solid, None));
        }
        self.blocking_colliders(own, area, |other| visit(other.solid(), Some(other.object)));
    }

    /// Visits the colliders of other objects that a box could meet in an area.
    #[inline]
    pub fn blocking_colliders(&self, own: &Proxy, area: Rect, mut visit: impl FnMut(&Proxy)) {
        let class = &self.classes[own.class];
        if class.is_blocked {
            let blocked_by = &class.blocked_by[..];
            let visit_others = |_, other: &Proxy| {
                if other.object != own.object {
                    visit(other);
                }
            };
            self.overlapping(area, |class| blocked_by[class], visit_others);
        }
    }

    /// [`Self::obstacles`] without the tile maps of some objects.
    #[inline(never)]
    pub fn obstacles_except_layers(
        &self,
        own: &Proxy,
        area: Rect,
        is_left_out: &dyn Fn(Obj) -> bool,
        visit: &mut dyn FnMut(Solid, Option<Obj>),
    ) {
        for layer in self.layers_met(own.class).filter(|layer| !is_left_out(layer.tiles.object)) {
            layer.solids(area, |_, solid| visit(solid, None));
        }
        let blocks = |class| self.blocks(own.class, class);
        self.overlapping(area, blocks, |_, other| visit(other.solid(), Some(other.object)));
    }

    #[inline]
    pub fn proxy(&self, number: u32) -> Option<&Proxy> {
        self.proxies.get(number as usize).filter(|proxy| proxy.present)
    }

    /// The collider with a number that is known to have had one.
    #[inline]
    pub fn known_proxy(&self, number: u32) -> &Proxy {
        &self.proxies[number as usize]
    }

    /// Every collider that blocks.
    pub fn solid_colliders(&self) -> impl Iterator<Item = &Proxy> {
        self.proxies.iter().filter(|proxy| proxy.present && !proxy.is_trigger)
    }

    /// Whether there have been colliders that block those of a class.
    #[inline]
    pub fn can_be_blocked(&self, class: usize) -> bool {
        self.classes[class].is_blocked
    }

    /// Whether any collider has ever been able to block another.
    pub fn colliders_can_block_each_other(&self) -> bool {
        self.classes.iter().any(|class| class.has_colliders && !class.is_trigger && class.is_blocked)
    }

    /// Whether a class is on this layer, if one is given, and blocks or with `triggers` is a trigger.
    pub fn is_class_wanted(&self, class: usize, layer: Option<&str>, triggers: bool) -> bool {
        let class = &self.classes[class];
        (triggers || !class.is_trigger) && layer.is_none_or(|layer| layer == class.layer)
    }

    /// Adds, changes or with `None` removes the collider with a number.
    pub fn set_collider(&mut self, number: u32, new: Option<Proxy>) {
        // A box without area can overlap nothing.
        let new = new.filter(|new| new.rect.size().min_element() > 0);
        let old = self.proxy(number).copied();
        let shape = |proxy: Proxy| (proxy.rect, proxy.class, proxy.one_way);
        if old.map(shape) == new.map(shape) {
            return;
        }
        if self.proxies.len() <= number as usize {
            let absent = Proxy { present: false, ..Proxy::new(Rect::default(), Obj::default(), 0, false, false) };
            self.proxies.resize(number as usize + 1, absent);
        }
        for solid in old.into_iter().chain(new).filter(|proxy| !proxy.is_trigger) {
            self.note_change(solid.object, solid.rect, true);
        }
        if let Some(old) = old {
            self.grid.remove(number);
            if new.is_some_and(|new| self.classes[old.class].is_unheard && !self.classes[new.class].is_unheard) {
                self.forget_unheard_pairs_of(number);
            }
            if new.is_none_or(|new| new.is_trigger != old.is_trigger) {
                self.pairs.end_all_of(number, &self.proxies);
            }
        }
        let proxy = &mut self.proxies[number as usize];
        let Proxy { moved, free_space, .. } = *proxy;
        *proxy = Proxy { moved, free_space, ..new.unwrap_or(Proxy { present: false, ..*proxy }) };
        self.forget_free_space(number);
        if let Some(new) = new {
            if !self.classes[new.class].has_colliders {
                Arc::make_mut(&mut self.classes)[new.class].has_colliders = true;
                self.relate_classes();
            }
            self.grid.insert(number, new.class, new.rect);
            self.proxies[number as usize].was_placed = true;
            self.mark_moved(number);
        }
    }

    #[inline(always)]
    pub fn move_collider(&mut self, number: u32, offset: Point, motion: Motion) {
        let Some(proxy) = self.proxies.get_mut(number as usize).filter(|proxy| proxy.present) else { return };
        let (from, class) = (proxy.rect, &self.classes[proxy.class]);
        proxy.rect = from.moved(offset);
        self.grid.relocate(number, from.min, from.min + offset);
        if class.is_sensed || motion != Motion::SweptAlone {
            self.note_move(number, from, offset, motion);
        }
    }

    /// Notes what a move means to the bodies and the triggers near it.
    #[inline(never)]
    fn note_move(&mut self, number: u32, from: Rect, offset: Point, motion: Motion) {
        let Proxy { object, class, is_trigger, .. } = self.proxies[number as usize];
        let Class { is_blocked, is_sensed, .. } = self.classes[class];
        let is_swept = matches!(motion, Motion::Swept | Motion::SweptAlone);
        if !is_trigger && !is_swept {
            self.note_change(object, from, true);
            self.note_change(object, from.moved(offset), true);
        } else if !is_trigger && is_blocked && motion == Motion::Swept {
            self.note_change(object, from.swept(offset), false);
        }
        if is_sensed {
            self.mark_moved(number);
            if is_swept {
                self.note_crossings(number, from, offset);
            } else {
                self.proxies[number as usize].was_placed = true;
            }
        }
    }

    fn mark_moved(&mut self, number: u32) {
        if !std::mem::replace(&mut self.proxies[number as usize].moved, true) {
            self.moved.push(number);
        }
    }
}
