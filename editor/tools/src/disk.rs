//! Writing files outside a project's own saving, and noticing when others do.

use std::{
    io,
    path::{Path, PathBuf},
};

use ledge_engine::project::write_atomically;
use notify::Watcher as _;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    write_atomically(path, bytes).map_err(|cause| WriteError { path: path.into(), cause })
}

/// Calls `on_change`, on another thread, whenever something changes in a project's folder, until the result is dropped.
pub fn watch_folder(
    folder: &Path,
    on_change: impl Fn() + Send + 'static,
) -> notify::Result<notify::RecommendedWatcher> {
    let root = folder.to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &Path| {
            !path.strip_prefix(&root).is_ok_and(|inner| inner.starts_with(".git") || inner.starts_with("target"))
        };
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| is_ours(path))) {
            on_change();
        }
    })?;
    watcher.watch(folder, notify::RecursiveMode::Recursive)?;
    Ok(watcher)
}
