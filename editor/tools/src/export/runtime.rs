//! Reads from a runtime's bytes what it is. It may be for another system, so it is never run.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use ledge_engine::{
    Document, ENGINE_MARK, content,
    project::{FileKind, Problem, pack},
    schema::{Link, suggest},
};
use memchr::memmem;

use super::{ExportError, System, content::literals_in, web};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Runtime {
    /// The program, or the folder of a web runtime.
    pub path: PathBuf,
    pub system: System,
    pub program: Vec<u8>,
    /// The licences of the libraries in it.
    pub notices: Vec<u8>,
}

impl Runtime {
    /// Reads a runtime, which must be for one of the `wanted` systems and built from this editor's engine.
    pub fn open(path: &Path, wanted: &[System]) -> Result<Self, ExportError> {
        let file = program_file(path);
        let mut program =
            fs::read(&file).map_err(|cause| ExportError::UnreadableRuntime { file: file.clone(), cause })?;
        // An exported game is a runtime too, once its own pack is taken off.
        program.truncate(pack::find(&program).unwrap_or(program.len()));
        // Put together here, so that the editor does not pass for a runtime.
        let start = ["<ledge-runtime ", VERSION, ">"].map(std::hint::black_box).concat();
        let notices = memmem::find(&program, start.as_bytes()).and_then(|at| {
            let rest = &program[at + start.len()..];
            Some(rest[..memmem::find(rest, b"</ledge-runtime>")?].to_vec())
        });
        let notices = notices.ok_or_else(|| ExportError::NotARuntime(file.clone()))?;
        let system = System::of_program(&program);
        if !wanted.contains(&system) {
            return Err(ExportError::OtherSystem { file: path.into(), found: system, wanted: wanted.into() });
        }
        if memmem::find(&program, ENGINE_MARK.as_bytes()).is_none() {
            return Err(ExportError::OtherEngine { file: path.into(), remedy: "build it again".into() });
        }
        // macOS refuses to run a program whose signed bytes have changed.
        if system != System::Macos {
            hide_home(&mut program);
        }
        Ok(Self { path: path.into(), system, program, notices })
    }

    /// An error for each type of component that the game uses and this does not know.
    pub fn lacks(&self, game: &Document) -> Vec<Problem> {
        let mut first_uses = BTreeMap::new();
        for path in game.paths(FileKind::Scene).chain(game.paths(FileKind::Prefab)) {
            for (id, object) in game.file(path).iter().flat_map(|file| &file.objects) {
                for component in &object.components {
                    first_uses.entry(&*component.kind).or_insert_with(|| (path, format!("object {id:?}")));
                }
            }
        }
        for path in game.content().assets.paths(Link::Script) {
            for ledge_engine::script::Literal { line, text, .. } in literals_in(game, path) {
                if let Some(kind) = game.content().registry.find(&text) {
                    first_uses.entry(kind.name).or_insert_with(|| (path, format!("line {line}")));
                }
            }
        }
        first_uses.retain(|name, _| memmem::find(&self.program, &content::component_mark(name)).is_none());
        let error = |(name, (path, place))| {
            let others =
                game.content().registry.component_types().iter().map(|kind| kind.name).filter(|known| *known != name);
            let hint = Some(suggest(name, others)).filter(|hint| !hint.is_empty());
            let hint = hint.unwrap_or_else(|| "; export with one that has".into());
            let cause = format!("the runtime {} has no component {name:?}{hint}", self.path.display());
            Problem::error(path, place, cause)
        };
        first_uses.into_iter().map(error).collect()
    }
}

/// Blanks the user's home folder, which a runtime that they have built holds in the names of its source files.
fn hide_home(program: &mut [u8]) {
    let Some(home) = env::home_dir() else { return };
    for sources in [".cargo", ".rustup"].map(|tool| home.join(tool)) {
        let found: Vec<_> = memmem::find_iter(program, sources.as_os_str().as_encoded_bytes()).collect();
        found.into_iter().for_each(|at| program[at..at + home.as_os_str().len()].fill(b'_'));
    }
}

/// The file that holds a runtime's code. A web runtime is a folder.
pub fn program_file(runtime: &Path) -> PathBuf {
    if runtime.is_dir() { runtime.join(web::PROGRAM) } else { runtime.into() }
}
