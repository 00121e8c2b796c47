//! Why a game could not be exported.

use std::{io, path::PathBuf};

use ledge_engine::project::{Problem, pack};

use super::{Skipped, System, runtime::VERSION};
use crate::disk::WriteError;

/// Why a game could not be exported.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum ExportError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Pack(#[from] pack::PackError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Icon(#[from] image::ImageError),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(
        "{0}\nThe web runtime compiles nothing, so the editor must know all that the game uses. Correct that, or export with the game's own editor if it comes from the game's Rust"
    )]
    UnknownOnWeb(String),
    #[error("the export was cancelled, and nothing was written")]
    Cancelled,
    #[error("give a path to export to")]
    NoPath,
    #[error("the game was not exported:{}", .0.iter().map(|fault| format!("\n{fault}")).collect::<String>())]
    Faults(Vec<Problem>),
    #[error("{} is in the way, and is not an exported game", .0.display())]
    FileInTheWay(PathBuf),
    #[error("{} is in the way, and is not part of an exported game", .0.display())]
    WebFileInTheWay(PathBuf),
    #[error("the editor cannot find its own folder: {0}")]
    NoEditorFolder(io::Error),
    #[error("there is no runtime for {system}; {remedy}")]
    NoRuntime { system: System, remedy: String },
    #[error("the runtime {} cannot be read: {cause}", file.display())]
    UnreadableRuntime { file: PathBuf, cause: io::Error },
    #[error("the web runtime's {} cannot be read: {cause}", file.display())]
    UnreadableWebFile { file: PathBuf, cause: io::Error },
    #[error("{} is not a runtime of Ledge {VERSION}", .0.display())]
    NotARuntime(PathBuf),
    #[error("{} is a runtime for {found}, not for {}", file.display(), either(wanted))]
    OtherSystem { file: PathBuf, found: System, wanted: Vec<System> },
    #[error("{} was built from another engine than this editor, and might play the game differently; {remedy}", file.display())]
    OtherEngine { file: PathBuf, remedy: String },
    #[error("the runtime {} cannot be given the game's name and icon: {cause}", file.display())]
    WindowsResources { file: PathBuf, cause: Box<dyn std::error::Error + Send + Sync> },
    #[error("one runtime cannot serve every system; put each beside the editor")]
    OneRuntimeForAll,
    #[error("the game was exported for no system:{}", .0.iter().map(|skipped| format!("\n{skipped}")).collect::<String>())]
    AllSkipped(Vec<Skipped>),
    #[error("{} cannot be started: {cause}", script.display())]
    BuildNotStarted { script: PathBuf, cause: io::Error },
    #[error("the runtime for {system} could not be built{}", output.iter().map(|line| format!("\n{line}")).collect::<String>())]
    BuildFailed { system: System, output: Vec<String> },
    #[error(
        "the engine's source has changed since this editor was built, so the new runtime does not match it; start the editor again with ./run"
    )]
    EditorOutOfDate,
    #[error("the preview cannot be served: {0}")]
    NoPreview(Box<dyn std::error::Error + Send + Sync>),
}

fn either(systems: &[System]) -> String {
    systems.iter().map(System::to_string).collect::<Vec<_>>().join(" or ")
}
