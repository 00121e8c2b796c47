//! Why something could not be done to a project.

use std::{io, path::PathBuf};

use ledge_engine::project::{NameError, Problem, SaveError};

/// Why something could not be done to a project.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum SessionError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}", .0.message().text)]
    EditRefused(Problem),
    #[error("{} cannot be read: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} cannot be made writable: {cause}")]
    StillReadOnly { path: String, cause: io::Error },
    #[error("the project has no folder")]
    NoFolder,
    #[error("{} is not an image, a sound, a script or a font", .0.display())]
    NotAnAsset(PathBuf),
    #[error("{} has no images, sounds, scripts or fonts", .0.display())]
    NoAssets(PathBuf),
    #[error("{} has more than 2 GB of images and sounds; add one of the folders in it", .0.display())]
    FolderTooLarge(PathBuf),
    #[error("{} is in the project already, or has the project in it", .0.display())]
    FolderOverlaps(PathBuf),
    #[error("it was cancelled")]
    Cancelled,
    #[error("{} {cause}", file.display())]
    BadAsset { file: PathBuf, cause: String },
    #[error("a stamp needs a name that no other stamp of its tileset has")]
    BadStampName,
    #[error("select some objects of this scene first")]
    NothingSelected,
    #[error("the selected objects must have the same parent")]
    DifferentParents,
    #[error("{0} would be another kind of file; keep the extension, and a scene's, prefab's or tileset's top folder")]
    OtherKindOfFile(String),
    #[error("{0} has an error, and cannot be moved until that is fixed")]
    BrokenFile(String),
    #[error("a prefab that is in every scene takes its name as its id, and {path} has the id {id:?} already")]
    SharedIdTaken { path: String, id: String },
    #[error("files have been added, renamed or deleted since the last save; save first, or use Duplicate scene")]
    FilesNotSettled,
}
