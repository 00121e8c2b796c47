//! The whole state of a game, as one value that can be cloned, stepped and compared.
//!
//! The world stores objects and components, schedules them and delivers events. It knows no component by its type and
//! has no rules of play: those come from the [`Registry`].
//!
//! What changes every tick lies in plain vectors. What seldom changes is shared with clones and copied on
//! write, a page at a time, which is what makes a clone cheap.

mod batch;
mod collider_numbers;
mod component;
mod components;
mod culling;
mod directory;
mod dispatch;
mod error;
mod events;
mod facts;
mod fields;
mod hierarchy;
mod in_view;
mod lifecycle;
mod live_edit;
mod logging;
mod object_ref;
mod objects;
mod observer;
mod picture_grid;
mod reads;
mod registry;
mod resource;
mod roles;
mod scene;
mod schedule;
mod spawn;
mod state;
mod states;
mod store;
mod tick;
mod transform;

pub use batch::Batch;
pub use component::{Component, ComponentId, Contact, Handle, Phase};
pub use error::WorldError;
pub use events::{Event, EventKind, EventType};
pub use facts::{Fact, Facts};
pub use fields::FieldId;
pub use ledge_script::Obj;
pub use observer::{Activity, Actor, Observer, observe};
pub use reads::Reads;
pub use registry::Registry;
pub use resource::Resource;
pub use state::StateVisitor;
pub use states::StatesMut;
pub use tick::{Pace, Stage};

pub(crate) use in_view::InView;
pub(crate) use object_ref::ObjectRef;

use std::sync::Arc;

use crate::{
    collision::CollisionIndex,
    content::Content,
    controls::Input,
    math::{Transform, noise},
    paged::PagedVec,
};

/// A scene being played, with everything that a tick can read or change.
///
/// An [`Obj`] or [`Handle`] stays readable until the end of the tick after its removal. Using one later than that
/// panics, so code that keeps one asks [`World::exists`] or [`World::holds`] first.
#[derive(Clone)]
pub struct World {
    content: Arc<Content>,
    registry: Arc<Registry>,
    tick: u64,
    dt: f64,
    input: Input,
    pace: Pace,
    scene: scene::CurrentScene,
    directory: triomphe::Arc<directory::Directory>,
    spawn_count: u64,
    /// By the index of their object, as are the states.
    object_infos: PagedVec<objects::ObjectInfo>,
    object_states: Vec<transform::ObjectState>,
    /// Relative to their parents. They are kept apart, since a tick or a frame seldom needs them.
    local_transforms: PagedVec<Transform>,
    stores: store::Stores,
    resources: resource::Resources,
    schedule: schedule::Schedule,
    lifecycle: lifecycle::Lifecycle,
    /// Where colliders and solid tiles are. It follows objects as they move.
    pub(crate) collision: CollisionIndex,
    collider_numbers: triomphe::Arc<collider_numbers::ColliderNumbers>,
    culling: culling::CullingIndex,
    events: events::EventQueue,
    log: logging::GameLog,
    random_seed: u64,
    /// What gameplay has depended on, while the solver watches.
    reads: Option<Reads>,
    /// Set in a world that is only looked at, in which nothing starts.
    preview: Option<scene::Preview>,
    /// Whether [`World::events`] has a `trigger_stay` for every resting pair, and not only for those listened to.
    pub report_stays: bool,
}

impl World {
    /// A world with no scene yet.
    pub(crate) fn empty(content: Arc<Content>) -> Self {
        let registry = Registry::of(&content);
        let mut world = Self {
            tick: 0,
            dt: 1.0 / content.project.tick_rate,
            input: Input::default(),
            pace: Pace::Running,
            scene: scene::CurrentScene::default(),
            directory: triomphe::Arc::default(),
            spawn_count: 0,
            object_infos: PagedVec::default(),
            object_states: Vec::new(),
            local_transforms: PagedVec::default(),
            stores: store::Stores::new(&registry),
            resources: registry.resources.clone(),
            schedule: schedule::Schedule::default(),
            lifecycle: lifecycle::Lifecycle::default(),
            collision: CollisionIndex::default(),
            collider_numbers: triomphe::Arc::default(),
            culling: culling::CullingIndex::default(),
            events: events::EventQueue::default(),
            log: logging::GameLog::default(),
            random_seed: 0,
            reads: None,
            preview: None,
            report_stays: false,
            content,
            registry,
        };
        world.run_stage(Stage::NewContent);
        world
    }

    /// The version of the project that this world reads.
    #[inline]
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The components, events and rules that this game has.
    #[inline]
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Has two triggers report each other from now on even if no component of theirs listens, for code that reads
    /// [`Self::events`]. The game and its hash stay the same.
    pub fn report_unheard_triggers(&mut self) {
        self.collision.track_unheard_pairs();
    }

    /// The next of a sequence of numbers from 0 up to 1, which is the same in every run with the same seed.
    pub fn random(&mut self) -> f64 {
        self.random_seed = self.random_seed.wrapping_add(1);
        noise(0, self.random_seed)
    }

    /// Begins another sequence of random numbers.
    pub fn seed_random(&mut self, seed: i64) {
        // Neighbouring seeds must not give one sequence a step apart.
        self.random_seed = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
    }
}
