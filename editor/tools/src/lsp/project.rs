//! A project that has scripts open in the editor: its files on the disk, with the unsaved texts over them.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use ledge_engine::{
    Document, Registry,
    project::{Files, Problem},
};

use crate::{disk::watch_folder, language::Script};

pub(super) struct Project {
    folder: PathBuf,
    /// Without one, the folder is read again only when the editor opens or saves a script.
    _watcher: Option<notify::RecommendedWatcher>,
    has_changed_on_disk: Arc<AtomicBool>,
    disk: Result<Files, Problem>,
    /// Whether a text has changed since the document was made.
    pub has_new_text: bool,
    pub document: Result<Document, Problem>,
}

impl Project {
    pub fn open(folder: &Path, registry: &Registry) -> Self {
        let has_changed_on_disk = Arc::new(AtomicBool::new(false));
        let flag = has_changed_on_disk.clone();
        let watcher = watch_folder(folder, move |_| flag.store(true, Ordering::Relaxed)).ok();
        let disk = Files::read(folder);
        let document = disk.clone().and_then(|files| Document::load(files, registry.clone()));
        Self { folder: folder.into(), _watcher: watcher, has_changed_on_disk, disk, has_new_text: true, document }
    }

    pub fn note_change_on_disk(&self) {
        self.has_changed_on_disk.store(true, Ordering::Relaxed);
    }

    /// Makes the document again if anything has changed, and tells whether it did.
    pub fn update<'a>(&mut self, open: impl Iterator<Item = &'a Script>, registry: &Registry) -> bool {
        if self.has_changed_on_disk.swap(false, Ordering::Relaxed) {
            self.disk = Files::read(&self.folder);
        } else if !self.has_new_text {
            return false;
        }
        self.has_new_text = false;
        self.document = self.disk.clone().and_then(|mut files| {
            for script in open {
                files.insert(script.path(), script.text());
            }
            Document::load(files, registry.clone())
        });
        true
    }
}
