//! Why a project could not be made.

use std::{io, path::PathBuf};

use ledge_engine::project::{NameError, Problem};

use crate::disk::WriteError;

/// Why a project could not be made.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum TemplateError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("give a folder to make the project in")]
    NoFolder,
    #[error("{} already holds a project", .0.display())]
    HasProject(PathBuf),
    #[error("{} is in the way; choose an empty folder", .0.display())]
    InTheWay(PathBuf),
}
