//! Opening, saving and leaving projects without losing work.

use std::{io, path::Path};

use egui::{Context, ViewportCommand};
use ledge_engine::{
    Document, Registry,
    log::Level,
    project::{PROJECT_FILE, SaveError},
};
use ledge_tools::{session::Recovery, time::recordings};

use super::{Editor, watch::FolderWatcher};
use crate::{
    dialogs::{Conflict, FolderGone, Import, ReadOnly, Restore, Unsaved},
    help::Topic,
    view::{Canvas, Viewport},
    workspace::{Command, Destination, Dialog, EditorWindow, Leaving, Workspace},
};

const MAX_RECENT: usize = 8;

impl Editor {
    pub(super) fn begin(&mut self, ctx: &Context, document: Document) {
        let mut workspace = Workspace::new(document, Viewport::new(self.render_state.clone()));
        let session = &mut workspace.session;
        session.messages.now_secs = ctx.input(|input| input.time);
        session.jobs = crate::job::repainting_jobs(ctx);
        session.data_folder = self.data_folder.clone();
        session.restore_editor_state();
        let abandoned = self.data_folder.as_ref().map(|data| Recovery::abandoned(data, session.document()));
        if let Some(dialog) = Restore::first_of(abandoned.unwrap_or_default().into(), session) {
            self.open_dialog(Box::new(dialog));
        }
        workspace.checks = self.preferences.checks;
        workspace.go_to(Destination::Level);
        self.workspace = Some(workspace);
        self.follow_folder(ctx);
    }

    /// Watches the folder that the project is in now, keeps work for it, and lists it as the most recent.
    fn follow_folder(&mut self, ctx: &Context) {
        let Some(Workspace { session, .. }) = &mut self.workspace else { return };
        self.autosave.begin(session);
        let Some(folder) = session.document().folder().map(Path::to_owned) else { return };
        self.watch = Some(FolderWatcher::new(ctx, &folder, session));
        self.preferences.recent.retain(|known| *known != folder && known.join(PROJECT_FILE).exists());
        self.preferences.recent.insert(0, folder);
        self.preferences.recent.truncate(MAX_RECENT);
    }

    /// From now on a panic on any thread keeps this editor's unsaved work, says so, and ends the program.
    pub fn keep_work_on_panic(&self) {
        self.autosave.keep_on_panic();
    }

    /// Reports something that went wrong, where the user is looking.
    pub(crate) fn fail(&mut self, cause: String) {
        match &mut self.workspace {
            Some(workspace) => workspace.session.messages.say(Level::Error, cause),
            None => self.failure = Some(cause),
        }
    }

    /// Takes a file or folder that was dropped on the window.
    pub fn drop_path(&mut self, ctx: &Context, path: &Path) {
        if let Some(dialog) = self.dialogs.last_mut() {
            dialog.take_path(path);
        } else if let Some(workspace) = self.workspace.as_mut().filter(|_| ledge_tools::time::suite::is_replay(path)) {
            workspace.open_replay(path).unwrap_or_else(|error| self.fail(format!("{error:#}")));
        } else if let Some(workspace) = self.workspace.as_mut().filter(|_| recordings::holds_recordings(path)) {
            crate::playtest::players::open(workspace, path);
        } else if Import::takes(path) {
            self.open_dialog(Box::new(Import::new(path)));
        } else if let Some(workspace) =
            self.workspace.as_mut().filter(|_| !path.join(PROJECT_FILE).exists() && !path.ends_with(PROJECT_FILE))
        {
            if let Err(error) = workspace.add_from_disk(path) {
                self.fail(format!("{error:#}"));
            }
        } else {
            self.leave(ctx, Leaving::Open(path.into()));
        }
    }
}

impl EditorWindow for Editor {
    fn workspace(&self) -> Option<&Workspace> {
        self.workspace.as_ref()
    }

    fn workspace_mut(&mut self) -> Option<&mut Workspace> {
        self.workspace.as_mut()
    }

    fn commands(&self) -> Vec<Command> {
        super::all_commands().collect()
    }

    fn registry(&self) -> &Registry {
        &self.registry
    }

    fn canvas(&self) -> Option<Canvas> {
        self.render_state.clone().map(Canvas::new)
    }

    fn open_dialog(&mut self, dialog: Box<dyn Dialog>) {
        if self.dialogs.iter().all(|open| open.title() != dialog.title()) {
            self.dialogs.push(dialog);
        }
    }

    fn show_help(&mut self, topic: Topic) {
        match (self.help.open(topic), &mut self.workspace) {
            (Ok(url), Some(open)) => open.session.messages.say(Level::Info, format!("The manual is at {url}")),
            (Err(error), Some(open)) => open.session.messages.say(Level::Error, error.to_string()),
            (Ok(_), None) => {}
            (Err(error), None) => self.failure = Some(error.to_string()),
        }
    }

    fn save(&mut self) -> bool {
        let Some(Workspace { session, .. }) = &mut self.workspace else { return true };
        match session.save() {
            None if session.unsaved().is_empty() => {
                self.autosave.discard();
                return true;
            }
            Some(SaveError::ChangedOnDisk(files)) => self.open_dialog(Box::new(Conflict { files, then_save: true })),
            Some(SaveError::ReadOnly(files)) => self.open_dialog(Box::new(ReadOnly { files, failure: None })),
            Some(SaveError::FolderGone(folder)) => {
                let dialog = FolderGone::new(folder, session.document());
                self.open_dialog(Box::new(dialog));
            }
            _ => {}
        }
        false
    }

    fn save_in(&mut self, ctx: &Context, folder: &Path) -> Result<(), SaveError> {
        if let Some(workspace) = &mut self.workspace {
            workspace.session.save_in(folder)?;
            self.follow_folder(ctx);
        }
        Ok(())
    }

    fn keep_work_now(&mut self) -> io::Result<()> {
        self.workspace.as_ref().map_or(Ok(()), |workspace| self.autosave.keep_now(&workspace.session))
    }

    fn leave(&mut self, ctx: &Context, leaving: Leaving) {
        if self.workspace.as_ref().is_some_and(Workspace::has_work_to_lose) {
            self.open_dialog(Box::new(Unsaved { leaving }));
        } else {
            self.leave_now(ctx, &leaving);
        }
    }

    fn leave_now(&mut self, ctx: &Context, leaving: &Leaving) {
        let next = if let Leaving::Open(folder) = leaving {
            Some(Document::open(folder, self.registry.clone()))
        } else {
            None
        };
        let next = match next.transpose() {
            Ok(next) => next,
            Err(problem) => return self.fail(problem.to_string()),
        };
        self.autosave.discard();
        (self.workspace, self.watch, self.failure) = (None, None, None);
        if let Some(document) = next {
            self.begin(ctx, document);
        }
        if *leaving == Leaving::Quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
