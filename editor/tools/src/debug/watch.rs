//! Reads one value at every moment of a tick, to see who changes it.

use ledge_engine::{Value, World, game::scripting::Script, world::Activity};
use ledge_script::{Observation, Reached};

use super::{Frame, Stop, stop::local};
use crate::live::{Place, Root};

/// A value whose changes are looked for.
#[derive(Clone)]
pub(crate) struct Watch {
    pub place: Place,
    pub label: String,
    /// The call that it is a variable of, if it is one.
    pub(super) frame: Option<Frame>,
}

/// What can be told of a value at one moment.
#[derive(Clone, Debug)]
pub(super) enum Reading {
    /// Nothing, since other code is running.
    Unknown,
    Absent,
    Value(Value),
}

impl From<Option<Value>> for Reading {
    fn from(value: Option<Value>) -> Self {
        value.map_or(Self::Absent, Self::Value)
    }
}

/// `==` would have it that a NaN changes all the time.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.as_number().zip(b.as_number()).is_some_and(|(a, b)| a.is_nan() && b.is_nan())
}

impl Watch {
    pub fn new(place: Place, world: &World, stop: Option<&Stop>) -> Self {
        let frame =
            if let Root::Locals(index) = place.root { stop.and_then(|stop| stop.frames.get(index)) } else { None };
        Self { label: place.label(world), frame: frame.cloned(), place }
    }

    pub(super) fn read(&self, world: &World, activity: Activity) -> Reading {
        let running = if let Activity::Code(observation) = activity { Some(observation) } else { None };
        if let Some(frame) = &self.frame {
            let Some(observation) = running.filter(|it| is_in_task(world, it, frame)) else { return Reading::Unknown };
            let call =
                observation.frame(frame.call.depth).filter(|it| it.location.function == frame.call.location.function);
            return call.and_then(|call| self.place.within(local(&call, self.place.field())?)).into();
        }
        // While a script runs, its `this` is out of the world.
        match self.place.script(world).filter(|script| world.state(*script).this.is_unit()) {
            None => self.place.read(world).into(),
            Some(script) => {
                match running.filter(|_| Script::observed(world) == Some(script)).map(Observation::script_this) {
                    Some(this) => {
                        this.as_map().and_then(|this| self.place.within(this.get(self.place.field())?.clone())).into()
                    }
                    None => Reading::Unknown,
                }
            }
        }
    }

    /// Whether a new call begins in place of the variable's, so that what the last one left does not count.
    pub(super) fn begins_anew(&self, world: &World, activity: Activity) -> bool {
        let (Some(frame), Activity::Code(observation)) = (&self.frame, activity) else { return false };
        matches!(observation.reached, Reached::Line)
            && observation.begins_call()
            && observation.depth() == frame.call.depth
            && is_in_task(world, observation, frame)
    }
}

fn is_in_task(world: &World, observation: &Observation, frame: &Frame) -> bool {
    Script::observed(world) == Some(frame.script)
        && observation.location_at(1).is_some_and(|root| root.function == frame.task)
}
