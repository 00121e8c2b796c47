//! An import under way: the files that it has made so far, and where in the project they will go.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, ensure};
use ledge_engine::{
    Document, Registry,
    project::{DataFile, FileKind, Files, NameError, ObjectData, PROJECT_FILE, check_new_path, scene_path},
};

use super::{
    Choices, Options, Report, SceneReport,
    pictures::Picture,
    record::{Record, numbered},
    report::Warnings,
    source,
};

/// The error for a scene, given by its path, that is in the way of an import.
#[derive(Debug, thiserror::Error)]
#[error("the project has {0} already; give another --name, or --overwrite")]
pub struct NameTaken(pub String);

pub(super) struct ImportedFiles<'a> {
    pub project: &'a Path,
    pub registry: &'a Registry,
    /// The choices that were given this time.
    pub given: &'a Options,
    /// Those, and the ones that are remembered.
    pub options: Options,
    /// This import's record, which is the earlier one if the file has been imported before.
    pub record: Record,
    pub other_records: Vec<Record>,
    /// The scenes of the project that were in the way, and are to be replaced.
    pub replaced: Vec<String>,
    /// The images to copy, by their path in the project.
    pub images: BTreeMap<String, Vec<u8>>,
    /// The images that have been looked at, by their path outside it and their colour key.
    pub pictures: BTreeMap<(PathBuf, Option<[u8; 3]>), Picture>,
    /// The scenes, tilesets and prefabs, as the source alone makes them.
    pub data: BTreeMap<String, DataFile>,
    pub report: Report,
    pub notes: Warnings,
    /// Warnings about guesses, which the dialog shows as choices.
    pub guesses: Warnings,
    pub choices: Choices,
    /// The paths that the record holds, in lower case, since some file systems do not tell the cases apart.
    taken: BTreeSet<String>,
    library: OnceCell<Option<Document>>,
}

impl<'a> ImportedFiles<'a> {
    pub fn new(file: &Path, project: &'a Path, given: &'a Options, registry: &'a Registry) -> Result<Self> {
        let project = if project.ends_with(PROJECT_FILE) { project.parent().unwrap_or(project) } else { project };
        let project = if project.as_os_str().is_empty() { Path::new(".") } else { project };
        ensure!(!project.is_file(), "{} is a file, and a project is a folder", project.display());
        ledge_engine::project::roll_back_interrupted_saves(project)?;
        // A project from a newer Ledge, or a damaged one, is not to be written to.
        if let Ok(settings) = std::fs::read(project.join(PROJECT_FILE)) {
            DataFile::parse(PROJECT_FILE, FileKind::Project, &settings)?;
        }
        let mut other_records = Record::all(project)?;
        let mut record = Record::take(&mut other_records, file, project, given.name.as_deref());
        let earlier =
            Options { tileset: record.options.tileset.take().map(|path| project.join(path)), ..record.options };
        let options = given.clone().or(earlier);
        let tileset = options.tileset.as_ref().map(|path| source::relative(project, path).into());
        record.options = Options { tileset, ..options.clone() };
        let report = Report { is_update: !record.paths.is_empty(), ..Report::default() };
        let taken = record.paths.values().map(|path| path.to_lowercase()).collect();
        Ok(Self {
            project,
            registry,
            given,
            options,
            record,
            other_records,
            replaced: Vec::new(),
            images: Default::default(),
            pictures: Default::default(),
            data: Default::default(),
            report,
            notes: Default::default(),
            guesses: Default::default(),
            choices: Default::default(),
            taken,
            library: Default::default(),
        })
    }

    /// The project, if there is one, without its scenes, which may be large and are not needed.
    pub fn library(&self) -> Option<&Document> {
        let load = || {
            let all = Files::read(self.project).ok()?;
            let wanted = all.iter().filter(|(path, _)| !matches!(FileKind::of(path), Some((FileKind::Scene, _))));
            Document::load(wanted.collect(), self.registry.clone()).ok()
        };
        self.library.get_or_init(load).as_ref()
    }

    /// A prefab's root as an instance has it, with whatever it takes from other prefabs.
    pub fn instance(&self, prefab: &str) -> Option<Arc<ObjectData>> {
        let library = self.library()?;
        library.resolved(prefab, library.prefab_root(prefab)?)
    }

    /// Checks that a file can have this path on every system, beside the project's other files.
    fn check_path(&self, path: &str) -> Result<(), NameError> {
        // The folder may hold files before it is a project, so it is listed and not loaded.
        let list = |folder: &str| {
            let entries = std::fs::read_dir(self.project.join(folder)).into_iter().flatten().flatten();
            entries.map(|entry| format!("{folder}{}", entry.file_name().display())).collect::<Vec<_>>()
        };
        let others = [list(""), list(&path[..path.rfind('/').map_or(0, |slash| slash + 1)])].concat();
        check_new_path(path, others.iter().map(String::as_str).filter(|other| *other != path))
    }

    /// Whether no file of the project has this path on any system.
    pub fn is_free(&self, path: &str) -> bool {
        let clashes = matches!(self.check_path(path), Err(NameError::Clash(own, _)) if own == path);
        !clashes && !self.project.join(path).exists()
    }

    /// The path for what the source calls `key`: the one that it had before, or else a new one.
    pub fn path_for(&mut self, key: &str, stem: &str, extension: &str) -> String {
        self.record.paths.get(key).cloned().unwrap_or_else(|| self.new_path(key, stem, extension, Self::is_free))
    }

    /// Gives `key` the first path that is free, numbering `stem` if need be.
    pub fn new_path(
        &mut self,
        key: &str,
        stem: &str,
        extension: &str,
        is_free: impl Fn(&Self, &str) -> bool,
    ) -> String {
        let mut paths = numbered(stem).map(|stem| format!("{stem}.{extension}"));
        let path =
            paths.find(|path| !self.taken.contains(&path.to_lowercase()) && is_free(self, path)).unwrap_or_default();
        self.taken.insert(path.to_lowercase());
        self.record.paths.insert(key.into(), path.clone());
        path
    }

    /// Adds the scene that the source calls `key`. It keeps the name that it was first given.
    pub fn add_scene(&mut self, key: &str, mut report: SceneReport, scene: DataFile) -> Result<()> {
        let key = format!("scene {key}");
        let path = match self.record.paths.get(&key) {
            Some(path) => path.clone(),
            None => {
                let path = self.new_path(&key, scene_path(&report.name).trim_end_matches(".json"), "json", |_, _| true);
                self.check_path(&path)?;
                if self.project.join(&path).exists() {
                    ensure!(self.options.overwrite, NameTaken(path));
                    self.replaced.push(path.clone());
                }
                path
            }
        };
        report.name = FileKind::of(&path).map_or(report.name, |(_, name)| name.into());
        self.report.scenes.push(report);
        self.data.insert(path, scene);
        Ok(())
    }
}
