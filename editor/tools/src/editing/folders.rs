//! Adds a whole folder of art to a project.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{Edit, usable_name},
};
use walkdir::WalkDir;

use crate::{
    jobs::Progress,
    session::{Session, SessionError},
    text::counted,
};

/// A folder with more than this is most likely the wrong one, and would fill the memory.
const MAX_BYTES: u64 = 2 << 30;

/// What has been read from a folder outside the project.
#[derive(Debug, Default)]
pub struct FolderContents {
    /// The folder's own name.
    name: String,
    /// Its images, sounds, scripts, shaders and fonts, by their paths in it.
    files: Vec<(String, Arc<[u8]>)>,
    /// The paths of its other files.
    other_kinds: Vec<String>,
    /// Why some could not be read.
    faults: Vec<String>,
}

impl FolderContents {
    /// Reads a folder and those inside it, but for what is hidden.
    pub fn read(folder: &Path, progress: &Progress) -> Result<Self, SessionError> {
        let unreadable = |cause| SessionError::Unreadable { path: folder.into(), cause };
        fs::read_dir(folder).map_err(unreadable)?;
        let folder = dunce::canonicalize(folder).map_err(unreadable)?;
        let name = usable_name(&folder.file_name().unwrap_or_default().to_string_lossy());
        let mut contents = Self { name, ..Self::default() };
        let found = contents.list(&folder, progress)?;
        progress.set(0, found.len());
        for (path, file) in found {
            if progress.is_cancelled() {
                return Err(SessionError::Cancelled);
            }
            match fs::read(file) {
                Ok(bytes) => contents.files.push((path, bytes.into())),
                Err(cause) => contents.faults.push(format!("{path} cannot be read: {cause}")),
            }
            progress.advance();
        }
        if contents.files.is_empty() && contents.faults.is_empty() {
            return Err(SessionError::NoAssets(folder));
        }
        Ok(contents)
    }

    /// The files to read: each one's path in the folder, and on the disk.
    fn list(&mut self, folder: &Path, progress: &Progress) -> Result<Vec<(String, PathBuf)>, SessionError> {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let (mut found, mut bytes) = (Vec::new(), 0);
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
            if progress.is_cancelled() {
                return Err(SessionError::Cancelled);
            }
            let Ok(entry) = entry.map_err(|error| self.faults.push(error.to_string())) else { continue };
            let parts = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
            let path = parts.map(|part| usable_name(&part.to_string_lossy())).collect::<Vec<_>>().join("/");
            if !entry.file_type().is_file() {
                continue;
            }
            // Data is only what lies in the project's own `data`, so the path is asked about as it is going to be.
            if asset_kind(&format!("assets/{path}")).is_none() {
                self.other_kinds.push(path);
                continue;
            }
            bytes += entry.metadata().map_or(0, |metadata| metadata.len());
            if bytes > MAX_BYTES {
                return Err(SessionError::FolderTooLarge(folder.into()));
            }
            found.push((path, entry.into_path()));
        }
        Ok(found)
    }
}

/// Copies what was read into a folder of the project, as one step, and gives the new folder's path. No file is replaced:
/// one that is there already is left out, and another of the same name gets a number.
pub fn add_folder(session: &mut Session, contents: FolderContents, parent: &str) -> Result<String, SessionError> {
    let FolderContents { name, files, other_kinds, mut faults } = contents;
    session.end_gesture();
    let (document, folder) = (session.document(), format!("{parent}/{name}"));
    let mut new_paths = document.new_paths();
    let (mut edits, mut known) = (Vec::new(), 0);
    for (inner, bytes) in files {
        let wanted = format!("{folder}/{inner}");
        if new_paths.numbered(&wanted).any(|taken| document.asset(&taken) == Some(&bytes)) {
            known += 1;
        } else {
            edits.push(Edit::Asset(new_paths.claim_numbered(&wanted)?, Some(bytes)));
        }
    }
    let mut trial = document.clone();
    trial.apply(edits.clone())?;
    for problem in trial.problems() {
        for _ in edits.extract_if(.., |edit| edit.path() == problem.file) {
            faults.push(format!("{} {}", problem.file, problem.cause));
        }
    }
    let folder = new_paths.respelt(&folder);
    let mut summary = format!("Added {} to {folder}.", counted(edits.len(), "file"));
    session.try_edit(&format!("Add {name}"), edits)?;
    session.end_gesture();
    if known > 0 {
        summary += &format!(" It had {} already.", counted(known, "file"));
    }
    if !other_kinds.is_empty() {
        summary += &format!(
            " Left out {} of other kinds: {:.120}.",
            counted(other_kinds.len(), "file"),
            other_kinds.join(", ")
        );
    }
    for fault in &faults {
        session.messages.say(Level::Warning, fault);
    }
    if faults.is_empty() {
        session.messages.say(Level::Info, summary);
    } else {
        session.messages.say(
            Level::Warning,
            format!("{} could not be added: see the Log. {summary}", counted(faults.len(), "file")),
        );
    }
    Ok(folder)
}
