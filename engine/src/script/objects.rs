//! What scripts can do with any object: its identity, its components, its health and its looks.

use std::sync::Arc;

use ledge_script::{AnyObj, Context, Hint, Library};

use super::{Answer, Map, Text, Value, finding::OBJECT_NAME};
use crate::{
    Color, Component, EventKind, Handle, Obj, World,
    components::{self, Animator, Health, Script},
};

/// The steps that a function counts for if it takes a component through JSON.
const JSON_STEPS: u32 = 1000;

pub(super) fn declare(library: &mut Library) {
    declare_identity(library);
    declare_health(library);
    declare_components(library);
    declare_looks(library);
}

/// An object's first component of a type. It is an error to have none.
pub(super) fn part<C: Component>(world: &World, object: Obj) -> Answer<Handle<C>> {
    world.get(object).ok_or_else(|| format!("{:?} has no {}", world.name(object), C::NAME).into())
}

/// A value as a component's field would be written.
pub(super) fn as_field(value: &Value) -> Answer<serde_json::Value> {
    serde_json::to_value(value).map_err(|error| error.to_string().into())
}

fn declare_identity(library: &mut Library) {
    library
        .section(
            "Objects",
            "Reading from a component that an object lacks gives zero or false. Acting on one is an error.",
        )
        .getter("me.id", "Unique in its scene.", |world: &mut World, me: Obj| Text::from(world.id(me)))
        .getter("me.name", "What `find` knows it by.", |world: &mut World, me: Obj| Text::from(world.name(me)))
        .setter(World::set_name)
        .costs(10)
        .getter("me.active", "Reads false while a parent is inactive.", |world: &mut World, me: Obj| {
            world.is_active(me)
        })
        .setter(World::set_active)
        .costs(10)
        .getter(
            "me.exists",
            "False once destroyed. Ask before using an object that was kept in `this`.",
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
}

fn retag(cx: &mut Context, me: Obj, tag: &str, has_it: bool) -> Answer {
    let world = cx.host::<World>()?;
    let others = world.tags(me).iter().filter(|own| ***own != *tag).cloned();
    let tags: Vec<_> = others.chain(has_it.then(|| Arc::from(tag))).collect();
    let work = tags.iter().map(|tag| 16 + tag.len() / 4).sum::<usize>();
    world.set_tags(me, tags);
    cx.meter.spend(16 + work);
    Ok(())
}

fn declare_health(library: &mut Library) {
    library
        .getter("me.health", "From its Health.", |world: &mut World, me: Obj| {
            world.get::<Health>(me).map_or(0.0, |health| world.state(health).current)
        })
        .function(
            "me.hurt(damage)",
            "Takes health, or kills a player that has none. With a `source`, it is knocked back from that.",
            |world: &mut World, me: Obj, damage: f64| world.hurt(me, damage, None),
        )
        .function("me.hurt(damage, source)", "", |world: &mut World, me: Obj, damage: f64, source: AnyObj| {
            world.hurt(me, damage, Some(source.0).filter(|source| world.is_readable(*source)));
        })
        .function("me.heal(amount)", "Gives health, up to the most.", |world: &mut World, me: Obj, amount: f64| {
            part(world, me).map(|health| Health::heal(world, health, amount))
        })
        .function(
            "me.kill()",
            "Emits `died`, and then brings a player the death screen or destroys anything else.",
            |world: &mut World, me: Obj| world.kill(me, None),
        )
        .function("me.emit(name)", "An event for its own `on_event`, traces and replay tests.", |world: &mut World, me: Obj, name: &str| {
            world.emit(EventKind::Custom(name.into()), me, None);
        })
        .names("name", "event")
        .costs(60)
        .function(
            "me.remember(name, value)",
            "Keeps a value by scene and id, for when the scene is built again and in saved progress. An object that was made in play has another id each time.",
            World::remember,
        )
        .costs(60)
        .function("me.recall(name)", "That value, or `()`.", |world: &mut World, me: Obj, name: &str| {
            world.recall(me, name).cloned()
        });
}

/// The one of an object's scripts that has a value of that name in its `this`, and the value.
fn find_in_state<'a>(world: &'a World, me: Obj, name: &str) -> Answer<(Handle<Script>, &'a Value)> {
    let states = || world.all_on::<Script>(me).filter_map(|script| Some((script, world.state(script).this.as_map()?)));
    states().find_map(|(script, state)| Some((script, state.get(name)?))).ok_or_else(|| {
        let known = states().filter(|(_, state)| state.len() <= 100).flat_map(|(_, state)| state.iter());
        let hint = Hint::nearest(name, known.map(|(name, _)| name.as_str()));
        format!("no script on {:?} has {name:?} in its `this`, other than the one running{hint}", world.name(me)).into()
    })
}

/// Sets such a value. A whole number that replaces a decimal becomes one, so that later divisions do not round.
pub(super) fn assign(world: &mut World, me: Obj, name: &str, new: Value) -> Answer {
    let (script, old) = find_in_state(world, me, name)?;
    let new = if let (Value::Float(_), Value::Int(whole)) = (old, &new) { Value::Float(*whole as f64) } else { new };
    if let Some(state) = world.state_mut(script).this.as_map_mut() {
        state.insert(name, new);
    }
    Ok(())
}

fn add(world: &mut World, me: Obj, kind: &str, fields: &Map) -> Answer<String> {
    let fields = as_field(&fields.clone().into())?;
    Ok(world.add_named(me, kind, &fields.as_object().cloned().unwrap_or_default())?)
}

fn set(world: &mut World, me: Obj, key: &str, field: &str, value: &Value) -> Answer {
    let value = match value {
        Value::Object(target) if world.is_readable(*target) => world.id(*target).into(),
        _ => as_field(value)?,
    };
    Ok(world.set_field(me, key, field, value)?)
}

fn declare_components(library: &mut Library) {
    library
        .section("Components", "A component is named by its type, or by its key where an object has several. [Fields](fields.md) lists them.")
        .function("me.has(type)", "Whether it has such a component.", |world: &mut World, me: Obj, kind: &str| world.has(me, kind))
        .names("type", "component")
        .function(
            "me.get(component, field)",
            "Any field, `enabled` included. A new value is checked as in a file, and lasts until the object is built again.",
            |world: &mut World, me: Obj, key: &str, field: &str| world.field(me, key, field).map(|it| Value::from_json(&it)),
        )
        .function("me.set(component, field, value)", "", set)
        .names("component", "component")
        .names("field", "field")
        .costs(JSON_STEPS)
        .function("me.add(type)", "Adds a component, with a map of fields, and gives its key.", |world: &mut World, me: Obj, kind: &str| {
            add(world, me, kind, &Map::default())
        })
        .function("me.add(type, fields)", "", add)
        .names("type", "component")
        .costs(JSON_STEPS)
        .function("me.remove(component)", "Removes one.", World::remove_named)
        .names("component", "component")
        .function("other.read(name)", "A value in the `this` of another script.", |world: &mut World, me: Obj, name: &str| {
            find_in_state(world, me, name).map(|(_, value)| value.clone())
        })
        .function("other.write(name, value)", "", assign);
}

fn play(world: &mut World, me: Obj, clip: &str, looping: bool, reverse: bool) -> Answer {
    part(world, me).map(|animator| Animator::play(world, animator, clip, looping, reverse))
}

fn declare_looks(library: &mut Library) {
    library
        .section("Looks", "")
        .getter("me.color", "Of its sprites and texts, such as `\"#ff8080\"`.", |world: &mut World, me: Obj| {
            world.color(me).unwrap_or(Color::WHITE).to_string()
        })
        .setter(|world: &mut World, me: Obj, color: &str| Color::try_from(color.to_owned()).map(|color| world.recolor(me, |_| color)))
        .costs(20)
        .getter("me.opacity", "Of the same, from 0 to 1.", |world: &mut World, me: Obj| world.opacity(me).unwrap_or(0.0))
        .setter(World::set_opacity)
        .costs(20)
        .getter("me.text", "What its Text says.", |world: &mut World, me: Obj| {
            world.get::<components::Text>(me).map(|text| Text::from(&*world.settings(text).text)).unwrap_or_default()
        })
        .setter(|world: &mut World, me: Obj, words: &str| {
            part(world, me).map(|text| world.change(text, |text: &mut components::Text| text.text = words.into()))
        })
        .costs(20)
        .getter("me.clip", "From its Animator.", |world: &mut World, me: Obj| {
            Text::from(world.read_animation(me).clip.as_deref().unwrap_or(""))
        })
        .getter("me.frame", "", |world: &mut World, me: Obj| world.read_animation(me).frame)
        .getter("me.is_playing", "", |world: &mut World, me: Obj| world.read_animation(me).is_playing)
        .getter("me.looping", "", |world: &mut World, me: Obj| world.read_animation(me).looping)
        .function(
            "me.play(clip)",
            "A playing clip goes on, a paused one resumes, a finished or stopped one restarts, and an unknown name does nothing.",
            |world: &mut World, me: Obj, clip: &str| play(world, me, clip, true, false),
        )
        .function("me.play(clip, loop)", "", |world: &mut World, me: Obj, clip: &str, looping: bool| play(world, me, clip, looping, false))
        .function("me.play(clip, loop, reverse)", "", play)
        .names("clip", "clip")
        .function("me.play_once(clip)", "Outranks a player's controller until it has finished.", |world: &mut World, me: Obj, clip: &str| {
            part(world, me).map(|animator| Animator::play_once(world, animator, clip))
        })
        .names("clip", "clip")
        .function("me.pause_animation()", "Keeps the frame, or returns to the first.", |world: &mut World, me: Obj| {
            part(world, me).map(|animator| Animator::pause(world, animator))
        })
        .function("me.stop_animation()", "", |world: &mut World, me: Obj| {
            part(world, me).map(|animator| Animator::stop(world, animator))
        });
}
