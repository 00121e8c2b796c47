//! The last safe ground of each player, which a hazard can put it back on.

use glam::DVec2;

use super::{Hazard, death::is_past_harm};
use crate::{
    game::{
        movement::players,
        physics::{BoxCollider2D, Collider, Filter, Rigidbody2D},
        rooms::is_on_safe_ground,
    },
    math::{Motion, PIXEL, Point, Rect, vector},
    world::{Obj, Resource, StateVisitor, World},
};

/// How far safe ground is from a hazard or an edge, so that a player who still holds a direction has time to let go.
const MARGIN: i64 = 8 * PIXEL;

/// The places of a player's feet that it can be put back at.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
struct Footing {
    player: Obj,
    last: Point,
    /// The first in this scene, in case the ground under the last has crumbled.
    first: Point,
}

#[derive(Clone, Default)]
pub(super) struct SafeGround(Vec<Footing>);

impl Resource for SafeGround {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

pub(super) fn forget(world: &mut World) {
    *world.resource_mut() = SafeGround::default();
}

/// Nothing is kept in a scene that has no use for it, since the solver would tell states apart by it.
pub(super) fn track(world: &mut World) {
    let tiles_return = world.content().project.hazard_tiles_return && world.collision.has_hazard_tiles();
    if !tiles_return && !world.attached::<Hazard>().any(|hazard| world.settings(hazard).returns_player) {
        return;
    }
    for player in players(world) {
        let (feet, known) = (world.feet(player), footing(world, player));
        if known.is_some_and(|known| known.last == feet) || !is_safe(world, player) {
            continue;
        }
        let footings = &mut world.resource_mut::<SafeGround>().0;
        match footings.iter_mut().find(|footing| footing.player == player) {
            Some(footing) => footing.last = feet,
            None => footings.push(Footing { player, last: feet, first: feet }),
        }
    }
}

fn footing(world: &World, player: Obj) -> Option<Footing> {
    world.resource::<SafeGround>().0.iter().find(|footing| footing.player == player).copied()
}

fn is_safe(world: &World, player: Obj) -> bool {
    let Some(collider) = BoxCollider2D::main(world, player).filter(|_| is_on_safe_ground(world, player)) else {
        return false;
    };
    let own = BoxCollider2D::rect(world, collider);
    let margin = Point::new(MARGIN, if is_top_down(world, player) { MARGIN } else { 0 });
    let around = Rect::new(own.min - margin, own.size() + margin * 2);
    let is_harmful = |other: Collider| {
        let object = other.owner(world);
        world.enabled::<Hazard>(object).is_some() && world.lineage(object).all(|above| above != player)
    };
    !world.collision.has_hazard_tile(around, world.collider_number(collider.id()))
        && !world.colliders_in(around).into_iter().any(is_harmful)
        && [own.min.x, own.max.x - 1].into_iter().all(|x| has_ground(world, player, Point::new(x, own.max.y)))
}

fn is_top_down(world: &World, player: Obj) -> bool {
    world.enabled::<Rigidbody2D>(player).is_none_or(|body| world.state(body).top_down)
}

fn has_ground(world: &World, player: Obj, feet: Point) -> bool {
    let (from, filter) = (vector(feet) - DVec2::Y, Filter { except: Some(player), ..Filter::default() });
    is_top_down(world, player) || world.cast_ray(from, vector(feet + Point::Y * MARGIN), filter).is_some()
}

/// Puts a player that has survived a hazard back, at rest.
pub(super) fn put_back(world: &mut World, player: Obj) {
    let Some(Footing { last, first, .. }) = footing(world, player).filter(|_| !is_past_harm(world, player)) else {
        return;
    };
    let feet = if has_ground(world, player, last) { last } else { first };
    world.shift(player, feet - world.feet(player), Motion::Teleport);
    if let Some(body) = world.enabled(player) {
        Rigidbody2D::stop(world, body);
    }
}
