//! Making and placing prefabs, and moving overrides between an instance and its prefab.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use ledge_engine::project::{Address, DataFile, Edit, FileKind, NewIds, NewNames, ObjectData, Relinked};
use serde_json::{Value, json};

use super::{
    files,
    objects::{self, relink},
};
use crate::session::{Id, Session, SessionError, fields, read_point, stem, written};

/// The fields that say where an instance is and what it is called, which never count as overrides.
const PLACEMENT: [&str; 4] = ["prefab", "name", "parent", "position"];

/// Adds an instance of a prefab at a point. One that is fixed to the screen keeps its own place there.
pub fn add_instance(session: &mut Session, prefab: &str, at: DVec2) {
    let objects = session.content().scene(prefab).into_iter().flat_map(|scene| scene.objects.values());
    let is_on_screen = { objects }.any(|object| object.parent.is_none() && object.screen_anchor.is_some());
    let at = if is_on_screen { DVec2::ZERO } else { at };
    let mut instance =
        ObjectData { fields: fields(json!({ "prefab": prefab, "position": written(at) })), ..ObjectData::default() };
    let root =
        session.document().prefab_root(prefab).and_then(|root| session.document().file(prefab)?.objects.get(root));
    if root.is_none_or(|root| root.text("name").is_none() && root.prefab().is_none()) {
        instance.fields.insert("name".into(), stem(prefab).into());
    }
    if is_on_screen {
        instance.fields.shift_remove("position");
    }
    objects::add(session, &format!("Place {}", stem(prefab)), instance, at);
}

/// Moves the selected objects into a new prefab, and leaves an instance in their place.
pub fn make_prefab(session: &mut Session, name: &str) -> Result<(), SessionError> {
    let path = files::free_path(session, "prefabs", name, "json")?;
    let (scene, mut objects) = (session.scene_file(), objects::selected_families(session));
    let is_top = |object: &ObjectData| {
        object.text("parent").is_none_or(|parent| !objects.contains_key(parent.split('/').next().unwrap_or(parent)))
    };
    let tops: Vec<Id> = objects.iter().filter(|(_, object)| is_top(object)).map(|(id, _)| id.clone()).collect();
    if tops.is_empty() {
        return Err(SessionError::NothingSelected);
    }
    let first = objects[&tops[0]].fields.clone();
    let same_parent = tops.iter().all(|top| objects[top].fields.get("parent") == first.get("parent"));
    if !same_parent {
        return Err(SessionError::DifferentParents);
    }
    let origin = first.get("position").and_then(read_point).unwrap_or_default();
    let root = if tops.len() == 1 { tops[0].clone() } else { objects::new_id(session) };
    let outer_ids: NewIds =
        objects.keys().filter(|id| **id != root).map(|id| (id.clone(), format!("{root}/{id}").into())).collect();
    let Relinked { mut edits, warnings } = moving_into_prefab(session, &mut objects, outer_ids);
    for (id, object) in objects.iter_mut().filter(|(id, _)| tops.contains(id)) {
        let own = &mut Arc::make_mut(object).fields;
        let at = own.shift_remove("position").as_ref().and_then(read_point).unwrap_or_default();
        own.shift_remove("parent");
        own.extend(
            (*id != root)
                .then(|| fields(json!({ "parent": root, "position": written(at - origin) })))
                .into_iter()
                .flatten(),
        );
    }
    objects
        .entry(root.clone())
        .or_insert_with(|| Arc::new(ObjectData { fields: fields(json!({ "name": name })), ..ObjectData::default() }));
    let mut instance = fields(json!({ "prefab": path, "position": written(origin) }));
    instance.extend(first.get("parent").map(|parent| ("parent".into(), parent.clone())));
    edits.push(Edit::File(
        path,
        Some(DataFile { objects: objects.into_iter().collect(), ..DataFile::new(FileKind::Prefab) }),
    ));
    edits.push(Edit::Put(
        scene,
        root.clone(),
        Some(Arc::new(ObjectData { fields: instance, ..ObjectData::default() })),
    ));
    if session.edit("Make prefab", edits) {
        session.select(&root);
        session.messages.warn_of_leftovers(&warnings);
    }
    Ok(())
}

/// The edits that take objects out of the scene that is shown, and point whatever names them at the ids that they
/// have as parts of an instance. `objects` are made ready to go into the prefab.
fn moving_into_prefab(session: &Session, objects: &mut BTreeMap<Id, Arc<ObjectData>>, outer_ids: NewIds) -> Relinked {
    let (scene, registry) = (session.scene_file(), &*session.content().registry);
    let inner_ids: NewIds = outer_ids.iter().map(|(inner, outer)| (outer.clone(), inner.clone())).collect();
    let mut relinked = session.document().relinked(&NewNames::of_objects(session.scene_name(), outer_ids.clone()));
    let relinked_scene = relinked.edits.iter().find_map(|edit| match edit {
        Edit::File(path, file) if *path == scene => file.clone(),
        _ => None,
    });
    for (id, object) in objects {
        let outer_id = outer_ids.get(id).unwrap_or(id);
        // An exit's `spawn` is an id in a scene wherever the exit is written. Other links stay inside the prefab.
        if let Some(new) = relinked_scene.as_ref().and_then(|file| file.objects.get(outer_id)) {
            *object = new.clone();
            relink(Arc::make_mut(object), registry, &inner_ids);
        }
        // Scripts find an object without a name by its id, which is about to change.
        if outer_id != id && object.text("name").is_none() && object.prefab().is_none() {
            Arc::make_mut(object).fields.insert("name".into(), (**id).into());
        }
        relinked.edits.push(Edit::Put(scene.clone(), outer_id.clone(), None));
    }
    relinked
}

/// The instance in the scene's file that an object is, or is part of: its id and what is written there.
pub fn instance_of(session: &Session, id: &str) -> Option<(Id, Arc<ObjectData>)> {
    let file = session.address(id).file;
    let source = session.document().source(&file, id).filter(|source| source.file == file && source.inner.is_some())?;
    Some((source.id.clone(), session.document().file(&file)?.objects.get(&source.id)?.clone()))
}

/// The same fields in the prefab, for an address in an instance that the prefab has a place for.
pub fn in_prefab(session: &Session, address: &Address) -> Option<Address> {
    let id = address.object.as_ref()?;
    let (source, (_, instance)) = (session.document().source(&address.file, id)?, instance_of(session, id)?);
    let is_added = address.component.as_ref().is_some_and(|key| source.own_key(key).is_some());
    (!is_added).then_some(Address {
        file: instance.prefab()?.into(),
        object: source.inner,
        component: address.component.clone(),
    })
}

/// Whether an instance differs from its prefab in anything but its place and name.
pub fn has_overrides(instance: &ObjectData) -> bool {
    !instance.overrides.is_empty()
        || !instance.components.is_empty()
        || instance.fields.keys().any(|key| !PLACEMENT.contains(&key.as_str()))
}

fn plain_instance(session: &Session, id: &Id, instance: &ObjectData) -> Edit {
    let mut fields = instance.fields.clone();
    fields.retain(|key, _| PLACEMENT.contains(&key.as_str()));
    Edit::Put(session.address(id).file, id.clone(), Some(Arc::new(ObjectData { fields, ..ObjectData::default() })))
}

/// Makes an instance the same as its prefab again.
pub fn revert_overrides(session: &mut Session, id: &str) {
    let edit = instance_of(session, id).map(|(id, instance)| plain_instance(session, &id, &instance));
    session.edit("Revert to prefab", edit);
}

/// Moves an instance's overrides and added children into its prefab, so that every instance has them.
pub fn apply_overrides(session: &mut Session, id: &str) {
    let Some((id, instance)) = instance_of(session, id) else { return };
    let Some((prefab, root)) =
        instance.prefab().and_then(|prefab| Some((prefab, Id::from(session.document().prefab_root(prefab)?))))
    else {
        return;
    };
    let registry = session.content().registry.clone();
    let mut children: BTreeMap<_, _> = added_children(session, &id).into_iter().collect();
    let outer_ids = children.keys().map(|child| (child.clone(), format!("{id}/{child}").into())).collect();
    let Relinked { mut edits, warnings } = moving_into_prefab(session, &mut children, outer_ids);
    edits.push(plain_instance(session, &id, &instance));
    // What the scene calls `instance/part`, the prefab calls `part`.
    let parts = session.document().file(prefab).into_iter().flat_map(|file| file.objects.keys());
    let inwards: BTreeMap<Id, Id> = parts
        .map(|part| (if *part == root { id.clone() } else { format!("{id}/{part}").into() }, part.clone()))
        .collect();
    let mut own = ObjectData::clone(&instance);
    relink(&mut own, &*registry, &inwards);
    if let Some(mut top) =
        session.document().file(prefab).and_then(|file| file.objects.get(&root)).map(|top| ObjectData::clone(top))
    {
        own.components
            .iter()
            .for_each(|added| top.add_component(&added.kind, added.fields.clone()).cells = added.cells.clone());
        edits.push(Edit::Put(prefab.into(), root.clone(), Some(Arc::new(top))));
    }
    for (child, mut object) in children {
        relink(Arc::make_mut(&mut object), &*registry, &inwards);
        edits.push(Edit::Put(prefab.into(), child, Some(object)));
    }
    let top = own.fields.iter().filter(|(key, _)| !PLACEMENT.contains(&key.as_str())).map(|entry| (&*root, entry));
    let others = own
        .overrides
        .iter()
        .flat_map(|(inner, values)| values.as_object().into_iter().flatten().map(move |entry| (inner.as_str(), entry)));
    for (inner, (key, value)) in top.chain(others) {
        match value {
            Value::Object(values) => {
                edits.extend(values.iter().map(|(field, value)| {
                    merging(session, Address::component(prefab, inner, key), field, value.clone())
                }))
            }
            _ => edits.push(Edit::Set(Address::object(prefab, inner), key.clone(), Some(value.clone()))),
        }
    }
    if session.edit("Apply to prefab", edits) {
        session.messages.warn_of_leftovers(&warnings);
    }
}

/// The edit that sets a field. A script's fields are added to those that are written there.
pub fn merging(session: &Session, address: Address, field: &str, value: Value) -> Edit {
    let old = session
        .document()
        .written(&address)
        .and_then(|written| written.get(field)?.as_object().cloned())
        .filter(|_| field == "fields");
    let merged = old.map_or(value.clone(), |old| old.into_iter().chain(fields(value)).collect());
    Edit::Set(address, field.into(), Some(merged))
}

/// The objects that the scene has put under an instance.
pub fn added_children(session: &Session, id: &str) -> Vec<(Id, Arc<ObjectData>)> {
    let (world, file) = (session.world(), session.document().file(&session.scene_file()));
    let family = world.find_id(id).into_iter().flat_map(|object| world.family(object).into_iter().skip(1));
    family
        .filter_map(|member| file?.objects.get_key_value(world.id(member)))
        .map(|(id, object)| (id.clone(), object.clone()))
        .collect()
}

/// Takes a part out of the prefab that it comes from, with the parts under it.
pub fn remove_from_prefab(session: &mut Session, id: &str) {
    let world = session.world();
    let family = world.find_id(id).into_iter().flat_map(|object| world.family(object));
    let parts = family.filter_map(|member| {
        let address = session.address(world.id(member));
        let inner = in_prefab(session, &address).unwrap_or(address);
        session.document().source(&inner.file, inner.object.as_ref()?).filter(|source| source.is_root)
    });
    let edits: Vec<_> = parts.map(|source| Edit::Put(source.file, source.id, None)).collect();
    session.edit("Remove from prefab", edits);
}

/// Turns an instance into plain objects, which no longer follow the prefab.
pub fn unpack(session: &mut Session, id: &str) {
    let Some((id, _)) = instance_of(session, id) else { return };
    let (scene, objects) = (session.address(&id).file, &session.world().scene().objects);
    let parts =
        objects.range(id.clone()..).take_while(|(part, _)| part.starts_with(&*id)).filter(|(_, part)| part.owner == id);
    let edits = parts.filter_map(|(part, _)| {
        let mut plain = Arc::unwrap_or_clone(session.object(part)?);
        plain.fields.shift_remove("prefab");
        plain.overrides.clear();
        for old in std::mem::take(&mut plain.components) {
            plain.add_component(&old.kind, old.fields).cells = old.cells;
        }
        Some(Edit::Put(scene.clone(), part.clone(), Some(Arc::new(plain))))
    });
    session.edit("Unpack", edits.collect::<Vec<_>>());
}

/// Sets a field in the prefab, if the address is in an instance, and drops that instance's own value.
pub fn set_everywhere(session: &mut Session, address: &Address, field: &str, value: Option<Value>) {
    let Some(shared) = in_prefab(session, address) else {
        session.set(address, field, value);
        return;
    };
    let set =
        value.map_or(Edit::Set(shared.clone(), field.into(), None), |value| merging(session, shared, field, value));
    let edits = [Edit::Set(address.clone(), field.into(), None), set];
    session.edit(&format!("Set {} in the prefab", field.replace('_', " ")), edits);
}
