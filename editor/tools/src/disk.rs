//! Writing files outside a project's own saving.

use std::{
    io,
    path::{Path, PathBuf},
};

use ledge_engine::project::write_atomically;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    write_atomically(path, bytes).map_err(|cause| WriteError { path: path.into(), cause })
}
