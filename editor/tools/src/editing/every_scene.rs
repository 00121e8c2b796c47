//! Putting a prefab into every scene.

use std::{collections::BTreeMap, sync::Arc};

use ledge_engine::project::{
    Address, Edit, FileKind, NewIds, NewNames, ObjectData, PROJECT_FILE, Relinked, is_same_name, scene_path, shared_id,
};
use serde_json::{Map, Value};

use super::prefabs;
use crate::session::{Id, Session, read_point, scene_of};

/// Puts a prefab into every scene, or takes it out. A scene's only instance of it becomes the shared object, so
/// that the scene does not get a second.
pub fn set_in_every_scene(session: &mut Session, prefab: &str, is_shared: bool) {
    let mut shared = session.content().project.every_scene.clone();
    shared.retain(|other| !is_same_name(other, prefab));
    shared.extend(is_shared.then(|| prefab.into()));
    let Relinked { mut edits, warnings } =
        is_shared.then(|| replacing_instances(session, prefab)).flatten().unwrap_or_default();
    edits.push(Edit::Set(Address::file(PROJECT_FILE), "every_scene".into(), Some(shared.into())));
    if session.edit(if is_shared { "Put in every scene" } else { "Take out of every scene" }, edits) {
        session.messages.warn_of_leftovers(&warnings);
    }
}

/// The edits that make each scene's only instance of a prefab the object that every scene has.
fn replacing_instances(session: &Session, prefab: &str) -> Option<Relinked> {
    let (id, root) = (Id::from(shared_id(prefab)?), session.document().prefab_root(prefab)?);
    let instances = lone_instances(session, prefab, &id);
    let (_, model) = instances.get(session.scene_name()).or(instances.values().next())?;
    let ids = instances.iter().filter(|(_, (old, _))| *old != id);
    let ids = ids.map(|(scene, (old, _))| (scene.to_string(), NewIds::from([(old.clone(), id.clone())])));
    let mut relinked = session.document().relinked(&NewNames { ids: ids.collect(), ..NewNames::default() });

    // The shared object stands where its prefab says, and a prefab that was made from an object does not say.
    let mut shared = session.document().resolved(prefab, root)?.fields.clone();
    for field in ["position", "name"] {
        let own = model.fields.get(field).filter(|_| model.text("parent").is_none());
        if let Some(value) = own.filter(|_| !shared.contains_key(field)) {
            relinked.edits.push(Edit::Set(Address::object(prefab, root), field.into(), Some(value.clone())));
            shared.insert(field.into(), value.clone());
        }
    }
    // An instance that differs stays under the shared id, as its scene's own version.
    for (scene, _) in instances.iter().filter(|(_, (_, instance))| is_like_prefab(instance, &shared)) {
        relinked.edits.push(Edit::Put(scene_path(scene), id.clone(), None));
    }
    Some(relinked)
}

/// By scene, the instance of a prefab where there is just one, and no other object has the shared id.
fn lone_instances<'a>(session: &'a Session, prefab: &str, shared_id: &Id) -> BTreeMap<&'a str, (Id, Arc<ObjectData>)> {
    let lone_instance = |path| {
        let (scene, objects) = (scene_of(path)?, &session.document().file(path)?.objects);
        let is_screen = session.content().scene(scene).ok()?.settings.is_screen;
        let is_instance = |object: &ObjectData| object.prefab().is_some_and(|own| is_same_name(own, prefab));
        let mut instances = objects.iter().filter(|(_, object)| is_instance(object));
        let (id, instance) = instances.next()?;
        let is_lone = instances.next().is_none() && (id == shared_id || !objects.contains_key(shared_id));
        (is_lone && !is_screen).then(|| (scene, (id.clone(), instance.clone())))
    };
    session.document().paths(FileKind::Scene).filter_map(lone_instance).collect()
}

/// Whether an instance has nothing of its own, given the fields of its prefab's root.
fn is_like_prefab(instance: &ObjectData, root: &Map<String, Value>) -> bool {
    let position = |fields: &Map<String, Value>| fields.get("position").and_then(read_point);
    !prefabs::has_overrides(instance)
        && instance.text("parent").is_none()
        && instance.fields.get("name").is_none_or(|name| root.get("name") == Some(name))
        && position(&instance.fields).is_none_or(|own| own == position(root).unwrap_or_default())
}
