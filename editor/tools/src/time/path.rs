//! Where an object has been.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{Content, Obj, World, input::Replay, math::vector, playtest};

/// An unbroken part of a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// The scene that it lies in.
    pub scene: String,
    /// The tick of its first point.
    pub first_tick: u64,
    /// The middle of the object at each tick.
    pub points: Vec<DVec2>,
}

/// A moment of a run, and where the middle of the object is then.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// The scene.
    pub scene: String,
    /// The point in it.
    pub at: DVec2,
    /// The tick.
    pub tick: u64,
}

/// An object's way through a run. It breaks where the object is teleported, absent or in another scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// Its parts, in order.
    pub strokes: Vec<Stroke>,
}

impl Path {
    /// The player's way through a replay.
    pub fn of_player(content: &Arc<Content>, replay: &Replay) -> Self {
        let (mut path, Ok(mut world)) = (Self::default(), replay.start(content)) else { return Self::default() };
        for input in replay.inputs() {
            world.step(input);
            world.player().into_iter().for_each(|player| path.push(&world, player));
        }
        path
    }

    /// Adds where the object is now.
    pub(super) fn push(&mut self, world: &World, object: Obj) {
        let at = vector(playtest::bounds(world, object).center());
        let came_from = at - vector(world.travel(object));
        let continues = |stroke: &&mut Stroke| {
            stroke.first_tick + stroke.points.len() as u64 == world.tick()
                && world.ticks_in_scene() > 0
                && stroke.points.last().is_some_and(|last| last.distance(came_from) < 8.0)
        };
        match self.strokes.last_mut().filter(continues) {
            Some(stroke) => stroke.points.push(at),
            None => self.strokes.push(Stroke {
                scene: world.scene_name().into(),
                first_tick: world.tick(),
                points: vec![at],
            }),
        }
    }

    /// Drops what comes after a tick.
    pub(super) fn truncate(&mut self, tick: u64) {
        self.strokes.truncate(self.strokes.partition_point(|stroke| stroke.first_tick <= tick));
        if let Some(last) = self.strokes.last_mut() {
            last.points.truncate((tick - last.first_tick + 1) as usize);
        }
    }

    /// The last place that the object had at or before a tick.
    pub fn spot(&self, tick: u64) -> Option<Spot> {
        let stroke = self.strokes[..self.strokes.partition_point(|stroke| stroke.first_tick <= tick)].last()?;
        let at = stroke.points.get((tick - stroke.first_tick) as usize).or(stroke.points.last())?;
        Some(Spot { scene: stroke.scene.clone(), at: *at, tick })
    }

    /// The scene and the place at a tick.
    pub fn at(&self, tick: u64) -> Option<(&str, DVec2)> {
        let stroke = self.strokes[..self.strokes.partition_point(|stroke| stroke.first_tick <= tick)].last()?;
        Some((&stroke.scene, *stroke.points.get((tick - stroke.first_tick) as usize)?))
    }
}
