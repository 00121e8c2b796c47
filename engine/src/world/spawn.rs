//! Objects that are made during play.

use std::sync::Arc;

use glam::DVec2;

use super::{Obj, World, objects::Rank};
use crate::{
    content::ObjectTemplate,
    log::Level,
    math::in_limits,
    project::{MAX_OBJECTS, find_named, relink},
    schema::suggest,
};

impl World {
    /// Adds an object to the running scene and starts it. Its id is the template's with a number added.
    pub fn spawn(&mut self, template: ObjectTemplate) -> Option<Obj> {
        let id = self.next_id(&template, 1).map_err(|text| self.log_once(Level::Error, "world", text)).ok()?;
        let object = self.create(&template, Rank::new(self.directory.spawned, id));
        self.assemble(&[(object, &template)]);
        self.start_waiting();
        Some(object)
    }

    /// Adds an instance of the prefab at a path and starts it. Its links to its own objects follow it.
    pub fn spawn_prefab(&mut self, path: &str, position: DVec2) -> Result<Obj, String> {
        let content = self.content.clone();
        let prefab = find_named(&*content.prefabs, path).map(|(_, prefab)| prefab).ok_or_else(|| {
            format!("there is no usable prefab {path:?}{}", suggest(path, content.prefabs.keys().map(String::as_str)))
        })?;
        let objects = &prefab.scene.objects;
        let position = position + objects[&prefab.root].anchor_point(&content.project);
        let top = ObjectTemplate { position, ..ObjectTemplate::clone(&objects[&prefab.root]) };
        let id = self.next_id(&top, objects.len())?;
        let outer = |inner: &str| match inner {
            _ if *inner == *prefab.root => Some(id.to_string()),
            _ => objects.contains_key(inner).then(|| format!("{id}/{inner}")),
        };
        let below = objects.values().filter(|object| object.id != prefab.root).map(|object| {
            let parent = object.parent.as_ref().map(|parent| outer(parent).map_or(parent.clone(), Arc::from));
            ObjectTemplate { parent, ..ObjectTemplate::clone(object) }
        });
        let templates: Vec<_> = std::iter::once(top).chain(below).collect();
        let mut created = Vec::with_capacity(templates.len());
        for template in &templates {
            let rank = Rank::new(self.directory.spawned, outer(&template.id).unwrap_or_default().into());
            created.push((self.create(template, rank), template));
        }
        for (inner, component) in &prefab.linked {
            let object = outer(inner).and_then(|id| self.find_id(&id));
            let part = object.and_then(|object| self.keyed(object, &component.key));
            let (Some(part), Some(kind)) = (part, content.registry.find(&component.kind)) else { continue };
            let mut fields = component.fields.clone();
            relink(&kind.fields, &mut fields, &outer);
            for (name, value) in fields.into_iter().filter(|(name, value)| component.fields[name] != *value) {
                self.hooks(part).set(self, part.slot, &name, value).map_err(|error| error.to_string())?;
            }
        }
        self.assemble(&created);
        self.start_waiting();
        Ok(created[0].0)
    }

    /// An id for the first of so many new objects, if there is room for them.
    fn next_id(&mut self, template: &ObjectTemplate, count: usize) -> Result<Arc<str>, String> {
        if self.objects().len() + count > MAX_OBJECTS || !in_limits(template.position) || !in_limits(template.scale) {
            return Err(format!(
                "{:?} was not spawned: the scene is full, or the place is out of range",
                template.name
            ));
        }
        let directory = Arc::make_mut(&mut self.directory);
        loop {
            directory.spawned += 1;
            let id: Arc<str> = format!("{}#{}", template.id, directory.spawned).into();
            if !directory.ids.contains_key(&id) {
                return Ok(id);
            }
        }
    }
}
