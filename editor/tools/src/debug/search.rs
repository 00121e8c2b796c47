//! Looks through a run for the next moment to stop at, a few ticks at a time so that it never holds up a frame.

use std::time::Instant;

use ledge_engine::{Value, World};

use super::{
    Change, Direction, Moment, Request, Stepping, Stop, Watch,
    recording::Recording,
    stepping::{Step, StepKind},
    watch::is_same,
};
use crate::time::History;

/// How many ticks are worked out at once on the way back.
const BLOCK_TICKS: u64 = 32;
/// How far past the end of the recording a step may lead.
const MAX_SECS_PAST_END: f64 = 60.0;

/// What is looked for.
pub(crate) enum Goal {
    Line(Stepping),
    /// A breakpoint or an error.
    Hit(Request),
    Change(Watch),
}

pub(crate) enum Progress {
    Searching,
    Found(Box<Stop>),
    NotFound,
}

pub(crate) struct Search {
    pub goal: Goal,
    pub direction: Direction,
    /// The history's, when it began.
    pub revision: u64,
    from: Moment,
    /// The one to look at next.
    tick: u64,
    last_tick: u64,
    /// The worlds that the next ticks begin with, the very next one last.
    worlds: Vec<World>,
    /// The watched value at the end of `tick`, once that is known.
    value_after: Option<Option<Value>>,
}

impl Search {
    pub fn new(goal: Goal, direction: Direction, from: Moment, history: &History) -> Self {
        let past_end = if matches!(goal, Goal::Line(_)) { history.world().ticks(MAX_SECS_PAST_END) } else { 0 };
        let tick = from.tick + u64::from(direction == Direction::Forwards && from == Moment::end_of(from.tick));
        let last_tick = history.end() + u64::from(past_end);
        Self {
            goal,
            direction,
            revision: history.revision(),
            from,
            tick,
            last_tick,
            worlds: Vec::new(),
            value_after: None,
        }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Looks at one tick at least, and then goes on until a deadline.
    pub fn work(&mut self, history: &History, deadline: Instant) -> Progress {
        while self.tick <= self.last_tick {
            let mut world = self.world_before(history);
            if !self.can_skip(&world)
                && let Some(stop) = self.look(history, &mut world)
            {
                return Progress::Found(Box::new(stop));
            }
            match self.direction {
                Direction::Backwards if self.tick == 0 => break,
                Direction::Backwards => self.tick -= 1,
                Direction::Forwards => {
                    self.tick += 1;
                    self.worlds.push(world);
                }
            }
            if Instant::now() >= deadline {
                return Progress::Searching;
            }
        }
        Progress::NotFound
    }

    fn world_before(&mut self, history: &History) -> World {
        self.worlds.pop().unwrap_or_else(|| {
            let last = self.tick.saturating_sub(1);
            let is_going_back = self.direction == Direction::Backwards && self.tick < self.from.tick;
            let mut world = history.world_at(if is_going_back { last - last % BLOCK_TICKS } else { last });
            while world.tick() < last {
                self.worlds.push(world.clone());
                history.run_again(world.tick() + 1, &mut world);
            }
            world
        })
    }

    /// A tick that ends with the value that it began with need not be observed.
    fn can_skip(&mut self, before: &World) -> bool {
        let Goal::Change(Watch { place, frame: None, .. }) = &self.goal else { return false };
        let value = place.read(before);
        let is_unchanged = match (&self.value_after, &value) {
            (Some(Some(after)), Some(before)) => is_same(after, before),
            (after, before) => matches!((after, before), (Some(None), None)),
        };
        self.value_after = Some(value);
        is_unchanged && self.tick > 0
    }

    fn look(&mut self, history: &History, world: &mut World) -> Option<Stop> {
        let (tick, from, direction) = (self.tick, self.from, self.direction);
        let is_ahead = |index| match direction {
            Direction::Forwards => Moment { tick, index } > from,
            Direction::Backwards => Moment { tick, index } < from,
        };
        let stop_at = |index| Request::stop(history, Moment { tick, index });
        match &mut self.goal {
            Goal::Line(stepping) => {
                let Recording { steps, .. } =
                    Request { wants_steps: true, ..Request::default() }.record(history, tick, world);
                // The end of a wait lies just before the line that shares its index.
                let is_just_behind =
                    |step: &Step| step.kind == StepKind::Resume && Moment { tick, index: step.index } == from;
                let mut steps = in_direction(steps, direction)
                    .filter(|step| is_ahead(step.index) || direction == Direction::Backwards && is_just_behind(step));
                stop_at(steps.find(|step| stepping.ends_at(step, direction))?.index)
            }
            Goal::Hit(request) => {
                let hits = request.record(history, tick, world).hits;
                let (index, error) = in_direction(hits, direction).find(|(index, _)| is_ahead(*index))?;
                stop_at(index).map(|stop| stop.with_error(error))
            }
            Goal::Change(watch) => {
                let changes =
                    Request { watch: Some(watch.clone()), ..Request::default() }.record(history, tick, world).changes;
                // A stop lies before its own line, so a change that only shows after it is still to come.
                let is_made = |index: usize, seen: usize| is_ahead(index) && Moment { tick, index: seen } <= from;
                let (index, seen, change) = changes.into_iter().rfind(|(index, seen, _)| is_made(*index, *seen))?;
                stop_at(index).map(|stop| blame(stop, change, seen == 0))
            }
        }
    }
}

fn blame(mut stop: Stop, change: Change, is_before_tick: bool) -> Stop {
    if is_before_tick {
        stop.actor = "An edit, or a value that you set".into();
    }
    Stop { change: Some(change), ..stop }
}

fn in_direction<T>(mut items: Vec<T>, direction: Direction) -> impl Iterator<Item = T> {
    if direction == Direction::Backwards {
        items.reverse();
    }
    items.into_iter()
}
