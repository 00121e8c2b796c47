//! Where a game keeps its save and its log: a folder of its own in the player's data folder.

use std::{
    fs,
    io::ErrorKind,
    path::PathBuf,
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result};
use ledge_engine::project::write_atomically;

#[derive(Clone)]
pub struct Store(pub PathBuf);

impl Store {
    pub fn of(game: &str) -> Result<Self> {
        Ok(Self(dirs::data_dir().context("this user has no data folder")?.join("ledge-games").join(game)))
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| self.cannot("read", name)),
        }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes).with_context(|| self.cannot("written", name))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        fs::remove_file(self.0.join(name)).with_context(|| self.cannot("removed", name))
    }

    /// Runs `work` while no other copy of the game does. Where files cannot be locked, it runs all the same.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let lock = fs::create_dir_all(&self.0).and_then(|()| fs::File::create(self.0.join("save.lock")));
        let _held = lock.and_then(|file| file.lock().map(|()| file));
        work()
    }

    fn cannot(&self, be: &str, name: &str) -> String {
        format!("{} cannot be {be}", self.0.join(name).display())
    }
}

/// A write on a thread of its own, since a disk can take several frames over one. Dropping this waits for it.
pub struct Writing<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Writing<T> {
    pub fn start(write: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(write)))
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for its result. There is none if it has panicked.
    pub fn finish(mut self) -> Option<T> {
        self.0.take()?.join().ok()
    }
}

impl<T> Drop for Writing<T> {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}
