//! Live edits. A world takes on a new version of its content by applying only what differs from the old one, so
//! what the game has done stays as it is. Edits, undo and reloaded files all arrive this way.

use std::sync::Arc;

use imbl::ordmap::DiffItem;

use super::{Obj, Stage, World, dispatch::HookCall};
use crate::{
    content::{Content, ObjectTemplate, SceneTemplate},
    math::{Motion, point},
};

impl World {
    /// Switches to another version of the project. The change acts from the next tick.
    pub fn adopt(&mut self, content: &Arc<Content>) {
        if Arc::ptr_eq(&self.content, content) {
            return;
        }
        let old = std::mem::replace(&mut self.content, content.clone());
        self.dt = 1.0 / content.project.tick_rate;
        self.collision.follow_layers(&self.content.project);
        self.run_stage(Stage::NewContent);
        let reloaded = !Arc::ptr_eq(&old.assets, &content.assets) || old.actions != content.actions;
        if reloaded {
            self.log.forget_given();
        }
        self.deferring_starts(|world| {
            world.adopt_carried_over(&old);
            // A scene that has been deleted or broken on disk plays on as it was.
            if let Ok(scene) = content.scene(&world.scene.name) {
                let old = std::mem::replace(&mut world.scene.template, scene.clone());
                world.adopt_scene(&old, scene);
            }
            if reloaded {
                let same_images = content.assets.has_images_of(&old.assets);
                let objects = if same_images { world.objects_that_read_assets() } else { world.objects().collect() };
                for object in objects {
                    world.refresh_object(object);
                }
            }
        });
        if !self.is_playing() {
            self.settle_all_pictures();
            self.free_removed();
        }
        self.run_stage(Stage::Edited);
    }

    /// The objects with a component that reads other assets than images.
    fn objects_that_read_assets(&self) -> Vec<Obj> {
        let stores = self.stores.iter().filter(|(_, store)| store.hooks.reads_assets());
        self.in_order(stores.flat_map(|(index, _)| self.stores.attached(Some(index))).map(|(_, info)| info.object))
    }

    /// Objects that came from another scene follow the edits to their own.
    fn adopt_carried_over(&mut self, old: &Content) {
        let new = self.content.clone();
        for object in self.scene.carried_over.clone().iter().copied() {
            let Some(info) = self.exists(object).then(|| self.info(object)) else { continue };
            let template = |content: &Content| content.scene(&info.home).ok()?.objects.get(&info.sort_key.id).cloned();
            let shared = self.scene.template.objects.contains_key(&info.sort_key.id);
            if let Some((old, new)) = template(old).zip(template(&new)).filter(|(old, new)| !shared && old != new) {
                self.adopt_object(object, &old, &new);
            }
        }
    }

    fn adopt_scene(&mut self, old: &SceneTemplate, new: &SceneTemplate) {
        let (mut added, mut changed, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        for difference in old.objects.diff(&new.objects) {
            match difference {
                DiffItem::Add(id, template) => added.extend(self.find_id(id).is_none().then_some(&**template)),
                DiffItem::Remove(id, _) => removed.extend(self.find_id(id)),
                DiffItem::Update { old, new } => {
                    changed.extend(self.find_id(old.0).map(|object| (object, old.1, new.1)))
                }
            }
        }
        // Every old link goes before any new one is made, so that swapping parent and child never makes a cycle.
        let moved: Vec<_> = changed.iter().filter(|(_, old, new)| old.parent != new.parent).collect();
        for (object, ..) in &moved {
            self.link_to_parent(*object, None);
        }
        for object in removed {
            for child in self.info(object).children.clone() {
                if new.objects.contains_key(self.id(child)) {
                    self.set_parent(child, None);
                }
            }
            self.destroy(object);
        }
        self.build_objects(added);
        for (object, _, new) in moved {
            if self.exists(*object) {
                self.set_parent(*object, new.parent.as_ref().and_then(|id| self.find_id(id)));
            }
        }
        for (object, old, new) in changed {
            if self.exists(object) {
                self.adopt_object(object, old, new);
            }
        }
    }

    fn adopt_object(&mut self, object: Obj, old: &ObjectTemplate, new: &ObjectTemplate) {
        if old.name != new.name {
            self.set_name(object, &new.name);
        }
        if (old.persistent, old.while_paused) != (new.persistent, new.while_paused) {
            let info = self.info_mut(object);
            (info.persistent, info.while_paused) = (new.persistent, new.while_paused);
        }
        if old.tags != new.tags {
            self.set_tags(object, new.tags.clone());
        }
        if old.screen_anchor != new.screen_anchor {
            self.object_state_mut(object).has_screen_anchor = new.screen_anchor.is_some();
            self.update_transforms(object, Motion::Teleport);
        }
        // By the difference, so that a platform that is under way keeps its place on its path.
        let mut local = self.local_transform(object);
        local.position += point(new.position) - point(old.position);
        local.rotation =
            if local.rotation == old.rotation { new.rotation } else { local.rotation + new.rotation - old.rotation };
        local.scale = if old.scale == new.scale { local.scale } else { new.scale };
        if local != self.local_transform(object) {
            self.change_local_transform(object, local, Motion::Teleport);
        }
        for gone in old.components.iter().filter(|old| new.components.iter().all(|new| new.key != old.key)) {
            if let Some(id) = self.component_with_key(object, &gone.key) {
                self.detach(id);
            }
        }
        for new in &new.components {
            match (old.components.iter().find(|old| old.key == new.key), self.component_with_key(object, &new.key)) {
                (None, None) => _ = self.attach(object, new),
                (Some(old), Some(id)) if old.settings_type() != new.settings_type() => {
                    self.detach(id);
                    self.attach(object, new);
                }
                (Some(old), Some(id)) => {
                    if old.enabled != new.enabled {
                        self.stores.set_enabled(id, new.enabled);
                    }
                    let info = self.stores.info_mut(id);
                    info.update_order = new.update_order;
                    self.call_hook(id, HookCall::Edited(old, new));
                }
                _ => {}
            }
        }
        self.refresh_object(object);
        if old.active != new.active {
            self.set_active(object, new.active);
        }
    }
}
