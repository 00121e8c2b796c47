//! Falling out of the level, and tiles that hurt.

use super::safe_ground;
use crate::{
    game::physics::{Rigidbody2D, touches_hazard_tile},
    math::{Fixed, PIXEL},
    profile,
    schema::Role,
    world::{Obj, Resource, StateVisitor, World},
};

/// How far below the level something falls before it dies.
const FALL_MARGIN: Fixed = 64 * PIXEL;

/// The bottom of the level, as last measured.
#[derive(Clone, Default)]
pub(super) struct LevelBottom(Option<Fixed>);

impl Resource for LevelBottom {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

pub(super) fn forget_level_bottom(world: &mut World) {
    *world.resource_mut() = LevelBottom(None);
}

pub(super) fn check_falls_and_hazard_tiles(world: &mut World) {
    let _span = profile::phase("Falls and hazard tiles");
    let mut bottom = world.resource::<LevelBottom>().0.unwrap_or_else(|| measure_level_bottom(world));
    let has_hazard_tiles = world.collision.has_hazard_tiles();
    let mut in_danger = Vec::new();
    world.visit_running_with_role(Role::PLAYER.with(Role::MORTAL), |object| {
        if has_fallen(world, object, bottom) || has_hazard_tiles && touches_hazard_tile(world, object) {
            in_danger.push(object);
        }
    });
    let in_danger = world.in_order(in_danger);
    // A lift may have gone lower since the level was measured.
    if in_danger.iter().any(|object| has_fallen(world, *object, bottom)) {
        bottom = measure_level_bottom(world);
    }
    for object in in_danger {
        if has_fallen(world, object, bottom) {
            world.kill(object, None);
        } else if touches_hazard_tile(world, object) {
            world.hurt(object, 1.0, None);
            if world.content().project.hazard_tiles_return {
                safe_ground::put_back(world, object);
            }
        }
    }
}

/// The bottom of the room if the scene states one, and else of all that can be stood on and does not fall itself.
fn measure_level_bottom(world: &mut World) -> Fixed {
    let stated = world.scene().settings.bounds.and(world.scene().bounds()).map(|room| room.max.y);
    let measured = || {
        let falls =
            |object| Rigidbody2D::carrying(world, object).is_some_and(|body| !world.settings(body).is_kinematic);
        let fixed = world.collision.solid_colliders().filter(|collider| !falls(collider.object));
        fixed.map(|collider| collider.rect.max.y).chain(world.collision.bottom_of_tiles()).max()
    };
    let bottom = stated.or_else(measured).unwrap_or(Fixed::MAX);
    *world.resource_mut() = LevelBottom(Some(bottom));
    bottom
}

#[inline]
fn has_fallen(world: &World, object: Obj, bottom: Fixed) -> bool {
    world.transform(object).position.y - FALL_MARGIN > bottom && is_falling(world, object)
}

#[inline(never)]
fn is_falling(world: &World, object: Obj) -> bool {
    let state = world.enabled::<Rigidbody2D>(object).map(|body| world.state(body));
    state.is_some_and(|state| !state.top_down && state.velocity.y > 0.0)
}
