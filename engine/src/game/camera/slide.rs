//! The view on its way from one room to the next.

use std::sync::Arc;

use glam::DVec2;

use crate::{
    math::smoothstep,
    world::{Obj, Resource, StateVisitor, World},
};

const SLIDE_SECS: f64 = 0.4;

/// A move of the view from the last room, which is still drawn meanwhile.
#[derive(Clone)]
pub struct Slide {
    /// The last room as it was left, without those who came along.
    pub last_room: Arc<World>,
    /// What turns its coordinates into this room's.
    pub offset: DVec2,
    /// The view's top-left when it began.
    from: DVec2,
    ticks: u32,
}

/// The slide that is under way.
#[derive(Clone, Default)]
pub(super) struct CurrentSlide(Option<Slide>);

impl Resource for CurrentSlide {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.cosmetic(&self.0.as_ref().map(|Slide { last_room: _, offset, from, ticks }| (offset, from, ticks)));
    }
}

impl Slide {
    /// The one that is under way.
    pub fn of(world: &World) -> Option<&Self> {
        world.resource::<CurrentSlide>().0.as_ref()
    }

    /// Begins one from the room that is about to be left, whose coordinates `offset` turns into the next one's.
    pub(crate) fn begin(world: &mut World, offset: DVec2, coming_along: &[Obj]) {
        let from = world.camera_view(1.0).top_left + offset;
        Self::end(world);
        let mut last_room = world.clone();
        for object in coming_along {
            last_room.set_active(*object, false);
        }
        *world.resource_mut() = CurrentSlide(Some(Self { last_room: Arc::new(last_room), offset, from, ticks: 0 }));
    }

    pub(crate) fn end(world: &mut World) {
        if Self::of(world).is_some() {
            *world.resource_mut() = CurrentSlide(None);
        }
    }

    pub(super) fn advance(world: &mut World) {
        if Self::of(world).is_some() {
            let length = world.ticks(SLIDE_SECS);
            world.resource_mut::<CurrentSlide>().0.take_if(|slide| {
                slide.ticks += 1;
                slide.ticks > length
            });
        }
    }

    /// How far it has come, from 0 to 1.
    pub(crate) fn progress(&self, world: &World, blend: f64) -> f64 {
        smoothstep((f64::from(self.ticks) - 1.0 + blend) * world.dt() / SLIDE_SECS)
    }

    /// Where the view's top-left is on its way to `goal`.
    pub(super) fn top_left(&self, world: &World, goal: DVec2, blend: f64) -> DVec2 {
        self.from.lerp(goal, self.progress(world, blend))
    }

    /// How much of the jump in coordinates between the two rooms the backgrounds have yet to make.
    pub(crate) fn background_lag(&self, world: &World, blend: f64) -> DVec2 {
        self.offset * (1.0 - self.progress(world, blend))
    }
}
