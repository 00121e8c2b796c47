//! What an export tells its user.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use ledge_engine::project::Problem;

use super::{ExportError, Site, System};

/// How many of the files that were left out are named.
const MAX_NAMED: usize = 20;

/// What an export has made.
#[derive(Debug, Default)]
pub struct Exported {
    /// The file or the folder.
    pub path: PathBuf,
    /// Its size.
    pub bytes: usize,
    /// What was not as it should be, and did not stop the export.
    pub warnings: Vec<Problem>,
    /// The images, sounds and scripts that the game does not use.
    pub left_out: Vec<String>,
    /// A web game's files, for a [`Preview`](super::Preview).
    pub site: Option<Site>,
    /// The program to start, if the game is for this computer's system and is not in a zip.
    pub program: Option<PathBuf>,
    /// Whether a program was written to a file system that cannot mark it as one, as a Linux game is on Windows.
    pub lacks_executable_bit: bool,
    /// In an export for all systems, each zip and its size.
    pub archives: Vec<(PathBuf, usize)>,
    /// In an export for all systems, those that got no zip.
    pub skipped: Vec<Skipped>,
}

/// A system that was left out of an export for all.
#[derive(Debug)]
pub struct Skipped {
    /// Which one.
    pub system: System,
    /// Why.
    pub cause: ExportError,
    /// Its zip from an earlier export, which should not be uploaded with the new ones.
    pub older_archive: Option<PathBuf>,
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let made = |path: &Path, bytes: usize| format!("Made {} ({:.1} MB)", path.display(), bytes as f64 / 1e6);
        let mut lines: Vec<_> = self.archives.iter().map(|(path, bytes)| made(path, *bytes)).collect();
        if lines.is_empty() {
            lines.push(made(&self.path, self.bytes));
        }
        if self.lacks_executable_bit {
            lines.push("Windows cannot mark it as a program. For players, export it as a zip, which can".into());
        }
        if !self.left_out.is_empty() {
            let (shown, rest) = self.left_out.split_at(self.left_out.len().min(MAX_NAMED));
            let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            lines.push(format!("Left out, as nothing in the game names them: {}{others}", shown.join(", ")));
        }
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Skipped {}: {}", self.system, self.cause)?;
        if let Some(path) = &self.older_archive {
            write!(f, "\n{} is still that of an earlier export", path.display())?;
        }
        Ok(())
    }
}
