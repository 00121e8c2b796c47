//! Takes in what other programs have changed in a project's folder.

use std::collections::BTreeSet;

use super::{DataFile, Document};
use crate::{
    files::{FileKind, Files, PathSet},
    problem::Problem,
};

impl Document {
    /// Reads the folder again, and gives the paths that had changed. Files with unsaved edits keep them.
    pub fn refresh(&mut self) -> Result<Vec<String>, Problem> {
        self.refresh_paths(&PathSet::everything())
    }

    /// [`Self::refresh`] for only some of the project's files and folders.
    pub fn refresh_paths(&mut self, paths: &PathSet) -> Result<Vec<String>, Problem> {
        let mut next = self.clone();
        let changed = next.read_again(paths)?;
        next.compile(self, &changed)?;
        *self = next;
        Ok(changed.into_iter().collect())
    }

    /// Drops a file's unsaved edits in favour of what is on the disk now.
    pub fn revert(&mut self, path: &str) -> Result<(), Problem> {
        let mut next = self.clone();
        next.files.remove(path);
        next.saved.remove(path);
        next.unparsed.remove(path);
        next.asset_changes.remove(path);
        next.disk.bytes.remove(path);
        let mut changed = next.read_again(&PathSet::from_iter([path]))?;
        changed.insert(path.into());
        next.compile(self, &changed)?;
        *self = next;
        Ok(())
    }

    /// Reads and parses the files at some paths, and gives those that have been added, changed or removed.
    fn read_again(&mut self, paths: &PathSet) -> Result<BTreeSet<String>, Problem> {
        let Some(folder) = self.folder() else { return Ok(BTreeSet::new()) };
        let read = Files::read_paths(folder, paths)?;
        let gone = self.disk.paths_in(paths).filter(|path| !read.bytes.contains_key(*path));
        let new = read.iter().filter(|(path, bytes)| self.disk.bytes.get(*path) != Some(*bytes));
        let mut changed: BTreeSet<String> = gone.chain(new.map(|(path, _)| path)).map(String::from).collect();
        // An unsaved file keeps its old bytes too, so that saving still sees the other program's change and asks.
        for path in self.unsaved() {
            changed.remove(&path);
        }
        for path in &changed {
            self.disk.set(path, read.bytes.get(path).cloned());
        }
        self.disk.unreadable.retain(|problem| !paths.includes(&problem.file) && !read.unreadable.contains(problem));
        self.disk.unreadable.extend(read.unreadable);
        self.parse(&changed);
        Ok(changed)
    }

    /// Parses the settings, scenes, prefabs and tilesets at these paths from their bytes on the disk.
    pub(super) fn parse(&mut self, paths: &BTreeSet<String>) {
        for path in paths {
            let Some((kind, _)) = FileKind::of(path) else { continue };
            self.files.remove(path);
            self.unparsed.remove(path);
            match self.disk.bytes.get(path).map(|bytes| DataFile::parse(path, kind, bytes)) {
                Some(Ok(file)) => _ = self.files.insert(path.clone(), file),
                Some(Err(problem)) => _ = self.unparsed.insert(path.clone(), problem),
                None => {}
            }
        }
        self.mark_data_files_saved(paths);
    }
}
