//! The pickups of a scene, and its ways out.

use ledge_engine::{
    Content, Obj, World,
    components::{Health, SceneExit, Script},
    game::{effects::COLLECTED, physics::Collider, scenes::SWITCH_SCENE},
    math::{Rect, X, Y, along, point},
    playtest,
    script::Program,
};
use rustc_hash::FxHashSet;

/// So many pickups that are alike are hardly keys.
const FEWEST_TRINKETS: usize = 5;

/// The active triggers whose scripts speak of being collected.
pub(crate) fn pickups(world: &World) -> impl Iterator<Item = Obj> {
    scripted_triggers(world, |program| program.may_emit(COLLECTED))
}

/// The active triggers whose scripts may lead to another scene.
pub(crate) fn scripted_exits(world: &World) -> impl Iterator<Item = Obj> {
    scripted_triggers(world, |program| program.calls(SWITCH_SCENE))
}

/// The active triggers that have a script of some sort.
pub(crate) fn scripted_triggers(world: &World, is_wanted: fn(&Program) -> bool) -> impl Iterator<Item = Obj> {
    let fits = move |script| {
        let program = world.content().assets.script(&world.settings::<Script>(script).script);
        program.is_some_and(|program| program.as_ref().is_ok_and(|program| is_wanted(program)))
    };
    let is_trigger = |object| Collider::all_on(world, object).any(|it| it.is_trigger(world));
    world.objects().filter(move |it| world.is_active(*it) && is_trigger(*it) && world.all_on(*it).any(fits))
}

/// The ids of the coins and the like.
pub(crate) fn trinkets(world: &World) -> FxHashSet<String> {
    let script = |object: &Obj| world.get::<Script>(*object).map(|script| &world.settings(script).script);
    let mut all: Vec<_> = pickups(world).collect();
    all.sort_by_key(script);
    let many = all.chunk_by(|a, b| script(a) == script(b)).filter(|alike| alike.len() >= FEWEST_TRINKETS);
    many.flatten().map(|object| world.id(*object).into()).collect()
}

/// The ids of what the player can break or beat, such as pots and enemies.
pub(crate) fn breakables(world: &World) -> impl Iterator<Item = String> {
    let owners = world.attached::<Health>().map(|health| world.owner(health));
    owners.filter(|object| !world.is_player(*object)).map(|object| world.id(object).into())
}

/// The rooms that a scene's edges lead to, each with the part of it that lies behind a doorway, in that scene's
/// coordinates. Where either room has no doorway at all a wall has to break, and the whole room is given.
pub(crate) fn neighbours(content: &Content, scene: &str) -> Vec<(String, Rect)> {
    let Ok(here) = content.scene(scene) else { return Vec::new() };
    let doorways = content.borders(here).doorways;
    let places = |name: &str| {
        let other = content.scene(name).ok()?;
        let offset = point(other.settings.world_position?.into()) - point(here.settings.world_position?.into());
        let room = other.bounds()?.moved(offset);
        if playtest::distance(room, here.bounds()?) > 0.0 {
            return None;
        }
        if doorways.is_empty() || content.borders(other).doorways.is_empty() {
            return Some(vec![room]);
        }
        let behind = |edge: Rect| {
            let across = if edge.size()[X] == 0 { X } else { Y };
            edge.swept(along(across, room.center()[across] - edge.min[across]))
        };
        Some(doorways.iter().filter(|it| *it.to == *name).map(|it| behind(it.place)).collect())
    };
    let others = content.scene_names().filter(|name| *name != scene);
    others.flat_map(|name| places(name).into_iter().flatten().map(move |place| (name.to_owned(), place))).collect()
}

/// Where the player may leave a world's scene, each with the scene that it leads to, unless a script decides that.
pub(crate) fn ways_out(world: &World) -> Vec<(Option<String>, Rect)> {
    let exit = |exit| (Some(world.settings::<SceneExit>(exit).scene.clone()), world.owner(exit));
    let exits = world.all().into_iter().map(exit).chain(scripted_exits(world).map(|object| (None, object)));
    let rooms = neighbours(world.content(), world.scene_name()).into_iter().map(|(name, room)| (Some(name), room));
    exits.map(|(scene, object)| (scene, playtest::bounds(world, object))).chain(rooms).collect()
}
