//! Records the last seconds of play as a GIF.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{RichText, Ui};
use ledge_engine::{
    gpu::{FORMAT, Gpu, Renderer},
    log::Level,
    schema::Range,
};
use ledge_tools::{
    disk::write_file,
    jobs::{Job, Progress},
    session::Session,
    time::{Excerpt, record_gif},
};

use super::{PathField, PathKind, buttons};
use crate::{
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow},
};

const SECONDS: Range = Range { min: 1.0, max: 60.0, whole: true };

/// Asks how much to record and where to, and shows the progress.
pub struct RecordGif {
    seconds: f64,
    with_ghost: bool,
    folder: PathField,
    job: Job<Result<PathBuf>>,
    failure: Option<String>,
}

impl RecordGif {
    /// Offers the folder that holds the project's, since a GIF is no part of the game.
    pub fn new(session: &Session) -> Self {
        let mut folder = PathField::default();
        let project = session.document().folder().and_then(|project| std::path::absolute(project).ok());
        folder.set(project.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")));
        Self { seconds: 6.0, with_ghost: false, folder, job: Job::default(), failure: None }
    }

    fn start(&mut self, session: &Session) {
        let Some(history) = session.history() else { return };
        let first = history.cursor().saturating_sub(history.world().ticks(self.seconds).into());
        let (excerpt, with_ghost) = (history.excerpt(first, history.cursor()), self.with_ghost);
        let (folder, name) = (self.folder.path(), session.content().project.file_name());
        self.failure = (!folder.is_dir()).then(|| format!("There is no folder {}.", folder.display()));
        if self.failure.is_none() {
            self.job = session.jobs.start("Recording a GIF", move |progress| {
                let bytes = draw_and_encode(&excerpt, with_ghost, progress)?;
                let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.gif")));
                let path = paths.find(|path| !path.exists()).unwrap_or_default();
                write_file(&path, &bytes)?;
                Ok(path)
            });
        }
    }
}

fn draw_and_encode(excerpt: &Excerpt, with_ghost: bool, progress: &Progress) -> Result<Vec<u8>> {
    let gpu = Gpu::headless()?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, FORMAT);
    Ok(record_gif(excerpt, with_ghost, progress, |list, size| renderer.photograph(list, size))?)
}

impl Dialog for RecordGif {
    fn title(&self) -> &str {
        "Record a GIF"
    }

    fn help(&self) -> Option<&'static str> {
        Some("time-tools#recording-a-gif")
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(session) = editor.workspace_mut().map(|workspace| &mut workspace.session) else { return false };
        match self.job.poll() {
            Some(Ok(path)) => {
                session.messages.say(Level::Info, format!("The GIF is {}", path.display()));
                return false;
            }
            Some(Err(error)) => self.failure = Some(format!("{error:#}")),
            None => {}
        }
        if self.job.is_running() {
            ui.add(egui::ProgressBar::new(self.job.progress().fraction().unwrap_or(0.0)).show_percentage());
            ui.ctx().request_repaint_after_secs(0.1);
            return !ui.button("Cancel").clicked();
        }
        ui.weak("It shows what the player saw, up to the moment that the timeline is at.");
        widgets::row(ui, RichText::new("Seconds"), "", |ui, label| {
            ui.add(widgets::number(ui, &mut self.seconds, SECONDS, 20.0)).labelled_by(label.id);
        });
        ui.checkbox(&mut self.with_ghost, "With the ghost")
            .on_hover_text("Faint copies of the player show where it has been and where it is going.");
        self.folder.show(ui, PathKind::Folder);
        failure(ui, self.failure.as_ref());
        let pressed = buttons(ui, &["Record", "Cancel"]);
        if pressed == Some(0) {
            self.start(session);
        }
        pressed != Some(1)
    }

    fn take_path(&mut self, path: &Path) {
        self.folder.set(path);
    }
}
