//! Turns an instance of a prefab into plain objects.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use imbl::OrdMap;
use serde_json::{Map, Value};

use super::{DataFile, ObjectData};
use crate::{
    content::Catalog,
    files::{FileKind, find_named},
    json::expected,
    problem::Problem,
    schema::{Field, FieldType, Link, suggest},
    settings::MAX_OBJECTS,
};

const MAX_NESTING: usize = 32;

/// If any prefab expands to too many objects, those larger than this are not expanded either, so the error comes quickly.
const LARGE_PREFAB: usize = 10_000;

/// Marks the key of a component that an instance has on top of its prefab's.
pub(super) const ADDED: char = '+';

/// Plain objects with their ids.
pub(super) type Objects = Vec<(Arc<str>, Arc<ObjectData>)>;

/// A prefab whose own instances of other prefabs have been expanded.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Prefab {
    pub root: Arc<str>,
    pub objects: BTreeMap<Arc<str>, Arc<ObjectData>>,
}

/// Every prefab of a project by its path, or the reason that it cannot be used.
#[derive(Clone, Debug, Default)]
pub(super) struct Prefabs(pub OrdMap<String, Result<Arc<Prefab>, Problem>>);

impl Prefabs {
    /// Loads the prefabs at these paths afresh, and drops those that have no file.
    pub fn load(
        &mut self,
        paths: &BTreeSet<&str>,
        files: &OrdMap<String, DataFile>,
        registry: &dyn Catalog,
        problems: &mut Vec<Problem>,
    ) {
        let mut sizes = BTreeMap::new();
        for path in paths {
            self.0.remove(*path);
            expanded_size(path, files, 0, &mut sizes);
        }
        sizes.retain(|path, _| paths.contains(path));
        if let Some((path, _)) = sizes.iter().filter(|(_, size)| **size > MAX_OBJECTS).min_by_key(|(_, size)| **size) {
            let problem = Problem::error(*path, "objects", format!("this makes more than {MAX_OBJECTS} objects"));
            for (path, _) in sizes.iter().filter(|(_, size)| **size > LARGE_PREFAB) {
                self.0.insert(path.to_string(), Err(problem.clone()));
            }
        }
        for path in paths {
            self.load_one(path, files, registry, 0, problems);
        }
    }

    /// The prefab at a path, or the reason that it cannot be used.
    pub fn get(&self, path: &str) -> Option<&Result<Arc<Prefab>, Problem>> {
        find_named(&self.0, path).map(|(_, prefab)| prefab)
    }

    /// The paths of the prefabs that cannot be used.
    pub fn broken(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, prefab)| prefab.is_err()).map(|(path, _)| path.as_str())
    }

    fn load_one(
        &mut self,
        path: &str,
        files: &OrdMap<String, DataFile>,
        registry: &dyn Catalog,
        depth: usize,
        problems: &mut Vec<Problem>,
    ) {
        let Some((path, file)) = prefab_file(files, path) else { return };
        if self.0.contains_key(path) {
            return;
        }
        // A placeholder until this prefab is loaded, so that a prefab that contains itself gets this error.
        let cause = format!("a prefab cannot hold itself, or be nested more than {MAX_NESTING} deep");
        self.0.insert(path.into(), Err(Problem::error(path, "", cause)));
        if depth < MAX_NESTING {
            for inner in file.objects.values().filter_map(|object| object.prefab()) {
                self.load_one(inner, files, registry, depth + 1, problems);
            }
            let prefab = self.flatten(path, file, registry, problems);
            self.0.insert(path.into(), prefab.map(Arc::new));
        }
    }

    fn flatten(
        &self,
        path: &str,
        file: &DataFile,
        registry: &dyn Catalog,
        found: &mut Vec<Problem>,
    ) -> Result<Prefab, Problem> {
        let mut roots = file.objects.iter().filter(|(_, object)| object.text("parent").is_none());
        let (Some((root, _)), None) = (roots.next(), roots.next()) else {
            return Err(Problem::error(path, "objects", "a prefab needs exactly one object without a parent"));
        };
        let mut objects = BTreeMap::new();
        for (id, object) in &file.objects {
            objects.extend(self.expand(path, id, object, registry, found)?);
        }
        Ok(Prefab { root: root.clone(), objects })
    }

    /// The objects that one object in the file at `path` stands for: itself, or its prefab's with its overrides.
    /// The prefab's root takes the instance's id, and each other object `instance/id`.
    pub fn expand(
        &self,
        path: &str,
        id: &Arc<str>,
        instance: &Arc<ObjectData>,
        registry: &dyn Catalog,
        warnings: &mut Vec<Problem>,
    ) -> Result<Objects, Problem> {
        // A missing prefab leaves a bare object, and the link to it is reported like any other.
        let Some(prefab) = instance.prefab().and_then(|prefab| self.get(prefab)) else {
            return Ok(vec![(id.clone(), instance.clone())]);
        };
        let prefab = prefab.clone()?;
        let place = |inner: &str| format!("object {id:?}, overrides.{inner}");
        for inner in instance.overrides.keys().filter(|inner| !prefab.objects.contains_key(inner.as_str())) {
            let hint = suggest(inner, prefab.objects.keys().map(|id| &**id));
            warnings.push(Problem::warning(path, place(inner), format!("the prefab has no such object{hint}")));
        }
        let outer_id = |inner: &str| -> Arc<str> {
            if inner == &*prefab.root { id.clone() } else { format!("{id}/{inner}").into() }
        };
        let outer = |inner: &str| prefab.objects.contains_key(inner).then(|| outer_id(inner).to_string());
        let mut objects = Vec::with_capacity(prefab.objects.len());
        for (inner, original) in &prefab.objects {
            let mut object = ObjectData::clone(original);
            relink(ObjectData::declaration(), &mut object.fields, &outer);
            for component in &mut object.components {
                relink(registry.fields_of(&component.kind), &mut component.fields, &outer);
            }
            match instance.overrides.get(&**inner) {
                Some(Value::Object(overrides)) => apply_overrides(&mut object, overrides),
                Some(other) => return Err(Problem::error(path, place(inner), expected("an object", other))),
                None => {}
            }
            if *inner == prefab.root {
                object.fields.extend(instance.fields.clone());
                for added in &instance.components {
                    let key = format!("{ADDED}{}", added.key);
                    // The prefab's root may itself be an instance with additions.
                    if let Some(earlier) = object.components.iter_mut().find(|component| component.key == key) {
                        earlier.key.push('\'');
                    }
                    object.components.push(super::ComponentData { key, ..added.clone() });
                }
            }
            objects.push((outer_id(inner), Arc::new(object)));
        }
        Ok(objects)
    }
}

/// A prefab's file, and its path as the project spells it.
fn prefab_file<'a>(files: &'a OrdMap<String, DataFile>, path: &str) -> Option<(&'a str, &'a DataFile)> {
    let (path, file) = find_named(files, path)?;
    (file.kind == FileKind::Prefab).then_some((path.as_str(), file))
}

/// How many objects a prefab expands to. One that holds itself or lies too deep counts as one, and is refused later.
fn expanded_size<'a>(
    path: &'a str,
    files: &'a OrdMap<String, DataFile>,
    depth: usize,
    sizes: &mut BTreeMap<&'a str, usize>,
) -> usize {
    let Some((path, file)) = prefab_file(files, path).filter(|_| depth < MAX_NESTING) else {
        return 1;
    };
    if !sizes.contains_key(path) {
        sizes.insert(path, 1);
        let each = file
            .objects
            .values()
            .map(|it| it.prefab().map_or(1, |inner| expanded_size(inner, files, depth + 1, sizes)));
        let size = each.fold(0, usize::saturating_add);
        sizes.insert(path, size);
    }
    sizes[path]
}

/// Gives each link to an object the id that `new_id` has for it, if any.
pub(crate) fn relink(declared: &[Field], fields: &mut Map<String, Value>, new_id: &dyn Fn(&str) -> Option<String>) {
    let follow = |link: Option<&mut Value>| {
        if let Some((new, link)) = link.and_then(|link| Some((new_id(link.as_str()?)?, link))) {
            *link = new.into();
        }
    };
    for field in declared.iter().filter(|field| matches!(field.kind, FieldType::Link(Link::Object))) {
        follow(fields.get_mut(&field.name));
    }
    if let Some(Value::Object(script_fields)) = fields.get_mut("fields") {
        for value in script_fields.values_mut() {
            follow(value.get_mut(crate::script::OBJECT_KEY));
        }
    }
}

fn apply_overrides(object: &mut ObjectData, overrides: &Map<String, Value>) {
    for (key, value) in overrides {
        match (object.components.iter_mut().find(|component| component.key == *key), value) {
            (Some(component), Value::Object(fields)) => {
                for (name, value) in fields {
                    match (component.fields.get_mut(name), value) {
                        // A script's own fields are overridden one by one, like any others.
                        (Some(Value::Object(shared)), Value::Object(own)) if name == "fields" => {
                            shared.extend(own.clone())
                        }
                        _ => _ = component.fields.insert(name.clone(), value.clone()),
                    }
                }
            }
            // A key that names no component lands among the object's fields, where it is reported if it is unknown.
            _ => _ = object.fields.insert(key.clone(), value.clone()),
        }
    }
}
