//! Adding and deleting a project's files. The disk changes only on save.

use std::{path::Path, sync::Arc};

use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{DataFile, Edit, FileKind, NewNames, check_name},
    schema::Link,
};
use serde_json::{Map, Value};

use super::new_room;
use crate::session::{Session, SessionError, scene_of};

/// The path for a new file of this name, unless the name is no good or is taken.
pub(super) fn free_path(session: &Session, folder: &str, name: &str, extension: &str) -> Result<String, SessionError> {
    name.split('/').try_for_each(check_name)?;
    let path = format!("{folder}/{name}.{extension}");
    session.document().check_new_path(&path)?;
    Ok(path)
}

/// `name`, or else the first of `name-2`, `name-3` and so on that no file in the folder has.
pub fn free_name(session: &Session, folder: &str, name: &str, extension: &str) -> String {
    let mut names = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}-{number}") });
    names.find(|name| !session.document().is_taken(&format!("{folder}/{name}.{extension}"))).unwrap_or_default()
}

/// Adds a scene and shows it: a copy of the one that is shown, or a new room that looks like it.
pub fn add_scene(session: &mut Session, name: &str, copy: bool) -> Result<(), SessionError> {
    let path = free_path(session, "scenes", name, "json")?;
    let mut file = session
        .document()
        .file(&session.scene_file())
        .filter(|_| copy)
        .cloned()
        .unwrap_or_else(|| new_room::new_room(session));
    // Two rooms cannot lie in one place.
    file.header.shift_remove("world_position");
    if session.edit(if copy { "Duplicate scene" } else { "New scene" }, [Edit::File(path, Some(file))]) {
        session.open_scene(name);
    }
    Ok(())
}

/// Adds a tileset with these fields, and gives its path.
pub fn add_tileset(session: &mut Session, name: &str, header: Map<String, Value>) -> Result<String, SessionError> {
    let path = free_path(session, "tilesets", name, "json")?;
    session.try_edit(
        "New tileset",
        [Edit::File(path.clone(), Some(DataFile { header, ..DataFile::new(FileKind::Tileset) }))],
    )?;
    Ok(path)
}

/// Copies an image, a sound, a script or a font into the project, and gives its path there.
pub fn add_asset(session: &mut Session, file: &Path) -> Result<String, SessionError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let kind = asset_kind(&name).ok_or_else(|| SessionError::NotAnAsset(file.into()))?;
    let bytes: Arc<[u8]> =
        std::fs::read(file).map_err(|cause| SessionError::Unreadable { path: file.into(), cause })?.into();
    if let Some(twin) =
        session.content().assets.paths(kind).into_iter().find(|path| session.document().asset(path) == Some(&bytes))
    {
        return Ok(twin.into());
    }
    let (folder, (name, extension)) =
        (if kind == Link::Script { "scripts" } else { "assets" }, name.rsplit_once('.').unwrap_or_default());
    let path = free_path(session, folder, &free_name(session, folder, name, extension), extension)?;
    let mut trial = session.document().clone();
    trial.apply([Edit::Asset(path.clone(), Some(bytes.clone()))])?;
    if let Some(problem) = trial.problems().iter().find(|problem| problem.file == path) {
        return Err(SessionError::BadAsset { file: file.into(), cause: problem.cause.clone() });
    }
    session.edit("Add files", [Edit::Asset(path.clone(), Some(bytes))]);
    Ok(path)
}

/// Removes a file. References to it are kept, and show as problems.
pub fn delete_file(session: &mut Session, path: &str) {
    if scene_of(path) == Some(&session.content().project.start_scene)
        || scene_of(path).is_some() && session.content().scene_names().count() == 1
    {
        return session.messages.say(
            Level::Warning,
            "The game starts in this scene. Choose another start scene in the Project panel first.",
        );
    }
    if path == session.scene_file() {
        session.stop();
    }
    // The files that use this one are those that renaming it would change.
    let uses = session.document().relinked(&NewNames::of_file(session.document(), path, &format!("{path}.json")));
    let uses = uses.files().filter(|user| *user != path).collect::<Vec<_>>().join(", ");
    let edit =
        if FileKind::of(path).is_some() { Edit::File(path.into(), None) } else { Edit::Asset(path.into(), None) };
    if session.edit(&format!("Delete {path}"), [edit]) {
        let (level, note) = if uses.is_empty() {
            (Level::Info, String::new())
        } else {
            (Level::Warning, format!(", and is still used in {uses:.200}"))
        };
        session.messages.say(level, format!("{path} goes when you save{note}. Undo brings it back."));
    }
}

/// Saves the scene under another name. The original goes back to how it was last saved.
pub fn save_scene_as(session: &mut Session, name: &str) -> Result<(), SessionError> {
    let (original, document) = (session.scene_file(), session.document());
    // Going back on one file of a rename would leave it naming something that is about to go.
    let is_settled = document.saved_bytes(&original).is_some()
        && document.unsaved().iter().all(|path| document.bytes_to_save(path).is_some());
    if !is_settled {
        return Err(SessionError::FilesNotSettled);
    }
    add_scene(session, name, true)?;
    session.save_file(&session.scene_file())?;
    if session.document().unsaved().contains(&original) {
        session.settle_conflict(&original, false);
    }
    Ok(())
}
