//! An open project.

use std::{collections::BTreeMap, fs, io, path::Path, sync::Arc};

use super::{DataFile, FileKind, Files, PROJECT_FILE, Problem, compile::Compiler, prefab::Prefabs, write_atomically};
use crate::{Content, Registry, content::Assets};

/// A project's files as the user has them now, and the [`Content`] that they compile to.
#[derive(Clone, Debug)]
pub struct Document {
    /// The bytes as they were last read or written.
    disk: Files,
    /// What those bytes say, to tell whether a file has unsaved changes.
    saved: BTreeMap<String, DataFile>,
    pub(super) files: BTreeMap<String, DataFile>,
    /// Files that could not be parsed. They are never written.
    pub(super) unparsed: BTreeMap<String, Problem>,
    pub(super) prefabs: Prefabs,
    pub(super) content: Arc<Content>,
    problems: Vec<Problem>,
}

/// Why a file was not saved. The old file is intact and the changes are still there to save.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Something else has changed the file since it was read.
    #[error("{0} has been changed by another program since it was opened")]
    ChangedOnDisk(String),
    /// The system refused.
    #[error("{0} could not be saved: {1}")]
    Io(String, io::Error),
}

impl Document {
    /// Opens the project in a folder.
    pub fn open(folder: &Path, registry: Registry) -> Result<Self, Problem> {
        Self::load(Files::read(folder)?, registry)
    }

    /// Loads a project. Only a fault in `project.json` fails this; the rest are in [`Self::problems`].
    pub fn load(disk: Files, registry: Registry) -> Result<Self, Problem> {
        let content = Arc::new(Content::empty(Arc::new(registry)));
        let (saved, files, unparsed, prefabs, problems) = Default::default();
        let mut document = Self { disk: Files::default(), saved, files, unparsed, prefabs, content, problems };
        document.take_files(disk)?;
        Ok(document)
    }

    /// Reads the folder again, and gives the paths that had changed. Files with unsaved edits keep them.
    pub fn refresh(&mut self) -> Result<Vec<String>, Problem> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let mut disk = Files::read(folder)?;
        // Their old bytes stay too, so that saving still sees the other program's change and asks.
        for path in self.unsaved() {
            disk.bytes.extend(self.disk.bytes.get(&path).map(|bytes| (path, bytes.clone())));
        }
        let gone = self.disk.bytes.keys().filter(|path| !disk.bytes.contains_key(*path));
        let new = disk.bytes.iter().filter(|(path, bytes)| self.disk.bytes.get(*path) != Some(bytes));
        let changed: Vec<String> = gone.chain(new.map(|(path, _)| path)).cloned().collect();
        if !changed.is_empty() {
            let mut next = self.clone();
            next.take_files(disk)?;
            *self = next;
        }
        Ok(changed)
    }

    /// Drops a file's unsaved edits in favour of what is on the disk now.
    pub fn revert(&mut self, path: &str) -> Result<(), Problem> {
        let mut next = self.clone();
        next.files.remove(path);
        next.disk.bytes.remove(path);
        next.refresh()?;
        *self = next;
        Ok(())
    }

    fn take_files(&mut self, disk: Files) -> Result<(), Problem> {
        let unchanged = |path: &String| disk.bytes.get(path) == self.disk.bytes.get(path);
        self.files.retain(|path, _| unchanged(path));
        self.unparsed.clear();
        for (path, bytes) in disk.iter() {
            let Some((kind, _)) = FileKind::of(path).filter(|_| !self.files.contains_key(path)) else { continue };
            match DataFile::parse(path, kind, bytes) {
                Ok(file) => {
                    self.saved.insert(path.into(), file.clone());
                    self.files.insert(path.into(), file);
                }
                Err(problem) => _ = self.unparsed.insert(path.into(), problem),
            }
        }
        self.problems = disk.unreadable.iter().chain(self.unparsed.values()).cloned().collect();
        let assets = Arc::new(Assets::load(&disk, &mut self.problems));
        let content = Content { assets, ..Content::empty(self.content.registry.clone()) };
        let mut compiler = Compiler::new(&self.files, &self.unparsed, content, Prefabs::default());
        compiler.everything();
        self.problems.append(&mut compiler.problems);
        self.problems.dedup();
        (self.content, self.prefabs, self.disk) = (Arc::new(compiler.content), compiler.prefabs, disk);
        let unusable = !self.files.contains_key(PROJECT_FILE);
        match self.problems.iter().find(|problem| problem.file == PROJECT_FILE && (unusable || problem.is_error())) {
            Some(problem) => Err(problem.clone()),
            None if unusable => Err(Problem::error(PROJECT_FILE, "", "there is no such file")),
            None => Ok(()),
        }
    }

    /// The project's folder, unless it was made in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.disk.folder.as_deref()
    }

    /// What worlds are built from. Each edit makes a new version.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// What was wrong when the files were last read. Scripts' faults are in [`Assets::script_problems`].
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// A file's content, with its unsaved edits.
    pub fn file(&self, path: &str) -> Option<&DataFile> {
        self.files.get(path)
    }

    /// The paths of the files of one kind that could be parsed.
    pub fn paths(&self, kind: FileKind) -> impl Iterator<Item = &str> {
        self.files.iter().filter(move |(_, file)| file.kind == kind).map(|(path, _)| path.as_str())
    }

    /// The paths of the files that have unsaved changes.
    pub fn unsaved(&self) -> Vec<String> {
        let differs =
            |(path, file): &(&String, &DataFile)| self.saved.get(*path).is_none_or(|saved| !saved.same_as(file));
        self.files.iter().filter(differs).map(|(path, _)| path.clone()).collect()
    }

    /// Saves one file, unless another program has changed it. Tells whether any byte changed.
    pub fn save(&mut self, path: &str) -> Result<bool, SaveError> {
        let on_disk = self.folder().and_then(|folder| fs::read(folder.join(path)).ok());
        if on_disk.is_some_and(|bytes| self.disk.bytes.get(path).is_none_or(|known| **known != *bytes)) {
            return Err(SaveError::ChangedOnDisk(path.into()));
        }
        self.overwrite(path)
    }

    /// Saves one file, whatever is on the disk. Tells whether any byte changed.
    pub fn overwrite(&mut self, path: &str) -> Result<bool, SaveError> {
        let Some(file) = self.files.get(path) else { return Ok(false) };
        let text = file.to_text(&self.content.registry);
        let target = self.folder().map(|folder| folder.join(path));
        let target = target.filter(|target| !fs::read(target).is_ok_and(|bytes| bytes == text.as_bytes()));
        if let Some(target) = &target {
            write_atomically(target, text.as_bytes()).map_err(|error| SaveError::Io(path.into(), error))?;
        }
        self.saved.insert(path.into(), file.clone());
        self.disk.insert(path, text);
        Ok(target.is_some())
    }
}
