//! A place inside a tick, and all that can be seen there.

use ledge_engine::{
    Handle, Value, World,
    game::scripting::Script,
    world::{Actor, Stage},
};
use ledge_script::{CallFrame, Text};

/// A place inside a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The tick. In tick 0 the first scene starts.
    pub tick: u64,
    /// How many things an observer has seen in it before.
    pub index: usize,
}

impl Moment {
    pub(crate) fn end_of(tick: u64) -> Self {
        Self { tick, index: usize::MAX }
    }
}

/// One call on the stack.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The script that runs it.
    pub script: Handle<Script>,
    /// The function that the script's run began in.
    pub(super) task: Text,
    /// Its line and its values.
    pub call: CallFrame,
}

impl Frame {
    /// One of its variables, or its `this`.
    pub fn local(&self, name: &str) -> Option<Value> {
        local(&self.call, name)
    }
}

pub(super) fn local(call: &CallFrame, name: &str) -> Option<Value> {
    let variable = call.locals.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
    variable.or((name == "this").then_some(&call.this)).cloned()
}

/// What is about to happen to a value that was asked about.
#[derive(Clone, Debug)]
pub struct Change {
    /// The value's name.
    pub label: String,
    /// Nothing if it is being made.
    pub old: Option<Value>,
    /// What it becomes.
    pub new: Value,
}

/// The game, standing still inside a tick.
pub struct Stop {
    /// Where.
    pub moment: Moment,
    /// The world just then, if a script is running. Other code may have it half taken apart.
    pub(crate) world: Option<World>,
    /// The calls under way, from the innermost, with those that have invoked it. None unless a script is running.
    pub frames: Vec<Frame>,
    /// The index of the one that is looked at.
    pub selected: usize,
    /// What is running, in words.
    pub actor: String,
    /// The script's error, or that of a breakpoint's condition.
    pub error: Option<String>,
    /// Set if the stop is the answer to who changed a value.
    pub change: Option<Change>,
}

impl Stop {
    /// The call that is looked at.
    pub fn frame(&self) -> Option<&Frame> {
        self.frames.get(self.selected)
    }

    pub(crate) fn with_error(self, error: Option<String>) -> Self {
        Self { error: error.or(self.error), ..self }
    }
}

pub(super) fn describe_actor(world: &World, actor: Option<Actor>) -> String {
    match actor {
        Some(Actor::Component { object, name }) if world.is_readable(object) => {
            format!("{name} of {}", world.name(object))
        }
        Some(Actor::Component { name, .. }) => name.into(),
        Some(Actor::Stage(Stage::BeforeUpdate)) => "A timer or a tween".into(),
        Some(Actor::Stage(Stage::AfterUpdate | Stage::AfterContacts)) => "Collisions with the ground or a body".into(),
        Some(Actor::Stage(Stage::Contacts)) => "A hazard tile, a fall or a room's edge".into(),
        Some(Actor::Stage(Stage::SceneChange | Stage::LeftScene | Stage::SceneBuilt)) => {
            "A change of scene or a retry".into()
        }
        Some(Actor::Stage(Stage::Edited)) => "An edit".into(),
        Some(Actor::Stage(stage)) => format!("The stage {stage:?} of the tick"),
        None => "The engine, answering an event".into(),
    }
}
