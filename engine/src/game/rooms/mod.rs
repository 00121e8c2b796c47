//! Scenes that lie side by side in a world, which the player walks between.

mod map;

pub use map::{Room, rooms};

use crate::{
    content::SceneTemplate,
    game::{
        flow::{Arrival, TransitionStyle},
        movement::{has_several_players, players},
        physics::{BoxCollider2D, Rigidbody2D, touches_hazard_tile},
        scenes::{Respawn, middle_of},
    },
    math::{Point, point},
    world::{Obj, Registry, Stage, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_step(Stage::Contacts, cross_room_edge)
        .with_step(Stage::SceneBuilt, map::mark_visited)
        .with_script_functions(map::declare)
}

fn world_position(scene: &SceneTemplate) -> Option<Point> {
    scene.settings.world_position.map(|position| point(position.into()))
}

/// Goes on to the neighbouring room when the middle of a player has left this one.
fn cross_room_edge(world: &mut World) {
    let Some(origin) = world_position(world.scene()) else { return };
    if has_several_players(world) {
        for player in players(world) {
            follow_player(world, player, origin);
        }
    } else if let Some(player) = world.player() {
        follow_player(world, player, origin);
    }
}

fn follow_player(world: &mut World, player: Obj, origin: Point) {
    let Some(room) = world.room_bounds() else { return };
    let collider = BoxCollider2D::main(world, player).map(|collider| BoxCollider2D::rect(world, collider));
    let middle = middle_of(world, player);
    // Where rooms overlap, a point is in the one whose tiles are there.
    let is_ceded = |room: &str| world.content().overlaps().iter().any(|it| it.is_ceded(room, origin + middle));
    if room.contains(middle) && !is_ceded(world.scene_name()) {
        let is_wholly_inside = collider.is_none_or(|rect| room.union(rect) == room);
        if world.resource::<Respawn>().waits_for_safe_ground && is_wholly_inside && is_on_safe_ground(world, player) {
            world.set_respawn(world.feet(player));
        }
        return;
    }
    // This room's own file still has the tiles that play has erased.
    let others = world.content().rooms().filter(|(name, _)| name[..] != world.scene_name()[..]);
    let neighbour = { others }.find_map(|(name, place)| {
        let offset = origin - place.origin;
        (place.bounds.contains(middle + offset) && !is_ceded(name)).then(|| (name.clone(), offset))
    });
    if let Some((name, offset)) = neighbour {
        world.switch_scene(&name, Arrival::Across(offset), TransitionStyle::None);
    }
}

/// Whether a retry from here is safe: not in the air, on something that moves, or in a hazard.
pub(crate) fn is_on_safe_ground(world: &World, player: Obj) -> bool {
    let stands = world.enabled::<Rigidbody2D>(player).is_none_or(|body| {
        let state = world.state(body);
        let is_conveyed = Rigidbody2D::underfoot(world, body).is_some_and(|it| it.conveyor != glam::DVec2::ZERO);
        !is_conveyed && (state.top_down || state.grounded && state.support.is_none())
    });
    stands && !touches_hazard_tile(world, player)
}
