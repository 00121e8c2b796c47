//! Tells both sides when a body is stopped by something that was not stopping it before.

use serde::Serialize;

use super::Mover;
use crate::{
    EventKind, Obj, World,
    components::Rigidbody2D,
    math::{Point, X, Y},
};

/// A body, the object that stops it unless that is a tile, and the way in which it was going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Bump(Obj, Option<Obj>, [i8; 2]);

impl World {
    /// Has the game emit [`EventKind::Collided`] from now on. Until something asks, that costs nothing.
    pub fn report_collisions(&mut self) {
        self.bumps.get_or_insert_default();
    }
}

#[inline]
pub(crate) fn report_bumps(world: &mut World) {
    let Some(before) = world.bumps.take() else { return };
    let _span = crate::profile::phase("Collision events");
    let mut now = Vec::new();
    for body in world.running::<Rigidbody2D>().filter(|body| !world.settings(*body).is_kinematic) {
        let blocked = world.state(body).blocked;
        for axis in [X, Y].into_iter().filter(|axis| blocked[*axis] != 0) {
            let sweep = Mover::new(world, body).sweep(world, Point::ZERO, axis, blocked[axis].into());
            let way = [X, Y].map(|other| if other == axis { blocked[axis] } else { 0 });
            now.extend(sweep.blocker.map(|_| Bump(world.owner(body), sweep.object, way)));
        }
    }
    now.sort_unstable();
    let is_in = |list: &[Bump], bump: Bump| list.binary_search(&bump).is_ok();
    // Two bodies that push at each other are one meeting, which both hear of once.
    let is_echo = |Bump(body, other, way): Bump| {
        let echo = other.map(|other| Bump(other, Some(body), way.map(|sign| -sign)));
        echo.is_some_and(|echo| is_in(&before, echo) || is_in(&now, echo) && echo.0 < body)
    };
    let mut new: Vec<_> = now.iter().copied().filter(|bump| !is_in(&before, *bump) && !is_echo(*bump)).collect();
    new.sort_by_key(|bump| world.info(bump.0).rank.clone());
    for Bump(body, other, way) in new {
        world.emit(EventKind::Collided(way.map(|sign| -sign)), body, other);
        other.into_iter().for_each(|other| world.emit(EventKind::Collided(way), other, Some(body)));
    }
    world.bumps = Some(now);
}
