//! Runs a call of a script until it returns, waits or fails.
//!
//! The machine never runs one script inside another. `invoke` and `run` suspend their caller with a request, as `wait`
//! does, and are carried out here. So each script's `this` is back in the world whenever another's code runs.

use ledge_script::{Failure, Function, FunctionId, Limit, MAX_STEPS, Meter, Outcome, Program, Runner, Text};

use super::{
    Script, exempt_tasks,
    failures::{log_failure, switch_off},
    host::ScriptRuntime,
    tasks::{Call, Task, Wait},
};
use crate::{
    profile::{self, Heading},
    value::Value,
    world::{Handle, Obj, World},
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

impl Entry {
    /// What its task is known by. A closure has no name.
    #[inline]
    fn name(&self) -> TaskName {
        match self {
            Self::Function(function) => TaskName::OfFunction(*function),
            Self::Closure(function) => TaskName::Known(function.name().unwrap_or_default().into()),
        }
    }
}

/// The name of a running task. Few calls are ever asked for theirs, so it is only looked up then.
#[derive(Clone)]
pub(super) enum TaskName {
    Known(Text),
    OfFunction(FunctionId),
}

impl TaskName {
    /// `program` is that of the task's owner.
    fn look_up(&self, program: Option<&Program>) -> Text {
        match self {
            Self::Known(name) => name.clone(),
            Self::OfFunction(function) => program.map(|it| it.function_name(*function).clone()).unwrap_or_default(),
        }
    }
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
    pub name: TaskName,
    /// It ends when it next waits.
    pub is_cancelled: bool,
}

impl Running {
    /// Whether it is that script's task of that name.
    pub fn is(&self, world: &World, script: Handle<Script>, name: &str) -> bool {
        self.owner == script && self.name.look_up(world.state(script).program().map(|it| it.code())) == name
    }
}

/// A call that has passed a limit.
struct Runaway {
    failure: Failure,
    /// The script that is at fault. If there is none, it is the one whose call began all the others.
    culprit: Option<Handle<Script>>,
}

/// What has come of running one script's code, until it returned, failed or was suspended.
struct Stretch {
    script: Handle<Script>,
    outcome: Result<Outcome, Failure>,
    steps: i64,
    has_toggled_pause: bool,
}

/// Calls a function of a script, as a new task, unless the script has been switched off.
#[inline]
pub(crate) fn call(world: &mut World, script: Handle<Script>, entry: &Entry, arguments: &[Value]) {
    let (state, tick) = (world.state(script), world.tick());
    let Some(address) = state.program().filter(|_| !state.failed).map(|it| it.code().address()) else { return };
    let runtime = world.resource_mut::<ScriptRuntime>();
    let last = runtime.last_program.take().filter(|last| last.address() == address);
    let has_runaways = !runtime.runaways.is_empty();
    let meter = runtime.begin_call(tick, script, entry.name());
    let program = last.unwrap_or_else(|| world.state(script).program().expect("it has just had one").code().clone());
    with_limits(world, script, meter, program, |world, meter, program| {
        if has_runaways && world.resource::<ScriptRuntime>().has_given_up_on(program.hash()) {
            world.state_mut(script).switch_off(false);
            return Ok(());
        }
        begin(world, meter, script, program, entry, arguments)
    });
}

/// Calls a function of an object's script with `me` and as many of these arguments as it takes. Tells whether there is
/// such a function. It is a control's, and so goes on even if the object is hidden.
pub(crate) fn call_if_defined(world: &mut World, object: Obj, name: &str, arguments: &[Value]) -> bool {
    let found = world.all_on::<Script>(object).filter(|script| world.is_enabled(*script)).find_map(|script| {
        let code = world.state(script).program()?.code();
        (0..=arguments.len()).rev().find_map(|count| Some((script, code.function(name, 1 + count)?, count)))
    });
    let Some((script, function, count)) = found else { return false };
    call(world, script, &Entry::Function(function), &[&[object.into()], &arguments[..count]].concat());
    if world.holds(script) {
        exempt_tasks::mark_as_of_control(world, script, name);
    }
    true
}

/// Goes on with a task that has been taken from its owner.
pub(super) fn resume(world: &mut World, owner: Handle<Script>, mut task: Task, result: Value) {
    let Some(call) = task.calls.pop() else { return };
    let (tick, program) = (world.tick(), call.suspended.program().clone());
    let meter = world.resource_mut::<ScriptRuntime>().begin_call(tick, owner, TaskName::Known(task.name.clone()));
    with_limits(world, owner, meter, program, |world, meter, _| {
        let stretch = resume_call(world, meter, call, Ok(result));
        drive(world, meter, owner, task, stretch)
    });
}

/// Does the work of a call that has been begun, and switches a script off if it passes a limit.
#[inline]
fn with_limits(
    world: &mut World,
    owner: Handle<Script>,
    mut meter: Meter,
    program: Program,
    work: impl FnOnce(&mut World, &mut Meter, &Program) -> Result<(), Runaway>,
) {
    world.deferring_starts(|world| {
        if let Err(runaway) = work(world, &mut meter, &program) {
            switch_off(world, runaway.culprit.unwrap_or(owner), &runaway.failure);
        }
        world.resource_mut::<ScriptRuntime>().end_call(meter, program);
    });
}

/// Runs a new task, which is the last of [`ScriptRuntime::running`].
#[inline]
fn begin(
    world: &mut World,
    meter: &mut Meter,
    script: Handle<Script>,
    program: &Program,
    entry: &Entry,
    arguments: &[Value],
) -> Result<(), Runaway> {
    match enter(world, meter, script, program, entry, arguments) {
        // Nearly every call simply returns, and so needs no task.
        Stretch { outcome: Ok(Outcome::Finished(_)), has_toggled_pause: false, .. } => Ok(()),
        stretch => drive(world, meter, script, Task::new(entry.name().look_up(Some(program))), stretch),
    }
}

/// Goes on with a task after a stretch, until it ends or waits.
#[inline(never)]
fn drive(
    world: &mut World,
    meter: &mut Meter,
    owner: Handle<Script>,
    mut task: Task,
    stretch: Stretch,
) -> Result<(), Runaway> {
    let mut culprit = None;
    let ending = run_task(world, meter, owner, &mut task, stretch, &mut culprit);
    let is_cancelled = world.resource::<ScriptRuntime>().running.last().is_some_and(|running| running.is_cancelled);
    match ending {
        Ok(Some(wait)) if !is_cancelled => task.park(world, owner, wait),
        Ok(Some(_)) if task.pausing_call.is_some() => world.resume(),
        Ok(_) => {}
        Err(failure) => {
            if task.pausing_call.is_some() {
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
    meter: &mut Meter,
    owner: Handle<Script>,
    task: &mut Task,
    mut stretch: Stretch,
    culprit: &mut Option<Handle<Script>>,
) -> Result<Option<Wait>, Failure> {
    loop {
        let Stretch { script, outcome, steps, has_toggled_pause } = stretch;
        if has_toggled_pause {
            exempt_tasks::forget_pauser(world);
            task.pausing_call = world.is_paused().then_some(task.calls.len());
            world.state_mut(script).has_paused = task.pausing_call.is_some();
        }
        // A call that returns leaves its pause to its caller.
        task.pausing_call = task.pausing_call.map(|call| call.min(task.calls.len()));
        // What the task's innermost call goes on with.
        let result = match outcome {
            Ok(Outcome::Finished(value)) => Ok(value),
            Err(failure) => {
                // The steps may run out in a script that another calls in an endless loop.
                if failure.error.limit().is_some_and(|limit| *limit != Limit::Steps || steps > MAX_STEPS / 2) {
                    culprit.get_or_insert(script);
                }
                Err(failure)
            }
            Ok(Outcome::Suspended(suspended)) => {
                task.calls.push(Call { script, suspended });
                let refuse = |limit: Limit| Err(ledge_script::Error::from(limit).into());
                match world.resource_mut::<ScriptRuntime>().request.take() {
                    Some(Request::Wait(_)) if world.state(owner).tasks.is_full() => refuse(super::tasks::TOO_MANY),
                    Some(Request::Wait(wait)) => return Ok(Some(wait)),
                    Some(Request::Invoke(call)) if task.calls.len() < MAX_INVOKE_DEPTH => {
                        match invoke(world, meter, &call) {
                            Some(invoked) => {
                                stretch = invoked;
                                continue;
                            }
                            None => Ok(Value::Unit),
                        }
                    }
                    Some(Request::Run(call)) if world.resource::<ScriptRuntime>().running.len() < MAX_RUN_DEPTH => {
                        run_beside(world, meter, &call).map(|()| Value::Unit).map_err(|runaway| {
                            *culprit = runaway.culprit;
                            runaway.failure
                        })
                    }
                    _ => refuse(Limit::CallDepth),
                }
            }
        };
        let Some(call) = task.calls.pop() else { return result.map(|_| None) };
        stretch = resume_call(world, meter, call, result);
    }
}

/// `None` if the script has no code.
fn invoke(world: &mut World, meter: &mut Meter, call: &NewCall) -> Option<Stretch> {
    let program = world.state(call.script).program()?.code().clone();
    world.resource_mut::<ScriptRuntime>().current = Some(call.script);
    Some(enter(world, meter, call.script, &program, &call.entry, &call.arguments))
}

/// Starts a task of its own, within the steps of the one that is running.
fn run_beside(world: &mut World, meter: &mut Meter, call: &NewCall) -> Result<(), Runaway> {
    let Some(program) = world.state(call.script).program().map(|it| it.code().clone()) else { return Ok(()) };
    world.resource_mut::<ScriptRuntime>().begin_task(call.script, call.entry.name());
    let result = begin(world, meter, call.script, &program, &call.entry, &call.arguments);
    world.resource_mut::<ScriptRuntime>().running.pop();
    result
}

fn resume_call(world: &mut World, meter: &mut Meter, call: Call, result: Result<Value, Failure>) -> Stretch {
    let program = call.suspended.program().clone();
    world.resource_mut::<ScriptRuntime>().current = Some(call.script);
    in_script(world, meter, call.script, &program, |runner| runner.resume(call.suspended, result))
}

#[inline]
fn enter(
    world: &mut World,
    meter: &mut Meter,
    script: Handle<Script>,
    program: &Program,
    entry: &Entry,
    arguments: &[Value],
) -> Stretch {
    in_script(world, meter, script, program, |runner| match entry {
        Entry::Function(function) => runner.call(program, *function, arguments),
        Entry::Closure(function) => runner.call_value(program, function, arguments),
    })
}

/// Gives the machine the world, and a script's `this` apart from it.
#[inline(always)]
fn in_script(
    world: &mut World,
    meter: &mut Meter,
    script: Handle<Script>,
    program: &Program,
    run: impl FnOnce(Runner) -> Result<Outcome, Failure>,
) -> Stretch {
    let _span = profile::span(Heading::Script, program.path(), 1);
    let (was_paused, steps_left) = (world.is_paused(), meter.steps_left());
    let mut this = world.state_mut(script).this.take();
    let outcome = run(Runner { host: Some(world), meter, this: &mut this });
    world.state_mut(script).this = this;
    Stretch {
        script,
        outcome,
        steps: steps_left - meter.steps_left(),
        has_toggled_pause: world.is_paused() != was_paused,
    }
}
