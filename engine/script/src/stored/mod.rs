//! Compiled scripts as bytes, which exported games carry in place of their text.
//!
//! The bytes are [`MAGIC`], a checksum of the rest, and [`StoredProgram`] in postcard's format. They name the natives
//! that they call, which are looked up again as they are loaded.

mod literal;
mod program;
mod verify;

use program::StoredProgram;
use xxhash_rust::xxh3::xxh3_64;

use crate::{error::LoadError, library::Library, link::link, program::Program};

/// No script's text begins so. The last byte is the version, which must change with the instructions or their tables.
const MAGIC: &[u8] = b"\0ledge-script\x01";

/// A program as bytes, without its warnings.
///
/// `None` if it uses a name that meant nothing when it was compiled. Such a script is better kept as text, since the
/// library that it finally runs with may know the name.
pub fn store(program: &Program) -> Option<Vec<u8>> {
    let body = postcard::to_extend(&StoredProgram::of(program)?, Vec::new()).ok()?;
    Some([MAGIC, &xxh3_64(&body).to_le_bytes(), &body].concat())
}

/// Whether bytes are a stored program of any version, rather than a script's text.
pub fn is_stored(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..MAGIC.len() - 1])
}

/// Reads what [`store`] has written. Whatever the bytes are, the program that they give is safe to run.
pub fn load(bytes: &[u8], library: &Library) -> Result<Program, LoadError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::OtherVersion)?;
    let (checksum, body) = rest.split_first_chunk().ok_or(LoadError::Damaged("it is cut short"))?;
    LoadError::unless(u64::from_le_bytes(*checksum) == xxh3_64(body), "its checksum is wrong")?;
    let stored: StoredProgram = postcard::from_bytes(body).map_err(|_| LoadError::Damaged("it cannot be decoded"))?;
    let (code, report) = stored.restore(library)?;
    verify::verify(&code)?;
    link(code, report).map_err(LoadError::Constant)
}
