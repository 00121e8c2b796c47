//! The trait that built-in components and a game's own both implement.

use std::{fmt, marker::PhantomData};

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::{Batch, Event, Facts, Obj, Reads, StateVisitor, World};
use crate::{
    content::{AnySettings, Assets, COMPILES_PROJECTS, FieldLink, LoadReport, Settings},
    draw::DrawList,
    math::{Point, Rect},
    schema::Role,
    tiles::TileGrid,
};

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

    /// What it is to the rest of the engine. A controller with [`Role::PLAYER`] makes its object the player.
    const ROLE: Role = Role::NONE;

    /// Whether [`Self::refresh`] reads the input actions, or any asset but images. If not, reloading those skips it.
    const READS_ASSETS: bool = true;

    /// Whether [`Self::review`] looks for a function in all scripts. It is then asked again when their functions change.
    const NAMES_FUNCTIONS: bool = false;

    /// Whether clones of a world share the states of this type until one of them changes any. Say no if every tick
    /// changes them: each clone then copies them, and reaching one costs less.
    const IS_STATE_SHARED: bool = true;

    /// Whether [`Self::refresh`] is also called when another component of its object is added, removed, enabled or
    /// disabled. It can then keep a sibling's handle in its state, and need not look for it in each tick.
    const KEEPS_SIBLINGS: bool = false;

    /// Whether it may care that its object's triggers meet other triggers. Two triggers that nothing cares about cost
    /// nothing when they overlap, and give no events.
    const HEARS_TRIGGERS: bool = true;

    /// The fields that cannot be set by name in play, each with advice on what to do instead.
    const FIXED_FIELDS: &'static [(&'static str, &'static str)] = &[];

    /// The state that an instance begins with.
    fn initial_state(&self) -> Self::State {
        Self::State::default()
    }

    /// Warnings that the declaration cannot express, each as a field and a cause.
    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Completes the settings from the project's assets, when they are loaded.
    fn complete(&mut self, assets: &Assets) {}

    /// What its settings name, beyond what the `format` of its fields says.
    fn links(&self, assets: &Assets) -> Vec<FieldLink> {
        Vec::new()
    }

    /// The scenes that it can take the player to.
    fn leads_to(&self, assets: &Assets) -> Vec<String> {
        Vec::new()
    }

    /// With [`Role::ANIMATION`]: the clips that it can play, which those that scripts name are checked against.
    fn clips(&self) -> Vec<&str> {
        Vec::new()
    }

    /// With [`Role::TILE_LAYER`]: the field that holds its cells.
    fn cells_mut(&mut self) -> Option<&mut TileGrid> {
        None
    }

    /// With [`Role::TILE_LAYER`]: its cells if they collide, the size of one on an object with this scale, and the
    /// path of their tileset.
    fn solid_cells(&self, scale: DVec2) -> Option<(&TileGrid, Point, &str)> {
        None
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

    /// Updates several that share these settings. A type that has thousands can replace this with one loop over
    /// [their states](World::with_states), and then needs no [`Self::update`].
    #[inline]
    fn update_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        while let Some((me, _)) = batch.next(world) {
            self.update(world, me);
        }
    }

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

    /// Tells the solver what its hooks look at besides the world's objects, components and resources. Unless it says
    /// otherwise that may be anything, so the solver finds routes through a level that has it, and proves nothing.
    fn reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        reads.unknown |= !Self::ROLE.has(Role::COSMETIC);
        if Self::ROLE.has(Role::PLAYER) {
            reads.add_held(world.content().actions.for_play());
        }
    }

    /// Shows the visitor its state. Replace it if the state has `#[serde(skip)]` fields that do not follow from the rest.
    fn visit_state(&self, world: &World, me: Handle<Self>, visitor: &mut StateVisitor) {
        visitor.gameplay(world.state(me));
    }

    /// Adds the switches, counts and words in its state that tell the solver how far a game has come.
    fn facts(&self, world: &World, me: Handle<Self>, facts: &mut Facts) {}

    /// With [`Role::COLLIDER`] or [`Role::PICTURE`]: the top-left corner and the size of its box in the object's own
    /// pixels, if it is the one that stands for the object.
    fn main_box(&self, world: &World, me: Handle<Self>) -> Option<(DVec2, DVec2)> {
        None
    }

    /// With [`Role::PICTURE`] or [`Role::TEXT`]: a box in the world that its picture stays in until it is moved or
    /// changed, if there is one.
    fn picture_extent(&self, world: &World, me: Handle<Self>) -> Option<Rect> {
        None
    }

    /// How much that box scrolls with the camera.
    fn picture_parallax(&self) -> DVec2 {
        DVec2::ONE
    }

    /// With [`Role::DIMS_PICTURES`]: what the opacity of its object's sprites is multiplied by now.
    fn dimming(&self, world: &World, me: Handle<Self>) -> f64 {
        1.0
    }

    /// Adds its pictures to a frame.
    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        list.type_is_invisible = true;
    }

    /// Draws every running component of this type. [`World::for_each_in_view`] can pass over those out of view.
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

/// Lets projects be loaded and checked without knowing of worlds.
impl<C: Component> Settings for C {
    const TYPE_NAME: &'static str = C::NAME;
    const DEFAULT_UPDATE_ORDER: i32 = C::UPDATE_ORDER;
    const TYPE_ROLE: Role = C::ROLE;

    fn load(&mut self, cells: Option<&TileGrid>, assets: &Assets) -> LoadReport {
        if let Some((own, cells)) = self.cells_mut().zip(cells) {
            *own = cells.clone();
        }
        self.complete(assets);
        if !COMPILES_PROJECTS {
            return LoadReport::default();
        }
        LoadReport { warnings: self.review(assets), links: self.links(assets), names_functions: Self::NAMES_FUNCTIONS }
    }
}

impl<C: Component> AnySettings for C {
    fn destinations(&self, assets: &Assets) -> Vec<String> {
        self.leads_to(assets)
    }

    fn known_clips(&self) -> Vec<&str> {
        self.clips()
    }

    fn colliding_cells(&self, scale: DVec2) -> Option<(&TileGrid, Point, &str)> {
        self.solid_cells(scale)
    }
}

/// Names one component of any type in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ComponentId {
    /// The place of its type in the registry.
    pub(super) store: u16,
    pub(crate) slot: u32,
    pub(super) generation: u32,
}

/// Names one component of a known type in a world.
#[derive(Serialize)]
#[serde(transparent, bound = "")]
pub struct Handle<C> {
    id: ComponentId,
    #[serde(skip)]
    component_type: PhantomData<fn() -> C>,
}

impl<C> Handle<C> {
    #[inline]
    pub(super) fn new(id: ComponentId) -> Self {
        Self { id, component_type: PhantomData }
    }

    /// The same component, without its type.
    #[inline]
    pub fn id(self) -> ComponentId {
        self.id
    }

    /// Its place among the components of its type.
    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.id.slot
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
        self.id == other.id
    }
}

impl<C> fmt::Debug for Handle<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Handle({}v{})", self.id.slot, self.id.generation)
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

/// A meeting between two colliders, as one side sees it. [`World::handle`] gives either collider its type.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// What happened.
    pub phase: Phase,
    /// The collider on the listener's object.
    pub mine: ComponentId,
    /// The other collider.
    pub theirs: ComponentId,
    /// The other collider's object.
    pub other: Obj,
}
