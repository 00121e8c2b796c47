//! Changes to a document. Each gives back its inverse, and a new [`Content`](crate::Content) for worlds to adopt.

use std::{collections::BTreeSet, sync::Arc};

use glam::IVec2;
use serde_json::{Map, Value};

use super::{DataFile, Document, ObjectData, compile::every_scene, prefab::ADDED};
use crate::{
    files::{FileKind, find_named},
    problem::Problem,
    schema::{Defaults, Field, canonical_fields},
    tiles::Cell,
};

/// A set of fields: a file's own, an object's, or a component's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Address {
    /// The file's path.
    pub file: String,
    /// The object's id in the scene, which may be one that a prefab puts there.
    pub object: Option<Arc<str>>,
    /// The component's key.
    pub component: Option<String>,
}

impl Address {
    /// A file's own fields.
    pub fn file(path: &str) -> Self {
        Self { file: path.into(), object: None, component: None }
    }

    /// An object's own fields.
    pub fn object(path: &str, id: &str) -> Self {
        Self { object: Some(id.into()), ..Self::file(path) }
    }

    /// A component's fields.
    pub fn component(path: &str, id: &str, key: &str) -> Self {
        Self { component: Some(key.into()), ..Self::object(path, id) }
    }
}

/// One change.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets a field, or with `None` resets it. On a prefab's instance this makes or drops an override.
    Set(Address, String, Option<Value>),
    /// Sets cells of a tile map.
    Paint(Address, Vec<(IVec2, Cell)>),
    /// In a file, adds or replaces the object with an id, or with `None` removes it.
    Put(String, Arc<str>, Option<Arc<ObjectData>>),
    /// Replaces all of a file's own fields.
    Header(String, Map<String, Value>),
    /// Adds or replaces a whole scene, prefab or tileset, or with `None` removes it.
    File(String, Option<DataFile>),
    /// Adds or replaces an image, a script or a font, or with `None` removes it.
    Asset(String, Option<Arc<[u8]>>),
}

impl Edit {
    /// The path of the file that it is addressed to.
    pub fn path(&self) -> &str {
        match self {
            Self::Set(address, ..) | Self::Paint(address, _) => &address.file,
            Self::Put(path, ..) | Self::Header(path, _) | Self::File(path, _) | Self::Asset(path, _) => path,
        }
    }
}

/// Where an object of a scene is written down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The scene, or for something that every scene has, its prefab.
    pub file: String,
    /// The object in that file.
    pub id: Arc<str>,
    /// If that is an instance, the id in its prefab of the object meant.
    pub inner: Option<Arc<str>>,
    /// Whether the object meant is the one in the file, and not a child that its prefab brings.
    pub is_root: bool,
}

impl Document {
    /// Applies edits, all or none, and gives the edits that undo them. One that would leave an error is refused.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Vec<Edit>, Problem> {
        let mut next = self.clone();
        let mut touched = BTreeSet::new();
        let mut replaces_files = false;
        for edit in edits {
            if matches!(edit, Edit::File(..) | Edit::Asset(..)) {
                replaces_files = true;
                touched.insert(edit.path().to_owned());
            }
            next.change(edit, &mut touched)?;
        }
        let errors = next.compile(self, &touched)?;
        let is_old = |error: &Problem| match replaces_files {
            // A fault that has only moved with its file is no reason to refuse.
            true => self.problems().iter().any(|old| (&old.place, &old.cause) == (&error.place, &error.cause)),
            // Nor is another file's old fault.
            false => !touched.contains(&error.file) && self.problems().contains(error),
        };
        if let Some(error) = errors.into_iter().find(|error| !is_old(error)) {
            return Err(error);
        }
        let inverse =
            if replaces_files { self.restoring_files(&next, &touched) } else { self.restoring_parts(&next, &touched) };
        *self = next;
        Ok(inverse)
    }

    /// The edits that lead from the next version back to this one by replacing whole files.
    fn restoring_files(&self, next: &Self, paths: &BTreeSet<String>) -> Vec<Edit> {
        let files = paths.iter().filter(|path| self.files.get(*path) != next.files.get(*path));
        let assets = paths.iter().filter(|path| self.asset(path) != next.asset(path));
        let files = files.map(|path| Edit::File(path.clone(), self.files.get(path).cloned()));
        files.chain(assets.map(|path| Edit::Asset(path.clone(), self.asset(path).cloned()))).collect()
    }

    /// The same by replacing objects and headers, in files that both versions have.
    fn restoring_parts(&self, next: &Self, paths: &BTreeSet<String>) -> Vec<Edit> {
        let mut inverse = Vec::new();
        for path in paths {
            let (old, new) = (&self.files[path], &next.files[path]);
            if old.header != new.header {
                inverse.push(Edit::Header(path.clone(), old.header.clone()));
            }
            for id in new.ids_differing_from(old) {
                inverse.push(Edit::Put(path.clone(), id.clone(), old.objects.get(id).cloned()));
            }
        }
        inverse
    }

    /// The id of the object at the top of a prefab.
    pub fn prefab_root(&self, path: &str) -> Option<&str> {
        Some(&self.prefabs.get(path)?.as_ref().ok()?.root)
    }

    /// Where the object with this id in a scene or prefab is written down.
    pub fn source(&self, path: &str, id: &str) -> Option<Source> {
        let (path, file) = find_named(&self.files, path)?;
        let splits =
            std::iter::once((id, None)).chain(id.match_indices('/').map(|(at, _)| (&id[..at], Some(&id[at + 1..]))));
        for (outer, inner) in splits {
            let shared =
                every_scene(&self.content.project).find(|(id, _)| file.kind == FileKind::Scene && **id == *outer);
            let Some(object) = file.objects.get(outer).or(shared.as_ref().map(|(_, object)| object)) else { continue };
            let prefab = object.prefab().and_then(|prefab| self.prefabs.get(prefab)?.as_ref().ok());
            let (is_root, inner) = (inner.is_none(), inner.map(Arc::from).or(prefab.map(|prefab| prefab.root.clone())));
            return match file.objects.contains_key(outer) {
                true => Some(Source { file: path.clone(), id: outer.into(), inner, is_root }),
                false => self.source(object.prefab()?, &inner?),
            };
        }
        None
    }

    /// An object as the game gets it: for an instance, its prefab's fields with the overrides on top.
    pub fn resolved(&self, path: &str, id: &str) -> Option<Arc<ObjectData>> {
        let (kind, name) = FileKind::of(path)?;
        let name = if kind == FileKind::Prefab { path } else { name };
        let owner = &self.content.scene(name).ok()?.objects.get(id)?.owner;
        let shared = || every_scene(&self.content.project).find(|(id, _)| id == owner).map(|(_, object)| object);
        let object = self.file(path)?.objects.get(owner).cloned().or_else(shared)?;
        let objects = self.prefabs.expand(path, owner, &object, &*self.content.registry, &mut Vec::new()).ok()?;
        objects.into_iter().find(|(found, _)| **found == *id).map(|(_, object)| object)
    }

    /// The fields that are written down at an address: for an instance, its overrides.
    pub fn written(&self, address: &Address) -> Option<&Map<String, Value>> {
        let Some(id) = &address.object else { return Some(&self.files.get(&address.file)?.header) };
        let source = self.source(&address.file, id)?;
        let object = self.files.get(&source.file)?.objects.get(&source.id)?;
        match source.field_owner(address.component.as_deref()) {
            FieldOwner::Object => Some(&object.fields),
            FieldOwner::Component(key) => Some(&object.component(key)?.fields),
            FieldOwner::Override(path) => {
                path.iter().try_fold(&object.overrides, |map, key| map.get(*key)?.as_object())
            }
        }
    }

    fn change(&mut self, edit: Edit, touched: &mut BTreeSet<String>) -> Result<(), Problem> {
        match edit {
            Edit::Put(path, id, Some(object)) => _ = self.file_to_change(&path, touched)?.objects.insert(id, object),
            Edit::Put(path, id, None) => _ = self.file_to_change(&path, touched)?.objects.remove(&id),
            Edit::File(path, _) if self.unparsed.contains_key(&path) => return Err(self.unparsed[&path].clone()),
            Edit::File(path, Some(file)) if FileKind::of(&path).is_some_and(|(kind, _)| kind == file.kind) => {
                self.files.insert(path, file);
            }
            Edit::File(path, Some(_)) => return Err(Problem::error(path, "", "such a file belongs in another folder")),
            Edit::File(path, None) => _ = self.files.remove(&path),
            Edit::Asset(path, bytes) if bytes.as_ref() == self.disk.bytes.get(&path) => {
                _ = self.asset_changes.remove(&path)
            }
            Edit::Asset(path, bytes) => _ = self.asset_changes.insert(path, bytes),
            Edit::Header(path, fields) => self.file_to_change(&path, touched)?.header = fields,
            Edit::Set(Address { file, object: None, .. }, field, value) => {
                let file = self.file_to_change(&file, touched)?;
                set(&mut file.header, file.kind.fields(), Defaults::Drop, field, value);
            }
            Edit::Set(address, field, value) => {
                let registry = self.content.registry.clone();
                let (source, object) = self.object_to_change(&address, touched)?;
                match source.field_owner(address.component.as_deref()) {
                    FieldOwner::Object => {
                        let defaults = if source.inner.is_some() { Defaults::Keep } else { Defaults::Drop };
                        set(&mut object.fields, ObjectData::declaration(), defaults, field, value);
                    }
                    FieldOwner::Component(key) => {
                        let component = object.components.iter_mut().find(|component| component.key == key);
                        let component = component.ok_or_else(|| missing(&address))?;
                        let declared = registry.fields_of(&component.kind);
                        set(&mut component.fields, declared, Defaults::Drop, field, value);
                    }
                    FieldOwner::Override(path) => set_override(&mut object.overrides, &path, field, value),
                }
            }
            Edit::Paint(address, cells) => {
                let (source, object) = self.object_to_change(&address, touched)?;
                let fault = |cause: String| Problem::error(&address.file, format!("object {:?}", source.id), cause);
                let FieldOwner::Component(key) = source.field_owner(address.component.as_deref()) else {
                    return Err(fault("these tiles belong to a prefab, and cannot be painted in a scene".into()));
                };
                let component = object.components.iter_mut().find(|component| component.key == key);
                let grid = component.and_then(|component| component.cells.as_mut()).ok_or_else(|| missing(&address))?;
                *grid = grid.painted(cells).map_err(|cause| fault(cause.to_string()))?;
            }
        }
        Ok(())
    }

    fn file_to_change(&mut self, path: &str, touched: &mut BTreeSet<String>) -> Result<&mut DataFile, Problem> {
        let path = find_named(&self.files, path).map_or(path, |(spelling, _)| spelling).to_owned();
        let file = self.files.get_mut(&path).ok_or_else(|| missing(&Address::file(&path)))?;
        touched.insert(path);
        Ok(file)
    }

    fn object_to_change(
        &mut self,
        address: &Address,
        touched: &mut BTreeSet<String>,
    ) -> Result<(Source, &mut ObjectData), Problem> {
        let source =
            address.object.as_ref().and_then(|id| self.source(&address.file, id)).ok_or_else(|| missing(address))?;
        let object =
            self.file_to_change(&source.file, touched)?.objects.get_mut(&source.id).ok_or_else(|| missing(address))?;
        Ok((source, Arc::make_mut(object)))
    }
}

/// The part of an object in a file that holds some fields.
enum FieldOwner<'a> {
    Object,
    Component(&'a str),
    Override(Vec<&'a str>),
}

impl Source {
    /// The key in the file of a component that is the object's own, and not its prefab's.
    pub fn own_key<'a>(&self, key: &'a str) -> Option<&'a str> {
        match self.inner {
            None => Some(key),
            Some(_) => key.strip_prefix(ADDED).filter(|key| self.is_root && !key.ends_with('\'')),
        }
    }

    fn field_owner<'a>(&'a self, component: Option<&'a str>) -> FieldOwner<'a> {
        match component.and_then(|key| self.own_key(key)) {
            Some(key) => FieldOwner::Component(key),
            None if component.is_none() && self.is_root => FieldOwner::Object,
            None => FieldOwner::Override(self.inner.as_deref().into_iter().chain(component).collect()),
        }
    }
}

fn missing(address: &Address) -> Problem {
    let place = address.object.as_ref().map_or_else(String::new, |id| format!("object {id:?}"));
    Problem::error(&address.file, place, "this is no longer there to edit")
}

/// Stores the value as saving would, so that setting a field back to its default leaves no change behind.
fn set(fields: &mut Map<String, Value>, declared: &[Field], defaults: Defaults, field: String, value: Option<Value>) {
    let given = Map::from_iter(value.map(|value| (field.clone(), value)));
    match canonical_fields(declared, &given, defaults).into_values().next() {
        Some(value) => _ = fields.insert(field, value),
        None => _ = fields.shift_remove(&field),
    }
}

fn set_override(overrides: &mut Map<String, Value>, path: &[&str], field: String, value: Option<Value>) {
    let Some((key, rest)) = path.split_first() else { return set(overrides, &[], Defaults::Keep, field, value) };
    let mut inner = overrides.get(*key).and_then(Value::as_object).cloned().unwrap_or_default();
    set_override(&mut inner, rest, field, value);
    set(overrides, &[], Defaults::Keep, (*key).into(), (!inner.is_empty()).then(|| inner.into()));
}
