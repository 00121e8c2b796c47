//! The frames of a run, and their registers.

use std::{cell::Cell, sync::Arc};

use serde::Serialize;

use super::loans::Loan;
use crate::{
    code::{Register, Registers},
    program::Program,
    source_map::FunctionInfo,
    value::Value,
};

/// The index of the first frame's first register. The script's `this` lies before it.
pub(super) const FIRST_BASE: usize = 1;
/// How many registers a frame can reach.
pub(super) const WINDOW: usize = 256;
/// The most values that a stack keeps room for between runs.
const MAX_SPARE: usize = 16 * WINDOW;

thread_local! {
    /// An empty stack, kept only to spare the next run its allocation.
    static SPARE: Cell<Option<Box<Stack>>> = const { Cell::new(None) };
}

/// One call of a function.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Frame {
    /// Of its next instruction.
    pub position: u32,
    /// The index of its first register in the stack.
    pub base: u32,
    /// The index of its `this`, which is below `base`.
    pub this: u32,
    /// 0 for the program that the run began in, and otherwise 1 more than an index into [`Stack::programs`].
    pub program: u32,
    /// The caller's register for the result.
    #[serde(skip)]
    pub to: Register,
    pub on_return: Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Return {
    /// To a function of the same program, with nothing else to do.
    Plain,
    /// To the host, or to a function of another program.
    Outward,
    Loan(Loan),
}

/// Every value that no frame uses is `()`, so that nothing of one run can show in the next.
#[derive(Clone)]
pub(super) struct Stack {
    pub values: Vec<Value>,
    pub frames: Vec<Frame>,
    /// Those whose closures have been called.
    pub programs: Vec<Program>,
}

/// What the instructions of one frame can reach.
pub(super) struct Window<'a> {
    pub registers: &'a mut Registers,
    pub this: &'a mut Value,
    pub program: &'a Program,
}

impl Stack {
    pub fn borrow() -> Box<Self> {
        SPARE.take().unwrap_or_else(|| {
            Box::new(Self { values: vec![Value::Unit; 2 * WINDOW], frames: Vec::new(), programs: Vec::new() })
        })
    }

    pub fn give_back(mut self: Box<Self>) {
        self.programs.clear();
        if self.values.len() <= MAX_SPARE {
            SPARE.set(Some(self));
        }
    }

    /// The script's own.
    pub fn this(&mut self) -> &mut Value {
        &mut self.values[0]
    }

    /// Makes the first frame.
    #[inline]
    pub fn begin<'a>(&mut self, program: u32, function: &FunctionInfo, arguments: impl Iterator<Item = &'a Value>) {
        for (register, argument) in self.values[FIRST_BASE..].iter_mut().zip(arguments) {
            register.set(argument.clone());
        }
        let (position, base) = (function.entry, FIRST_BASE as u32);
        self.frames.push(Frame { position, base, this: 0, program, to: Register(0), on_return: Return::Outward });
    }

    /// Makes room for a frame at `base`.
    pub fn reserve(&mut self, base: usize) {
        if self.values.len() < base + WINDOW {
            self.values.resize(base + 2 * WINDOW, Value::Unit);
        }
    }

    #[inline]
    pub fn clear(&mut self, first: usize, count: usize) {
        Value::clear_all(&mut self.values[first..first + count]);
    }

    pub fn top(&self) -> Frame {
        self.frames[self.frames.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a run has a frame")
    }

    pub fn top_window<'a>(&'a mut self, program: &'a Program) -> Window<'a> {
        let frame = self.top();
        Window::new(&mut self.values, frame, program)
    }

    /// What [`Frame::program`] means, unless it is the program that the run began in.
    #[inline]
    pub fn foreign_program(&self, index: u32) -> Option<&Program> {
        self.programs.get((index as usize).checked_sub(1)?)
    }

    /// What [`Frame::program`] is to be for another program.
    pub fn program_index(&mut self, program: &Program) -> u32 {
        let known = self.programs.iter().position(|known| Arc::ptr_eq(&known.0, &program.0));
        1 + known.unwrap_or_else(|| {
            self.programs.push(program.clone());
            self.programs.len() - 1
        }) as u32
    }
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn new(values: &'a mut [Value], frame: Frame, program: &'a Program) -> Self {
        let (below, above) = values.split_at_mut(frame.base as usize);
        let registers = above.first_chunk_mut().expect("room is made before a frame is");
        Self { registers, this: &mut below[frame.this as usize], program }
    }
}
