//! The bytes of a project.

mod atomic_file;
mod kinds;
mod names;
mod transaction;

pub use atomic_file::write_atomically;
pub use kinds::{FileKind, PROJECT_FILE, asset_kind, is_replay, scene_path};
pub use names::{NameError, check_name, check_new_path, is_same_name, normalized, usable_name};
pub use transaction::{FileChange, SaveError, roll_back_interrupted_saves, write_all_or_none};

pub(crate) use names::{find_named, folded, with_folders};

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::WalkDir;

use crate::problem::Problem;

/// The files that a project is made of, by their path in it. Looking them up here, and never on the disk, is what
/// makes paths match in case on every system and stay inside the project.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The folder that they came from. Files made in memory have none.
    pub folder: Option<PathBuf>,
    pub(super) bytes: BTreeMap<String, Arc<[u8]>>,
    pub(super) unreadable: Vec<Problem>,
}

impl Files {
    /// Reads a project, given its folder or its `project.json`.
    pub fn read(path: &Path) -> Result<Self, Problem> {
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
        // `target` is where a game with its own Rust components is built.
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || entry.depth() == 1 && name == "target")
        };
        for entry in WalkDir::new(&folder).follow_links(true).into_iter().filter_entry(wanted) {
            let on_disk = entry.as_ref().map_or_else(|error| error.path().unwrap_or(&folder), |entry| entry.path());
            let parts = on_disk.strip_prefix(&folder).unwrap_or(on_disk).iter().map(|part| part.to_string_lossy());
            let name = parts.collect::<Vec<_>>().join("/");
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

/// The game reads no replays or import records. They are loaded so that a change to them can be an undoable edit.
fn is_of_project(path: &str) -> bool {
    FileKind::of(path).is_some()
        || asset_kind(path).is_some()
        || is_replay(path)
        || path.starts_with("imports/") && path.ends_with(".json")
}
