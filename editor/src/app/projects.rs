//! Opening, saving and leaving projects without losing work.

use std::{io, path::Path};

use egui::{Context, ViewportCommand};
use ledge_engine::{
    Document,
    log::Level,
    project::{PROJECT_FILE, SaveError},
};
use ledge_tools::session::Recovery;

use super::{Editor, watch::Watch};
use crate::{
    Workspace,
    dialogs::{Conflict, FolderGone, Import, Leaving, ReadOnly, Restore, Unsaved},
    panels::Panel,
    viewport::Viewport,
};

const MOST_RECENT: usize = 8;

impl Editor {
    /// Leaves the project, after asking what to do with any unsaved changes.
    pub fn leave(&mut self, ctx: &Context, leaving: Leaving) {
        if self.has_work_to_lose() {
            self.open_dialog(Unsaved { leaving });
        } else {
            self.leave_now(ctx, &leaving);
        }
    }

    /// Whether there are unsaved changes, or the editor may hold the only copy of the project.
    pub(crate) fn has_work_to_lose(&self) -> bool {
        self.workspace.as_ref().is_some_and(|Workspace { session, .. }| {
            !session.unsaved().is_empty() || session.document().check_folder().is_err()
        })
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
        self.keeper.discard();
        (self.workspace, self.watch, self.failure) = (None, None, None);
        next.into_iter().for_each(|document| self.begin(ctx, document));
        if *leaving == Leaving::Quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn begin(&mut self, ctx: &Context, document: Document) {
        let mut workspace = Workspace::new(document, Viewport::new(self.render_state.clone()));
        let session = &mut workspace.session;
        session.now_secs = ctx.input(|input| input.time);
        session.data_folder = self.data_folder.clone();
        let abandoned = self.data_folder.as_ref().map(|data| Recovery::abandoned(data, session.document()));
        if let Some(dialog) = Restore::first_of(abandoned.unwrap_or_default().into(), session) {
            self.open_dialog(dialog);
        }
        workspace.show(Panel::Scene);
        self.workspace = Some(workspace);
        self.follow_folder(ctx);
    }

    /// Watches the folder that the project is in now, keeps work for it, and lists it as the most recent.
    fn follow_folder(&mut self, ctx: &Context) {
        let Some(Workspace { session, .. }) = &mut self.workspace else { return };
        self.keeper.begin(session);
        let Some(folder) = session.document().folder().map(Path::to_owned) else { return };
        self.watch = Some(Watch::new(ctx, &folder, session));
        self.preferences.recent.retain(|known| *known != folder && known.join(PROJECT_FILE).exists());
        self.preferences.recent.insert(0, folder);
        self.preferences.recent.truncate(MOST_RECENT);
    }

    /// Writes the copy of unsaved work that outlives the editor, and waits for it.
    pub(crate) fn keep_work_now(&mut self) -> io::Result<()> {
        self.workspace.as_ref().map_or(Ok(()), |workspace| self.keeper.keep_now(&workspace.session))
    }

    /// From now on a panic on any thread keeps this editor's unsaved work, says so, and ends the program.
    pub fn keep_work_on_panic(&self) {
        self.keeper.keep_on_panic();
    }

    /// Saves, and tells whether nothing is left unsaved. If the user can clear what stopped it, they are asked.
    pub fn save(&mut self) -> bool {
        let Some(Workspace { session, .. }) = &mut self.workspace else { return true };
        match session.save() {
            None if session.unsaved().is_empty() => {
                self.keeper.discard();
                return true;
            }
            Some(SaveError::ChangedOnDisk(files)) => self.open_dialog(Conflict { files, then_save: true }),
            Some(SaveError::ReadOnly(files)) => self.open_dialog(ReadOnly { files, failure: None }),
            Some(SaveError::FolderGone(folder)) => {
                let dialog = FolderGone::new(folder, session.document());
                self.open_dialog(dialog);
            }
            _ => {}
        }
        false
    }

    /// Saves the whole project in another folder, and goes on working there.
    pub(crate) fn save_in(&mut self, ctx: &Context, folder: &Path) -> Result<(), SaveError> {
        if let Some(workspace) = &mut self.workspace {
            workspace.session.save_in(folder)?;
            self.follow_folder(ctx);
        }
        Ok(())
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
        } else if let Some(workspace) = self.workspace.as_mut().filter(|_| ledge_tools::time::suite::is_replay(path)) {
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
