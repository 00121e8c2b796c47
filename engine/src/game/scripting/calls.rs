//! Runs a call of a script until it returns, waits or fails.
//!
//! The machine never runs one script inside another. `invoke` and `run` suspend their caller with a request, as `wait`
//! does, and are carried out here. So each script's `this` is back in the world whenever another's code runs.

use ledge_script::{Failure, Function, FunctionId, Limit, MAX_STEPS, Outcome, Runner, Text};

use super::{
    Script,
    host::{ScriptRuntime, undo_spawns},
    tasks::{Call, Task, Wait},
};
use crate::{
    log::Level,
    profile::{self, Heading},
    value::Value,
    world::{Handle, World},
};

/// How deep scripts may `invoke` each other.
const MAX_INVOKE_DEPTH: usize = 200;
/// How many tasks may each start the next at once. This recurses on the native stack.
const MAX_RUN_DEPTH: usize = 32;

/// Where a call begins.
#[derive(Clone)]
pub(crate) enum Entry {
    Function(FunctionId),
    Closure(Function),
}

/// A call that is yet to begin.
#[derive(Clone)]
pub(super) struct NewCall {
    pub script: Handle<Script>,
    pub entry: Entry,
    pub arguments: Vec<Value>,
}

/// Why a native function has suspended a script.
#[derive(Clone)]
pub(super) enum Request {
    Wait(Wait),
    /// To go on with the call's result, however long that takes.
    Invoke(NewCall),
    /// To go on as soon as the call, a task of its own, has ended or waits.
    Run(NewCall),
}

/// A task that is not waiting, but running or starting another.
#[derive(Clone)]
pub(super) struct Running {
    pub owner: Handle<Script>,
    pub name: Text,
    /// It ends when it next waits.
    pub is_cancelled: bool,
}

/// A call that has passed a limit.
struct Runaway {
    failure: Failure,
    /// The script that is at fault. If there is none, it is the one whose call began all the others.
    culprit: Option<Handle<Script>>,
}

/// What a task does next.
enum Next<'a> {
    Begin(Handle<Script>, &'a Entry, &'a [Value]),
    Invoke(NewCall),
    /// Gives its innermost call what that was waiting for.
    Resume(Result<Value, Failure>),
}

/// Calls a function of a script, as a new task.
#[inline]
pub(crate) fn call(world: &mut World, script: Handle<Script>, entry: &Entry, arguments: &[Value]) {
    with_limits(world, script, |world| begin(world, script, entry, arguments));
}

/// Goes on with a task that has been taken from its owner.
pub(super) fn resume(world: &mut World, owner: Handle<Script>, task: Task, result: Value) {
    with_limits(world, owner, |world| drive(world, owner, task, Next::Resume(Ok(result))));
}

/// Gives `work` the steps of one call, and switches a script off if it passes a limit.
#[inline]
fn with_limits(world: &mut World, owner: Handle<Script>, work: impl FnOnce(&mut World) -> Result<(), Runaway>) {
    world.deferring_starts(|world| {
        let tick = world.tick();
        world.resource_mut::<ScriptRuntime>().meter.begin_call(tick);
        if let Err(runaway) = work(world) {
            switch_off(world, runaway.culprit.unwrap_or(owner), &runaway.failure);
        }
        world.resource_mut::<ScriptRuntime>().made.clear();
        world.resource_mut::<ScriptRuntime>().start_chain = None;
    });
}

fn begin(world: &mut World, script: Handle<Script>, entry: &Entry, arguments: &[Value]) -> Result<(), Runaway> {
    let name = match (entry, world.state(script).program()) {
        (Entry::Function(function), Some(program)) => program.code().function_name(*function).clone(),
        (Entry::Closure(function), _) => function.name().unwrap_or_default().into(),
        (_, None) => return Ok(()),
    };
    drive(world, script, Task::new(name), Next::Begin(script, entry, arguments))
}

/// Runs a task until it ends or waits.
fn drive(world: &mut World, owner: Handle<Script>, mut task: Task, next: Next) -> Result<(), Runaway> {
    world.resource_mut::<ScriptRuntime>().running.push(Running { owner, name: task.name.clone(), is_cancelled: false });
    let mut culprit = None;
    let ending = run_task(world, owner, &mut task, next, &mut culprit);
    let is_cancelled = world.resource_mut::<ScriptRuntime>().running.pop().is_some_and(|running| running.is_cancelled);
    match ending {
        Ok(Some(wait)) if !is_cancelled => task.park(world, owner, wait),
        Ok(_) => {}
        Err(failure) => {
            if task.has_paused {
                world.resume();
            }
            world.state_mut(owner).note_failure(&task.name);
            if failure.error.limit().is_some() {
                return Err(Runaway { failure, culprit });
            }
            log_failure(world, &failure, "");
        }
    }
    Ok(())
}

/// Gives what the task waits for, unless it has ended.
fn run_task(
    world: &mut World,
    owner: Handle<Script>,
    task: &mut Task,
    mut next: Next,
    culprit: &mut Option<Handle<Script>>,
) -> Result<Option<Wait>, Failure> {
    loop {
        let (was_paused, steps_left) = (world.is_paused(), world.resource::<ScriptRuntime>().meter.steps_left());
        let (script, outcome) = match next {
            Next::Begin(script, entry, arguments) => (script, enter(world, script, entry, arguments)),
            Next::Invoke(call) => (call.script, enter(world, call.script, &call.entry, &call.arguments)),
            Next::Resume(result) => match task.calls.pop() {
                Some(Call { script, suspended }) => {
                    let program = suspended.program().clone();
                    (script, in_script(world, script, &program, |runner| runner.resume(suspended, result)))
                }
                None => return result.map(|_| None),
            },
        };
        if world.is_paused() != was_paused {
            task.has_paused = !was_paused;
            world.state_mut(script).has_paused = !was_paused;
        }
        next = match outcome {
            Ok(Outcome::Finished(value)) => Next::Resume(Ok(value)),
            Err(failure) => {
                // The steps may run out in a script that another calls in an endless loop.
                let has_used_most = steps_left - world.resource::<ScriptRuntime>().meter.steps_left() > MAX_STEPS / 2;
                if failure.error.limit().is_some_and(|limit| *limit != Limit::Steps || has_used_most) {
                    culprit.get_or_insert(script);
                }
                Next::Resume(Err(failure))
            }
            Ok(Outcome::Suspended(suspended)) => {
                task.calls.push(Call { script, suspended });
                let refuse = |limit: Limit| Next::Resume(Err(ledge_script::Error::from(limit).into()));
                match world.resource_mut::<ScriptRuntime>().request.take() {
                    Some(Request::Wait(_)) if world.state(owner).tasks.is_full() => refuse(super::tasks::TOO_MANY),
                    Some(Request::Wait(wait)) => return Ok(Some(wait)),
                    Some(Request::Invoke(call)) if task.calls.len() < MAX_INVOKE_DEPTH => Next::Invoke(call),
                    Some(Request::Run(call)) if world.resource::<ScriptRuntime>().running.len() < MAX_RUN_DEPTH => {
                        let begun = begin(world, call.script, &call.entry, &call.arguments);
                        Next::Resume(begun.map(|()| Value::Unit).map_err(|runaway| {
                            *culprit = runaway.culprit;
                            runaway.failure
                        }))
                    }
                    _ => refuse(Limit::CallDepth),
                }
            }
        };
    }
}

fn enter(world: &mut World, script: Handle<Script>, entry: &Entry, arguments: &[Value]) -> Result<Outcome, Failure> {
    let Some(program) = world.state(script).program().map(|program| program.code().clone()) else {
        return Ok(Outcome::Finished(Value::Unit));
    };
    in_script(world, script, &program, |runner| match entry {
        Entry::Function(function) => runner.call(&program, *function, arguments),
        Entry::Closure(function) => runner.call_value(&program, function, arguments),
    })
}

/// Gives the machine the world, and a script's `this` apart from it.
#[inline]
fn in_script<T>(
    world: &mut World,
    script: Handle<Script>,
    program: &ledge_script::Program,
    run: impl FnOnce(Runner) -> T,
) -> T {
    let _span = profile::span(Heading::Script, program.path(), 1);
    let (mut this, mut meter) = (world.state_mut(script).this.take(), world.resource::<ScriptRuntime>().meter);
    world.resource_mut::<ScriptRuntime>().current = Some(script);
    let result = run(Runner { host: Some(world), meter: &mut meter, this: &mut this });
    world.resource_mut::<ScriptRuntime>().meter = meter;
    world.state_mut(script).this = this;
    result
}

/// Logs a failure, unless the same place has failed before.
#[cold]
fn log_failure(world: &mut World, failure: &Failure, consequence: &str) {
    let (file, line) =
        failure.trace.first().map_or(("", String::new()), |place| (&place.file, format!("line {}: ", place.line)));
    world.log_once_for(&format!("{:x}{consequence}", failure.site), Level::Error, file, || {
        format!("{line}{failure}{consequence}")
    });
}

#[cold]
fn switch_off(world: &mut World, script: Handle<Script>, failure: &Failure) {
    log_failure(world, failure, "; the script is switched off");
    undo_spawns(world);
    let state = world.state_mut(script);
    let program = state.program().map(|program| program.code().hash());
    // Nothing is left that could end its pause.
    if state.switch_off(failure.error.limit() == Some(&Limit::Memory)) {
        world.resume();
    }
    if let Some(program) = program.filter(|_| matches!(failure.error.limit(), Some(Limit::Steps | Limit::Memory))) {
        let count = world.resource_mut::<ScriptRuntime>().runaways.entry(program).or_default();
        *count = count.saturating_add(1);
    }
}
