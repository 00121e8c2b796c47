//! The trait that built-in components and a game's own both implement.

use std::{fmt, marker::PhantomData};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::{Event, Obj, World};
use crate::{components::BoxCollider2D, content::Assets, draw::DrawList};

/// A component. The implementing struct is what a designer sets; [`Self::State`] is what changes in play. A live
/// edit replaces the one and leaves the other.
///
/// The struct's derives and doc comments give its JSON form, its checks and its inspector: see [`crate::schema`].
/// It needs `#[serde(default)]`. [`Registry::with`](super::Registry::with) makes it known to a game.
#[expect(unused_variables, reason = "the names document hooks that do nothing by default")]
pub trait Component:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static
{
    /// What changes in play. What it serialises is hashed, and shown in the inspector.
    type State: Clone + Default + Serialize + Send + Sync + 'static;

    /// Its `type` in files.
    const NAME: &'static str;

    /// When it runs in a tick, unless an instance says otherwise. Lower is earlier.
    const UPDATE_ORDER: i32 = 0;

    /// The state that an instance begins with.
    fn initial_state(&self) -> Self::State {
        Self::State::default()
    }

    /// Warnings that the declaration cannot express, each as a field and a cause.
    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Brings derived state up to date. Called when the component is attached, and again when its settings, the
    /// project's assets or [`World::is_running`] change. Also called in a preview.
    fn refresh(&self, world: &mut World, me: Handle<Self>) {}

    /// Called exactly once, when its object is in a running scene with all its siblings, and it is enabled.
    fn start(&self, world: &mut World, me: Handle<Self>) {}

    /// Whether [`Self::update`] is wanted. A component that says no costs nothing per tick.
    fn updates(&self, state: &Self::State) -> bool {
        true
    }

    /// Whether it runs before others of the same update order.
    fn goes_first(&self) -> bool {
        false
    }

    /// Called each tick while it is enabled and its object is active.
    fn update(&self, world: &mut World, me: Handle<Self>) {}

    /// Whether [`Self::on_trigger`] wants [`Phase::Stay`]. Resting pairs that nobody listens to cost nothing.
    fn hears_stays(&self, state: &Self::State) -> bool {
        false
    }

    /// Called when a collider of its object meets another, and either is a trigger.
    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {}

    /// Called after the updates, for each other event that happened to its object.
    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {}

    /// Called before [`Self::refresh`] when the designer changes this component or one of its siblings.
    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {}

    /// Adds its pictures to a frame.
    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        list.type_is_invisible = true;
    }

    /// Draws every running component of this type. Replace it to pass over those that are out of view.
    fn draw_all(world: &World, list: &mut DrawList) {
        for me in world.running::<Self>() {
            world.settings(me).draw(world, me, list);
            // Only the default `draw` says so, and then the rest of this type need not be asked.
            if std::mem::take(&mut list.type_is_invisible) {
                break;
            }
        }
    }
}

/// Names one component in a world.
pub struct Handle<C> {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
    kind: PhantomData<fn() -> C>,
}

impl<C> Handle<C> {
    pub(crate) fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation, kind: PhantomData }
    }
}

impl<C> Clone for Handle<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Handle<C> {}

impl<C> PartialEq for Handle<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.slot, self.generation) == (other.slot, other.generation)
    }
}

impl<C> fmt::Debug for Handle<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Handle({}v{})", self.slot, self.generation)
    }
}

/// The stage of a meeting between two colliders. For each pair, enter and exit alternate strictly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// They began to overlap.
    Enter,
    /// They overlapped in the last tick and still do.
    Stay,
    /// They no longer overlap, or one is gone.
    Exit,
}

/// A meeting between two colliders, as one side sees it.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// What happened.
    pub phase: Phase,
    /// The collider on the listener's object.
    pub mine: Handle<BoxCollider2D>,
    /// The other collider.
    pub theirs: Handle<BoxCollider2D>,
    /// The other collider's object.
    pub other: Obj,
}
