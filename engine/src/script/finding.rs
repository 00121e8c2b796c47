//! Making and finding objects, and asking what is where, for scripts.

use glam::DVec2;
use ledge_script::{Context, Library};

use super::{
    Answer, Map, Value,
    objects::{assign, part},
};
use crate::{
    Obj, World,
    components::BoxCollider2D,
    math::{Rect, in_limits, point},
    physics::{Filter, Hit, Target},
};

/// The kind of argument that is an object's name, and not its id.
pub(super) const OBJECT_NAME: &str = "object name";

fn place(at: DVec2) -> Answer<DVec2> {
    if in_limits(at) { Ok(at) } else { Err(format!("{at} lies outside the world").into()) }
}

fn describe(Hit { object, position, normal, fraction, .. }: Hit) -> Map {
    Map::from_iter([
        ("fraction", Value::from(fraction)),
        ("normal", normal.into()),
        ("object", object.into()),
        ("position", position.into()),
    ])
}

fn owners(mut found: Vec<(Obj, Target)>) -> Vec<Obj> {
    found.dedup_by_key(|(object, _)| *object);
    found.into_iter().map(|(object, _)| object).collect()
}

fn create_with(world: &mut World, prefab: &str, at: DVec2, fields: &Map) -> Answer<Obj> {
    let object = world.spawn_for_script(prefab, at)?;
    fields.iter().try_for_each(|(name, value)| assign(world, object, name, value.clone()))?;
    Ok(object)
}

fn find_with(cx: &mut Context, kind: &str) -> Answer<Vec<Obj>> {
    let found = cx.host::<World>()?.having(kind)?;
    // They have been sorted.
    cx.meter.spend(8 * found.len());
    Ok(found)
}

pub(super) fn declare(library: &mut Library) {
    let anything = Filter { triggers: true, ..Filter::default() };
    let others = |me| Filter { except: Some(me), ..Filter::default() };
    library
        .section("Making and finding", "Lists hold inactive objects too: those of the scene's file by id, and then the others as they were made.")
        .function(
            "create(prefab, position)",
            "Makes an instance of the prefab at a path, with a map of values for its script's fields, and gives it. It starts when the running function has returned or waits.",
            World::spawn_for_script,
        )
        .function("create(prefab, position, fields)", "", create_with)
        .names("prefab", "prefab")
        .costs(500)
        .function("find(name)", "The first such object, or `()`.", |world: &mut World, name: &str| world.find(name))
        .names("name", OBJECT_NAME)
        .function("find_id(id)", "", |world: &mut World, id: &str| world.find_id(id))
        .names("id", "object")
        .function("player()", "The first active object with a PlayerController, or `()`.", |world: &mut World| {
            crate::playtest::player(world)
        })
        .function("find_all(name)", "A list of the objects with that name, tag or type of component.", |world: &mut World, name: &str| {
            world.named(name).collect::<Vec<_>>()
        })
        .names("name", OBJECT_NAME)
        .function("find_tagged(tag)", "", |world: &mut World, tag: &str| world.tagged(tag).collect::<Vec<_>>())
        .function("find_with(type)", "", find_with)
        .names("type", "component")
        .function(
            "objects_at(point)",
            "A list of the active objects whose colliders, triggers or tiles are there.",
            move |world: &mut World, at: DVec2| place(at).map(|at| owners(world.query_point(at, anything))),
        )
        .function("objects_in(corner, size)", "", move |world: &mut World, corner: DVec2, size: DVec2| -> Answer<_> {
            let area = Rect::spanning(point(place(corner)?), point(place(corner + size)?));
            Ok(owners(world.query_box(area, anything)))
        })
        .costs(100)
        .function(
            "me.cast_ray(from, to)",
            "The first solid other than `me` on a line, or in the way of its collider moving by so much: `#{ object, position, normal, fraction }`, or `()`.",
            move |world: &mut World, me: Obj, from: DVec2, to: DVec2| -> Answer<_> {
                Ok(world.cast_ray(place(from)?, place(to)?, others(me)).map(describe))
            },
        )
        .function("me.cast_box(x, y)", "", move |world: &mut World, me: Obj, x: f64, y: f64| -> Answer<_> {
            let offset = place(DVec2::new(x, y))?;
            let collider = BoxCollider2D::main(world, me).map_or_else(|| part(world, me), Ok)?;
            Ok(world.cast_box(BoxCollider2D::rect(world, collider), offset, others(me)).map(describe))
        })
        .costs(100);
}
