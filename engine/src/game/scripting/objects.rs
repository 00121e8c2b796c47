//! What scripts can do with any object.

use std::sync::Arc;

use ledge_script::{AnyObj, Context, Library, Text};

use crate::{
    script::{Answer, OBJECT_NAME},
    world::{EventKind, Obj, World},
};

fn retag(cx: &mut Context, me: Obj, tag: &str, has_it: bool) -> Answer {
    let world = cx.host::<World>()?;
    let others = world.tags(me).iter().filter(|own| ***own != *tag).cloned();
    let tags: Vec<_> = others.chain(has_it.then(|| Arc::from(tag))).collect();
    let work = tags.iter().map(|tag| 16 + tag.len() / 4).sum::<usize>();
    world.set_tags(me, tags);
    cx.meter.spend(16 + work);
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Objects",
            "Reading from a component that an object lacks gives zero or false. Acting on one is an error.",
        )
        .getter("me.id", "Unique in its scene.", |world: &mut World, me: Obj| Text::from(world.id(me)))
        .getter("me.name", "The name that `find` looks for.", |world: &mut World, me: Obj| Text::from(world.name(me)))
        .setter(World::set_name)
        .costs(10)
        .getter("me.active", "Reads false while a parent is inactive.", |world: &mut World, me: Obj| {
            world.is_active(me)
        })
        .setter(World::set_active)
        .costs(10)
        .getter(
            "me.exists",
            "False once destroyed. Check it before using an object that was stored in `this`.",
            |world: &mut World, me: AnyObj| world.exists(me.0),
        )
        .getter("me.parent", "`()` at the top.", |world: &mut World, me: Obj| world.parent(me))
        .function(
            "me.set_parent(parent)",
            "Moves it under an object, or with `()` to the top. It stays where it is in the world.",
            |world: &mut World, me: Obj, parent: Option<AnyObj>| {
                let position = world.position(me);
                world.set_parent(me, parent.map(|parent| parent.0));
                world.teleport(me, position);
            },
        )
        .costs(50)
        .getter("me.children", "A list of those right under it.", |world: &mut World, me: Obj| world.children(me))
        .function(
            "me.child(name)",
            "The first object of that name anywhere under it, or `()`.",
            |world: &mut World, me: Obj, name: &str| {
                world.family(me).into_iter().skip(1).find(|below| world.name(*below) == name)
            },
        )
        .names("name", OBJECT_NAME)
        .function("me.has_tag(tag)", "Its tags.", |world: &mut World, me: Obj, tag: &str| {
            world.tags(me).iter().any(|own| **own == *tag)
        })
        .function("me.add_tag(tag)", "", |cx: &mut Context, me: Obj, tag: &str| retag(cx, me, tag, true))
        .function("me.remove_tag(tag)", "", |cx: &mut Context, me: Obj, tag: &str| retag(cx, me, tag, false))
        .function("me.destroy()", "Removes it and its children.", |world: &mut World, me: AnyObj| world.destroy(me.0));
    library
        .function(
            "me.emit(name)",
            "An event for its own `on_event`, traces and replay tests.",
            |world: &mut World, me: Obj, name: &str| {
                world.emit(EventKind::Custom(name.into()), me, None);
            },
        )
        .names("name", "event")
        .costs(60);
}
