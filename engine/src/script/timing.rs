//! Messages, timers, tweens and stopping time, for scripts.

use rhai::Dynamic;

use super::{
    Answer, Api, Data,
    lending::{with_object, with_world},
    number,
};
use crate::{Obj, components::Script, schema::suggest};

fn set_timer(me: Obj, seconds: &Dynamic, function: &str, repeats: bool) -> Answer {
    with_object(me, |world| {
        let routines = || world.all_on::<Script>(me).flat_map(|script| world.state(script).routines());
        if routines().all(|name| name != function) {
            let hint = suggest(function, routines());
            return Err(format!("no script on {:?} has fn {function}(me){hint}", world.name(me)).into());
        }
        Ok(world.set_timer(me, function, number(seconds)?, repeats)?)
    })
}

fn tween(me: Obj, property: &str, to: Dynamic, seconds: Dynamic, easing: &str) -> Answer {
    with_object(me, |world| Ok(world.tween(me, property, &Data::kept(to)?.to_field(), number(&seconds)?, easing)?))
}

fn send(to: Obj, name: &str, value: Dynamic) -> Answer {
    with_object(to, |world| Ok(world.send(to, name, &Data::kept(value)?)))
}

fn broadcast(name: &str, value: Dynamic) -> Answer {
    with_world(|world| Ok(world.broadcast(name, &Data::kept(value)?)))
}

pub(super) fn register(api: &mut Api) {
    api.section("Messages", "They arrive in `on_message` later in the same tick, also at inactive objects.")
        .function("other.send(name)", "To one object.", |to: Obj, name: &str| send(to, name, Dynamic::UNIT))
        .function("other.send(name, value)", "", send)
        .function("broadcast(name)", "To every object.", |name: &str| broadcast(name, Dynamic::UNIT))
        .function("broadcast(name, value)", "", broadcast);
    api.section("Time", "Times are rounded to whole ticks. An object has one timer or tween of each name, and a new one replaces it. They run also while the object is inactive.")
        .function("me.after(seconds, function)", "Calls the function of that name with `me`, once or again and again.", |me: Obj, seconds: Dynamic, function: &str| set_timer(me, &seconds, function, false))
        .function("me.every(seconds, function)", "", |me: Obj, seconds: Dynamic, function: &str| set_timer(me, &seconds, function, true))
        .function("me.tween(property, to, seconds)", "Changes `x`, `y`, `position`, `rotation`, `scale`, `scale_x`, `scale_y`, `color`, `opacity` or a field such as `Camera.zoom` smoothly. A kinematic body carries its riders. The easing is `linear`, `ease_in`, `ease_out`, `ease_in_out`, `overshoot` or `bounce`.", |me: Obj, property: &str, to: Dynamic, seconds: Dynamic| tween(me, property, to, seconds, "linear"))
        .function("me.tween(property, to, seconds, easing)", "", tween)
        .function("me.cancel(name)", "Drops the timer of that function, or the tween of that property.", |me: Obj, name: &str| with_world(|world| Ok(world.cancel(me, name))))
        .function("me.is_pending(name)", "Whether it has that timer or tween.", |me: Obj, name: &str| with_world(|world| Ok(world.is_pending(me, name))))
        .function("time()", "The seconds since the scene was entered, pauses included.", || {
            with_world(|world| {
                world.note_reads(|reads| reads.unknown = true);
                Ok(world.ticks_in_scene() as f64 * world.dt())
            })
        })
        .function("hit_stop(seconds)", "Freezes everything for a moment, 5 s at most. Presses in that time act when it ends.", |seconds: Dynamic| with_world(|world| Ok(world.hit_stop(number(&seconds)?))))
        .function("pause_game()", "Stops all but the objects that run `while_paused`, with no menu.", || with_world(|world| Ok(world.pause())))
        .function("resume_game()", "", || with_world(|world| Ok(world.resume())))
        .function("is_paused()", "", || with_world(|world| Ok(world.is_paused())));
}
