//! What scripts can do with an object.

use glam::DVec2;
use rhai::{Dynamic, Engine};

use super::{
    Answer, Data,
    data::is_deeper_than,
    lending::{with_object, with_world},
    number, pair,
};
use crate::{
    Component, EventKind, Handle, Obj, World,
    components::{Animator, BoxCollider2D, ControllerHooks, Edge, Health, JumpRule, PlayerController, Rigidbody2D},
};

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Obj>("Object");
    engine.register_fn("==", |a: Obj, b: Obj| a == b).register_fn("!=", |a: Obj, b: Obj| a != b);
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |me: Obj| with_object(me, |world| Ok(world.name(me).to_owned())));
    }
    register_identity(engine);
    register_transform(engine);
    register_body(engine);
    register_controller(engine);
    register_animator(engine);
}

/// An object, or `()` for none.
pub(super) fn optional(object: Option<Obj>) -> Dynamic {
    object.map_or(Dynamic::UNIT, Dynamic::from)
}

/// Runs `work` on an object's first component of a type. It is an error to have none.
pub(super) fn with_part<C: Component, T>(object: Obj, work: impl FnOnce(&mut World, Handle<C>) -> T) -> Answer<T> {
    with_object(object, |world| match world.get(object) {
        Some(part) => Ok(work(world, part)),
        None => Err(format!("{:?} has no {}", world.name(object), C::NAME).into()),
    })
}

fn getter<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    name: &str,
    get: impl Fn(&World, Obj) -> T + Send + Sync + 'static,
) {
    engine.register_get(name, move |me: &mut Obj| with_object(*me, |world| Ok(get(world, *me))));
}

fn register_identity(engine: &mut Engine) {
    getter(engine, "name", |world, me| world.name(me).to_owned());
    getter(engine, "id", |world, me| world.id(me).to_owned());
    getter(engine, "active", World::is_active);
    getter(engine, "parent", |world, me| optional(world.parent(me)));
    getter(engine, "health", |world, me| world.get::<Health>(me).map_or(0.0, |health| world.state(health).current));
    engine
        .register_get("exists", |me: &mut Obj| with_world(|world| Ok(world.exists(*me))))
        .register_set("name", |me: &mut Obj, name: &str| with_object(*me, |world| Ok(world.set_name(*me, name))))
        .register_set("active", |me: &mut Obj, active: bool| {
            with_object(*me, |world| Ok(world.set_active(*me, active)))
        })
        .register_fn("has", |me: Obj, kind: &str| with_object(me, |world| Ok(world.has(me, kind))))
        .register_fn("destroy", |me: Obj| with_world(|world| Ok(world.destroy(me))))
        .register_fn("kill", |me: Obj| with_object(me, |world| Ok(world.kill(me, None))))
        .register_fn("hurt", |me: Obj, damage: Dynamic| {
            with_object(me, |world| Ok(world.hurt(me, number(&damage)?, None)))
        })
        .register_fn("heal", |me: Obj, amount: Dynamic| {
            let amount = number(&amount)?;
            with_part(me, |world, health| Health::heal(world, health, amount))
        })
        .register_fn("emit", |me: Obj, name: &str| {
            with_object(me, |world| Ok(world.emit(EventKind::Custom(name.into()), me, None)))
        })
        .register_fn("remember", |me: Obj, name: &str, value: Dynamic| {
            match is_deeper_than(&value, Data::MAX_NESTING) {
                true => Err(format!("a remembered value can be nested at most {} deep", Data::MAX_NESTING).into()),
                false => with_object(me, |world| Ok(world.remember(me, name, Data(value)))),
            }
        })
        .register_fn("recall", |me: Obj, name: &str| {
            with_object(me, |world| Ok(world.recall(me, name).cloned().unwrap_or_default().0))
        })
        .register_fn("get", |me: Obj, key: &str, field: &str| {
            with_object(me, |world| rhai::serde::to_dynamic(world.field(me, key, field)?))
        })
        .register_fn("set", |me: Obj, key: &str, field: &str, value: Dynamic| {
            if is_deeper_than(&value, Data::MAX_NESTING) {
                return Err(format!("a field can be nested at most {} deep", Data::MAX_NESTING).into());
            }
            let value = serde_json::to_value(Data(value)).map_err(|error| error.to_string())?;
            with_object(me, |world| Ok(world.set_field(me, key, field, value)?))
        });
}

fn register_transform(engine: &mut Engine) {
    let retransform = |me: Obj, change: &dyn Fn(&mut crate::world::Transform)| {
        with_object(me, |world| {
            let mut local = world.local_transform(me);
            change(&mut local);
            Ok(world.set_local_transform(me, local))
        })
    };
    for (name, axis) in [("x", 0), ("y", 1)] {
        getter(engine, name, move |world, me| world.position(me)[axis]);
        engine.register_set(name, move |me: &mut Obj, value: Dynamic| {
            with_object(*me, |world| {
                let mut position = world.position(*me);
                position[axis] = number(&value)?;
                Ok(world.set_position(*me, position))
            })
        });
        getter(engine, &format!("scale_{name}"), move |world, me| world.local_transform(me).scale[axis]);
        engine.register_set(format!("scale_{name}"), move |me: &mut Obj, value: Dynamic| {
            let scale = number(&value)?;
            retransform(*me, &|local| local.scale[axis] = scale)
        });
    }
    getter(engine, "position", World::position);
    getter(engine, "rotation", |world, me| world.local_transform(me).rotation);
    getter(engine, "faces_left", World::faces_left);
    engine
        .register_set("position", |me: &mut Obj, position: DVec2| {
            with_object(*me, |world| Ok(world.set_position(*me, position)))
        })
        .register_set("rotation", move |me: &mut Obj, value: Dynamic| {
            let rotation = number(&value)?;
            retransform(*me, &|local| local.rotation = rotation)
        })
        .register_set("faces_left", |me: &mut Obj, left: bool| {
            with_object(*me, |world| Ok(world.set_faces_left(*me, left)))
        })
        .register_fn("teleport", |me: Obj, x: Dynamic, y: Dynamic| {
            with_object(me, |world| Ok(world.teleport(me, pair(&x, &y)?)))
        });
}

fn register_body(engine: &mut Engine) {
    for (name, axis) in [("vx", 0), ("vy", 1)] {
        getter(engine, name, move |world, me| {
            world.get::<Rigidbody2D>(me).map_or(0.0, |body| world.state(body).velocity[axis])
        });
        engine.register_set(name, move |me: &mut Obj, value: Dynamic| {
            let speed = number(&value)?;
            with_part(*me, |world, body| {
                let mut velocity = world.state::<Rigidbody2D>(body).velocity;
                velocity[axis] = speed;
                Rigidbody2D::set_velocity(world, body, velocity);
            })
        });
    }
    getter(engine, "grounded", |world, me| world.get::<Rigidbody2D>(me).is_some_and(|body| world.state(body).grounded));
    for (name, push) in
        [("add_impulse", Rigidbody2D::add_impulse as fn(&mut World, _, _)), ("add_force", Rigidbody2D::add_force)]
    {
        engine.register_fn(name, move |me: Obj, x: Dynamic, y: Dynamic| {
            let amount = pair(&x, &y)?;
            with_part(me, |world, body| push(world, body, amount))
        });
    }
    engine.register_fn("stop", |me: Obj| with_part(me, Rigidbody2D::stop));
    engine.register_fn("snap_edge", |me: Obj, edge: &str, coordinate: Dynamic| {
        let edges = [("left", Edge::Left), ("right", Edge::Right), ("top", Edge::Top), ("bottom", Edge::Bottom)];
        let (_, edge) =
            edges.into_iter().find(|(name, _)| *name == edge).ok_or("expected left, right, top or bottom")?;
        let coordinate = number(&coordinate)?;
        with_part(me, |world, first| {
            BoxCollider2D::snap_edge(world, BoxCollider2D::main(world, me).unwrap_or(first), edge, coordinate)
        })
    });
}

fn hook(me: Obj, change: impl FnOnce(&mut ControllerHooks)) -> Answer {
    with_part::<PlayerController, _>(me, |world, controller| change(&mut world.state_mut(controller).hooks))
}

fn register_controller(engine: &mut Engine) {
    for (name, rule) in
        [("allow_jump", JumpRule::Allow), ("refuse_jump", JumpRule::Refuse), ("release_jump", JumpRule::Usual)]
    {
        engine.register_fn(name, move |me: Obj| hook(me, |hooks| hooks.jump_rule = rule));
    }
    engine
        .register_fn("steer", |me: Obj, x: Dynamic, y: Dynamic| {
            let aim = Some(pair(&x, &y)?).filter(|aim| !aim.is_nan()).ok_or("expected a direction, found NaN")?;
            hook(me, |hooks| hooks.steering = Some(aim))
        })
        .register_fn("release_steering", |me: Obj| hook(me, |hooks| hooks.steering = None))
        .register_fn("request_jump", |me: Obj| hook(me, |hooks| hooks.jump_requested = true))
        .register_fn("choose_animation", |me: Obj, clip: &str| hook(me, |hooks| hooks.animation = Some(clip.into())))
        .register_fn("release_animation", |me: Obj| hook(me, |hooks| hooks.animation = None));
}

fn register_animator(engine: &mut Engine) {
    let state = |me: &mut Obj| with_object(*me, |world| Ok(world.read_animation(*me)));
    engine
        .register_get("clip", move |me: &mut Obj| state(me).map(|now| now.clip.as_deref().unwrap_or("").to_owned()))
        .register_get("frame", move |me: &mut Obj| state(me).map(|now| now.frame as i64))
        .register_get("is_playing", move |me: &mut Obj| state(me).map(|now| now.is_playing))
        .register_get("looping", move |me: &mut Obj| state(me).map(|now| now.looping));
    let play = |me, clip: &str, looping, reverse| {
        with_part(me, |world, animator| Animator::play(world, animator, clip, looping, reverse))
    };
    engine
        .register_fn("play", move |me: Obj, clip: &str| play(me, clip, true, false))
        .register_fn("play", move |me: Obj, clip: &str, looping: bool| play(me, clip, looping, false))
        .register_fn("play", move |me: Obj, clip: &str, looping: bool, reverse: bool| play(me, clip, looping, reverse))
        .register_fn("play_once", |me: Obj, clip: &str| {
            with_part(me, |world, animator| Animator::play_once(world, animator, clip))
        })
        .register_fn("pause_animation", |me: Obj| with_part(me, Animator::pause))
        .register_fn("stop_animation", |me: Obj| with_part(me, Animator::stop));
}
