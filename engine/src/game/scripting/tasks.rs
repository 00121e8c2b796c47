//! The calls of a script that are waiting.

use std::collections::{BTreeMap, VecDeque};

use ledge_script::{Census, Limit, Text};
use serde::Serialize;

use super::{Script, calls, exempt_tasks};
use crate::{
    value::Value,
    world::{Handle, World},
};

const MAX_TASKS: usize = 5000;
pub(super) const TOO_MANY: Limit = Limit::Host("more than 5,000 calls of one script are waiting at once");

/// What a task is waiting for.
#[derive(Clone, Debug, Serialize)]
pub(super) enum Wait {
    /// So many more of its script's turns to update.
    Ticks {
        left: u32,
        /// The tick in which it began, whose turn does not count. No later tick can tell this.
        #[serde(skip)]
        since: u64,
    },
    /// The message or event of this name.
    Event(Text),
    /// The answer to the [question](super::Question) of this number.
    Answer(u32),
    /// Nothing any more: it goes on with this value as soon as its object runs.
    Over(Value),
}

/// A suspended call of one script's function.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Call {
    pub script: Handle<Script>,
    pub suspended: ledge_script::Task,
}

/// A callback, a timer's function or a function that was `run`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Task {
    /// Of its function. A closure has none.
    pub name: Text,
    /// Its own call, and then each that the one before has invoked.
    pub calls: Vec<Call>,
    /// If it has paused the game, the index of the call that did. The game must not stay paused if that is cut short.
    pub pausing_call: Option<usize>,
    /// Whether it is the function of a button or another control.
    pub is_of_control: bool,
}

/// A closure that a timer is to call.
#[derive(Clone, Debug, Serialize)]
pub(super) struct TimerClosure {
    pub closure: Value,
    pub repeats: bool,
}

/// A script whose task has invoked this one, and waits in it for an event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Caller(Handle<Script>);

/// All that a script has put off.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Tasks {
    /// In the order in which they began to wait.
    pub(super) waiting: VecDeque<(Task, Wait)>,
    callers: Vec<Caller>,
    /// By the names of their timers.
    pub(super) timers: BTreeMap<Text, TimerClosure>,
}

impl Task {
    pub fn new(name: Text) -> Self {
        Self { name, calls: Vec::new(), pausing_call: None, is_of_control: false }
    }

    /// Whether it goes on while its object is inactive.
    pub fn runs_while_inactive(&self) -> bool {
        self.pausing_call.is_some() || self.is_of_control
    }

    /// Leaves it with its owner until the wait is over.
    pub fn park(mut self, world: &mut World, owner: Handle<Script>, wait: Wait) {
        if self.pausing_call.is_some() {
            exempt_tasks::note_pauser(world, owner, &mut self);
        }
        if let (Wait::Event(_), Some(innermost)) = (&wait, self.calls.last()) {
            let callers = &mut world.state_mut(innermost.script).tasks.callers;
            if innermost.script != owner && !callers.contains(&Caller(owner)) {
                callers.push(Caller(owner));
            }
        }
        world.state_mut(owner).tasks.waiting.push_back((self, wait));
        world.reschedule(owner);
    }

    /// How many of its calls are of scripts that still run.
    fn living_calls(&self, world: &World) -> usize {
        self.calls.iter().take_while(|call| world.holds(call.script) && !world.state(call.script).failed).count()
    }
}

impl Tasks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.callers.is_empty() && self.timers.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_TASKS
    }

    /// Whether any has to be looked at in each tick.
    pub fn need_updates(&self) -> bool {
        self.waiting
            .iter()
            .any(|(task, wait)| !matches!(wait, Wait::Event(_) | Wait::Answer(_)) || task.calls.len() > 1)
    }

    /// Whether the function of that name is waiting.
    pub fn has(&self, name: &str) -> bool {
        self.waiting.iter().any(|(task, _)| task.name == name)
    }

    /// Ends the waiting calls of a function, or drops the closure of a timer.
    pub(super) fn cancel(&mut self, name: &Text) {
        self.waiting.retain(|(task, _)| task.name != *name);
        self.timers.remove(name);
    }

    /// Every value that they hold.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let calls = self.waiting.iter().flat_map(|(task, _)| &task.calls);
        let results =
            self.waiting.iter().filter_map(|(_, wait)| if let Wait::Over(value) = wait { Some(value) } else { None });
        let closures = self.timers.values().map(|timer| &timer.closure);
        calls.flat_map(|call| call.suspended.values()).chain(results).chain(closures)
    }

    pub(super) fn count_memory(&self, census: &mut Census) {
        for value in self.values() {
            census.add_bytes(32);
            census.add(value);
        }
    }
}

/// Counts one tick for those of a script's tasks that go on.
pub(super) fn advance_waits(world: &mut World, script: Handle<Script>, goes_on: impl Fn(&World, &Task) -> bool) {
    let mut waiting = std::mem::take(&mut world.state_mut(script).tasks.waiting);
    for (task, wait) in &mut waiting {
        match wait {
            Wait::Over(_) => {}
            _ if !goes_on(world, task) => {}
            _ if task.living_calls(world) < task.calls.len() => *wait = Wait::Over(Value::Unit),
            Wait::Ticks { since, .. } if *since == world.tick() => {}
            Wait::Ticks { left: ..=1, .. } => *wait = Wait::Over(Value::Unit),
            Wait::Ticks { left, .. } => *left -= 1,
            Wait::Event(_) | Wait::Answer(_) => {}
        }
    }
    world.state_mut(script).tasks.waiting = waiting;
}

/// Ends the waits for an event that has reached a script. Gives the scripts that those tasks belong to.
pub(crate) fn wake(world: &mut World, script: Handle<Script>, name: &str, value: &Value) -> Vec<Handle<Script>> {
    let mut owners = vec![script];
    owners.extend(world.state(script).tasks.callers.iter().map(|caller| caller.0).filter(|it| world.holds(*it)));
    let mut still_waiting = Vec::new();
    owners.retain(|owner| {
        let mut has_woken = false;
        for (task, wait) in &mut world.state_mut(*owner).tasks.waiting {
            match wait {
                Wait::Event(_) if task.calls.last().is_none_or(|call| call.script != script) => {}
                Wait::Event(wanted) if *wanted == name => (*wait, has_woken) = (Wait::Over(value.clone()), true),
                Wait::Event(_) if *owner != script => still_waiting.push(Caller(*owner)),
                _ => {}
            }
        }
        has_woken
    });
    still_waiting.dedup();
    world.state_mut(script).tasks.callers = still_waiting;
    owners
}

/// Goes on with a script's tasks whose waits are over, while its object is active.
pub(crate) fn resume_due(world: &mut World, script: Handle<Script>) {
    resume_due_if(world, script, |world, task| world.is_running(script) || task.runs_while_inactive());
}

/// Goes on with some of a script's tasks whose waits are over.
pub(super) fn resume_due_if(world: &mut World, script: Handle<Script>, goes_on: impl Fn(&World, &Task) -> bool) {
    // Each that runs may start or cancel others, so the next is looked for afresh.
    while world.holds(script) {
        let is_due = |(task, wait): &(Task, Wait)| matches!(wait, Wait::Over(_)) && goes_on(world, task);
        let due = world.state(script).tasks.waiting.iter().position(is_due);
        let waiting = &mut world.state_mut(script).tasks.waiting;
        let Some((mut task, Wait::Over(mut result))) = due.and_then(|index| waiting.remove(index)) else { return };
        // A function that was invoked ends with its object, and gives nothing.
        let living = task.living_calls(world);
        if living < task.calls.len() {
            task.calls.truncate(living);
            result = Value::Unit;
        }
        if task.pausing_call.is_some() {
            exempt_tasks::forget_pauser(world);
            if task.pausing_call.take_if(|call| *call >= living).is_some() {
                world.resume();
            }
        }
        calls::resume(world, script, task, result);
    }
}
