//! Questions whose wrong answer would lose work.

use std::path::{Path, PathBuf};

use egui::Ui;
use ledge_engine::{Document, log::Level};

use super::{PathField, PathKind, buttons};
use crate::{
    widgets::failure,
    workspace::{Dialog, EditorWindow, Leaving, Workspace},
};

pub(super) fn list<'a>(ui: &mut Ui, files: impl IntoIterator<Item = &'a str>) {
    let text = files.into_iter().collect::<Vec<_>>().join("\n");
    egui::ScrollArea::vertical().max_height(160.0).show(ui, |ui| ui.monospace(text));
}

/// Asks whether to save before leaving.
pub struct Unsaved {
    pub(crate) leaving: Leaving,
}

impl Dialog for Unsaved {
    fn title(&self) -> &str {
        "Save your changes?"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        // A question that Save raised on top of this one may have saved everything.
        let Some(Workspace { session, .. }) = editor.workspace().filter(|open| open.has_work_to_lose()) else {
            editor.leave_now(ui.ctx(), &self.leaving);
            return false;
        };
        let document = session.document();
        if document.check_folder().is_err() {
            ui.label("The project's folder is gone, so the editor may hold the only copy of the project.");
        }
        let line = |path: String| match document.file(&path).is_none() && document.asset(&path).is_none() {
            true => format!("{path} (to be deleted)"),
            false => path,
        };
        let lines: Vec<_> = session.unsaved().into_iter().map(line).collect();
        list(ui, lines.iter().map(String::as_str));
        failure(
            ui,
            session.messages.notice.as_ref().filter(|notice| notice.level == Level::Error).map(|notice| &notice.text),
        );
        match buttons(ui, &["Save", "Cancel", "Don't save"]) {
            Some(0) if !editor.save() => return true,
            Some(0 | 2) => editor.leave_now(ui.ctx(), &self.leaving),
            pressed => return pressed.is_none(),
        }
        false
    }
}

/// Asks which version to keep of files that were changed both here and by another program.
pub struct Conflict {
    pub(crate) files: Vec<String>,
    pub(crate) then_save: bool,
}

impl Dialog for Conflict {
    fn title(&self) -> &str {
        "Changed by another program"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        ui.label("These files have changed on disk, and you have unsaved changes to them too.");
        list(ui, self.files.iter().map(String::as_str));
        // Either answer loses one version, so Enter gives neither.
        let pressed = buttons(ui, &["Decide later", "Overwrite with mine", "Load theirs"]);
        if let Some((answer, workspace)) = pressed.filter(|answer| *answer > 0).zip(editor.workspace_mut()) {
            self.files.iter().for_each(|path| workspace.session.settle_conflict(path, answer == 1));
            if self.then_save || answer == 1 {
                editor.save();
            }
        }
        pressed.is_none()
    }
}

/// Asks whether to save over files that are marked as read-only.
pub struct ReadOnly {
    pub(crate) files: Vec<String>,
    pub(crate) failure: Option<String>,
}

impl Dialog for ReadOnly {
    fn title(&self) -> &str {
        "Read-only files"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(workspace) = editor.workspace_mut() else { return false };
        ui.label("Nothing was saved, because these files are read-only. Version control may have locked them.");
        list(ui, self.files.iter().map(String::as_str));
        failure(ui, self.failure.as_ref());
        match buttons(ui, &["Cancel", "Make writable and save"]) {
            Some(1) => {
                self.failure = workspace.session.make_writable(&self.files).err().map(|error| format!("{error:#}"));
                if self.failure.is_none() {
                    editor.save();
                }
                self.failure.is_some()
            }
            pressed => pressed.is_none(),
        }
    }
}

/// Asks where to save a project whose folder is gone.
pub struct FolderGone {
    old: PathBuf,
    /// The folder that it seems to have been renamed to.
    renamed: Option<PathBuf>,
    field: PathField,
    failure: Option<String>,
}

impl FolderGone {
    /// Suggests the one folder beside the old one that holds this project, or else the old one.
    pub(crate) fn new(old: PathBuf, document: &Document) -> Self {
        let siblings = old.parent().and_then(|parent| parent.read_dir().ok()).into_iter().flatten().flatten();
        let mut found: Vec<_> = siblings.map(|entry| entry.path()).filter(|path| document.is_saved_in(path)).collect();
        let renamed = found.pop().filter(|_| found.is_empty());
        let mut field = PathField::default();
        field.set(renamed.as_ref().unwrap_or(&old));
        Self { old, renamed, field, failure: None }
    }
}

impl Dialog for FolderGone {
    fn title(&self) -> &str {
        "The project's folder is gone"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        ui.label(format!("Nothing was saved, because {} has been moved, renamed or deleted.", self.old.display()));
        if let Some(name) = self.renamed.as_ref().and_then(|folder| folder.file_name()) {
            ui.label(format!("The folder \"{}\" beside it seems to hold this project.", name.display()));
        }
        ui.label("Choose the folder that it was moved to, or an empty one to save the whole project in.");
        self.field.show(ui, PathKind::Folder);
        ui.weak("An empty folder gets the files that the editor has open, and not notes or other programs' files.");
        failure(ui, self.failure.as_ref());
        match buttons(ui, &["Save here", "Cancel"]) {
            Some(0) => {
                let folder = self.field.path();
                self.failure = if folder.is_absolute() {
                    editor.save_in(ui.ctx(), &folder).err().map(|error| error.to_string())
                } else {
                    Some("Type the folder's whole path, or press Browse.".into())
                };
                self.failure.is_some()
            }
            pressed => pressed.is_none(),
        }
    }

    fn take_path(&mut self, path: &Path) {
        self.field.set(path);
    }
}
