//! Scenes that lie side by side in a world, which the player walks between.

use crate::{
    content::SceneTemplate,
    game::{
        flow::{Arrival, TransitionStyle},
        physics::{BoxCollider2D, Rigidbody2D, touches_hazard_tile},
        scenes::Respawn,
    },
    math::{Point, point},
    world::{Obj, Registry, Stage, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_step(Stage::Contacts, cross_room_edge)
}

fn world_position(scene: &SceneTemplate) -> Option<Point> {
    scene.settings.world_position.map(|position| point(position.into()))
}

/// Goes on to the neighbouring room when the middle of the player has left this one.
fn cross_room_edge(world: &mut World) {
    let Some(origin) = world_position(world.scene()) else { return };
    let Some((player, room)) = world.player().zip(world.scene().bounds()) else { return };
    let collider = BoxCollider2D::main(world, player).map(|collider| BoxCollider2D::rect(world, collider));
    let middle = collider.map_or(world.transform(player).position, |rect| rect.center());
    // Where rooms overlap, a point is in the one whose tiles are there.
    let is_ceded = |room: &str| world.content().overlaps().iter().any(|it| it.is_ceded(room, origin + middle));
    if room.contains(middle) && !is_ceded(world.scene_name()) {
        let is_wholly_inside = collider.is_none_or(|rect| room.union(rect) == room);
        if world.resource::<Respawn>().waits_for_safe_ground && is_wholly_inside && is_on_safe_ground(world, player) {
            world.set_respawn(world.feet(player));
        }
        return;
    }
    let neighbour = world.content().scenes.iter().find_map(|(name, scene)| {
        let scene = scene.as_ref().ok()?;
        let offset = origin - world_position(scene)?;
        (scene.bounds()?.contains(middle + offset) && !is_ceded(name)).then(|| (name.clone(), offset))
    });
    if let Some((name, offset)) = neighbour {
        world.switch_scene(&name, Arrival::Across(offset), TransitionStyle::None);
    }
}

/// Whether a retry from here is safe: not in the air, on something that moves, or in a hazard.
fn is_on_safe_ground(world: &World, player: Obj) -> bool {
    let stands = world.enabled::<Rigidbody2D>(player).is_none_or(|body| {
        let state = world.state(body);
        state.top_down || state.grounded && state.support.is_none()
    });
    stands && !touches_hazard_tile(world, player)
}
