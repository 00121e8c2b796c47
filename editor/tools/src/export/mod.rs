//! Makes a project into something that players can run. No Rust is compiled: the game's files are packed, with
//! its scripts in their compiled form, and put with a runtime that is already built.

mod content;
mod desktop;
mod error;
mod fonts;
mod preview;
mod runtime;
mod web;

pub use error::ExportError;
pub use preview::Preview;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use ledge_engine::{
    Document, Registry, World,
    content::asset_kind,
    project::{Files, Problem, pack},
    schema::Link,
};
use rayon::prelude::*;

use crate::jobs::Progress;
use runtime::Runtime;

/// Where a game is to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// One executable file
    #[default]
    Desktop,
    /// A folder for a web server, or a zip of it if the path ends in .zip
    Web,
}

/// The files of a web game, by name.
pub type Site = BTreeMap<&'static str, Vec<u8>>;

/// What an export has made.
#[derive(Debug)]
pub struct Exported {
    /// The file or the folder.
    pub path: PathBuf,
    /// Its size.
    pub bytes: usize,
    /// What was not as it should be, and did not stop the export.
    pub warnings: Vec<Problem>,
    /// The images, sounds and scripts that the game does not use.
    pub left_out: Vec<String>,
    /// A web game's files, for a [`Preview`].
    pub site: Option<Site>,
}

impl std::fmt::Display for Exported {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Made {} ({:.1} MB)", self.path.display(), self.bytes as f64 / 1e6)?;
        if !self.left_out.is_empty() {
            let (shown, rest) = self.left_out.split_at(self.left_out.len().min(20));
            let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            write!(f, "\nLeft out, as nothing in the game names them: {}{others}", shown.join(", "))?;
        }
        Ok(())
    }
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
    let step = |done| {
        progress.set(done, 4);
        if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
    };
    step(0)?;
    if out == Path::new("") {
        return Err(ExportError::NoPath);
    }
    let runtime = Runtime::open(target, runtime)?;
    let chosen = content::choose(document);
    step(1)?;
    let (game, found) = try_out(&pack::write(&chosen.files), Registry::clone(&Registry::of(document.content())))?;
    let problems = chosen.problems.into_iter().chain(runtime.lacks(&game)).chain(found);
    let (faults, warnings): (Vec<_>, Vec<_>) = problems.partition(stops_export);
    if !faults.is_empty() {
        return Err(ExportError::Faults(faults));
    }
    step(2)?;
    let files = fonts::with_used_letters_only(with_bare_catalogues(chosen.files, &game), &game);
    let packed = pack::write(&with_compiled_scripts(files, &game));
    step(3)?;
    let (path, bytes, site) = match target {
        Target::Desktop => desktop::write(runtime.program, &packed, out).map(|(path, bytes)| (path, bytes, None))?,
        Target::Web => {
            let site = web::site(runtime, game.content(), packed)?;
            (out.into(), web::write(&site, out)?, Some(site))
        }
    };
    Ok(Exported { path, bytes, warnings, left_out: chosen.left_out, site })
}

/// Loads and starts a pack as the runtime will.
fn try_out(packed: &[u8], registry: Registry) -> Result<(Document, Vec<Problem>), ExportError> {
    let game = Document::load(pack::read(packed)?, registry)?;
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

/// Leaves translators' names and comments, and the lines that were cut from the game, out of the catalogues.
fn with_bare_catalogues(mut files: Files, game: &Document) -> Files {
    for (code, locale) in game.content().assets.locales() {
        if let Ok(file) = locale.file() {
            files.insert(locale.path(), crate::translate::for_players(code, &file).to_string());
        }
    }
    files
}

/// Puts each script's compiled form in place of its text. If one has none they all stay texts, as it may import others.
fn with_compiled_scripts(mut files: Files, game: &Document) -> Files {
    let assets = &game.content().assets;
    let compile = |path: &str| assets.script(path)?.as_ref().ok()?.to_bytes();
    let compiled: Option<Vec<_>> =
        assets.paths(Link::Script).into_iter().map(|path| Some((path, compile(path)?))).collect();
    for (path, bytes) in compiled.unwrap_or_default() {
        files.insert(path, bytes);
    }
    files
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
