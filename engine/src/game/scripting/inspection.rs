//! What a debugger needs to know of scripts in play.

use ledge_script::{Location, Text};

use super::{Script, calls::Request, host::ScriptRuntime, tasks::Wait};
use crate::{
    value::Value,
    world::{Handle, World},
};

/// What a [`WaitingTask`] waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum WaitingFor {
    /// So many more ticks.
    Ticks(u32),
    /// The message or event of this name.
    Event(Text),
    /// The player, to read a line or to choose.
    Player,
    /// Its object's next turn to run.
    Turn,
}

/// A call of a script that is waiting.
#[derive(Clone, Debug)]
pub struct WaitingTask {
    /// The line that it waits on, and then each caller in turn.
    pub trace: Vec<Location>,
    /// What for.
    pub waits_for: WaitingFor,
}

impl Script {
    /// The script whose code an observer is being shown.
    pub fn observed(world: &World) -> Option<Handle<Self>> {
        world.resource::<ScriptRuntime>().current
    }

    /// Whether the script that an observer sees waiting does so for an `invoke` or a `run`.
    pub fn is_calling_another(world: &World) -> bool {
        matches!(world.resource::<ScriptRuntime>().request, Some(Request::Invoke(_) | Request::Run(_)))
    }

    /// Lets a debugger's own code run on a clone of a world, as if it were a script's.
    pub fn impersonate(world: &mut World, script: Option<Handle<Self>>) {
        world.resource_mut::<ScriptRuntime>().current = script;
    }

    /// A script's waiting calls, in the order in which they began to wait.
    pub fn waiting_tasks(world: &World, script: Handle<Self>) -> impl ExactSizeIterator<Item = WaitingTask> {
        world.state(script).tasks.waiting.iter().map(|(task, wait)| WaitingTask {
            trace: task.calls.iter().rev().flat_map(|call| call.suspended.trace()).collect(),
            waits_for: match wait {
                Wait::Ticks { left, .. } => WaitingFor::Ticks(*left),
                Wait::Event(name) => WaitingFor::Event(name.clone()),
                Wait::Answer(_) => WaitingFor::Player,
                Wait::Over(_) => WaitingFor::Turn,
            },
        })
    }

    /// A clone of a world that is being observed, with the running script's `this` back in it.
    pub fn snapshot(world: &World, this: Value) -> World {
        let mut world = world.clone();
        if let Some(script) = Self::observed(&world) {
            world.state_mut(script).this = this;
        }
        world
    }
}
