//! The stored save, which other copies of the game may write too, and its backups.

use std::sync::Arc;

use anyhow::{Context, Result};
use ledge_engine::{
    Content,
    game::saves::{Merged, Progress},
    log::{Level, Message},
    project::{FORMAT, Problem},
};

use crate::host::{self, Store};

const SAVE: &str = "save.json";

/// How many replaced saves are kept. The newest has the number 1.
const BACKUPS: usize = 5;

/// Why a save must not be written over.
#[derive(Debug, thiserror::Error)]
#[error("the save is from a newer version of the game, and is left as it is")]
pub struct NewerSave;

/// What the store holds.
pub enum Found {
    Nothing,
    /// A save, with the project's renames followed, and its bytes as they are.
    Save(Box<Progress>, Vec<u8>),
    Damaged(Problem, Vec<u8>),
}

#[derive(Clone)]
pub struct SaveFile {
    store: Store,
    content: Arc<Content>,
}

pub fn warn(text: String) {
    host::log(&Message::new(Level::Warning, SAVE, text));
}

impl SaveFile {
    pub fn of(content: &Arc<Content>) -> Result<Self> {
        Ok(Self { store: Store::of(&content.project.store_name())?, content: content.clone() })
    }

    pub fn read(&self) -> Result<Found> {
        let Some(bytes) = self.store.read(SAVE)? else { return Ok(Found::Nothing) };
        match Progress::parse(SAVE, &bytes) {
            Ok(mut progress) => {
                progress.follow_renames(&self.content.project.renamed);
                Ok(Found::Save(Box::new(progress), bytes))
            }
            Err(problem) => match serde_json::from_slice::<serde_json::Value>(&bytes) {
                Ok(save) if save["format"].as_u64() > Some(FORMAT) => Err(NewerSave.into()),
                _ => Ok(Found::Damaged(problem, bytes)),
            },
        }
    }

    /// Moves a damaged save to a name that is free.
    pub fn set_aside(&self, problem: &Problem, bytes: &[u8]) -> Result<()> {
        let mut names = (1..1000).map(|number| format!("save.damaged-{number}.json"));
        let aside = names.find(|name| matches!(self.store.read(name), Ok(None))).context("it cannot be set aside")?;
        self.store.write(&aside, bytes)?;
        self.store.remove(SAVE)?;
        warn(format!("is damaged, and has been set aside as {aside}: {}", problem.message().text));
        Ok(())
    }

    /// Stores how `ours` differs from `base`, and keeps what another copy of the game has stored meanwhile.
    /// With `is_new_game`, or if progress of the other copy's has to go, the stored save is first made a backup.
    pub fn update(&self, base: &Progress, ours: &Progress, is_new_game: bool) -> Result<()> {
        self.store.exclusively(|| match self.read()? {
            Found::Nothing => Ok(self.store.write(SAVE, &ours.to_bytes())?),
            Found::Damaged(problem, bytes) => {
                self.set_aside(&problem, &bytes)?;
                Ok(self.store.write(SAVE, &ours.to_bytes())?)
            }
            Found::Save(theirs, bytes) => {
                let Merged { progress, replaces_theirs } =
                    ours.merged(base, &theirs, &self.content.project.lasting_variables);
                if replaces_theirs || is_new_game && theirs.has_game() {
                    self.back_up(&bytes)?;
                }
                Ok(self.store.write(SAVE, &progress.to_bytes())?)
            }
        })
    }

    fn back_up(&self, bytes: &[u8]) -> Result<()> {
        let name = |number: usize| format!("save.backup-{number}.json");
        // A write that fails again and again must not fill every backup with one save.
        if self.store.read(&name(1))?.as_deref() == Some(bytes) {
            return Ok(());
        }
        for number in (1..BACKUPS).rev() {
            if let Some(older) = self.store.read(&name(number))? {
                self.store.write(&name(number + 1), &older)?;
            }
        }
        self.store.write(&name(1), bytes)?;
        Ok(())
    }
}
