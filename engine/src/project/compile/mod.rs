//! Checks what files say against the declarations, and turns it into the typed [`Content`] that ticks read.

mod objects;
mod prefabs;
mod scenes;

use std::{cell::OnceCell, collections::BTreeMap, sync::Arc};

use imbl::OrdMap;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    DataFile, Document, ObjectData,
    notes::{FileNotes, Findings, Notes},
    prefab::Prefabs,
    script_names::Vocabulary,
};
use crate::{
    content::{ComponentTemplate, Content},
    controls::{Actions, Player},
    files::{FileKind, NameKey, PROJECT_FILE},
    log::Level,
    problem::Problem,
    schema::{Defaults, Field, Finding, canonical_fields, check_fields, suggest},
    settings::{PostEffect, ProjectSettings},
    tiles::Tileset,
};

/// What a component links to if it names a function of any script, so that it is checked again when those change.
pub(super) const ALL_FUNCTIONS: &str = "<functions>";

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
        // And `touch_buttons` and `skip_action` to these. Whatever is wrong with them is reported below.
        let actions = file.header.get("actions").and_then(|actions| serde_json::from_value(actions.clone()).ok());
        self.content.actions = Actions::new(&actions.unwrap_or_default());
        let Some(settings) = self.read::<ProjectSettings>(file.kind.fields(), &file.header, &String::new) else {
            return;
        };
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
            Ok(tileset) => {
                for warning in &tileset.rules.warnings {
                    self.report(Level::Warning, warning.field.clone(), warning.cause.clone());
                }
                Arc::make_mut(&mut self.content.assets).tilesets.insert(path.into(), Arc::new(tileset));
            }
            Err(error) => self.report(Level::Error, error.field, error.cause),
        }
    }

    fn read<T: DeserializeOwned>(
        &mut self,
        declared: &[Field],
        values: &Map<String, Value>,
        place: &dyn Fn() -> String,
    ) -> Option<T> {
        let fields = self.check(declared, values, place)?;
        crate::value::from_json(&fields.into()).map_err(|error| self.report(Level::Error, place(), error.cause)).ok()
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
