//! Saving a document to its folder, or to another one.

use std::{collections::BTreeSet, fs, path::Path};

use super::Document;
use crate::files::{
    FileChange, PROJECT_FILE, SaveError, folded, roll_back_interrupted_saves, with_folders, write_all_or_none,
};

impl Document {
    /// Whether another program has changed a file since it was read or saved.
    pub fn is_changed_on_disk(&self, path: &str) -> bool {
        let on_disk = self.folder().and_then(|folder| fs::read(folder.join(path)).ok());
        on_disk.is_some_and(|bytes| self.saved_bytes(path) != Some(&bytes) && !self.is_old_spelling(path, &bytes))
    }

    /// Whether the bytes that a path leads to are those of a saved file whose name differs only in case.
    fn is_old_spelling(&self, path: &str, bytes: &[u8]) -> bool {
        let key = folded(path);
        self.disk.iter().any(|(other, saved)| other != path && **saved == *bytes && folded(other) == key)
    }

    /// Fails if the project's folder has been moved, renamed or deleted since it was opened.
    pub fn check_folder(&self) -> Result<(), SaveError> {
        match self.folder() {
            Some(folder) if !folder.join(PROJECT_FILE).is_file() => Err(SaveError::FolderGone(folder.into())),
            _ => Ok(()),
        }
    }

    /// Saves one file, unless another program has changed it. Tells whether any byte changed.
    pub fn save(&mut self, path: &str) -> Result<bool, SaveError> {
        Ok(!self.save_files(&[path.into()])?.is_empty())
    }

    /// Saves all of these files or none of them, and gives those whose bytes changed.
    pub fn save_files(&mut self, paths: &[String]) -> Result<Vec<String>, SaveError> {
        self.check_folder()?;
        if let Some(folder) = self.folder() {
            // The files of a save that was cut short are no other program's changes.
            roll_back_interrupted_saves(folder).map_err(|error| SaveError::Io(folder.display().to_string(), error))?;
        }
        let unsaved: BTreeSet<String> = self.unsaved().into_iter().collect();
        // Two spellings can be one file on the disk, so neither is saved alone.
        let keys: BTreeSet<String> = paths.iter().map(|path| folded(path)).collect();
        let given: BTreeSet<&String> = paths.iter().collect();
        let other_spellings = unsaved.iter().filter(|path| !given.contains(path) && keys.contains(&folded(path)));
        let paths: Vec<String> = paths.iter().chain(other_spellings).cloned().collect();
        let conflicts: Vec<_> = paths.iter().filter(|path| self.is_changed_on_disk(path)).cloned().collect();
        if !conflicts.is_empty() {
            return Err(SaveError::ChangedOnDisk(conflicts));
        }
        // A file that could not be parsed has no bytes to save either, and must not be taken for a deleted one.
        let changes: Vec<FileChange> = paths
            .iter()
            .map(|path| (path.clone(), self.bytes_to_save(path)))
            .filter(|(path, bytes)| bytes.is_some() || unsaved.contains(path))
            .collect();
        let written = match self.folder() {
            Some(folder) => write_all_or_none(folder, &changes)?,
            None => Vec::new(),
        };
        if let Some(folder) = self.folder() {
            remove_emptied_folders(folder, &changes);
        }
        self.mark_saved(changes);
        Ok(written)
    }

    /// Saves the whole project in another folder, which is its folder from then on. That may be an empty one, or the
    /// one that the project was moved to. No file is replaced that the document has not read.
    pub fn save_in(&mut self, folder: &Path) -> Result<(), SaveError> {
        let folder = std::path::absolute(folder).map_err(|error| SaveError::Io(folder.display().to_string(), error))?;
        let is_this_project = self.is_saved_in(&folder);
        let (files, unsaved) = (self.files_to_save(), self.unsaved());
        let written = files.iter().map(|(path, bytes)| (path.to_owned(), Some(bytes.clone())));
        let removed = unsaved.iter().filter(|path| !files.bytes.contains_key(*path)).map(|path| (path.clone(), None));
        let mut changes: Vec<FileChange> = Vec::new();
        for (path, bytes) in written.chain(removed) {
            let there = fs::read(folder.join(&path)).ok();
            if there.is_none() || there.as_deref() == self.saved_bytes(&path) || there.as_deref() == bytes.as_deref() {
                changes.push((path, bytes));
            } else if !is_this_project || unsaved.contains(&path) {
                return Err(SaveError::InTheWay(path));
            }
        }
        write_all_or_none(&folder, &changes)?;
        changes.retain(|(path, _)| unsaved.contains(path));
        self.mark_saved(changes);
        self.disk.folder = Some(folder);
        Ok(())
    }

    /// Whether a folder has this project's `project.json`, as it was last read or saved.
    pub fn is_saved_in(&self, folder: &Path) -> bool {
        fs::read(folder.join(PROJECT_FILE)).is_ok_and(|bytes| self.saved_bytes(PROJECT_FILE) == Some(&bytes))
    }

    fn mark_saved(&mut self, changes: Vec<FileChange>) {
        self.mark_data_files_saved(&changes.iter().map(|(path, _)| path.clone()).collect());
        for (path, bytes) in changes {
            self.asset_changes.remove(&path);
            self.disk.set(&path, bytes);
        }
    }
}

/// Removes the folders that the last file has left, as when one is renamed. Those at the project's top stay.
fn remove_emptied_folders(project: &Path, changes: &[FileChange]) {
    let removed = changes.iter().filter(|(_, bytes)| bytes.is_none());
    let folders: BTreeSet<_> = removed.flat_map(|(path, _)| with_folders(path).skip(1)).collect();
    for folder in folders.into_iter().rev().map(|folder| project.join(folder)) {
        // This fails unless the folder is empty, but on Windows it would remove a link to a full one.
        if !folder.is_symlink() {
            _ = fs::remove_dir(folder);
        }
    }
}
