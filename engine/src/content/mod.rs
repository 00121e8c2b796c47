//! Everything that a tick reads and never changes. It loads without a GPU, and an edit makes a new version.

mod assets;
mod catalog;
mod languages;
mod overlaps;
mod shaders;
mod templates;

pub use assets::Assets;
pub use catalog::{
    AnySettings, Catalog, ComponentType, ENABLED_FIELD, FieldLink, LoadReport, Settings, UPDATE_ORDER_FIELD,
    component_mark,
};
pub use templates::{ComponentTemplate, ObjectTemplate, SceneTemplate, owned_by};

pub(crate) use templates::{InnerLink, PrefabTemplate};

pub use crate::{
    files::asset_kind,
    media::{Encoded, Image, ImageError, Sound, SoundError, SpriteSheet, Tag, Wav},
};

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;

use crate::{
    controls::Actions,
    files::{find_named, scene_path},
    problem::Problem,
    schema::suggest,
    settings::ProjectSettings,
    typography::Fonts,
};

/// One version of a project, compiled. Versions share whatever they have in common.
#[derive(Clone, Debug)]
pub struct Content {
    /// The components and script functions that the game knows.
    pub registry: Arc<dyn Catalog>,
    /// `project.json`.
    pub project: ProjectSettings,
    /// The input actions.
    pub actions: Actions,
    /// Images, scripts, fonts and tilesets.
    pub assets: Arc<Assets>,
    pub(crate) scenes: BTreeMap<Arc<str>, Result<Arc<SceneTemplate>, Problem>>,
    /// The prefabs that have no errors, by path.
    pub(crate) prefabs: OrdMap<String, PrefabTemplate>,
    pub(crate) overlaps: overlaps::OverlapCache,
}

impl Content {
    /// A project with default settings and no scenes.
    pub fn empty(registry: Arc<dyn Catalog>) -> Self {
        Self {
            registry,
            project: ProjectSettings::default(),
            actions: Actions::default(),
            assets: Arc::default(),
            scenes: BTreeMap::new(),
            prefabs: OrdMap::new(),
            overlaps: overlaps::OverlapCache::default(),
        }
    }

    /// The fonts of a text whose own font has this path. Empty is the project's.
    pub fn fonts<'a>(&'a self, own: &'a str) -> Fonts<'a> {
        let ProjectSettings { font: project, fallback_fonts: fallbacks, .. } = &self.project;
        let own = if own.is_empty() { project } else { own };
        let Assets { fonts: by_path, images, layouts, .. } = &*self.assets;
        Fonts { by_path, images, layouts, own, project, fallbacks }
    }

    /// Adds or replaces a scene.
    pub fn register_scene(&mut self, name: &str, scene: SceneTemplate) {
        self.scenes.insert(name.into(), Ok(Arc::new(scene)));
        self.overlaps = Default::default();
    }

    /// The scene of that name, or the reason that it cannot be played. A prefab goes by its path, so that tools
    /// can show it as a scene.
    pub fn scene(&self, name: &str) -> Result<&Arc<SceneTemplate>, Problem> {
        let Some((_, scene)) = find_named(&self.scenes, name) else {
            if let Some((_, prefab)) = find_named(&self.prefabs, name) {
                return Ok(&prefab.scene);
            }
            let cause = format!("there is no scene {name:?}{}", suggest(name, self.scene_names()));
            return Err(Problem::error(scene_path(name), "", cause));
        };
        scene.as_ref().map_err(Clone::clone)
    }

    /// A scene's name, or a prefab's path, in the Unicode form that its file has.
    pub(crate) fn scene_spelling(&self, name: &Arc<str>) -> Arc<str> {
        let prefab = || find_named(&self.prefabs, name).map(|(path, _)| path.as_str().into());
        find_named(&self.scenes, name).map(|(name, _)| name.clone()).or_else(prefab).unwrap_or_else(|| name.clone())
    }

    /// The components of every scene and prefab that has no errors.
    pub fn components(&self) -> impl Iterator<Item = &ComponentTemplate> {
        let scenes = self.scenes.values().flatten().chain(self.prefabs.values().map(|prefab| &prefab.scene));
        scenes.flat_map(|scene| scene.objects.values()).flat_map(|object| &object.components)
    }

    /// The name of every scene, those with errors included.
    pub fn scene_names(&self) -> impl Iterator<Item = &str> {
        self.scenes.keys().map(|name| &**name)
    }
}
