//! An export for all systems at once: a folder of zips, named for itch.io's channels.

use std::path::{Path, PathBuf};

use ledge_engine::Document;

use super::{
    ExportError, Exported, InstalledRuntimes, PackedGame, Runtime, Skipped, System,
    archive::{self, Entry},
    check_and_pack, desktop, report_step, web,
};
use crate::{disk::write_file, jobs::Progress};

/// Checks and prepares the game once. A system is skipped if it has no runtime that can play the game.
pub fn export(document: &Document, folder: &Path, progress: &Progress) -> Result<Exported, ExportError> {
    let installed = InstalledRuntimes::of_this_editor()?;
    let packed = check_and_pack(document, None, progress)?;
    let desktop_pack = packed.files.desktop_pack(&packed.game)?;
    let mut zips: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let mut skipped = Vec::new();
    for system in System::ALL {
        let path = folder.join(system.archive_name(&packed.game.content().project.file_name()));
        let runtime = installed.open(system).and_then(|runtime| ensure_it_plays(runtime, &packed.game));
        match runtime.and_then(|runtime| entries(runtime, &packed, &desktop_pack)) {
            Ok(entries) => {
                archive::ensure_replaceable_zip(&path)?;
                zips.push((path, archive::zip(&entries)?));
            }
            Err(cause) => skipped.push(Skipped { system, cause, older_archive: path.is_file().then_some(path) }),
        }
        report_step(progress, 3)?;
    }
    if zips.is_empty() {
        return Err(ExportError::AllSkipped(skipped));
    }
    for (path, bytes) in &zips {
        write_file(path, bytes)?;
    }
    Ok(Exported {
        path: folder.into(),
        bytes: zips.iter().map(|(_, bytes)| bytes.len()).sum(),
        archives: zips.into_iter().map(|(path, bytes)| (path, bytes.len())).collect(),
        skipped,
        warnings: packed.warnings,
        left_out: packed.left_out,
        ..Exported::default()
    })
}

fn ensure_it_plays(runtime: Runtime, game: &Document) -> Result<Runtime, ExportError> {
    runtime.lacks(game).into_iter().next().map_or(Ok(runtime), |problem| Err(problem.into()))
}

fn entries(runtime: Runtime, packed: &PackedGame, desktop_pack: &[u8]) -> Result<Vec<Entry>, ExportError> {
    let content = packed.game.content();
    if runtime.system == System::Web {
        let pack = packed.files.web_pack(&packed.game, &runtime.program)?;
        Ok(web::entries(&web::site(runtime, content, pack)?))
    } else {
        desktop::entries(runtime, content, desktop_pack)
    }
}
