//! Writing files outside a project's own saving, and noticing when others do.

use std::{
    io,
    path::{Path, PathBuf},
};

use ledge_engine::project::{is_ignored, write_atomically};
use notify::{EventKind, Watcher as _, event::ModifyKind};

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub(crate) fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.into(), cause }
    }
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    write_atomically(path, bytes).map_err(|cause| WriteError::new(path, cause))
}

/// Calls `on_change`, on another thread, with the path in the project of each file or folder that changes, until the
/// result is dropped. The path is empty if anything may have changed.
pub fn watch_folder(
    folder: &Path,
    on_change: impl Fn(String) + Send + 'static,
) -> notify::Result<notify::RecommendedWatcher> {
    // macOS tells of real paths, with links resolved.
    let roots = [folder.to_owned(), std::fs::canonicalize(folder).unwrap_or(folder.to_owned())];
    let path_in_project = move |path: &Path| {
        let inner = roots.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(Path::new(""));
        inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        if event.need_rescan() {
            on_change(String::new());
        }
        // Windows says that a folder was modified whenever a file in it was, which has an event of its own.
        let is_modified = event.kind == EventKind::Modify(ModifyKind::Any);
        let paths = event.paths.iter().filter(|path| !(is_modified && path.is_dir()));
        for path in paths.map(|path| path_in_project(path)).filter(|path| !is_ignored(path)) {
            on_change(path);
        }
    })?;
    watcher.watch(folder, notify::RecursiveMode::Recursive)?;
    Ok(watcher)
}
