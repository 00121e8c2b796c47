//! Names that differ only in case, which Windows and macOS take for one file.

use std::{collections::BTreeSet, fs, io, path::Path};

use super::{FileChange, folded, is_same_name, with_folders};

/// How the disk spells the last part of a path, if that is in another case. Where case matters, it never is.
fn other_spelling(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str().filter(|_| path.exists())?;
    let entries = fs::read_dir(path.parent()?).ok()?.flatten();
    let key = folded(name);
    let mut alike: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|other| folded(other) == key).collect();
    if alike.iter().any(|other| is_same_name(other, name)) { None } else { alike.pop() }
}

/// Whether a path leads to a file only because the system ignores the case of some part of it.
fn is_spelt_otherwise(project: &Path, path: &str) -> bool {
    with_folders(path).any(|part| other_spelling(&project.join(part)).is_some())
}

/// For each change, whether it writes a file that another change removes under its old spelling.
pub(super) fn find_respelt(project: &Path, changes: &[FileChange]) -> Vec<bool> {
    let removed = changes.iter().filter(|(_, bytes)| bytes.is_none());
    let removed: BTreeSet<String> = removed.map(|(path, _)| folded(path)).collect();
    let is_respelt = |(path, bytes): &FileChange| {
        bytes.is_some() && removed.contains(&folded(path)) && is_spelt_otherwise(project, path)
    };
    changes.iter().map(is_respelt).collect()
}

/// Renames the folders above these files, where the disk has them in another case.
pub(super) fn respell_folders<'a>(project: &Path, paths: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let parents = paths.filter_map(|path| Some(path.rsplit_once('/')?.0));
    for folder in parents.flat_map(with_folders).collect::<BTreeSet<_>>() {
        let folder = project.join(folder);
        if let Some(old) = other_spelling(&folder) {
            // Some drives take a change of case alone for no change. The name between is not hidden, so that nothing
            // seems lost after a crash.
            let (between, old) = (folder.with_file_name(format!("{old} (being renamed)")), folder.with_file_name(old));
            fs::rename(&old, &between)?;
            fs::rename(&between, folder).inspect_err(|_| _ = fs::rename(&between, old))?;
        }
    }
    Ok(())
}
