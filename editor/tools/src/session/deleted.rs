//! Copies of deleted files, which outlast the undo history and the editor.
//!
//! Each is in the data folder's `deleted/`: the file itself in the folder `ID`, and what is known of it in `ID.json`.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use ledge_engine::{Document, log::Level};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Session,
    origin::{ProjectIdentity, folder_key},
    recovery::file_names,
    saving::file_edit,
};
use crate::session::SessionError;

const FOLDER: &str = "deleted";

/// A file that was deleted from a project, and can be had back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeletedFile {
    /// The path that it had.
    pub path: String,
    /// When it was deleted.
    pub time: SystemTime,
    origin: ProjectIdentity,
    hash: u64,
    /// The folder that holds its copy.
    #[serde(skip)]
    folder: PathBuf,
}

impl DeletedFile {
    fn keep(data_folder: &Path, document: &Document, path: &str, bytes: &[u8]) -> io::Result<()> {
        // The same file has the same folder, so deleting it again and again takes no more room.
        let hash = xxh3_64(bytes);
        let id = format!("{}-{:016x}-{hash:016x}", folder_key(document), xxh3_64(path.as_bytes()));
        let folder = data_folder.join(FOLDER).join(id);
        let file =
            Self { path: path.into(), time: SystemTime::now(), origin: ProjectIdentity::of(document), hash, folder };
        fs::create_dir_all(&file.folder)?;
        fs::write(file.copy(), bytes)?;
        fs::write(file.folder.with_extension("json"), serde_json::to_vec(&file)?)
    }

    fn copy(&self) -> PathBuf {
        self.folder.join(Path::new(&self.path).file_name().unwrap_or_default())
    }

    /// Removes the copy, after which the file cannot be had back.
    pub fn delete_for_good(&self) -> io::Result<()> {
        fs::remove_file(self.folder.with_extension("json"))?;
        fs::remove_dir_all(&self.folder)
    }
}

impl Session {
    /// Keeps a copy of each of these files that an earlier version had and the document lacks, unless it only moved.
    pub(super) fn keep_deleted_files<'a>(&mut self, before: &Document, paths: impl IntoIterator<Item = &'a str>) {
        let Some(data_folder) = self.data_folder.clone() else { return };
        let has = |document: &Document, path: &str| document.file(path).is_some() || document.asset(path).is_some();
        let (present, absent): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| has(&self.document, path));
        if absent.is_empty() {
            return;
        }
        let added = present.into_iter().filter(|path| !has(before, path));
        let added: Vec<_> = added.filter_map(|path| self.document.bytes_to_save(path)).collect();
        // What an import remembers is of no use without the import.
        for path in absent.into_iter().filter(|path| !path.starts_with("imports/")) {
            if let Some(bytes) = before.bytes_to_save(path).filter(|bytes| !added.contains(bytes))
                && let Err(error) = DeletedFile::keep(&data_folder, before, path, &bytes)
            {
                self.messages.say(Level::Error, format!("No copy of the deleted {path} could be kept: {error}"));
            }
        }
    }

    /// The project's deleted files that are not back in it, newest first.
    pub fn deleted_files(&self) -> Vec<DeletedFile> {
        let Some(folder) = self.data_folder.as_ref().map(|data| data.join(FOLDER)) else { return Vec::new() };
        let read = |name: String| {
            let id = name.strip_suffix(".json")?;
            let file: DeletedFile = serde_json::from_slice(&fs::read(folder.join(&name)).ok()?).ok()?;
            Some(DeletedFile { folder: folder.join(id), ..file })
        };
        let project = ProjectIdentity::of(&self.document);
        let is_back = |file: &DeletedFile| {
            self.document.bytes_to_save(&file.path).is_some_and(|bytes| xxh3_64(&bytes) == file.hash)
        };
        let files = file_names(&folder).filter_map(read);
        let mut files: Vec<_> = files.filter(|file| file.origin.is_same_project(&project) && !is_back(file)).collect();
        files.sort_by_key(|file| Reverse(file.time));
        files
    }

    /// Brings a deleted file back as an edit, and gives its path, which is numbered if the old one is taken.
    pub fn restore_deleted_file(&mut self, file: &DeletedFile) -> Result<String, SessionError> {
        let bytes = fs::read(file.copy()).map_err(|cause| SessionError::Unreadable { path: file.copy(), cause })?;
        let (stem, extension) = file.path.rsplit_once('.').unwrap_or((&file.path, ""));
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut paths = std::iter::once(file.path.clone()).chain(numbered);
        let path = paths.find(|path| !self.document.is_taken(path)).unwrap_or_default();
        self.try_edit(&format!("Restore {path}"), [file_edit(&path, Some(bytes))?])?;
        self.end_gesture();
        Ok(path)
    }
}
