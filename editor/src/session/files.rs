//! Adding, renaming and deleting a project's files. References follow, and the disk changes only on save.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use ledge_engine::{
    Document,
    content::asset_kind,
    log::Level,
    project::{DataFile, Edit, FileKind, ObjectData, scene_path},
    schema::Link,
};
use serde_json::{Map, Value};

use super::Session;
use crate::import::check_name;

/// A file's name without its folder and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The name of the scene at a path, if it is a scene's.
pub fn scene_of(path: &str) -> Option<&str> {
    FileKind::of(path).filter(|(kind, _)| *kind == FileKind::Scene).map(|(_, name)| name)
}

/// Replaces one string by another under the keys that `refers` accepts. Going by the text and not by declarations
/// also reaches overrides, scripts' fields and components that this build does not know.
fn replace(values: &mut Map<String, Value>, refers: fn(&str) -> bool, old: &str, new: &str) {
    fn visit(key: &str, value: &mut Value, refers: fn(&str) -> bool, old: &str, new: &str) {
        match value {
            Value::String(text) if text == old && refers(key) => *text = new.into(),
            Value::Array(items) => items.iter_mut().for_each(|item| visit(key, item, refers, old, new)),
            Value::Object(values) => replace(values, refers, old, new),
            _ => {}
        }
    }
    values.iter_mut().for_each(|(key, value)| visit(key, value, refers, old, new));
}

/// The edits that [`replace`] a string in every file.
fn redirections(document: &Document, refers: fn(&str) -> bool, old: &str, new: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let kinds = [FileKind::Project, FileKind::Scene, FileKind::Prefab, FileKind::Tileset];
    for (path, file) in
        kinds.into_iter().flat_map(|kind| document.paths(kind)).filter_map(|path| Some((path, document.file(path)?)))
    {
        let mut header = file.header.clone();
        replace(&mut header, refers, old, new);
        edits.extend((header != file.header).then(|| Edit::Header(path.into(), header)));
        for (id, original) in &file.objects {
            let mut object = ObjectData::clone(original);
            let components = object.components.iter_mut().map(|component| &mut component.fields);
            components
                .chain([&mut object.fields, &mut object.overrides])
                .for_each(|values| replace(values, refers, old, new));
            edits.extend((object != **original).then(|| Edit::Put(path.into(), id.clone(), Some(Arc::new(object)))));
        }
    }
    edits
}

impl Session {
    /// The path for a new file of this name, unless the name is no good or is taken.
    pub(super) fn free_path(&self, folder: &str, name: &str, extension: &str) -> Result<String> {
        name.split('/').try_for_each(check_name)?;
        let path = format!("{folder}/{name}.{extension}");
        ensure!(!self.document.is_taken(&path), "{path} is there already");
        Ok(path)
    }

    /// `name`, or else the first of `name-2`, `name-3` and so on that no file in the folder has.
    pub fn free_name(&self, folder: &str, name: &str, extension: &str) -> String {
        let mut names = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}-{number}") });
        names.find(|name| !self.document.is_taken(&format!("{folder}/{name}.{extension}"))).unwrap_or_default()
    }

    /// Adds a scene and shows it: a copy of the one that is shown, or a new room that looks like it.
    pub fn add_scene(&mut self, name: &str, copy: bool) -> Result<()> {
        let path = self.free_path("scenes", name, "json")?;
        let mut file =
            self.document.file(&self.scene_file()).filter(|_| copy).cloned().unwrap_or_else(|| self.new_room());
        // Two rooms cannot lie in one place.
        file.header.shift_remove("world_position");
        if self.edit(if copy { "Duplicate scene" } else { "New scene" }, [Edit::File(path, Some(file))]) {
            self.open_scene(name);
        }
        Ok(())
    }

    /// Adds a tileset with these fields, and gives its path.
    pub fn add_tileset(&mut self, name: &str, header: Map<String, Value>) -> Result<String> {
        let path = self.free_path("tilesets", name, "json")?;
        self.try_edit(
            "New tileset",
            [Edit::File(path.clone(), Some(DataFile { header, ..DataFile::new(FileKind::Tileset) }))],
        )?;
        Ok(path)
    }

    /// Copies an image, a sound, a script or a font into the project, and gives its path there.
    pub fn add_asset(&mut self, file: &Path) -> Result<String> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let kind = asset_kind(&name)
            .with_context(|| format!("{} is not an image, a sound, a script or a font", file.display()))?;
        let bytes: Arc<[u8]> =
            std::fs::read(file).with_context(|| format!("{} cannot be read", file.display()))?.into();
        if let Some(twin) =
            self.content().assets.paths(kind).into_iter().find(|path| self.document.asset(path) == Some(&bytes))
        {
            return Ok(twin.into());
        }
        let (folder, (name, extension)) =
            (if kind == Link::Script { "scripts" } else { "assets" }, name.rsplit_once('.').unwrap_or_default());
        let path = self.free_path(folder, &self.free_name(folder, name, extension), extension)?;
        let mut trial = self.document.clone();
        trial.apply([Edit::Asset(path.clone(), Some(bytes.clone()))])?;
        if let Some(problem) = trial.problems().iter().find(|problem| problem.file == path) {
            anyhow::bail!("{} {}", file.display(), problem.cause);
        }
        self.edit("Add files", [Edit::Asset(path.clone(), Some(bytes))]);
        Ok(path)
    }

    /// Removes a file. References to it are kept, and show as problems.
    pub fn delete_file(&mut self, path: &str) {
        if scene_of(path) == Some(&self.content().project.start_scene)
            || scene_of(path).is_some() && self.content().scene_names().count() == 1
        {
            return self.say(
                Level::Warning,
                "The game starts in this scene. Choose another start scene in the Project panel first.",
            );
        }
        if path == self.scene_file() {
            self.stop();
        }
        let uses =
            redirections(&self.document, |key| !matches!(key, "text" | "name"), scene_of(path).unwrap_or(path), "")
                .len();
        let edit =
            if FileKind::of(path).is_some() { Edit::File(path.into(), None) } else { Edit::Asset(path.into(), None) };
        if self.edit(&format!("Delete {path}"), [edit]) {
            let (level, note) = if uses > 0 {
                (Level::Warning, format!(", and is still used in {uses} places"))
            } else {
                (Level::Info, String::new())
            };
            self.say(level, format!("{path} goes when you save{note}. Undo brings it back."));
        }
    }

    /// Gives a file another path. Everything that names it follows.
    pub fn move_file(&mut self, old: &str, new: &str) -> Result<()> {
        new.split('/').try_for_each(check_name)?;
        let kinds = |path| (FileKind::of(path).map(|(kind, _)| kind), asset_kind(path));
        ensure!(
            kinds(old) == kinds(new),
            "{new} would be another kind of file; keep the extension, and a scene's, prefab's or tileset's top folder"
        );
        // On a system that ignores case, saving such a move would write the file and then remove it.
        ensure!(!self.document.is_taken(new), "{new} is there already, or differs from a file only in case");
        let names = scene_of(old).zip(scene_of(new));
        let mut edits = match names {
            Some((old, new)) => redirections(&self.document, |key| matches!(key, "scene" | "start_scene"), old, new),
            None => redirections(&self.document, |key| !matches!(key, "text" | "name"), old, new),
        };
        if names.is_some_and(|(old, _)| old == self.content().project.start_scene) {
            let project = ledge_engine::project::Address::file(ledge_engine::project::PROJECT_FILE);
            edits.push(Edit::Set(project, "start_scene".into(), names.map(|(_, new)| new.into())));
        }
        let mut linked = self.clone_with(&edits)?;
        // Something that every scene has takes its file's name as its id.
        if self.content().project.every_scene.iter().any(|shared| shared == old) {
            edits.extend(redirections(
                &linked,
                |key| matches!(key, "target" | "parent" | "camera" | "spawn"),
                stem(old),
                stem(new),
            ));
            linked = self.clone_with(&edits)?;
        }
        edits.extend(match linked.file(old) {
            Some(file) => [Edit::File(new.into(), Some(file.clone())), Edit::File(old.into(), None)],
            None => {
                let bytes = self
                    .document
                    .asset(old)
                    .with_context(|| format!("{old} has an error, and cannot be moved until that is fixed"))?;
                [Edit::Asset(new.into(), Some(bytes.clone())), Edit::Asset(old.into(), None)]
            }
        });
        let was_shown = self.scene_file() == old;
        if self.edit(&format!("Rename {old}"), edits) {
            if was_shown {
                self.open_scene(scene_of(new).unwrap_or(new));
            }
            self.warn_of_scripts_naming(names.map_or(old, |(old, _)| old));
        }
        Ok(())
    }

    /// Renames the scene that is shown.
    pub fn rename_scene(&mut self, name: &str) -> Result<()> {
        self.move_file(&self.scene_file(), &scene_path(name))
    }

    /// Points everything that names a missing file at another.
    pub fn relink_file(&mut self, old: &str, new: &str) {
        self.edit(
            &format!("Relink {old}"),
            redirections(&self.document, |key| !matches!(key, "text" | "name"), old, new),
        );
    }

    fn clone_with(&self, edits: &[Edit]) -> Result<Document> {
        let mut document = self.document.clone();
        document.apply(edits.to_vec())?;
        Ok(document)
    }

    fn warn_of_scripts_naming(&mut self, name: &str) {
        let (content, quoted) = (self.content().clone(), format!("\"{name}\""));
        for path in content.assets.paths(Link::Script) {
            if self.document.asset(path).is_some_and(|bytes| String::from_utf8_lossy(bytes).contains(&quoted)) {
                self.say(Level::Warning, format!("{path} still says {quoted}; scripts are not rewritten."));
            }
        }
    }
}
