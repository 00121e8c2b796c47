//! What dialogs and commands know of the editor's window.

use std::{
    io,
    path::{Path, PathBuf},
};

use egui::{Context, Ui};
use ledge_engine::{Registry, project::SaveError};

use super::{Command, Workspace};
use crate::{help::Topic, view::Canvas};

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

/// The editor's window, which may have no project open.
pub trait EditorWindow {
    /// The open project.
    fn workspace(&self) -> Option<&Workspace>;

    /// The open project.
    fn workspace_mut(&mut self) -> Option<&mut Workspace>;

    /// The components that it knows.
    fn registry(&self) -> &Registry;

    /// Somewhere to draw a world, unless there is no GPU.
    fn canvas(&self) -> Option<Canvas>;

    /// Every command.
    fn commands(&self) -> Vec<Command>;

    /// Puts a dialog on top, unless it is up already.
    fn open_dialog(&mut self, dialog: Box<dyn Dialog>);

    /// Opens the manual in the browser.
    fn show_help(&mut self, topic: Topic);

    /// Saves, and tells whether nothing is left unsaved. If the user can clear what stopped it, they are asked.
    fn save(&mut self) -> bool;

    /// Saves the whole project in another folder, and goes on working there.
    fn save_in(&mut self, ctx: &Context, folder: &Path) -> Result<(), SaveError>;

    /// Writes the copy of unsaved work that outlives the editor, and waits for it.
    fn keep_work_now(&mut self) -> io::Result<()>;

    /// Leaves the project, after asking what to do with any unsaved changes.
    fn leave(&mut self, ctx: &Context, leaving: Leaving);

    /// Leaves the project and any unsaved changes, unless what was to be opened in its place cannot be.
    fn leave_now(&mut self, ctx: &Context, leaving: &Leaving);
}

/// A modal dialog.
pub trait Dialog {
    /// Its heading, which also tells it from others.
    fn title(&self) -> &str;

    /// Shows its content, and tells whether it stays open.
    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool;

    /// Where the manual explains it.
    fn help(&self) -> Option<Topic> {
        None
    }

    /// How wide it is.
    fn width(&self) -> f32 {
        440.0
    }

    /// Whether Escape closes it.
    fn can_be_dismissed(&self) -> bool {
        true
    }

    /// Takes a file or folder that was dropped on the window.
    fn take_path(&mut self, _: &Path) {}
}
