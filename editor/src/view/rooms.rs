//! The scenes that have a place in the world, for showing them side by side.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use ledge_engine::{
    Content, World,
    content::SceneTemplate,
    math::{Point, Rect, point},
};

/// Pictures of scenes other than the one that is edited.
#[derive(Default)]
pub(crate) struct Rooms(BTreeMap<String, World>);

/// A scene's own box: its bounds, or else one view.
pub(crate) fn own_box(content: &Content, scene: &SceneTemplate) -> Rect {
    scene.bounds().unwrap_or(Rect::new(Point::ZERO, point(content.project.view_size().as_dvec2())))
}

/// Each scene that has a place in the world, with its origin and its box there.
pub(crate) fn places(content: &Content) -> impl Iterator<Item = (&str, DVec2, Rect)> {
    content.scene_names().filter_map(|name| {
        let scene = content.scene(name).ok()?;
        let origin = DVec2::from(scene.settings.world_position?);
        Some((name, origin, own_box(content, scene).moved(point(origin))))
    })
}

impl Rooms {
    /// The wanted scenes that have a place in the world, each with its origin.
    pub fn placed(&mut self, content: &Arc<Content>, wanted: impl Fn(&str, Rect) -> bool) -> Vec<(&World, DVec2)> {
        let found: Vec<_> = places(content).filter(|(name, _, room)| wanted(name, *room)).collect();
        for (name, ..) in &found {
            match self.0.get_mut(*name) {
                Some(world) => world.adopt(content),
                None => {
                    self.0.extend(World::preview(content.clone(), name).ok().map(|world| (name.to_string(), world)))
                }
            }
        }
        found.into_iter().filter_map(|(name, origin, _)| Some((self.0.get(name)?, origin))).collect()
    }
}
