//! A game for Windows, Linux or macOS. The first two are one file: a runtime, and the pack after it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_engine::{Content, project::pack};

use super::{
    ExportError, Exported, Runtime, System,
    archive::{self, Entry},
    ensure_replaceable, macos, windows,
};
use crate::disk::{WriteError, write_file};

/// Writes the program or the app, or a zip of it if the path ends in `.zip`.
pub fn write(runtime: Runtime, content: &Content, packed: &[u8], out: &Path) -> Result<Exported, ExportError> {
    if archive::is_zip(out) {
        let bytes = archive::write(out, &entries(runtime, content, packed)?)?;
        return Ok(Exported { path: out.into(), bytes, ..Exported::default() });
    }
    let system = runtime.system;
    let path = with_ending(out, system);
    let (program, bytes) = if system == System::Macos {
        let files = macos::app(runtime.program, content, packed)?;
        write_app(&path, &files)?;
        (path.join(macos::program_path(content)), files.iter().map(|file| file.bytes.len()).sum())
    } else {
        ensure_replaceable(&path, |old| pack::find(old).is_some())?;
        let bytes = one_file(runtime, content, packed)?;
        write_file(&path, &bytes)?;
        make_executable(&path)?;
        (path.clone(), bytes.len())
    };
    Ok(Exported {
        path,
        bytes,
        program: (system == System::HOST).then_some(program),
        lacks_executable_bit: System::HOST == System::Windows && system != System::Windows,
        ..Exported::default()
    })
}

/// The files as they go into a zip, under the game's name.
pub fn entries(runtime: Runtime, content: &Content, packed: &[u8]) -> Result<Vec<Entry>, ExportError> {
    let name = with_ending(content.project.file_name().as_ref(), runtime.system).display().to_string();
    if runtime.system != System::Macos {
        return Ok(vec![Entry::program(&name, one_file(runtime, content, packed)?)]);
    }
    let files = macos::app(runtime.program, content, packed)?;
    Ok(files.into_iter().map(|file| Entry { name: format!("{name}/{}", file.name), ..file }).collect())
}

/// Adds `.exe` or `.app`, unless the path has it.
fn with_ending(path: &Path, system: System) -> PathBuf {
    let ending = match system {
        System::Windows => "exe",
        System::Macos => "app",
        System::Linux | System::Web => return path.into(),
    };
    if archive::has_extension(path, ending) { path.into() } else { path.with_added_extension(ending) }
}

fn one_file(runtime: Runtime, content: &Content, packed: &[u8]) -> Result<Vec<u8>, ExportError> {
    let mut program = runtime.program;
    if runtime.system == System::Windows {
        program = windows::with_resources(program, content)
            .map_err(|cause| ExportError::WindowsResources { file: runtime.path, cause })?;
    }
    program.extend_from_slice(packed);
    Ok(program)
}

/// Writes an app whole or not at all. An earlier one is replaced whole too, as its signature would no longer hold.
fn write_app(path: &Path, files: &[Entry]) -> Result<(), ExportError> {
    let is_empty_folder = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    if path.exists() && !is_empty_folder && !path.join(macos::PACK).is_file() {
        return Err(ExportError::FileInTheWay(path.into()));
    }
    let cannot_write = |cause| WriteError::new(path, cause);
    let absolute = std::path::absolute(path).map_err(cannot_write)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    fs::create_dir_all(folder).map_err(cannot_write)?;
    let staging = tempfile::tempdir_in(folder).map_err(cannot_write)?;
    let [new, old] = ["new", "old"].map(|name| staging.path().join(name));
    for file in files {
        write_file(&new.join(&file.name), &file.bytes)?;
        if file.is_program {
            make_executable(&new.join(&file.name))?;
        }
    }
    if path.exists() {
        fs::rename(path, &old).map_err(cannot_write)?;
    }
    fs::rename(&new, path).map_err(|cause| {
        // The earlier app, if there was one, goes back. The first failure is the one to report.
        _ = fs::rename(&old, path);
        cannot_write(cause).into()
    })
}

#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}
