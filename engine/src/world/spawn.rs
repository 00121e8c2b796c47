//! Objects that are made during play.

use std::sync::Arc;

use glam::DVec2;

use super::{Obj, World, WorldError, objects::SortKey};
use crate::{
    content::{ComponentTemplate, ObjectTemplate, PrefabTemplate},
    log::Level,
    math::{in_limits, vector},
    schema::suggest,
    settings::MAX_OBJECTS,
};

impl World {
    /// Adds an object to the running scene and starts it. Its id is the template's with a number added.
    pub fn spawn(&mut self, template: ObjectTemplate) -> Option<Obj> {
        let id = self.next_spawn_id(&template, 1);
        let id = id.map_err(|error| self.log_once(Level::Error, "world", error.to_string())).ok()?;
        let object = self.create(&template, SortKey::new(self.spawn_count, id));
        self.assemble(&[(object, &template)]);
        self.start_waiting();
        Some(object)
    }

    /// Adds an instance of the prefab at a path and starts it. Its links to its own objects follow it.
    pub fn spawn_prefab(&mut self, path: &str, position: DVec2) -> Result<Obj, WorldError> {
        let content = self.content.clone();
        let prefab = content.prefab(path).ok_or_else(|| WorldError::UnknownPrefab {
            path: path.into(),
            hint: suggest(path, content.prefabs.keys().map(String::as_str)),
        })?;
        let objects = &prefab.scene.objects;
        let position = position + objects[&prefab.root].anchor_point(&content.project);
        let root = ObjectTemplate { position, ..ObjectTemplate::clone(&objects[&prefab.root]) };
        let root_id = self.next_spawn_id(&root, objects.len())?;
        self.instantiate(prefab, root, &root_id, self.spawn_count)
    }

    /// Adds an instance of a prefab as [generated](Self::is_generated) objects, unless its id is taken or the scene is
    /// full. It uses up no spawn number, so the game's own objects get the ids that they would get without it.
    pub(crate) fn generate(&mut self, prefab: &PrefabTemplate, id: &str, parent: Option<Obj>) -> Option<Obj> {
        if self.find_id(id).is_some() || self.objects().len() + prefab.scene.objects.len() > MAX_OBJECTS {
            return None;
        }
        let parent = parent.map(|parent| self.sort_key(parent).id.clone());
        let root =
            ObjectTemplate { parent, persistent: false, ..ObjectTemplate::clone(&prefab.scene.objects[&prefab.root]) };
        self.instantiate(prefab, root, id, SortKey::GENERATED).ok()
    }

    /// A template for more objects like this one, with the settings that it has now.
    pub(crate) fn template_of(&self, object: Obj) -> ObjectTemplate {
        let (info, state) = (self.info(object), self.object_state(object));
        let component = |id| {
            let (info, mut template) = (self.stores.info(id), self.hooks(id).template(self, id));
            (template.enabled, template.update_order) = (info.enabled, info.update_order);
            ComponentTemplate::with_key(template, &info.key)
        };
        let local = self.local_transform(object);
        ObjectTemplate {
            name: info.name.clone(),
            active: state.is_active,
            tags: info.tags.clone(),
            while_paused: info.while_paused,
            parent: info.parent.map(|parent| self.sort_key(parent).id.clone()),
            rotation: local.rotation,
            scale: local.scale,
            components: info.component_ids().map(component).collect(),
            ..ObjectTemplate::new(&info.sort_key.id, vector(local.position))
        }
    }

    /// Builds and starts a prefab's objects, with `root` in place of its top one.
    fn instantiate(
        &mut self,
        prefab: &PrefabTemplate,
        root: ObjectTemplate,
        root_id: &str,
        spawn_number: u64,
    ) -> Result<Obj, WorldError> {
        let objects = &prefab.scene.objects;
        // The id in the scene of one of the prefab's objects.
        let scene_id = |inner: &str| match inner {
            _ if *inner == *prefab.root => Some(root_id.to_string()),
            _ => objects.contains_key(inner).then(|| format!("{root_id}/{inner}")),
        };
        let others = objects.values().filter(|object| object.id != prefab.root).map(|object| {
            let parent = object.parent.as_ref().map(|parent| scene_id(parent).map_or(parent.clone(), Arc::from));
            ObjectTemplate { parent, ..ObjectTemplate::clone(object) }
        });
        let templates: Vec<_> = std::iter::once(root).chain(others).collect();
        let mut created = Vec::with_capacity(templates.len());
        for template in &templates {
            let sort_key = SortKey::new(spawn_number, scene_id(&template.id).unwrap_or_default().into());
            created.push((self.create(template, sort_key), template));
        }
        for link in &prefab.inner_links {
            let object = scene_id(&link.object).and_then(|id| self.find_id(&id));
            let Some(id) = object.and_then(|object| self.component_with_key(object, &link.component)) else { continue };
            let set = self.hooks(id).set_field(self, id, &link.field, link.value_with(&scene_id));
            set.map_err(|error| self.invalid_value(id, &link.field, error))?;
        }
        self.assemble(&created);
        self.start_waiting();
        Ok(created[0].0)
    }

    /// The path of the prefab that an object is the top of, if it was made from one in play.
    pub fn spawned_from(&self, object: Obj) -> Option<&str> {
        let (root, _) = self.id(object).rsplit_once('#').filter(|(_, number)| !number.contains('/'))?;
        // Prefabs that were copied from each other have the same ids.
        let with_that_root = self.content.prefabs.iter().filter(|(_, prefab)| **prefab.root_id() == *root);
        let closest = with_that_root.min_by_key(|(_, prefab)| **prefab.root_name() != *self.name(object));
        closest.map(|(path, _)| path.as_str()).filter(|_| self.is_spawned(object))
    }

    /// An id for the first of so many new objects, if there is room for them.
    fn next_spawn_id(&mut self, template: &ObjectTemplate, count: usize) -> Result<Arc<str>, WorldError> {
        if self.objects().len() + count > MAX_OBJECTS || !in_limits(template.position) || !in_limits(template.scale) {
            return Err(WorldError::CannotSpawn { name: template.name.to_string() });
        }
        loop {
            self.spawn_count += 1;
            let id: Arc<str> = format!("{}#{}", template.id, self.spawn_count).into();
            if self.find_id(&id).is_none() {
                return Ok(id);
            }
        }
    }
}
