//! Calls that wait for an answer from another subject, as `choose` waits for the player's.

use ledge_script::Suspend;
use serde::Serialize;

use super::{
    Script,
    calls::Request,
    host::ScriptRuntime,
    tasks::{self, Wait},
    waiting::{current_script, suspend},
};
use crate::{
    value::Value,
    world::{Handle, Obj, World},
};

/// Names a call that waits for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Question {
    /// The script whose task it is.
    pub script: Handle<Script>,
    number: u32,
}

impl Question {
    /// One for the running call that is none of those `in_use`, with the object whose code is running. Numbers are
    /// used again, so that asking leaves no trace in the state.
    pub fn new(world: &World, in_use: &[Self]) -> (Self, Obj) {
        let current = current_script(world);
        let script = world.resource::<ScriptRuntime>().running.last().map_or(current, |running| running.owner);
        let mut question = Self { script, number: 0 };
        while in_use.contains(&question) {
            question.number += 1;
        }
        (question, world.owner(current))
    }

    /// Suspends the running call until it is answered.
    pub fn wait(self, world: &mut World) -> Suspend {
        suspend(world, Request::Wait(Wait::Answer(self.number)))
    }

    fn place(self, world: &World) -> Option<usize> {
        let waiting = &world.holds(self.script).then(|| world.state(self.script))?.tasks.waiting;
        waiting.iter().position(|(_, wait)| matches!(wait, Wait::Answer(number) if *number == self.number))
    }

    /// Whether its call still waits. That ends with its object, and when it is cancelled.
    pub fn is_open(self, world: &World) -> bool {
        self.place(world).is_some()
    }

    /// Whether its call goes on while its object is inactive.
    pub fn runs_while_inactive(self, world: &World) -> bool {
        self.place(world).is_some_and(|place| world.state(self.script).tasks.waiting[place].0.runs_while_inactive())
    }

    /// Goes on with its call: at once, or if that stands still with an inactive object, when the object next runs.
    pub fn answer(self, world: &mut World, value: Value) {
        let Some(place) = self.place(world) else { return };
        world.state_mut(self.script).tasks.waiting[place].1 = Wait::Over(value);
        tasks::resume_due(world, self.script);
        if world.holds(self.script) {
            world.reschedule(self.script);
        }
    }
}
