//! The rooms of the world as a map shows them.

use glam::DVec2;
use ledge_script::{Error, Library, Map};

use super::world_position;
use crate::{content::Doorway, math::vector, value::Value, world::World};

/// What a scene remembers once a player has been in it.
const VISITED: &str = "visited";

/// A scene that has a place in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Room<'a> {
    /// The scene's name.
    pub name: &'a str,
    /// Its top-left corner in the world.
    pub position: DVec2,
    /// Its width and height.
    pub size: DVec2,
    /// Where the scene's own (0, 0) is in the world.
    pub origin: DVec2,
    /// Whether a player has been there in this game.
    pub is_visited: bool,
}

/// Every room, by name.
pub fn rooms(world: &World) -> impl Iterator<Item = Room<'_>> {
    world.content().rooms().map(|(name, place)| {
        let (origin, bounds) = (vector(place.origin), place.bounds);
        let is_visited = world.recall_of_scene(name, VISITED).is_some();
        Room { name, position: origin + vector(bounds.min), size: vector(bounds.size()), origin, is_visited }
    })
}

pub(super) fn mark_visited(world: &mut World) {
    if world_position(world.scene()).is_some() && world.recall_of_scene(world.scene_name(), VISITED).is_none() {
        world.remember_of_scene(VISITED, Value::Bool(true));
    }
}

fn doorways(world: &mut World, room: &str) -> Result<Vec<Map>, Error> {
    let scene = world.content().scene(room).map_err(|problem| Error::from(problem.cause))?;
    let origin = world_position(scene).unwrap_or_default();
    let as_map = |doorway: Doorway| {
        Map::from_iter([
            ("to", Value::from(&*doorway.to)),
            ("position", vector(origin + doorway.place.min).into()),
            ("size", vector(doorway.place.size()).into()),
        ])
    };
    Ok(world.content().borders(scene).doorways.into_iter().map(as_map).collect())
}

pub(super) fn declare(library: &mut Library) {
    let as_map = |room: Room| {
        Map::from_iter([
            ("name", Value::from(room.name)),
            ("position", room.position.into()),
            ("size", room.size.into()),
            ("origin", room.origin.into()),
            ("visited", room.is_visited.into()),
        ])
    };
    library
        .section("Rooms", "")
        .function(
            "rooms()",
            "A list of the scenes that have a `world_position`, each as `#{ name, position, size, origin, visited }`. `position` is its top-left in the world, and `origin` its own (0, 0). `visited` is saved.",
            move |world: &mut World| rooms(world).map(as_map).collect::<Vec<_>>(),
        )
        .costs(500)
        .function(
            "doorways(room)",
            "A list of the places where neither that room's tiles nor the next one's are solid, each as `#{ to, position, size }` in the world. One side of `size` is 0. It goes by the scenes' files.",
            doorways,
        )
        .names("room", "scene")
        .costs(500);
}
