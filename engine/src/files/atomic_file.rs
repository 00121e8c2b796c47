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

/// Windows replaces and removes no file that another program has open. A virus scanner or a search index has each new
/// file open for a moment, so this waits a second before it gives up.
#[cfg(windows)]
pub(super) fn wait_until_closed(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    // A running program refuses only the first.
    const WRITE_AND_DELETE: u32 = 0x4001_0000;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..50 {
        let opened = fs::File::options().access_mode(WRITE_AND_DELETE).open(path);
        if opened.err().and_then(|error| error.raw_os_error()) != Some(SHARING_VIOLATION) {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Err(io::Error::new(io::ErrorKind::ResourceBusy, "it is running, or open in another program"))
}

#[cfg(not(windows))]
pub(super) fn wait_until_closed(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Writes a file whole or not at all, making its folder if need be. A read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_read_only(path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    wait_until_closed(path)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // Replacing a link would cut the file off from whatever shares it.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}
