//! Makes everything that names a file, a scene or an object follow it to a new name.

mod data;
mod fields;
mod replays;
mod scripts;

use std::{collections::BTreeMap, sync::Arc};

use super::{Document, Edit, shared_id};
use crate::{
    files::{FileKind, asset_kind, is_replay, is_same_name, normalized},
    json,
    problem::Problem,
    schema::Link,
    script::Literals,
    settings::{Rename, RenameKind},
    typography::markup,
};

/// Objects' new ids by their old ones. The parts of an instance follow it.
pub type NewIds = BTreeMap<Arc<str>, Arc<str>>;

/// New names by the old ones, in the Unicode form that [`normalized`] gives.
type Replacements = BTreeMap<String, String>;

/// The names that change.
#[derive(Clone, Debug, Default)]
pub struct NewNames {
    /// The paths of files.
    pub paths: Replacements,
    /// The names of scenes.
    pub scenes: Replacements,
    /// The ids of objects that every scene has.
    pub shared_ids: Replacements,
    /// Those of them whose objects have no name of their own, so that scripts find them by their ids.
    pub shared_names: Replacements,
    /// Other ids, by their scene's name or their prefab's path.
    pub ids: BTreeMap<String, NewIds>,
}

impl NewNames {
    /// What changes when the file at one path takes the place of that at another.
    pub fn of_file(document: &Document, old: &str, new: &str) -> Self {
        let mut names = Self::default();
        names.add_file(document, old, new);
        names
    }

    /// Adds what [`Self::of_file`] gives.
    pub fn add_file(&mut self, document: &Document, old: &str, new: &str) {
        if let (Some((FileKind::Scene, old)), Some((FileKind::Scene, new))) = (FileKind::of(old), FileKind::of(new)) {
            self.scenes.insert(normalized(old), new.into());
            return;
        }
        self.paths.insert(normalized(old), new.into());
        let shared = document.content().project.every_scene.iter().find(|shared| is_same_name(shared, old));
        let ids = shared.and_then(|shared| shared_id(shared)).zip(shared_id(new)).filter(|(old, new)| old != new);
        if let Some((old_id, new_id)) = ids {
            self.shared_ids.insert(normalized(old_id), new_id.into());
            let root = document.prefab_root(old).and_then(|root| document.resolved(old, root));
            if root.is_some_and(|root| root.text("name").is_none()) {
                self.shared_names.insert(normalized(old_id), new_id.into());
            }
        }
    }

    /// New ids for some objects of one scene.
    pub fn of_objects(scene: &str, ids: NewIds) -> Self {
        Self { ids: BTreeMap::from([(scene.into(), ids)]), ..Self::default() }
    }
}

/// What it takes to follow some new names.
#[derive(Clone, Debug, Default)]
pub struct Relinked {
    /// An edit for each file that changes, which replaces the whole of it, and then the record for players' saves.
    pub edits: Vec<Edit>,
    /// The places that may mean an old name, and that only their author can change.
    pub warnings: Vec<Problem>,
}

impl Relinked {
    /// The paths of the files that have an old name in them.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.edits.iter().filter(|edit| matches!(edit, Edit::File(..) | Edit::Asset(..))).map(Edit::path)
    }
}

impl Document {
    /// The edits that put new names in place of old ones in every scene, prefab, tileset, script and replay. Objects
    /// get their new ids too. No file is moved.
    pub fn relinked(&self, names: &NewNames) -> Relinked {
        let paths = self.all_paths();
        let scripts = paths.iter().filter(|path| asset_kind(path) == Some(Link::Script));
        let scripts = scripts.filter_map(|path| {
            Some((
                *path,
                Literals::read(json::text(path, self.asset(path)?).ok()?, self.content.registry.game_functions()),
            ))
        });
        let relinker = Relinker { document: self, names, scripts: scripts.collect() };
        let mut result = Relinked::default();
        for (path, file) in &self.files {
            let new = relinker.data_file(path, file);
            result.edits.extend((new != *file).then(|| Edit::File(path.clone(), Some(new))));
        }
        for path in paths {
            let bytes = match relinker.scripts.get(path) {
                Some(literals) => relinker.script(path, literals, &mut result.warnings),
                None if is_replay(path) => relinker.replay(path),
                None if matches!(asset_kind(path), Some(Link::Data) | None) => relinker.text_file(path),
                None => None,
            };
            result.edits.extend(bytes.map(|bytes| Edit::Asset(path.into(), Some(bytes.into()))));
        }
        let renames = relinker.renames();
        result.edits.extend((!renames.is_empty()).then(|| self.record_renames(renames)));
        let unreadable = self.unparsed.keys().filter(|_| names.ids.is_empty());
        let cause = "has an error, so whatever it names was not updated";
        result.warnings.extend(unreadable.map(|path| Problem::warning(path, "", cause)));
        result
    }
}

struct Relinker<'a> {
    document: &'a Document,
    names: &'a NewNames,
    /// The strings of each script, by its path.
    scripts: BTreeMap<&'a str, Literals>,
}

/// The new name for an old one, if it changes.
fn replacement(names: &Replacements, name: &str) -> Option<String> {
    if name.is_ascii() { names.get(name).cloned() } else { names.get(&normalized(name)).cloned() }
}

impl Relinker<'_> {
    /// What players' saves have to follow. They know an object by its id alone, whatever its scene.
    fn renames(&self) -> Vec<Rename> {
        let scenes = self.names.scenes.iter().map(|(from, to)| {
            // Saves have a scene's name as its file spells it.
            let from = self.document.content().scene_spelling(&from.as_str().into()).to_string();
            Rename { kind: RenameKind::Scene, from, to: to.clone() }
        });
        let ids = self.names.ids.values().flat_map(NewIds::keys);
        let ids = ids.filter_map(|id| Some((id.to_string(), self.id(id, None)?))).chain(self.names.shared_ids.clone());
        scenes.chain(ids.map(|(from, to)| Rename { kind: RenameKind::Object, from, to })).collect()
    }

    /// The new text of a link, if it changes. `scene` is where an object is looked for, if that is known.
    fn link(&self, link: Link, name: &str, scene: Option<&str>) -> Option<String> {
        match link {
            Link::Scene => replacement(&self.names.scenes, name),
            Link::Object => self.id(name, scene),
            _ if link.is_path() => self.path(name),
            _ => None,
        }
    }

    fn path(&self, path: &str) -> Option<String> {
        replacement(&self.names.paths, path)
    }

    /// Markup with new paths for its icons, if any changes.
    fn icons(&self, text: &str) -> Option<String> {
        markup::with_moved_icons(text, |path| self.path(path))
    }

    fn id(&self, id: &str, scene: Option<&str>) -> Option<String> {
        let content = self.document.content();
        let has_it = |scene: &str| content.scene(scene).is_ok_and(|scene| scene.objects.contains_key(id));
        let ids = match scene {
            Some(scene) => self.names.ids.iter().find(|(name, _)| is_same_name(name, scene)),
            // A script or a prefab can be in any scene, so it follows only an id that one scene alone has.
            None => self.names.ids.iter().find(|(name, _)| {
                has_it(name) && content.scene_names().all(|other| other == name.as_str() || !has_it(other))
            }),
        };
        let ends = id.match_indices('/').map(|(at, _)| at).chain([id.len()]);
        ends.map(|end| id.split_at(end)).find_map(|(outer, rest)| {
            let own = ids.and_then(|(_, ids)| ids.get(outer)).map(ToString::to_string);
            Some(own.or_else(|| replacement(&self.names.shared_ids, outer))? + rest)
        })
    }
}
