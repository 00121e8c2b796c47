//! File ▸ Import: shows what an import would do, takes the user's choices, and then does it as the command would.

mod choices;
mod preview;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use egui::{Context, ScrollArea, Ui};
use ledge_engine::log::Level;
use ledge_tools::import::{self, ImportError, NameTaken, Options, Plan};

use super::{PathField, PathKind, buttons};
use crate::{
    job::{Job, repainting_jobs},
    widgets::{self, failure},
    workspace::{Destination, Dialog, EditorWindow, Leaving, Workspace},
};
use choices::Form;
use preview::Preview;

/// Asks which file to import.
#[derive(Default)]
pub struct AskImport {
    field: PathField,
    failure: Option<String>,
}

impl Dialog for AskImport {
    fn title(&self) -> &str {
        "Import a map or a sprite"
    }

    fn help(&self) -> Option<&'static str> {
        Some("importing")
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        ui.weak("A Tiled map, an LDtk project, an Aseprite file or its exported JSON, or a CSV map.");
        self.field.show(ui, PathKind::File);
        failure(ui, self.failure.as_ref());
        match buttons(ui, &["Continue", "Cancel"]) {
            Some(0) if self.field.path().is_file() => editor.open_dialog(Box::new(Import::new(&self.field.path()))),
            Some(0) => self.failure = Some("There is no file at that path.".into()),
            pressed => return pressed.is_none(),
        }
        !self.field.path().is_file()
    }

    fn take_path(&mut self, path: &Path) {
        self.field.set(path);
    }
}

/// The project to import into, and the choices.
type ImportRequest = (PathBuf, Options);

/// Previews the import of one file.
pub struct Import {
    file: PathBuf,
    title: String,
    form: Form,
    /// Where to make a project, while none is open.
    folder: PathField,
    /// What was last asked of the job that plans, and its answer while that is awaited.
    asked: Option<ImportRequest>,
    awaited: Job<Result<Preview>>,
    preview: Option<Preview>,
    failure: Option<String>,
}

impl Import {
    /// Begins with the choices that the command would make.
    pub fn new(file: &Path) -> Self {
        let mut folder = PathField::default();
        folder.set(&std::env::home_dir().unwrap_or_default().join("Ledge").join(file.file_stem().unwrap_or_default()));
        let title = format!("Import {}", file.file_name().unwrap_or_default().display());
        Self {
            file: file.into(),
            title,
            form: Form::new(file),
            folder,
            asked: None,
            awaited: Job::default(),
            preview: None,
            failure: None,
        }
    }

    /// Whether a dropped file is one for this dialog.
    pub fn takes(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        path.is_file()
            && !path.ends_with(ledge_engine::project::PROJECT_FILE)
            && import::EXTENSIONS.iter().any(|known| extension == *known)
    }

    /// Plans in the background, since a large map takes longer than a frame, and again whenever a choice changes.
    fn update_preview(&mut self, ctx: &Context, request: ImportRequest, editor: &dyn EditorWindow) {
        match self.awaited.poll() {
            Some(Ok(preview)) => {
                // The form may have moved on, and must not be set back to the choices that this answers.
                if self.asked.as_ref() == Some(&request) {
                    self.form.follow(&preview.plan);
                }
                (self.preview, self.failure) = (Some(preview.in_place_of(self.preview.take())), None);
            }
            Some(Err(error)) => (self.preview, self.failure) = (None, Some(self.explain(&error))),
            None if self.awaited.is_running() => return,
            None => {}
        }
        if self.asked.as_ref() != Some(&request) {
            let (project, options) = request.clone();
            let (file, registry) = (self.file.clone(), editor.registry().clone());
            let jobs = editor.workspace().map_or_else(|| repainting_jobs(ctx), |open| open.session.jobs.clone());
            self.awaited = jobs.start("Reading the import", move |_| {
                Preview::new(import::plan(&file, &project, &options, &registry)?, registry)
            });
            self.asked = Some(request);
        }
    }

    /// An error in the dialog's words, where the command's would name its options.
    fn explain(&mut self, error: &anyhow::Error) -> String {
        if let Some(ImportError::NameTaken(_, NameTaken(path))) = error.downcast_ref() {
            self.form.may_replace = true;
            format!("The project already has {path}. Give another name, or choose to replace it.")
        } else if let Some(ImportError::AmbiguousZero(_)) = error.downcast_ref() {
            "The map has both 0 and cells that are blank or -1. Choose whether 0 is an empty cell or a tile.".into()
        } else {
            format!("{error:#}")
        }
    }

    /// Plans afresh, since saving, or another program, may have changed the project since the preview.
    fn accept(
        &mut self,
        ctx: &Context,
        (project, options): &ImportRequest,
        editor: &mut dyn EditorWindow,
    ) -> Result<()> {
        ensure!(!has_unsaved(editor) || editor.save(), "The project must be saved first, and could not be.");
        let plan = import::plan(&self.file, project, options, editor.registry())?;
        let shown = self.preview.as_ref().filter(|_| !self.awaited.is_running()).map(|preview| &preview.plan.left_out);
        if shown.is_some_and(|shown| plan.left_out.iter().any(|warning| !shown.contains(warning))) {
            self.awaited = Job::default();
            self.preview = Some(Preview::new(plan, editor.registry().clone())?.in_place_of(self.preview.take()));
            anyhow::bail!("The project has changed since this list was made. Read it again, then import.");
        }
        if let Some(Workspace { session, .. }) = editor.workspace_mut() {
            session.reload();
            session.try_edit(&self.title, plan.edits()?)?;
            // The next import merges with what is on the disk. If this fails, the changes are still there to save.
            ensure!(editor.save(), "It is imported, and could not be saved.");
        } else {
            plan.write()?;
            editor.leave(ctx, Leaving::Open(project.clone()));
        }
        if let Some(workspace) = editor.workspace_mut() {
            reveal(&plan, workspace);
        }
        Ok(())
    }

    fn summary(&self, ui: &mut Ui) {
        let Some(Preview { plan, .. }) = &self.preview else { return };
        if plan.report.is_update && !plan.options.overwrite {
            ui.label(
                "This file was imported before. What came from it is updated, and what was done in Ledge is kept.",
            );
        }
        if plan.left_out.is_empty() {
            ui.weak("Everything is carried over.");
            return;
        }
        ui.strong("Guessed, or not carried over as it was");
        ScrollArea::vertical().id_salt("left out").max_height(96.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for warning in &plan.left_out {
                ui.horizontal_top(|ui| {
                    ui.colored_label(
                        widgets::level_color(ui, Level::Warning),
                        widgets::level_icon(Level::Warning).unicode().to_string(),
                    );
                    ui.add(egui::Label::new(format!("{warning:.2000}")).wrap());
                });
            }
        });
    }
}

fn has_unsaved(editor: &dyn EditorWindow) -> bool {
    editor.workspace().is_some_and(|workspace| !workspace.session.document().unsaved().is_empty())
}

/// Shows what has just been imported.
fn reveal(Plan { report, left_out, .. }: &Plan, workspace: &mut Workspace) {
    let session = &mut workspace.session;
    left_out.iter().for_each(|warning| session.messages.say(Level::Warning, warning));
    session.messages.say(Level::Info, report.to_string().replace('\n', ". ") + ".");
    if let Some(scene) =
        report.scenes.first().filter(|_| report.scenes.iter().all(|scene| scene.name != session.scene_name()))
    {
        session.open_scene(&scene.name);
    }
    if let Some(prefab) = &report.prefab {
        workspace.go_to(Destination::Asset(prefab.clone()));
    }
}

impl Dialog for Import {
    fn title(&self) -> &str {
        &self.title
    }

    fn help(&self) -> Option<&'static str> {
        Some("importing")
    }

    fn width(&self) -> f32 {
        800.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let open = editor.workspace().and_then(|workspace| workspace.session.document().folder()).map(Path::to_owned);
        // The room that is left for the picture in the smallest window, and no more than it needs in a large one.
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(180.0, 340.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(470.0);
                preview::show(ui, self.preview.as_mut(), height, self.awaited.is_running(), editor);
            });
            ui.add_space(8.0);
            ScrollArea::vertical()
                .id_salt("choices")
                .max_height(height + 28.0)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    ui.vertical(|ui| {
                        if open.is_none() {
                            ui.strong("Folder of the new project");
                            self.folder.show(ui, PathKind::Folder);
                        }
                        self.form.show(ui);
                    });
                });
        });
        let request = (open.unwrap_or_else(|| self.folder.path()), self.form.options());
        self.update_preview(ui.ctx(), request.clone(), editor);
        self.summary(ui);
        failure(ui, self.failure.as_ref());
        // Enter also ends the typing of a number or a name, which should only bring the preview up to date.
        let is_ready = !self.awaited.is_running();
        match buttons(ui, &[if has_unsaved(editor) { "Save and import" } else { "Import" }, "Cancel"]) {
            Some(0) if is_ready || ui.input(|input| !input.key_pressed(egui::Key::Enter)) => {
                self.failure = self.accept(ui.ctx(), &request, editor).err().map(|error| self.explain(&error));
                self.failure.is_some()
            }
            pressed => pressed != Some(1),
        }
    }

    fn take_path(&mut self, path: &Path) {
        match path {
            _ if path.is_dir() => self.folder.set(path),
            _ if self.form.take_image(path) => {}
            _ => *self = Self { folder: std::mem::take(&mut self.folder), ..Self::new(path) },
        }
    }
}
