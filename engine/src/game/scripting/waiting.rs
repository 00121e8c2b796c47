//! Waiting, tasks, and calling another object's script.

use ledge_script::{Function, Hint, Kinds, Library, Suspend, Text};

use super::{
    Script,
    calls::{Entry, NewCall, Request},
    host::ScriptRuntime,
    tasks::Wait,
};
use crate::{
    script::Answer,
    value::Value,
    world::{Handle, Obj, World},
};

/// The name of the function that waits for an event.
pub(super) const WAIT_FOR: &str = "wait_for";

pub(super) fn suspend(world: &mut World, request: Request) -> Suspend {
    world.resource_mut::<ScriptRuntime>().request = Some(request);
    Suspend
}

fn wait_ticks(world: &mut World, ticks: i64) -> Answer<Suspend> {
    if ticks < 0 {
        return Err(format!("expected a number of ticks from 0, found {ticks}").into());
    }
    let wait = Wait::Ticks { left: ticks.try_into().unwrap_or(u32::MAX).max(1), since: world.tick() };
    Ok(suspend(world, Request::Wait(wait)))
}

fn wait(world: &mut World, seconds: f64) -> Answer<Suspend> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(format!("expected a time from 0 seconds, found {seconds}").into());
    }
    wait_ticks(world, world.ticks(seconds).into())
}

fn wait_for(world: &mut World, name: &Text) -> Suspend {
    if let Some(event_type) = world.registry().events().iter().find(|known| known.needs_request && *name == known.name)
    {
        world.request_event(event_type);
    }
    suspend(world, Request::Wait(Wait::Event(name.clone())))
}

/// The script whose code is running.
pub(super) fn current_script(world: &World) -> Handle<Script> {
    world.resource::<ScriptRuntime>().current.expect("only a running script calls a function")
}

/// The first of an object's scripts that has a function of that name, for `me` and so many more arguments.
pub(super) fn find_function(world: &World, me: Obj, name: &str, more: usize) -> Answer<(Handle<Script>, Entry)> {
    let programs =
        || world.all_on::<Script>(me).filter_map(|script| Some((script, world.state(script).program()?.code())));
    let found =
        programs().find_map(|(script, program)| Some((script, Entry::Function(program.function(name, 1 + more)?))));
    found.ok_or_else(|| {
        let known = || programs().flat_map(|(_, program)| program.functions());
        let object = world.name(me);
        match known().find(|(known, _)| *known == name) {
            Some((_, count)) => {
                format!("fn {name} on {object:?} has {count} parameters, and is called with `me` and {more} more")
                    .into()
            }
            None => {
                let hint = Hint::nearest(name, known().map(|(name, _)| name));
                format!("no script on {object:?} has fn {name:.100}{hint}").into()
            }
        }
    })
}

fn new_call(world: &World, me: Obj, (script, entry): (Handle<Script>, Entry), more: &[Value]) -> Answer<NewCall> {
    if world.state(script).failed {
        return Err(format!("the script on {:?} is switched off", world.name(me)).into());
    }
    Ok(NewCall { script, entry, arguments: [&[me.into()], more].concat() })
}

fn run(world: &mut World, me: Obj, function: &Text, more: &[Value]) -> Answer<Suspend> {
    let call = new_call(world, me, find_function(world, me, function, more.len())?, more)?;
    cancel_tasks(world, me, function);
    Ok(suspend(world, Request::Run(call)))
}

fn run_closure(world: &mut World, me: Obj, function: &Function, more: &[Value]) -> Answer<Suspend> {
    if let Some(name) = function.name() {
        return run(world, me, &name.into(), more);
    }
    let call = new_call(world, me, (current_script(world), Entry::Closure(function.clone())), more)?;
    Ok(suspend(world, Request::Run(call)))
}

fn invoke(world: &mut World, other: Obj, function: &str, more: &[Value]) -> Answer<Suspend> {
    let call = new_call(world, other, find_function(world, other, function, more.len())?, more)?;
    Ok(suspend(world, Request::Invoke(call)))
}

/// Ends an object's tasks of that name. One that is running ends when it next waits.
pub(super) fn cancel_tasks(world: &mut World, me: Obj, name: &Text) {
    for script in world.all_on::<Script>(me).collect::<Vec<_>>() {
        world.state_mut(script).tasks.cancel(name);
        for index in 0..world.resource::<ScriptRuntime>().running.len() {
            if world.resource::<ScriptRuntime>().running[index].is(world, script, name) {
                world.resource_mut::<ScriptRuntime>().running[index].is_cancelled = true;
            }
        }
    }
}

/// Whether an object has a task of that name that is waiting, or that has started the running one.
pub(super) fn has_task(world: &World, me: Obj, name: &str) -> bool {
    // A timer's function that asks about itself means its timer.
    let callers = world.resource::<ScriptRuntime>().running.split_last().map_or(&[][..], |(_, callers)| callers);
    world.all_on::<Script>(me).any(|script| {
        world.state(script).tasks.has(name) || callers.iter().any(|it| it.is(world, script, name) && !it.is_cancelled)
    })
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Waiting", "A waiting function is frozen while its object is inactive or paused, and is cancelled if the object is destroyed.")
        .function("wait(seconds)", "Continues after that long, and no sooner than the next tick.", wait)
        .function("wait_ticks(ticks)", "", wait_ticks)
        .scripted(
            "wait_until(condition)",
            "Continues when a closure such as `|| me.grounded` returns true. It is checked at once, and then every tick.",
            &[Kinds::FUNCTION],
            "while !condition.call() { wait_ticks(1); }",
        )
        .function(
            &format!("{WAIT_FOR}(name)"),
            "Continues when that message or event reaches the object, and returns the message's value or the event's `other`.",
            wait_for,
        )
        .function(
            "me.run(function, ...)",
            "Starts the function of that name, or a closure, as a task of its own, with `me` and any further arguments. It replaces a task of that name.",
            run,
        )
        .overload(run_closure)
        .names("function", "function")
        .costs(100)
        .function(
            "other.invoke(function, ...)",
            "Calls a function of another object's script, with that object as `me` and its own `this`, and gives the result.",
            invoke,
        )
        .names("function", "function")
        .costs(100);
}
