//! An import that is ready to be written, all or not at all.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use ledge_engine::{
    Registry,
    content::Catalog,
    project::{DataFile, Edit, FORMAT, FileKind, Files, MAX_OBJECTS, ObjectData, PROJECT_FILE, scene_path},
    schema::{Field, Finding, check_fields},
};
use serde_json::{Map, Value, json};

use super::{Choices, ImportedFiles, Options, Report, collision, merge::merge, scene_builder::object};
use crate::templates::named_project;

/// What an import will do.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What it brings in, and what it cannot.
    pub report: Report,
    /// The report's warnings, without those about what [`Self::choices`] had to guess.
    pub left_out: Vec<String>,
    /// What may be decided otherwise.
    pub choices: Choices,
    /// The options that it was made with, those remembered from an earlier import included.
    pub options: Options,
    project: PathBuf,
    /// In the order of writing.
    files: Vec<(String, Arc<[u8]>)>,
}

impl Plan {
    pub(super) fn new(mut imported: ImportedFiles) -> Result<Self> {
        collision::review_choices(&mut imported)?;
        let (project, registry) = (imported.project, imported.registry);
        let mut files: Vec<_> = imported.images.into_iter().map(|(path, bytes)| (path, Arc::from(bytes))).collect();
        for (path, file) in &imported.data {
            check_limits(file, registry)?;
            let (new, copy): (Arc<[u8]>, _) =
                (file.to_text(registry).into_bytes().into(), imported.record.copy_of(path));
            let base = fs::read(project.join(&copy)).ok();
            // A tileset keeps the sheets that its source has lost, since cells painted in Ledge may show them.
            let has_own = |own: &Vec<u8>| file.kind == FileKind::Tileset || Some(own) != base.as_ref();
            // Leave to replace a scene that is in the way is no leave to drop the work in all the others.
            let is_replaced =
                imported.options.overwrite && (imported.replaced.is_empty() || imported.replaced.contains(path));
            let own = fs::read(project.join(path)).ok().filter(|own| !is_replaced && has_own(own));
            let merged = match own {
                None => new.clone(),
                Some(own) if base.as_deref() == Some(&*new) => own.into(),
                Some(own) => {
                    let base = base.map(|base| DataFile::parse(&copy, file.kind, &base)).transpose()?;
                    let [own, new] = [&own[..], &new].map(|bytes| DataFile::parse(path, file.kind, bytes));
                    let base = base.unwrap_or_else(|| DataFile::new(file.kind));
                    merge(path, &base, &own?, &new?, &mut imported.notes)?.to_text(registry).into_bytes().into()
                }
            };
            files.extend([(path.clone(), merged), (copy, new)]);
        }
        for (_, path) in imported.record.paths.iter().filter(|(key, _)| key.starts_with("scene ")) {
            if !imported.data.contains_key(path) && project.join(path).exists() {
                imported.notes.add("scenes whose level is no longer in the source, which are left as they are", path);
            }
        }
        let (path, record) = imported.record.file()?;
        files.push((path, record.into()));
        if !project.join(PROJECT_FILE).exists() {
            files.extend(new_project(project, &imported.report, registry)?);
        }
        let left_out = imported.notes.into_warnings();
        let report =
            Report { warnings: [imported.guesses.into_warnings(), left_out.clone()].concat(), ..imported.report };
        Ok(Self {
            report,
            left_out,
            choices: imported.choices,
            options: imported.options,
            project: project.into(),
            files,
        })
    }

    /// The project as it would be afterwards, in memory, with a scene named `sprite_scene` to show a sprite in.
    pub fn preview(&self, sprite_scene: &str, registry: &Registry) -> Files {
        let others = Files::read(&self.project).unwrap_or_default();
        let is_needed = |path: &str| !matches!(FileKind::of(path), Some((FileKind::Scene, _)));
        let mut files: Files = others.iter().filter(|(path, _)| is_needed(path)).collect();
        self.files.iter().for_each(|(path, bytes)| files.insert(path, bytes));
        files.insert(scene_path(sprite_scene), showcase(&self.report).to_text(registry));
        files
    }

    /// What makes an open project as it would be afterwards.
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let edit = |(path, bytes): &(String, Arc<[u8]>)| match FileKind::of(path) {
            Some((kind, _)) => Ok(Edit::File(path.clone(), Some(DataFile::parse(path, kind, bytes)?))),
            None => Ok(Edit::Asset(path.clone(), Some(bytes.clone()))),
        };
        self.files.iter().map(edit).collect()
    }

    /// Writes all of the files or none.
    pub fn write(&self) -> Result<()> {
        let changes: Vec<_> = self.files.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))).collect();
        ledge_engine::project::write_all_or_none(&self.project, &changes)?;
        Ok(())
    }
}

/// A scene with an imported sprite in it.
fn showcase(report: &Report) -> DataFile {
    let mut scene = DataFile::new(FileKind::Scene);
    scene.objects.extend(report.prefab.iter().map(|prefab| ("sprite", Arc::new(object(json!({ "prefab": prefab }))))));
    scene
}

/// What a folder needs beside the import to be a project.
fn new_project(project: &Path, report: &Report, registry: &Registry) -> Result<Vec<(String, Arc<[u8]>)>> {
    let start = report.scenes.first().map_or("main", |scene| &scene.name);
    let settings = named_project(json!({ "format": FORMAT, "start_scene": start }).to_string().as_bytes(), project)?;
    let needs_scene = report.scenes.is_empty() && !project.join(scene_path(start)).exists();
    let scene = needs_scene.then(|| (scene_path(start), showcase(report).to_text(registry)));
    let files = scene.into_iter().chain([(PROJECT_FILE.into(), settings)]);
    Ok(files.map(|(path, text)| (path, text.into_bytes().into())).collect())
}

/// Refuses what the project would refuse when it loaded the file.
fn check_limits(file: &DataFile, registry: &Registry) -> Result<()> {
    let check = |declared: &[Field], values: &Map<String, Value>| {
        for (field, finding) in check_fields(declared, values) {
            if let Finding::Error(cause) = finding {
                bail!("{field}: {cause}");
            }
        }
        Ok(())
    };
    check(file.kind.fields(), &file.header)?;
    ensure!(file.objects.len() <= MAX_OBJECTS, "a scene can have at most {MAX_OBJECTS} objects");
    for (id, object) in &file.objects {
        let components = object.components.iter();
        let parts = components.filter_map(|part| Some((&registry.find(&part.kind)?.fields[..], &part.fields)));
        let mut parts = parts.chain([(ObjectData::declaration(), &object.fields)]);
        let checked = parts.try_for_each(|(declared, values)| check(declared, values));
        checked.with_context(|| format!("{:?}", object.text("name").unwrap_or(id)))?;
    }
    Ok(())
}
