//! Works out what a change affects, and compiles only that. Opening a project is a change from an empty one.
//!
//! Each compiled file and component keeps the names that it links to. A change makes some names stale, such as the path
//! of an image that was replaced, and whatever links to one of them is compiled again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rustc_hash::FxHashSet;

use super::{
    Document, ObjectData,
    compile::{ALL_FUNCTIONS, Compiler, every_scene},
    texts::ALL_FONTS,
};
use crate::{
    content::Content,
    files::{FileKind, NameKey, PROJECT_FILE, asset_kind, is_replay},
    problem::Problem,
    schema::Link,
};

/// One pass over the changes between two versions of a document.
struct Pass<'a> {
    compiler: Compiler<'a>,
    earlier: &'a Document,
    /// The settings, scenes, prefabs and tilesets that have been added, changed or removed.
    changed: BTreeSet<&'a str>,
    /// The names whose links have to be followed again.
    stale_names: FxHashSet<NameKey>,
    /// The prefabs that now expand to other objects.
    stale_prefabs: FxHashSet<NameKey>,
}

impl Document {
    fn has_data_file(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.unparsed.contains_key(path)
    }

    /// Brings the content up to date in a clone of `earlier` whose files differ at no other paths than these. Gives the
    /// errors in what it compiled. Only an error in `project.json` fails it.
    pub(super) fn compile(&mut self, earlier: &Self, paths: &BTreeSet<String>) -> Result<Vec<Problem>, Problem> {
        self.checks.problems = Arc::default();
        let (data_files, others): (Vec<_>, Vec<_>) =
            paths.iter().map(String::as_str).partition(|path| FileKind::of(path).is_some());
        let differs = |path: &&str| {
            self.files.get(*path) != earlier.files.get(*path) || self.unparsed.get(*path) != earlier.unparsed.get(*path)
        };
        let changed: BTreeSet<_> = data_files.into_iter().filter(differs).collect();
        let mut assets: Vec<_> = others.into_iter().filter(|path| self.asset(path) != earlier.asset(path)).collect();
        let added_or_removed: Vec<_> =
            changed.iter().copied().filter(|path| self.has_data_file(path) != earlier.has_data_file(path)).collect();
        let has_other_paths = !added_or_removed.is_empty()
            || assets.iter().any(|path| self.asset(path).is_some() != earlier.asset(path).is_some());
        if has_other_paths {
            self.checks.name_warnings = Arc::default();
        }
        if !self.files.contains_key(PROJECT_FILE) {
            let unreadable = self.disk.unreadable.iter().find(|problem| problem.file == PROJECT_FILE);
            let known = unreadable.or(self.unparsed.get(PROJECT_FILE)).cloned();
            return Err(known.unwrap_or_else(|| Problem::error(PROJECT_FILE, "", "there is no such file")));
        }
        // Replays are no part of the game, which stays the very same version when only they change.
        assets.retain(|path| !is_replay(path));
        if changed.is_empty() && assets.is_empty() {
            return Ok(Vec::new());
        }

        let link_name = |path| match FileKind::of(path) {
            Some((FileKind::Scene, name)) => name,
            _ => path,
        };
        let stale_names = added_or_removed.into_iter().map(link_name).map(NameKey::of).collect();
        let compiler = Compiler::new(self);
        let mut pass = Pass { compiler, earlier, changed, stale_names, stale_prefabs: FxHashSet::default() };
        pass.assets(self, &assets);
        pass.project()?;
        pass.tilesets();
        pass.prefabs();
        pass.scenes();

        let affects_scripts = !assets.is_empty() || !pass.stale_names.is_empty() || pass.compiler.has_new_vocabulary;
        let Compiler { content, prefabs, notes, errors, .. } = pass.compiler;
        (self.content, self.prefabs, self.notes) = (Arc::new(content), prefabs, notes);
        if affects_scripts {
            self.checks.script_warnings = Arc::default();
        }
        Ok(errors)
    }
}

impl<'a> Pass<'a> {
    /// The paths of the files of a kind that named any of these when they were last compiled.
    fn files_naming(&self, kind: FileKind, keys: &FxHashSet<NameKey>) -> Vec<&'a str> {
        if keys.is_empty() {
            return Vec::new();
        }
        let notes = self.earlier.notes.iter().filter(|(path, notes)| is_of_kind(path, kind) && notes.names_any(keys));
        notes.map(|(path, _)| path.as_str()).collect()
    }

    /// The paths of the files of a kind that have changed, or have a stale link.
    fn affected(&self, kind: FileKind) -> BTreeSet<&'a str> {
        let changed = self.changed.iter().copied().filter(|path| is_of_kind(path, kind));
        changed.chain(self.files_naming(kind, &self.stale_names)).collect()
    }

    /// Whatever is anchored to the screen has been placed by the view's size.
    fn has_new_view(&self) -> bool {
        self.earlier.content.project.view_size() != self.compiler.content.project.view_size()
    }

    fn assets(&mut self, document: &Document, paths: &[&str]) {
        if paths.is_empty() {
            return;
        }
        let Content { assets, registry, .. } = &mut self.compiler.content;
        let assets = Arc::make_mut(assets);
        let update = assets.update(&document.with_asset_changes(), paths, registry.script_library());
        assets.keep_working_shaders(&self.earlier.content.assets);
        self.stale_names.extend(update.stale.iter().map(|path| NameKey::of(path)));
        if update.has_other_functions {
            self.stale_names.insert(NameKey::of(ALL_FUNCTIONS));
        }
        if paths.iter().any(|path| asset_kind(path) == Some(Link::Font)) {
            self.stale_names.insert(NameKey::of(ALL_FONTS));
        }
        for path in paths {
            self.compiler.notes.remove(*path);
        }
        for problem in update.problems {
            let notes = self.compiler.notes.entry(problem.file.clone()).or_default();
            Arc::make_mut(notes).own.problems.push(problem);
        }
    }

    fn project(&mut self) -> Result<(), Problem> {
        if self.affected(FileKind::Project).is_empty() {
            return Ok(());
        }
        self.compiler.project();
        if let Some(error) = self.compiler.errors.first() {
            return Err(error.clone());
        }
        // A new set of assets is what makes a world refresh the components that read the project's settings.
        Arc::make_mut(&mut self.compiler.content.assets);
        let declared = |content: &Content| -> BTreeSet<(bool, NameKey)> {
            let variables = content.project.variables.keys().map(|name| (true, NameKey::of(name)));
            variables.chain(content.actions.names().map(|name| (false, NameKey::of(name)))).collect()
        };
        let (old, new) = (declared(&self.earlier.content), declared(&self.compiler.content));
        self.stale_names.extend(old.symmetric_difference(&new).map(|(_, key)| *key));
        let (old, new) = (&self.earlier.content.project, &self.compiler.content.project);
        if old.font != new.font || old.fallback_fonts != new.fallback_fonts {
            self.stale_names.insert(NameKey::of(ALL_FONTS));
        }
        Ok(())
    }

    fn tilesets(&mut self) {
        for path in self.affected(FileKind::Tileset) {
            self.compiler.tileset(path);
        }
    }

    fn prefabs(&mut self) {
        let mut paths = self.affected(FileKind::Prefab);
        if self.has_new_view() {
            paths.extend(self.earlier.paths(FileKind::Prefab));
        }
        if paths.is_empty() {
            return;
        }
        // A prefab takes in the objects of those nested in it, even of one with an error, which keeps none.
        paths.extend(self.earlier.prefabs.broken());
        let mut nested: FxHashSet<_> = paths.iter().map(|path| NameKey::of_instance(path)).collect();
        while !nested.is_empty() {
            let outer = self.files_naming(FileKind::Prefab, &nested);
            nested = outer.into_iter().filter(|path| paths.insert(path)).map(NameKey::of_instance).collect();
        }
        self.compiler.prefabs(&paths);
        let (old, new) = (&self.earlier.prefabs.0, &self.compiler.prefabs.0);
        let differing = paths.into_iter().filter(|path| old.get(*path) != new.get(*path));
        self.stale_prefabs = differing.map(NameKey::of_instance).collect();
    }

    fn is_stale_instance(&self, object: &ObjectData) -> bool {
        object.prefab().is_some_and(|path| self.stale_prefabs.contains(&NameKey::of_instance(path)))
    }

    /// The ids of the objects of `every_scene` that each scene has to compile again.
    fn stale_shared_ids(&self) -> Vec<Arc<str>> {
        let (old, new) = (&self.earlier.content.project, &self.compiler.content.project);
        let is_stale = |object: &ObjectData| old.every_scene != new.every_scene || self.is_stale_instance(object);
        every_scene(old).chain(every_scene(new)).filter(|(_, object)| is_stale(object)).map(|(id, _)| id).collect()
    }

    /// The ids of the objects to compile again, by the path of their scene.
    fn stale_objects(&self) -> BTreeMap<&'a str, BTreeSet<Arc<str>>> {
        let earlier = self.earlier;
        let mut stale: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for path in self.changed.iter().copied().filter(|path| is_of_kind(path, FileKind::Scene)) {
            let ids = stale.entry(path).or_default();
            if let Some((old, new)) = earlier.files.get(path).zip(self.compiler.files.get(path)) {
                ids.extend(new.ids_differing_from(old).cloned());
            }
        }
        for path in self.files_naming(FileKind::Scene, &self.stale_names) {
            let linking = earlier.notes[path].templates.values().filter(|object| {
                let mut links = object.components.iter().flat_map(|component| component.links.iter());
                links.any(|key| self.stale_names.contains(key))
            });
            stale.entry(path).or_default().extend(linking.map(|object| object.owner.clone()));
        }
        for path in self.files_naming(FileKind::Scene, &self.stale_prefabs) {
            let instances = earlier.files[path].objects.iter().filter(|(_, object)| self.is_stale_instance(object));
            stale.entry(path).or_default().extend(instances.map(|(id, _)| id.clone()));
        }
        let shared = self.stale_shared_ids();
        if !shared.is_empty() || self.has_new_view() {
            for path in earlier.paths(FileKind::Scene) {
                stale.entry(path).or_default().extend(shared.iter().cloned());
            }
        }
        stale
    }

    fn scenes(&mut self) {
        let keeps_other_objects = !self.has_new_view();
        for (path, ids) in self.stale_objects() {
            self.compiler.scene(path, keeps_other_objects.then(|| ids.into_iter().collect()));
        }
    }
}

fn is_of_kind(path: &str, wanted: FileKind) -> bool {
    FileKind::of(path).is_some_and(|(kind, _)| kind == wanted)
}
