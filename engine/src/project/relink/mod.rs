//! Makes everything that names a file, a scene or an object follow it to a new name.

mod fields;
mod replays;
mod scripts;

use std::{collections::BTreeMap, sync::Arc};

use super::{Document, Edit, shared_id};
use crate::{
    files::{FileKind, asset_kind, is_replay, is_same_name},
    json,
    problem::Problem,
    schema::Link,
    script::Literals,
    settings::{Rename, RenameKind},
    typography::markup,
};

/// Objects' new ids by their old ones. The parts of an instance follow it.
pub type NewIds = BTreeMap<Arc<str>, Arc<str>>;

/// The names that change.
#[derive(Clone, Debug, Default)]
pub struct NewNames {
    /// A file's old and new path.
    pub path: Option<(String, String)>,
    /// A scene's old and new name.
    pub scene: Option<(String, String)>,
    /// The old and new id of an object that every scene has.
    pub shared_id: Option<(String, String)>,
    /// Whether that object has no name of its own, so that scripts find it by its id.
    pub is_id_its_name: bool,
    /// Other ids, by their scene's name or their prefab's path.
    pub ids: BTreeMap<String, NewIds>,
}

impl NewNames {
    /// What changes when the file at one path takes the place of that at another.
    pub fn of_file(document: &Document, old: &str, new: &str) -> Self {
        if let (Some((FileKind::Scene, old)), Some((FileKind::Scene, new))) = (FileKind::of(old), FileKind::of(new)) {
            return Self { scene: Some((old.into(), new.into())), ..Self::default() };
        }
        let shared = document.content().project.every_scene.iter().find(|shared| is_same_name(shared, old));
        let ids = shared.and_then(|shared| shared_id(shared)).zip(shared_id(new)).filter(|(old, new)| old != new);
        let root = document.prefab_root(old).and_then(|root| document.resolved(old, root));
        Self {
            path: Some((old.into(), new.into())),
            shared_id: ids.map(|(old, new)| (old.into(), new.into())),
            is_id_its_name: root.is_some_and(|root| root.text("name").is_none()),
            ..Self::default()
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
                None if matches!(asset_kind(path), Some(Link::Data) | None) => relinker.icons_in_file(path),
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

/// The new one of a pair of names, if `name` is the old one.
fn replacement(names: Option<&(String, String)>, name: &str) -> Option<String> {
    names.filter(|(old, _)| is_same_name(old, name)).map(|(_, new)| new.clone())
}

impl Relinker<'_> {
    /// What players' saves have to follow. They know an object by its id alone, whatever its scene.
    fn renames(&self) -> Vec<Rename> {
        let scenes = self.names.scene.iter().cloned().map(|(from, to)| Rename { kind: RenameKind::Scene, from, to });
        let ids = self.names.ids.values().flat_map(NewIds::keys);
        let ids = ids.filter_map(|id| Some((id.to_string(), self.id(id, None)?))).chain(self.names.shared_id.clone());
        scenes.chain(ids.map(|(from, to)| Rename { kind: RenameKind::Object, from, to })).collect()
    }

    /// The new text of a link, if it changes. `scene` is where an object is looked for, if that is known.
    fn link(&self, link: Link, name: &str, scene: Option<&str>) -> Option<String> {
        match link {
            Link::Scene => replacement(self.names.scene.as_ref(), name),
            Link::Object => self.id(name, scene),
            _ if link.is_path() => self.path(name),
            _ => None,
        }
    }

    fn path(&self, path: &str) -> Option<String> {
        replacement(self.names.path.as_ref(), path)
    }

    /// Markup with new paths for its icons, if any changes.
    fn icons(&self, text: &str) -> Option<String> {
        markup::with_moved_icons(text, |path| self.path(path))
    }

    /// The same for a whole file of texts, such as a data file or a translation.
    fn icons_in_file(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.icons(str::from_utf8(self.document.asset(path)?).ok()?)?.into())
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
            Some(own.or_else(|| replacement(self.names.shared_id.as_ref(), outer))? + rest)
        })
    }
}
