//! Some of a project's files and folders.

use std::{collections::BTreeSet, ops::Bound};

use super::with_folders;

/// Paths in a project. A folder's stands for all that is in it, and the empty path for the whole project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PathSet(BTreeSet<String>);

impl PathSet {
    /// The whole project.
    pub fn everything() -> Self {
        Self::from_iter([""])
    }

    /// Whether it has no path.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its paths, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether it has this path, or that of a folder above it.
    pub fn includes(&self, path: &str) -> bool {
        self.0.contains("") || with_folders(path).any(|part| self.0.contains(part))
    }

    /// Whether it has a path inside this folder.
    pub(super) fn reaches_into(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        let mut later = self.0.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
        later.next().is_some_and(|path| path.starts_with(&prefix))
    }
}

impl<P: Into<String>> Extend<P> for PathSet {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) {
        self.0.extend(paths.into_iter().map(Into::into));
    }
}

impl<P: Into<String>> FromIterator<P> for PathSet {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        Self(paths.into_iter().map(Into::into).collect())
    }
}
