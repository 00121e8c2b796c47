//! Dialogs that need a path. It can always be typed or dropped, since the system's own dialog may never answer.

use std::path::{Path, PathBuf};

use egui::Ui;
use ledge_engine::Document;
use ledge_tools::templates::{Sample, Template, unused_folder, usual_projects_folder};

use super::buttons;
use crate::{
    job::{Job, JobOptions, repainting_jobs},
    widgets::{self, failure},
    workspace::{Dialog, EditorWindow, Leaving},
};

/// What kind of thing a path should name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
}

/// A path that can be typed, or chosen in the system's dialog.
#[derive(Default)]
pub struct PathField {
    text: String,
    browsing: Job<Option<PathBuf>>,
    came_back_empty: bool,
}

impl PathField {
    /// Replaces the text.
    pub fn set(&mut self, path: &Path) {
        self.text = path.display().to_string();
    }

    /// The path, without the quotes that file managers put round a copied one, and with `~` as the home folder.
    pub fn path(&self) -> PathBuf {
        let path = Path::new(self.text.trim().trim_matches(['"', '\'']));
        path.strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or_else(|| path.into(), |(inner, home)| home.join(inner))
    }

    /// Shows the field and its Browse button.
    pub fn show(&mut self, ui: &mut Ui, wanted: PathKind) {
        match self.browsing.poll() {
            Some(Some(path)) => *self = Self { text: path.display().to_string(), ..Self::default() },
            Some(None) => self.came_back_empty = true,
            None => {}
        }
        widgets::from_right(ui, |ui| {
            if ui.button("Browse…").clicked() {
                self.browsing = repainting_jobs(ui.ctx()).start(JobOptions::new("Browsing").hidden(), move |_| {
                    let dialog = rfd::AsyncFileDialog::new();
                    let chosen = if wanted == PathKind::File {
                        pollster::block_on(dialog.pick_file())
                    } else {
                        pollster::block_on(dialog.pick_folder())
                    };
                    chosen.map(|file| file.path().to_owned())
                });
            }
            widgets::focused_text(
                ui,
                &mut self.text,
                if wanted == PathKind::File { "Path of the file" } else { "Path of the folder" },
            );
        });
        if self.came_back_empty || self.browsing.is_running() {
            ui.weak("If no dialog comes up, type the path or drop it on this window.");
        }
    }
}

/// Asks for a project to open, or a file or folder to add.
pub struct AskPath {
    wanted: PathKind,
    adds: bool,
    field: PathField,
    failure: Option<String>,
}

impl AskPath {
    /// Asks for a project's folder.
    pub fn open_project() -> Self {
        Self { wanted: PathKind::Folder, adds: false, field: PathField::default(), failure: None }
    }

    /// Asks for a file to bring into the project.
    pub fn add_file() -> Self {
        Self { wanted: PathKind::File, ..Self::add_folder() }
    }

    /// Asks for a folder to bring into the project.
    pub fn add_folder() -> Self {
        Self { adds: true, ..Self::open_project() }
    }

    fn accept(&self, ui: &Ui, editor: &mut dyn EditorWindow) -> anyhow::Result<()> {
        let path = self.field.path();
        anyhow::ensure!(path != Path::new(""), "type a path, or press Browse");
        if let Some(workspace) = editor.workspace_mut().filter(|_| self.adds) {
            workspace.add_from_disk(&path)?;
        } else {
            Document::open(&path, editor.registry().clone())?;
            editor.leave(ui.ctx(), Leaving::Open(path));
        }
        Ok(())
    }
}

impl Dialog for AskPath {
    fn title(&self) -> &str {
        match self.wanted {
            PathKind::File => "Add an image, a sound, a script or a font",
            PathKind::Folder if self.adds => "Add a folder of images and sounds",
            PathKind::Folder => "Open a project",
        }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        self.field.show(ui, self.wanted);
        failure(ui, self.failure.as_ref());
        match buttons(ui, &[if self.adds { "Add" } else { "Open" }, "Cancel"]) {
            Some(0) => {
                self.failure = self.accept(ui, editor).err().map(|error| format!("{error:#}"));
                self.failure.is_some()
            }
            pressed => pressed.is_none(),
        }
    }

    fn take_path(&mut self, path: &Path) {
        self.field.set(path);
    }
}

/// Makes a project from a template, or as a copy of a sample.
pub struct NewProject {
    template: Template,
    sample: Option<Sample>,
    folder: PathField,
    failure: Option<String>,
}

impl NewProject {
    fn suggesting(name: &str, sample: Option<Sample>) -> Self {
        let mut folder = PathField::default();
        folder.set(&unused_folder(&usual_projects_folder(), name));
        Self { template: Template::Platformer, sample, folder, failure: None }
    }

    /// Offers the templates.
    pub fn from_template() -> Self {
        Self::suggesting("My game", None)
    }

    /// Offers to copy a sample. `failure` is why the last try failed.
    pub fn from_sample(sample: Sample, failure: Option<String>) -> Self {
        Self { failure, ..Self::suggesting(&sample.title(), Some(sample)) }
    }
}

impl Dialog for NewProject {
    fn title(&self) -> &str {
        if self.sample.is_some() { "Copy a sample" } else { "Make a project" }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        if self.sample.is_none() {
            ui.radio_value(
                &mut self.template,
                Template::Platformer,
                "Platformer: run, jump and dash, with the starter kit",
            );
            ui.radio_value(
                &mut self.template,
                Template::TopDown,
                "Top-down: walk in eight directions, with the starter kit",
            );
            ui.radio_value(&mut self.template, Template::Empty, "Empty: one scene with nothing in it");
        }
        ui.weak("The project is made in this folder, and takes its name.");
        self.folder.show(ui, PathKind::Folder);
        failure(ui, self.failure.as_ref());
        match buttons(ui, &["Create", "Cancel"]) {
            Some(0) => {
                let folder = self.folder.path();
                let made = self.sample.map_or_else(|| self.template.create(&folder), |sample| sample.copy_to(&folder));
                self.failure = made
                    .map(|()| editor.leave(ui.ctx(), Leaving::Open(folder)))
                    .err()
                    .map(|error| format!("{error:#}"));
                self.failure.is_some()
            }
            pressed => pressed.is_none(),
        }
    }

    fn take_path(&mut self, path: &Path) {
        self.folder.set(path);
    }
}
