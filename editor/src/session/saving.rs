//! Saving, reloading what other programs change, and the copy of unsaved work that outlives a crash.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use ledge_engine::{
    Document,
    log::Level,
    project::{DataFile, Edit, FileKind, SaveError, write_atomically},
};
use serde::{Deserialize, Serialize};

use xxhash_rust::xxh3::xxh3_64;

use super::{Draft, Session};

impl Session {
    /// Saves every changed file, and gives those that another program has changed too, which are left as they are.
    /// A failure is reported, and what was not saved is still there to save.
    pub fn save(&mut self) -> Vec<String> {
        self.end_gesture();
        let unsaved = self.document.unsaved();
        let conflicts: Vec<_> = unsaved.iter().filter(|path| self.document.is_changed_on_disk(path)).cloned().collect();
        if conflicts.is_empty() {
            match unsaved.iter().try_for_each(|path| self.document.save(path).map(drop)) {
                Ok(()) if unsaved.is_empty() => self.say(Level::Info, "There is nothing to save."),
                Ok(()) => self.say(Level::Info, format!("Saved {}.", unsaved.join(", "))),
                Err(SaveError::ChangedOnDisk(path)) => return vec![path],
                Err(error) => self.say(Level::Error, error.to_string()),
            }
        }
        conflicts
    }

    /// Saves the scene under another name. The original goes back to how it was last saved.
    pub fn save_scene_as(&mut self, name: &str) -> anyhow::Result<()> {
        let (original, document) = (self.scene_file(), &self.document);
        // Going back on one file of a rename would leave it naming something that is about to go.
        let is_settled = document.saved_bytes(&original).is_some()
            && document.unsaved().iter().all(|path| document.bytes_to_save(path).is_some());
        anyhow::ensure!(
            is_settled,
            "files have been added, renamed or deleted since the last save; save first, or use Duplicate scene"
        );
        self.add_scene(name, true)?;
        self.document.save(&self.scene_file())?;
        if self.document.unsaved().contains(&original) {
            self.settle_conflict(&original, false);
        }
        Ok(())
    }

    /// Settles a file that was changed both here and by another program. If mine is kept, the next save writes it.
    pub fn settle_conflict(&mut self, path: &str, keep_mine: bool) {
        let settled = if keep_mine {
            self.document.overrule_disk(path);
            Ok(())
        } else {
            self.undo.forget(&[path.into()]);
            self.document.revert(path).map_err(|problem| problem.to_string())
        };
        settled.err().into_iter().for_each(|cause| self.say(Level::Error, cause));
        self.follow_content();
    }

    /// Takes in what other programs have changed, also into a running game. Gives the files that have unsaved edits
    /// here too, which keep them.
    pub fn reload(&mut self) -> Vec<String> {
        // As an edit, what is being typed is defended like any other unsaved change.
        if self.draft.as_ref().is_some_and(|draft| self.document.is_changed_on_disk(&draft.path)) {
            self.end_gesture();
        }
        let known = self.document.problems().to_vec();
        match self.document.refresh() {
            Ok(changed) if changed.is_empty() => {}
            Ok(changed) => {
                self.undo.forget(&changed);
                self.follow_content();
                self.say(Level::Info, format!("Reloaded {:.200}.", changed.join(", ")));
                let new: Vec<_> =
                    self.document.problems().iter().filter(|problem| !known.contains(problem)).cloned().collect();
                new.iter().for_each(|problem| self.tell(problem.message()));
            }
            Err(problem) => self.tell(problem.message()),
        }
        self.document.unsaved().into_iter().filter(|path| self.document.is_changed_on_disk(path)).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Kept {
    Text(String),
    Bytes(Vec<u8>),
    Removed,
}

/// A project's unsaved files, kept outside it until they are saved or thrown away.
#[derive(Clone, Debug)]
pub struct Recovery(PathBuf);

impl Recovery {
    /// The place for the project in a folder, under the editor's own data.
    pub fn new(data_folder: &Path, project: &Path) -> Self {
        let folder = std::fs::canonicalize(project).unwrap_or_else(|_| project.into());
        Self(data_folder.join(format!("recovery/{:016x}.json", xxh3_64(folder.as_os_str().as_encoded_bytes()))))
    }

    /// Keeps a document's unsaved files and any draft, in place of what was kept before.
    pub fn keep(&self, document: &Document, draft: Option<&Draft>) -> std::io::Result<()> {
        let drafted = |path: &str| draft.filter(|draft| draft.path == path).map(|draft| draft.bytes.clone());
        let kept = |path: &str| match drafted(path).or_else(|| document.bytes_to_save(path)) {
            Some(bytes) => {
                String::from_utf8(bytes.to_vec()).map_or_else(|error| Kept::Bytes(error.into_bytes()), Kept::Text)
            }
            None => Kept::Removed,
        };
        let files: BTreeMap<_, _> = document
            .unsaved()
            .into_iter()
            .chain(draft.map(|draft| draft.path.clone()))
            .map(|path| (path.clone(), (document.saved_bytes(&path).map(xxh3_64), kept(&path))))
            .collect();
        if files.is_empty() {
            self.discard();
            return Ok(());
        }
        write_atomically(&self.0, &serde_json::to_vec(&files)?)
    }

    /// Throws away what was kept.
    pub fn discard(&self) {
        _ = std::fs::remove_file(&self.0);
    }

    /// The edits that bring back what was kept, leaving out files that are the same by now.
    pub fn edits(&self, document: &Document) -> Vec<Edit> {
        let edit = |(path, (_, kept)): (String, (_, Kept))| {
            let bytes = match kept {
                Kept::Text(text) => Some(text.into_bytes()),
                Kept::Bytes(bytes) => Some(bytes),
                Kept::Removed => None,
            };
            Some(match FileKind::of(&path) {
                _ if document.bytes_to_save(&path).as_deref() == bytes.as_deref() => return None,
                Some((kind, _)) => {
                    Edit::File(path.clone(), bytes.map(|bytes| DataFile::parse(&path, kind, &bytes)).transpose().ok()?)
                }
                None => Edit::Asset(path, bytes.map(Into::into)),
            })
        };
        self.read().into_iter().filter_map(edit).collect()
    }

    /// The kept files that have changed on disk since the work on them began.
    pub fn outdated(&self, document: &Document) -> Vec<String> {
        self.read()
            .into_iter()
            .filter(|(path, (base, _))| *base != document.saved_bytes(path).map(xxh3_64))
            .map(|(path, _)| path)
            .collect()
    }

    /// Each kept file, with the hash of the bytes that it was edited from.
    fn read(&self) -> BTreeMap<String, (Option<u64>, Kept)> {
        std::fs::read(&self.0).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}
