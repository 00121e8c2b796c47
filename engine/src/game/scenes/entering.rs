//! Building a scene around the objects that come along from the last one, and putting the players in it.

use super::Respawn;
use crate::{
    content::{ObjectTemplate, SceneTemplate},
    controls::Player,
    game::{
        camera::Slide,
        flow::{Arrival, Entrance, RESPAWNED, Reason},
        movement::{PlayerController, has_several_players, place_beside, player_of, players},
        physics::BoxCollider2D,
    },
    log::Level,
    math::{Motion, Point, point, vector},
    problem::Problem,
    schema::Role,
    sorting, tiles,
    world::{Obj, Stage, World},
};

/// Replaces the scene at once.
pub(crate) fn enter(world: &mut World, entrance: &Entrance, reason: Reason) -> Result<(), Problem> {
    let scene = world.content().scene(&entrance.scene)?.clone();
    let entrance = Entrance { scene: world.content().scene_spelling(&entrance.scene), ..entrance.clone() };
    let room_offset = if let Arrival::Across(offset) = entrance.arrival { Some(offset) } else { None };
    let coming_along = objects_coming_along(world, &scene, reason, room_offset.is_some());
    let is_same_scene = *entrance.scene == *world.scene_name();
    match room_offset {
        Some(offset) => Slide::begin(world, vector(offset), &coming_along),
        None => Slide::end(world),
    }
    world.deferring_starts(|world| {
        world.begin_scene(entrance.scene.clone(), scene.clone(), &coming_along);
        world.run_stage(Stage::LeftScene);
        for object in &coming_along {
            replace_counterpart(world, *object, &scene);
        }
        world.build_scene();
        match room_offset {
            Some(offset) => {
                for object in &coming_along {
                    world.shift(*object, offset, Motion::Teleport);
                }
                gather_in_room(world);
            }
            None => place_players(world, &entrance.arrival),
        }
        update_respawn(world, &entrance, reason, is_same_scene);
        if reason != Reason::Travel {
            revive_players(world, &coming_along);
        }
        world.run_stage(Stage::SceneBuilt);
    });
    world.run_stage(Stage::SceneBuilt);
    world.rebuild_culling_index();
    Ok(())
}

/// The objects that go to a scene with their children: the persistent ones, and the players if they walk across a
/// room's edge or the scene has none of its own.
fn objects_coming_along(world: &World, scene: &SceneTemplate, reason: Reason, is_walking: bool) -> Vec<Obj> {
    if matches!(reason, Reason::NewGame | Reason::Continue) || scene.settings.is_screen {
        return Vec::new();
    }
    let players_come = is_walking || !scene.has_player();
    let is_unexpected = |object: Obj| {
        let player = player_of(world, object);
        player != Player::FIRST && scene.objects.values().all(|own| authored_player(own) != player)
    };
    let comes =
        |object: Obj| world.is_persistent(object) || world.is_player(object) && (players_come || is_unexpected(object));
    let has_joined = |object: Obj| world.is_spawned(object) && is_unexpected(object);
    let can_be_rebuilt = |object: Obj| {
        !world.is_carried_over(object) && !has_joined(object) || counterpart(world, object, scene).is_some()
    };
    let tops = world.objects().filter(|object| comes(*object) && !world.lineage(*object).skip(1).any(comes));
    tops.filter(|object| reason != Reason::Restart || !can_be_rebuilt(*object)).collect()
}

/// Whose input an object of a scene's file takes.
fn authored_player(object: &ObjectTemplate) -> Player {
    let controller = object.components.iter().find_map(|component| component.settings::<PlayerController>());
    controller.map_or(Player::FIRST, PlayerController::owner)
}

/// Lets an object that has come along stand in for the scene's own of the same name, or a player for its player.
/// One that has the same id needs nothing, since that id is taken already.
fn replace_counterpart(world: &mut World, object: Obj, scene: &SceneTemplate) {
    if scene.objects.contains_key(world.id(object)) {
        return;
    }
    let player = player_of(world, object);
    let unclaimed =
        || scene.objects.values().filter(|own| world.find_id(&own.id).is_none() && authored_player(own) == player);
    let same_name = unclaimed().find(|own| *own.name == *world.name(object));
    let own_player = || unclaimed().find(|own| world.is_player(object) && own.has_role(Role::PLAYER));
    if let Some(own) = same_name.or_else(own_player) {
        world.stand_in_for(own.id.clone(), object);
    }
}

/// The object of a scene's file that an object is, or stands in for.
fn counterpart<'a>(world: &World, object: Obj, scene: &'a SceneTemplate) -> Option<&'a ObjectTemplate> {
    let replaced = || scene.objects.values().find(|own| world.find_id(&own.id) == Some(object));
    scene.objects.get(world.id(object)).or_else(replaced).map(|own| &**own)
}

pub(super) fn place_players(world: &mut World, arrival: &Arrival) {
    let marker = if let Arrival::Object(id) = arrival { marker_position(world, id) } else { None };
    let feet = if let Arrival::Feet(feet) = arrival { Some(*feet) } else { spawn_point(world) };
    let scene = world.scene().clone();
    let mut everyone = world.objects_with_role(Role::PLAYER);
    sorting::sort_by_key(&mut everyone, |object| player_of(world, *object));
    for (index, player) in everyone.iter().copied().enumerate() {
        let has_own_start = || *arrival == Arrival::Start && counterpart(world, player, &scene).is_some();
        if player_of(world, player) != player_of(world, everyone[0]) && !has_own_start() {
            place_beside(world, player, everyone[0]);
            continue;
        }
        let position = world.transform(player).position;
        // A spawn cell is the start of one player, but a retry or an exit takes them all.
        let feet = feet.filter(|_| index == 0 || *arrival != Arrival::Start);
        let standing = feet.map(|feet| position + feet - world.feet(player));
        let authored = || counterpart(world, player, &scene).filter(|own| own.parent.is_none());
        if let Some(goal) = marker.or(standing).or_else(|| authored().map(|own| point(own.position))) {
            world.shift(player, goal - position, Motion::Teleport);
        }
    }
}

/// Brings those who were still in the last room to the player who has walked into this one.
fn gather_in_room(world: &mut World) {
    let Some(room) = world.room_bounds().filter(|_| has_several_players(world)) else { return };
    let (inside, behind): (Vec<_>, Vec<_>) =
        players(world).into_iter().partition(|player| room.contains(middle_of(world, *player)));
    for (player, leader) in behind.into_iter().zip(inside.into_iter().cycle()) {
        place_beside(world, player, leader);
    }
}

/// The point of a player that decides which room it is in.
pub(crate) fn middle_of(world: &World, player: Obj) -> Point {
    let collider = BoxCollider2D::main(world, player);
    collider.map_or(world.transform(player).position, |collider| BoxCollider2D::rect(world, collider).center())
}

fn marker_position(world: &mut World, id: &str) -> Option<Point> {
    let marker = world.find_id(id);
    if marker.is_none() {
        let text = format!("the scene {:?} has no object {id:?} to arrive at", world.scene_name());
        world.log(Level::Error, "scenes", text);
    }
    marker.map(|marker| world.transform(marker).position)
}

/// The bottom centre of the first spawn cell.
fn spawn_point(world: &World) -> Option<Point> {
    let spawns =
        world.solid_layers().filter_map(|layer| Some((layer, layer.grid.find_terrain(tiles::blockout::SPAWN)?)));
    spawns.min_by_key(|(layer, _)| world.sort_key(layer.object)).map(|(layer, cell)| layer.cell_rect(cell).feet())
}

fn update_respawn(world: &mut World, entrance: &Entrance, reason: Reason, is_same_scene: bool) {
    let guest_feet = world.player().filter(|_| !world.scene().has_player()).map(|guest| world.feet(guest));
    let has_walked_in = matches!(entrance.arrival, Arrival::Across(_));
    let respawn = world.resource_mut::<Respawn>();
    respawn.waits_for_safe_ground = has_walked_in;
    if !has_walked_in && reason != Reason::Retry {
        respawn.entrance = entrance.clone();
    }
    if reason != Reason::Retry || !is_same_scene {
        respawn.guest_start = guest_feet;
    }
    // With no start to go back to, a retry would leave the player where it died, to die again.
    if let Some(feet) = guest_feet.filter(|_| respawn.entrance.arrival == Arrival::Start && !has_walked_in) {
        world.set_respawn(feet);
    }
}

fn revive_players(world: &mut World, objects: &[Obj]) {
    for object in objects {
        if world.is_player(*object) {
            world.set_active(*object, true);
            world.emit(&RESPAWNED, *object, None);
        }
    }
}
