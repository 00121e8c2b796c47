//! Keeps a player's progress from one run to the next.

use anyhow::{Context, Result};
use ledge_engine::{
    World,
    log::{Level, Message},
    progress::Progress,
    project::ProjectSettings,
};

use crate::host::{self, Store, Writing};

const SAVE: &str = "save.json";

pub struct Saves {
    store: Store,
    /// What the store holds, or soon will.
    stored: Progress,
    writing: Option<Writing>,
}

fn warn(text: String) {
    host::log(&Message::new(Level::Warning, SAVE, text));
}

impl Saves {
    /// Reads a game's save. Where it can be neither read nor set aside there are no saves, so that it is not lost.
    pub fn open(project: &ProjectSettings) -> Option<Self> {
        let opened =
            Store::of(&project.file_name()).and_then(|store| Ok(Self { stored: read(&store)?, store, writing: None }));
        opened.inspect_err(|error| warn(format!("progress will not be saved: {error:#}"))).ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.stored
    }

    /// Stores the world's progress, if it asks for that.
    pub fn follow(&mut self, world: &World) {
        let Some(progress) = world.wants_to_save().then(|| world.progress()).filter(|new| *new != self.stored) else {
            return;
        };
        let (store, bytes) = (self.store.clone(), progress.to_bytes());
        // Waits for the last write, which must not land after this one.
        self.writing = None;
        self.writing = Some(Writing::start(move || {
            store.write(SAVE, &bytes).unwrap_or_else(|error| warn(format!("progress was not saved: {error:#}")));
        }));
        self.stored = progress;
    }
}

fn read(store: &Store) -> Result<Progress> {
    let Some(bytes) = store.read(SAVE)? else { return Ok(Progress::default()) };
    Progress::parse(SAVE, &bytes).or_else(|problem| {
        let mut names = (1..1000).map(|number| format!("save.damaged-{number}.json"));
        let aside = names.find(|name| matches!(store.read(name), Ok(None))).context("it cannot be set aside")?;
        store.write(&aside, &bytes)?;
        store.remove(SAVE)?;
        warn(format!("is damaged, and has been set aside as {aside}: {}", problem.message().text));
        Ok(Progress::default())
    })
}
