//! A call that is waiting.

use serde::{Serialize, Serializer};

use super::stack::{FIRST_BASE, Frame, Stack, WINDOW};
use crate::{error::Location, limits::ITEM_BYTES, program::Program, value::Value};

/// A suspended call. It is plain data: it can be cloned, hashed and resumed any number of times.
///
/// It keeps the code that it began in, and does not hold the script's `this`.
#[derive(Clone, Debug)]
pub struct Task {
    program: Program,
    foreign: Vec<Program>,
    frames: Vec<Frame>,
    /// The registers of all the frames.
    values: Vec<Value>,
}

impl Task {
    /// The program that it began in.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The line that it waits on, and then each caller in turn.
    pub fn trace(&self) -> Vec<Location> {
        let locate = |frame: &Frame| {
            let foreign = (frame.program as usize).checked_sub(1).map(|index| &self.foreign[index]);
            foreign.unwrap_or(&self.program).0.code.source.locate(frame.position as usize - 1)
        };
        self.frames.iter().rev().filter_map(locate).collect()
    }

    /// The variables and temporary values of all its frames.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub(super) fn own_bytes(&self) -> usize {
        (8 + self.frames.len() + self.values.len()) * ITEM_BYTES
    }

    /// Empties a stack, of whose top frame only the first registers are still `in_use`.
    pub(super) fn take(stack: &mut Stack, program: &Program, in_use: usize) -> Self {
        let base = stack.top().base as usize;
        let values = stack.values[FIRST_BASE..base + in_use].iter_mut().map(Value::take).collect();
        stack.clear(base + in_use, WINDOW - in_use);
        let (foreign, frames) = (stack.programs.drain(..).collect(), stack.frames.drain(..).collect());
        Self { program: program.clone(), foreign, frames, values }
    }

    pub(super) fn restore(self, stack: &mut Stack) {
        stack.frames.extend(self.frames);
        stack.programs.extend(self.foreign);
        stack.reserve(stack.top().base as usize);
        for (register, value) in stack.values[FIRST_BASE..].iter_mut().zip(self.values) {
            register.set(value);
        }
    }
}

/// The hashes of its programs, its frames, and their values.
impl Serialize for Task {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let programs: Vec<_> = [&self.program].into_iter().chain(&self.foreign).map(Program::hash).collect();
        // As one list, so that all of them together keep within the size that a value is written out to.
        (programs, &self.frames, Value::from(self.values.clone())).serialize(serializer)
    }
}
