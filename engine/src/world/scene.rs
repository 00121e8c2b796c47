//! The scene that is loaded. When to change it, and who comes along, is for the game's rules to say.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Obj, World, objects::SortKey};
use crate::{
    content::{Content, ObjectTemplate, SceneTemplate},
    math::{Motion, Transform},
};

#[derive(Clone, Default)]
pub(super) struct CurrentScene {
    pub name: Arc<str>,
    pub template: Arc<SceneTemplate>,
    pub entered_at: u64,
    /// The objects that came along from other scenes.
    pub carried_over: Arc<[Obj]>,
}

/// What a world that is only looked at has.
#[derive(Clone, Copy, Default)]
pub(super) struct Preview {
    /// Where the screen lies in the level, and with it the objects that are anchored to the screen.
    pub screen: Option<Transform>,
}

impl World {
    /// A world with no scene yet, in which nothing will start.
    pub(crate) fn empty_preview(content: Arc<Content>) -> Self {
        Self { preview: Some(Preview::default()), ..Self::empty(content) }
    }

    /// Whether components start and run. They do not in a [preview](Self::preview).
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.preview.is_none()
    }

    /// The name of the scene that is playing.
    pub fn scene_name(&self) -> &str {
        &self.scene.name
    }

    /// The scene that is playing, as its file has it.
    #[inline]
    pub fn scene(&self) -> &Arc<SceneTemplate> {
        &self.scene.template
    }

    /// The number of ticks since this scene was entered.
    pub fn ticks_in_scene(&self) -> u64 {
        self.tick - self.scene.entered_at
    }

    /// Whether an object came along from another scene.
    pub fn is_carried_over(&self, object: Obj) -> bool {
        self.scene.carried_over.contains(&object)
    }

    /// Destroys all but some objects and their children, and begins a scene that has nothing else yet.
    pub(crate) fn begin_scene(&mut self, name: Arc<str>, template: Arc<SceneTemplate>, kept: &[Obj]) {
        for object in kept {
            let transform = self.transform(*object);
            self.link_to_parent(*object, None);
            self.change_local_transform(*object, transform, Motion::Teleport);
        }
        let kept: FxHashSet<_> = kept.iter().collect();
        let left_behind = self.objects().filter(|object| self.parent(*object).is_none() && !kept.contains(object));
        for object in left_behind.collect::<Vec<_>>() {
            self.destroy(object);
        }
        self.directory_mut().stand_ins.clear();
        self.scene = CurrentScene { name, template, entered_at: self.tick, carried_over: self.objects().collect() };
    }

    /// Lets an object take the place of the scene's object with this id, which is then not built.
    pub(crate) fn stand_in_for(&mut self, id: Arc<str>, object: Obj) {
        self.directory_mut().stand_ins.insert(id, object);
    }

    /// Builds the scene's objects, but for those whose id, or a parent's, is taken already.
    pub(crate) fn build_scene(&mut self) {
        let scene = self.scene.template.clone();
        let is_replaced = |object: &ObjectTemplate| {
            let mut lineage =
                std::iter::successors(Some(object), |object| Some(scene.objects.get(object.parent.as_ref()?)?));
            !self.scene.carried_over.is_empty() && lineage.any(|object| self.find_id(&object.id).is_some())
        };
        let missing = scene.objects.values().map(|object| &**object).filter(|object| !is_replaced(object)).collect();
        self.build_objects(missing);
    }

    /// Adds objects from the scene's file. They start at the next [`Self::start_waiting`].
    pub(super) fn build_objects(&mut self, templates: Vec<&ObjectTemplate>) {
        let mut created = Vec::with_capacity(templates.len());
        for template in templates {
            created.push((self.create(template, SortKey::new(0, template.id.clone())), template));
        }
        self.assemble(&created);
    }

    /// In a preview, lays the screen over a part of the level, and with it the objects that are anchored to it.
    pub(crate) fn set_preview_screen(&mut self, screen: Transform) {
        let Some(preview) = self.preview.as_mut().filter(|preview| preview.screen != Some(screen)) else { return };
        preview.screen = Some(screen);
        for index in 0..self.object_states.len() as u32 {
            let state = &self.object_states[index as usize];
            if state.has_screen_anchor && state.exists {
                self.update_transforms(self.object_at(index), Motion::Teleport);
            }
        }
    }
}
