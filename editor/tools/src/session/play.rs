//! Playing the scene that is being edited, and winding that play back and forth.

use std::{
    sync::{Arc, LazyLock},
    time::Instant,
};

use glam::DVec2;
use ledge_engine::{
    Content, Obj, Value, World,
    clock::Clock,
    game::{flow, menus, saves, setup::Setup},
    input::{ActionSet, InputCollector, Replay},
    log::{Level, Log},
    playtest::Fault,
};

use super::{Session, takeover::Takeovers};
use crate::{
    debug::{Moment, Stop},
    live::{Place, WriteError},
    time::{Continuation, History, Mark, MarkKind},
};

/// A run. Nothing that the game does in it reaches the document.
pub struct Play {
    history: History,
    /// The project as it is now.
    content: Arc<Content>,
    /// The tick under the cursor with the edits that have been made since the cursor came there.
    edited: Option<World>,
    clock: Clock,
    /// Whether the next tick is the first after a pause or a seek.
    is_resuming: bool,
    pub(super) takeovers: Takeovers,
    /// Where the debugger stands in the tick after the cursor.
    pub(super) stop: Option<Stop>,
    /// Whether the debugger has interrupted the user's own play, which then goes on at the end of the recording.
    pub(super) plays_on: bool,
    /// The keys and the pointer, gathered for the next tick.
    pub input: InputCollector,
    /// Whether time stands still.
    pub paused: bool,
    /// The processor time of a tick in seconds, smoothed.
    pub tick_secs: f64,
}

impl Play {
    fn new(history: History, content: &Arc<Content>) -> Self {
        Self {
            history,
            content: content.clone(),
            edited: None,
            clock: Default::default(),
            is_resuming: true,
            takeovers: Takeovers::default(),
            stop: None,
            plays_on: false,
            input: Default::default(),
            paused: false,
            tick_secs: 0.0,
        }
    }

    /// The game at the tick under the cursor, or at the line that the debugger has stopped at.
    pub fn world(&self) -> &World {
        let stopped = self.stop.as_ref().and_then(|stop| stop.world.as_ref());
        stopped.or(self.edited.as_ref()).unwrap_or_else(|| self.history.world())
    }

    /// All that has been played.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether there are recorded inputs ahead, which the game plays until the user takes over.
    pub fn is_rewound(&self) -> bool {
        self.history.cursor() < self.history.end()
    }

    /// How far between the last two ticks to draw.
    pub fn blend(&self) -> f64 {
        if self.paused { 1.0 } else { self.clock.blend() }
    }

    /// Works out the rest of the timeline until a deadline. Tells whether it is done.
    pub fn catch_up(&mut self, deadline: Instant) -> bool {
        self.history.catch_up(deadline)
    }

    pub(super) fn adopt(&mut self, content: &Arc<Content>, log: &mut Log, now_secs: f64) {
        if !Arc::ptr_eq(&self.content, content) {
            self.content = content.clone();
            self.stop = None;
            // A paused game would otherwise say nothing of a script that has been saved with a fault.
            let messages: Vec<_> = self.edited.insert(self.history.edited(content)).take_log().collect();
            messages.into_iter().filter(|_| self.paused).for_each(|message| log.push(message, now_secs));
        }
    }

    /// Puts an object somewhere for this run only, at rest.
    pub fn put(&mut self, object: Obj, position: DVec2) {
        let id = self.world().id(object).to_owned();
        self.history.put(&id, position);
        (self.edited, self.stop) = (Some(self.history.edited(&self.content)), None);
    }

    /// Changes the language for this run only.
    pub(super) fn use_language(&mut self, code: &str) {
        self.history.use_language(code);
        (self.edited, self.stop) = (Some(self.history.edited(&self.content)), None);
    }

    /// Changes a live value for this run only.
    pub(super) fn set(&mut self, place: Place, value: Value) -> Result<(), WriteError> {
        let mut world = self.history.edited(&self.content);
        place.write(&mut world, value.clone())?;
        self.history.set(place, value);
        (self.edited, self.stop) = (Some(world), None);
        Ok(())
    }

    /// Makes the edits since the cursor came here part of the recording, so that the ticks ahead have them.
    pub(super) fn commit_edits(&mut self) {
        if self.history.departs(&self.content) {
            let cursor = self.history.cursor();
            self.history.step_recorded(&self.content);
            self.history.take_messages();
            self.history.seek(cursor);
        }
    }

    /// Lengthens the recording to a tick, with nothing held.
    pub(super) fn record_until(&mut self, tick: u64) {
        if self.history.end() < tick {
            self.history.seek(u64::MAX);
            let content = self.history.content_at(u64::MAX).clone();
            (self.history.end()..tick).for_each(|_| self.history.step_recorded(&content));
            self.edited = None;
        }
    }

    /// Drops the recording after the cursor, and resumes. Gives the inputs that lay ahead.
    pub(super) fn take_over(&mut self) -> Continuation {
        let set_aside = self.history.ahead();
        self.input.take(&self.content.actions);
        self.history.forget_ahead();
        (self.paused, self.stop) = (false, None);
        set_aside
    }

    /// Puts other inputs ahead of the cursor, and gives those that were there.
    pub(super) fn swap_ahead(&mut self, inputs: &Continuation) -> Continuation {
        let set_aside = self.history.ahead();
        self.history.replace_ahead(inputs);
        self.stop = None;
        set_aside
    }

    /// Runs a tick. If the user takes over in it, gives the inputs that lay ahead.
    fn tick(&mut self) -> Option<Continuation> {
        // A key that was tapped during the pause, such as Space to pan, must not throw the recording away.
        if std::mem::take(&mut self.is_resuming) && self.is_rewound() {
            self.input.take(&self.content.actions);
        }
        let world = self.edited.as_ref().unwrap_or_else(|| self.history.world());
        let (input, began) = (menus::take_input(&mut self.input, world), Instant::now());
        let mut set_aside = None;
        if self.is_rewound() && input.held == ActionSet::default() {
            self.history.step_recorded(&self.content);
            // Pause at the end of the recording, since the user is not playing.
            self.paused |= !self.is_rewound() && !self.plays_on;
        } else {
            set_aside = self.is_rewound().then(|| self.history.ahead());
            self.history.step(input, &self.content);
        }
        self.edited = None;
        self.plays_on &= self.is_rewound();
        self.is_resuming = self.paused;
        self.tick_secs += (began.elapsed().as_secs_f64() - self.tick_secs) * 0.1;
        set_aside
    }
}

impl Session {
    /// Starts the scene that is shown, with the player's feet at a point if one is given.
    pub fn start(&mut self, feet: Option<DVec2>) {
        let content = self.content().clone();
        // A prefab is tried in the level that was last opened.
        let level = self.tabs.iter().rfind(|tab| content.scene_names().any(|name| name == *tab));
        let (scene, feet) = match self.shows_prefab() {
            true => (level.unwrap_or(&content.project.start_scene).as_str(), None),
            false => (self.scene_name(), feet.map(|feet| feet.round().into())),
        };
        let variables = self.starting_variables();
        if self.begin(&Replay::new(
            scene,
            Setup { feet, variables, language: self.starting_language(), ..Setup::default() },
        )) {
            self.play_tick_sounds();
        }
    }

    /// The values that the user has chosen for the project's variables to begin a play with.
    pub fn starting_variables(&self) -> serde_json::Map<String, serde_json::Value> {
        let mut variables = self.test_variables.clone();
        variables.retain(|name, _| self.content().project.variables.contains_key(name));
        variables
    }

    fn begin(&mut self, replay: &Replay) -> bool {
        match History::new(self.content(), replay) {
            Ok(history) => {
                self.play = Some(Play::new(history, self.document.content()));
                (self.last_run, self.messages.notice) = (None, None);
                self.audio.silence_game();
                self.follow_tick(None, None);
                true
            }
            Err(problem) => {
                self.messages.tell(problem.message());
                false
            }
        }
    }

    /// Puts a replay on the timeline: paused at a tick or at its fault, or else playing from its start.
    pub fn watch(&mut self, replay: &Replay, tick: Option<u64>) {
        let scene = replay.scene.clone().unwrap_or_else(|| self.content().project.start_scene.clone());
        if self.content().scene(&scene).is_ok() {
            self.open_scene(&scene);
        }
        if let Some(fault) = replay.fault.as_ref().filter(|_| tick.is_none()) {
            return self.watch_fault(replay, fault);
        }
        // A test may break in the moments that it is given after its last input.
        let idle = (replay.ticks()..tick.unwrap_or(0)).map(|_| Default::default());
        let padded = tick.map(|_| replay.with_inputs(replay.inputs().chain(idle)));
        if self.begin(padded.as_ref().unwrap_or(replay)) {
            replay.warnings.iter().for_each(|warning| self.messages.tell(warning.message()));
            if let Some(tick) = tick {
                self.seek(tick);
                // What is to be mended is there, and not where the run began.
                let scene = self.scene_name().to_owned();
                self.open_scene_behind_play(&scene);
            }
        }
    }

    /// Puts a replay on the timeline, paused at its last tick. If a script fails there, the debugger stops at its line.
    pub fn watch_last_tick(&mut self, replay: &Replay) {
        self.watch(replay, Some(replay.ticks()));
        self.stop_in_last_tick(None, true, None);
    }

    fn watch_fault(&mut self, replay: &Replay, fault: &Fault) {
        let last = replay.ticks();
        let text = match fault {
            Fault::Error(error) => {
                self.watch(replay, Some(last));
                let has_stopped = self.stop_in_last_tick(None, true, None);
                let has_error = |mark: &Mark| mark.tick == last && mark.kind == MarkKind::Error;
                let has_recurred =
                    has_stopped || self.history().is_some_and(|it| it.marks().last().is_some_and(has_error));
                let remark =
                    if has_recurred { "" } else { ". With the project as it is now, it does not happen there" };
                format!("The player's game met this error in tick {last}: {error}{remark}.")
            }
            // That tick could crash the editor too.
            Fault::Crash(cause) => {
                let before = last.saturating_sub(1);
                self.watch(&replay.with_inputs(replay.inputs().take(before as usize)), Some(before));
                format!("The player's game crashed in tick {last}, or in drawing it: {cause}")
            }
        };
        self.messages.say(Level::Warning, text);
    }

    /// Ends the run. Edits made during it stay, and so does its history.
    pub fn stop(&mut self) {
        if let Some(play) = self.play.take() {
            self.last_run = Some(play.history);
            self.follow_content();
        }
    }

    /// The history of the run, or else of the last one.
    pub fn history(&self) -> Option<&History> {
        self.play.as_ref().map(Play::history).or(self.last_run.as_ref())
    }

    /// Pauses at a tick of the run, or else of the last one.
    pub fn seek(&mut self, tick: u64) {
        if let Some(history) = self.last_run.take() {
            self.play = Some(Play::new(history, self.document.content()));
        }
        let Some(play) = &mut self.play else { return };
        (play.paused, play.is_resuming) = (true, true);
        (play.stop, play.plays_on) = (None, false);
        self.debugger.cancel_search();
        self.audio.silence_game();
        if tick != play.history.cursor() {
            play.history.seek(tick);
            play.edited = None;
        }
    }

    /// Pauses, and goes back one tick.
    pub fn step_back(&mut self) {
        // From inside a tick, that is its beginning.
        let ticks = u64::from(self.debug_stop().is_none());
        self.seek(self.history().map_or(0, |history| history.cursor().saturating_sub(ticks)));
    }

    /// The ids of the objects that have trails: the player, whom most edits are made for, and the first one selected.
    pub fn followed(&self) -> Vec<&str> {
        let world = self.world();
        let mut objects: Vec<_> = world.player().into_iter().chain(self.selected().take(1)).collect();
        objects.dedup();
        objects.into_iter().map(|object| world.id(object)).collect()
    }

    /// Lets a frame's worth of game time pass.
    pub fn advance(&mut self, elapsed_secs: f64) {
        let Some(play) = self.play.as_mut().filter(|play| !play.paused) else { return };
        let speed = self.speed * flow::clock_speed(play.world());
        for _ in 0..play.clock.advance(elapsed_secs, speed, play.content.project.tick_rate) {
            if self.play.as_ref().is_some_and(|play| !play.paused) {
                self.run_tick();
                self.play_tick_sounds();
            }
        }
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        if self.play.is_none() {
            self.start(None);
        }
        if let Some(play) = &mut self.play {
            play.paused = true;
        }
        self.run_tick();
    }

    /// Does some of the game's work, and times it if the profiler is in sight. See [`Profile::record`] for `rest`.
    ///
    /// [`Profile::record`]: ledge_engine::profile::Profile::record
    pub fn timed<T>(&mut self, rest: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        let Some(mut profile) = self.profile.take() else { return work(self) };
        let result = profile.record(|| EPOCH.elapsed().as_secs_f64(), rest, || work(self));
        self.profile = Some(profile);
        result
    }

    fn run_tick(&mut self) {
        let is_watching = self.play.as_ref().is_some_and(Play::is_rewound);
        let passed = self.play.as_mut().and_then(|play| play.stop.take()).map(|stop| stop.moment);
        let before =
            self.history().filter(|_| self.debugger.points.has_breakpoints()).map(|history| history.world().clone());
        self.debugger.cancel_search();
        if let Some(set_aside) = self.timed("Rewind and the rest", |session| session.play.as_mut()?.tick()) {
            self.note_takeover(set_aside);
        }
        self.follow_tick(before, passed);
        if self.debug_stop().is_none() && saves::wants_to_quit(self.world()) && !is_watching {
            self.stop();
        }
    }

    /// Passes on what the last tick has logged, and lets the debugger stop in it.
    fn follow_tick(&mut self, before: Option<World>, passed: Option<Moment>) {
        let Some(play) = &mut self.play else { return };
        let (mut messages, is_start) = (play.history.take_messages(), play.history.cursor() == 0);
        let has_error = messages.iter().any(|message| message.level == Level::Error);
        // A tick that is stopped in is played again, and logs again then.
        if self.stop_in_last_tick(before, has_error, passed) && !is_start {
            let has_failed = self.debug_stop().is_some_and(|stop| stop.error.is_some());
            messages.retain(|message| message.level == Level::Error && has_failed);
        }
        messages.into_iter().for_each(|message| self.messages.log.push(message, self.messages.now_secs));
    }
}
