//! Finds room in a project for many new files at once.

use std::collections::{BTreeMap, BTreeSet};

use super::Document;
use crate::files::{NameError, check_path, folded, with_folders};

/// The paths that a project has, and those that have been claimed for new files.
#[derive(Debug, Default)]
pub struct NewPaths {
    /// How each file and folder is spelt, by what is left of its path where case and Unicode form are ignored.
    spellings: BTreeMap<String, String>,
    files: BTreeSet<String>,
}

impl Document {
    /// [`Self::check_new_path`] for many paths, which must also differ from each other.
    pub fn new_paths(&self) -> NewPaths {
        self.new_paths_after_moving(&BTreeSet::new())
    }

    /// The same for files that move. They keep their paths from others, but not the case of those.
    pub fn new_paths_after_moving(&self, moving: &BTreeSet<&str>) -> NewPaths {
        let mut paths = NewPaths::default();
        for path in self.all_paths() {
            if !moving.contains(path) {
                paths.note_spelling(path);
            }
            paths.files.insert(path.into());
        }
        paths
    }
}

impl NewPaths {
    fn note_spelling(&mut self, path: &str) {
        for part in with_folders(path) {
            self.spellings.entry(folded(part)).or_insert_with(|| part.into());
        }
    }

    /// Takes a path for a new file, unless it is no good on some system or is taken.
    pub fn claim(&mut self, path: &str) -> Result<(), NameError> {
        check_path(path)?;
        // A file cannot be a folder as well.
        if let Some(file) = with_folders(path).find(|part| self.files.contains(*part)) {
            return Err(NameError::Taken(file.into()));
        }
        for part in with_folders(path) {
            if let Some(other) = self.spellings.get(&folded(part)).filter(|other| *other != part) {
                return Err(NameError::Clash(part.into(), other.clone()));
            }
        }
        self.note_spelling(path);
        self.files.insert(path.into());
        Ok(())
    }

    /// A path with as much of it as the project has spelt as it is there.
    pub fn respelt(&self, path: &str) -> String {
        let known = with_folders(path).filter_map(|part| Some((part.len(), self.spellings.get(&folded(part))?)));
        known.last().map_or(path.into(), |(length, spelling)| format!("{spelling}{}", &path[length..]))
    }

    /// `name.png`, `name-2.png`, `name-3.png` and so on, without end.
    fn candidates<'a>(&'a self, path: &'a str) -> impl Iterator<Item = String> {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let numbered = (2..).map(move |number| format!("{stem}-{number}.{extension}"));
        std::iter::once(path.to_owned()).chain(numbered).map(|path| self.respelt(&path))
    }

    /// The taken paths that [`Self::claim_numbered`] would pass over.
    pub fn numbered<'a>(&'a self, path: &'a str) -> impl Iterator<Item = String> {
        self.candidates(path).take_while(|path| self.files.contains(path))
    }

    /// Takes a path for a new file, with a number after its name if that is needed.
    pub fn claim_numbered(&mut self, path: &str) -> Result<String, NameError> {
        let free = self.candidates(path).find(|path| !self.files.contains(path)).unwrap_or_default();
        self.claim(&free).map(|()| free)
    }
}
