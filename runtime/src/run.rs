//! One run of a game, from its files to its last tick, wherever it is shown.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use ledge_engine::{
    Input, World,
    game::{
        language::{Notice, players_language},
        menus, saves,
    },
    input::{ActionSet, Replay},
    log::{Level, Message},
    playtest::Recorder,
    trace,
};

use crate::{
    files::{GameFiles, LoadedGame},
    host,
    saves::Saves,
};

/// How long a notice stays up during play.
const NOTICE_SECS: f64 = 8.0;

/// How a run differs from a player's.
pub struct RunOptions {
    pub scene: Option<String>,
    pub replay: Option<Replay>,
    pub record: Option<PathBuf>,
    pub language: Option<String>,
    pub is_headless: bool,
}

pub struct Run {
    pub world: World,
    pub files: GameFiles,
    replay: Option<Replay>,
    recorder: Option<Recorder>,
    saves: Option<Saves>,
    /// Why a player's run has no saves.
    saving_is_off: Option<Notice>,
    /// The latest notice, and the tick at which it goes.
    notice: Option<(Notice, u64)>,
    /// How many errors have been logged.
    errors: usize,
}

impl From<World> for Run {
    fn from(world: World) -> Self {
        Self {
            world,
            files: GameFiles::default(),
            replay: None,
            recorder: None,
            saves: None,
            saving_is_off: None,
            notice: None,
            errors: 0,
        }
    }
}

impl Run {
    pub fn start(game: LoadedGame, run_options: RunOptions) -> Result<Self> {
        let RunOptions { scene, replay, record, language, is_headless } = run_options;
        let LoadedGame { content, files, problems } = game;
        let is_players = !is_headless && scene.is_none() && replay.is_none();
        let (saves, saving_is_off) = match is_players.then(|| Saves::open(&content)).transpose() {
            Ok(saves) => (saves, None),
            Err(notice) => (None, Some(notice)),
        };
        let scene = scene.or(replay.as_ref().and_then(|replay| replay.scene.clone()));
        let mut setup = replay.as_ref().map(|replay| replay.setup.clone()).unwrap_or_default();
        saves.iter().for_each(|saves| setup.progress.clone_from(saves.progress()));
        let follows_system = !is_headless && replay.is_none();
        let players = || players_language(&content, &setup.progress.options, host::system_languages());
        setup.language = language.or(setup.language.clone()).or_else(|| follows_system.then(players).flatten());
        let scene = scene.as_ref().unwrap_or(&content.project.start_scene);
        host::begin_replay(Replay::new(scene, setup.clone()), &content.actions);
        let started = World::start_with(content.clone(), scene, &setup);
        files.check()?;
        let others = problems.iter().filter(|problem| started.as_ref().err() != Some(problem));
        others
            .chain(replay.iter().flat_map(|replay| &replay.warnings))
            .for_each(|problem| host::log(&problem.message()));
        let world = started?;
        let recorder = record.map(|path| Recorder::new(path, &world, setup)).transpose()?;
        let errors = problems.iter().filter(|problem| problem.message().level == Level::Error).count();
        let mut run = Self { world, files, replay, recorder, saves, saving_is_off, notice: None, errors };
        if let Some(notice) = saving_is_off {
            run.tell(notice);
        }
        run.follow_world();
        Ok(run)
    }

    /// Does what the world has asked of its host.
    pub fn follow_world(&mut self) {
        for message in self.world.take_log() {
            host::log(&message);
            if message.level == Level::Error {
                self.errors += 1;
                host::note_error(&message);
            }
        }
        if let Some(saves) = &mut self.saves {
            saves.follow(&self.world);
        }
        if let Some(notice) = self.saves.as_mut().and_then(Saves::take_news) {
            self.tell(notice);
        }
    }

    /// The player has pressed a key that games have no name for.
    pub fn refuse_key(&mut self) {
        if menus::waits_for_key(&self.world) {
            self.tell(Notice::KeyCannotBeUsed);
        }
    }

    /// Shows the player a notice for a few seconds.
    fn tell(&mut self, notice: Notice) {
        self.notice = Some((notice, self.world.tick() + u64::from(self.world.ticks(NOTICE_SECS))));
    }

    /// The notice to draw over the game now. While progress is not being saved every menu says so, since the player
    /// may be about to quit.
    pub fn notice(&self) -> Option<Notice> {
        let failure = self.saves.as_ref().is_some_and(Saves::has_failed).then_some(Notice::SaveFailed);
        let is_still_true = |notice| match notice {
            Notice::SaveFailed => failure.is_some(),
            Notice::KeyCannotBeUsed => menus::waits_for_key(&self.world),
            _ => true,
        };
        match self.notice {
            Some((notice, end)) if self.world.tick() < end && is_still_true(notice) => Some(notice),
            _ => self.saving_is_off.or(failure).filter(|_| menus::is_in_menu(&self.world)),
        }
    }

    /// Saves, since the player may not come back.
    pub fn leave(&mut self) {
        if let Some(saves) = &mut self.saves {
            saves.leave(&self.world);
        }
    }

    /// Runs a tick with the player's input, unless a replay has the controls.
    pub fn step(&mut self, live: Input) -> Result<()> {
        let tick = self.world.tick() + 1;
        let is_play = (live.pressed != ActionSet::default() || live.click) && !menus::is_in_menu(&self.world);
        let input = self.replay.as_ref().map_or(live, |replay| replay.input(tick));
        host::note_input(input);
        self.world.step(input);
        if let Err(error) = self.files.check() {
            // The tick has gone another way than it should, so nothing more is saved.
            self.saves = None;
            return Err(error.into());
        }
        // To open the pause menu is not to play.
        if let Some(saves) = self.saves.as_mut().filter(|_| is_play && !self.world.is_paused()) {
            saves.note_play();
        }
        self.follow_world();
        // A recording holds only the save that it began with.
        if let Some(saves) = self.saves.as_mut().filter(|_| self.recorder.is_none()) {
            saves.refresh(&mut self.world);
        }
        self.recorder.as_mut().map(|recorder| recorder.observe(&self.world)).transpose()?;
        Ok(())
    }

    /// Runs up to a tick with no display, and writes that tick's state, as a line of JSON. With `traced` it writes
    /// every tick's, of the objects so called or else of all. Gives the number of errors that were logged.
    pub fn headless(mut self, ticks: u64, traced: Option<&[String]>, out: &mut impl Write) -> Result<usize> {
        let (every_tick, names) = (traced.is_some(), traced.unwrap_or_default());
        let mut unseen = names.to_vec();
        self.world.report_unheard_triggers();
        loop {
            unseen.retain(|name| !self.world.objects().any(|object| trace::is_called(&self.world, object, name)));
            let is_last = self.world.tick() == ticks || saves::wants_to_quit(&self.world);
            if every_tick || is_last {
                writeln!(out, "{}", trace::state_of(&self.world, names))?;
            }
            if is_last {
                self.recorder.as_mut().map(Recorder::save).transpose()?;
                out.flush()?;
                for name in unseen {
                    host::log(&Message::new(Level::Warning, "", format!("no object had the id, name or tag {name:?}")));
                }
                return Ok(self.errors);
            }
            self.world.report_stays = every_tick || self.world.tick() + 1 == ticks;
            self.step(Input::default())?;
        }
    }
}
