//! Zip archives of exported games.

use std::{
    io::{Cursor, Read, Write},
    path::Path,
};

use ledge_engine::project::pack;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{ExportError, ensure_replaceable};
use crate::disk::write_file;

/// One file of an exported game.
pub struct Entry {
    /// Its path from the top of the game, with `/` between the parts.
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl Entry {
    pub fn file(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes, is_program: false }
    }

    pub fn program(name: &str, bytes: Vec<u8>) -> Self {
        Self { is_program: true, ..Self::file(name, bytes) }
    }
}

/// Whether a path ends in an extension, in any case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// The bytes of a zip. It has Unix's modes wherever it is made, so that an unpacked program can be started.
pub fn zip(entries: &[Entry]) -> Result<Vec<u8>, ExportError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        let mode = if entry.is_program { 0o755 } else { 0o644 };
        zip.start_file(&entry.name, SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(mode))?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Refuses a path that exists, unless it is a zip with an exported game in it.
pub fn ensure_replaceable_zip(path: &Path) -> Result<(), ExportError> {
    ensure_replaceable(path, |old| {
        let Ok(mut old) = ZipArchive::new(Cursor::new(old)) else { return false };
        (0..old.len()).any(|index| {
            let mut bytes = Vec::new();
            old.by_index(index).is_ok_and(|mut file| file.read_to_end(&mut bytes).is_ok())
                && pack::find(&bytes).is_some()
        })
    })
}

/// Writes a zip, and gives its size.
pub fn write(path: &Path, entries: &[Entry]) -> Result<usize, ExportError> {
    ensure_replaceable_zip(path)?;
    let bytes = zip(entries)?;
    write_file(path, &bytes)?;
    Ok(bytes.len())
}
