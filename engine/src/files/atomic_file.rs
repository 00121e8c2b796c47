//! Writes one file, whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// Whether a file is marked as read-only, or is not this user's to write.
/// Renaming another file over it would respect neither.
pub(super) fn is_read_only(path: &Path) -> bool {
    let is_denied = || {
        fs::File::options().write(true).open(path).is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };
    fs::metadata(path).is_ok_and(|file| file.is_file() && (file.permissions().readonly() || is_denied()))
}

/// Writes a file whole or not at all, making its folder if need be. A read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_read_only(path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // Replacing a link would cut the file off from whatever shares it.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}
