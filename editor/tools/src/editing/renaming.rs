//! Renaming files and relinking missing ones. Everything that names the file follows, in the same edit.

use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{Edit, FileKind, NewNames, Relinked, scene_path, shared_id},
};

use crate::session::{Session, SessionError, scene_of};

/// Gives a file another path. Everything that names it follows.
pub fn move_file(session: &mut Session, old: &str, new: &str) -> Result<(), SessionError> {
    session.end_gesture();
    let kinds = |path| (FileKind::of(path).map(|(kind, _)| kind), asset_kind(path));
    if kinds(old) != kinds(new) {
        return Err(SessionError::OtherKindOfFile(new.into()));
    }
    session.document().check_new_path(new)?;
    let names = NewNames::of_file(session.document(), old, new);
    check_shared_id(session, &names)?;
    let Relinked { mut edits, warnings } = session.document().relinked(&names);
    // The file may name itself.
    let relinked = edits.extract_if(.., |edit| edit.path() == old).next();
    let unchanged = || match session.document().file(old) {
        Some(file) => Some(Edit::File(old.into(), Some(file.clone()))),
        None => Some(Edit::Asset(old.into(), Some(session.document().asset(old)?.clone()))),
    };
    let moved = relinked.or_else(unchanged);
    match moved.ok_or_else(|| SessionError::BrokenFile(old.into()))? {
        Edit::File(old, file) => edits.extend([Edit::File(new.into(), file), Edit::File(old, None)]),
        Edit::Asset(old, bytes) => edits.extend([Edit::Asset(new.into(), bytes), Edit::Asset(old, None)]),
        other => unreachable!("relinking replaces whole files, and gave {other:?}"),
    }
    let was_shown = session.scene_file() == old;
    let new_tab = scene_of(new).unwrap_or(new);
    let tabs = session.tabs.iter().map(|tab| if scene_path(tab) == old { new_tab } else { tab }.to_owned()).collect();
    session.try_edit(&format!("Rename {old}"), edits)?;
    session.tabs = tabs;
    if was_shown {
        session.open_scene(new_tab);
    }
    session.messages.warn_of_leftovers(&warnings);
    Ok(())
}

/// Renames the scene that is shown.
pub fn rename_scene(session: &mut Session, name: &str) -> Result<(), SessionError> {
    move_file(session, &session.scene_file(), &scene_path(name))
}

/// Points everything that names a missing file at another, and says what came of it.
pub fn relink_file(session: &mut Session, old: &str, new: &str) {
    session.end_gesture();
    let names = NewNames::of_file(session.document(), old, new);
    let relinked = session.document().relinked(&names);
    let changed = relinked.files().collect::<Vec<_>>().join(", ");
    let Relinked { edits, warnings } = relinked;
    if changed.is_empty() {
        session.messages.say(Level::Warning, format!("Nothing that names {old} could be relinked. Change it by hand."));
    } else if session.edit(&format!("Relink {old}"), edits) {
        session.messages.say(Level::Info, format!("Relinked {old} to {new} in {changed:.200}."));
    }
    session.messages.warn_of_leftovers(&warnings);
}

/// Refuses a new id for an object of every scene if another object has it, and would take its place.
fn check_shared_id(session: &Session, names: &NewNames) -> Result<(), SessionError> {
    let Some((_, id)) = &names.shared_id else { return Ok(()) };
    let has_id = |path: &&str| session.document().file(path).is_some_and(|file| file.objects.contains_key(id.as_str()));
    let mut shared = session.content().project.every_scene.iter().map(String::as_str);
    let rival = session.document().paths(FileKind::Scene).find(has_id);
    if let Some(path) = rival.or_else(|| shared.find(|path| shared_id(path) == Some(id))) {
        return Err(SessionError::SharedIdTaken { path: path.into(), id: id.to_string() });
    }
    Ok(())
}
