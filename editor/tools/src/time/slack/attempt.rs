//! What slack is measured on: a test, or each life in a recording.

use std::sync::Arc;

use ledge_engine::{
    Content, Input, World,
    game::scenes,
    input::{Actions, Replay},
    playtest::{self, Expect, Tally},
    project::Problem,
};

use crate::{
    jobs::Progress,
    time::{History, Mark, Path, marks::marks_of, version::translate_replay},
};

/// How much of a long recording is measured, before its end.
const RECORDING_SECS: f64 = 120.0;

/// A life counts up to its last footing at least this long before the death. Later ones are often past saving.
const DOOMED_SECS: f64 = 0.5;

/// Some inputs from a moment of a game on, and what they must achieve.
#[derive(Clone)]
pub struct Attempt {
    pub(super) start: World,
    pub(super) inputs: Vec<Input>,
    pub(super) expect: Expect,
}

impl Attempt {
    /// A whole test.
    pub fn of_test(content: &Arc<Content>, test: &Replay) -> Result<Self, Problem> {
        let expect = test.expect.clone().unwrap_or_default();
        let mut start = test.start(content)?;
        start.report_unheard_triggers();
        Ok(Self { start, inputs: test.inputs().collect(), expect })
    }

    /// Inputs that must achieve what they do now, as if they had been saved as a test.
    fn as_played(start: World, inputs: &[Input]) -> Self {
        let (mut world, mut tally) = (start.clone(), Tally::new(&start));
        for input in inputs {
            world.step(*input);
            tally.observe(&world);
        }
        Self { start, inputs: inputs.into(), expect: tally.expect() }
    }
}

/// A run that is to be measured on some version of the project.
pub struct Source {
    beginning: Beginning,
    inputs: Vec<Input>,
    /// What it must achieve. Without this, each life must achieve what it does.
    expect: Option<Expect>,
}

enum Beginning {
    Replay(Box<Replay>, Arc<Content>),
    World(Box<World>),
}

/// What playing a [`Source`] has given.
pub(super) struct Played {
    pub path: Path,
    pub marks: Vec<Mark>,
    pub attempts: Vec<Attempt>,
}

impl Source {
    /// A route that holds these `actions`, and must meet its own expectations.
    pub fn route(route: &Replay, actions: &Actions, content: &Arc<Content>) -> Self {
        let inputs = translate_replay(route, actions, &content.actions).inputs().collect();
        let expect = Some(route.expect.clone().unwrap_or_default());
        Self { beginning: Beginning::Replay(Box::new(route.clone()), content.clone()), inputs, expect }
    }

    /// The last two minutes of a play, as its inputs would play with every edit.
    pub fn recording(history: &History, content: &Arc<Content>) -> Self {
        let first = history.end().saturating_sub(history.world().ticks(RECORDING_SECS).into());
        let beginning = if first == 0 {
            Beginning::Replay(Box::new(history.replay(content)), content.clone())
        } else {
            let mut world = history.world_at(first);
            world.adopt(content);
            Beginning::World(Box::new(world))
        };
        let inputs = (first + 1..=history.end()).map(|tick| history.input(tick, content)).collect();
        Self { beginning, inputs, expect: None }
    }

    /// What lies ahead of a play's cursor, as its ghost shows it.
    pub fn future(history: &History, content: &Arc<Content>) -> Self {
        let last = history.end().min(history.cursor() + u64::from(history.world().ticks(RECORDING_SECS)));
        let inputs = (history.cursor() + 1..=last).map(|tick| history.input(tick, content)).collect();
        Self { beginning: Beginning::World(Box::new(history.edited(content))), inputs, expect: None }
    }

    /// Gives nothing if the run cannot start, or on a cancellation.
    pub(super) fn play(self, progress: &Progress) -> Option<Played> {
        let Self { beginning, inputs, expect } = self;
        let start = match beginning {
            Beginning::Replay(replay, content) => replay.start(&content).ok()?,
            Beginning::World(world) => *world,
        };
        let (mut world, mut path, mut marks) = (start.clone(), Path::default(), Vec::new());
        let mut lives = Lives::default();
        for (index, input) in inputs.iter().enumerate() {
            if progress.is_cancelled() {
                return None;
            }
            lives.observe(&world, index);
            world.step(*input);
            marks.extend(marks_of(&world, &[]));
            if let Some(player) = world.player() {
                path.push(&world, player);
            }
        }
        lives.observe(&world, inputs.len());
        let attempts = match expect {
            Some(expect) => vec![Attempt { start, inputs, expect }],
            None => lives.attempts(&inputs),
        };
        Some(Played { path, marks, attempts })
    }
}

/// Splits a recording at its deaths. What follows a death depends on when that came, which is no fault of a press.
#[derive(Default)]
struct Lives {
    /// Each one's first world, and the number of inputs that had been played then and at its end.
    ended: Vec<(World, usize, usize)>,
    current: Option<(World, usize)>,
    /// The numbers of inputs after which the player has stood, in the current life.
    footings: Vec<usize>,
}

impl Lives {
    fn observe(&mut self, world: &World, played: usize) {
        if playtest::death(world).is_some() {
            let doomed = played.saturating_sub(world.ticks(DOOMED_SECS) as usize);
            let last = self.footings.drain(..).rfind(|footing| *footing <= doomed);
            self.ended.extend(self.current.take().zip(last).map(|((start, first), last)| (start, first, last)));
        } else if let Some(player) = world.player().filter(|_| !world.is_player_dead()) {
            if self.current.is_none() && scenes::next_scene(world).is_none() {
                self.current = Some((world.clone(), played));
            }
            if self.current.is_some() && playtest::stands(world, player) {
                self.footings.push(played);
            }
        }
    }

    fn attempts(self, inputs: &[Input]) -> Vec<Attempt> {
        let lives = self.ended.into_iter().chain(self.current.map(|(start, first)| (start, first, inputs.len())));
        lives.map(|(start, first, last)| Attempt::as_played(start, &inputs[first..last])).collect()
    }
}
