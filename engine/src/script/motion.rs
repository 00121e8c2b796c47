//! Where objects are and how their bodies move, for scripts.

use glam::DVec2;
use rhai::Dynamic;

use super::{
    Answer, Api,
    lending::with_object,
    number,
    objects::{asking, with_part},
    pair,
};
use crate::{
    Obj, World,
    components::{BoxCollider2D, Edge, Rigidbody2D},
    math::vector,
    world::Transform,
};

pub(super) fn register(api: &mut Api) {
    register_transform(api);
    register_body(api);
}

fn retransform(me: Obj, change: impl FnOnce(&mut Transform)) -> Answer {
    with_object(me, |world| {
        let mut local = world.local_transform(me);
        change(&mut local);
        Ok(world.set_local_transform(me, local))
    })
}

fn reposition(me: Obj, change: impl FnOnce(&mut DVec2)) -> Answer {
    with_object(me, |world| {
        let mut position = world.position(me);
        change(&mut position);
        Ok(world.set_position(me, position))
    })
}

fn register_transform(api: &mut Api) {
    api.section("Place", "")
        .getter(
            "me.position",
            "In the world, or under a `screen_anchor` from the view's top-left. Setting it crosses nothing, and is drawn as a move.",
            asking(World::position),
        )
        .setter(|me: &mut Obj, to: DVec2| reposition(*me, |position| *position = to));
    for (axis, form) in ["me.x", "me.y"].into_iter().enumerate() {
        api.getter(form, "", asking(move |world, me| world.position(me)[axis]))
            .setter(move |me: &mut Obj, to: f64| reposition(*me, |position| position[axis] = to))
            .overload(move |me: &mut Obj, to: Dynamic| {
                number(&to).and_then(|to| reposition(*me, |position| position[axis] = to))
            });
    }
    api.function("me.move_by(x, y)", "Adds to its position in the same way.", |me: &mut Obj, x: f64, y: f64| {
        reposition(*me, |position| *position += DVec2::new(x, y))
    })
    .overload(|me: Obj, x: Dynamic, y: Dynamic| pair(&x, &y).and_then(|by| reposition(me, |position| *position += by)))
    .function(
        "me.teleport(x, y)",
        "Like setting `position`, but no frame shows it in between.",
        |me: Obj, x: Dynamic, y: Dynamic| with_object(me, |world| Ok(world.teleport(me, pair(&x, &y)?))),
    )
    .getter(
        "me.center",
        "The middle of its collider, or else its position.",
        asking(|world, me| {
            let collider = BoxCollider2D::main(world, me).or(world.get(me));
            collider.map_or(world.position(me), |collider| vector(BoxCollider2D::rect(world, collider).center()))
        }),
    )
    .getter(
        "me.rotation",
        "Relative to its parent, in degrees, clockwise.",
        asking(|world, me| world.local_transform(me).rotation),
    )
    .setter(|me: &mut Obj, to: f64| retransform(*me, |local| local.rotation = to))
    .overload(|me: &mut Obj, to: Dynamic| number(&to).and_then(|to| retransform(*me, |local| local.rotation = to)));
    for (axis, (form, doc)) in [("me.scale_x", "Relative to its parent."), ("me.scale_y", "")].into_iter().enumerate() {
        api.getter(form, doc, asking(move |world, me| world.local_transform(me).scale[axis])).setter(
            move |me: &mut Obj, to: Dynamic| {
                number(&to).and_then(|to| retransform(*me, |local| local.scale[axis] = to))
            },
        );
    }
    api.getter("me.faces_left", "Mirrors its sprites, triggers and children.", asking(World::faces_left))
        .setter(|me: &mut Obj, left: bool| with_object(*me, |world| Ok(world.set_faces_left(*me, left))))
        .function(
            "me.snap_edge(edge, coordinate)",
            "Puts the `\"left\"`, `\"right\"`, `\"top\"` or `\"bottom\"` of its collider exactly there.",
            |me: Obj, edge: &str, coordinate: Dynamic| {
                let edges =
                    [("left", Edge::Left), ("right", Edge::Right), ("top", Edge::Top), ("bottom", Edge::Bottom)];
                let (_, edge) =
                    edges.into_iter().find(|(name, _)| *name == edge).ok_or("expected left, right, top or bottom")?;
                let coordinate = number(&coordinate)?;
                with_part(me, |world, first| {
                    BoxCollider2D::snap_edge(world, BoxCollider2D::main(world, me).unwrap_or(first), edge, coordinate)
                })
            },
        );
}

fn velocity(world: &World, me: Obj) -> DVec2 {
    world.get::<Rigidbody2D>(me).map_or(DVec2::ZERO, |body| world.state(body).velocity)
}

fn register_body(api: &mut Api) {
    api.section("Bodies", "")
        .getter("me.velocity", "In px/s. On a player, a change adds to its movement and fades.", asking(velocity))
        .setter(|me: &mut Obj, to: DVec2| with_part(*me, |world, body| Rigidbody2D::set_velocity(world, body, to)));
    for (axis, form) in ["me.vx", "me.vy"].into_iter().enumerate() {
        api.getter(form, "", asking(move |world, me| velocity(world, me)[axis])).setter(
            move |me: &mut Obj, to: Dynamic| {
                let speed = number(&to)?;
                with_part(*me, |world, body| {
                    let mut new = velocity(world, *me);
                    new[axis] = speed;
                    Rigidbody2D::set_velocity(world, body, new);
                })
            },
        );
    }
    api.getter(
        "me.grounded",
        "Whether it rests on something.",
        asking(|world, me| world.get::<Rigidbody2D>(me).is_some_and(|body| world.state(body).grounded)),
    );
    type Push = fn(&mut World, crate::Handle<Rigidbody2D>, DVec2);
    for (form, doc, push) in [
        ("me.add_impulse(x, y)", "Changes its velocity by so much over its mass.", Rigidbody2D::add_impulse as Push),
        ("me.add_force(x, y)", "Pushes for one tick.", Rigidbody2D::add_force),
    ] {
        api.function(form, doc, move |me: Obj, x: Dynamic, y: Dynamic| {
            let amount = pair(&x, &y)?;
            with_part(me, |world, body| push(world, body, amount))
        });
    }
    api.function("me.stop()", "Takes all its speed away.", |me: Obj| with_part(me, Rigidbody2D::stop));
}
