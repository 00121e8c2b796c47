//! Where objects are, for scripts.

use glam::DVec2;
use ledge_script::Library;

use crate::{
    math::Transform,
    world::{Obj, World},
};

fn change_transform(world: &mut World, me: Obj, change: impl FnOnce(&mut Transform)) {
    let mut local = world.local_transform(me);
    change(&mut local);
    world.set_local_transform(me, local);
}

fn change_position(world: &mut World, me: Obj, change: impl FnOnce(&mut DVec2)) {
    let mut position = world.position(me);
    change(&mut position);
    world.set_position(me, position);
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Place", "")
        .getter(
            "me.position",
            "In the world, or under a `screen_anchor` from the view's top-left. Setting it sets off no triggers on the way, and is drawn as a smooth move.",
            |world: &mut World, me: Obj| world.position(me),
        )
        .setter(World::set_position);
    for (axis, form) in ["me.x", "me.y"].into_iter().enumerate() {
        library.getter(form, "", move |world: &mut World, me: Obj| world.position(me)[axis]).setter(
            move |world: &mut World, me: Obj, to: f64| change_position(world, me, |position| position[axis] = to),
        );
    }
    library
        .function(
            "me.move_by(x, y)",
            "Adds to its position in the same way.",
            |world: &mut World, me: Obj, x: f64, y: f64| {
                change_position(world, me, |position| *position += DVec2::new(x, y));
            },
        )
        .function(
            "me.teleport(x, y)",
            "Like setting `position`, but no frame shows it in between.",
            |world: &mut World, me: Obj, x: f64, y: f64| world.teleport(me, DVec2::new(x, y)),
        )
        .getter("me.rotation", "Relative to its parent, in degrees, clockwise.", |world: &mut World, me: Obj| {
            world.local_transform(me).rotation
        })
        .setter(|world: &mut World, me: Obj, to: f64| change_transform(world, me, |local| local.rotation = to));
    for (axis, (form, doc)) in [("me.scale_x", "Relative to its parent."), ("me.scale_y", "")].into_iter().enumerate() {
        library.getter(form, doc, move |world: &mut World, me: Obj| world.local_transform(me).scale[axis]).setter(
            move |world: &mut World, me: Obj, to: f64| change_transform(world, me, |local| local.scale[axis] = to),
        );
    }
    library
        .getter("me.faces_left", "Mirrors its sprites, triggers and children.", |world: &mut World, me: Obj| {
            world.faces_left(me)
        })
        .setter(World::set_faces_left);
}
