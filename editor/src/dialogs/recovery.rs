//! Getting back what would otherwise be lost: the work of an editor that crashed, and deleted files.

use std::{collections::VecDeque, time::Duration};

use egui::Ui;
use ledge_engine::{log::Level, project::Edit};
use ledge_tools::session::{DeletedFile, RecoveredWork, Recovery, Session, SessionError};
use lucide_icons::Icon;

use super::{buttons, saving::list};
use crate::{
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow},
};

/// Offers the work that was unsaved when an editor ended.
pub struct Restore {
    recovery: Recovery,
    work: RecoveredWork,
    /// What other editors left, to be offered next.
    older: VecDeque<Recovery>,
    failure: Option<String>,
}

impl Restore {
    /// Offers the first of these copies that has anything to bring back.
    pub(crate) fn first_of(mut copies: VecDeque<Recovery>, session: &mut Session) -> Option<Self> {
        while let Some(mut recovery) = copies.pop_front() {
            match recovery.read(session.document()) {
                Ok(work) if work.edits.is_empty() => recovery.discard(),
                Ok(work) => return Some(Self { recovery, work, older: copies, failure: None }),
                Err(error) => session.messages.say(Level::Error, format!("Unsaved work cannot be restored: {error:#}")),
            }
        }
        None
    }

    fn restore(&mut self, editor: &mut dyn EditorWindow) -> Result<(), SessionError> {
        if let Some(workspace) = editor.workspace_mut() {
            workspace.session.try_edit("Restore unsaved work", self.work.edits.clone())?;
            workspace.session.end_gesture();
            // The old copy goes only once there is a new one.
            if editor.keep_work_now().is_ok() {
                self.recovery.discard();
            }
        }
        Ok(())
    }

    /// What restoring would replace.
    fn warnings(&self, session: &Session) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.work.outdated.is_empty() {
            let files = self.work.outdated.join(", ");
            warnings.push(format!(
                "{files} changed on disk after that work began. Restoring and saving replaces those changes."
            ));
        }
        let mut edited = session.unsaved();
        edited.retain(|path| self.work.edits.iter().any(|edit| edit.path() == path));
        if !edited.is_empty() {
            let files = edited.join(", ");
            warnings.push(format!("This is from a second editor, and replaces the {files} that you just restored."));
        }
        warnings
    }
}

impl Dialog for Restore {
    fn title(&self) -> &str {
        "Restore unsaved work?"
    }

    fn can_be_dismissed(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(workspace) = editor.workspace_mut() else { return false };
        ui.label("The editor ended with unsaved changes to these files. Restoring them can be undone.");
        list(ui, self.work.edits.iter().map(Edit::path));
        failure(ui, self.failure.as_ref());
        let warnings = self.warnings(&workspace.session);
        for warning in &warnings {
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        let labels =
            if warnings.is_empty() { ["Restore", "Later", "Throw away"] } else { ["Later", "Restore", "Throw away"] };
        match buttons(ui, &labels).map(|pressed| labels[pressed]) {
            Some("Restore") => {
                if let Err(error) = self.restore(editor) {
                    self.failure = Some(format!("{error:#}"));
                    return true;
                }
            }
            Some("Throw away") => self.recovery.discard(),
            Some(_) => workspace.session.messages.say(Level::Info, "That work is offered again next time."),
            None => return true,
        }
        let older = std::mem::take(&mut self.older);
        let next = editor.workspace_mut().and_then(|workspace| Self::first_of(older, &mut workspace.session));
        let Some(next) = next else { return false };
        *self = next;
        true
    }
}

/// Lists the project's deleted files, to bring them back.
pub struct DeletedFiles {
    files: Vec<DeletedFile>,
    outcome: Option<Result<String, String>>,
}

impl DeletedFiles {
    /// The list for a project.
    pub fn new(session: &Session) -> Self {
        Self { files: session.deleted_files(), outcome: None }
    }
}

fn how_long_ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().map(|(secs, unit)| (age.as_secs() / secs, unit)).find(|(count, _)| *count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".into(),
    }
}

/// Shows one file, and tells what came of it if a button was pressed.
fn deleted_file_row(ui: &mut Ui, session: &mut Session, file: &DeletedFile) -> Option<Result<String, SessionError>> {
    let mut outcome = None;
    widgets::from_right(ui, |ui| {
        let menu = ui.menu_button(Icon::Trash2.unicode().to_string(), |ui| {
            if ui.button("Delete for good").on_hover_text("This cannot be undone.").clicked() {
                let deleted = file.delete_for_good().map(|()| format!("{} is gone for good.", file.path));
                outcome = Some(deleted.map_err(Into::into));
            }
        });
        widgets::named(menu.response, &format!("Delete {} for good", file.path));
        if widgets::named(ui.button("Restore"), &format!("Restore {}", file.path)).clicked() {
            outcome = Some(session.restore_deleted_file(file).map(|path| format!("{path} is back. Save to keep it.")));
        }
        ui.weak(how_long_ago(file.time.elapsed().unwrap_or_default()));
        widgets::from_left(ui, |ui| ui.add(egui::Label::new(&file.path).truncate()));
    });
    outcome
}

impl Dialog for DeletedFiles {
    fn title(&self) -> &str {
        "Deleted files"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(workspace) = editor.workspace_mut() else { return false };
        ui.weak("Files that are deleted from this project while the editor is open are kept here.");
        let mut chosen = None;
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (index, file) in self.files.iter().enumerate() {
                if let Some(outcome) = deleted_file_row(ui, &mut workspace.session, file) {
                    chosen = Some((index, outcome));
                }
            }
        });
        if let Some((index, outcome)) = chosen {
            if outcome.is_ok() {
                self.files.remove(index);
            }
            self.outcome = Some(outcome.map_err(|error| format!("{error:#}")));
        }
        match &self.outcome {
            Some(Ok(done)) => _ = ui.label(done),
            Some(Err(cause)) => failure(ui, Some(cause)),
            None if self.files.is_empty() => _ = ui.label("There are none."),
            None => {}
        }
        buttons(ui, &["Close"]).is_none()
    }
}
