//! Making and finding objects, for scripts.

use glam::DVec2;
use ledge_script::{Context, Library, Map};

use super::{component_fields::assign, host::spawn_for_script};
use crate::{
    script::{Answer, OBJECT_NAME},
    world::{Obj, World},
};

fn create_with(world: &mut World, prefab: &str, at: DVec2, fields: &Map) -> Answer<Obj> {
    let object = spawn_for_script(world, prefab, at)?;
    fields.iter().try_for_each(|(name, value)| assign(world, object, name, value.clone()))?;
    Ok(object)
}

/// Whether an object is the game's, and not a part of a menu or another overlay that the engine has brought up.
fn is_games_own(world: &World, object: Obj) -> bool {
    !world.is_generated(object) || world.lineage(object).any(|above| !world.is_generated(above))
}

fn find_named<'a>(world: &'a World, name: &str) -> impl Iterator<Item = Obj> + use<'a> {
    world.named(name).filter(|object| is_games_own(world, *object))
}

fn find_with(cx: &mut Context, kind: &str) -> Answer<Vec<Obj>> {
    let world = cx.host::<World>()?;
    let mut found = world.having(kind)?;
    found.retain(|object| is_games_own(world, *object));
    // They have been sorted.
    cx.meter.spend(8 * found.len());
    Ok(found)
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Making and finding", "Lists hold inactive objects too: those of the scene's file by id, and then the others as they were made.")
        .function(
            "create(prefab, position)",
            "Makes an instance of the prefab at a path, with a map of values for its script's fields, and gives it. It starts when the running function has returned or waits.",
            spawn_for_script,
        )
        .function("create(prefab, position, fields)", "", create_with)
        .names("prefab", "prefab")
        .costs(500)
        .function("find(name)", "The first such object, or `()`.", |world: &mut World, name: &str| find_named(world, name).next())
        .names("name", OBJECT_NAME)
        .function("find_id(id)", "", |world: &mut World, id: &str| world.find_id(id))
        .names("id", "object")
        .function("player()", "The first active object with a PlayerController, or another controller of a player, or `()`.", |world: &mut World| {
            world.player()
        })
        .function("find_all(name)", "A list of the objects with that name, tag or type of component.", |world: &mut World, name: &str| {
            find_named(world, name).collect::<Vec<_>>()
        })
        .names("name", OBJECT_NAME)
        .function("find_tagged(tag)", "", |world: &mut World, tag: &str| world.tagged(tag).collect::<Vec<_>>())
        .function("find_with(type)", "", find_with)
        .names("type", "component")
        ;
}
