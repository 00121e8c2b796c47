//! Live edits. A world takes on a new version of its content by applying only what differs from the old one, so
//! what the game has done stays as it is. Edits, undo and reloaded files all arrive this way.

use std::sync::Arc;

use imbl::ordmap::DiffItem;

use super::{
    Arrival, Hook, Motion, Obj, World,
    store::{BODIES, COLLIDERS, SPRITES},
};
use crate::{
    Content,
    content::{ObjectTemplate, SceneTemplate},
    math::point,
    physics,
};

/// A template that is equal only to itself, so that comparing scenes never looks inside one.
impl PartialEq for ObjectTemplate {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl World {
    /// Switches to another version of the project. The change acts from the next tick.
    pub fn adopt(&mut self, content: &Arc<Content>) {
        if Arc::ptr_eq(&self.content, content) {
            return;
        }
        let old = std::mem::replace(&mut self.content, content.clone());
        self.dt = 1.0 / content.project.tick_rate;
        let reloaded = !Arc::ptr_eq(&old.assets, &content.assets) || old.actions != content.actions;
        if reloaded {
            self.said = Arc::default();
        }
        self.holding_starts(|world| {
            world.adopt_visitors(&old);
            // A scene that has been deleted or broken on disk plays on as it was.
            if let Ok(scene) = content.scene(&world.flow.scene) {
                let old = std::mem::replace(&mut world.flow.template, scene.clone());
                world.adopt_scene(&old, scene);
            }
            if reloaded {
                let same_images = content.assets.has_images_of(&old.assets, |_| true);
                let objects = if same_images { world.objects_beyond_props() } else { world.objects().collect() };
                objects.into_iter().for_each(|object| world.refresh_object(object));
            }
        });
        self.flow.lowest = None;
        self.tidy_scenery();
        if self.playing {
            physics::settle_if_changed(self);
        } else {
            self.free_removed();
            self.place_players(&Arrival::Start, &self.flow.template.clone());
            self.snap_cameras();
            self.place_previewed_screen();
        }
    }

    /// The objects that have more than sprites, colliders and bodies, which depend on no asset but images.
    fn objects_beyond_props(&self) -> Vec<Obj> {
        let kinds = self.stores.kinds().filter(|kind| ![COLLIDERS, BODIES, SPRITES].contains(kind));
        let metas = kinds.flat_map(|kind| self.stores.any(kind).metas()).filter(|meta| meta.is_attached());
        let mut objects: Vec<_> = metas.map(|meta| meta.object).collect();
        self.put_in_order(&mut objects);
        objects.dedup();
        objects
    }

    /// Objects that came from another scene follow the edits to their own.
    fn adopt_visitors(&mut self, old: &Content) {
        let new = self.content.clone();
        for object in self.flow.visitors.clone().iter().copied() {
            let Some(info) = self.exists(object).then(|| self.info(object)) else { continue };
            let template = |content: &Content| content.scene(&info.home).ok()?.objects.get(&info.rank.id).cloned();
            let shared = self.flow.template.objects.contains_key(&info.rank.id);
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
        moved.iter().for_each(|(object, ..)| self.link(*object, None));
        for object in removed {
            for child in self.info(object).children.clone() {
                if new.objects.contains_key(self.id(child)) {
                    self.set_parent(child, None);
                }
            }
            self.destroy(object);
        }
        self.build(added.into_iter());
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
            self.place_mut(object).anchored = new.screen_anchor.is_some();
            self.reposition(object, Motion::Teleport);
        }
        // By the difference, so that a platform that is under way keeps its place on its path.
        let mut local = self.local_transform(object);
        local.position += point(new.position) - point(old.position);
        local.rotation =
            if local.rotation == old.rotation { new.rotation } else { local.rotation + new.rotation - old.rotation };
        local.scale = if old.scale == new.scale { local.scale } else { new.scale };
        if local != self.local_transform(object) {
            self.retransform(object, local, Motion::Teleport);
        }
        for gone in old.components.iter().filter(|old| new.components.iter().all(|new| new.key != old.key)) {
            self.keyed(object, &gone.key).into_iter().for_each(|part| self.detach(part));
        }
        for new in &new.components {
            match (old.components.iter().find(|old| old.key == new.key), self.keyed(object, &new.key)) {
                (None, None) => _ = self.attach(object, new),
                (Some(old), Some(part)) if (*old.settings).type_id() != (*new.settings).type_id() => {
                    self.detach(part);
                    self.attach(object, new);
                }
                (Some(old), Some(part)) => {
                    let meta = self.stores.meta_mut(part);
                    meta.enabled = if old.enabled == new.enabled { meta.enabled } else { new.enabled };
                    meta.order = new.update_order;
                    self.call(part, Hook::Edit(old, new));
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
