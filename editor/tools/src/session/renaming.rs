//! Renaming files and relinking missing ones. Everything that names the file follows, in the same edit.

use anyhow::{Context, Result, bail, ensure};
use ledge_engine::{
    content::asset_kind,
    log::{Level, Message},
    project::{Edit, FileKind, NewNames, Problem, Relinked, scene_path, shared_id},
};

use super::{Session, scene_of};

impl Session {
    /// Gives a file another path. Everything that names it follows.
    pub fn move_file(&mut self, old: &str, new: &str) -> Result<()> {
        self.end_gesture();
        let kinds = |path| (FileKind::of(path).map(|(kind, _)| kind), asset_kind(path));
        ensure!(
            kinds(old) == kinds(new),
            "{new} would be another kind of file; keep the extension, and a scene's, prefab's or tileset's top folder"
        );
        self.document.check_new_path(new)?;
        let names = NewNames::of_file(&self.document, old, new);
        self.check_shared_id(&names)?;
        let Relinked { mut edits, warnings } = self.document.relinked(&names);
        // The file may name itself.
        let relinked = edits.extract_if(.., |edit| edit.path() == old).next();
        let unchanged = || match self.document.file(old) {
            Some(file) => Some(Edit::File(old.into(), Some(file.clone()))),
            None => Some(Edit::Asset(old.into(), Some(self.document.asset(old)?.clone()))),
        };
        let moved = relinked.or_else(unchanged);
        match moved.with_context(|| format!("{old} has an error, and cannot be moved until that is fixed"))? {
            Edit::File(old, file) => edits.extend([Edit::File(new.into(), file), Edit::File(old, None)]),
            Edit::Asset(old, bytes) => edits.extend([Edit::Asset(new.into(), bytes), Edit::Asset(old, None)]),
            other => unreachable!("relinking replaces whole files, and gave {other:?}"),
        }
        let was_shown = self.scene_file() == old;
        let new_tab = scene_of(new).unwrap_or(new);
        let tabs = self.tabs.iter().map(|tab| if scene_path(tab) == old { new_tab } else { tab }.to_owned()).collect();
        self.try_edit(&format!("Rename {old}"), edits)?;
        self.tabs = tabs;
        if was_shown {
            self.open_scene(new_tab);
        }
        self.warn_of_leftovers(&warnings);
        Ok(())
    }

    /// Renames the scene that is shown.
    pub fn rename_scene(&mut self, name: &str) -> Result<()> {
        self.move_file(&self.scene_file(), &scene_path(name))
    }

    /// Points everything that names a missing file at another, and says what came of it.
    pub fn relink_file(&mut self, old: &str, new: &str) {
        self.end_gesture();
        let names = NewNames::of_file(&self.document, old, new);
        let relinked = self.document.relinked(&names);
        let changed = relinked.files().collect::<Vec<_>>().join(", ");
        let Relinked { edits, warnings } = relinked;
        if changed.is_empty() {
            self.say(Level::Warning, format!("Nothing that names {old} could be relinked. Change it by hand."));
        } else if self.edit(&format!("Relink {old}"), edits) {
            self.say(Level::Info, format!("Relinked {old} to {new} in {changed:.200}."));
        }
        self.warn_of_leftovers(&warnings);
    }

    /// Refuses a new id for an object of every scene if another object has it, and would take its place.
    fn check_shared_id(&self, names: &NewNames) -> Result<()> {
        let Some((_, id)) = &names.shared_id else { return Ok(()) };
        let has_id = |path: &&str| self.document.file(path).is_some_and(|file| file.objects.contains_key(id.as_str()));
        let mut shared = self.content().project.every_scene.iter().map(String::as_str);
        let rival = self.document.paths(FileKind::Scene).find(has_id);
        if let Some(path) = rival.or_else(|| shared.find(|path| shared_id(path) == Some(id))) {
            bail!("a prefab that is in every scene takes its name as its id, and {path} has the id {id:?} already");
        }
        Ok(())
    }

    /// Points out the places that could not be given a new name.
    pub(super) fn warn_of_leftovers(&mut self, warnings: &[Problem]) {
        for warning in warnings {
            self.log.push(warning.message(), self.now_secs);
        }
        if let Some(first) = warnings.first() {
            let more = if warnings.len() > 1 { " The Log has more such places." } else { "" };
            self.notice = Some(Message::new(Level::Warning, "editor", format!("{first}.{more}")));
        }
    }
}
