//! Where a game keeps its save and its log: a folder of its own in the player's data folder.

use std::{
    fs,
    io::{self, ErrorKind},
    path::PathBuf,
    thread::{self, JoinHandle},
};

use ledge_engine::project::write_atomically;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("this user has no data folder")]
    NoDataFolder,
    #[error("{} cannot be read: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("{} cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{} cannot be removed: {}", .0.display(), .1)]
    Remove(PathBuf, io::Error),
}

#[derive(Clone)]
pub struct Store(pub PathBuf);

impl Store {
    pub fn of(game: &str) -> Result<Self, StoreError> {
        Ok(Self(dirs::data_dir().ok_or(StoreError::NoDataFolder)?.join("ledge-games").join(game)))
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| StoreError::Read(self.0.join(name), cause)),
        }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        write_atomically(&self.0.join(name), bytes).map_err(|cause| StoreError::Write(self.0.join(name), cause))
    }

    pub fn remove(&self, name: &str) -> Result<(), StoreError> {
        fs::remove_file(self.0.join(name)).map_err(|cause| StoreError::Remove(self.0.join(name), cause))
    }

    /// Runs `work` while no other copy of the game does. Where files cannot be locked, it runs all the same.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        // Windows may refuse to cut short a file that another copy has locked.
        let open = |()| fs::File::options().write(true).create(true).truncate(false).open(self.0.join("save.lock"));
        let lock = fs::create_dir_all(&self.0).and_then(open);
        let _held = lock.and_then(|file| file.lock().map(|()| file));
        work()
    }
}

/// A write on a thread of its own, since a disk can take several frames over one. Dropping this waits for it.
pub struct PendingWrite<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> PendingWrite<T> {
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

impl<T> Drop for PendingWrite<T> {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}
