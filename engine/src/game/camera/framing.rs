//! Keeping several objects in view at once.

use glam::DVec2;

use super::Camera;
use crate::{
    game::movement::{has_several_players, players},
    math::vector,
    world::{Obj, World},
};

/// What a camera is to show.
pub(super) struct Framing {
    /// The middle of its targets.
    pub middle: DVec2,
    /// How far they have moved in this tick, together.
    pub travel: DVec2,
    /// What the camera's zoom is multiplied by for them all to fit. Unset for a camera with one target.
    pub zoom_out: Option<f64>,
}

impl Camera {
    /// There is nothing to show when all of its targets are gone.
    pub(super) fn framing(&self, world: &World) -> Option<Framing> {
        let target = world.find_id(&self.target);
        let follows_players = has_several_players(world) && target.is_some_and(|target| world.is_player(target));
        if self.targets.is_empty() && !follows_players {
            let travel = vector(world.travel(target?));
            return Some(Framing { middle: world.position(target?), travel, zoom_out: None });
        }
        let mut group: Vec<Obj> = self.targets.iter().filter_map(|id| world.find_id(id)).chain(target).collect();
        if follows_players {
            group.extend(players(world));
        }
        group.retain(|object| world.is_active(*object));
        let corners = |ticks_ago: f64| {
            let places = group.iter().map(|it| world.position(*it) - vector(world.travel(*it)) * ticks_ago);
            places.clone().reduce(DVec2::min).zip(places.reduce(DVec2::max))
        };
        let ((min, max), (old_min, old_max)) = corners(0.0).zip(corners(1.0))?;
        let middle = (min + max) / 2.0;
        let needed = (max - min) / 2.0 + self.margin + DVec2::from(self.offset).abs();
        let fitting = (self.half_view(world, 1.0) / needed.max(DVec2::ONE)).min_element();
        let zoom_out = Some(fitting.max(self.min_zoom / self.zoom).min(1.0));
        Some(Framing { middle, travel: middle - (old_min + old_max) / 2.0, zoom_out })
    }
}
