//! Checks what files say against the declarations, and turns it into the typed [`Content`] that ticks read.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use imbl::OrdMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    ComponentData, DataFile, ObjectData,
    prefab::{Prefab, Prefabs, relink},
};
use crate::{
    content::{ComponentTemplate, Content, InnerLink, ObjectTemplate, PrefabTemplate, SceneTemplate, owned_by},
    controls::{Actions, Player},
    files::{FileKind, is_same_name},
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
    pub files: &'a BTreeMap<String, DataFile>,
    /// Files that exist but could not be parsed, so that a link to one is not called missing.
    pub unparsed: &'a BTreeMap<String, Problem>,
    pub content: Content,
    pub prefabs: Prefabs,
    pub problems: Vec<Problem>,
    /// The warnings about prefabs, which are not repeated for each instance.
    prefab_warnings: FxHashSet<String>,
    /// The file being compiled.
    pub path: String,
    /// Links to objects, as place and id, to look for once the whole scene is known.
    pub object_links: Vec<(String, String)>,
    /// Equal components share one value, which spares checking them again and keeps a crowd's settings in cache.
    compiled_components: FxHashMap<String, FxHashMap<Map<String, Value>, ComponentTemplate>>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        files: &'a BTreeMap<String, DataFile>,
        unparsed: &'a BTreeMap<String, Problem>,
        content: Content,
        prefabs: Prefabs,
    ) -> Self {
        Self {
            files,
            unparsed,
            content,
            prefabs,
            problems: Vec::new(),
            prefab_warnings: FxHashSet::default(),
            path: String::new(),
            object_links: Vec::new(),
            compiled_components: FxHashMap::default(),
        }
    }

    pub fn of_kind(&self, kind: FileKind) -> impl Iterator<Item = (&'a String, &'a DataFile)> + use<'a> {
        self.files.iter().filter(move |(_, file)| file.kind == kind)
    }

    pub fn project_and_tilesets(&mut self) {
        for (path, file) in self.of_kind(FileKind::Project) {
            self.project(path, file);
        }
        Arc::make_mut(&mut self.content.assets).tilesets.clear();
        for (path, file) in self.of_kind(FileKind::Tileset) {
            self.tileset(path, file);
        }
    }

    pub fn compile_all(&mut self) {
        self.project_and_tilesets();
        self.all_prefabs();
        self.content.scenes.clear();
        for (path, problem) in self.unparsed {
            if let Some((FileKind::Scene, name)) = FileKind::of(path) {
                self.content.scenes.insert(name.into(), Err(problem.clone()));
            }
        }
        for (path, file) in self.of_kind(FileKind::Scene) {
            self.scene(path, file, None);
        }
    }

    /// Compiles again only the `changed` objects of each scene, the instances of `stale` prefabs, and the `every_scene`
    /// objects if that list differs from the `old` settings. Other objects keep their templates and their warnings.
    pub fn changed_scenes(
        &mut self,
        changed: &BTreeMap<&str, Vec<Arc<str>>>,
        stale: &BTreeSet<String>,
        old: &ProjectSettings,
    ) {
        // Whatever is anchored to the screen has been placed by the view's size.
        if old.view_size() != self.content.project.view_size() {
            return self.compile_all();
        }
        let affects_every_scene = !stale.is_empty() || old.every_scene != self.content.project.every_scene;
        for (path, file) in self.of_kind(FileKind::Scene) {
            let mut ids = changed.get(path.as_str()).cloned();
            if affects_every_scene {
                let is_stale = |object: &ObjectData| {
                    object.prefab().is_some_and(|prefab| stale.iter().any(|path| is_same_name(path, prefab)))
                };
                let instances = file.objects.iter().filter(|(_, object)| is_stale(object)).map(|(id, _)| id.clone());
                let shared = every_scene(old).chain(every_scene(&self.content.project)).map(|(id, _)| id);
                let ids = ids.get_or_insert_default();
                ids.extend(instances.chain(shared));
                ids.sort_unstable();
                ids.dedup();
            }
            if ids.is_some() {
                self.scene(path, file, ids);
            }
        }
    }

    fn project(&mut self, path: &str, file: &DataFile) {
        self.path = path.into();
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
    }

    fn review_effects(&mut self, effects: &[PostEffect]) {
        for (place, cause) in self.content.assets.review_effects(effects) {
            self.report(Level::Warning, place, cause);
        }
    }

    fn tileset(&mut self, path: &str, file: &DataFile) {
        self.path = path.into();
        let Some(data) = self.read(file.kind.fields(), &file.header, &String::new) else { return };
        match Tileset::new(data, &|path| self.content.assets.image(path)) {
            Ok(tileset) => _ = Arc::make_mut(&mut self.content.assets).tilesets.insert(path.into(), Arc::new(tileset)),
            Err(error) => self.report(Level::Error, error.field, error.cause),
        }
    }

    pub fn all_prefabs(&mut self) {
        self.prefabs = Prefabs::load(self.files, &*self.content.registry, &mut self.problems);
        let mut usable = BTreeMap::new();
        for (path, file) in self.of_kind(FileKind::Prefab) {
            let first = self.problems.len();
            self.path = path.clone();
            self.check(file.kind.fields(), &file.header, &String::new);
            match self.prefabs.0[path].clone() {
                Ok(prefab) => {
                    let objects = prefab.objects.iter().filter_map(|(id, data)| {
                        // The objects of a nested instance are named after it.
                        let outer = id
                            .match_indices('/')
                            .map(|(at, _)| &id[..at])
                            .find(|outer| file.objects.contains_key(*outer));
                        let owner = outer.filter(|_| !file.objects.contains_key(id)).map_or(id.clone(), Arc::from);
                        Some((id.clone(), self.object(id, &owner, data)?))
                    });
                    let objects: OrdMap<_, _> = objects.collect();
                    self.report_parent_cycles(&objects, objects.keys());
                    if objects.contains_key(&prefab.root) {
                        usable.insert(path.clone(), self.prefab_template(&prefab, objects));
                    }
                }
                Err(problem) => self.problems.push(problem),
            }
            // A prefab may link to objects of the scene that it is put in, so its links are looked for there.
            self.object_links.clear();
            self.prefab_warnings.extend(self.problems[first..].iter().map(|problem| problem.cause.clone()));
            if let Some(error) = self.first_error(first) {
                self.prefabs.0.insert(path.clone(), Err(error));
                usable.remove(path);
            }
        }
        self.content.prefabs = Arc::new(usable);
        let broken = self.unparsed.iter().filter(|(path, _)| matches!(FileKind::of(path), Some((FileKind::Prefab, _))));
        self.prefabs.0.extend(broken.map(|(path, problem)| (path.clone(), Err(problem.clone()))));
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

    /// Compiles a scene, or only the objects with the ids in `changed` if the rest are known to be as they were.
    pub fn scene(&mut self, path: &str, file: &DataFile, changed: Option<Vec<Arc<str>>>) {
        let Some((_, name)) = FileKind::of(path) else { return };
        let first = self.problems.len();
        self.path = path.into();
        let settings: super::SceneSettings =
            self.read(file.kind.fields(), &file.header, &String::new).unwrap_or_default();
        self.review_effects(&settings.effects);
        let mut shared: BTreeMap<_, _> = every_scene(&self.content.project).collect();
        shared.retain(|id, _| !settings.is_screen && !file.objects.contains_key(id));
        let (old, changed) = match (self.content.scenes.get(name), changed) {
            (Some(Ok(scene)), Some(changed)) if scene.settings.is_screen == settings.is_screen => {
                (scene.clone(), changed)
            }
            _ => (Arc::<SceneTemplate>::default(), file.objects.keys().chain(shared.keys()).cloned().collect()),
        };
        let mut objects = old.objects.clone();
        if !objects.is_empty() {
            for id in &changed {
                remove_owned(&mut objects, id);
            }
        }
        let mut children = Vec::new();
        for id in &changed {
            let Some(data) = file.objects.get(id).or(shared.get(id)) else { continue };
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
            if objects.len() > MAX_OBJECTS {
                self.report(Level::Error, "objects".into(), format!("a scene can have at most {MAX_OBJECTS} objects"));
                break;
            }
        }
        self.report_parent_cycles(&objects, &children);
        for (place, id) in std::mem::take(&mut self.object_links) {
            if !objects.contains_key(id.as_str()) {
                self.report(Level::Warning, place, format!("no object in this scene has the id {id:?}"));
            }
        }
        let scene = self.first_error(first).map_or_else(|| Ok(Arc::new(old.revised(settings, objects))), Err);
        self.content.scenes.insert(name.into(), scene);
    }

    fn expand(&mut self, id: &Arc<str>, data: &Arc<ObjectData>) -> Vec<Arc<ObjectTemplate>> {
        let expanded = self.prefabs.expand(&self.path, id, data, &*self.content.registry, &mut self.problems);
        let expanded = expanded.map_err(|problem| self.problems.push(problem)).unwrap_or_default();
        let first = self.problems.len();
        let objects = expanded.iter().filter_map(|(inner, data)| self.object(inner, id, data)).collect();
        let is_old =
            |it: &mut Problem| data.prefab().is_some() && !it.is_error() && self.prefab_warnings.contains(&it.cause);
        self.problems.extract_if(first.., is_old).for_each(drop);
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
            return Some(known.clone().with_key(&data.key));
        }
        let registry = self.content.registry.clone();
        let Some(kind) = registry.find(&data.kind) else {
            let hint = suggest(&data.kind, registry.component_types().iter().map(|kind| kind.name));
            let cause = format!("unknown component {:?}, kept as it is{hint}", data.kind);
            self.report(Level::Warning, format!("object {id:?}"), cause);
            return None;
        };
        let before = (self.problems.len(), self.object_links.len());
        let place = || format!("object {id:?}, {}.", data.key);
        let fields = self.check(&kind.fields, &data.fields, &place)?;
        let cells = data.cells.as_ref().filter(|_| !data.fields.contains_key(CELLS_FIELD));
        let loaded = kind.load(&data.key, fields, cells, &self.content.assets);
        let (template, report) =
            loaded.map_err(|error| self.report(Level::Error, place() + error.field.as_str(), error.cause)).ok()?;
        for (field, cause) in report.warnings {
            self.report(Level::Warning, place() + field.as_str(), cause);
        }
        for link in report.links {
            self.follow_link(place() + link.field.as_str(), link.kind, link.target);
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

/// Takes out the object with this id and, if it is an instance, its prefab's other objects.
fn remove_owned(objects: &mut OrdMap<Arc<str>, Arc<ObjectTemplate>>, id: &Arc<str>) {
    for id in owned_by(objects, id).map(|object| object.id.clone()).collect::<Vec<_>>() {
        objects.remove(&id);
    }
}
