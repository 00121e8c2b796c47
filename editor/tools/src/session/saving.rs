//! Saving, and reloading what other programs change.

use std::{fs, path::Path};

use ledge_engine::{
    log::Level,
    project::{DataFile, Edit, FileKind, PathSet, Problem, SaveError},
};

use super::Session;
use crate::session::SessionError;

/// The edit that gives the file at a path these bytes, or with `None` removes it.
pub(super) fn file_edit(path: &str, bytes: Option<Vec<u8>>) -> Result<Edit, Problem> {
    Ok(match FileKind::of(path) {
        Some((kind, _)) => Edit::File(path.into(), bytes.map(|bytes| DataFile::parse(path, kind, &bytes)).transpose()?),
        None => Edit::Asset(path.into(), bytes.map(Into::into)),
    })
}

impl Session {
    /// Saves every changed file or none, and says how it went. Gives what stopped it, if anything did.
    pub fn save(&mut self) -> Option<SaveError> {
        self.end_gesture();
        let unsaved = self.document.unsaved();
        let failure = self.document.save_files(&unsaved).err();
        match &failure {
            None if unsaved.is_empty() => self.messages.say(Level::Info, "There is nothing to save."),
            None if unsaved.len() > 12 => self.messages.say(Level::Info, format!("Saved {} files.", unsaved.len())),
            None => self.messages.say(Level::Info, format!("Saved {}.", unsaved.join(", "))),
            Some(error) => self.messages.say(Level::Error, format!("Nothing was saved: {error}")),
        }
        failure
    }

    /// Saves the whole project in another folder, and goes on working there.
    pub fn save_in(&mut self, folder: &Path) -> Result<(), SaveError> {
        self.end_gesture();
        self.document.save_in(folder)?;
        self.reload();
        self.messages.say(Level::Info, format!("Saved the project in {}.", folder.display()));
        Ok(())
    }

    /// Saves one file now, and leaves the others unsaved.
    pub fn save_file(&mut self, path: &str) -> Result<(), SessionError> {
        self.document.save(path)?;
        Ok(())
    }

    /// Takes the read-only mark off files of the project.
    pub fn make_writable(&self, paths: &[String]) -> Result<(), SessionError> {
        let folder = self.document.folder().ok_or(SessionError::NoFolder)?;
        for path in paths {
            allow_writing(&folder.join(path))
                .map_err(|cause| SessionError::StillReadOnly { path: path.clone(), cause })?;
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
        if let Some(cause) = settled.err() {
            self.messages.say(Level::Error, cause);
        }
        self.follow_content();
    }

    /// Takes in what other programs have changed, also into a running game. Gives the files that have unsaved edits
    /// here too, which keep them.
    pub fn reload(&mut self) -> Vec<String> {
        self.reload_paths(PathSet::everything())
    }

    /// [`Self::reload`] where it is known which files and folders have changed.
    pub fn reload_paths(&mut self, mut paths: PathSet) -> Vec<String> {
        paths.extend(std::mem::take(&mut self.unread).iter());
        if let Err(gone) = self.document.check_folder() {
            self.unread = PathSet::everything();
            self.messages.say(Level::Error, format!("Save to keep your work, since {gone}"));
            return Vec::new();
        }
        // The draft becomes an edit first, so that it counts as a conflict and is not overwritten.
        if self.draft.as_ref().is_some_and(|draft| self.document.is_changed_on_disk(&draft.path)) {
            self.end_gesture();
        }
        let before = self.document.clone();
        match self.document.refresh_paths(&paths) {
            Ok(changed) if changed.is_empty() => {}
            Ok(changed) => {
                self.undo.forget(&changed);
                self.follow_content();
                self.messages.say(Level::Info, format!("Reloaded {:.200}.", changed.join(", ")));
                // A file that has become unreadable JSON is still there.
                let is_damaged = |path: &str| {
                    FileKind::of(path).is_some()
                        && self.document.file(path).is_none()
                        && self.document.saved_bytes(path).is_some()
                };
                let paths: Vec<_> = changed.iter().map(String::as_str).filter(|path| !is_damaged(path)).collect();
                self.keep_deleted_files(&before, paths);
                let known = before.problems();
                let new: Vec<_> =
                    self.document.problems().iter().filter(|problem| !known.contains(problem)).cloned().collect();
                new.iter().for_each(|problem| self.messages.tell(problem.message()));
            }
            Err(problem) => {
                self.messages.tell(problem.message());
                self.unread = paths.clone();
            }
        }
        let mut conflicts = self.document.unsaved();
        conflicts.retain(|path| paths.includes(path) && self.document.is_changed_on_disk(path));
        self.unread.extend(&conflicts);
        conflicts
    }
}

fn allow_writing(file: &Path) -> std::io::Result<()> {
    let mut permissions = fs::metadata(file)?.permissions();
    // On Unix, `set_readonly(false)` would let every user write.
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "this is not Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions)
}
