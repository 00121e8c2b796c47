//! A game that is a macOS app. Its pack is a file of its own, since a Mach-O program with bytes after it cannot be signed.

use std::{env, ffi::OsString, fs, io, path::PathBuf};

/// `Contents/Resources/game.pack` if this program is in an app's `Contents/MacOS`, and otherwise the program itself.
pub fn file_with_pack() -> io::Result<PathBuf> {
    let program = env::current_exe()?;
    // macOS gives the path that the program was started by, which may be a link.
    let real = fs::canonicalize(&program).unwrap_or_else(|_| program.clone());
    let folder = real.parent().filter(|folder| folder.ends_with("Contents/MacOS"));
    let pack = folder.map(|folder| folder.with_file_name("Resources").join("game.pack"));
    Ok(pack.filter(|pack| pack.is_file()).unwrap_or(program))
}

/// The command line, without the process serial number that the Finder may add when it first opens an app.
pub fn arguments() -> impl Iterator<Item = OsString> {
    env::args_os().filter(|argument| !argument.as_encoded_bytes().starts_with(b"-psn_"))
}
