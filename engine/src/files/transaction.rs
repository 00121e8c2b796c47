//! Writes several files of a project, all or none.
//!
//! The new files, and backups of the old ones, are first put in a hidden staging folder. A journal there lists them,
//! and only then are the project's files replaced. Removing the journal completes the save. While it is there the
//! save is rolled back: at once after an error, and after a kill by the next program that opens the project.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    atomic_file::{is_read_only, wait_until_closed},
    folded,
    spelling::{find_respelt, respell_folders},
    write_atomically,
};

const STAGING_PREFIX: &str = ".ledge-saving-";
const JOURNAL: &str = "journal.json";
const LOCK: &str = "lock";

/// A file's path in its project, and its new bytes or `None` to remove it.
pub type FileChange = (String, Option<Arc<[u8]>>);

/// Why nothing was saved. The old files are intact and the changes are still there to save.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Something else has changed these files since they were read.
    #[error("another program has changed {} since it was opened", .0.join(", "))]
    ChangedOnDisk(Vec<String>),
    /// These files are marked as read-only.
    #[error("the read-only mark is set on {}", .0.join(", "))]
    ReadOnly(Vec<String>),
    /// The project is no longer in this folder.
    #[error("the project is no longer in {}: its folder has been moved, renamed or deleted", .0.display())]
    FolderGone(PathBuf),
    /// The folder that the project was to be saved in has another file at this path.
    #[error("that folder has a different {0}; choose an empty folder, or the one that this project was moved to")]
    InTheWay(String),
    /// The system refused.
    #[error("{0} could not be saved: {1}")]
    Io(String, io::Error),
    /// The save failed part way, and so did putting the old files back. That is tried again before the next read.
    #[error("{0}, and the files saved before it could not be put back yet: {1}")]
    NotRolledBack(Box<SaveError>, io::Error),
}

/// What a save is about to do.
#[derive(Default, Serialize, Deserialize)]
struct Journal {
    /// A file's index here names its backup and its new version in the staging folder.
    files: Vec<JournalEntry>,
    /// The folders that it makes, which sort after their parents.
    new_folders: BTreeSet<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct JournalEntry {
    path: String,
    existed: bool,
    /// The hash of the new bytes, or `None` if the file is removed.
    new_hash: Option<u64>,
}

/// A change that the disk does not have yet.
struct NeededChange<'a> {
    path: &'a str,
    bytes: Option<&'a [u8]>,
    /// Whether there is a file of this very spelling.
    exists: bool,
}

/// Makes all of the changes in a folder or none of them, and gives the paths whose bytes changed.
pub fn write_all_or_none(folder: &Path, changes: &[FileChange]) -> Result<Vec<String>, SaveError> {
    let folder_error = |error| SaveError::Io(folder.display().to_string(), error);
    roll_back_interrupted_saves(folder).map_err(folder_error)?;
    let mut needed = Vec::new();
    for ((path, bytes), is_respelt) in changes.iter().zip(find_respelt(folder, changes)) {
        let old = read_if_present(&folder.join(path)).map_err(|error| SaveError::Io(path.clone(), error))?;
        let old = old.filter(|_| !is_respelt);
        if old.as_deref() != bytes.as_deref() {
            needed.push(NeededChange { path, bytes: bytes.as_deref(), exists: old.is_some() });
        }
    }
    let paths: Vec<String> = needed.iter().map(|change| change.path.into()).collect();
    // Where case is ignored, removing a file's old spelling afterwards would remove the new file.
    needed.sort_by_key(|change| change.bytes.is_some());
    let read_only: Vec<String> = paths.iter().filter(|path| is_read_only(&folder.join(path))).cloned().collect();
    if !read_only.is_empty() {
        return Err(SaveError::ReadOnly(read_only));
    }
    if needed.is_empty() {
        return Ok(paths);
    }
    let new_folders: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let saved = Staging::create(folder).map_err(folder_error).and_then(|staging| staging.save(&needed));
    if saved.is_err() {
        for new_folder in new_folders {
            _ = fs::remove_dir(new_folder);
        }
    }
    saved.map(|()| paths)
}

/// Takes back any save in a folder that was killed half way, and waits for any that is under way.
pub fn roll_back_interrupted_saves(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) || !entry.file_type()?.is_dir() {
            continue;
        }
        let staging = match Staging::lock(folder, entry.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            locked => locked?,
        };
        // A journal that is cut short was still being written, so no file has been replaced.
        let bytes = read_if_present(&staging.folder.join(JOURNAL))?.unwrap_or_default();
        let journal: Journal = serde_json::from_slice(&bytes).unwrap_or_default();
        // A project can come from anyone, and opening it must not change files elsewhere.
        let root = fs::canonicalize(folder)?;
        staging.roll_back(&journal, |path| {
            path.ancestors().find_map(|path| fs::canonicalize(path).ok()).is_some_and(|real| real.starts_with(&root))
                && !path.strip_prefix(folder).is_ok_and(|inner| inner.iter().any(is_hidden))
        })?;
        staging.remove();
    }
    Ok(())
}

/// Also true of `..`.
fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The staging folder of one save. Its lock tells other programs that the save is still going on.
struct Staging<'a> {
    project: &'a Path,
    folder: PathBuf,
    lock: File,
}

impl<'a> Staging<'a> {
    fn create(project: &'a Path) -> io::Result<Self> {
        let folder = project.join(format!("{STAGING_PREFIX}{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        Self::lock(project, folder)
    }

    fn lock(project: &'a Path, folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))?;
        // Some network drives have no locks, which is no reason not to save.
        _ = lock.lock();
        Ok(Self { project, folder, lock })
    }

    fn backup(&self, index: usize) -> PathBuf {
        self.folder.join(format!("{index}.old"))
    }

    fn new_version(&self, index: usize) -> PathBuf {
        self.folder.join(format!("{index}.new"))
    }

    fn save(self, changes: &[NeededChange]) -> Result<(), SaveError> {
        let mut journal = Journal::default();
        let saved = self.stage(changes, &mut journal).and_then(|()| self.commit(&journal));
        if let Err(cause) = saved {
            if let Err(error) = self.roll_back(&journal, |_| true) {
                return Err(SaveError::NotRolledBack(Box::new(cause), error));
            }
            self.remove();
            return Err(cause);
        }
        self.remove();
        Ok(())
    }

    /// Does all that needs room on the disk, and changes nothing in the project.
    fn stage(&self, changes: &[NeededChange], journal: &mut Journal) -> Result<(), SaveError> {
        fs::write(self.folder.join(".gitignore"), "*\n").map_err(|error| self.error(error))?;
        for (index, change) in changes.iter().enumerate() {
            let entry = self.stage_file(index, change);
            journal.files.push(entry.map_err(|error| SaveError::Io(change.path.into(), error))?);
            let parents = Path::new(change.path).ancestors().skip(1);
            journal.new_folders.extend(parents.filter(|parent| !self.project.join(parent).exists()).map(PathBuf::from));
        }
        let text = serde_json::to_vec(journal).map_err(|error| self.error(error.into()))?;
        write_synced(&self.folder.join(JOURNAL), &text).map_err(|error| self.error(error))?;
        sync_folder(&self.folder);
        Ok(())
    }

    fn stage_file(&self, index: usize, change: &NeededChange) -> io::Result<JournalEntry> {
        let NeededChange { path, bytes, exists } = *change;
        let target = self.target(path, bytes.is_some());
        wait_until_closed(&target)?;
        let old = fs::metadata(&target).ok().filter(|_| exists);
        if old.is_some() && fs::hard_link(&target, self.backup(index)).is_err() {
            fs::copy(&target, self.backup(index))?;
        }
        if let Some(bytes) = bytes {
            let file = write_synced(&self.new_version(index), bytes)?;
            // Not every file system or user can keep these.
            if let Some(old) = &old {
                _ = file.set_permissions(old.permissions());
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    _ = fchown(&file, Some(old.uid()), Some(old.gid()));
                }
            }
        }
        Ok(JournalEntry { path: path.into(), existed: old.is_some(), new_hash: bytes.map(xxh3_64) })
    }

    /// Writing goes through a symbolic link, so that the file stays shared. Removing takes only the link.
    fn target(&self, path: &str, is_written: bool) -> PathBuf {
        let target = self.project.join(path);
        if is_written { fs::canonicalize(&target).unwrap_or(target) } else { target }
    }

    fn commit(&self, journal: &Journal) -> Result<(), SaveError> {
        let mut folders = BTreeSet::new();
        for (index, entry) in journal.files.iter().enumerate() {
            let target = self.target(&entry.path, entry.new_hash.is_some());
            let replaced = match entry.new_hash {
                Some(_) => move_file(&self.new_version(index), &target),
                None => fs::remove_file(&target),
            };
            replaced.map_err(|error| SaveError::Io(entry.path.clone(), error))?;
            folders.extend(target.parent().map(PathBuf::from));
        }
        let added = journal.files.iter().filter(|entry| !entry.existed).map(|entry| entry.path.as_str());
        respell_folders(self.project, added).map_err(|error| self.error(error))?;
        for folder in folders {
            sync_folder(&folder);
        }
        fs::remove_file(self.folder.join(JOURNAL)).map_err(|error| self.error(error))?;
        sync_folder(&self.folder);
        Ok(())
    }

    /// Puts back each file that is as the save left it. Any other was not reached, or has been changed since.
    fn roll_back(&self, journal: &Journal, may_change: impl Fn(&Path) -> bool) -> io::Result<()> {
        let mut brought_back = Vec::new();
        for (index, entry) in journal.files.iter().enumerate().rev() {
            let path = self.project.join(&entry.path);
            if !may_change(&path) || fs::read(&path).ok().map(|bytes| xxh3_64(&bytes)) != entry.new_hash {
                continue;
            }
            if entry.existed {
                move_file(&self.backup(index), &self.target(&entry.path, entry.new_hash.is_some()))?;
                brought_back.push(entry.path.as_str());
            } else if !self.is_old_spelling_back(journal, &entry.path) {
                fs::remove_file(&path)?;
            }
        }
        respell_folders(self.project, brought_back.into_iter())?;
        let new_folders = journal.new_folders.iter().rev().map(|folder| self.project.join(folder));
        for folder in new_folders.filter(|folder| may_change(folder)) {
            _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// Whether an earlier roll-back has put back a file whose name differs only in case. The path may lead to that now.
    fn is_old_spelling_back(&self, journal: &Journal, path: &str) -> bool {
        let key = folded(path);
        let old = journal.files.iter().position(|entry| entry.new_hash.is_none() && folded(&entry.path) == key);
        old.is_some_and(|index| !self.backup(index).exists())
    }

    /// Whatever this leaves is removed when the project is next read.
    #[cfg_attr(target_family = "wasm", expect(clippy::drop_non_drop, reason = "the web has no files to close"))]
    fn remove(self) {
        _ = fs::remove_file(self.folder.join(JOURNAL));
        _ = fs::remove_dir_all(&self.folder);
        _ = self.lock.unlock();
        // Some systems keep the folder until the lock's file is closed.
        drop(self.lock);
        _ = fs::remove_dir(&self.folder);
    }

    fn error(&self, error: io::Error) -> SaveError {
        SaveError::Io(self.project.display().to_string(), error)
    }
}

fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(file)
}

/// Makes a folder's entries last through a power cut, on the systems that can open a folder.
fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    wait_until_closed(from)?;
    match fs::rename(from, to) {
        // A link in the project can lead to another drive.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => write_atomically(to, &fs::read(from)?),
        moved => moved,
    }
}
