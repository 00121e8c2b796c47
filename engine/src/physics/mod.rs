//! Exact collision between boxes, tiles and slopes on the sub-pixel grid.
//!
//! `Physics` is an index of where colliders and tile layers are; the components keep it up to date. `sweep` asks
//! it how far a box can go and changes nothing. `glide`, `motion` and `pushing` move bodies by those answers.

mod bumps;
mod glide;
mod grid;
mod layers;
mod motion;
mod pushing;
mod query;
mod solid;
mod sweep;
mod triggers;

pub use layers::TileLayer;
pub use query::{Filter, Hit, Target};
pub use solid::{Form, Solid};

pub(crate) use bumps::{Bump, report_bumps};
pub(crate) use glide::glide;
pub(crate) use grid::Grid;
pub(crate) use motion::{Mover, Step, find_ground, settle, settle_if_changed};
pub(crate) use pushing::drive;
pub(crate) use triggers::{fire_triggers, listen_for_stays};

use std::sync::Arc;

use self::triggers::Pairs;
use crate::{
    Obj,
    math::{Point, Rect},
    world::Motion,
};

/// What colliders have in common that decides whom they meet.
#[derive(Clone, Debug, Default, PartialEq)]
struct Class {
    layer: String,
    ignores: Vec<String>,
    is_trigger: bool,
    /// By class, whether neither ignores the other.
    meets: Vec<bool>,
    /// Whether any collider has been of this class, and not only tiles.
    has_colliders: bool,
    /// Whether there have been colliders that block this class. Until then the broad phase need not be asked.
    is_blocked: bool,
    /// Likewise for colliders that it sets off trigger events with.
    is_sensed: bool,
}

/// A collider as the index knows it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proxy {
    pub rect: Rect,
    pub object: Obj,
    pub class: usize,
    pub present: bool,
    pub is_trigger: bool,
    pub one_way: bool,
    /// Whether it is in `Physics::moved`.
    moved: bool,
}

impl Proxy {
    pub fn new(rect: Rect, object: Obj, class: usize, is_trigger: bool, one_way: bool) -> Self {
        Self { rect, object, class, is_trigger, one_way, present: true, moved: false }
    }

    fn solid(&self) -> Solid {
        Solid { rect: self.rect, form: if self.one_way { Form::OneWay } else { Form::Box } }
    }
}

/// Where everything that collides is.
#[derive(Clone, Default)]
pub(crate) struct Physics {
    /// By the slot of their collider.
    proxies: Vec<Proxy>,
    classes: Arc<Vec<Class>>,
    grid: Grid,
    layers: Vec<layers::SolidLayer>,
    pairs: Pairs,
    /// The colliders whose overlaps may have changed since triggers last fired.
    moved: Vec<u32>,
    /// Counts the changes to solids that were not swept, after which a body may be inside one or standing on nothing.
    pub revision: u32,
    /// The revision at which every body last looked for its ground.
    settled: u32,
}

impl Physics {
    /// The number of the class with these properties.
    pub fn class(&mut self, layer: &str, ignores: &[String], is_trigger: bool) -> usize {
        let known =
            self.classes.iter().position(|c| c.layer == layer && c.ignores == ignores && c.is_trigger == is_trigger);
        known.unwrap_or_else(|| {
            let classes = Arc::make_mut(&mut self.classes);
            let mut class = Class { layer: layer.into(), ignores: ignores.into(), is_trigger, ..Class::default() };
            for other in classes.iter_mut() {
                let meets = !ignores.contains(&other.layer) && !other.ignores.contains(&class.layer);
                other.meets.push(meets);
                class.meets.push(meets);
            }
            class.meets.push(!ignores.contains(&class.layer));
            classes.push(class);
            self.relate_classes();
            self.classes.len() - 1
        })
    }

    fn relate_classes(&mut self) {
        let used: Vec<_> = (0..self.classes.len()).filter(|class| self.classes[*class].has_colliders).collect();
        for class in 0..self.classes.len() {
            let is_blocked = used.iter().any(|other| self.blocks(class, *other));
            let is_sensed = used.iter().any(|other| self.senses(class, *other));
            let class = &mut Arc::make_mut(&mut self.classes)[class];
            (class.is_blocked, class.is_sensed) = (is_blocked, is_sensed);
        }
    }

    #[inline(always)]
    fn meets(&self, class: usize, other: usize) -> bool {
        self.classes[class].meets[other]
    }

    /// Whether colliders of `other` block those of `class`.
    #[inline]
    fn blocks(&self, class: usize, other: usize) -> bool {
        self.meets(class, other) && !self.classes[other].is_trigger
    }

    /// Whether colliders of the two classes set off trigger events.
    #[inline]
    fn senses(&self, class: usize, other: usize) -> bool {
        self.meets(class, other) && (self.classes[class].is_trigger || self.classes[other].is_trigger)
    }

    /// Visits the colliders of the wanted classes that overlap an area, in no particular order.
    #[inline(never)]
    fn overlapping(&self, area: Rect, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(u32, &Proxy)) {
        self.grid.near(area, wanted, |slot| {
            let proxy = &self.proxies[slot as usize];
            if proxy.rect.overlaps(area) {
                visit(slot, proxy);
            }
        });
    }

    /// Visits the solids that a box could meet in an area, with their objects. The box itself may be among them.
    #[inline(always)]
    fn obstacles(&self, own: &Proxy, area: Rect, mut visit: impl FnMut(Solid, Option<Obj>)) {
        let class = &self.classes[own.class];
        for layer in &self.layers {
            if !layer.is_plainly_empty(area) && class.meets[layer.class] {
                layer.solids(area, |_, solid| visit(solid, None));
            }
        }
        if class.is_blocked {
            self.overlapping(
                area,
                |class| self.blocks(own.class, class),
                |_, other| visit(other.solid(), Some(other.object)),
            );
        }
    }

    #[inline(always)]
    pub fn proxy(&self, slot: u32) -> Option<&Proxy> {
        self.proxies.get(slot as usize).filter(|proxy| proxy.present)
    }

    /// Adds, changes or with `None` removes the collider in a slot.
    pub fn set_collider(&mut self, slot: u32, new: Option<Proxy>) {
        // A box without area can overlap nothing.
        let new = new.filter(|new| new.rect.size().min_element() > 0);
        let old = self.proxy(slot).copied();
        let essence = |proxy: Proxy| (proxy.rect, proxy.class, proxy.one_way);
        if old.map(essence) == new.map(essence) {
            return;
        }
        if self.proxies.len() <= slot as usize {
            self.proxies.resize(slot as usize + 1, Proxy::default());
        }
        if old.into_iter().chain(new).any(|proxy| !proxy.is_trigger) {
            self.revision = self.revision.wrapping_add(1);
        }
        if let Some(old) = old {
            self.grid.remove(slot);
            if new.is_none_or(|new| new.is_trigger != old.is_trigger) {
                self.pairs.part(slot, &self.proxies);
            }
        }
        let proxy = &mut self.proxies[slot as usize];
        *proxy = Proxy { moved: proxy.moved, ..new.unwrap_or(Proxy { present: false, ..*proxy }) };
        if let Some(new) = new {
            if !self.classes[new.class].has_colliders {
                Arc::make_mut(&mut self.classes)[new.class].has_colliders = true;
                self.relate_classes();
            }
            self.grid.insert(slot, new.class, new.rect);
            self.mark_moved(slot);
        }
    }

    #[inline(always)]
    pub fn move_collider(&mut self, slot: u32, offset: Point, motion: Motion) {
        let Some(proxy) = self.proxies.get_mut(slot as usize).filter(|proxy| proxy.present) else { return };
        let (from, class, is_trigger) = (proxy.rect, proxy.class, proxy.is_trigger);
        proxy.rect = from.moved(offset);
        self.grid.relocate(slot, proxy.rect);
        if motion != Motion::Swept && !is_trigger {
            self.revision = self.revision.wrapping_add(1);
        }
        if self.classes[class].is_sensed {
            self.mark_moved(slot);
            if motion == Motion::Swept {
                self.note_crossings(slot, from, offset);
            }
        }
    }

    fn mark_moved(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.proxies[slot as usize].moved, true) {
            self.moved.push(slot);
        }
    }
}
