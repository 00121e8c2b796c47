//! What scripts can do with any object: its identity, its components, its health and its looks.

use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::{
    Answer, Api, Data,
    lending::{with_object, with_world},
    number,
};
use crate::{
    Color, Component, EventKind, Handle, Obj, World,
    components::{Animator, Health, Script, Text},
};

pub(super) fn register(api: &mut Api) {
    let engine = api.engine.register_type_with_name::<Obj>("Object");
    engine.register_fn("==", |a: Obj, b: Obj| a == b).register_fn("!=", |a: Obj, b: Obj| a != b);
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |me: Obj| with_object(me, |world| Ok(world.name(me).to_owned())));
    }
    register_identity(api);
    register_components(api);
    register_looks(api);
}

/// An object, or `()` for none.
pub(super) fn optional(object: Option<Obj>) -> Dynamic {
    object.map_or(Dynamic::UNIT, Dynamic::from)
}

pub(super) fn list(objects: impl IntoIterator<Item = Obj>) -> Array {
    objects.into_iter().map(Dynamic::from).collect()
}

/// Runs `work` on an object's first component of a type. It is an error to have none.
pub(super) fn with_part<C: Component, T>(object: Obj, work: impl FnOnce(&mut World, Handle<C>) -> T) -> Answer<T> {
    with_object(object, |world| match world.get(object) {
        Some(part) => Ok(work(world, part)),
        None => Err(format!("{:?} has no {}", world.name(object), C::NAME).into()),
    })
}

/// A getter from a question about an object.
pub(super) fn asking<T>(get: impl Fn(&World, Obj) -> T) -> impl Fn(&mut Obj) -> Answer<T> {
    move |me| with_object(*me, |world| Ok(get(world, *me)))
}

fn register_identity(api: &mut Api) {
    api.section(
        "Objects",
        "Reading from a component that an object lacks gives zero or false. Acting on one is an error.",
    )
    .getter("me.id", "Unique in its scene.", asking(|world, me| world.id(me).to_owned()))
    .getter("me.name", "What `find` knows it by.", asking(|world, me| world.name(me).to_owned()))
    .setter(|me: &mut Obj, name: &str| with_object(*me, |world| Ok(world.set_name(*me, name))))
    .getter("me.active", "Reads false while a parent is inactive.", asking(World::is_active))
    .setter(|me: &mut Obj, active: bool| with_object(*me, |world| Ok(world.set_active(*me, active))))
    .getter("me.exists", "False once destroyed. Ask before using an object that was kept in `this`.", |me: &mut Obj| {
        with_world(|world| Ok(world.exists(*me)))
    })
    .getter("me.parent", "`()` at the top.", asking(|world, me| optional(world.parent(me))))
    .function(
        "me.set_parent(parent)",
        "Moves it under an object, or with `()` to the top. It stays where it is in the world.",
        |me: Obj, parent: Obj| reparent(me, Some(parent)),
    )
    .overload(|me: Obj, (): ()| reparent(me, None))
    .getter("me.children", "A list of those right under it.", asking(|world, me| list(world.children(me))))
    .function("me.child(name)", "The first object of that name anywhere under it, or `()`.", |me: Obj, name: &str| {
        with_object(me, |world| {
            Ok(optional(world.family(me).into_iter().skip(1).find(|below| world.name(*below) == name)))
        })
    })
    .function("me.has_tag(tag)", "Its tags.", |me: Obj, tag: &str| {
        with_object(me, |world| Ok(world.tags(me).iter().any(|own| **own == *tag)))
    })
    .function("me.add_tag(tag)", "", |me: Obj, tag: &str| retag(me, tag, true))
    .function("me.remove_tag(tag)", "", |me: Obj, tag: &str| retag(me, tag, false))
    .function("me.destroy()", "Removes it and its children.", |me: Obj| with_world(|world| Ok(world.destroy(me))))
    .getter(
        "me.health",
        "From its Health.",
        asking(|world, me| world.get::<Health>(me).map_or(0.0, |health| world.state(health).current)),
    )
    .function(
        "me.hurt(damage)",
        "Takes health, or kills a player that has none. With a `source`, it is knocked back from that.",
        |me: Obj, damage: Dynamic| hurt(me, &damage, None),
    )
    .function("me.hurt(damage, source)", "", |me: Obj, damage: Dynamic, source: Obj| hurt(me, &damage, Some(source)))
    .function("me.heal(amount)", "Gives health, up to the most.", |me: Obj, amount: Dynamic| {
        let amount = number(&amount)?;
        with_part(me, |world, health| Health::heal(world, health, amount))
    })
    .function(
        "me.kill()",
        "Emits `died`, and then brings a player the death screen or destroys anything else.",
        |me: Obj| with_object(me, |world| Ok(world.kill(me, None))),
    )
    .function("me.emit(name)", "An event for its own `on_event`, traces and replay tests.", |me: Obj, name: &str| {
        with_object(me, |world| Ok(world.emit(EventKind::Custom(name.into()), me, None)))
    })
    .function(
        "me.remember(name, value)",
        "Keeps a value by scene and id, for when the scene is built again and in saved progress. An object that was made in play has another id each time.",
        |me: Obj, name: &str, value: Dynamic| with_object(me, |world| Ok(world.remember(me, name, Data::kept(value)?))),
    )
    .function("me.recall(name)", "That value, or `()`.", |me: Obj, name: &str| {
        with_object(me, |world| Ok(world.recall(me, name).cloned().unwrap_or_default().0))
    });
}

fn reparent(me: Obj, parent: Option<Obj>) -> Answer {
    with_object(me, |world| {
        let position = world.position(me);
        world.set_parent(me, parent);
        Ok(world.teleport(me, position))
    })
}

fn retag(me: Obj, tag: &str, has_it: bool) -> Answer {
    with_object(me, |world| {
        let others = world.tags(me).iter().filter(|own| ***own != *tag).cloned();
        Ok(world.set_tags(me, others.chain(has_it.then(|| Arc::from(tag))).collect()))
    })
}

fn hurt(me: Obj, damage: &Dynamic, source: Option<Obj>) -> Answer {
    with_object(me, |world| Ok(world.hurt(me, number(damage)?, source.filter(|source| world.is_readable(*source)))))
}

/// Runs `work` on the value of that name in the `this` of one of an object's scripts.
pub(super) fn with_state<T>(world: &mut World, me: Obj, name: &str, work: impl FnOnce(&mut Dynamic) -> T) -> Answer<T> {
    let has_it =
        |script: &Handle<Script>| world.state(*script).this.0.as_map_ref().is_ok_and(|map| map.contains_key(name));
    let script = world.all_on::<Script>(me).find(has_it);
    let result =
        script.and_then(|script| Some(work(world.state_mut(script).this_mut().0.as_map_mut().ok()?.get_mut(name)?)));
    result.ok_or_else(|| {
        format!("no script on {:?} has {name:?} in its `this`, other than the one running", world.name(me)).into()
    })
}

/// A whole number that replaces a decimal becomes one, so that later divisions do not round.
pub(super) fn assign(old: &mut Dynamic, new: Data) {
    *old = new.0.as_int().ok().filter(|_| old.is_float()).map_or(new.0, |whole| (whole as f64).into());
}

fn add(me: Obj, kind: &str, fields: Map) -> Answer<String> {
    let fields = Data::kept(fields.into())?.to_field();
    with_object(me, |world| Ok(world.add_named(me, kind, &fields.as_object().cloned().unwrap_or_default())?))
}

fn register_components(api: &mut Api) {
    api.section("Components", "A component is named by its type, or by its key where an object has several. [Fields](fields.md) lists them.")
        .function("me.has(type)", "Whether it has such a component.", |me: Obj, kind: &str| with_object(me, |world| Ok(world.has(me, kind))))
        .function("me.get(component, field)", "Any field, `enabled` included. A new value is checked as in a file, and lasts until the object is built again.", |me: Obj, key: &str, field: &str| {
            with_object(me, |world| Ok(Data::from_json(&world.field(me, key, field)?).0))
        })
        .function("me.set(component, field, value)", "", |me: Obj, key: &str, field: &str, value: Dynamic| {
            let value = Data::kept(value)?;
            with_object(me, |world| {
                let target = value.0.read_lock::<Obj>().map(|target| *target).filter(|target| world.is_readable(*target));
                let value = target.map_or_else(|| value.to_field(), |target| world.id(target).into());
                Ok(world.set_field(me, key, field, value)?)
            })
        })
        .function("me.add(type)", "Adds a component, with a map of fields, and gives its key.", |me: Obj, kind: &str| add(me, kind, Map::new()))
        .function("me.add(type, fields)", "", add)
        .function("me.remove(component)", "Removes one.", |me: Obj, key: &str| with_object(me, |world| Ok(world.remove_named(me, key)?)))
        .function("other.read(name)", "A value in the `this` of another script.", |me: Obj, name: &str| {
            with_object(me, |world| with_state(world, me, name, |value| value.clone()))
        })
        .function("other.write(name, value)", "", |me: Obj, name: &str, value: Dynamic| {
            let value = Data::kept(value)?;
            with_object(me, |world| with_state(world, me, name, |old| assign(old, value)))
        });
}

fn register_looks(api: &mut Api) {
    let animation = |me: &mut Obj| with_object(*me, |world| Ok(world.read_animation(*me)));
    let play = |me, clip: &str, looping, reverse| {
        with_part(me, |world, animator| Animator::play(world, animator, clip, looping, reverse))
    };
    api.section("Looks", "")
        .getter("me.color", "Of its sprites and texts, such as `\"#ff8080\"`.", asking(|world, me| world.color(me).unwrap_or(Color::WHITE).to_string()))
        .setter(|me: &mut Obj, color: &str| {
            let color = Color::try_from(color.to_owned())?;
            with_object(*me, |world| Ok(world.recolor(*me, |_| color)))
        })
        .getter("me.opacity", "Of the same, from 0 to 1.", asking(|world, me| world.opacity(me).unwrap_or(0.0)))
        .setter(|me: &mut Obj, opacity: Dynamic| with_object(*me, |world| Ok(world.set_opacity(*me, number(&opacity)?))))
        .getter("me.text", "What its Text says.", asking(|world, me| world.get::<Text>(me).map(|text| world.settings(text).text.clone()).unwrap_or_default()))
        .setter(|me: &mut Obj, words: &str| with_part(*me, |world, text| world.change(text, |text: &mut Text| text.text = words.into())))
        .getter("me.clip", "From its Animator.", move |me: &mut Obj| animation(me).map(|now| now.clip.as_deref().unwrap_or("").to_owned()))
        .getter("me.frame", "", move |me: &mut Obj| animation(me).map(|now| now.frame as i64))
        .getter("me.is_playing", "", move |me: &mut Obj| animation(me).map(|now| now.is_playing))
        .getter("me.looping", "", move |me: &mut Obj| animation(me).map(|now| now.looping))
        .function("me.play(clip)", "A playing clip goes on, a paused one resumes, a finished or stopped one restarts, and an unknown name does nothing.", move |me: Obj, clip: &str| play(me, clip, true, false))
        .function("me.play(clip, loop)", "", move |me: Obj, clip: &str, looping: bool| play(me, clip, looping, false))
        .function("me.play(clip, loop, reverse)", "", move |me: Obj, clip: &str, looping: bool, reverse: bool| play(me, clip, looping, reverse))
        .function("me.play_once(clip)", "Outranks a player's controller until it has finished.", |me: Obj, clip: &str| {
            with_part(me, |world, animator| Animator::play_once(world, animator, clip))
        })
        .function("me.pause_animation()", "Keeps the frame, or returns to the first.", |me: Obj| with_part(me, Animator::pause))
        .function("me.stop_animation()", "", |me: Obj| with_part(me, Animator::stop));
}
