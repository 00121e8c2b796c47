//! Making and finding objects, and asking what is where, for scripts.

use glam::DVec2;
use rhai::{Array, Dynamic, Map};

use super::{
    Answer, Api, Data,
    lending::with_world,
    objects::{assign, list, optional, with_part, with_state},
    pair,
};
use crate::{
    Obj,
    components::BoxCollider2D,
    math::{Rect, in_limits, point},
    physics::{Filter, Hit, Target},
};

fn place(at: DVec2) -> Answer<DVec2> {
    if in_limits(at) { Ok(at) } else { Err(format!("{at} lies outside the world").into()) }
}

fn describe(hit: Option<Hit>) -> Dynamic {
    hit.map_or(Dynamic::UNIT, |Hit { object, position, normal, fraction, .. }| {
        let fields = [
            ("object", Dynamic::from(object)),
            ("position", Dynamic::from(position)),
            ("normal", Dynamic::from(normal)),
            ("fraction", Dynamic::from(fraction)),
        ];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map>().into()
    })
}

fn owners(mut found: Vec<(Obj, Target)>) -> Array {
    found.dedup_by_key(|(object, _)| *object);
    list(found.into_iter().map(|(object, _)| object))
}

fn create(prefab: &str, at: DVec2, fields: Map) -> Answer<Obj> {
    with_world(|world| {
        let object = world.spawn_prefab(prefab, at)?;
        for (name, value) in fields {
            let value = Data::kept(value)?;
            with_state(world, object, &name, |old| assign(old, value))?;
        }
        Ok(object)
    })
}

pub(super) fn register(api: &mut Api) {
    let anything = Filter { triggers: true, ..Filter::default() };
    let others = |me| Filter { except: Some(me), ..Filter::default() };
    api.section("Making and finding", "Lists hold inactive objects too: those of the scene's file by id, and then the others as they were made.")
        .function("create(prefab, position)", "Makes an instance of the prefab at a path, with a map of values for its script's fields, and gives it. It starts when the running function has returned.", |prefab: &str, at: DVec2| create(prefab, at, Map::new()))
        .function("create(prefab, position, fields)", "", create)
        .function("find(name)", "The first such object, or `()`.", |name: &str| with_world(|world| Ok(optional(world.find(name)))))
        .function("find_id(id)", "", |id: &str| with_world(|world| Ok(optional(world.find_id(id)))))
        .function("player()", "The first active object with a PlayerController, or `()`.", || with_world(|world| Ok(optional(crate::playtest::player(world)))))
        .function("find_all(name)", "A list of the objects with that name, tag or type of component.", |name: &str| with_world(|world| Ok(list(world.named(name)))))
        .function("find_tagged(tag)", "", |tag: &str| with_world(|world| Ok(list(world.tagged(tag)))))
        .function("find_with(type)", "", |kind: &str| with_world(|world| Ok(list(world.having(kind)?))))
        .function("objects_at(point)", "A list of the active objects whose colliders, triggers or tiles are there.", move |at: DVec2| {
            with_world(|world| Ok(owners(world.query_point(place(at)?, anything))))
        })
        .function("objects_in(corner, size)", "", move |corner: DVec2, size: DVec2| {
            let area = Rect::spanning(point(place(corner)?), point(place(corner + size)?));
            with_world(|world| Ok(owners(world.query_box(area, anything))))
        })
        .function("me.cast_ray(from, to)", "The first solid other than `me` on a line, or in the way of its collider moving by so much: `#{ object, position, normal, fraction }`, or `()`.", move |me: Obj, from: DVec2, to: DVec2| {
            with_world(|world| Ok(describe(world.cast_ray(place(from)?, place(to)?, others(me)))))
        })
        .function("me.cast_box(x, y)", "", move |me: Obj, x: Dynamic, y: Dynamic| {
            let offset = place(pair(&x, &y)?)?;
            with_part(me, |world, first| {
                let rect = BoxCollider2D::rect(world, BoxCollider2D::main(world, me).unwrap_or(first));
                describe(world.cast_box(rect, offset, others(me)))
            })
        });
}
