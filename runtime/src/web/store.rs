//! Where a game keeps its save: under its own name in the site's local storage.

use anyhow::{Context, Result};
use web_sys::Storage;

use super::{browser, browser_error};

#[derive(Clone)]
pub struct Store {
    storage: Storage,
    prefix: String,
}

impl Store {
    pub fn of(game: &str) -> Result<Self> {
        let storage = browser().local_storage().map_err(browser_error)?.context("this browser has no storage")?;
        Ok(Self { storage, prefix: format!("ledge-games/{game}/") })
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.storage.get_item(&self.key(name)).map_err(browser_error)?.map(String::into_bytes))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.storage.set_item(&self.key(name), str::from_utf8(bytes)?).map_err(browser_error)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        self.storage.remove_item(&self.key(name)).map_err(browser_error)
    }

    /// Runs `work` at once. Browsers offer no lock that a page which is closing could wait for.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn key(&self, name: &str) -> String {
        self.prefix.clone() + name
    }
}

/// A write that is done at once: the browser keeps the slow disk work off the page by itself.
pub struct PendingWrite<T>(T);

impl<T> PendingWrite<T> {
    pub fn start(write: impl FnOnce() -> T) -> Self {
        Self(write())
    }

    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn finish(self) -> Option<T> {
        Some(self.0)
    }
}
