//! Stopping inside the ticks of a run, and moving from one stop to the next.

use std::time::Instant;

use ledge_engine::{Value, World, game::scripting::Script, log::Level};

use super::Session;
use crate::{
    debug::{
        Direction, EvaluationError, Goal, Moment, Motion, Point, Prints, Progress, Request, Scope, Search, Stepping,
        Stop, Watch,
    },
    live::{Place, WriteError},
};

/// Why a live value has not been changed.
#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    /// What was typed has no value.
    #[error(transparent)]
    Evaluation(#[from] EvaluationError),
    /// The value was refused.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Session {
    /// Where the game stands inside a tick, if it does. The timeline's cursor is then at the tick before.
    pub fn debug_stop(&self) -> Option<&Stop> {
        self.play.as_ref()?.stop.as_ref()
    }

    /// Looks at another call of the stop.
    pub fn select_frame(&mut self, index: usize) {
        if let Some(stop) = self.play.as_mut().and_then(|play| play.stop.as_mut()) {
            stop.selected = index.min(stop.frames.len().saturating_sub(1));
        }
    }

    /// The first line of a script at or after `line` that a point can be met on.
    pub fn line_with_code(&self, path: &str, line: usize) -> Option<usize> {
        match self.content().assets.script(path)? {
            Ok(program) => program.code().lines_with_code().filter(|known| *known >= line).min(),
            Err(_) => Some(line),
        }
    }

    /// Removes the point on a line, or else puts a breakpoint on the next line that has code.
    pub fn toggle_breakpoint(&mut self, path: &str, line: usize) {
        if self.debugger.points.remove(path, line) {
            return;
        }
        match self.line_with_code(path, line) {
            Some(line) if self.debugger.points.at(path, line).is_some() => {}
            Some(line) => self.debugger.points.set(Point { file: path.into(), line, ..Point::default() }),
            None if self.content().assets.script(path).is_none() => {
                self.messages.say(Level::Info, "Breakpoints work only in scripts.")
            }
            None => self.messages.say(Level::Info, "There is no code to stop at, on this line or after it."),
        }
    }

    /// Begins to look for the line that a step leads to. [`Self::work_on_debugger`] goes there.
    pub fn debug_step(&mut self, motion: Motion, direction: Direction) {
        self.pause_for_search(direction);
        let selected = self.selected().next().and_then(|object| self.world().get::<Script>(object));
        let goal = match motion {
            Motion::Continue => Goal::Hit(self.debugger.request(&self.document, false)),
            _ => Goal::Line(Stepping::new(motion, self.debug_stop(), selected)),
        };
        self.search_for(goal, direction);
    }

    /// Begins to look for the line or the component that last changed a value.
    pub fn find_change(&mut self, place: Place) {
        self.pause_for_search(Direction::Backwards);
        self.search_for(Goal::Change(Watch::new(place, self.world(), self.debug_stop())), Direction::Backwards);
    }

    /// Stops at a moment of the run, such as that of a print.
    pub fn go_to_moment(&mut self, moment: Moment) {
        self.pause_for_search(Direction::Backwards);
        if let Some(stop) = self.history().and_then(|history| Request::stop(history, moment)) {
            self.arrive(stop);
        }
    }

    fn pause_for_search(&mut self, direction: Direction) {
        if let Some(cursor) = self.last_run.as_ref().map(|history| history.cursor()) {
            self.seek(cursor);
        }
        let Some(play) = &mut self.play else { return };
        play.paused = true;
        if direction == Direction::Forwards && play.stop.is_none() {
            play.plays_on |= !play.is_rewound();
            play.commit_edits();
        }
    }

    fn search_for(&mut self, goal: Goal, direction: Direction) {
        let Some(history) = self.history() else { return };
        let from = self.debug_stop().map_or(Moment::end_of(history.cursor()), |stop| stop.moment);
        self.debugger.search = Some(Search::new(goal, direction, from, history));
    }

    /// Goes on with any search, and with the log points' prints, until a deadline. Tells whether all is done.
    pub fn work_on_debugger(&mut self, deadline: Instant) -> bool {
        let mut points = std::mem::take(&mut self.debugger.points);
        points.follow(|path| Some(self.script_text(path)?.ok()?.to_string()));
        self.debugger.points = points;
        self.work_on_search(deadline) & self.work_on_prints(deadline)
    }

    fn work_on_prints(&mut self, deadline: Instant) -> bool {
        let has_log_points = self.debugger.points.iter().any(|point| point.log.is_some());
        let Some(history) =
            self.play.as_ref().map(|play| play.history()).or(self.last_run.as_ref()).filter(|_| has_log_points)
        else {
            self.debugger.prints = Prints::default();
            return true;
        };
        let request = self.debugger.request(&self.document, true);
        self.debugger.prints.work(&request, history, deadline)
    }

    fn work_on_search(&mut self, deadline: Instant) -> bool {
        let (Some(mut search), Some(play)) = (self.debugger.search.take(), &self.play) else { return true };
        if !play.paused || search.revision != play.history().revision() {
            return true;
        }
        match search.work(play.history(), deadline) {
            Progress::Searching => self.debugger.search = Some(search),
            Progress::Found(stop) => self.arrive(*stop),
            Progress::NotFound => self.give_up(&search),
        }
        self.debugger.search.is_none()
    }

    fn give_up(&mut self, search: &Search) {
        let text = match (&search.goal, search.direction) {
            (Goal::Change(watch), _) => format!("Nothing has changed {} since the run began.", watch.label),
            (Goal::Line(_), Direction::Forwards) => "No such line runs from here on.".into(),
            (Goal::Line(_), Direction::Backwards) => "No such line has run before this one.".into(),
            (Goal::Hit(_), Direction::Backwards) => "No breakpoint was met before this.".into(),
            (Goal::Hit(_), Direction::Forwards) => return self.continue_to_end(),
        };
        self.messages.say(Level::Info, text);
    }

    /// A game that was being played goes on, and a recording waits at its end.
    fn continue_to_end(&mut self) {
        let Some(play) = &mut self.play else { return };
        let (plays_on, end) = (play.plays_on, play.history().end());
        // The last tick is left to be played, for its log and its sounds.
        if plays_on && play.history().cursor() + 1 >= end {
            play.paused = false;
            return;
        }
        self.seek(end);
        match &mut self.play {
            Some(play) if plays_on => play.paused = false,
            _ => self.messages.say(Level::Info, "The recording has ended with no further breakpoint."),
        }
    }

    fn arrive(&mut self, stop: Stop) {
        let Some(play) = &mut self.play else { return };
        let plays_on = play.plays_on;
        play.record_until(stop.moment.tick);
        self.seek(stop.moment.tick.saturating_sub(1));
        if let Some(play) = &mut self.play {
            (play.stop, play.plays_on) = (Some(stop), plays_on);
            self.debugger.stops += 1;
        }
    }

    /// Stops at the first breakpoint or error of the tick that has just been played, unless that is at or before
    /// `passed`. `before` is the world that the tick began with, if that is at hand. Tells whether it has stopped.
    pub(super) fn stop_in_last_tick(&mut self, before: Option<World>, has_error: bool, passed: Option<Moment>) -> bool {
        if !(self.debugger.points.has_breakpoints() || has_error && self.debugger.stops_at_errors) {
            return false;
        }
        let request = self.debugger.request(&self.document, false);
        let Some(play) = &mut self.play else { return false };
        let (history, tick) = (play.history(), play.history().cursor());
        let mut world = before.unwrap_or_else(|| history.world_at(tick.saturating_sub(1)));
        let mut hits = request.record(history, tick, &mut world).hits.into_iter();
        let Some((index, error)) = hits.find(|(index, _)| Some(Moment { tick, index: *index }) > passed) else {
            return false;
        };
        let Some(stop) = Request::stop(history, Moment { tick, index }) else { return false };
        play.plays_on |= !play.is_rewound() && !play.paused;
        self.arrive(stop.with_error(error));
        true
    }

    /// Works out an expression on a clone: on the line of the stop, or else for the selected object, which is `me`.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, EvaluationError> {
        let (evaluator, world) = (self.debugger.evaluator(&self.document), self.world());
        let object = self.selected().next();
        let me = Vec::from_iter(object.map(|object| ("me".into(), object.into())));
        let scope =
            match (self.debug_stop().and_then(Stop::frame), object.and_then(|object| world.get::<Script>(object))) {
                (Some(frame), _) => {
                    let call = &frame.call;
                    Scope {
                        file: &call.location.file,
                        script: Some(frame.script),
                        locals: &call.locals,
                        this: call.this.clone(),
                    }
                }
                (None, Some(script)) => Scope {
                    file: &world.settings(script).script,
                    script: Some(script),
                    locals: &me,
                    this: world.state(script).this.clone(),
                },
                (None, None) => Scope { locals: &me, ..Scope::default() },
            };
        evaluator.evaluate(expression, &scope, || world.clone())
    }

    /// Gives a live value that of an expression, for this run only. Like an edit, it acts from the next tick.
    pub fn change_live(&mut self, place: Place, expression: &str) -> Result<(), ChangeError> {
        let mut value = self.evaluate(expression)?;
        // A speed that is typed as 90 must not begin to divide as a whole number.
        if let (Some(Value::Float(_)), Value::Int(whole)) = (place.read(self.world()), &value) {
            value = Value::Float(*whole as f64);
        }
        Ok(self.play.as_mut().ok_or(WriteError::Gone)?.set(place, value)?)
    }
}
