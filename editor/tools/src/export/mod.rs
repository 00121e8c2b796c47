//! Makes a project into something that players can run. No Rust is compiled: the game's files are packed, with
//! its scripts in their compiled form, and put with a runtime that is already built.

mod archive;
mod builder;
mod content;
mod desktop;
mod error;
mod every_system;
mod fonts;
mod icon;
mod installed;
mod macos;
mod packing;
mod parts;
mod preview;
mod report;
mod runtime;
mod target;
mod version;
mod web;
mod windows;

pub use error::ExportError;
pub use installed::{InstalledRuntimes, RuntimeState};
pub use preview::Preview;
pub use report::{Exported, Skipped};
pub use target::{System, Target};

use std::{collections::BTreeMap, path::Path};

use ledge_engine::{
    Document, Registry, World,
    content::asset_kind,
    project::{Files, Problem},
    schema::Link,
};
use rayon::prelude::*;

use crate::jobs::Progress;
use builder::Builder;
use packing::PlayersFiles;
use runtime::Runtime;

/// The files of a web game, by name.
pub type Site = BTreeMap<String, Vec<u8>>;

/// A game that has been checked and prepared for packing. It is the same for every system.
struct PackedGame {
    /// The game as a runtime will load it.
    game: Document,
    files: PlayersFiles,
    warnings: Vec<Problem>,
    left_out: Vec<String>,
}

/// Exports a project with its unsaved edits. Without a `runtime`, the one beside this program is used. Nothing is
/// written unless the whole game is in order, and nothing but an earlier export is replaced.
pub fn export(
    document: &Document,
    target: Target,
    out: &Path,
    runtime: Option<&Path>,
) -> Result<Exported, ExportError> {
    export_with_progress(document, target, out, runtime, &Progress::default())
}

/// [`export`] as the work of a job. It can be cancelled until it begins to write.
pub fn export_with_progress(
    document: &Document,
    target: Target,
    out: &Path,
    runtime: Option<&Path>,
    progress: &Progress,
) -> Result<Exported, ExportError> {
    report_step(progress, 0)?;
    if out == Path::new("") {
        return Err(ExportError::NoPath);
    }
    if target == Target::All {
        return if runtime.is_some() {
            Err(ExportError::OneRuntimeForAll)
        } else {
            every_system::export(document, out, progress)
        };
    }
    let runtime = match runtime {
        Some(path) => Runtime::open(path, target.systems_with_given_runtime())?,
        None => InstalledRuntimes::of_this_editor()?.open(target.systems()[0])?,
    };
    let PackedGame { game, files, warnings, left_out } = check_and_pack(document, Some(&runtime), progress)?;
    let written = if runtime.system == System::Web {
        let pack = files.web_pack(&game, &runtime.program)?;
        let site = web::site(runtime, game.content(), pack)?;
        Exported { path: out.into(), bytes: web::write(&site, out)?, site: Some(site), ..Exported::default() }
    } else {
        desktop::write(runtime, game.content(), &files.desktop_pack(&game)?, out)?
    };
    Ok(Exported { warnings, left_out, ..written })
}

/// Says how many of an export's four steps are done, and ends it if it has been cancelled.
fn report_step(progress: &Progress, done: usize) -> Result<(), ExportError> {
    progress.set(done, 4);
    if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
}

/// The first three steps. A component that the `runtime` lacks is listed with the game's other faults.
fn check_and_pack(
    document: &Document,
    runtime: Option<&Runtime>,
    progress: &Progress,
) -> Result<PackedGame, ExportError> {
    let step = |done| report_step(progress, done);
    let chosen = content::choose(document);
    step(1)?;
    let (game, found) = try_out(chosen.files.clone(), Registry::clone(&Registry::of(document.content())))?;
    let problems =
        chosen.problems.into_iter().chain(runtime.map(|it| it.lacks(&game)).unwrap_or_default()).chain(found);
    let (faults, warnings): (Vec<_>, Vec<_>) = problems.partition(stops_export);
    if !faults.is_empty() {
        return Err(ExportError::Faults(faults));
    }
    step(2)?;
    let files = PlayersFiles::new(chosen.files, &game, document);
    step(3)?;
    Ok(PackedGame { game, files, warnings, left_out: chosen.left_out })
}

/// Checks and starts a game that has only these files.
fn try_out(files: Files, registry: Registry) -> Result<(Document, Vec<Problem>), ExportError> {
    let game = Document::load(files, registry)?;
    let mut problems = game.check();
    // A check reads only a sound's header, since decoding is slow.
    let assets = &game.content().assets;
    let damage = |path| assets.sound(path).and_then(|sound| Some(sound.unplayable(&sound.damage()?)));
    let damaged: Vec<_> = assets.paths(Link::Sound).into_par_iter().filter_map(damage).collect();
    problems.extend(damaged.into_iter().filter(|it| !problems.contains(it)).collect::<Vec<_>>());
    let started = World::start(game.content().clone(), &game.content().project.start_scene);
    problems.extend(started.err().filter(|problem| !problems.contains(problem)));
    Ok((game, problems))
}

/// A placeholder will do while a game is being made, but players should not meet one.
fn stops_export(problem: &Problem) -> bool {
    let is_unusable_asset =
        asset_kind(&problem.file).is_some_and(|kind| kind == Link::Data || problem.place.is_empty());
    problem.is_error() || problem.is_missing_file || is_unusable_asset
}

/// Refuses a path that exists, unless it is an empty file or an earlier export.
fn ensure_replaceable(path: &Path, is_export: impl FnOnce(&[u8]) -> bool) -> Result<(), ExportError> {
    let is_ours = || path.is_file() && std::fs::read(path).is_ok_and(|old| old.is_empty() || is_export(&old));
    if path.exists() && !is_ours() {
        return Err(ExportError::FileInTheWay(path.into()));
    }
    Ok(())
}
