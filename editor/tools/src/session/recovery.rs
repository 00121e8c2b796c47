//! Copies of unsaved work that outlive a crash.
//!
//! Each editor has a copy of its own in the data folder's `recovery/`, made of files that share a name:
//! `NAME.json` lists the work, `NAME.HASH` holds each large file, and `NAME.lock` is locked while an editor has the
//! copy. So a copy that can be locked is one whose editor has ended.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use ledge_engine::{
    Document,
    project::{Edit, write_atomically},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{
    Draft,
    origin::{ProjectIdentity, folder_key},
    saving::file_edit,
};
use crate::session::SessionError;

const FOLDER: &str = "recovery";

/// A larger file is stored apart from the list, so that it is written again only when it changes.
const MAX_INLINE_BYTES: usize = 64 * 1024;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredFile {
    Text(String),
    Bytes(Vec<u8>),
    Apart { hash: String },
    Removed,
}

/// By path: the hash of the saved bytes that a file was edited from, and what it is now.
type StoredFiles = BTreeMap<String, (Option<u64>, StoredFile)>;

/// One editor's copy of a project's unsaved files, kept until they are saved or thrown away.
#[derive(Debug)]
pub struct Recovery {
    folder: PathBuf,
    name: String,
    lock: Option<File>,
}

/// What a [`Recovery`] would bring back.
#[derive(Clone, Debug, Default)]
pub struct RecoveredWork {
    /// The edits that do it, leaving out files that are the same by now.
    pub edits: Vec<Edit>,
    /// Those of the files that have changed on disk since the work on them began.
    pub outdated: Vec<String>,
}

impl Recovery {
    /// A new, empty copy for a project, under the editor's data folder.
    pub fn new(data_folder: &Path, document: &Document) -> Self {
        let name = format!("{}-{:016x}", folder_key(document), fastrand::u64(..));
        Self { folder: data_folder.join(FOLDER), name, lock: None }
    }

    /// The copies of a project that no running editor has, newest first. No other editor gets them while they are held.
    pub fn abandoned(data_folder: &Path, document: &Document) -> Vec<Self> {
        let (folder, key) = (data_folder.join(FOLDER), folder_key(document));
        let lists = file_names(&folder).filter_map(|name| Some(name.strip_suffix(".json")?.to_owned()));
        let mut copies: Vec<Self> = lists.map(|name| Self { folder: folder.clone(), name, lock: None }).collect();
        copies.retain_mut(|copy| {
            let is_of_project = copy.name.starts_with(&key) || copy.is_from_before_a_move(document);
            is_of_project && copy.take_lock().is_ok()
        });
        copies.sort_by_cached_key(|copy| Reverse(fs::metadata(copy.path("json")).and_then(|it| it.modified()).ok()));
        copies
    }

    fn is_from_before_a_move(&self, document: &Document) -> bool {
        let origin =
            fs::read(self.path("lock")).ok().and_then(|bytes| serde_json::from_slice::<ProjectIdentity>(&bytes).ok());
        origin.is_some_and(|origin| origin.is_same_project(&ProjectIdentity::of(document)))
            && self.read(document).is_ok_and(|work| work.outdated.is_empty())
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }

    fn take_lock(&mut self) -> io::Result<&File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().write(true).create(true).truncate(false).open(self.path("lock"))?;
        // Where there are no locks, keeping work matters more than keeping two editors apart.
        if let Err(held @ TryLockError::WouldBlock) = file.try_lock() {
            return Err(held.into());
        }
        Ok(self.lock.insert(file))
    }

    /// Keeps a document's unsaved files and any draft in place of what was kept before, and tells how many they are.
    pub fn keep(&mut self, document: &Document, draft: Option<&Draft>) -> io::Result<usize> {
        let paths: BTreeSet<String> = document.unsaved().into_iter().chain(draft.map(|it| it.path.clone())).collect();
        if paths.is_empty() {
            self.discard();
            return Ok(0);
        }
        if self.lock.is_none() {
            self.take_lock()?.write_all(&serde_json::to_vec(&ProjectIdentity::of(document))?)?;
        }
        let mut files = StoredFiles::new();
        let mut in_use = vec!["json".to_owned(), "lock".to_owned()];
        for path in paths {
            let drafted = draft.filter(|draft| draft.path == path).map(|draft| draft.bytes.clone());
            let kept = match drafted.or_else(|| document.bytes_to_save(&path)) {
                Some(bytes) => self.store(&bytes)?,
                None => StoredFile::Removed,
            };
            if let StoredFile::Apart { hash } = &kept {
                in_use.push(hash.clone());
            }
            let base = document.saved_bytes(&path).map(xxh3_64);
            files.insert(path, (base, kept));
        }
        write_atomically(&self.path("json"), &serde_json::to_vec(&files)?)?;
        self.remove_files_except(&in_use);
        Ok(files.len())
    }

    fn store(&self, bytes: &[u8]) -> io::Result<StoredFile> {
        if bytes.len() <= MAX_INLINE_BYTES
            && let Ok(text) = str::from_utf8(bytes)
        {
            return Ok(StoredFile::Text(text.into()));
        }
        let hash = format!("{:032x}", xxh3_128(bytes));
        if !self.path(&hash).exists() {
            write_atomically(&self.path(&hash), bytes)?;
        }
        Ok(StoredFile::Apart { hash })
    }

    /// Throws away what was kept.
    pub fn discard(&mut self) {
        _ = fs::remove_file(self.path("json"));
        self.lock = None;
        self.remove_files_except(&[]);
    }

    fn remove_files_except(&self, extensions: &[String]) {
        let prefix = format!("{}.", self.name);
        for name in file_names(&self.folder) {
            // A write that was killed leaves a hidden temporary file.
            let extension = name.trim_start_matches('.').strip_prefix(&prefix);
            if extension.is_some_and(|extension| extensions.iter().all(|kept| kept != extension)) {
                _ = fs::remove_file(self.folder.join(name));
            }
        }
    }

    /// What was kept, as changes to a document. An error names the file that is damaged.
    pub fn read(&self, document: &Document) -> Result<RecoveredWork, SessionError> {
        self.read_work(document).map_err(|cause| SessionError::Unreadable { path: self.path("json"), cause })
    }

    fn read_work(&self, document: &Document) -> io::Result<RecoveredWork> {
        let list = fs::read(self.path("json"))?;
        let files: StoredFiles = serde_json::from_slice(&list)?;
        let mut work = RecoveredWork::default();
        for (path, (base, kept)) in files {
            let bytes = match kept {
                StoredFile::Text(text) => Some(text.into_bytes()),
                StoredFile::Bytes(bytes) => Some(bytes),
                StoredFile::Apart { hash } => Some(fs::read(self.path(&hash))?),
                StoredFile::Removed => None,
            };
            if document.bytes_to_save(&path).as_deref() == bytes.as_deref() {
                continue;
            }
            work.edits.push(file_edit(&path, bytes).map_err(io::Error::other)?);
            if base != document.saved_bytes(&path).map(xxh3_64) {
                work.outdated.push(path);
            }
        }
        Ok(work)
    }
}

impl Drop for Recovery {
    /// Closing is not enough while a program that is being started still shares the file.
    fn drop(&mut self) {
        if let Some(lock) = &self.lock {
            _ = lock.unlock();
        }
    }
}

pub(super) fn file_names(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}
