//! Adding and deleting a project's files. The disk changes only on save.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{DataFile, Edit, FileKind, check_name},
    schema::Link,
};
use serde_json::{Map, Value};

use super::new_room;
use crate::{
    session::{Session, SessionError, scene_of},
    usage::Usage,
};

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

/// Copies an image, a sound or a font into a folder of the project, or a script into `scripts`, and gives its path.
pub fn add_asset(session: &mut Session, file: &Path, folder: &str) -> Result<String, SessionError> {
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
        (if kind == Link::Script { "scripts" } else { folder }, name.rsplit_once('.').unwrap_or_default());
    let path = free_path(session, folder, &free_name(session, folder, name, extension), extension)?;
    let mut trial = session.document().clone();
    trial.apply([Edit::Asset(path.clone(), Some(bytes.clone()))])?;
    if let Some(problem) = trial.problems().iter().find(|problem| problem.file == path) {
        return Err(SessionError::BadAsset { file: file.into(), cause: problem.cause.clone() });
    }
    session.edit("Add files", [Edit::Asset(path.clone(), Some(bytes))]);
    Ok(path)
}

/// Makes a copy of each file beside it, with a number after its name, and gives the copies' paths.
pub fn duplicate_files(session: &mut Session, paths: &[String]) -> Result<Vec<String>, SessionError> {
    session.end_gesture();
    let document = session.document();
    let (mut new_paths, mut edits) = (document.new_paths(), Vec::new());
    for path in paths {
        let copy = new_paths.claim_numbered(path)?;
        edits.push(match (document.file(path).cloned(), document.asset(path)) {
            (Some(mut file), _) => {
                // Two rooms cannot lie in one place.
                file.header.shift_remove("world_position");
                Edit::File(copy, Some(file))
            }
            (None, Some(bytes)) => Edit::Asset(copy, Some(bytes.clone())),
            (None, None) => return Err(SessionError::BrokenFile(path.clone())),
        });
    }
    let copies = edits.iter().map(|edit| edit.path().to_owned()).collect();
    session.try_edit(&format!("Duplicate {}", one_or_count(paths)), edits)?;
    session.end_gesture();
    Ok(copies)
}

/// The path of a single file, or how many there are.
pub(super) fn one_or_count(paths: &[String]) -> String {
    if let [path] = paths { path.clone() } else { format!("{} files", paths.len()) }
}

/// Removes a file. References to it are kept, and show as problems.
pub fn delete_file(session: &mut Session, path: &str) {
    delete_files(session, &[path.into()]);
}

/// Removes several files in one step, and says where any is still used.
pub fn delete_files(session: &mut Session, paths: &[String]) {
    if paths.is_empty() {
        return;
    }
    session.end_gesture();
    let scenes: Vec<_> = paths.iter().filter_map(|path| scene_of(path)).collect();
    if scenes.contains(&session.content().project.start_scene.as_str())
        || !scenes.is_empty() && session.content().scene_names().count() == scenes.len()
    {
        return session.messages.say(
            Level::Warning,
            "The game starts in this scene. Choose another start scene in the Project panel first.",
        );
    }
    if paths.contains(&session.scene_file()) {
        session.stop();
    }
    let (usage, deleted) = (Usage::of(session.document()), BTreeSet::from_iter(paths));
    let uses = paths.iter().flat_map(|path| usage.uses(path)).filter(|found| !deleted.contains(&found.file));
    let (sure, possible): (Vec<_>, Vec<_>) = uses.partition(|found| found.doubt.is_none());
    let (how, uses) = if sure.is_empty() { ("may still be used by", possible) } else { ("is still used in", sure) };
    let users: BTreeSet<_> = uses.iter().map(|found| found.file.as_str()).collect();
    let users = Vec::from_iter(users).join(", ");
    let edit = |path: &String| match FileKind::of(path) {
        Some(_) => Edit::File(path.clone(), None),
        None => Edit::Asset(path.clone(), None),
    };
    let what = one_or_count(paths);
    if session.edit(&format!("Delete {what}"), paths.iter().map(edit)) {
        let (goes, some, them) = if paths.len() == 1 { ("goes", "", "it") } else { ("go", "one or more ", "them") };
        let note = if users.is_empty() { String::new() } else { format!(", and {some}{how} {users:.200}") };
        let level = if users.is_empty() { Level::Info } else { Level::Warning };
        session.messages.say(level, format!("{what} {goes} when you save{note}. Undo brings {them} back."));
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
