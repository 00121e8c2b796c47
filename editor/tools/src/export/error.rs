//! Why a game could not be exported.

use std::{io, path::PathBuf};

use ledge_engine::project::{Problem, pack};

use super::runtime::VERSION;
use crate::disk::WriteError;

/// Why a game could not be exported.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum ExportError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Pack(#[from] pack::Damaged),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Icon(#[from] image::ImageError),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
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
    #[error("there is no runtime at {}; install ledge-runtime as you did the editor", .0.display())]
    NoDesktopRuntime(PathBuf),
    #[error("there is no web runtime at {path}. Copy the folder ledge-web there from an archive of Ledge {VERSION}, or build it in Ledge's source folder with: ./run web \"{path}\"", path = .0.display())]
    NoWebRuntime(PathBuf),
    #[error("the runtime {} cannot be read: {cause}", file.display())]
    UnreadableRuntime { file: PathBuf, cause: io::Error },
    #[error("the web runtime's {} cannot be read: {cause}", file.display())]
    UnreadableWebFile { file: PathBuf, cause: io::Error },
    #[error("{} is not a runtime of Ledge {VERSION}", .0.display())]
    NotARuntime(PathBuf),
    #[error("{} is a runtime for another target", .0.display())]
    OtherTarget(PathBuf),
    #[error("{} was built from another engine than this editor, and might play the game differently; build it again{}", file.display(), if *is_for_web { ", with ./run web" } else { "" })]
    OtherEngine { file: PathBuf, is_for_web: bool },
    #[error("the preview cannot be served: {0}")]
    NoPreview(Box<dyn std::error::Error + Send + Sync>),
}
