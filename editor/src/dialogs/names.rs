//! Asks for a name.

use egui::Ui;
use ledge_tools::session::{Session, SessionError};

use super::buttons;
use crate::{
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow, Workspace},
};

type Action = Box<dyn Fn(&mut Workspace, &str) -> Result<(), SessionError>>;

/// Asks for a name, and stays open until one has worked.
pub struct AskName {
    title: &'static str,
    verb: &'static str,
    name: String,
    action: Action,
    failure: Option<String>,
}

impl AskName {
    /// A dialog that suggests `name`, and whose main button says `verb`.
    pub fn new(
        title: &'static str,
        verb: &'static str,
        name: String,
        action: impl Fn(&mut Session, &str) -> Result<(), SessionError> + 'static,
    ) -> Self {
        Self::in_workspace(title, verb, name, move |workspace, name| action(&mut workspace.session, name))
    }

    /// The same for an action that needs more than the project.
    pub fn in_workspace(
        title: &'static str,
        verb: &'static str,
        name: String,
        action: impl Fn(&mut Workspace, &str) -> Result<(), SessionError> + 'static,
    ) -> Self {
        Self { title, verb, name, action: Box::new(action), failure: None }
    }
}

impl Dialog for AskName {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        widgets::focused_text(ui, &mut self.name, "New name");
        failure(ui, self.failure.as_ref());
        match (buttons(ui, &[self.verb, "Cancel"]), editor.workspace_mut()) {
            (Some(0), Some(workspace)) => {
                self.failure = (self.action)(workspace, self.name.trim()).err().map(|error| format!("{error:#}"));
                self.failure.is_some()
            }
            (pressed, _) => pressed.is_none(),
        }
    }
}
