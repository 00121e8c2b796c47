//! A game's scenes, and what is known of each without loading it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ComponentTemplate, Content, PrefabEntry, SceneTemplate, prepared::PackedScene};
use crate::{
    files::{find_named, scene_path},
    math::{Point, Rect, point},
    problem::Problem,
    schema::suggest,
};

/// One of a game's scenes.
#[derive(Clone, Debug)]
pub(crate) enum SceneEntry {
    /// One of a project's, or the reason that it cannot be played.
    Compiled(Result<Arc<SceneTemplate>, Problem>),
    /// One of an exported game's, which is loaded when it is first asked for.
    Packed(Arc<PackedScene>),
}

impl SceneEntry {
    /// The scene, if it is a project's and has no error.
    pub fn compiled(&self) -> Option<&Arc<SceneTemplate>> {
        if let Self::Compiled(Ok(scene)) = self { Some(scene) } else { None }
    }

    fn outline(&self) -> Option<SceneOutline> {
        match self {
            Self::Compiled(scene) => scene.as_deref().ok().map(SceneOutline::of),
            Self::Packed(scene) => Some(scene.outline),
        }
    }
}

/// What rules that look across all scenes need of each. A pack lists these, so that such a rule loads none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SceneOutline {
    pub is_screen: bool,
    pub room: Option<RoomPlace>,
}

impl SceneOutline {
    pub fn of(scene: &SceneTemplate) -> Self {
        let origin = scene.settings.world_position.map(|position| point(position.into()));
        let room = origin.and_then(|origin| Some(RoomPlace { origin, bounds: scene.bounds()? }));
        Self { is_screen: scene.settings.is_screen, room }
    }
}

/// Where a scene lies in the world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RoomPlace {
    /// Where its own (0, 0) is.
    pub origin: Point,
    /// Its edges, in its own coordinates.
    pub bounds: Rect,
}

fn components_of<'a>(
    scenes: impl Iterator<Item = &'a Arc<SceneTemplate>>,
) -> impl Iterator<Item = &'a ComponentTemplate> {
    scenes.flat_map(|scene| scene.objects.values()).flat_map(|object| &object.components)
}

impl Content {
    /// Adds or replaces a scene.
    pub fn register_scene(&mut self, name: &str, scene: SceneTemplate) {
        self.scenes.insert(name.into(), SceneEntry::Compiled(Ok(Arc::new(scene))));
        self.overlaps = Default::default();
    }

    /// The scene of that name, or the reason that it cannot be played. A prefab goes by its path, so that tools
    /// can show it as a scene.
    pub fn scene(&self, name: &str) -> Result<&Arc<SceneTemplate>, Problem> {
        let scene = match find_named(&self.scenes, name) {
            Some((_, SceneEntry::Compiled(scene))) => scene,
            Some((name, SceneEntry::Packed(scene))) => scene.template(name, self),
            None if let Some(prefab) = self.prefab(name) => return Ok(&prefab.scene),
            None => {
                let cause = format!("there is no scene {name:?}{}", suggest(name, self.scene_names()));
                return Err(Problem::error(scene_path(name), "", cause));
            }
        };
        scene.as_ref().map_err(Clone::clone)
    }

    /// The outline of the [scene](Self::scene) of that name, if it can be played.
    pub(crate) fn scene_outline(&self, name: &str) -> Option<SceneOutline> {
        match find_named(&self.scenes, name) {
            Some((_, scene)) => scene.outline(),
            None => self.prefab(name).map(|prefab| SceneOutline::of(&prefab.scene)),
        }
    }

    /// The scenes that have a place in the world, by name.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = (&Arc<str>, RoomPlace)> {
        self.scenes.iter().filter_map(|(name, scene)| Some((name, scene.outline()?.room?)))
    }

    /// A scene's name, or a prefab's path, in the Unicode form that its file has.
    pub(crate) fn scene_spelling(&self, name: &Arc<str>) -> Arc<str> {
        let prefab = || find_named(&self.prefabs, name).map(|(path, _)| path.as_str().into());
        find_named(&self.scenes, name).map(|(name, _)| name.clone()).or_else(prefab).unwrap_or_else(|| name.clone())
    }

    /// The components of every scene and prefab that has no errors. In an exported game this loads them all.
    pub fn components(&self) -> impl Iterator<Item = &ComponentTemplate> {
        let scenes = self.scene_names().filter_map(|name| self.scene(name).ok());
        components_of(scenes.chain(self.prefabs.keys().filter_map(|path| Some(&self.prefab(path)?.scene))))
    }

    /// Whether any scene or prefab has a component of the type of that name.
    pub fn uses_component(&self, name: &str) -> bool {
        let scenes = self.scenes.values().filter_map(SceneEntry::compiled);
        let prefabs = self.prefabs.values().filter_map(PrefabEntry::compiled).map(|prefab| &prefab.scene);
        self.packed_component_types.iter().any(|used| used == name)
            || components_of(scenes.chain(prefabs)).any(|component| component.kind == name)
    }

    /// The name of every scene, those with errors included.
    pub fn scene_names(&self) -> impl Iterator<Item = &str> {
        self.scenes.keys().map(|name| &**name)
    }
}
