//! Why a file could not be imported.

use std::path::{Path, PathBuf};

use ledge_engine::project::NameError;

use super::{AmbiguousZero, NameTaken};

/// Why a file could not be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The name that was asked for cannot be a file's.
    #[error(transparent)]
    Name(#[from] NameError),
    /// A scene of the project is in the way.
    #[error("{}: {}", .0.display(), .1)]
    NameTaken(PathBuf, NameTaken),
    /// The user must say what 0 means in this CSV map.
    #[error("{}: {AmbiguousZero}", .0.display())]
    AmbiguousZero(PathBuf),
    /// A file cannot be read, understood or written. The message names each place on the way to the fault.
    #[error("{0:#}")]
    BadFile(anyhow::Error),
}

impl ImportError {
    /// Tells the failures that the user can answer from faults in the file.
    pub(super) fn in_file(file: &Path, error: anyhow::Error) -> Self {
        match error.downcast::<NameTaken>() {
            Ok(taken) => Self::NameTaken(file.into(), taken),
            Err(error) if error.is::<AmbiguousZero>() => Self::AmbiguousZero(file.into()),
            Err(error) => Self::BadFile(error.context(file.display().to_string())),
        }
    }
}
