//! The objects of a run that its scene does not have.

use std::collections::BTreeMap;

use ledge_engine::{Obj, World};

/// Objects of one origin.
pub struct Group {
    /// The path of their prefab, or what else they have in common.
    pub origin: String,
    /// In their order. The other objects of an instance are among its children.
    pub objects: Vec<Obj>,
}

/// The objects that have been made in play, by prefab, and those that have come from other scenes.
pub fn groups(world: &World) -> Vec<Group> {
    // To ask for each object's prefab would search all prefabs each time.
    let mut alike: BTreeMap<(&str, &str), Vec<Obj>> = BTreeMap::new();
    for object in world.objects().filter(|object| {
        world.is_spawned(*object) && !world.is_generated(*object) || world.home(*object) != world.scene_name()
    }) {
        let id = world.id(object);
        let is_part = |parent| id.strip_prefix(world.id(parent)).is_some_and(|rest| rest.starts_with('/'));
        if !world.lineage(object).skip(1).any(is_part) && !world.scene().objects.contains_key(id) {
            let template = id.rsplit_once('#').map_or(id, |(template, _)| template);
            alike.entry((template, world.name(object))).or_default().push(object);
        }
    }
    let mut by_origin: BTreeMap<&str, Vec<Obj>> = BTreeMap::new();
    for objects in alike.into_values() {
        let other = if world.is_spawned(objects[0]) { "Made in play" } else { "From other scenes" };
        by_origin.entry(world.spawned_from(objects[0]).unwrap_or(other)).or_default().extend(objects);
    }
    by_origin
        .into_iter()
        .map(|(origin, objects)| Group { origin: origin.into(), objects: world.in_order(objects) })
        .collect()
}
