//! One executable file: a runtime, and the pack after it.

use std::path::{Path, PathBuf};

use ledge_engine::project::pack;

use super::{ExportError, ensure_replaceable};
use crate::disk::write_file;

/// The subsystem of a Windows program that opens no console.
const WINDOWS_GUI: [u8; 2] = [2, 0];

/// Writes the program, and gives its path and its size.
pub fn write(mut program: Vec<u8>, packed: &[u8], out: &Path) -> Result<(PathBuf, usize), ExportError> {
    let mut path = out.to_owned();
    // Set here and not in the runtime's source, so that `ledge-runtime` itself can still print.
    if let Some(subsystem) = windows_subsystem(&mut program) {
        subsystem.copy_from_slice(&WINDOWS_GUI);
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe")) {
            path.add_extension("exe");
        }
    }
    ensure_replaceable(&path, |old| pack::find(old).is_some())?;
    program.extend_from_slice(packed);
    write_file(&path, &program)?;
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok((path, program.len()))
}

/// The field in a PE header that tells Windows whether to open a console.
fn windows_subsystem(program: &mut [u8]) -> Option<&mut [u8]> {
    let header = u32::from_le_bytes(*program.strip_prefix(b"MZ")?.get(0x3a..)?.first_chunk()?);
    let header = program.get_mut(header as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    header.get_mut(92..94)
}
