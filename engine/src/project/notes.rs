//! What compiling a file found, kept so that a later change compiles only what it affects.

use std::sync::Arc;

use imbl::OrdMap;
use rustc_hash::FxHashSet;

use crate::{
    content::ObjectTemplate,
    files::{FileKind, NameKey},
    problem::Problem,
    sorting,
};

/// The notes of each file that has been compiled, by its path.
pub(super) type Notes = OrdMap<String, Arc<FileNotes>>;

/// What was found in one part of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    pub problems: Vec<Problem>,
    /// Links to objects, as place and id. Any change to the scene may mend or break them.
    pub object_links: Vec<(String, String)>,
}

impl Findings {
    pub fn first_error(&self) -> Option<Problem> {
        self.problems.iter().find(|problem| problem.is_error()).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.problems.is_empty() && self.object_links.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct FileNotes {
    /// For a scene, this leaves out its objects.
    pub own: Findings,
    /// By their ids in the file, the objects of a scene in which something was found.
    pub objects: OrdMap<Arc<str>, Arc<Findings>>,
    /// A scene's objects, where links are looked for. It has them even if it has errors.
    pub templates: OrdMap<Arc<str>, Arc<ObjectTemplate>>,
    /// All that the file names, and perhaps some that it no longer does.
    pub names: Arc<FxHashSet<NameKey>>,
}

impl FileNotes {
    pub fn names_any(&self, keys: &FxHashSet<NameKey>) -> bool {
        !self.names.is_disjoint(keys)
    }

    fn add_problems(&self, path: &str, problems: &mut Vec<Problem>) {
        let parts = || std::iter::once(&self.own).chain(self.objects.values().map(|findings| &**findings));
        problems.extend(parts().flat_map(|part| &part.problems).cloned());
        for (place, id) in parts().flat_map(|part| &part.object_links) {
            if !self.templates.contains_key(id.as_str()) {
                problems.push(Problem::warning(path, place, format!("no object in this scene has the id {id:?}")));
            }
        }
    }
}

/// Adds the problems of every file, those of a file that others depend on first.
pub(super) fn add_problems(notes: &Notes, problems: &mut Vec<Problem>) {
    const ORDER: [FileKind; 4] = [FileKind::Project, FileKind::Tileset, FileKind::Prefab, FileKind::Scene];
    let mut found: Vec<_> = notes.iter().filter(|(_, it)| !it.own.is_empty() || !it.objects.is_empty()).collect();
    sorting::sort_by_key(&mut found, |(path, _)| {
        FileKind::of(path).and_then(|(kind, _)| ORDER.iter().position(|it| *it == kind))
    });
    for (path, notes) in found {
        notes.add_problems(path, problems);
    }
}
