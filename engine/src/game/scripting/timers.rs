//! Timers that call a function of a script.

use ledge_script::{AnyObj, Function, Library, Text};

use super::{
    Script,
    calls::Entry,
    tasks::TimerClosure,
    waiting::{cancel_tasks, current_script, find_function, has_task},
};
use crate::{
    script::Answer,
    value::Value,
    world::{Handle, Obj, World},
};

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
pub(super) fn timer_entry(world: &mut World, script: Handle<Script>, name: &str) -> Option<Entry> {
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

fn cancel(world: &mut World, AnyObj(me): AnyObj, name: &Text) {
    world.cancel(me, name);
    if world.is_readable(me) {
        cancel_tasks(world, me, name);
    }
}

pub(super) fn declare(library: &mut Library) {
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
        .function("me.cancel(name)", "Ends the timer or task of that function, or the tween of that property.", cancel)
        .function(
            "me.is_pending(name)",
            "Whether it has that timer, task or tween.",
            |world: &mut World, AnyObj(me): AnyObj, name: &str| {
                world.is_pending(me, name) || world.exists(me) && has_task(world, me, name)
            },
        );
}
