//! Adding and deleting a project's files. The disk changes only on save.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result};
use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{DataFile, Edit, FileKind, NewNames, check_name},
    schema::Link,
};
use serde_json::{Map, Value};

use super::Session;

/// A file's name without its folder and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The name of the scene at a path, if it is a scene's.
pub fn scene_of(path: &str) -> Option<&str> {
    FileKind::of(path).filter(|(kind, _)| *kind == FileKind::Scene).map(|(_, name)| name)
}

impl Session {
    /// The path for a new file of this name, unless the name is no good or is taken.
    pub(super) fn free_path(&self, folder: &str, name: &str, extension: &str) -> Result<String> {
        name.split('/').try_for_each(check_name)?;
        let path = format!("{folder}/{name}.{extension}");
        self.document.check_new_path(&path)?;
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

    /// Saves one file now, and leaves the others unsaved.
    pub fn save_file(&mut self, path: &str) -> Result<()> {
        self.document.save(path)?;
        Ok(())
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
        // Whatever a new name would change uses the file.
        let uses = self.document.relinked(&NewNames::of_file(&self.document, path, &format!("{path}.json")));
        let uses = uses.files().filter(|user| *user != path).collect::<Vec<_>>().join(", ");
        let edit =
            if FileKind::of(path).is_some() { Edit::File(path.into(), None) } else { Edit::Asset(path.into(), None) };
        if self.edit(&format!("Delete {path}"), [edit]) {
            let (level, note) = if uses.is_empty() {
                (Level::Info, String::new())
            } else {
                (Level::Warning, format!(", and is still used in {uses:.200}"))
            };
            self.say(level, format!("{path} goes when you save{note}. Undo brings it back."));
        }
    }
}
