//! The record of a play: its inputs, occasional snapshots, and the versions of the project that it ran on.

use std::{sync::Arc, time::Instant};

use glam::DVec2;
use ledge_engine::{Content, Input, Value, World, input::Replay, log::Message, project::Problem};

use super::{
    Excerpt, Mark, MarkKind, Path, Walk,
    marks::marks_of,
    snapshots::Snapshots,
    version::{Tweak, Version, translate},
};
use crate::live::Place;

/// The inputs of a play from some tick on.
pub struct Continuation {
    /// The tick that they follow.
    pub after: u64,
    inputs: Vec<Input>,
    /// The version of the project whose actions they hold.
    content: Arc<Content>,
}

impl Continuation {
    /// Whether it has no ticks.
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }
}

/// A play that can be wound to any tick and taken up again from there.
///
/// The state at a tick is the one that the tick ended with. An edit made there acts from the next.
pub struct History {
    beginning: Replay,
    /// From tick 1. Those after the head have yet to be played with the latest edits.
    inputs: Vec<Input>,
    versions: Vec<Version>,
    /// What has been changed for this run only since the cursor came to where it is.
    tweaks: Vec<Tweak>,
    /// From tick 0 to the head.
    snapshots: Snapshots,
    /// The last tick that has been played.
    head: World,
    /// The tick under the cursor, unless that is the head.
    rewound: Option<World>,
    marks: Vec<Mark>,
    route: Path,
    revision: u64,
    messages: Vec<Message>,
}

impl History {
    /// Starts a play. The replay says how, and its inputs, if it has any, lie ahead as if they had been rewound.
    pub fn new(content: &Arc<Content>, replay: &Replay) -> Result<Self, Problem> {
        let head = replay.start(content)?;
        let mut history = Self {
            beginning: Replay::new(head.scene_name(), replay.setup.clone()),
            inputs: replay.inputs().take(Replay::LONGEST as usize).collect(),
            versions: vec![Version { after: 0, content: content.clone(), tweaks: Vec::new() }],
            tweaks: Vec::new(),
            snapshots: Snapshots::new(),
            head,
            rewound: None,
            marks: Vec::new(),
            route: Path::default(),
            revision: fastrand::u64(..1 << 62),
            messages: Vec::new(),
        };
        history.messages = history.record(Vec::new());
        Ok(history)
    }

    /// The tick under the cursor, as it happened.
    pub fn world(&self) -> &World {
        self.rewound.as_ref().unwrap_or(&self.head)
    }

    /// The tick under the cursor.
    pub fn cursor(&self) -> u64 {
        self.world().tick()
    }

    /// The last tick that has an input.
    pub fn end(&self) -> u64 {
        self.inputs.len() as u64
    }

    /// The last tick whose outcome is known. It is short of [`Self::end`] until [`Self::catch_up`] is done.
    pub fn known(&self) -> u64 {
        self.head.tick()
    }

    /// The notable moments up to [`Self::known`], in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The player's way up to [`Self::known`].
    pub fn route(&self) -> &Path {
        &self.route
    }

    /// Roughly how much memory its snapshots take.
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshots.bytes()
    }

    /// Changes whenever a tick that had been recorded is replaced, or a live value is changed. Each history
    /// counts from a number of its own, so that what was worked out for one is not taken for another.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes what the game has logged in the ticks that were played. Seeking logs nothing.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    /// The inputs, as a replay for a version of the project.
    pub fn replay(&self, content: &Content) -> Replay {
        self.beginning.with_inputs((1..=self.end()).map(|tick| self.input(tick, content)))
    }

    /// The version of the project that a tick ran on.
    pub fn content_at(&self, tick: u64) -> &Arc<Content> {
        &self.version_at(tick).content
    }

    fn version_at(&self, tick: u64) -> &Version {
        &self.versions[self.versions.partition_point(|version| version.after < tick).saturating_sub(1)]
    }

    /// Puts an object somewhere for this run only, at rest. Like an edit, it acts from the next tick.
    pub fn put(&mut self, id: &str, position: DVec2) {
        self.tweaks.retain(|tweak| !matches!(tweak, Tweak::Put(other, _) if other == id));
        self.tweaks.push(Tweak::Put(id.into(), position));
        self.revision += 1;
    }

    /// Changes a live value in the same way.
    pub fn set(&mut self, place: Place, value: Value) {
        self.tweaks.push(Tweak::Set(place, value));
        self.revision += 1;
    }

    /// Changes the language in the same way.
    pub fn use_language(&mut self, code: &str) {
        self.tweaks.push(Tweak::Language(code.into()));
        self.revision += 1;
    }

    /// Whether going on from the cursor with a version of the project would depart from what has been recorded.
    pub fn departs(&self, content: &Arc<Content>) -> bool {
        !self.tweaks.is_empty() || !Arc::ptr_eq(self.content_at(self.cursor() + 1), content)
    }

    /// The world that the next tick would begin from: the one under the cursor, with every edit made since.
    pub fn edited(&self, content: &Arc<Content>) -> World {
        let (mut world, own) = (self.world().clone(), self.version_at(self.cursor() + 1));
        world.take_log().for_each(drop);
        let new = Version { after: self.cursor(), content: content.clone(), tweaks: self.tweaks.clone() };
        if self.departs(content) { &new } else { own }.apply(&mut world);
        world
    }

    /// A tick's input, for a version of the project. After the end, nothing is held.
    pub fn input(&self, tick: u64, content: &Content) -> Input {
        let input = self.inputs.get((tick as usize).wrapping_sub(1)).copied().unwrap_or_default();
        let own = self.content_at(tick);
        if std::ptr::eq(&**own, content) { input } else { translate(input, &own.actions, &content.actions) }
    }

    /// Makes the cursor the end.
    pub fn forget_ahead(&mut self) {
        self.branch();
        self.inputs.truncate(self.cursor() as usize);
    }

    /// The inputs that lie ahead of the cursor.
    pub fn ahead(&self) -> Continuation {
        let (after, content) = (self.cursor(), self.content_at(u64::MAX).clone());
        let inputs = (after + 1..=self.end()).map(|tick| self.input(tick, &content)).collect();
        Continuation { after, inputs, content }
    }

    /// Puts other inputs in place of those that lie ahead of the cursor.
    pub fn replace_ahead(&mut self, ahead: &Continuation) {
        self.forget_ahead();
        let content = self.content_at(u64::MAX).clone();
        self.inputs
            .extend(ahead.inputs.iter().map(|input| translate(*input, &ahead.content.actions, &content.actions)));
        self.revision += 1;
    }

    /// Plays one tick from the cursor with a new input. Whatever lay ahead is forgotten.
    pub fn step(&mut self, input: Input, content: &Arc<Content>) {
        self.forget_ahead();
        self.inputs.push(input);
        let mut messages = self.advance_head(content);
        self.messages.append(&mut messages);
    }

    /// Plays one tick from the cursor with the recorded input, and keeps the inputs ahead.
    pub fn step_recorded(&mut self, content: &Arc<Content>) {
        let next = self.cursor() + 1;
        if next > self.end() {
            return self.step(Input::default(), content);
        }
        if self.departs(content) {
            let ahead: Vec<_> = (next..=self.end()).map(|tick| self.input(tick, content)).collect();
            self.inputs[next as usize - 1..].copy_from_slice(&ahead);
            self.branch();
        }
        if let Some(mut world) = self.rewound.take() {
            self.advance(&mut world);
            self.messages.extend(world.take_log());
            self.rewound = (next < self.known()).then_some(world);
        } else {
            let mut messages = self.advance_head(content);
            self.messages.append(&mut messages);
        }
    }

    /// Moves the cursor. What lies before it and after it stays as it happened.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.end());
        self.revision += u64::from(!std::mem::take(&mut self.tweaks).is_empty());
        while self.known() < tick {
            self.advance_head(&self.content_at(u64::MAX).clone());
        }
        self.rewound = (tick < self.known()).then(|| self.world_at(tick));
    }

    /// Works out the ticks that have an input and no outcome yet, until a deadline. Tells whether it is done.
    pub fn catch_up(&mut self, deadline: Instant) -> bool {
        let tweaks = std::mem::take(&mut self.tweaks);
        while self.known() < self.end() && Instant::now() < deadline {
            self.rewound.get_or_insert_with(|| self.head.clone());
            self.advance_head(&self.content_at(u64::MAX).clone());
        }
        self.tweaks = tweaks;
        self.known() == self.end()
    }

    /// The ticks from `first` to `last` as they happened. Past the end they go on with nothing held.
    pub fn as_it_happened(&self, first: u64, last: u64) -> Walk {
        Walk::new(self.nearest_before(first).clone(), first, last, None)
    }

    /// The same for work that outlives the history, or runs beside it.
    pub fn excerpt(&self, first: u64, last: u64) -> Excerpt {
        let version_after = |tick: u64| Some(self.version_at(tick + 1)).filter(|version| version.after == tick);
        Excerpt {
            start: self.world_at(first),
            inputs: (first + 1..=last).map(|tick| self.input(tick, self.content_at(tick))).collect(),
            versions: (first..last).filter_map(version_after).cloned().collect(),
        }
    }

    /// The ticks from the cursor to `last` as the recorded inputs would play them on a version of the project.
    pub fn future(&self, content: &Arc<Content>, last: u64) -> Walk {
        match self.departs(content) {
            true => Walk::new(self.edited(content), self.cursor(), last, Some(content.clone())),
            false => self.as_it_happened(self.cursor(), last),
        }
    }

    /// Takes a world of this history on by a tick, as it happened.
    pub(super) fn advance(&self, world: &mut World) {
        let tick = world.tick() + 1;
        self.version_at(tick).apply(world);
        world.step(self.input(tick, world.content()));
    }

    /// Runs a tick as it happened, on the world of the tick before. Tick 0 makes the world anew.
    pub(crate) fn run_again(&self, tick: u64, world: &mut World) {
        match tick {
            0 => *world = self.beginning.start(&self.versions[0].content).expect("it has started before"),
            _ => self.advance(world),
        }
    }

    fn nearest_before(&self, tick: u64) -> &World {
        let snapshot = self.snapshots.before(tick);
        let is_nearer = |world: &&World| (snapshot.tick()..=tick).contains(&world.tick());
        [&self.head, self.world()].into_iter().find(is_nearer).unwrap_or(snapshot)
    }

    pub(crate) fn world_at(&self, tick: u64) -> World {
        let mut world = self.nearest_before(tick).clone();
        while world.tick() < tick {
            self.advance(&mut world);
        }
        world
    }

    /// Makes the cursor the head, and forgets the outcome of every later tick.
    fn branch(&mut self) {
        let tick = self.cursor();
        self.revision += u64::from(tick < self.end());
        let Some(world) = self.rewound.take() else { return };
        self.head = world;
        self.snapshots.truncate(tick);
        self.versions.truncate(self.versions.partition_point(|version| version.after < tick).max(1));
        self.marks.truncate(self.marks.partition_point(|mark| mark.tick <= tick));
        self.route.truncate(tick);
    }

    fn advance_head(&mut self, content: &Arc<Content>) -> Vec<Message> {
        let tick = self.known();
        let mut messages = Vec::new();
        // A world that was wound to still holds what its last tick logged.
        self.head.take_log().for_each(drop);
        if !self.tweaks.is_empty() || !Arc::ptr_eq(self.head.content(), content) {
            let version = Version { after: tick, content: content.clone(), tweaks: std::mem::take(&mut self.tweaks) };
            version.apply(&mut self.head);
            self.versions.push(version);
            messages.extend(self.head.take_log());
            // A drag makes an edit in every frame, and is one mark.
            let is_dragging = self.versions.len() > 2 && self.versions[self.versions.len() - 2].after + 30 > tick;
            let mark = Mark { tick: tick + 1, kind: MarkKind::Edit, text: "Edited".into() };
            self.marks.extend((!is_dragging).then_some(mark));
        }
        self.head.step(self.inputs[tick as usize]);
        self.record(messages)
    }

    fn record(&mut self, mut messages: Vec<Message>) -> Vec<Message> {
        messages.extend(self.head.take_log());
        let world = &self.head;
        self.marks.extend(marks_of(world, &messages));
        world.player().into_iter().for_each(|player| self.route.push(world, player));
        self.snapshots.offer(world);
        messages
    }
}
