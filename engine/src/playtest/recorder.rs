//! Keeps a file up to date with a run as it is played.

use std::path::PathBuf;

use super::{Replay, Tally};
use crate::{controls::Actions, game::setup::Setup, problem::Problem, world::World};

/// How much play a game that is killed can lose.
const SAVE_EVERY_SECS: f64 = 5.0;

/// Writes a run to a replay file: at once, every few seconds, and when it is dropped, which a panic does too.
pub struct Recorder {
    path: PathBuf,
    actions: Actions,
    replay: Replay,
    tally: Tally,
    saved_ticks: u64,
}

impl Recorder {
    /// Begins with a world at tick 0. A file that cannot be written is refused now, and not after the playing.
    pub fn new(path: PathBuf, world: &World, setup: Setup) -> Result<Self, Problem> {
        let (actions, replay) = (world.content().actions.clone(), Replay::new(world.scene_name(), setup));
        let mut recorder = Self { path, actions, replay, tally: Tally::new(world), saved_ticks: 0 };
        recorder.save().map(|()| recorder)
    }

    /// Adds the tick that the world has just run.
    pub fn observe(&mut self, world: &World) -> Result<(), Problem> {
        self.replay.push(world.input());
        self.tally.observe(world);
        // A long recording takes long to write, so it is written less often.
        let interval = u64::from(world.ticks(SAVE_EVERY_SECS)).max(self.saved_ticks / 50);
        if self.replay.ticks() >= self.saved_ticks + interval { self.save() } else { Ok(()) }
    }

    /// Writes the file now.
    pub fn save(&mut self) -> Result<(), Problem> {
        (self.replay.expect, self.saved_ticks) = (Some(self.tally.expect()), self.replay.ticks());
        self.replay.write(&self.path, &self.actions)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.saved_ticks < self.replay.ticks()
            && let Err(problem) = self.save()
        {
            problem.message().print();
        }
    }
}
