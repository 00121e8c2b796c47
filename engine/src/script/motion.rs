//! Where objects are and how their bodies move, for scripts.

use glam::DVec2;
use ledge_script::Library;

use super::{Answer, objects::part};
use crate::{
    Obj, World,
    components::{BoxCollider2D, Edge, Rigidbody2D},
    math::vector,
    world::Transform,
};

pub(super) fn declare(library: &mut Library) {
    declare_transform(library);
    declare_body(library);
}

fn retransform(world: &mut World, me: Obj, change: impl FnOnce(&mut Transform)) {
    let mut local = world.local_transform(me);
    change(&mut local);
    world.set_local_transform(me, local);
}

fn reposition(world: &mut World, me: Obj, change: impl FnOnce(&mut DVec2)) {
    let mut position = world.position(me);
    change(&mut position);
    world.set_position(me, position);
}

fn center(world: &mut World, me: Obj) -> DVec2 {
    let collider = BoxCollider2D::main(world, me).or(world.get(me));
    collider.map_or(world.position(me), |collider| vector(BoxCollider2D::rect(world, collider).center()))
}

fn snap_edge(world: &mut World, me: Obj, edge: &str, coordinate: f64) -> Answer {
    let edges = [("left", Edge::Left), ("right", Edge::Right), ("top", Edge::Top), ("bottom", Edge::Bottom)];
    let (_, edge) = edges.into_iter().find(|(name, _)| *name == edge).ok_or("expected left, right, top or bottom")?;
    let collider = BoxCollider2D::main(world, me).map_or_else(|| part(world, me), Ok)?;
    BoxCollider2D::snap_edge(world, collider, edge, coordinate);
    Ok(())
}

fn declare_transform(library: &mut Library) {
    library
        .section("Place", "")
        .getter(
            "me.position",
            "In the world, or under a `screen_anchor` from the view's top-left. Setting it crosses nothing, and is drawn as a move.",
            |world: &mut World, me: Obj| world.position(me),
        )
        .setter(World::set_position);
    for (axis, form) in ["me.x", "me.y"].into_iter().enumerate() {
        library
            .getter(form, "", move |world: &mut World, me: Obj| world.position(me)[axis])
            .setter(move |world: &mut World, me: Obj, to: f64| reposition(world, me, |position| position[axis] = to));
    }
    library
        .function(
            "me.move_by(x, y)",
            "Adds to its position in the same way.",
            |world: &mut World, me: Obj, x: f64, y: f64| {
                reposition(world, me, |position| *position += DVec2::new(x, y));
            },
        )
        .function(
            "me.teleport(x, y)",
            "Like setting `position`, but no frame shows it in between.",
            |world: &mut World, me: Obj, x: f64, y: f64| world.teleport(me, DVec2::new(x, y)),
        )
        .getter("me.center", "The middle of its collider, or else its position.", center)
        .getter("me.rotation", "Relative to its parent, in degrees, clockwise.", |world: &mut World, me: Obj| {
            world.local_transform(me).rotation
        })
        .setter(|world: &mut World, me: Obj, to: f64| retransform(world, me, |local| local.rotation = to));
    for (axis, (form, doc)) in [("me.scale_x", "Relative to its parent."), ("me.scale_y", "")].into_iter().enumerate() {
        library
            .getter(form, doc, move |world: &mut World, me: Obj| world.local_transform(me).scale[axis])
            .setter(move |world: &mut World, me: Obj, to: f64| retransform(world, me, |local| local.scale[axis] = to));
    }
    library
        .getter("me.faces_left", "Mirrors its sprites, triggers and children.", |world: &mut World, me: Obj| {
            world.faces_left(me)
        })
        .setter(World::set_faces_left)
        .function(
            "me.snap_edge(edge, coordinate)",
            "Puts the `\"left\"`, `\"right\"`, `\"top\"` or `\"bottom\"` of its collider exactly there.",
            snap_edge,
        );
}

fn velocity(world: &mut World, me: Obj) -> DVec2 {
    world.get::<Rigidbody2D>(me).map_or(DVec2::ZERO, |body| world.state(body).velocity)
}

fn set_velocity(world: &mut World, me: Obj, to: DVec2) -> Answer {
    part(world, me).map(|body| Rigidbody2D::set_velocity(world, body, to))
}

fn declare_body(library: &mut Library) {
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
    type Push = fn(&mut World, crate::Handle<Rigidbody2D>, DVec2);
    for (form, doc, push) in [
        ("me.add_impulse(x, y)", "Changes its velocity by so much over its mass.", Rigidbody2D::add_impulse as Push),
        ("me.add_force(x, y)", "Pushes for one tick.", Rigidbody2D::add_force),
    ] {
        library.function(form, doc, move |world: &mut World, me: Obj, x: f64, y: f64| {
            part(world, me).map(|body| push(world, body, DVec2::new(x, y)))
        });
    }
    library.function("me.stop()", "Takes all its speed away.", |world: &mut World, me: Obj| {
        part(world, me).map(|body| Rigidbody2D::stop(world, body))
    });
}
