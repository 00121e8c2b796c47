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
    project::{Edit, Problem},
};

use crate::{disk::watch_folder, language::Script};

pub(super) struct Project {
    folder: PathBuf,
    /// Without one, the folder is read again only when the editor opens or saves a script.
    _watcher: Option<notify::RecommendedWatcher>,
    has_changed_on_disk: Arc<AtomicBool>,
    /// The project without the unsaved texts.
    saved: Result<Document, Problem>,
    /// Whether a text has changed since the document was made.
    pub has_new_text: bool,
    pub document: Result<Document, Problem>,
}

impl Project {
    pub fn open(folder: &Path, registry: &Registry) -> Self {
        let has_changed_on_disk = Arc::new(AtomicBool::new(false));
        let flag = has_changed_on_disk.clone();
        let watcher = watch_folder(folder, move |_| flag.store(true, Ordering::Relaxed)).ok();
        let saved = Document::open(folder, registry.clone());
        let document = saved.clone();
        Self { folder: folder.into(), _watcher: watcher, has_changed_on_disk, saved, has_new_text: true, document }
    }

    pub fn note_change_on_disk(&self) {
        self.has_changed_on_disk.store(true, Ordering::Relaxed);
    }

    /// Makes the document again if anything has changed, and tells whether it did.
    pub fn update<'a>(&mut self, open: impl Iterator<Item = &'a Script>, registry: &Registry) -> bool {
        if self.has_changed_on_disk.swap(false, Ordering::Relaxed) {
            self.saved = match self.saved.clone() {
                Ok(mut saved) => saved.refresh().map(|_| saved),
                Err(_) => Document::open(&self.folder, registry.clone()),
            };
        } else if !self.has_new_text {
            return false;
        }
        self.has_new_text = false;
        let edits = open.map(|script| Edit::Asset(script.path().into(), Some(script.text().as_bytes().into())));
        self.document = self.saved.clone().and_then(|mut document| document.apply(edits).map(|_| document));
        true
    }
}
