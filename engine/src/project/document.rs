//! An open project.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::Arc,
};

use imbl::{OrdMap, ordmap::DiffItem};

use super::{DataFile, checking::Checks, notes::Notes, prefab::Prefabs};
use crate::{
    content::{COMPILES_PROJECTS, Catalog, Content},
    files::{FileKind, Files, PROJECT_FILE, find_named},
    problem::Problem,
    sorting,
};

/// A project's files as the user has them now, and the [`Content`] that they compile to. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Document {
    /// The bytes as they were last read or written.
    pub(super) disk: Files,
    /// What those bytes say, to tell whether a file has unsaved changes.
    pub(super) saved: OrdMap<String, DataFile>,
    pub(super) files: OrdMap<String, DataFile>,
    /// Images, scripts and fonts that have been added, replaced or with `None` removed, and not yet saved.
    pub(super) asset_changes: OrdMap<String, Option<Arc<[u8]>>>,
    /// Files that could not be parsed. They are never written.
    pub(super) unparsed: BTreeMap<String, Problem>,
    pub(super) prefabs: Prefabs,
    pub(super) content: Arc<Content>,
    pub(super) notes: Notes,
    pub(super) checks: Checks,
}

impl Document {
    /// Opens the project in a folder.
    pub fn open(folder: &Path, registry: impl Catalog) -> Result<Self, Problem> {
        Self::load(if COMPILES_PROJECTS { Files::read(folder)? } else { Files::default() }, registry)
    }

    /// Loads a project. Only a fault in `project.json` fails this; the rest are in [`Self::problems`].
    pub fn load(disk: Files, registry: impl Catalog) -> Result<Self, Problem> {
        if !COMPILES_PROJECTS {
            return Err(Problem::error(
                PROJECT_FILE,
                "",
                "this runtime plays only games that have been exported for it",
            ));
        }
        let empty = Self {
            disk: Files::default(),
            saved: OrdMap::new(),
            files: OrdMap::new(),
            asset_changes: OrdMap::new(),
            unparsed: BTreeMap::new(),
            prefabs: Prefabs::default(),
            content: Arc::new(Content::empty(Arc::new(registry))),
            notes: Notes::new(),
            checks: Checks::default(),
        };
        let paths = disk.bytes.keys().cloned().collect();
        let mut document = Self { disk, ..empty.clone() };
        document.parse(&paths);
        document.compile(&empty, &paths)?;
        Ok(document)
    }

    /// The project's folder, unless it was made in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.disk.folder.as_deref()
    }

    /// What worlds are built from. Each edit makes a new version.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// A file's content, with its unsaved edits.
    pub fn file(&self, path: &str) -> Option<&DataFile> {
        find_named(&self.files, path).map(|(_, file)| file)
    }

    /// The paths of the files of one kind that could be parsed.
    pub fn paths(&self, kind: FileKind) -> impl Iterator<Item = &str> {
        self.files.iter().filter(move |(_, file)| file.kind == kind).map(|(path, _)| path.as_str())
    }

    pub(super) fn with_asset_changes(&self) -> Files {
        let mut files = self.disk.clone();
        for (path, bytes) in &self.asset_changes {
            files.set(path, bytes.clone());
        }
        files
    }

    /// The bytes of an image, a sound, a script or a font, with its unsaved changes.
    pub fn asset(&self, path: &str) -> Option<&Arc<[u8]>> {
        let on_disk = || self.disk.bytes.get(path).filter(|_| FileKind::of(path).is_none());
        self.asset_changes.get(path).map_or_else(on_disk, Option::as_ref)
    }

    /// A file's bytes as they were last read or written.
    pub fn saved_bytes(&self, path: &str) -> Option<&[u8]> {
        self.disk.bytes.get(path).map(|bytes| &**bytes)
    }

    /// Lets the next save replace what another program has put in a file.
    pub fn overrule_disk(&mut self, path: &str) {
        if let Some(bytes) = self.folder().and_then(|folder| fs::read(folder.join(path)).ok()) {
            self.disk.insert(path, bytes);
        }
    }

    fn unsaved_data_files(&self) -> impl Iterator<Item = &String> {
        let path =
            |(DiffItem::Add(path, _) | DiffItem::Remove(path, _) | DiffItem::Update { old: (path, _), .. })| path;
        self.saved.diff(&self.files).map(path)
    }

    /// Takes the files at these paths to be saved as they are now.
    pub(super) fn mark_data_files_saved(&mut self, paths: &BTreeSet<String>) {
        // The two maps then share all but the unsaved files, so comparing them takes time only for those.
        let mut saved = self.files.clone();
        for path in self.unsaved_data_files().filter(|path| !paths.contains(*path)) {
            match self.saved.get(path) {
                Some(file) => _ = saved.insert(path.clone(), file.clone()),
                None => _ = saved.remove(path),
            }
        }
        self.saved = saved;
    }

    /// The paths of the files that have been changed, added or removed and not saved. Removals come last, so that a
    /// file which is being moved is never in neither place.
    pub fn unsaved(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.asset_changes.keys().chain(self.unsaved_data_files()).cloned().collect();
        sorting::sort_by_key(&mut paths, |path| !self.files.contains_key(path) && self.asset(path).is_none());
        paths
    }

    /// The files as they would be after saving everything.
    pub fn files_to_save(&self) -> Files {
        let mut files = self.disk.clone();
        for path in self.unsaved() {
            files.set(&path, self.bytes_to_save(&path));
        }
        files
    }

    /// What saving a file would write, or `None` if it would remove it.
    pub fn bytes_to_save(&self, path: &str) -> Option<Arc<[u8]>> {
        let text = self.files.get(path).map(|file| file.to_text(&*self.content.registry));
        text.map(|text| text.as_bytes().into()).or_else(|| self.asset(path).cloned())
    }
}
