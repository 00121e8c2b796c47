//! One run of a game, from its files to its last tick, wherever it is shown.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use ledge_engine::{Document, Input, World, input::Replay, playtest::Recorder, trace};

use crate::{host, saves::Saves};

/// How a run differs from a player's.
pub struct Plan {
    pub scene: Option<String>,
    pub replay: Option<Replay>,
    pub record: Option<PathBuf>,
    pub is_headless: bool,
}

pub struct Run {
    pub world: World,
    replay: Option<Replay>,
    recorder: Option<Recorder>,
    saves: Option<Saves>,
}

impl From<World> for Run {
    fn from(world: World) -> Self {
        Self { world, replay: None, recorder: None, saves: None }
    }
}

impl Run {
    pub fn start(document: Document, plan: Plan) -> Result<Self> {
        let Plan { scene, replay, record, is_headless } = plan;
        let content = document.content().clone();
        let is_players = !is_headless && scene.is_none() && replay.is_none();
        let saves = is_players.then(|| Saves::open(&content.project)).flatten();
        let scene = scene.or(replay.as_ref().and_then(|replay| replay.scene.clone()));
        let mut setup = replay.as_ref().map(|replay| replay.setup.clone()).unwrap_or_default();
        saves.iter().for_each(|saves| setup.progress.clone_from(saves.progress()));
        let started =
            World::start_with(content.clone(), scene.as_ref().unwrap_or(&content.project.start_scene), &setup);
        let others = document.problems().iter().filter(|problem| started.as_ref().err() != Some(problem));
        others
            .chain(replay.iter().flat_map(|replay| &replay.warnings))
            .for_each(|problem| host::log(&problem.message()));
        let world = started?;
        let recorder = record.map(|path| Recorder::new(path, &world, setup)).transpose()?;
        let mut run = Self { world, replay, recorder, saves };
        run.attend();
        Ok(run)
    }

    /// Does what the world has asked of its host.
    pub fn attend(&mut self) {
        self.world.take_log().for_each(|message| host::log(&message));
        self.saves.iter_mut().for_each(|saves| saves.follow(&self.world));
    }

    /// Saves, since the player may not come back.
    pub fn leave(&mut self) {
        self.saves.iter_mut().for_each(|saves| saves.leave(&self.world));
    }

    /// Runs a tick with the player's input, unless a replay has the controls.
    pub fn step(&mut self, live: Input) -> Result<()> {
        let tick = self.world.tick() + 1;
        self.world.step(self.replay.as_ref().map_or(live, |replay| replay.input(tick)));
        self.attend();
        self.recorder.as_mut().map(|recorder| recorder.observe(&self.world)).transpose()?;
        Ok(())
    }

    /// Runs up to a tick with no display, and writes that tick's state, or every tick's, as a line of JSON.
    pub fn headless(mut self, ticks: u64, every_tick: bool, out: &mut impl Write) -> Result<()> {
        loop {
            let is_last = self.world.tick() == ticks || self.world.wants_to_quit();
            if every_tick || is_last {
                writeln!(out, "{}", trace::state(&self.world))?;
            }
            if is_last {
                self.recorder.as_mut().map(Recorder::save).transpose()?;
                return Ok(out.flush()?);
            }
            self.world.report_stays = every_tick || self.world.tick() + 1 == ticks;
            self.step(Input::default())?;
        }
    }
}
