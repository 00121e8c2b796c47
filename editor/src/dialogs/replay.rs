//! Asks for a replay to put on the timeline, or for a folder of them.

use std::path::Path;

use egui::Ui;

use super::{
    buttons,
    paths::{PathField, PathKind},
};
use crate::{
    playtest::players,
    widgets::failure,
    workspace::{Dialog, EditorWindow},
};

/// Asks for a replay file, such as one that a tester has recorded.
#[derive(Default)]
pub struct OpenReplay {
    field: PathField,
    failure: Option<String>,
}

impl Dialog for OpenReplay {
    fn title(&self) -> &str {
        "Open a replay"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        ui.weak("A game that is started with --record FILE writes one.");
        self.field.show(ui, PathKind::File);
        failure(ui, self.failure.as_ref());
        let pressed = buttons(ui, &["Open", "Cancel"]);
        let Some(workspace) = editor.workspace_mut().filter(|_| pressed == Some(0)) else {
            return pressed.is_none();
        };
        self.failure = workspace.open_replay(&self.field.path()).err().map(|error| format!("{error:#}"));
        self.failure.is_some()
    }

    fn take_path(&mut self, path: &Path) {
        self.field.set(path);
    }
}

/// Asks for a folder of players' recordings.
#[derive(Default)]
pub struct OpenRecordings {
    field: PathField,
    failure: Option<String>,
}

impl Dialog for OpenRecordings {
    fn title(&self) -> &str {
        "Open a folder of recordings"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        ui.weak("A game that is started with --record FILE writes one. Put your players' files into one folder.");
        self.field.show(ui, PathKind::Folder);
        failure(ui, self.failure.as_ref());
        let pressed = buttons(ui, &["Open", "Cancel"]);
        let Some(workspace) = editor.workspace_mut().filter(|_| pressed == Some(0)) else {
            return pressed.is_none();
        };
        let folder = self.field.path();
        if !folder.is_dir() {
            self.failure = Some(format!("There is no folder \"{}\".", folder.display()));
            return true;
        }
        players::open(workspace, &folder);
        false
    }

    fn take_path(&mut self, path: &Path) {
        self.field.set(path);
    }
}
