//! An object that has been looked up once, for a loop that asks much of each.

use glam::DVec2;

use super::{Obj, World, transform::ObjectState};
use crate::{
    math::{Point, Transform, point, vector},
    schema::Role,
};

/// Where [`World`] has a method of the same name, it does the same.
#[derive(Clone, Copy)]
pub(crate) struct ObjectRef<'a> {
    state: &'a ObjectState,
    tick: u64,
}

impl World {
    #[inline]
    pub(crate) fn look_up(&self, object: Obj) -> ObjectRef<'_> {
        ObjectRef { state: self.object_state(object), tick: self.tick }
    }

    /// The object that has an index now.
    #[inline]
    pub(super) fn look_up_index(&self, index: u32) -> ObjectRef<'_> {
        ObjectRef { state: &self.object_states[index as usize], tick: self.tick }
    }
}

impl ObjectRef<'_> {
    #[inline]
    pub(super) fn generation(self) -> u32 {
        self.state.generation
    }

    #[inline]
    pub fn is_active_in_hierarchy(self) -> bool {
        self.state.is_active_in_hierarchy
    }

    #[inline]
    pub fn has_role(self, role: Role) -> bool {
        self.state.summary.role.has(role)
    }

    #[inline]
    pub fn has_children(self) -> bool {
        self.state.summary.has_children
    }

    #[inline]
    pub fn is_on_screen(self) -> bool {
        self.state.is_on_screen
    }

    #[inline]
    pub fn faces_left(self) -> bool {
        self.state.faces_left
    }

    #[inline]
    pub fn transform(self) -> Transform {
        self.state.world
    }

    #[inline]
    pub fn travel(self) -> Point {
        if self.state.moved_at == self.tick { self.state.world.position - self.state.before.0 } else { Point::ZERO }
    }

    /// Whether it has this scale, and is not turned at any moment of this tick.
    #[inline]
    pub fn is_upright(self, scale: DVec2) -> bool {
        let ObjectState { world: now, before: (_, rotation), moved_at, .. } = self.state;
        now.scale.cmpeq(scale).all() && now.rotation == 0.0 && (*rotation == 0.0 || *moved_at != self.tick)
    }

    /// How far it is drawn behind where it is, `1 - blend` of a tick ago.
    #[inline]
    pub fn lag(self, blend: f64) -> Point {
        let travel = self.travel();
        if travel == Point::ZERO { travel } else { point(vector(travel) * (1.0 - blend)) }
    }

    #[inline]
    pub fn blended(self, mut transform: Transform, blend: f64) -> Transform {
        let ObjectState { world: now, before: (_, rotation), moved_at, .. } = self.state;
        transform.position -= self.lag(blend);
        if *moved_at == self.tick && now.rotation != *rotation {
            let turn = (now.rotation - rotation + 180.0).rem_euclid(360.0) - 180.0;
            transform.rotation -= turn * (1.0 - blend);
        }
        transform
    }
}
