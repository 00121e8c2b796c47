//! Keeps a player's progress from one run to the next.

mod file;

use std::sync::Arc;

use anyhow::Result;
use ledge_engine::{
    Content, World,
    game::{
        language::Notice,
        saves::{self, Progress},
        scenes,
    },
};
use web_time::SystemTime;

use self::file::{Found, NewerSave, SaveFile, warn};
use crate::host::PendingWrite;

/// How often a title screen looks for progress that another copy of the game has saved.
const REFRESH_SECS: f64 = 0.5;

/// The progress at one moment of this run.
#[derive(Clone, Default)]
struct Snapshot {
    progress: Progress,
    /// The world's [`World::games_erased`].
    games_erased: u64,
}

pub struct Saves {
    file: SaveFile,
    /// What this run last read, or last wrote with success. Only what differs from it is written.
    stored: Snapshot,
    /// What this run last asked to have written. After a page was hidden, it is ahead of the world's own slot.
    latest: Snapshot,
    /// The world's [`World::games_saved`] at that time.
    games_saved: u64,
    /// When the player last did something outside a menu, in milliseconds since 1970.
    played_at: Option<u64>,
    has_left_screens: bool,
    /// The write of `latest`, which tells whether it went well.
    writing: Option<PendingWrite<bool>>,
    has_failed: bool,
    /// What the player has yet to be told.
    news: Option<Notice>,
}

impl Saves {
    /// Reads a game's save. Where it can be neither read nor set aside there are no saves, so that it is not lost.
    pub fn open(content: &Arc<Content>) -> Result<Self, Notice> {
        Self::try_open(content).map_err(|error| {
            warn(format!("progress will not be saved: {error:#}"));
            match error.is::<NewerSave>() {
                true => Notice::SaveIsNewer,
                false if cfg!(target_family = "wasm") => Notice::BrowserHasNoStorage,
                false => Notice::SavingIsOff,
            }
        })
    }

    fn try_open(content: &Arc<Content>) -> Result<Self> {
        let file = SaveFile::of(content)?;
        let mut stored = Snapshot::default();
        stored.progress.follow_renames(&content.project.renamed);
        let mut news = None;
        match file.read()? {
            Found::Nothing => {}
            Found::Save(progress, _) => stored.progress = *progress,
            Found::Damaged(problem, bytes) => {
                file.set_aside(&problem, &bytes)?;
                news = Some(Notice::SaveWasDamaged);
            }
        }
        Ok(Self {
            file,
            latest: stored.clone(),
            stored,
            games_saved: 0,
            played_at: None,
            has_left_screens: false,
            writing: None,
            has_failed: false,
            news,
        })
    }

    pub fn progress(&self) -> &Progress {
        &self.latest.progress
    }

    /// Whether the last write went wrong.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn take_news(&mut self) -> Option<Notice> {
        self.news.take()
    }

    /// Marks this copy of the game as the one that was played last.
    pub fn note_play(&mut self) {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        self.played_at = Some(now.as_millis() as u64);
    }

    /// Stores the world's progress, if it asks for that.
    pub fn follow(&mut self, world: &World) {
        if self.writing.as_ref().is_some_and(PendingWrite::is_finished) {
            self.finish_writing();
        }
        if !saves::wants_to_save(world) {
            return;
        }
        let progress =
            match std::mem::replace(&mut self.games_saved, saves::games_saved(world)) == saves::games_saved(world) {
                true => Progress { options: world.options().clone(), ..self.latest.progress.clone() },
                false => saves::progress(world),
            };
        self.store(progress, world);
    }

    /// Stores what quitting would, for a player who closes the window or the page instead, and waits for it.
    pub fn leave(&mut self, world: &World) {
        self.store(saves::progress_on_close(world), world);
        self.finish_writing();
    }

    /// Gives a world that waits on its title screen what another copy of the game has saved, for Continue to go on with.
    pub fn refresh(&mut self, world: &mut World) {
        let is_screen = world.scene().settings.is_screen;
        self.has_left_screens |= !is_screen;
        // A screen between two levels is part of a game under way.
        let is_title =
            is_screen && (!self.has_left_screens || world.scene_name() == world.content().project.start_scene);
        let is_due = world.tick().is_multiple_of(world.ticks(REFRESH_SECS).max(1).into());
        if !is_title || !is_due || scenes::next_scene(world).is_some() || self.writing.is_some() || self.has_failed {
            return;
        }
        let Ok(Found::Save(theirs, _)) = self.file.read() else { return };
        // Its own options stay, or it would follow the other into full screen.
        let ours = &self.latest.progress;
        let progress = Progress { options: ours.options.clone(), played_at: ours.played_at, ..*theirs };
        if progress != *ours {
            saves::reload_progress(world, &progress);
            self.latest.progress = progress;
            self.stored = self.latest.clone();
        }
    }

    fn store(&mut self, mut progress: Progress, world: &World) {
        // The last write must not land after this one.
        self.finish_writing();
        progress.played_at = self.latest.progress.played_at;
        if progress == self.latest.progress && !self.has_failed {
            return;
        }
        if saves::games_erased(world) != self.latest.games_erased {
            self.note_play();
        }
        progress.played_at = progress.played_at.max(self.played_at);
        self.latest = Snapshot { progress, games_erased: saves::games_erased(world) };
        let (file, base, ours) = (self.file.clone(), self.stored.clone(), self.latest.clone());
        self.writing = Some(PendingWrite::start(move || {
            let written = file.update(&base.progress, &ours.progress, ours.games_erased != base.games_erased);
            written.inspect_err(|error| warn(format!("progress was not saved: {error:#}"))).is_ok()
        }));
    }

    fn finish_writing(&mut self) {
        let Some(writing) = self.writing.take() else { return };
        self.has_failed = writing.finish() != Some(true);
        if self.has_failed {
            self.news = Some(Notice::SaveFailed);
        } else {
            self.stored = self.latest.clone();
        }
    }
}
