//! The bytes of a project.

mod atomic_file;
mod kinds;
mod names;
mod path_set;
mod spelling;
mod transaction;

pub use atomic_file::write_atomically;
pub use kinds::{FileKind, PROJECT_FILE, asset_kind, is_catalogue, is_replay, locale_code, locale_path, scene_path};
pub use names::{NameError, check_name, check_new_path, folded, is_same_name, normalized, usable_name};
pub use path_set::PathSet;
pub use transaction::{FileChange, SaveError, roll_back_interrupted_saves, write_all_or_none};

pub(crate) use names::{NameKey, check_path, find_named, with_folders};

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use imbl::OrdMap;
use walkdir::WalkDir;

use crate::problem::Problem;

/// The files that a project is made of, by their path in it. Looking them up here, and never on the disk, is what
/// makes paths match in case on every system and stay inside the project. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The folder that they came from. Files made in memory have none.
    pub folder: Option<PathBuf>,
    pub(super) bytes: OrdMap<String, Arc<[u8]>>,
    pub(super) unreadable: Vec<Problem>,
}

impl Files {
    /// Reads a project, given its folder or its `project.json`.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::read_paths(path, &PathSet::everything())
    }

    /// Reads only some of a project's files. They are found by listing their folders, so that each has its own spelling
    /// on a system that ignores case.
    pub(crate) fn read_paths(path: &Path, paths: &PathSet) -> Result<Self, Problem> {
        let fault = |cause: String| Problem::error(path.display().to_string(), "", cause);
        let mut folder = std::path::absolute(path).map_err(|error| fault(error.to_string()))?;
        if folder.ends_with(PROJECT_FILE) {
            folder.pop();
        }
        let rolled_back = roll_back_interrupted_saves(&folder);
        if !folder.join(PROJECT_FILE).is_file() {
            let cause =
                if folder.is_dir() { "this folder has no project.json" } else { "there is no such project folder" };
            return Err(fault(cause.into()));
        }
        let mut files = Self::default();
        if let Err(error) = rolled_back {
            let cause = format!("a save was cut short, and cannot be taken back: {error}");
            files.unreadable.push(Problem::warning(folder.display().to_string(), "", cause));
        }
        let name_of = |on_disk: &Path| {
            let parts = on_disk.strip_prefix(&folder).unwrap_or(on_disk).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        };
        let wanted = |entry: &walkdir::DirEntry| {
            let name = name_of(entry.path());
            !is_ignored(&name) && (entry.depth() == 0 || paths.includes(&name) || paths.reaches_into(&name))
        };
        for entry in WalkDir::new(&folder).follow_links(true).into_iter().filter_entry(wanted) {
            let on_disk = entry.as_ref().map_or_else(|error| error.path().unwrap_or(&folder), |entry| entry.path());
            let name = name_of(on_disk);
            let read = match &entry {
                Ok(entry) if !entry.file_type().is_file() => continue,
                Ok(_) if !is_of_project(&name) => continue,
                Ok(_) => fs::read(on_disk).map_err(|error| error.to_string()),
                Err(error) => Err(error.to_string()),
            };
            match read {
                Ok(bytes) => files.insert(name, bytes),
                Err(cause) => files.unreadable.push(Problem::warning(name, "", format!("cannot be read: {cause}"))),
            }
        }
        files.folder = Some(folder);
        Ok(files)
    }

    /// Adds or replaces a file, in memory only.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) {
        self.bytes.insert(path.into(), bytes.as_ref().into());
    }

    /// Replaces a file, or with `None` removes it, in memory only.
    pub(crate) fn set(&mut self, path: &str, bytes: Option<Arc<[u8]>>) {
        match bytes {
            Some(bytes) => _ = self.bytes.insert(path.into(), bytes),
            None => _ = self.bytes.remove(path),
        }
    }

    /// The path as it is spelt here, and the bytes, of the file at a path in any Unicode form.
    pub(crate) fn find(&self, path: &str) -> Option<(&str, &Arc<[u8]>)> {
        find_named(&self.bytes, path).map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// The paths of the files that a set includes. One may come twice.
    pub(crate) fn paths_in<'a>(&'a self, paths: &'a PathSet) -> impl Iterator<Item = &'a str> {
        let beginning_with = |start: &'a str| {
            let later = self.bytes.range(start.to_owned()..).map(|(path, _)| path.as_str());
            later.take_while(move |path| path.starts_with(start))
        };
        paths.iter().flat_map(beginning_with).filter(|path| paths.includes(path))
    }

    /// Why some files in the folder are not among these.
    pub fn unreadable(&self) -> &[Problem] {
        &self.unreadable
    }

    /// Every file, in the order of its path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.bytes.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }
}

impl<P: Into<String>, B: AsRef<[u8]>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(entries: I) -> Self {
        let mut files = Self::default();
        for (path, bytes) in entries {
            files.insert(path, bytes);
        }
        files
    }
}

/// Whether a file or folder is never read: it is hidden, or in `target`, where a game's own Rust is built.
pub fn is_ignored(path: &str) -> bool {
    path.split('/').next() == Some("target") || path.split('/').any(|part| part.starts_with('.'))
}

/// The game reads no replays or import records. They are loaded so that a change to them can be an undoable edit.
fn is_of_project(path: &str) -> bool {
    FileKind::of(path).is_some()
        || asset_kind(path).is_some()
        || is_replay(path)
        || is_catalogue(path)
        || path.starts_with("imports/") && path.ends_with(".json")
}
