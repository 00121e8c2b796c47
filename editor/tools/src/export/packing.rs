//! Makes a game that has been checked into the pack that a runtime plays.

use ledge_engine::{
    Content, Document, Registry, World,
    content::{BUILT_IN_FONT_PATH, marked_components},
    pack::{self, Pack},
    project::{Files, Problem},
    schema::Link,
    typography::Font,
};

use super::{ExportError, fonts, parts};

/// What players get of a game. It is the same for every system.
pub struct PlayersFiles {
    /// The project's files, with only the letters and the translations that are used.
    sources: Files,
    /// The same in the form that needs no compiling, or what this editor does not know and so cannot prepare.
    prepared: Result<Files, Problem>,
}

/// The first part of a web game's pack, and the later ones with their names.
pub type WebPack = (Vec<u8>, Vec<(String, Vec<u8>)>);

impl PlayersFiles {
    /// `game` is what `files` load as, and `project` is the document that they were chosen from.
    pub fn new(files: Files, game: &Document, project: &Document) -> Self {
        let mut files = with_bare_catalogues(files, game);
        files.insert(BUILT_IN_FONT_PATH, Font::BUILT_IN);
        let files = fonts::with_used_letters_only(files, game, project);
        let sources = files.iter().filter(|(path, _)| *path != BUILT_IN_FONT_PATH).collect();
        Self { sources, prepared: game.prepare(files) }
    }

    /// A game's own desktop runtime can compile a project, so a game that could not be prepared is left for it to compile.
    pub fn desktop_pack(&self, game: &Document) -> Result<Vec<u8>, ExportError> {
        let Ok(prepared) = &self.prepared else {
            return Ok(pack::write(&with_compiled_scripts(self.sources.clone(), game)));
        };
        let packed = pack::write(prepared);
        try_to_start(&packed, game)?;
        Ok(packed)
    }

    /// The pack for a web runtime, whose program is given.
    pub fn web_pack(&self, game: &Document, runtime: &[u8]) -> Result<WebPack, ExportError> {
        let prepared = self.prepared.as_ref().map_err(|problem| ExportError::UnknownOnWeb(problem.to_string()))?;
        if let Some(name) = marked_components(runtime).find(|name| game.content().registry.find(name).is_none()) {
            return Err(ExportError::UnknownOnWeb(format!("the runtime has the component {name:?}")));
        }
        let placements = parts::place_files(&self.sources, game);
        let (first, later) = pack::write_parts(prepared, &|path| placements.get(path).cloned().unwrap_or_default());
        try_to_start(&first, game)?;
        Ok((first, later))
    }
}

/// Loads and starts a prepared pack as the runtime will.
fn try_to_start(packed: &[u8], game: &Document) -> Result<(), ExportError> {
    let registry = Registry::clone(&Registry::of(game.content()));
    let content = Content::from_pack(&Pack::open(packed.to_vec())?, registry)?;
    World::start(content.into(), &game.content().project.start_scene)?;
    Ok(())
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
