//! Scenes that lie side by side in a world, and the camera's slide from one to the next.

use std::sync::Arc;

use glam::DVec2;

use super::{Arrival, Obj, World};
use crate::{
    components::{BoxCollider2D, PlayerController, Rigidbody2D},
    content::SceneTemplate,
    math::{Point, point, smoothstep, vector},
};

const SLIDE_SECS: f64 = 0.4;

/// The view on its way from the last room. It is only ever drawn.
#[derive(Clone)]
pub(crate) struct Slide {
    /// The last room as it was left, without those who crossed.
    pub room: Arc<World>,
    /// What turns its coordinates into this room's.
    pub offset: DVec2,
    /// The view's top-left when it began.
    from: DVec2,
    ticks: u32,
}

impl Slide {
    fn progress(&self, dt: f64, blend: f64) -> f64 {
        smoothstep((f64::from(self.ticks) - 1.0 + blend) * dt / SLIDE_SECS)
    }
}

fn world_position(scene: &SceneTemplate) -> Option<Point> {
    scene.settings.world_position.map(|position| point(position.into()))
}

impl World {
    /// Goes on to the neighbouring room when the middle of the player has left this one.
    pub(super) fn cross_room_edge(&mut self) {
        let Some(origin) = world_position(self.scene()) else { return };
        let Some(player) = self.first::<PlayerController>().map(|player| self.owner(player)) else { return };
        let collider = BoxCollider2D::main(self, player).map(|collider| BoxCollider2D::rect(self, collider));
        let middle = collider.map_or(self.transform(player).position, |rect| rect.center());
        let Some(room) = self.scene().bounds() else { return };
        // Where rooms overlap, a point is in the one whose tiles are there.
        let is_ceded =
            |room: &str| self.content.overlaps().iter().any(|overlap| overlap.is_ceded(room, origin + middle));
        if room.contains(middle) && !is_ceded(self.scene_name()) {
            let inside = collider.is_none_or(|rect| room.union(rect) == room);
            if self.flow.seeks_footing && inside && self.has_footing(player) {
                self.set_respawn(self.feet(player));
            }
            return;
        }
        let neighbour = self.content.scenes.iter().find_map(|(name, scene)| {
            let scene = scene.as_ref().ok()?;
            let offset = origin - world_position(scene)?;
            (scene.bounds()?.contains(middle + offset) && !is_ceded(name)).then(|| (name.clone(), offset))
        });
        if let Some((name, offset)) = neighbour {
            self.switch_scene(&name, Arrival::Across(offset), false);
        }
    }

    /// Whether a retry from here is safe: not in the air, on something that moves, or in a hazard.
    fn has_footing(&self, player: Obj) -> bool {
        let stands = self.enabled::<Rigidbody2D>(player).is_none_or(|body| {
            let state = self.state(body);
            state.top_down || state.grounded && state.support.is_none()
        });
        stands && !self.touches_hazard_tile(player)
    }

    pub(super) fn begin_slide(&self, offset: Point, travellers: &[Obj]) -> Slide {
        let mut room = self.clone();
        room.flow.slide = None;
        travellers.iter().for_each(|object| room.set_active(*object, false));
        let offset = vector(offset);
        Slide { room: Arc::new(room), offset, from: self.sight(1.0).top_left + offset, ticks: 0 }
    }

    pub(super) fn advance_slide(&mut self) {
        let length = self.ticks(SLIDE_SECS);
        self.flow.slide.take_if(|slide| {
            slide.ticks += 1;
            slide.ticks > length
        });
    }

    /// Where the view's top-left is on its way to `goal`.
    pub(crate) fn slid(&self, goal: DVec2, blend: f64) -> DVec2 {
        self.flow.slide.as_ref().map_or(goal, |slide| slide.from.lerp(goal, slide.progress(self.dt, blend)))
    }

    /// How much of the jump in coordinates between the two rooms the backgrounds have yet to make.
    pub(crate) fn slide_lag(&self, blend: f64) -> DVec2 {
        self.flow.slide.as_ref().map_or(DVec2::ZERO, |slide| slide.offset * (1.0 - slide.progress(self.dt, blend)))
    }
}
