//! The names of a document's files.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Document;
use crate::{
    files::{NameError, PathSet, check_name, check_new_path, folded, with_folders},
    problem::Problem,
};

impl Document {
    /// The path of every file that the project has now, saved or not.
    pub fn all_paths(&self) -> BTreeSet<&str> {
        let assets = self.disk.bytes.keys().chain(self.asset_changes.keys()).filter(|path| self.asset(path).is_some());
        self.files.keys().chain(self.unparsed.keys()).chain(assets).map(String::as_str).collect()
    }

    /// The paths that a set includes, but for data files. It looks at no other saved files, so it suits every frame.
    pub fn asset_paths_in<'a>(&'a self, paths: &'a PathSet) -> BTreeSet<&'a str> {
        let changed = self.asset_changes.keys().map(String::as_str).filter(|path| paths.includes(path));
        self.disk.paths_in(paths).chain(changed).filter(|path| self.asset(path).is_some()).collect()
    }

    /// Whether this version and another of the same document surely have the same [`Self::all_paths`].
    pub fn has_paths_of(&self, other: &Self) -> bool {
        // The versions share the warnings about names for just as long as that holds.
        Arc::ptr_eq(&self.checks.name_warnings, &other.checks.name_warnings)
    }

    /// Why some files in the project's folder are not among its paths.
    pub fn unreadable(&self) -> &[Problem] {
        self.disk.unreadable()
    }

    /// Checks that a new file can have this path on every system.
    pub fn check_new_path(&self, path: &str) -> Result<(), NameError> {
        check_new_path(path, self.all_paths())
    }

    /// Whether another file has this path on some system.
    pub fn is_taken(&self, path: &str) -> bool {
        let own = folded(path);
        self.all_paths().into_iter().any(|other| folded(other) == own)
    }

    /// A warning for each file or folder that some system cannot hold.
    pub(super) fn name_warnings(&self) -> Vec<Problem> {
        let parts: BTreeSet<_> = self.all_paths().into_iter().flat_map(with_folders).collect();
        let mut first_spellings = BTreeMap::new();
        let mut warnings = Vec::new();
        for part in parts {
            let first = *first_spellings.entry(folded(part)).or_insert(part);
            let clash = (first != part).then(|| NameError::Clash(part.into(), first.into()));
            if let Some(error) = check_name(part.rsplit('/').next().unwrap_or(part)).err().or(clash) {
                warnings.push(Problem::warning(part, "", format!("{error}; rename it")));
            }
        }
        warnings
    }
}
