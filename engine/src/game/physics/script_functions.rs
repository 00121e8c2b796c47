//! Bodies, and asking what is where, for scripts.

use glam::DVec2;
use ledge_script::{Library, Map};

use super::{BoxCollider2D, Edge, Filter, Hit, Rigidbody2D, Target, impacts};
use crate::{
    math::{Point, Rect, RoundedRect, fixed, in_limits, point, vector},
    script::Answer,
    value::Value,
    world::{Handle, Obj, World, WorldError},
};

fn in_world(at: DVec2) -> Answer<DVec2> {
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

fn snap_edge(world: &mut World, me: Obj, edge: &str, coordinate: f64) -> Answer {
    let edges = [("left", Edge::Left), ("right", Edge::Right), ("top", Edge::Top), ("bottom", Edge::Bottom)];
    let (_, edge) = edges.into_iter().find(|(name, _)| *name == edge).ok_or("expected left, right, top or bottom")?;
    let collider = BoxCollider2D::main(world, me).map_or_else(|| world.require(me), Ok)?;
    BoxCollider2D::snap_edge(world, collider, edge, coordinate);
    Ok(())
}

fn velocity(world: &mut World, me: Obj) -> DVec2 {
    world.get::<Rigidbody2D>(me).map_or(DVec2::ZERO, |body| world.state(body).velocity)
}

fn set_velocity(world: &mut World, me: Obj, to: DVec2) -> Result<(), WorldError> {
    world.require(me).map(|body| Rigidbody2D::set_velocity(world, body, to))
}

fn declare_queries(library: &mut Library) {
    let anything = Filter { triggers: true, ..Filter::default() };
    let others = |me| Filter { except: Some(me), ..Filter::default() };
    library.section("What is where", "").function(
            "objects_at(point)",
            "A list of the active objects whose colliders, triggers or tiles are there.",
            move |world: &mut World, at: DVec2| in_world(at).map(|at| owners(world.query_point(at, anything))),
        )
        .function("objects_in(corner, size)", "", move |world: &mut World, corner: DVec2, size: DVec2| -> Answer<_> {
            let area = Rect::spanning(point(in_world(corner)?), point(in_world(corner + size)?));
            Ok(owners(world.query_box(area, anything)))
        })
        .costs(100)
        .function(
            "objects_near(point, radius)",
            "The same for those that reach into a circle, as for an explosion.",
            move |world: &mut World, at: DVec2, radius: f64| -> Answer<_> {
                if !(radius >= 0.0 && in_limits(DVec2::splat(radius))) {
                    return Err(format!("expected a radius from 0 to the size of the world, found {radius}").into());
                }
                let circle = RoundedRect { core: Rect::new(point(in_world(at)?), Point::ZERO), radius: fixed(radius) };
                Ok(owners(world.query_shape(circle, anything)))
            },
        )
        .costs(100)
        .function(
            "me.cast_ray(from, to)",
            "The first solid other than `me` on a line, or in the way of its collider moving by so much: `#{ object, position, normal, fraction }`, or `()`.",
            move |world: &mut World, me: Obj, from: DVec2, to: DVec2| -> Answer<_> {
                Ok(world.cast_ray(in_world(from)?, in_world(to)?, others(me)).map(describe))
            },
        )
        .function("me.cast_box(x, y)", "", move |world: &mut World, me: Obj, x: f64, y: f64| -> Answer<_> {
            let offset = in_world(DVec2::new(x, y))?;
            let collider = BoxCollider2D::main(world, me).map_or_else(|| world.require(me), Ok)?;
            Ok(world.cast_box(BoxCollider2D::rect(world, collider), offset, others(me)).map(describe))
        })
        .costs(100)
        .function(
            "me.cast_ray(from, to, layer)",
            "The same for the solids of one collision layer. With `\"tiles\"`, it tells whether a wall is in the way.",
            move |world: &mut World, me: Obj, from: DVec2, to: DVec2, layer: &str| -> Answer<_> {
                let filter = Filter { layer: Some(layer), except: Some(me), ..Filter::default() };
                Ok(world.cast_ray(in_world(from)?, in_world(to)?, filter).map(describe))
            },
        )
        .costs(100);
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Bodies", "")
        .getter("me.velocity", "In px/s. On a player, a change adds to its movement and fades.", velocity)
        .setter(set_velocity);
    for (axis, form) in ["me.vx", "me.vy"].into_iter().enumerate() {
        library.getter(form, "", move |world: &mut World, me: Obj| velocity(world, me)[axis]).setter(
            move |world: &mut World, me: Obj, speed: f64| {
                let mut new = velocity(world, me);
                new[axis] = speed;
                set_velocity(world, me, new)
            },
        );
    }
    library.getter("me.grounded", "Whether it rests on something.", |world: &mut World, me: Obj| {
        world.get::<Rigidbody2D>(me).is_some_and(|body| world.state(body).grounded)
    });
    type Push = fn(&mut World, Handle<Rigidbody2D>, DVec2);
    for (form, doc, push) in [
        ("me.add_impulse(x, y)", "Changes its velocity by so much over its mass.", Rigidbody2D::add_impulse as Push),
        ("me.add_force(x, y)", "Pushes for one tick.", Rigidbody2D::add_force),
    ] {
        library.function(form, doc, move |world: &mut World, me: Obj, x: f64, y: f64| {
            world.require(me).map(|body| push(world, body, DVec2::new(x, y)))
        });
    }
    library.function("me.stop()", "Takes all its speed away.", |world: &mut World, me: Obj| {
        world.require(me).map(|body| Rigidbody2D::stop(world, body))
    });
    library
        .getter("me.center", "The middle of its collider, or else its position.", |world: &mut World, me: Obj| {
            vector(world.center(me))
        })
        .function(
            "me.snap_edge(edge, coordinate)",
            "Puts the `\"left\"`, `\"right\"`, `\"top\"` or `\"bottom\"` of its collider exactly there.",
            snap_edge,
        );
    library.function(
        "impact_speed()",
        "In `on_collision`, how fast the two came together along the normal, in px/s. Elsewhere it is 0.",
        |world: &mut World| impacts::speed(world),
    );
    declare_queries(library);
}
