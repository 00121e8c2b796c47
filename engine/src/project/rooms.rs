//! Checks that rooms fit together.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::Document;
use crate::{
    content::{Assets, Borders, Content, SceneTemplate},
    files::scene_path,
    math::vector,
    problem::Problem,
    schema::suggest,
};

/// Each room's borders as they were last found, so that an edit costs a look at only its own room and the neighbours.
#[derive(Debug, Default)]
pub(super) struct BorderCache(Mutex<FxHashMap<Arc<str>, KnownBorders>>);

#[derive(Debug)]
struct KnownBorders {
    borders: Arc<Borders>,
    /// The room and its neighbours, as they were then.
    rooms: Vec<Weak<SceneTemplate>>,
    assets: Weak<Assets>,
}

impl BorderCache {
    fn get(&self, content: &Content, name: &Arc<str>, room: &Arc<SceneTemplate>) -> Arc<Borders> {
        let rooms = || std::iter::once(room).chain(content.neighbours(room).map(|neighbour| neighbour.scene));
        let is_current = |known: &&KnownBorders| {
            known.assets.as_ptr() == Arc::as_ptr(&content.assets)
                && known.rooms.iter().map(Weak::as_ptr).eq(rooms().map(Arc::as_ptr))
        };
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = all.get(name).filter(is_current) {
            return known.borders.clone();
        }
        let borders = Arc::new(content.borders(room));
        let (rooms, assets) = (rooms().map(Arc::downgrade).collect(), Arc::downgrade(&content.assets));
        all.insert(name.clone(), KnownBorders { borders: borders.clone(), rooms, assets });
        borders
    }
}

impl Document {
    /// What is wrong with the way that the scenes fit together.
    pub(super) fn room_warnings(&self) -> Vec<Problem> {
        let mut warnings = self.overlap_warnings();
        for (name, scene) in &self.content.scenes {
            let Some(scene) = scene.compiled() else { continue };
            let faults = self.unknown_needs(scene).chain(self.border_faults(name, scene));
            warnings.extend(faults.map(|(place, cause)| Problem::warning(scene_path(name), place, cause)));
        }
        warnings
    }

    /// The place and the cause of each of a scene's `needs` that is no variable.
    fn unknown_needs(&self, scene: &SceneTemplate) -> impl Iterator<Item = (&'static str, String)> {
        let variables = &self.content.project.variables;
        scene.settings.needs.keys().filter(|name| !variables.contains_key(*name)).map(|name| {
            ("needs", format!("there is no variable {name:?}{}", suggest(name, variables.keys().map(String::as_str))))
        })
    }

    /// The same for each gap that leads into a wall, or else for a room that is walled in.
    fn border_faults(&self, name: &Arc<str>, scene: &Arc<SceneTemplate>) -> Vec<(&'static str, String)> {
        let borders = self.checks.borders.get(&self.content, name, scene);
        let blocked = borders.blocked.iter().map(|gap| {
            let (at, to) = (vector(gap.place.min), &gap.to);
            format!("the gap at ({}, {}) leads into a wall of the room {to:?}; erase that, or fill the gap", at.x, at.y)
        });
        let mut causes: Vec<_> = blocked.collect();
        let has_other_way_out = || {
            let mut components = scene.objects.values().flat_map(|object| &object.components);
            components.any(|component| !component.leads_to(&self.content.assets).is_empty())
                || self.content.overlaps().iter().any(|overlap| overlap.rooms.iter().any(|room| room == name))
        };
        if causes.is_empty() && borders.has_neighbours && borders.doorways.is_empty() && !has_other_way_out() {
            causes.push("this room has no doorway and no exit; erase a gap in its wall and in its neighbour's".into());
        }
        causes.into_iter().map(|cause| ("world_position", cause)).collect()
    }

    /// A warning for each two rooms that overlap.
    fn overlap_warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for overlap in self.content.overlaps() {
            let ([room, other], size) = (&overlap.rooms, vector(overlap.area.size()));
            let origin = self.content.scene(room).ok().and_then(|scene| scene.settings.world_position);
            let corner = vector(overlap.area.min) - glam::DVec2::from(origin.unwrap_or_default());
            let cause = format!(
                "this room overlaps the room {other:?} by {} × {} px from ({}, {}); look for a stray tile in either, \
                 or set their bounds",
                size.x, size.y, corner.x, corner.y
            );
            warnings.push(Problem::warning(scene_path(room), "world_position", cause));
        }
        warnings
    }
}
