//! What scripts can do beyond one object: the log, input, finding, queries, the camera and scenes.

use glam::DVec2;
use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::{
    Answer,
    lending::{source, with_object, with_world},
    number,
    objects::{optional, with_part},
    pair,
};
use crate::{
    Handle, Obj, World,
    components::{BoxCollider2D, Camera},
    log::Level,
    math::{Rect, in_limits, point},
    physics::{Filter, Hit, Target},
    schema::suggest,
    world::Arrival,
};

pub(super) fn register(engine: &mut Engine) {
    for (name, level) in [("log_info", Level::Info), ("log_warning", Level::Warning), ("log_error", Level::Error)] {
        // Only the interpreter knows the text of an object or a vector.
        engine.register_fn(name, move |context: NativeCallContext, value: Dynamic| {
            log(level, &context.call_native_fn::<ImmutableString>("to_string", (value,))?)
        });
    }
    engine.on_print(|text| _ = log(Level::Info, text)).on_debug(|text, _, _| _ = log(Level::Info, text));
    for (name, fresh) in [("held", false), ("pressed", true)] {
        engine.register_fn(name, move |action: &str| {
            with_world(|world| {
                let (actions, input) = (&world.content().actions, world.input());
                let found = actions
                    .find(action)
                    .ok_or_else(|| format!("there is no action {action:?}{}", suggest(action, actions.names())))?;
                world.note_reads(|reads| reads.add_action(found, fresh));
                Ok(if fresh { input.pressed } else { input.held }.has(found))
            })
        });
    }
    let switch = |scene: &str, arrival| with_world(|world| Ok(world.switch_scene(scene, arrival, true)));
    engine
        .register_fn("find", |name: &str| with_world(|world| Ok(optional(world.find(name)))))
        .register_fn("find_id", |id: &str| with_world(|world| Ok(optional(world.find_id(id)))))
        .register_fn("scene_name", || with_world(|world| Ok(world.scene_name().to_owned())))
        .register_fn("switch_scene", move |scene: &str| switch(scene, Arrival::Start))
        .register_fn("switch_scene", move |scene: &str, id: &str| switch(scene, Arrival::Object(id.into())))
        .register_fn("restart_scene", || with_world(|world| Ok(world.restart_scene())));
    register_queries(engine);
    register_camera(engine);
}

fn log(level: Level, text: &str) -> Answer {
    let source = source();
    with_world(|world| Ok(world.log(level, &source, format!("{text:.2000}"))))
}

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

fn objects(mut found: Vec<(Obj, Target)>) -> Array {
    found.dedup_by_key(|(object, _)| *object);
    found.into_iter().map(|(object, _)| Dynamic::from(object)).collect()
}

fn register_queries(engine: &mut Engine) {
    let anything = Filter { triggers: true, ..Filter::default() };
    let others = |me| Filter { except: Some(me), ..Filter::default() };
    engine
        .register_fn("objects_at", move |at: DVec2| {
            with_world(|world| Ok(objects(world.query_point(place(at)?, anything))))
        })
        .register_fn("objects_in", move |corner: DVec2, size: DVec2| {
            let area = Rect::spanning(point(place(corner)?), point(place(corner + size)?));
            with_world(|world| Ok(objects(world.query_box(area, anything))))
        })
        .register_fn("cast_ray", move |me: Obj, from: DVec2, to: DVec2| {
            with_world(|world| Ok(describe(world.cast_ray(place(from)?, place(to)?, others(me)))))
        })
        .register_fn("cast_box", move |me: Obj, x: Dynamic, y: Dynamic| {
            let offset = place(pair(&x, &y)?)?;
            with_part(me, |world, first| {
                let rect = BoxCollider2D::rect(world, BoxCollider2D::main(world, me).unwrap_or(first));
                describe(world.cast_box(rect, offset, others(me)))
            })
        });
}

fn with_camera(work: impl FnOnce(&mut World, Handle<Camera>)) -> Answer {
    with_world(|world| Ok(world.camera().map_or((), |camera| work(world, camera))))
}

fn register_camera(engine: &mut Engine) {
    engine
        .register_fn("camera", || with_world(|world| Ok(optional(world.camera().map(|camera| world.owner(camera))))))
        .register_fn("switch_camera", |object: Obj| with_part(object, World::switch_camera))
        .register_fn("snap_camera", || with_camera(Camera::snap))
        .register_fn("follow", |target: Obj, snap: bool| {
            with_object(target, |_| Ok(()))?;
            with_camera(|world, camera| Camera::set_target(world, camera, Some(target), snap))
        })
        .register_fn("shake", |reach: Dynamic, seconds: Dynamic| {
            let (reach, seconds) = (number(&reach)?, number(&seconds)?);
            with_camera(|world, camera| Camera::shake(world, camera, reach, seconds))
        })
        .register_fn("world_from_screen", |at: DVec2| with_world(|world| Ok(world.read_sight().world_from_screen(at))))
        .register_fn("screen_from_world", |at: DVec2| with_world(|world| Ok(world.read_sight().screen_from_world(at))));
}
