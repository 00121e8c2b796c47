//! Finds the runtimes that belong to an editor, and knows how to get one that is missing.

use std::{
    env,
    path::{Path, PathBuf},
};

use super::{
    Builder, ExportError, Runtime, System,
    runtime::{VERSION, program_file},
};
use crate::jobs::Progress;

/// What the names of Ledge's own programs begin with.
const LEDGE: &str = "ledge";

/// Whether a game can be exported for a system.
#[derive(Debug)]
pub enum RuntimeState {
    /// Its runtime is there.
    Ready,
    /// Its runtime is missing or out of date, and can be built here.
    NeedsBuilding,
    /// Its runtime cannot be used or built here. The error says how to get one.
    Unavailable(ExportError),
}

/// The runtimes beside an editor. One called NAME or NAME-editor has `NAME-runtime` for its own system,
/// `NAME-runtime-SYSTEM` for others, and the folder `NAME-web`.
#[derive(Clone, Debug)]
pub struct InstalledRuntimes {
    folder: PathBuf,
    name: String,
    /// Set if the editor was built in a checkout of Ledge, and still lies there.
    builder: Option<Builder>,
}

impl InstalledRuntimes {
    /// Those of the program that is running.
    pub fn of_this_editor() -> Result<Self, ExportError> {
        Ok(Self::of_editor(&env::current_exe().and_then(dunce::canonicalize).map_err(ExportError::NoEditorFolder)?))
    }

    /// Those of the editor at a path.
    pub fn of_editor(editor: &Path) -> Self {
        let folder = editor.parent().unwrap_or(editor).to_owned();
        let name = editor.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches("-editor").to_owned();
        Self { builder: Builder::for_folder(&folder), folder, name }
    }

    /// Reads a system's runtime to tell whether it will do.
    pub fn state(&self, system: System) -> RuntimeState {
        if self.needs_building(system) {
            return RuntimeState::NeedsBuilding;
        }
        self.open(system).map_or_else(RuntimeState::Unavailable, |_| RuntimeState::Ready)
    }

    /// Whether a system's runtime is missing or out of date, and can be built here.
    pub fn needs_building(&self, system: System) -> bool {
        self.builder_for(system).is_some_and(|builder| {
            self.open(system).map_or(true, |runtime| builder.has_source_newer_than(&program_file(&runtime.path)))
        })
    }

    /// Builds a system's runtime, as the work of a job. With no `progress`, the build has this program's terminal.
    pub fn build(&self, system: System, progress: Option<&Progress>) -> Result<(), ExportError> {
        let Some(builder) = self.builder_for(system) else { return self.open(system).map(drop) };
        match progress {
            Some(progress) => builder.build(system, progress)?,
            None => builder.build_in_terminal(system)?,
        }
        match self.open(system) {
            Err(ExportError::OtherEngine { .. }) => Err(ExportError::EditorOutOfDate),
            opened => opened.map(drop),
        }
    }

    /// The first of a system's runtimes that will do, or what is wrong with the first that is there.
    pub(super) fn open(&self, system: System) -> Result<Runtime, ExportError> {
        let owner = self.owner(system);
        let mut first_error = None;
        for path in self.existing(owner, system) {
            match Runtime::open(&path, &[system]) {
                Ok(runtime) => return Ok(runtime),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(match first_error {
            None => ExportError::NoRuntime { system, remedy: self.remedy(system) },
            Some(ExportError::OtherEngine { file, .. }) if owner == LEDGE => {
                ExportError::OtherEngine { file, remedy: self.remedy(system) }
            }
            Some(error) => error,
        })
    }

    /// A game's own editor falls back on Ledge's runtimes, which do as long as it uses none of its own components.
    fn owner(&self, system: System) -> &str {
        if self.existing(&self.name, system).is_empty() { LEDGE } else { &self.name }
    }

    fn existing(&self, owner: &str, system: System) -> Vec<PathBuf> {
        let mut paths = vec![self.folder.join(file_name(owner, system))];
        if system == System::HOST {
            let plain = format!("{owner}-runtime{}", env::consts::EXE_SUFFIX);
            if owner != LEDGE {
                // Cargo builds this one along with the editor, so it has the game's newest code.
                paths.insert(0, self.folder.join(plain));
            } else if self.builder.is_some() {
                // The one that cargo has put beside the editor is several times too large for players.
                paths.push(self.folder.with_file_name("ship").join(plain));
            } else {
                // It also plays projects, and is larger for that.
                paths.push(self.folder.join(plain));
            }
        }
        paths.retain(|path| path.exists());
        paths
    }

    fn builder_for(&self, system: System) -> Option<&Builder> {
        self.builder.as_ref().filter(|builder| builder.can_build(system) && self.owner(system) == LEDGE)
    }

    /// How to get Ledge's runtime for a system.
    fn remedy(&self, system: System) -> String {
        let (folder, keyword, file) = (self.folder.display(), system.keyword(), file_name(LEDGE, system));
        let command = format!("./run runtime {keyword} \"{folder}\"");
        let from_archive = format!("copy {file} from a release archive of Ledge {VERSION} into \"{folder}\"");
        let source = "the source that this editor was built from";
        let is_in_checkout = self.builder.is_some();
        if self.builder_for(system).is_some() {
            format!("build it with: {command}")
        } else if !Builder::is_possible_on_this_system(system) {
            let there = format!("run `./run runtime {keyword}` on {system}, in {source}");
            format!("{from_archive}. Or {there}, and copy target/release/{file} to that folder")
        } else if is_in_checkout && system == System::HOST {
            "install Git for Windows, whose bash lets the editor build it. Or build it in Ledge's folder with: \
             cargo build --locked --profile ship --package ledge-runtime --no-default-features"
                .into()
        } else if is_in_checkout {
            format!("install Git for Windows, whose bash lets the editor build it. Or {from_archive}")
        } else if system == System::HOST {
            format!("install ledge-runtime as you did the editor. Or build it in {source}, with: {command}")
        } else {
            format!("{from_archive}. Or build it in {source}, with: {command}")
        }
    }
}

/// The name that `./run runtime` gives a runtime.
fn file_name(owner: &str, system: System) -> String {
    match system {
        System::Windows => format!("{owner}-runtime-windows.exe"),
        System::Linux | System::Macos => format!("{owner}-runtime-{}", system.keyword()),
        System::Web => format!("{owner}-web"),
    }
}
