//! Runs code one instruction at a time, and shows the host each line that it reaches.
//!
//! The loop has no check for this. It is given instructions that are all traps but the one that is due, so the code
//! that is observed is the very code that plays, with the same positions and the same count of steps.

use std::cell::Cell;

use super::{
    Run, Stop,
    loans::Loan,
    stack::{Return, Stack},
};
use crate::{
    code::{Op, Register},
    error::{Error, ErrorKind, Location},
    host::Host,
    limits::Meter,
    program::Program,
    value::{Text, Value},
};

/// Any instruction would do that leaves the loop and changes nothing.
const TRAP: Op = Op::Throw { from: Register(0) };

thread_local! {
    static DETAIL: Cell<Detail> = const { Cell::new(Detail::Nothing) };
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
    /// Kept only to spare the next run the filling.
    static TRAPS: Cell<Vec<Op>> = const { Cell::new(Vec::new()) };
}

/// Is shown what a run with a host has reached.
type Listener = fn(&dyn Host, &Observation);

/// Says who is shown the runs on this thread, while a [`Detail`] asks for that.
pub fn set_listener(listener: fn(&dyn Host, &Observation)) {
    LISTENER.set(Some(listener));
}

/// How much the [listener](set_listener) is shown of the runs on this thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// As in play.
    Nothing,
    /// Only [`Reached::Wait`] and [`Reached::Failure`]. Code runs at its full speed.
    Endings,
    /// Every line too.
    Lines,
}

impl Detail {
    /// The detail that is in force.
    #[inline]
    pub fn current() -> Self {
        DETAIL.get()
    }

    /// Puts it in force, from the next instruction on, and gives the one before.
    pub fn apply(self) -> Self {
        DETAIL.replace(self)
    }
}

/// What a run has come to.
#[derive(Clone, Copy, Debug)]
pub enum Reached<'a> {
    /// A line that is about to run.
    Line,
    /// The rest of a line, as after a call, a wait or a loop's body.
    RestOfLine,
    /// A native function that suspends it.
    Wait,
    /// An error that nothing in this run catches. The frames are still as they were.
    Failure(&'a Error),
}

/// A run that stands still, to be looked at.
pub struct Observation<'a> {
    /// Why.
    pub reached: Reached<'a>,
    stack: &'a Stack,
    program: &'a Program,
}

/// One call of a function, with copies of its values.
#[derive(Clone, Debug)]
pub struct CallFrame {
    /// The line that it is at.
    pub location: Location,
    /// 1 for the function that the run began in.
    pub depth: usize,
    /// The variables that can be used there, in the order of their declaration.
    pub locals: Vec<(Text, Value)>,
    /// What `this` means there.
    pub this: Value,
    /// Whether that is the script's own, and not the value before a method's dot.
    pub has_script_this: bool,
}

impl Observation<'_> {
    /// How many calls are under way.
    pub fn depth(&self) -> usize {
        self.stack.frames.len()
    }

    /// The line, which for a function of the library's is that of its caller.
    pub fn location(&self) -> Option<Location> {
        (1..=self.depth()).rev().find_map(|depth| self.location_at(depth))
    }

    /// The line that the call at a depth is at, unless it is the library's.
    pub fn location_at(&self, depth: usize) -> Option<Location> {
        let (program, position) = self.place(depth)?;
        let source = &program.0.code.source;
        let location = source.locate(position)?;
        // A statement of several lines begins with whichever part is worked out first.
        let is_at_line = depth == self.depth() && matches!(self.reached, Reached::Line);
        let statement = source.statement_at(position).filter(|_| is_at_line);
        Some(Location { line: statement.map_or(location.line, |statement| statement.line as usize), ..location })
    }

    /// Whether the innermost call is at its very beginning.
    pub fn begins_call(&self) -> bool {
        matches!(self.reached, Reached::Line)
            && self
                .place(self.depth())
                .is_some_and(|(program, position)| program.0.code.source.function_at(position).entry == position as u32)
    }

    /// The call at a depth, unless it is the library's.
    pub fn frame(&self, depth: usize) -> Option<CallFrame> {
        let (location, (program, position)) = (self.location_at(depth)?, self.place(depth)?);
        let (frame, values) = (self.stack.frames[depth - 1], &self.stack.values);
        let variables = program.0.code.source.statement_at(position).into_iter().flat_map(|it| &it.variables);
        let locals = variables
            .map(|(name, register)| (name.clone(), values[frame.base as usize + usize::from(*register)].clone()));
        let this = if frame.this == 0 { self.script_this() } else { values[frame.this as usize].clone() };
        Some(CallFrame { location, depth, locals: locals.collect(), this, has_script_this: frame.this == 0 })
    }

    /// The calls under way, from the innermost.
    pub fn frames(&self) -> impl Iterator<Item = CallFrame> {
        (1..=self.depth()).rev().filter_map(|depth| self.frame(depth))
    }

    /// The script's `this`, with any part that has been lent to a function back in its place.
    pub fn script_this(&self) -> Value {
        if self.stack.frames.iter().all(|frame| frame.on_return != Return::Loan(Loan::Moved)) {
            return self.stack.values[0].clone();
        }
        let mut stack = self.stack.clone();
        let mut run = Run { stack: &mut stack, program: self.program, host: None, meter: &mut Meter::default() };
        (1..self.depth()).rev().for_each(|frame| run.swap_loan(frame));
        stack.this().take()
    }

    /// The program of the call at a depth, and the instruction that it is about to run or is in the middle of.
    fn place(&self, depth: usize) -> Option<(&Program, usize)> {
        let frame = self.stack.frames.get(depth.checked_sub(1)?)?;
        let is_ahead = depth == self.depth() && matches!(self.reached, Reached::Line | Reached::RestOfLine);
        let program = self.stack.foreign_program(frame.program).unwrap_or(self.program);
        Some((program, frame.position as usize - usize::from(!is_ahead)))
    }

    fn is_caught(&self, error: &Error) -> bool {
        let has_handler = |(program, position): (&Program, usize)| {
            program.0.code.handlers.iter().any(|handler| handler.positions.contains(&(position as u32)))
        };
        error.limit().is_none() && (1..=self.depth()).filter_map(|depth| self.place(depth)).any(has_handler)
    }
}

impl Run<'_> {
    /// Runs the top frame as [`Machine::run`](super::Machine::run) does, and shows the host what it reaches.
    #[cold]
    #[inline(never)]
    pub(super) fn run_observed(&mut self) -> Result<Stop, Error> {
        let mut traps = TRAPS.take();
        let stop = self.run_by_instructions(&mut traps);
        TRAPS.set(traps);
        match &stop {
            Err(error) if matches!(error.kind(), ErrorKind::Suspend) => self.show(Reached::Wait),
            Err(error) => self.show(Reached::Failure(error)),
            Ok(_) => {}
        }
        stop
    }

    fn run_by_instructions(&mut self, traps: &mut Vec<Op>) -> Result<Stop, Error> {
        let program = self.stack.foreign_program(self.stack.top().program).unwrap_or(self.program).clone();
        let code = &program.0.code;
        traps.resize(traps.len().max(code.ops.len()), TRAP);
        let mut last_statement = None;
        while Detail::current() == Detail::Lines {
            let position = self.stack.top().position as usize;
            if let Some(statement) = code.source.statement_at(position) {
                let is_first = statement.positions.start == position as u32;
                let has_moved = last_statement.replace(&statement.positions) != Some(&statement.positions);
                if is_first && statement.begins_line {
                    self.show(Reached::Line);
                } else if has_moved {
                    self.show(Reached::RestOfLine);
                }
            }
            if let Some(stop) = self.run_one(position, traps) {
                return stop;
            }
        }
        self.in_top_frame(|machine| machine.run(&code.ops))
    }

    /// Runs the instruction at a position. Gives nothing if the run simply goes on with the next.
    fn run_one(&mut self, position: usize, traps: &mut [Op]) -> Option<Result<Stop, Error>> {
        self.in_top_frame(|machine| {
            let op = machine.program.0.code.ops[position];
            // In a recursive function the loop could return to this same instruction, and meet no trap.
            if let Op::Return { from, registers } = op {
                machine.cx.meter.spend(1);
                return Some(Ok(Stop::Returns(from, registers)));
            }
            traps[position] = op;
            let stop = machine.run(traps);
            traps[position] = TRAP;
            if stop.is_ok() || machine.cx.position == position {
                return Some(stop);
            }
            machine.stack.top_mut().position = machine.cx.position as u32;
            machine.cx.meter.steps_left += 1;
            None
        })
    }

    fn show(&self, reached: Reached) {
        let observation = Observation { reached, stack: self.stack, program: self.program };
        let is_caught = matches!(reached, Reached::Failure(error) if observation.is_caught(error));
        if let (Some(listener), Some(host), false) = (LISTENER.get(), self.host.as_deref(), is_caught) {
            listener(host, &observation);
        }
    }
}
