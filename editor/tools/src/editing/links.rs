//! Fields that name another object of the scene, as a lever's names its door.

use std::{collections::BTreeMap, sync::Arc};

use imbl::{OrdMap, ordmap::DiffItem};
use ledge_engine::{
    components::Script,
    content::{ComponentTemplate, ObjectTemplate},
    project::{Address, Edit},
    schema::{Field, FieldType, Link},
    script::OBJECT_KEY,
};
use serde_json::{Value, json};

use super::script_fields;
use crate::session::{Id, Session};

/// How a field holds its ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Storage {
    One,
    List,
    InScript,
}

/// A field that names objects.
#[derive(Clone, Debug)]
pub struct LinkField {
    /// The component that has it.
    pub address: Address,
    /// Its name.
    pub name: String,
    /// The objects that it names now.
    pub targets: Vec<Id>,
    storage: Storage,
}

fn storage_of(field: &Field) -> Option<Storage> {
    match &field.kind {
        FieldType::Link(Link::Object) => Some(Storage::One),
        FieldType::List(item) if matches!(item.kind, FieldType::Link(Link::Object)) => Some(Storage::List),
        _ => None,
    }
}

/// The name and the storage of each of a component's link fields. This reads no file, and so is quick.
fn declared(session: &Session, component: &ComponentTemplate) -> Vec<(String, Storage)> {
    let content = session.content();
    match component.settings::<Script>().map(|script| content.assets.script(&script.script)) {
        Some(Some(Ok(program))) => {
            let links = program.fields().filter(|field| storage_of(field) == Some(Storage::One));
            links.map(|field| (field.name.clone(), Storage::InScript)).collect()
        }
        Some(_) => Vec::new(),
        None => {
            let fields = content.registry.find(component.kind).map_or(&[][..], |kind| &kind.fields);
            fields.iter().filter_map(|field| storage_of(field).map(|storage| (field.name.clone(), storage))).collect()
        }
    }
}

/// The link fields of an object of the scene that is shown, whether or not they are set.
pub fn link_fields(session: &Session, object: &ObjectTemplate) -> Vec<LinkField> {
    let mut fields = Vec::new();
    for component in &object.components {
        for (name, storage) in declared(session, component) {
            let address = session.component_address(&object.id, &component.key);
            let value = match storage {
                Storage::InScript => session.value(&address, "fields")[&name][OBJECT_KEY].clone(),
                Storage::One | Storage::List => session.value(&address, &name),
            };
            let ids = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
            let targets = ids.iter().filter_map(Value::as_str).filter(|id| !id.is_empty()).map(Id::from).collect();
            fields.push(LinkField { address, name, targets, storage });
        }
    }
    fields
}

/// Makes a field name an object, or no longer name it if it does. A list keeps its other objects.
pub fn toggle_link(session: &mut Session, field: &LinkField, target: &str) {
    let unlinks = field.targets.iter().any(|id| **id == *target);
    let id = if unlinks { "" } else { target };
    let set = |value: Value| Edit::Set(field.address.clone(), field.name.clone(), Some(value));
    let edit = match field.storage {
        Storage::One => set(id.into()),
        Storage::List => {
            let others = field.targets.iter().map(|id| &**id).filter(|id| *id != target);
            set(others.chain((!unlinks).then_some(target)).collect())
        }
        Storage::InScript => {
            script_fields::change(session, &field.address, &field.name, Some(json!({ OBJECT_KEY: id })))
        }
    };
    session.edit(&format!("{} {}", if unlinks { "Unlink" } else { "Link" }, field.name.replace('_', " ")), [edit]);
}

/// Which objects of a scene name which others. After an edit it looks only at the objects that changed.
#[derive(Default)]
pub struct SceneLinks {
    objects: OrdMap<Id, Arc<ObjectTemplate>>,
    targets: BTreeMap<Id, Vec<Id>>,
}

impl SceneLinks {
    /// Brings it up to date with the scene that is shown, which may be another one.
    pub fn follow(&mut self, session: &Session) {
        let objects = &session.world().scene().objects;
        for difference in self.objects.diff(objects) {
            match difference {
                DiffItem::Remove(id, _) => _ = self.targets.remove(id),
                DiffItem::Add(id, object) | DiffItem::Update { new: (id, object), .. } => {
                    let targets: Vec<_> =
                        link_fields(session, object).into_iter().flat_map(|field| field.targets).collect();
                    _ = if targets.is_empty() {
                        self.targets.remove(id)
                    } else {
                        self.targets.insert(id.clone(), targets)
                    };
                }
            }
        }
        self.objects = objects.clone();
    }

    /// Each link, from the object that has the field to the one that it names.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Id)> {
        self.targets.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)))
    }
}
