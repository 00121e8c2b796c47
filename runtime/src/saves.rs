//! Keeps a player's progress from one run to the next.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::{Context, Result, ensure};
use ledge_engine::{
    World,
    log::{Level, Message},
    progress::Progress,
    project::{FORMAT, ProjectSettings},
};

use crate::host::{self, Store, Writing};

const SAVE: &str = "save.json";

pub struct Saves {
    store: Store,
    /// What the store holds, or soon will.
    stored: Progress,
    writing: Option<Writing>,
    /// Whether the last write went wrong, so that the next is made even if nothing has changed.
    has_failed: Arc<AtomicBool>,
}

fn warn(text: String) {
    host::log(&Message::new(Level::Warning, SAVE, text));
}

impl Saves {
    /// Reads a game's save. Where it can be neither read nor set aside there are no saves, so that it is not lost.
    pub fn open(project: &ProjectSettings) -> Option<Self> {
        let opened = Store::of(&project.store_name())
            .and_then(|store| Ok(Self { stored: read(&store)?, store, writing: None, has_failed: Arc::default() }));
        opened.inspect_err(|error| warn(format!("progress will not be saved: {error:#}"))).ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.stored
    }

    /// Stores the world's progress, if it asks for that.
    pub fn follow(&mut self, world: &World) {
        if world.wants_to_save() {
            self.store(world.progress());
        }
    }

    /// Stores what quitting would, for a player who closes the window or the page instead.
    pub fn leave(&mut self, world: &World) {
        let (mut saved, mut last) = (world.progress(), world.clone());
        last.save_progress();
        let mut progress = last.progress();
        if saved.place.is_none() || saved.place == progress.place {
            return self.store(progress);
        }
        // The game opened in a level and has not saved since, so the older game is still there to continue.
        progress.variables.retain(|name, _| world.content().project.lasting_variables.contains(name));
        saved.variables.extend(progress.variables);
        self.store(saved);
    }

    fn store(&mut self, progress: Progress) {
        // Waits for the last write, which must not land after this one.
        self.writing = None;
        if progress == self.stored && !self.has_failed.load(Relaxed) {
            return;
        }
        let (store, bytes, has_failed) = (self.store.clone(), progress.to_bytes(), self.has_failed.clone());
        self.writing = Some(Writing::start(move || {
            let written = store.write(SAVE, &bytes);
            has_failed.store(written.is_err(), Relaxed);
            written.unwrap_or_else(|error| warn(format!("progress was not saved: {error:#}")));
        }));
        self.stored = progress;
    }
}

fn read(store: &Store) -> Result<Progress> {
    let Some(bytes) = store.read(SAVE)? else { return Ok(Progress::default()) };
    Progress::parse(SAVE, &bytes).or_else(|problem| {
        let format = serde_json::from_slice::<serde_json::Value>(&bytes).ok().and_then(|save| save["format"].as_u64());
        ensure!(format <= Some(FORMAT), "the save is from a newer version of the game, and is left as it is");
        let mut names = (1..1000).map(|number| format!("save.damaged-{number}.json"));
        let aside = names.find(|name| matches!(store.read(name), Ok(None))).context("it cannot be set aside")?;
        store.write(&aside, &bytes)?;
        store.remove(SAVE)?;
        warn(format!("is damaged, and has been set aside as {aside}: {}", problem.message().text));
        Ok(Progress::default())
    })
}
