//! Finds the texts that a game shows to players.

use std::collections::{BTreeMap, btree_map};

use ledge_engine::{
    Document, Registry,
    files::{asset_kind, normalized},
    problem::Problem,
    project::{FileKind, ObjectData, PROJECT_FILE},
    schema::{Field, FieldContext, FieldType, Link},
    translation::Entry,
};
use ledge_script::{PathPart, texts_in};
use serde_json::{Map, Value};

use super::{TranslateError, from_scripts};

/// Where the engine's own words are said to be used.
const ENGINE: &str = "ledge";

/// The most places and speakers that are listed for one text.
const MAX_REMARKS: usize = 8;

/// A game's texts.
#[derive(Clone, Debug, Default)]
pub struct Extracted {
    /// Each once, with no translation, in the order in which they were found.
    pub entries: Vec<Entry>,
    /// The places where a text is made in a way that cannot be translated.
    pub warnings: Vec<Problem>,
    /// The place in `entries` for a context and a text.
    places: BTreeMap<(Option<String>, String), usize>,
}

/// For each script, the parts of its `this` that it shows to players.
pub(super) type ShownFields = BTreeMap<String, Vec<Vec<PathPart>>>;

impl Extracted {
    /// Adds a use of a text, unless it has no words to translate.
    pub(super) fn add(&mut self, found: Entry) {
        if !has_words(&found.id) {
            return;
        }
        match self.places.entry((found.context.clone(), normalized(&found.id))) {
            btree_map::Entry::Vacant(place) => {
                place.insert(self.entries.len());
                self.entries.push(found);
            }
            btree_map::Entry::Occupied(place) => {
                let entry = &mut self.entries[*place.get()];
                entry.plural = entry.plural.take().or(found.plural);
                for (known, new) in [(&mut entry.references, found.references), (&mut entry.notes, found.notes)] {
                    for remark in new {
                        if known.len() < MAX_REMARKS && !known.contains(&remark) {
                            known.push(remark);
                        }
                    }
                }
            }
        }
    }

    fn add_text(&mut self, text: &str, reference: &str) {
        self.add(Entry { id: text.into(), references: vec![reference.into()], ..Entry::default() });
    }
}

/// Whether a text has letters outside its placeholders, and nothing that a PO file cannot hold.
fn has_words(text: &str) -> bool {
    let outside = text.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after));
    outside.flat_map(str::chars).any(char::is_alphabetic) && !text.contains(['\0', '\u{4}'])
}

/// Finds the texts in a project's scripts, scenes, prefabs and settings, and the engine's own.
pub fn extract(document: &Document) -> Result<Extracted, TranslateError> {
    let content = document.content();
    let has_texts = |path: &str| FileKind::of(path).is_some() || asset_kind(path) == Some(Link::Script);
    let mut faults = document.problems().iter().filter(|problem| problem.is_error());
    if let Some(fault) = faults.find(|problem| has_texts(&problem.file)) {
        return Err(TranslateError::UnreadableSource(fault.clone()));
    }
    let mut texts = Extracted::default();
    let shown = from_scripts::extract(document, &mut texts)?;
    let mut walk = Walk { texts: &mut texts, shown: &shown, path: PROJECT_FILE };
    for kind in [FileKind::Scene, FileKind::Prefab, FileKind::Project] {
        for (path, file) in document.paths(kind).filter_map(|path| Some((path, document.file(path)?))) {
            walk.path = path;
            walk.fields(kind.fields(), &file.header);
            for (id, object) in &file.objects {
                walk.object(document, id, object);
            }
        }
    }
    for text in Registry::of(content).texts(content) {
        texts.add_text(&text, ENGINE);
    }
    Ok(texts)
}

/// Goes through the fields of one file.
struct Walk<'a> {
    texts: &'a mut Extracted,
    shown: &'a ShownFields,
    path: &'a str,
}

impl Walk<'_> {
    fn object(&mut self, document: &Document, id: &str, object: &ObjectData) {
        let registry = &document.content().registry;
        for component in &object.components {
            self.fields(registry.fields_of(&component.kind), &component.fields);
        }
        // What an override means depends on the component that it is for, which the prefab has.
        let root = object.prefab().and_then(|prefab| document.prefab_root(prefab));
        for (inner, overrides) in &object.overrides {
            let full_id = if root == Some(inner) { id.into() } else { format!("{id}/{inner}") };
            let Some(resolved) = document.resolved(self.path, &full_id) else { continue };
            for component in resolved.components.iter().filter(|it| overrides.get(&it.key).is_some()) {
                self.fields(registry.fields_of(&component.kind), &component.fields);
            }
        }
    }

    fn fields(&mut self, declared: &[Field], values: &Map<String, Value>) {
        for field in declared {
            let value = values.get(&field.name).unwrap_or(&field.default);
            match &field.context {
                Some(FieldContext::FieldsOfScript(other)) => self.script_fields(values.get(other), value),
                _ => self.value(&field.kind, value, field.is_translated),
            }
        }
    }

    fn script_fields(&mut self, script: Option<&Value>, fields: &Value) {
        let shown = script.and_then(Value::as_str).and_then(|path| self.shown.get(&normalized(path)));
        let fields = ledge_engine::Value::from_json(fields);
        for text in shown.into_iter().flatten().flat_map(|steps| texts_in(&fields, steps)) {
            self.texts.add_text(&text, self.path);
        }
    }

    fn value(&mut self, kind: &FieldType, value: &Value, is_translated: bool) {
        match (kind, value) {
            (FieldType::Text { .. }, Value::String(text)) if is_translated => self.texts.add_text(text, self.path),
            (FieldType::List(item), Value::Array(items)) => {
                for value in items {
                    self.value(&item.kind, value, is_translated || item.is_translated);
                }
            }
            (FieldType::Map(item), Value::Object(entries)) => {
                for value in entries.values() {
                    self.value(&item.kind, value, is_translated || item.is_translated);
                }
            }
            (FieldType::Struct(fields), Value::Object(values)) => self.fields(fields, values),
            (FieldType::Either(forms), _) => {
                if let Some(form) = forms.iter().find(|form| form.kind.fits(value)) {
                    self.value(&form.kind, value, is_translated);
                }
            }
            _ => {}
        }
    }
}
