//! Renaming files and relinking missing ones. Everything that names the file follows, in the same edit.

use std::collections::{BTreeMap, BTreeSet};

use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{Edit, FileKind, NewNames, Relinked, scene_path, shared_id},
};

use super::files::one_or_count;
use crate::{
    session::{Session, SessionError, scene_of},
    usage::leftovers,
};

/// Gives a file another path. Everything that names it follows.
pub fn move_file(session: &mut Session, old: &str, new: &str) -> Result<(), SessionError> {
    move_files(session, &[(old.into(), new.into())])
}

/// The same for many files, each given as its old and its new path. All move in one step, or none does.
pub fn move_files(session: &mut Session, moves: &[(String, String)]) -> Result<(), SessionError> {
    if moves.is_empty() {
        return Ok(());
    }
    session.end_gesture();
    let document = session.document();
    let old_paths: BTreeSet<_> = moves.iter().map(|(old, _)| old.as_str()).collect();
    let (mut new_paths, mut names) = (document.new_paths_after_moving(&old_paths), NewNames::default());
    for (old, new) in moves {
        let kinds = |path| (FileKind::of(path).map(|(kind, _)| kind), asset_kind(path));
        if kinds(old) != kinds(new) {
            return Err(SessionError::OtherKindOfFile(new.clone()));
        }
        new_paths.claim(new)?;
        names.add_file(document, old, new);
    }
    check_shared_ids(session, &names)?;
    let Relinked { mut edits, mut warnings } = document.relinked(&names);
    // A file that moves may name another, or itself.
    let relinked = edits.extract_if(.., |edit| old_paths.contains(edit.path()));
    let mut relinked: BTreeMap<_, _> = relinked.map(|edit| (edit.path().to_owned(), edit)).collect();
    for (old, new) in moves {
        let unchanged = || match document.file(old) {
            Some(file) => Some(Edit::File(old.clone(), Some(file.clone()))),
            None => Some(Edit::Asset(old.clone(), Some(document.asset(old)?.clone()))),
        };
        match relinked.remove(old).or_else(unchanged).ok_or_else(|| SessionError::BrokenFile(old.clone()))? {
            Edit::File(old, file) => edits.extend([Edit::File(new.clone(), file), Edit::File(old, None)]),
            Edit::Asset(old, bytes) => edits.extend([Edit::Asset(new.clone(), bytes), Edit::Asset(old, None)]),
            other => unreachable!("relinking replaces whole files, and gave {other:?}"),
        }
    }
    let new_tab = |tab: &str| {
        let (_, new) = moves.iter().find(|(old, _)| *old == scene_path(tab))?;
        Some(scene_of(new).unwrap_or(new).to_owned())
    };
    let tabs = session.tabs.iter().map(|tab| new_tab(tab).unwrap_or(tab.clone())).collect();
    let shown = new_tab(session.scene_name());
    let what = one_or_count(&old_paths.into_iter().map(String::from).collect::<Vec<_>>());
    session.try_edit(&format!("{} {what}", if moves.len() == 1 { "Rename" } else { "Move" }), edits)?;
    session.tabs = tabs;
    if let Some(shown) = shown {
        session.open_scene(&shown);
    }
    warnings.extend(leftovers(session.document(), moves));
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
fn check_shared_ids(session: &Session, names: &NewNames) -> Result<(), SessionError> {
    for id in names.shared_ids.values() {
        let has_id =
            |path: &&str| session.document().file(path).is_some_and(|file| file.objects.contains_key(id.as_str()));
        let mut shared = session.content().project.every_scene.iter().map(String::as_str);
        let rival = session.document().paths(FileKind::Scene).find(has_id);
        if let Some(path) = rival.or_else(|| shared.find(|path| shared_id(path) == Some(id))) {
            return Err(SessionError::SharedIdTaken { path: path.into(), id: id.to_string() });
        }
    }
    Ok(())
}
