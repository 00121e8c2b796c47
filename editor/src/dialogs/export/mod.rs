//! Exports the game, building a runtime first where one is needed.

mod result;
mod runtimes;

use std::path::{Path, PathBuf};

use egui::{Button, Context, Id, ScrollArea, Ui};
use ledge_engine::Document;
use ledge_tools::export::{ExportError, Exported, System, Target, export_with_progress};
use serde::{Deserialize, Serialize};

use super::{PathField, PathKind, buttons};
use crate::{
    job::{Job, Jobs},
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow},
};
use result::ExportResult;
use runtimes::{RuntimeBuild, RuntimeStates};

const TARGETS: [(Target, &str); 5] = [
    (Target::Windows, "Windows: one .exe file"),
    (Target::Linux, "Linux: one program"),
    (Target::Macos, "macOS: an app"),
    (Target::Web, "Web: a folder for any web server"),
    (Target::All, "All of them: a zip for each, named for itch.io"),
];

/// What was chosen last time.
#[derive(Clone, Serialize, Deserialize)]
struct Choices {
    target: Target,
    is_zipped: bool,
    folder: PathBuf,
    runtime: Option<PathBuf>,
}

/// How far a press of Export has come, before the export itself begins.
#[derive(Clone, Copy, Default, PartialEq)]
enum Request {
    #[default]
    None,
    Made,
    WaitingForBuild,
}

/// Asks what to make and where.
#[derive(Default)]
pub struct Export {
    target: Target,
    is_zipped: bool,
    folder: PathField,
    has_other_runtime: bool,
    runtime: PathField,
    runtimes: RuntimeStates,
    request: Request,
    job: Job<Result<Exported, ExportError>>,
    result: Option<ExportResult>,
    failures: Vec<String>,
}

impl Export {
    /// Begins with the choices of the last export.
    pub fn new(ctx: &Context) -> Self {
        let first = || Choices {
            target: System::HOST.target(),
            is_zipped: false,
            folder: std::env::home_dir().unwrap_or_default().join("Ledge").join("Exports"),
            runtime: None,
        };
        let Choices { target, is_zipped, folder, runtime } =
            ctx.data_mut(|data| data.get_persisted(Id::unique("export"))).unwrap_or_else(first);
        let mut dialog = Self { target, is_zipped, has_other_runtime: runtime.is_some(), ..Self::default() };
        dialog.folder.set(&folder);
        dialog.runtime.set(&runtime.unwrap_or_default());
        dialog.runtimes.refresh(ctx);
        dialog
    }

    /// The name of what is made. There is none for all systems, whose zips go straight into the folder.
    fn file_name(&self, document: &Document) -> Option<String> {
        let game = document.content().project.file_name();
        let &[system] = self.target.systems() else { return None };
        Some(match system {
            _ if self.is_zipped => system.archive_name(&game),
            System::Windows => game + ".exe",
            System::Linux => game,
            System::Macos => game + ".app",
            System::Web => game + " web",
        })
    }

    fn other_runtime(&self) -> Option<PathBuf> {
        (self.has_other_runtime && self.target != Target::All).then(|| self.runtime.path())
    }

    /// The systems whose runtimes are taken from beside the editor.
    fn installed_systems(&self) -> &'static [System] {
        if self.other_runtime().is_some() { &[] } else { self.target.systems() }
    }

    fn ask(&mut self, ui: &mut Ui, document: &Document) {
        for (target, label) in TARGETS {
            ui.horizontal(|ui| {
                if ui.radio_value(&mut self.target, target, label).changed() {
                    self.result = None;
                    self.failures.clear();
                }
                self.runtimes.show_in_brief(ui, target);
            });
        }
        ui.separator();
        let made = self.file_name(document).map_or("The zips are".into(), |name| format!("“{name}” is"));
        ui.weak(format!("{made} made in this folder, with your unsaved edits."));
        self.folder.show(ui, PathKind::Folder);
        if self.target != Target::All {
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.is_zipped, "In a zip")
                    .on_hover_text("As itch.io takes it. A zip also keeps a Linux or macOS game marked as a program.");
                ui.checkbox(&mut self.has_other_runtime, "Use another runtime")
                    .on_hover_text("One that is not beside the editor, such as one with your own Rust components.");
            });
            if self.has_other_runtime {
                self.runtime.show(ui, if self.target == Target::Web { PathKind::Folder } else { PathKind::File });
            }
        }
    }

    fn request_export(&mut self, ctx: &Context) {
        self.result = None;
        self.failures.clear();
        if !self.folder.path().is_absolute() {
            self.failures.push("type the folder's whole path, or press Browse".into());
            return;
        }
        // A runtime may have been copied in, or its source changed, since the dialog opened.
        self.runtimes.refresh(ctx);
        self.request = Request::Made;
        let (target, is_zipped) = (self.target, self.is_zipped);
        let choices = Choices { target, is_zipped, folder: self.folder.path(), runtime: self.other_runtime() };
        ctx.data_mut(|data| data.insert_persisted(Id::unique("export"), choices));
    }

    /// Takes a request through the building of its runtimes to the start of the export.
    fn advance(&mut self, ctx: &Context, document: &Document, jobs: &Jobs, build: &mut RuntimeBuild) {
        if let Some(errors) = build.poll() {
            self.runtimes.refresh(ctx);
            let is_cancelled = errors.iter().any(|error| matches!(error, ExportError::Cancelled));
            // An export for all goes on without a system whose build has failed.
            let gives_up = is_cancelled || !errors.is_empty() && self.target != Target::All;
            if gives_up && self.request == Request::WaitingForBuild {
                self.request = Request::None;
            }
            self.failures.extend(errors.iter().map(ToString::to_string));
        }
        let is_known = self.runtimes.poll();
        let to_build = self.runtimes.to_build(self.installed_systems());
        match self.request {
            Request::None => {}
            _ if !is_known => {}
            _ if build.is_running() && !to_build.is_empty() => {}
            Request::Made if !to_build.is_empty() => {
                build.start(jobs, to_build);
                self.request = Request::WaitingForBuild;
            }
            Request::Made | Request::WaitingForBuild => self.start_export(document, jobs),
        }
    }

    fn start_export(&mut self, document: &Document, jobs: &Jobs) {
        let mut out = self.folder.path();
        out.extend(self.file_name(document));
        let (document, target, runtime) = (document.clone(), self.target, self.other_runtime());
        self.request = Request::None;
        self.job = jobs.start("Exporting", move |progress| {
            export_with_progress(&document, target, &out, runtime.as_deref(), progress)
        });
    }

    fn is_busy(&self) -> bool {
        self.request != Request::None || self.job.is_running()
    }

    fn show_outcome(&mut self, ui: &mut Ui) {
        match self.job.poll() {
            Some(Ok(exported)) => self.result = Some(ExportResult::new(exported)),
            Some(Err(error)) => self.failures.push(error.to_string()),
            None => {}
        }
        if let Some(Err(error)) = self.result.as_mut().map(|result| result.show(ui)) {
            self.failures = vec![format!("{error:#}")];
        }
        if self.job.is_running() {
            ui.horizontal(|ui| (ui.spinner(), ui.weak("Exporting…")));
        }
        if !self.failures.is_empty() {
            let list = ScrollArea::vertical().id_salt("failures").max_height(160.0);
            list.show(ui, |ui| self.failures.iter().for_each(|cause| failure(ui, Some(cause))));
        }
    }
}

impl Dialog for Export {
    fn title(&self) -> &str {
        "Export the game"
    }

    fn help(&self) -> Option<&'static str> {
        Some("shipping")
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(workspace) = editor.workspace_mut() else { return false };
        let (document, build) = (workspace.session.document(), workspace.states.get::<RuntimeBuild>());
        self.advance(ui.ctx(), document, &workspace.session.jobs, build);
        ui.add_enabled_ui(!self.is_busy(), |ui| self.ask(ui, document));
        if build.is_running() {
            if build.show(ui) {
                self.request = Request::None;
            }
        } else if !self.job.is_running() && self.result.is_none() && self.failures.is_empty() {
            self.runtimes.explain(ui, self.installed_systems());
        }
        self.show_outcome(ui);

        if self.is_busy() {
            // Not the usual row of buttons, whose first is pressed by Enter.
            let label = if self.job.is_running() { "Cancel" } else { "Close" };
            let is_pressed =
                widgets::from_right(ui, |ui| ui.add(Button::new(label).min_size([76.0, 24.0].into())).clicked());
            if is_pressed {
                self.job.progress().cancel();
            }
            return !is_pressed || self.job.is_running();
        }
        let has_to_build = !self.runtimes.to_build(self.installed_systems()).is_empty();
        let pressed = buttons(ui, &[if has_to_build { "Build and export" } else { "Export" }, "Close"]);
        if pressed == Some(0) {
            self.request_export(ui.ctx());
        }
        pressed != Some(1)
    }

    fn take_path(&mut self, path: &Path) {
        self.has_other_runtime |= path.is_file();
        if path.is_file() { &mut self.runtime } else { &mut self.folder }.set(path);
    }
}
