//! Messages, timers, tweens and stopping time, for scripts.

use ledge_script::{AnyObj, Library};

use super::{
    Answer, Entry, Function, Text, Value,
    host::READS_UNKNOWN,
    objects::as_field,
    tasks::TimerClosure,
    waiting::{cancel_tasks, current_script, find_function, has_task},
};
use crate::{Handle, Obj, World, components::Script};

fn set_timer(world: &mut World, me: Obj, seconds: f64, function: &str, repeats: bool) -> Answer<String> {
    find_function(world, me, function, 0)?;
    world.set_timer(me, function, seconds, repeats)?;
    Ok(function.into())
}

/// A closure's timer belongs to the script that sets it, whose `this` the closure sees.
fn set_closure_timer(world: &mut World, me: Obj, seconds: f64, closure: &Function, repeats: bool) -> Answer<String> {
    if let Some(function) = closure.name() {
        return set_timer(world, me, seconds, function, repeats);
    }
    let script = current_script(world);
    // Numbers are used again, so that a game at rest is one state.
    let last = world.state(script).tasks.timers.last_key_value();
    let number = last.and_then(|(name, _)| name.rsplit(' ').next()?.parse::<u64>().ok()).map_or(0, |last| last + 1);
    let name = format!("{} timer {number:012}", world.key(script));
    world.set_timer(world.owner(script), &name, seconds, repeats)?;
    let timer = TimerClosure { closure: closure.clone().into(), repeats };
    world.state_mut(script).tasks.timers.insert(name.as_str().into(), timer);
    Ok(name)
}

/// What a script has to call now that the timer of that name has run out.
pub(crate) fn timer_entry(world: &mut World, script: Handle<Script>, name: &str) -> Option<Entry> {
    let (state, key) = (world.state_mut(script), Text::from(name));
    let Some(TimerClosure { closure: Value::Function(closure), repeats }) = state.tasks.timers.get(&key).cloned()
    else {
        return state.program()?.code().function(name, 1).map(Entry::Function);
    };
    if !repeats {
        state.tasks.timers.remove(&key);
    }
    Some(Entry::Closure(closure))
}

fn tween(world: &mut World, me: Obj, property: &str, to: &Value, seconds: f64, easing: &str) -> Answer {
    Ok(world.tween(me, property, &as_field(to)?, seconds, easing)?)
}

fn cancel(world: &mut World, AnyObj(me): AnyObj, name: &Text) {
    world.cancel(me, name);
    if world.is_readable(me) {
        cancel_tasks(world, me, name);
    }
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Messages", "They arrive in `on_message` later in the same tick, also at inactive objects.")
        .function("other.send(name)", "To one object.", |world: &mut World, to: Obj, name: &str| {
            world.send(to, name, &Value::Unit);
        })
        .function("other.send(name, value)", "", World::send)
        .costs(60)
        .function("broadcast(name)", "To every object.", |world: &mut World, name: &str| {
            world.broadcast(name, &Value::Unit)
        })
        .function("broadcast(name, value)", "", World::broadcast)
        .costs(500);
    library.section("Time", "Times are rounded to whole ticks. An object has one timer or tween of each name, and a new one replaces it. They run also while the object is inactive.");
    for (form, doc, repeats) in [
        (
            "me.after(seconds, function)",
            "Calls the function of that name with `me`, or a closure, once or again and again. Gives the timer's name.",
            false,
        ),
        ("me.every(seconds, function)", "", true),
    ] {
        library
            .function(form, doc, move |world: &mut World, me: Obj, seconds: f64, function: &str| {
                set_timer(world, me, seconds, function, repeats)
            })
            .overload(move |world: &mut World, me: Obj, seconds: f64, closure: &Function| {
                set_closure_timer(world, me, seconds, closure, repeats)
            });
    }
    library
        .names("function", "function")
        .costs(50)
        .function(
            "me.tween(property, to, seconds)",
            "Changes `x`, `y`, `position`, `rotation`, `scale`, `scale_x`, `scale_y`, `color`, `opacity` or a field such as `Camera.zoom` smoothly. A kinematic body carries its riders. The easing is `linear`, `ease_in`, `ease_out`, `ease_in_out`, `overshoot` or `bounce`.",
            |world: &mut World, me: Obj, property: &str, to: &Value, seconds: f64| tween(world, me, property, to, seconds, "linear"),
        )
        .function("me.tween(property, to, seconds, easing)", "", tween)
        .names("property", "property")
        .costs(200)
        .function("me.cancel(name)", "Ends the timer or task of that function, or the tween of that property.", cancel)
        .function("me.is_pending(name)", "Whether it has that timer, task or tween.", |world: &mut World, AnyObj(me): AnyObj, name: &str| {
            world.is_pending(me, name) || world.exists(me) && has_task(world, me, name)
        })
        .function("time()", "The seconds since the scene was entered, pauses included.", |world: &mut World| {
            world.ticks_in_scene() as f64 * world.dt()
        })
        .reads(READS_UNKNOWN)
        .function(
            "hit_stop(seconds)",
            "Freezes everything for a moment, 5 s at most. Presses in that time act when it ends.",
            World::hit_stop,
        )
        .function("pause_game()", "Stops all but the objects that run `while_paused`, with no menu.", World::pause)
        .function("resume_game()", "", World::resume)
        .function("is_paused()", "", |world: &mut World| world.is_paused());
}
