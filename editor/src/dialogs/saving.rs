//! Questions whose wrong answer would lose work.

use std::{collections::BTreeSet, path::PathBuf};

use egui::Ui;
use ledge_engine::{log::Level, project::Edit};

use super::{Dialog, buttons, failure};
use crate::{Editor, app::Command, session::Recovery};

/// Why a project is being left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// For the welcome screen.
    Close,
    /// For the project in this folder.
    Open(PathBuf),
    /// To close the editor.
    Quit,
}

fn list<'a>(ui: &mut Ui, files: impl IntoIterator<Item = &'a str>) {
    let text = files.into_iter().collect::<Vec<_>>().join("\n");
    egui::ScrollArea::vertical().max_height(160.0).show(ui, |ui| ui.monospace(text));
}

/// Asks whether to save before leaving.
pub struct Unsaved {
    pub(crate) files: Vec<String>,
    pub(crate) leaving: Leaving,
}

impl Dialog for Unsaved {
    fn title(&self) -> &str {
        "Save your changes?"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let goes = |path: &str| {
            editor.workspace.as_ref().is_some_and(|open| {
                open.session.document().file(path).is_none() && open.session.document().asset(path).is_none()
            })
        };
        let lines: Vec<_> = self
            .files
            .iter()
            .map(|path| format!("{path}{}", if goes(path) { " (to be deleted)" } else { "" }))
            .collect();
        list(ui, lines.iter().map(String::as_str));
        let notice = editor.workspace.as_ref().and_then(|workspace| workspace.session.notice.as_ref());
        failure(ui, notice.filter(|notice| notice.level == Level::Error).map(|notice| &notice.text));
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

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        ui.label("These files have changed on disk, and you have unsaved changes to them too.");
        list(ui, self.files.iter().map(String::as_str));
        // Either answer loses one version, so Enter gives neither.
        let pressed = buttons(ui, &["Decide later", "Overwrite with mine", "Load theirs"]);
        if let Some((answer, workspace)) = pressed.filter(|answer| *answer > 0).zip(editor.workspace.as_mut()) {
            self.files.iter().for_each(|path| workspace.session.settle_conflict(path, answer == 1));
            if self.then_save || answer == 1 {
                workspace.run(Command::Save);
            }
        }
        pressed.is_none()
    }
}

/// Offers the work that was unsaved when the editor last ended.
pub struct Restore {
    pub(crate) edits: Vec<Edit>,
    pub(crate) outdated: Vec<String>,
    pub(crate) recovery: Recovery,
}

impl Dialog for Restore {
    fn title(&self) -> &str {
        "Restore unsaved work?"
    }

    fn can_be_dismissed(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        ui.label("The editor ended with unsaved changes to these files. Restoring them can be undone.");
        list(ui, self.edits.iter().map(Edit::path).collect::<BTreeSet<_>>());
        let Some(workspace) = &mut editor.workspace else { return false };
        failure(ui, workspace.session.notice.as_ref().map(|notice| &notice.text));
        let mut labels = ["Restore", "Later", "Throw away"];
        if !self.outdated.is_empty() {
            let text = format!(
                "{} changed on disk after that work began. Restoring and saving replaces those changes.",
                self.outdated.join(", ")
            );
            ui.colored_label(ui.visuals().warn_fg_color, text);
            labels.swap(0, 1);
        }
        match buttons(ui, &labels).map(|pressed| labels[pressed]) {
            Some("Restore") if workspace.session.edit("Restore unsaved work", self.edits.clone()) => {}
            Some("Throw away") => self.recovery.discard(),
            Some("Later") => {
                workspace.session.say(
                    Level::Warning,
                    "That work is offered again next time. Until then, new work is not kept against a crash.",
                );
                return false;
            }
            _ => return true,
        }
        editor.keep_work_in(self.recovery.clone());
        false
    }
}
