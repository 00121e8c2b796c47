//! Components, stored densely by type.

use std::{
    any::{Any, TypeId},
    marker::PhantomData,
    sync::Arc,
};

use super::{
    Component, Handle, Obj, Registry,
    hooks::{Hooks, HooksOf},
    schedule::Booking,
};
use crate::{
    components::{Animator, BoxCollider2D, Health, PlayerController, Rigidbody2D, SpriteRenderer, Tilemap},
    content::ComponentTemplate,
};

pub(crate) const COLLIDERS: u16 = 0;
pub(crate) const BODIES: u16 = 1;
pub(crate) const CONTROLLERS: u16 = 2;
pub(crate) const TILEMAPS: u16 = 3;
pub(crate) const SPRITES: u16 = 4;
const ANIMATORS: u16 = 5;
const HEALTHS: u16 = 6;
const NAMED: u16 = 7;

/// A component of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub kind: u16,
    pub slot: u32,
}

/// The slots of an object's first component of each type that has a field in [`Stores`], which spares looking
/// through its parts in every tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Firsts {
    slots: [u32; NAMED as usize],
    only_collider: u32,
}

impl Firsts {
    const NONE: u32 = u32::MAX;

    pub fn of(parts: &[Part]) -> Self {
        let first =
            |kind| parts.iter().find(|part| usize::from(part.kind) == kind).map_or(Self::NONE, |part| part.slot);
        let slots: [u32; _] = std::array::from_fn(first);
        let colliding = parts.iter().filter(|part| matches!(part.kind, COLLIDERS | TILEMAPS)).count();
        Self { slots, only_collider: if colliding == 1 { slots[usize::from(COLLIDERS)] } else { Self::NONE } }
    }

    /// The outer `None` is for a kind that is not kept track of.
    #[inline(always)]
    pub fn slot(&self, kind: u16) -> Option<Option<u32>> {
        self.slots.get(usize::from(kind)).map(|slot| (*slot != Self::NONE).then_some(*slot))
    }

    /// Its collider, if it has just one and no tile map.
    #[inline(always)]
    pub fn only_collider(&self) -> Option<u32> {
        (self.only_collider != Self::NONE).then_some(self.only_collider)
    }
}

impl Default for Firsts {
    fn default() -> Self {
        Self::of(&[])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Attached,
    Started,
    /// Gone, but still readable by those who are yet to hear of it.
    Removed,
    Free,
}

/// What every component has, whatever its type.
#[derive(Clone, Debug)]
pub(crate) struct Meta {
    pub generation: u32,
    pub object: Obj,
    pub key: Arc<str>,
    pub enabled: bool,
    pub order: i32,
    pub stage: Stage,
    /// Whether the game has changed its settings, which makes them part of the hash.
    pub altered: bool,
    pub booking: Option<Booking>,
}

impl Meta {
    #[inline]
    pub fn is_attached(&self) -> bool {
        matches!(self.stage, Stage::Attached | Stage::Started)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Store<C: Component> {
    pub metas: Arc<Vec<Meta>>,
    pub settings: Arc<Vec<Arc<C>>>,
    pub states: Vec<C::State>,
    free: Vec<u32>,
}

impl<C: Component> Store<C> {
    pub fn count(&self) -> usize {
        self.states.len() - self.free.len()
    }

    #[inline(always)]
    pub fn handle(&self, slot: u32) -> Handle<C> {
        Handle::new(slot, self.metas[slot as usize].generation)
    }

    #[inline(always)]
    pub fn index(&self, handle: Handle<C>) -> usize {
        let slot = handle.slot as usize;
        if self.metas[slot].generation != handle.generation {
            stale(C::NAME);
        }
        slot
    }
}

/// Apart from the accessors, which are then small enough to be inlined.
#[cold]
fn stale(kind: &str) -> ! {
    panic!("this {kind} was removed in an earlier tick")
}

/// A [`Store`] of any type.
pub(crate) trait AnyStore: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn AnyStore>;
    fn hooks(&self) -> &'static dyn Hooks;
    fn metas(&self) -> &[Meta];
    fn meta_mut(&mut self, slot: u32) -> &mut Meta;
    fn insert(&mut self, object: Obj, template: &ComponentTemplate) -> Option<u32>;
    fn free(&mut self, slot: u32);
    fn unshare(&mut self);
}

impl<C: Component> AnyStore for Store<C> {
    fn boxed(&self) -> Box<dyn AnyStore> {
        Box::new(self.clone())
    }

    fn hooks(&self) -> &'static dyn Hooks {
        &HooksOf::<C>(PhantomData)
    }

    fn metas(&self) -> &[Meta] {
        &self.metas
    }

    fn meta_mut(&mut self, slot: u32) -> &mut Meta {
        &mut Arc::make_mut(&mut self.metas)[slot as usize]
    }

    fn insert(&mut self, object: Obj, template: &ComponentTemplate) -> Option<u32> {
        let settings = template.settings.clone().downcast::<C>().ok()?;
        let (key, enabled, order) = (template.key.clone(), template.enabled, template.update_order);
        let meta =
            Meta { generation: 0, object, key, enabled, order, stage: Stage::Attached, altered: false, booking: None };
        let (metas, all_settings) = (Arc::make_mut(&mut self.metas), Arc::make_mut(&mut self.settings));
        let Some(slot) = self.free.pop() else {
            self.states.push(settings.initial_state());
            all_settings.push(settings);
            metas.push(meta);
            return Some(metas.len() as u32 - 1);
        };
        let index = slot as usize;
        self.states[index] = settings.initial_state();
        all_settings[index] = settings;
        metas[index] = Meta { generation: metas[index].generation, ..meta };
        Some(slot)
    }

    fn unshare(&mut self) {
        Arc::make_mut(&mut self.metas);
        Arc::make_mut(&mut self.settings).iter_mut().for_each(|settings| _ = Arc::make_mut(settings));
    }

    fn free(&mut self, slot: u32) {
        let meta = self.meta_mut(slot);
        (meta.generation, meta.stage) = (meta.generation.wrapping_add(1), Stage::Free);
        self.states[slot as usize] = C::State::default();
        self.free.push(slot);
    }
}

impl Clone for Box<dyn AnyStore> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// The store of each type. Those that are read all the time have fields, so finding them costs nothing.
#[derive(Clone, Default)]
pub(crate) struct Stores {
    pub colliders: Store<BoxCollider2D>,
    pub bodies: Store<Rigidbody2D>,
    pub controllers: Store<PlayerController>,
    pub tilemaps: Store<Tilemap>,
    sprites: Store<SpriteRenderer>,
    animators: Store<Animator>,
    healths: Store<Health>,
    others: Vec<Other>,
}

/// A store is made when its type is first used, so that a clone pays nothing for the types that a game leaves out.
#[derive(Clone)]
struct Other {
    id: TypeId,
    new: fn() -> Box<dyn AnyStore>,
    store: Option<Box<dyn AnyStore>>,
}

impl Stores {
    pub fn new(registry: &Registry) -> Self {
        let mut stores = Self::default();
        for kind in registry.kinds() {
            if stores.kind(kind.type_id).is_none() {
                stores.others.push(Other { id: kind.type_id, new: kind.new_store, store: None });
            }
        }
        stores
    }

    /// The kinds that have a store.
    pub fn kinds(&self) -> impl Iterator<Item = u16> {
        (0..NAMED + self.others.len() as u16).filter(|kind| self.made(*kind).is_some())
    }

    pub fn unshare(&mut self) {
        self.kinds().collect::<Vec<_>>().into_iter().for_each(|kind| self.any_mut(kind).unshare());
    }

    #[inline(always)]
    pub fn kind(&self, id: TypeId) -> Option<u16> {
        match id {
            _ if id == TypeId::of::<BoxCollider2D>() => Some(COLLIDERS),
            _ if id == TypeId::of::<Rigidbody2D>() => Some(BODIES),
            _ if id == TypeId::of::<PlayerController>() => Some(CONTROLLERS),
            _ if id == TypeId::of::<Tilemap>() => Some(TILEMAPS),
            _ if id == TypeId::of::<SpriteRenderer>() => Some(SPRITES),
            _ if id == TypeId::of::<Animator>() => Some(ANIMATORS),
            _ if id == TypeId::of::<Health>() => Some(HEALTHS),
            _ => self.others.iter().position(|other| other.id == id).map(|index| NAMED + index as u16),
        }
    }

    #[inline(always)]
    pub fn any(&self, kind: u16) -> &dyn AnyStore {
        self.made(kind).expect("a kind that is in use has a store")
    }

    #[inline(always)]
    pub fn made(&self, kind: u16) -> Option<&dyn AnyStore> {
        Some(match kind {
            COLLIDERS => &self.colliders,
            BODIES => &self.bodies,
            CONTROLLERS => &self.controllers,
            TILEMAPS => &self.tilemaps,
            SPRITES => &self.sprites,
            ANIMATORS => &self.animators,
            HEALTHS => &self.healths,
            _ => self.others[usize::from(kind - NAMED)].store.as_deref()?,
        })
    }

    #[inline(always)]
    pub fn any_mut(&mut self, kind: u16) -> &mut dyn AnyStore {
        match kind {
            COLLIDERS => &mut self.colliders,
            BODIES => &mut self.bodies,
            CONTROLLERS => &mut self.controllers,
            TILEMAPS => &mut self.tilemaps,
            SPRITES => &mut self.sprites,
            ANIMATORS => &mut self.animators,
            HEALTHS => &mut self.healths,
            _ => {
                let other = &mut self.others[usize::from(kind - NAMED)];
                &mut **other.store.get_or_insert_with(other.new)
            }
        }
    }

    pub fn meta(&self, part: Part) -> &Meta {
        &self.any(part.kind).metas()[part.slot as usize]
    }

    pub fn meta_mut(&mut self, part: Part) -> &mut Meta {
        self.any_mut(part.kind).meta_mut(part.slot)
    }

    /// The store of a type, unless the game has never had a component of it.
    #[inline(always)]
    pub fn find<C: Component>(&self) -> Option<&Store<C>> {
        (self.made(self.kind(TypeId::of::<C>())?)? as &dyn Any).downcast_ref()
    }

    /// The store that a handle came from.
    #[inline(always)]
    pub fn of<C: Component>(&self) -> &Store<C> {
        self.find().expect("a handle comes from a registered store")
    }

    #[inline(always)]
    pub fn of_mut<C: Component>(&mut self) -> &mut Store<C> {
        let store = self.kind(TypeId::of::<C>()).and_then(|kind| (self.any_mut(kind) as &mut dyn Any).downcast_mut());
        store.expect("a handle comes from a registered store")
    }

    pub fn part<C: Component>(&self, handle: Handle<C>) -> Part {
        let slot = self.of().index(handle) as u32;
        Part { kind: self.kind(TypeId::of::<C>()).unwrap_or_default(), slot }
    }
}
