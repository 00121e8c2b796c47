//! Where a project's files are used, and which are not.
//!
//! People delete by this, so it errs one way: a file is unused only if no text in the project is its path, holds its
//! path, or could be made into it by a script.

mod gathering;
mod leftovers;
mod scripts;

pub(crate) use leftovers::leftovers;

use std::{collections::BTreeMap, fmt, fs};

use ledge_engine::{
    Document,
    content::asset_kind,
    project::{FileKind, folded},
    schema::Link,
};
use walkdir::WalkDir;

use crate::session::{Id, scene_of};

/// A place that names a file, or may.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    /// The file that the place is in.
    pub file: String,
    /// The place in it.
    pub place: Place,
    /// Why it may be the file that is meant, unless it surely is.
    pub doubt: Option<String>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// One of the file's own fields.
    Field(String),
    /// An object's field, or its component's.
    Object {
        /// The object's id in the file.
        id: Id,
        /// The field, after its component's key if it has one.
        field: String,
    },
    /// A line of text, counted from 1.
    Line(usize),
    /// Anywhere in it.
    Unknown,
}

/// As a [`Problem`](ledge_engine::project::Problem) gives its place.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(field) => f.write_str(field),
            Self::Object { id, field } => write!(f, "object {id:?}, {field}"),
            Self::Line(line) => write!(f, "line {line}"),
            Self::Unknown => Ok(()),
        }
    }
}

/// Whether a file can be deleted without harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Another file names it.
    Used,
    /// None does, but its name may be worked out in play.
    PerhapsUsed,
    /// Nothing can name it.
    Unused,
}

/// What kind of thing a file is, if it is one that others can name.
pub fn kind_of(path: &str) -> Option<Link> {
    match FileKind::of(path) {
        Some((FileKind::Scene, _)) => Some(Link::Scene),
        Some((FileKind::Prefab, _)) => Some(Link::Prefab),
        Some((FileKind::Tileset, _)) => Some(Link::Tileset),
        Some((FileKind::Project, _)) => None,
        None => asset_kind(path),
    }
}

/// The path and the text of each file of a game's own Rust, as the disk has them.
pub(crate) fn rust_sources(document: &Document) -> Vec<(String, String)> {
    let Some(folder) = document.folder().filter(|folder| folder.join("Cargo.toml").is_file()) else {
        return Vec::new();
    };
    let files = WalkDir::new(folder.join("src")).sort_by_file_name().into_iter().flatten();
    let sources = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "rs"));
    let read = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(folder).ok()?.display().to_string();
        Some((path, fs::read_to_string(file.path()).ok()?))
    };
    sources.filter_map(read).collect()
}

/// All that one version of a project says about its files. Texts are kept without their case or Unicode form, since a
/// link that is wrong only in those is still meant.
#[derive(Debug, Default)]
pub struct Usage {
    /// By the path that they name.
    paths: BTreeMap<String, Vec<Use>>,
    /// By the scene that they name.
    scenes: BTreeMap<String, Vec<Use>>,
    /// By a text that a script may go on from, as from `"assets/step"` to `"assets/step1.wav"`.
    beginnings: BTreeMap<String, Vec<Use>>,
    /// Those that may name any file of a kind, or with `None` of any kind.
    wildcards: Vec<(Option<Link>, Use)>,
}

impl Usage {
    /// Reads through a project, with its unsaved edits.
    pub fn of(document: &Document) -> Self {
        gathering::gather(document, &document.all_paths())
    }

    fn all_uses<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Use> {
        let key = folded(path);
        let whole =
            self.paths.get(&key).into_iter().chain(scene_of(path).and_then(|name| self.scenes.get(&folded(name))));
        let begun: Vec<_> = key.char_indices().filter_map(|(end, _)| self.beginnings.get(&key[..end])).collect();
        let kind = kind_of(path);
        let wild = self.wildcards.iter().filter(move |(only, _)| only.is_none() || *only == kind).map(|(_, it)| it);
        whole.chain(begun).flatten().chain(wild).filter(move |found| found.file != path)
    }

    /// The places in other files that name a file, and after them those that may.
    pub fn uses(&self, path: &str) -> Vec<Use> {
        let mut uses: Vec<_> = self.all_uses(path).cloned().collect();
        uses.sort_by(|a, b| (a.doubt.is_some(), a).cmp(&(b.doubt.is_some(), b)));
        uses.dedup();
        uses
    }

    /// Whether a file is used. A scene always counts as used: rooms join by their places, and saves name scenes.
    pub fn verdict(&self, path: &str) -> Verdict {
        if kind_of(path).is_none_or(|kind| kind == Link::Scene) {
            return Verdict::Used;
        }
        let mut verdict = Verdict::Unused;
        for found in self.all_uses(path) {
            match found.doubt {
                None => return Verdict::Used,
                Some(_) => verdict = Verdict::PerhapsUsed,
            }
        }
        verdict
    }
}
