//! Checks what files say against the declarations, and turns it into the typed [`Content`] that ticks read.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use imbl::OrdMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    ComponentData, DataFile, Document, ObjectData,
    notes::{FileNotes, Findings, Notes},
    prefab::{Prefab, Prefabs, relink},
    script_names::{Vocabulary, have_same_vocabulary},
};
use crate::{
    content::{ComponentTemplate, Content, InnerLink, ObjectTemplate, PrefabTemplate, SceneTemplate, owned_by},
    controls::{Actions, Player},
    files::{FileKind, NameKey, PROJECT_FILE, asset_kind, find_named},
    log::Level,
    problem::Problem,
    schema::{Defaults, Field, Finding, canonical_fields, check_fields, suggest},
    settings::{MAX_OBJECTS, ObjectProperties, PostEffect, ProjectSettings},
    tiles::{CELLS_FIELD, Tileset},
};

/// The id that a prefab has in each scene if `every_scene` lists it: its file's name.
pub fn shared_id(path: &str) -> Option<&str> {
    FileKind::of(path)?.1.rsplit('/').next()
}

/// The instances that `every_scene` puts into each scene, by id.
pub(super) fn every_scene(project: &ProjectSettings) -> impl Iterator<Item = (Arc<str>, Arc<ObjectData>)> {
    project.every_scene.iter().filter_map(|path| {
        let fields = Map::from_iter([("prefab".into(), path.as_str().into())]);
        Some((shared_id(path)?.into(), Arc::new(ObjectData { fields, ..ObjectData::default() })))
    })
}

/// Compiles files into `content`, gathering problems on the way.
pub(super) struct Compiler<'a> {
    pub files: &'a OrdMap<String, DataFile>,
    /// Files that exist but could not be parsed, so that a link to one is not called missing.
    pub unparsed: &'a BTreeMap<String, Problem>,
    pub content: Content,
    pub prefabs: Prefabs,
    pub notes: Notes,
    /// The errors in all that has been compiled.
    pub errors: Vec<Problem>,
    /// The file being compiled.
    pub path: String,
    /// The problems that are not yet in its notes.
    pub problems: Vec<Problem>,
    /// Likewise its links to objects, as place and id.
    pub object_links: Vec<(String, String)>,
    /// Likewise all else that it names.
    pub names: Vec<NameKey>,
    /// What is wrong with the links that have been found broken, by their kind's noun and their text.
    pub broken_links: BTreeMap<(&'static str, String), String>,
    pub vocabulary: OnceCell<Vocabulary>,
    /// Whether a scene or a prefab may now add other words to the vocabulary.
    pub has_new_vocabulary: bool,
    /// Equal components share one value, which spares checking them again and keeps a crowd's settings in cache.
    compiled_components: FxHashMap<String, FxHashMap<Map<String, Value>, ComponentTemplate>>,
}

impl<'a> Compiler<'a> {
    /// Begins with what a document has compiled so far.
    pub fn new(document: &'a Document) -> Self {
        Self {
            files: &document.files,
            unparsed: &document.unparsed,
            content: Content::clone(&document.content),
            prefabs: document.prefabs.clone(),
            notes: document.notes.clone(),
            errors: Vec::new(),
            path: String::new(),
            problems: Vec::new(),
            object_links: Vec::new(),
            names: Vec::new(),
            broken_links: BTreeMap::new(),
            vocabulary: OnceCell::new(),
            has_new_vocabulary: false,
            compiled_components: FxHashMap::default(),
        }
    }

    /// Gives the file to compile next. If there is none at that path, its notes are dropped.
    fn begin(&mut self, path: &str) -> Option<&'a DataFile> {
        self.path = path.into();
        let file = self.files.get(path);
        if file.is_none() {
            self.notes.remove(path);
        }
        file
    }

    fn take_findings(&mut self) -> Findings {
        self.errors.extend(self.problems.iter().filter(|problem| problem.is_error()).cloned());
        Findings { problems: std::mem::take(&mut self.problems), object_links: std::mem::take(&mut self.object_links) }
    }

    fn store_notes(&mut self, mut notes: FileNotes) {
        for name in self.names.drain(..) {
            if !notes.names.contains(&name) {
                Arc::make_mut(&mut notes.names).insert(name);
            }
        }
        self.notes.insert(self.path.clone(), Arc::new(notes));
    }

    /// Ends a file that is no scene.
    fn finish(&mut self) {
        // A prefab may link to objects of the scene that it is put in, so its links are looked for there.
        self.object_links.clear();
        let own = self.take_findings();
        self.store_notes(FileNotes { own, ..FileNotes::default() });
    }

    pub fn project(&mut self) {
        if let Some(file) = self.begin(PROJECT_FILE) {
            self.read_project(file);
            self.finish();
        }
    }

    fn read_project(&mut self, file: &DataFile) {
        // `saved_variables` links to these.
        let variables = file.header.get("variables").and_then(Value::as_object).cloned().unwrap_or_default();
        self.content.project.variables = variables.into_iter().collect();
        let Some(settings) = self.read::<ProjectSettings>(file.kind.fields(), &file.header, &String::new) else {
            return;
        };
        self.content.actions = Actions::new(&settings.actions);
        if self.content.actions.own_names().count() > Actions::MOST {
            self.report(
                Level::Error,
                "actions".into(),
                format!("a project can have at most {} actions", Actions::MOST),
            );
        }
        let actions = self.content.actions.clone();
        for name in actions.names().skip(actions.own_names().count()).filter(|name| actions.find(name).is_none()) {
            let own = Player::split_name(name).1;
            let cause = format!("there is no action {own:?}{}", suggest(own, actions.own_names()));
            self.report(Level::Warning, format!("actions.{name}"), cause);
        }
        self.review_effects(&settings.effects);
        self.content.project = settings;
        self.review_texts(file.kind.fields(), &file.header, &String::new);
    }

    fn review_effects(&mut self, effects: &[PostEffect]) {
        for (place, cause) in self.content.assets.review_effects(effects) {
            self.report(Level::Warning, place, cause);
        }
    }

    /// Compiles the tileset at a path, or drops it if its file is gone.
    pub fn tileset(&mut self, path: &str) {
        Arc::make_mut(&mut self.content.assets).tilesets.remove(path);
        if let Some(file) = self.begin(path) {
            self.read_tileset(path, file);
            self.finish();
        }
    }

    fn read_tileset(&mut self, path: &str, file: &DataFile) {
        let Some(data) = self.read(file.kind.fields(), &file.header, &String::new) else { return };
        match Tileset::new(data, &|path| self.content.assets.image(path)) {
            Ok(tileset) => _ = Arc::make_mut(&mut self.content.assets).tilesets.insert(path.into(), Arc::new(tileset)),
            Err(error) => self.report(Level::Error, error.field, error.cause),
        }
    }

    /// Compiles the prefabs at these paths, which must include any that they are nested in, and drops those that are gone.
    pub fn prefabs(&mut self, paths: &BTreeSet<&str>) {
        let mut found = Vec::new();
        self.prefabs.load(paths, self.files, &*self.content.registry, &mut found);
        let mut warnings: BTreeMap<String, Vec<Problem>> = BTreeMap::new();
        for warning in found {
            warnings.entry(warning.file.clone()).or_default().push(warning);
        }
        for &path in paths {
            let old = self.content.prefabs.remove(path);
            let Some(file) = self.begin(path) else {
                if let Some(problem) = self.unparsed.get(path) {
                    self.prefabs.0.insert(path.into(), Err(problem.clone()));
                }
                self.has_new_vocabulary = true;
                continue;
            };
            self.problems = warnings.remove(path).unwrap_or_default();
            let new = self.prefab(path, file);
            self.has_new_vocabulary |= !old
                .zip(new.as_ref())
                .is_some_and(|(old, new)| have_same_vocabulary(&old.scene.objects, &new.scene.objects));
            if let Some(error) = self.first_error(0) {
                self.prefabs.0.insert(path.into(), Err(error));
                self.has_new_vocabulary = true;
            } else if let Some(new) = new {
                self.content.prefabs.insert(path.into(), new);
            }
            self.finish();
        }
    }

    fn prefab(&mut self, path: &str, file: &DataFile) -> Option<PrefabTemplate> {
        self.names.extend(file.objects.values().filter_map(|object| object.prefab()).map(NameKey::of_instance));
        self.check(file.kind.fields(), &file.header, &String::new);
        let prefab = self.prefabs.0[path].clone().map_err(|problem| self.problems.push(problem)).ok()?;
        let objects = prefab.objects.iter().filter_map(|(id, data)| {
            // The objects of a nested instance are named after it.
            let outer = id.match_indices('/').map(|(at, _)| &id[..at]).find(|outer| file.objects.contains_key(*outer));
            let owner = outer.filter(|_| !file.objects.contains_key(id)).map_or(id.clone(), Arc::from);
            Some((id.clone(), self.object(id, &owner, data)?))
        });
        let objects: OrdMap<_, _> = objects.collect();
        self.report_parent_cycles(&objects, objects.keys());
        objects.contains_key(&prefab.root).then(|| self.prefab_template(&prefab, objects))
    }

    fn prefab_template(&self, prefab: &Prefab, objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>) -> PrefabTemplate {
        let mark = |id: &str| objects.contains_key(id).then(|| format!("{}{id}", InnerLink::MARK));
        let mut inner_links = Vec::new();
        for (id, component) in prefab.objects.iter().flat_map(|(id, it)| it.components.iter().map(move |it| (id, it))) {
            let declared = self.content.registry.fields_of(&component.kind);
            let mut marked = component.fields.clone();
            relink(declared, &mut marked, &mark);
            for (field, value) in marked.into_iter().filter(|(field, value)| component.fields[field] != *value) {
                let marked_value = crate::value::Value::from_json(&value);
                inner_links.push(InnerLink {
                    object: id.clone(),
                    component: component.key.clone(),
                    field,
                    marked_value,
                });
            }
        }
        PrefabTemplate {
            root: prefab.root.clone(),
            inner_links,
            scene: Arc::new(SceneTemplate::new(Default::default(), objects.clone())),
        }
    }

    /// Compiles a scene, or only the objects with the ids in `changed` if the rest are known to be as they were. Drops
    /// it if its file is gone.
    pub fn scene(&mut self, path: &str, changed: Option<Vec<Arc<str>>>) {
        let Some((_, name)) = FileKind::of(path) else { return };
        let Some(file) = self.begin(path) else {
            match self.unparsed.get(path) {
                Some(problem) => _ = self.content.scenes.insert(name.into(), Err(problem.clone())),
                None => _ = self.content.scenes.remove(name),
            }
            self.has_new_vocabulary = true;
            return;
        };
        let settings: super::SceneSettings =
            self.read(file.kind.fields(), &file.header, &String::new).unwrap_or_default();
        self.review_effects(&settings.effects);
        let mut shared: BTreeMap<_, _> = every_scene(&self.content.project).collect();
        shared.retain(|id, _| !settings.is_screen && !file.objects.contains_key(id));
        let (old, mut notes, changed) = match (self.content.scenes.get(name), self.notes.get(path), changed) {
            (Some(Ok(scene)), Some(notes), Some(changed)) if scene.settings.is_screen == settings.is_screen => {
                (scene.clone(), FileNotes::clone(notes), changed)
            }
            _ => {
                self.has_new_vocabulary = true;
                let all = file.objects.keys().chain(shared.keys()).cloned().collect();
                (Arc::<SceneTemplate>::default(), FileNotes::default(), all)
            }
        };
        notes.own = self.take_findings();
        let mut error = notes.own.first_error();
        let mut objects = old.objects.clone();
        if !objects.is_empty() {
            for id in &changed {
                remove_owned(&mut objects, id);
                notes.objects.remove(id);
            }
        }
        let mut children = Vec::new();
        for id in &changed {
            let own = file.objects.get(id);
            self.names.extend(own.and_then(|data| data.prefab()).map(NameKey::of_instance));
            let Some(data) = own.or(shared.get(id)) else { continue };
            for object in self.expand(id, data) {
                children.extend(object.parent.as_ref().map(|_| object.id.clone()));
                if let Some(duplicate) = objects.insert(object.id.clone(), object) {
                    self.report(
                        Level::Error,
                        format!("object {:?}", duplicate.id),
                        "a prefab's object has this id too".into(),
                    );
                }
            }
            let findings = self.take_findings();
            if !findings.is_empty() {
                error = error.or_else(|| findings.first_error());
                notes.objects.insert(id.clone(), Arc::new(findings));
            }
            if objects.len() > MAX_OBJECTS {
                self.report(Level::Error, "objects".into(), format!("a scene can have at most {MAX_OBJECTS} objects"));
                break;
            }
        }
        self.report_parent_cycles(&objects, &children);
        let mut whole = self.take_findings();
        error = error.or_else(|| whole.first_error());
        notes.own.problems.append(&mut whole.problems);
        self.has_new_vocabulary =
            self.has_new_vocabulary || error.is_some() || !have_same_vocabulary(&old.objects, &objects);
        notes.templates = objects.clone();
        self.store_notes(notes);
        let scene = error.map_or_else(|| Ok(Arc::new(old.revised(settings, objects))), Err);
        self.content.scenes.insert(name.into(), scene);
    }

    fn expand(&mut self, id: &Arc<str>, data: &Arc<ObjectData>) -> Vec<Arc<ObjectTemplate>> {
        let expanded = self.prefabs.expand(&self.path, id, data, &*self.content.registry, &mut self.problems);
        let expanded = expanded.map_err(|problem| self.problems.push(problem)).unwrap_or_default();
        let first = self.problems.len();
        let objects = expanded.iter().filter_map(|(inner, data)| self.object(inner, id, data)).collect();
        // A prefab's warnings are not repeated for each instance.
        let prefab = data.prefab().filter(|_| self.problems.len() > first);
        if let Some((_, notes)) = prefab.and_then(|path| find_named(&self.notes, path)) {
            let is_the_prefabs = |it: &mut Problem| {
                !it.is_error() && notes.own.problems.iter().any(|known| is_same_fault(&known.cause, &it.cause))
            };
            self.problems.extract_if(first.., is_the_prefabs).for_each(drop);
        }
        objects
    }

    fn object(&mut self, id: &Arc<str>, owner: &Arc<str>, data: &ObjectData) -> Option<Arc<ObjectTemplate>> {
        let properties = self.read(ObjectData::declaration(), &data.fields, &|| format!("object {id:?}, "));
        let components = data.components.iter().filter_map(|component| self.component(id, component)).collect();
        let ObjectProperties {
            name,
            active,
            parent,
            position,
            rotation,
            scale,
            persistent,
            tags,
            screen_anchor,
            while_paused,
            prefab: _,
        } = properties?;
        let mut template = ObjectTemplate {
            id: id.clone(),
            owner: owner.clone(),
            name: if name.is_empty() { id.clone() } else { name.into() },
            parent: (!parent.is_empty()).then(|| parent.into()),
            position: position.into(),
            scale: scale.into(),
            active,
            rotation,
            persistent,
            tags: tags.into_iter().map(Arc::from).collect(),
            screen_anchor,
            while_paused,
            components,
        };
        template.position += template.anchor_point(&self.content.project);
        Some(Arc::new(template))
    }

    fn component(&mut self, id: &str, data: &ComponentData) -> Option<ComponentTemplate> {
        if let Some(known) = self
            .compiled_components
            .get(&data.kind)
            .and_then(|compiled_components| compiled_components.get(&data.fields))
        {
            self.names.extend(known.links.iter());
            return Some(known.clone().with_key(&data.key));
        }
        let registry = self.content.registry.clone();
        let Some(kind) = registry.find(&data.kind) else {
            let hint = suggest(&data.kind, registry.component_types().iter().map(|kind| kind.name));
            let cause = format!("unknown component {:?}, kept as it is{hint}", data.kind);
            self.report(Level::Warning, format!("object {id:?}"), cause);
            return None;
        };
        let (before, first_name) = ((self.problems.len(), self.object_links.len()), self.names.len());
        let place = || format!("object {id:?}, {}.", data.key);
        let fields = self.check(&kind.fields, &data.fields, &place)?;
        self.review_texts(&kind.fields, &fields, &place);
        let cells = data.cells.as_ref().filter(|_| !data.fields.contains_key(CELLS_FIELD));
        let loaded = kind.load(&data.key, fields, cells, &self.content.assets);
        let (mut template, report) =
            loaded.map_err(|error| self.report(Level::Error, place() + error.field.as_str(), error.cause)).ok()?;
        for (field, cause) in report.warnings {
            self.report(Level::Warning, place() + field.as_str(), cause);
        }
        for link in report.links {
            self.follow_link(place() + link.field.as_str(), link.kind, link.target);
        }
        // A game's own component may read an asset whose path it has not declared to be a link.
        let texts = data.fields.values().filter_map(Value::as_str);
        self.names.extend(texts.filter(|text| asset_kind(text).is_some()).map(NameKey::of));
        if self.names.len() > first_name {
            template.links = self.names[first_name..].into();
        }
        if data.cells.is_none() && before == (self.problems.len(), self.object_links.len()) {
            self.compiled_components
                .entry(data.kind.clone())
                .or_default()
                .insert(data.fields.clone(), template.clone());
        }
        Some(template)
    }

    fn report_parent_cycles<'b>(
        &mut self,
        objects: &OrdMap<Arc<str>, Arc<ObjectTemplate>>,
        from: impl IntoIterator<Item = &'b Arc<str>>,
    ) {
        let mut rooted = FxHashSet::default();
        for start in from {
            let mut chain = FxHashSet::default();
            let mut next = objects.get(start);
            while let Some(object) = next.filter(|object| !rooted.contains(&object.id)) {
                if !chain.insert(&object.id) {
                    let cause = "the object would be its own parent, directly or through others";
                    return self.report(Level::Error, format!("object {:?}, parent", object.id), cause.into());
                }
                next = object.parent.as_ref().and_then(|parent| objects.get(parent));
            }
            rooted.extend(chain);
        }
    }

    fn read<T: DeserializeOwned>(
        &mut self,
        declared: &[Field],
        values: &Map<String, Value>,
        place: &dyn Fn() -> String,
    ) -> Option<T> {
        let fields = self.check(declared, values, place)?;
        serde_json::from_value(fields.into())
            .map_err(|error| self.report(Level::Error, place(), error.to_string()))
            .ok()
    }

    /// Reports what is wrong with `values`. Unless that includes an error, gives them back ready to deserialise.
    fn check(
        &mut self,
        declared: &[Field],
        values: &Map<String, Value>,
        place: &dyn Fn() -> String,
    ) -> Option<Map<String, Value>> {
        let first = self.problems.len();
        for (field, finding) in check_fields(declared, values) {
            match finding {
                Finding::Error(cause) => self.report(Level::Error, place() + field.as_str(), cause),
                Finding::Warning(cause) => self.report(Level::Warning, place() + field.as_str(), cause),
                Finding::Link(link, name) => self.follow_link(place() + field.as_str(), link, name),
            }
        }
        self.first_error(first).is_none().then(|| canonical_fields(declared, values, Defaults::Drop))
    }

    pub fn report(&mut self, level: Level, place: String, cause: String) {
        self.problems.push(Problem { level, ..Problem::error(&self.path, place, cause) });
    }

    pub fn first_error(&self, since: usize) -> Option<Problem> {
        self.problems[since..].iter().find(|problem| problem.is_error()).cloned()
    }
}

/// Whether two causes are the same but for their hints, which go by the names that there were when each was found.
fn is_same_fault(a: &str, b: &str) -> bool {
    a.split("; did you mean").next() == b.split("; did you mean").next()
}

/// Takes out the object with this id and, if it is an instance, its prefab's other objects.
fn remove_owned(objects: &mut OrdMap<Arc<str>, Arc<ObjectTemplate>>, id: &Arc<str>) {
    for id in owned_by(objects, id).map(|object| object.id.clone()).collect::<Vec<_>>() {
        objects.remove(&id);
    }
}
