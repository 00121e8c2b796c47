//! The links in settings, scenes, prefabs and tilesets, found by what each field is declared to hold.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Map, Value};

use super::Relinker;
use crate::{
    files::{FileKind, find_named},
    project::{DataFile, ObjectData},
    schema::{Field, FieldContext, FieldType, Link},
    script::OBJECT_KEY,
};

/// The file that some fields are in.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The scene's name, or another file's path.
    name: &'a str,
    is_prefab: bool,
}

impl Relinker<'_> {
    pub(super) fn data_file(&self, path: &str, file: &DataFile) -> DataFile {
        let scene = FileKind::of(path).filter(|_| file.kind == FileKind::Scene).map(|(_, name)| name);
        let place = Place { name: scene.unwrap_or(path), is_prefab: file.kind == FileKind::Prefab };
        let mut new = file.clone();
        self.fields(file.kind.fields(), &mut new.header, place);
        if file.kind == FileKind::Project {
            self.project(&mut new.header, place);
        }
        for (id, original) in &file.objects {
            let mut object = ObjectData::clone(original);
            self.object(&mut object, place);
            if let Some(new_id) = self.id_in(place, id) {
                new.objects.remove(id);
                new.objects.insert(new_id.into(), Arc::new(object));
            } else if object != **original {
                new.objects.insert(id.clone(), Arc::new(object));
            }
        }
        new
    }

    fn project(&self, header: &mut Map<String, Value>, place: Place) {
        // The default start scene is not written down.
        if let Some(start) = self.link(Link::Scene, &self.document.content().project.start_scene, None) {
            header.insert("start_scene".into(), start.into());
        }
        for (name, value) in header.get_mut("variables").and_then(Value::as_object_mut).into_iter().flatten() {
            if self.scripts.values().any(|script| script.links.get(name) == Some(&Link::Scene)) {
                self.value(name, &FieldType::Link(Link::Scene), value, place);
            }
        }
    }

    fn id_in(&self, place: Place, id: &str) -> Option<String> {
        if !place.is_prefab {
            return self.id(id, Some(place.name));
        }
        // A prefab's link means its own object if it has one of that id, and else one of the scene that it is put in.
        let is_own = self.document.content().scene(place.name).is_ok_and(|prefab| prefab.objects.contains_key(id));
        match is_own {
            true if self.names.ids.contains_key(place.name) => self.id(id, Some(place.name)),
            true => None,
            false => self.id(id, None),
        }
    }

    fn object(&self, object: &mut ObjectData, place: Place) {
        let prefab = object.prefab().and_then(|path| self.document.prefabs.get(path)?.as_ref().ok());
        for (inner, overrides) in &mut object.overrides {
            let original = prefab.and_then(|prefab| prefab.objects.get(inner.as_str()));
            for (key, value) in overrides.as_object_mut().into_iter().flatten() {
                match (original.and_then(|original| original.component(key)), value) {
                    (Some(base), Value::Object(own)) => self.component(&base.kind, &base.fields, own, place),
                    (_, value) => self.value(key, kind_of(ObjectData::declaration(), key), value, place),
                }
            }
        }
        self.fields(ObjectData::declaration(), &mut object.fields, place);
        for component in &mut object.components {
            self.component(&component.kind, &Map::new(), &mut component.fields, place);
        }
    }

    /// `inherited` has the fields of the prefab's component, where `own` are an instance's overrides of it.
    fn component(&self, kind: &str, inherited: &Map<String, Value>, own: &mut Map<String, Value>, place: Place) {
        let text = |name: &str| own.get(name).or(inherited.get(name)).and_then(Value::as_str).unwrap_or("").to_owned();
        let declared = self.document.content().registry.fields_of(kind);
        // Read first, since the fields that they depend on are about to be renamed too.
        let contexts = declared.iter().filter_map(|field| {
            let context = field.context.as_ref()?;
            let (FieldContext::ObjectInScene(other)
            | FieldContext::FieldsOfScript(other)
            | FieldContext::ValuesOfShader(other)) = context;
            Some((field.name.as_str(), (context, text(other))))
        });
        let contexts: BTreeMap<_, _> = contexts.collect();
        for (name, value) in own {
            match (contexts.get(name.as_str()), value) {
                (Some((FieldContext::FieldsOfScript(_), script)), Value::Object(fields)) => {
                    self.script_fields(script, fields, place);
                }
                (Some((FieldContext::ObjectInScene(_), scene)), Value::String(id)) => {
                    if let Some(new) = self.id(id, Some(scene.as_str()).filter(|scene| !scene.is_empty())) {
                        *id = new;
                    }
                }
                (_, value) => self.value(name, kind_of(declared, name), value, place),
            }
        }
    }

    fn script_fields(&self, script: &str, fields: &mut Map<String, Value>, place: Place) {
        let program = self.document.content().assets.script(script).and_then(|program| program.as_ref().ok());
        let literals = find_named(&self.scripts, script).map(|(_, literals)| literals);
        for (name, value) in fields {
            let declared = program.and_then(|program| program.fields().find(|field| field.name == *name));
            let link = match declared.map(|field| &field.kind) {
                Some(FieldType::Link(link)) => Some(*link),
                _ => literals.and_then(|literals| literals.links.get(name).copied()),
            };
            self.value(name, &link.map_or(FieldType::Any, FieldType::Link), value, place);
        }
    }

    fn fields(&self, declared: &[Field], values: &mut Map<String, Value>, place: Place) {
        for (name, value) in values {
            self.value(name, kind_of(declared, name), value, place);
        }
    }

    fn value(&self, key: &str, kind: &FieldType, value: &mut Value, place: Place) {
        match (kind, value) {
            (FieldType::Either(forms), value) => {
                if let Some(form) = forms.iter().find(|form| form.kind.fits(value)) {
                    self.value(key, &form.kind, value, place);
                }
            }
            (_, Value::String(text)) => {
                let new = match link_in(key, kind) {
                    Some(Link::Object) => self.id_in(place, text),
                    link => link.and_then(|link| self.link(link, text, None)),
                };
                if let Some(new) = new.or_else(|| self.icons(text)) {
                    *text = new;
                }
            }
            (_, Value::Array(items)) => {
                let kind = if let FieldType::List(item) = kind { &item.kind } else { kind };
                for item in items {
                    self.value(key, kind, item, place);
                }
            }
            (FieldType::Map(item), Value::Object(entries)) => {
                for (key, value) in entries {
                    self.value(key, &item.kind, value, place);
                }
            }
            (FieldType::Struct(declared), Value::Object(values)) => self.fields(declared, values, place),
            (_, Value::Object(values)) => self.fields(&[], values, place),
            _ => {}
        }
    }
}

fn kind_of<'a>(declared: &'a [Field], name: &str) -> &'a FieldType {
    declared.iter().find(|field| field.name == name).map_or(&FieldType::Any, |field| &field.kind)
}

/// What a field's text may name. Without a declaration, as in a component that this build does not know, its key has
/// to tell.
fn link_in(key: &str, kind: &FieldType) -> Option<Link> {
    match (kind, key) {
        (FieldType::Link(link), _) => Some(*link),
        (FieldType::Any, "scene") => Some(Link::Scene),
        (FieldType::Any, OBJECT_KEY | "target") => Some(Link::Object),
        (_, "text" | "name") => None,
        // A text that equals a file's whole path is no accident, and all kinds of path are relinked alike.
        (FieldType::Any | FieldType::Text { .. }, _) => Some(Link::Image),
        _ => None,
    }
}
