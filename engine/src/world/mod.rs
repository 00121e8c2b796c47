//! The whole state of a game, as one value that can be cloned, stepped and compared.
//!
//! What changes every tick lies in plain vectors. What seldom changes lies behind an `Arc` and is copied on write,
//! which is what makes a clone cheap.

mod adopt;
mod chores;
mod component;
mod death;
mod effects;
mod events;
mod facts;
mod fields;
mod hash;
mod hooks;
mod key;
mod objects;
mod opacity;
mod parts;
mod pause;
mod reads;
mod registry;
mod rooms;
mod saved_place;
mod saving;
mod scenery;
mod scenes;
mod schedule;
mod setup;
mod spawn;
mod store;
mod transform;
mod tween;
mod variables;

pub use component::{Component, Contact, Handle, Phase};
pub use effects::EFFECT_EVENTS;
pub use events::{Event, EventKind};
pub use facts::Fact;
pub use objects::Obj;
pub use reads::Reads;
pub use registry::{Kind, Registry};
pub use scenes::Arrival;
pub use setup::Setup;
pub use transform::Transform;

pub(crate) use effects::START;
pub(crate) use hash::Hasher;
pub(crate) use hooks::Hook;
pub(crate) use scenes::Mode;
pub(crate) use store::COLLIDERS;
pub(crate) use transform::Motion;

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    Content, Input,
    log::{Level, Message},
    physics::{self, Physics},
    project::Problem,
};

/// A scene being played, with everything that a tick can read or change.
///
/// An [`Obj`] or [`Handle`] stays readable until the end of the tick after its removal. Using one later than that
/// panics, so code that keeps one asks [`World::exists`] or [`World::holds`] first.
#[derive(Clone)]
pub struct World {
    content: Arc<Content>,
    tick: u64,
    dt: f64,
    input: Input,
    /// False for a preview, in which nothing starts.
    playing: bool,
    /// In a preview, where the camera's picture lies in the level.
    previewed_screen: Option<Transform>,
    directory: Arc<objects::Directory>,
    places: Vec<transform::Place>,
    pub(crate) stores: store::Stores,
    schedule: schedule::Schedule,
    pub(crate) physics: Physics,
    scenery: scenery::Scenery,
    effects: effects::Effects,
    pub(crate) flow: scenes::Flow,
    memory: Arc<variables::Memory>,
    variables: Arc<variables::Variables>,
    /// Where the random numbers have got to.
    seed: u64,
    chores: chores::Chores,
    /// What stopped each body in the last tick, once anything has asked to hear of collisions.
    pub(crate) bumps: Option<Vec<physics::Bump>>,
    slot: Arc<saving::Slot>,
    /// The last tick that changed the slot.
    saved_at: Option<u64>,
    life: parts::Life,
    pub(crate) scripts: crate::script::ScriptRuntime,
    events: Vec<Event>,
    /// How many of `events` components have heard of.
    delivered: usize,
    log: Vec<Message>,
    /// The messages that are given once only.
    said: Arc<BTreeSet<(String, String)>>,
    /// What scripts have looked at, while the solver watches.
    reads: Option<Reads>,
    /// Whether [`World::events`] has a `trigger_stay` for every resting pair, and not only for those listened to.
    pub report_stays: bool,
}

impl World {
    /// Starts a scene. The result is tick 0.
    pub fn start(content: Arc<Content>, scene: &str) -> Result<Self, Problem> {
        Self { playing: true, ..Self::empty(content) }.opened(scene)
    }

    /// Builds a scene to look at: everything is in place, and nothing has started.
    pub fn preview(content: Arc<Content>, scene: &str) -> Result<Self, Problem> {
        let mut world = Self::empty(content).opened(scene)?;
        world.place_previewed_screen();
        Ok(world)
    }

    pub(crate) fn empty(content: Arc<Content>) -> Self {
        Self {
            tick: 0,
            dt: 1.0 / content.project.tick_rate,
            input: Input::default(),
            playing: false,
            previewed_screen: None,
            directory: Arc::default(),
            places: Vec::new(),
            stores: store::Stores::new(&content.registry),
            schedule: schedule::Schedule::default(),
            physics: Physics::default(),
            scenery: scenery::Scenery::default(),
            effects: effects::Effects::default(),
            flow: scenes::Flow::default(),
            memory: Arc::default(),
            variables: Arc::default(),
            seed: 0,
            chores: chores::Chores::new(),
            bumps: None,
            slot: Arc::default(),
            saved_at: None,
            life: parts::Life::default(),
            scripts: crate::script::ScriptRuntime::default(),
            events: Vec::new(),
            delivered: 0,
            log: Vec::new(),
            said: Arc::default(),
            reads: None,
            report_stays: false,
            content,
        }
    }

    /// Advances the game by one tick.
    pub fn step(&mut self, input: Input) {
        self.events.clear();
        self.log.clear();
        self.delivered = 0;
        self.free_removed();
        self.tick += 1;
        self.begin_effects();
        if !self.take_input(input) {
            return;
        }
        self.advance_transitions();
        let mode = self.flow.mode;
        match mode {
            Mode::Playing if self.opens_pause_menu() => {}
            Mode::Playing => {
                self.run_chores();
                self.run_updates();
                physics::settle(self);
                physics::report_bumps(self);
                self.deliver_events();
                self.life.round += 1;
                physics::fire_triggers(self);
                self.cross_room_edge();
                self.check_dangers();
                self.deliver_events();
                physics::settle_if_changed(self);
            }
            Mode::Dead(_) => self.run_stopped(),
            Mode::Paused(_) => self.run_pause(),
            Mode::Leaving(_) => {}
        }
        self.travel_if_due();
        if std::mem::take(&mut self.flow.owes_save) {
            self.save_progress();
        }
    }

    /// The version of the project that this world reads.
    #[inline]
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The number of ticks run so far.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The length of a tick in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// A duration as the nearest whole number of ticks.
    #[inline]
    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * self.content.project.tick_rate + 0.5) as u32
    }

    /// This tick's input.
    #[inline]
    pub fn input(&self) -> Input {
        self.input
    }

    /// Whether components start and run. They do not in a [preview](Self::preview).
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Adds a message for the host's log.
    pub fn log(&mut self, level: Level, source: &str, text: impl Into<String>) {
        self.log.push(Message::new(level, source, text));
    }

    /// Adds a script's message. A loop that logs must not bury the host in lines.
    pub(crate) fn log_message(&mut self, message: Message) {
        const MOST: usize = 1000;
        match self.log.len() {
            ..MOST => self.log.push(message),
            MOST => self.log(
                Level::Warning,
                "world",
                format!("over {MOST} lines were logged in a tick; the rest were dropped"),
            ),
            _ => {}
        }
    }

    /// Logs a message unless this game has given the same one before.
    pub fn log_once(&mut self, level: Level, source: &str, text: impl Into<String>) {
        let message = (source.to_owned(), text.into());
        if !self.said.contains(&message) {
            self.log(level, source, &message.1);
            Arc::make_mut(&mut self.said).insert(message);
        }
    }

    /// The same for a message whose words may differ from time to time. It is known by `key`.
    pub(crate) fn log_once_for(&mut self, key: &str, level: Level, source: &str, text: impl FnOnce() -> String) {
        let message = (source.to_owned(), key.to_owned());
        if !self.said.contains(&message) {
            self.log(level, source, text());
            Arc::make_mut(&mut self.said).insert(message);
        }
    }

    /// Warns once about how an object is set up.
    pub fn warn_about(&mut self, object: Obj, source: &str, text: &str) {
        self.log_once(Level::Warning, source, format!("{:?} {text}", self.name(object)));
    }

    /// Takes the messages given since the last tick began. The next tick drops any that are left.
    pub fn take_log(&mut self) -> impl Iterator<Item = Message> {
        self.log.drain(..)
    }
}
