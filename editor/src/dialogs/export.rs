//! Exports the game, and offers to run the result.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result};
use egui::{Context, Id, ScrollArea, Ui};
use ledge_engine::Document;
use ledge_tools::export::{ExportError, Exported, Preview, Target, export_with_progress};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use super::{PathField, PathKind, buttons};
use crate::{
    job::{Job, Jobs},
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow},
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Output {
    #[default]
    Program,
    Folder,
    Zip,
}

/// What was chosen last time: the shape, the folder, and another runtime.
type Choices = (Output, PathBuf, Option<PathBuf>);

/// Asks what to make and where.
#[derive(Default)]
pub struct Export {
    shape: Output,
    folder: PathField,
    has_other_runtime: bool,
    runtime: PathField,
    job: Job<Result<Exported, ExportError>>,
    made: Option<Exported>,
    preview: Option<Preview>,
    failure: Option<String>,
}

impl Export {
    /// Begins with the choices of the last export.
    pub fn new(ctx: &Context) -> Self {
        let first = || (Output::Program, std::env::home_dir().unwrap_or_default().join("Ledge").join("Exports"), None);
        let (shape, folder, runtime): Choices =
            ctx.data_mut(|data| data.get_persisted(Id::unique("export"))).unwrap_or_else(first);
        let mut dialog = Self { shape, has_other_runtime: runtime.is_some(), ..Self::default() };
        dialog.folder.set(&folder);
        dialog.runtime.set(&runtime.unwrap_or_default());
        dialog
    }

    fn file_name(&self, document: &Document) -> String {
        document.content().project.file_name() + ["", " web", " web.zip"][self.shape as usize]
    }

    fn ask(&mut self, ui: &mut Ui, document: &Document) {
        ui.radio_value(&mut self.shape, Output::Program, "Desktop: one program that holds the whole game");
        ui.radio_value(&mut self.shape, Output::Folder, "Web: a folder for any web server");
        ui.radio_value(&mut self.shape, Output::Zip, "Web: a zip to upload to itch.io");
        ui.weak(format!("“{}” is made in this folder, with your unsaved edits.", self.file_name(document)));
        self.folder.show(ui, PathKind::Folder);
        ui.checkbox(&mut self.has_other_runtime, "Use another runtime")
            .on_hover_text("One that was built for another system, or with your own Rust components.");
        if self.has_other_runtime {
            self.runtime.show(ui, if self.shape == Output::Program { PathKind::File } else { PathKind::Folder });
        }
    }

    fn start(&mut self, ctx: &Context, document: &Document, jobs: &Jobs) {
        let (folder, runtime) = (self.folder.path(), self.has_other_runtime.then(|| self.runtime.path()));
        (self.made, self.preview) = (None, None);
        self.failure = (!folder.is_absolute()).then(|| "type the folder's whole path, or press Browse".into());
        if self.failure.is_none() {
            let (document, out) = (document.clone(), folder.join(self.file_name(document)));
            let target = if self.shape == Output::Program { Target::Desktop } else { Target::Web };
            let choices: Choices = (self.shape, folder, runtime.clone());
            ctx.data_mut(|data| data.insert_persisted(Id::unique("export"), choices));
            self.job = jobs.start("Exporting", move |progress| {
                export_with_progress(&document, target, &out, runtime.as_deref(), progress)
            });
        }
    }

    fn show_result(&mut self, ui: &mut Ui) -> Result<()> {
        let Some(made) = &self.made else { return Ok(()) };
        ui.separator();
        ui.label(made.to_string());
        ScrollArea::vertical().id_salt("warnings").max_height(120.0).show(ui, |ui| {
            made.warnings
                .iter()
                .for_each(|problem| _ = ui.colored_label(ui.visuals().warn_fg_color, problem.to_string()));
        });
        let (runs, reveals) = ui
            .horizontal(|ui| {
                let run = widgets::action(ui, Icon::Play, if made.site.is_some() { "Preview" } else { "Run" });
                (run.clicked(), widgets::action(ui, Icon::FolderOpen, "Show the folder").clicked())
            })
            .inner;
        if let Some(preview) = &self.preview {
            ui.weak("Until this is closed, the game is served to this computer at");
            ui.label(&preview.url);
        }
        match &made.site {
            _ if reveals => open::that_detached(made.path.parent().unwrap_or(&made.path))
                .context("no program could be started to show the folder"),
            _ if !runs => Ok(()),
            Some(site) => {
                let preview = self.preview.take().map_or_else(|| Preview::start(site.clone()), Ok)?;
                open::that_detached(&self.preview.insert(preview).url)
                    .context("no browser could be started; copy the address into one")
            }
            None => {
                let mut game = Command::new(&made.path).spawn().context("the game does not run on this system")?;
                std::thread::spawn(move || game.wait());
                Ok(())
            }
        }
    }
}

impl Dialog for Export {
    fn title(&self) -> &str {
        "Export the game"
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(session) = editor.workspace().map(|workspace| &workspace.session) else { return false };
        let document = session.document();
        self.ask(ui, document);
        let finished = self.job.poll().transpose().map(|made| self.made = made.or(self.made.take()));
        if let Err(error) = finished.map_err(Into::into).and_then(|()| self.show_result(ui)) {
            self.failure = Some(format!("{error:#}"));
        }
        if self.job.is_running() {
            ui.horizontal(|ui| (ui.spinner(), ui.weak("Exporting…")));
        }
        if self.failure.is_some() {
            ScrollArea::vertical().max_height(160.0).show(ui, |ui| failure(ui, self.failure.as_ref()));
        }
        let pressed = buttons(ui, &["Export", if self.job.is_running() { "Cancel" } else { "Close" }]);
        if pressed == Some(0) && !self.job.is_running() {
            self.start(ui.ctx(), document, &session.jobs);
        } else if pressed == Some(1) && self.job.is_running() {
            self.job.progress().cancel();
            return true;
        }
        pressed != Some(1)
    }

    fn take_path(&mut self, path: &Path) {
        self.has_other_runtime |= path.is_file();
        if path.is_file() { &mut self.runtime } else { &mut self.folder }.set(path);
    }
}
