//! Opening, saving and leaving projects without losing work.

use std::path::Path;

use egui::{Context, ViewportCommand};
use ledge_engine::{Document, log::Level, project::PROJECT_FILE};

use super::{Editor, watch::Watch};
use crate::{
    Workspace,
    dialogs::{Conflict, Import, Leaving, Restore, Unsaved},
    panels::Panel,
    session::Recovery,
    viewport::Viewport,
};

const MOST_RECENT: usize = 8;

impl Editor {
    /// Leaves the project, after asking what to do with any unsaved changes.
    pub fn leave(&mut self, ctx: &Context, leaving: Leaving) {
        match self.workspace.as_ref().map(|workspace| workspace.session.unsaved()).filter(|unsaved| !unsaved.is_empty())
        {
            Some(files) => self.open_dialog(Unsaved { files, leaving }),
            None => self.leave_now(ctx, &leaving),
        }
    }

    /// Leaves the project and any unsaved changes, unless what was to be opened in its place cannot be.
    pub(crate) fn leave_now(&mut self, ctx: &Context, leaving: &Leaving) {
        let next = if let Leaving::Open(folder) = leaving {
            Some(Document::open(folder, self.registry.clone()))
        } else {
            None
        };
        let next = match next.transpose() {
            Ok(next) => next,
            Err(problem) => return self.fail(problem.to_string()),
        };
        self.watch.take().iter_mut().for_each(Watch::discard);
        (self.workspace, self.failure) = (None, None);
        next.into_iter().for_each(|document| self.begin(ctx, document));
        if *leaving == Leaving::Quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn begin(&mut self, ctx: &Context, document: Document) {
        let folder = document.folder().map(Path::to_owned);
        let mut workspace = Workspace::new(document, Viewport::new(self.render_state.clone()));
        workspace.session.now_secs = ctx.input(|input| input.time);
        if let Some(folder) = folder {
            self.watch = Some(Watch::new(ctx, &folder, &mut workspace.session));
            if let Some(recovery) = self.data_folder.as_ref().map(|data| Recovery::new(data, &folder)) {
                match recovery.edits(workspace.session.document()) {
                    edits if edits.is_empty() => self.keep_work_in(recovery),
                    edits => self.open_dialog(Restore {
                        edits,
                        outdated: recovery.outdated(workspace.session.document()),
                        recovery,
                    }),
                }
            }
            self.preferences.recent.retain(|known| *known != folder && known.join(PROJECT_FILE).exists());
            self.preferences.recent.insert(0, folder);
            self.preferences.recent.truncate(MOST_RECENT);
        }
        workspace.show(Panel::Scene);
        self.workspace = Some(workspace);
    }

    /// Has unsaved work kept in this place from now on.
    pub(crate) fn keep_work_in(&mut self, recovery: Recovery) {
        self.watch.iter_mut().for_each(|watch| watch.recovery = Some(recovery.clone()));
    }

    /// Saves, and tells whether nothing is left unsaved.
    pub fn save(&mut self) -> bool {
        let Some(workspace) = &mut self.workspace else { return true };
        let conflicts = workspace.session.save();
        let is_saved = workspace.session.unsaved().is_empty();
        if !conflicts.is_empty() {
            self.open_dialog(Conflict { files: conflicts, then_save: true });
        } else if is_saved {
            self.watch.iter_mut().for_each(Watch::discard);
        }
        is_saved
    }

    /// Reports something that went wrong, where the user is looking.
    pub(crate) fn fail(&mut self, cause: String) {
        match &mut self.workspace {
            Some(workspace) => workspace.session.say(Level::Error, cause),
            None => self.failure = Some(cause),
        }
    }

    /// Takes a file or folder that was dropped on the window.
    pub fn drop_path(&mut self, ctx: &Context, path: &Path) {
        if let Some(dialog) = self.dialogs.last_mut() {
            dialog.take_path(path);
        } else if let Some(workspace) = self.workspace.as_mut().filter(|_| crate::time::suite::is_replay(path)) {
            workspace.open_replay(path).unwrap_or_else(|error| self.fail(format!("{error:#}")));
        } else if Import::takes(path) {
            self.open_dialog(Import::new(path));
        } else if let Some(workspace) =
            self.workspace.as_mut().filter(|_| !path.is_dir() && !path.ends_with(PROJECT_FILE))
        {
            match workspace.session.add_asset(path) {
                Ok(added) => workspace.reveal_asset(added),
                Err(error) => self.fail(format!("{error:#}")),
            }
        } else {
            self.leave(ctx, Leaving::Open(path.into()));
        }
    }
}
