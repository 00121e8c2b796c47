//! Runs compiled code.
//!
//! Frames are data, so recursion needs no native stack and a call can be suspended into a [`Task`]. A native function
//! never runs a script either: to call one, it suspends its caller and leaves the rest to the host.
//!
//! | Module | Does |
//! |---|---|
//! | `fast` | The loop, with the commonest cases of each instruction |
//! | `general` | All the cases of the instructions that stay in their frame |
//! | `places` | Reads and changes a value where it lies, such as `this.rows[y].name` |
//! | `natives` | Calls into Rust |
//! | `calls`, `loans` | Make frames, and give a method its `this` |
//! | `interruptions` | Steps in when the loop stops |
//! | `observe` | Runs one instruction at a time, for a debugger |
//! | This one | Begins a run, and leaves frames: by returning, failing or waiting |

mod calls;
mod fast;
mod general;
mod interruptions;
mod loans;
mod natives;
mod observe;
mod places;
mod stack;
mod task;

pub use observe::{CallFrame, Detail, Observation, Reached, set_listener};
pub use task::Task;

use stack::{Frame, Return, Stack};

use crate::{
    code::{Op, Register},
    error::{Error, ErrorKind, Failure},
    host::{Context, Host},
    limits::Meter,
    program::{FunctionId, Program},
    value::{Function, Map, Value},
};

/// The most callers that a failure lists.
const MAX_TRACE: usize = 100;

/// How a run ended, short of an error.
#[derive(Debug)]
pub enum Outcome {
    /// The function returned this.
    Finished(Value),
    /// A native function gave [`Suspend`](crate::Suspend).
    Suspended(Task),
}

impl Outcome {
    /// The result, for a caller that cannot wait.
    pub fn finished(self) -> Result<Value, Failure> {
        match self {
            Self::Finished(value) => Ok(value),
            Self::Suspended(task) => Err(Failure { error: ErrorKind::Suspend.into(), trace: task.trace(), site: 0 }),
        }
    }
}

/// What one run of a script has to work with.
pub struct Runner<'a> {
    /// Without one, a function that needs it fails.
    pub host: Option<&'a mut dyn Host>,
    /// Counts the run's steps and memory.
    pub meter: &'a mut Meter,
    /// The script's `this`.
    pub this: &'a mut Value,
}

impl Runner<'_> {
    /// Calls a function, with an argument for each of its parameters.
    pub fn call(self, program: &Program, function: FunctionId, arguments: &[Value]) -> Result<Outcome, Failure> {
        self.run(program, |run| {
            let info = &program.0.code.source.functions[function.0 as usize];
            run.stack.begin(0, info, arguments.iter().take(info.parameters.into()));
            Ok(())
        })
    }

    /// Calls a closure or a named function on behalf of `program`, with as many of the arguments as it takes.
    pub fn call_value(self, program: &Program, function: &Function, arguments: &[Value]) -> Result<Outcome, Failure> {
        self.run(program, |run| {
            let counts = (0..=arguments.len()).rev();
            let callee = calls::resolve(program, function, counts)
                .ok_or_else(|| calls::no_callee(program, function, arguments.len()))?;
            let home = callee.foreign.as_ref().map_or(0, |home| run.stack.program_index(home));
            let info = callee.info(program);
            let arguments = arguments.iter().take(info.parameters.into());
            run.stack.begin(home, info, arguments.chain(&function.data().captures));
            Ok(())
        })
    }

    /// Goes on with a task. The native function that suspended it gives `result`, or fails with it.
    pub fn resume(self, task: Task, result: Result<Value, Failure>) -> Result<Outcome, Failure> {
        let program = task.program().clone();
        self.run(&program, |run| {
            task.restore(run.stack);
            (1..run.stack.frames.len()).for_each(|frame| run.swap_loan(frame));
            let value = result?;
            run.in_top_frame(|machine| machine.finish_call(value));
            Ok(())
        })
    }

    fn run(self, program: &Program, begin: impl FnOnce(&mut Run) -> Result<(), Failure>) -> Result<Outcome, Failure> {
        let mut stack = Stack::borrow();
        std::mem::swap(stack.this(), self.this);
        let mut run = Run { stack: &mut stack, program, host: self.host, meter: self.meter };
        let outcome = begin(&mut run).or_else(|failure| run.unwind(failure)).and_then(|()| run.finish());
        std::mem::swap(stack.this(), self.this);
        stack.give_back();
        outcome
    }
}

/// One run, which may pass through the code of several programs by way of closures.
struct Run<'a> {
    stack: &'a mut Stack,
    /// The program that it began in.
    program: &'a Program,
    host: Option<&'a mut dyn Host>,
    meter: &'a mut Meter,
}

/// A run, while it is in the code of one program.
struct Machine<'a> {
    stack: &'a mut Stack,
    program: &'a Program,
    cx: Context<'a>,
}

/// Why a [`Machine`] has stopped.
enum Stop {
    /// The top frame may be another program's.
    FrameChanged,
    /// The top frame returns in a way that the fast loop does not handle, with the operands of [`Op::Return`].
    Returns(Register, u8),
}

impl Run<'_> {
    #[inline]
    fn in_frame<T>(&mut self, frame: usize, work: impl FnOnce(&mut Machine) -> T) -> T {
        let foreign = self.stack.foreign_program(self.stack.frames[frame].program).cloned();
        let program = foreign.as_ref().unwrap_or(self.program);
        let source = &program.0.code.source;
        let position = (self.stack.frames[frame].position as usize).saturating_sub(1);
        let cx = Context { host: self.host.as_deref_mut(), meter: *self.meter, source, position };
        let mut machine = Machine { stack: self.stack, program, cx };
        let result = work(&mut machine);
        *self.meter = machine.cx.meter;
        result
    }

    #[inline]
    fn in_top_frame<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.in_frame(self.stack.frames.len() - 1, work)
    }

    fn finish(&mut self) -> Result<Outcome, Failure> {
        loop {
            let stop = match Detail::current() {
                Detail::Nothing => self.in_top_frame(|machine| machine.run(&machine.program.0.code.ops)),
                _ => self.run_observed(),
            };
            let error = match stop {
                Ok(Stop::FrameChanged) => continue,
                Ok(Stop::Returns(from, registers)) => {
                    let value = self.stack.top_window(self.program).registers[from].take();
                    match self.leave_frame(registers.into()) {
                        Ok(()) if self.stack.frames.is_empty() => return Ok(Outcome::Finished(value)),
                        Ok(()) => {
                            self.in_top_frame(|machine| machine.finish_call(value));
                            continue;
                        }
                        Err(error) => error,
                    }
                }
                Err(error) if matches!(error.kind(), ErrorKind::Suspend) => {
                    return Ok(Outcome::Suspended(self.suspend()));
                }
                Err(error) => error,
            };
            self.unwind(error.into())?;
        }
    }

    /// Pops the top frame, gives back what it was lent, and clears so many of its registers.
    #[inline(always)]
    fn leave_frame(&mut self, registers: usize) -> Result<(), Error> {
        let Some(Frame { base, on_return, .. }) = self.stack.frames.pop() else { return Ok(()) };
        let result = match on_return {
            Return::Plain | Return::Outward => Ok(()),
            Return::Loan(loan) => self.end_loan(loan),
        };
        self.stack.clear(base as usize, registers);
        result
    }

    #[inline(never)]
    fn end_loan(&mut self, loan: loans::Loan) -> Result<(), Error> {
        self.in_top_frame(|machine| machine.end_loan(loan))
    }

    /// Leaves frames until one catches the failure.
    fn unwind(&mut self, mut failure: Failure) -> Result<(), Failure> {
        while !self.stack.frames.is_empty() {
            if self.in_top_frame(|machine| machine.catch(&mut failure)) {
                return Ok(());
            }
            // The first error is the one to tell of.
            _ = self.leave_frame(256);
        }
        Err(failure)
    }

    fn swap_loan(&mut self, frame: usize) {
        if self.stack.frames[frame].on_return == Return::Loan(loans::Loan::Moved) {
            self.in_frame(frame - 1, |machine| machine.swap_loan(frame));
        }
    }

    /// Other calls go on with the same `this` meanwhile, so whatever was moved out of it is put back first.
    fn suspend(&mut self) -> Task {
        (1..self.stack.frames.len()).rev().for_each(|frame| self.swap_loan(frame));
        let in_use = self.in_top_frame(|machine| machine.current_call().1.index());
        let task = Task::take(self.stack, self.program, in_use);
        self.meter.allocate(task.own_bytes());
        task
    }
}

impl Machine<'_> {
    /// The instruction that the machine's frame is in the middle of.
    fn current_op(&self) -> Op {
        self.program.0.code.ops[self.cx.position]
    }

    /// Where that call puts its result, and its base.
    fn current_call(&self) -> (Register, Register) {
        match self.current_op() {
            Op::Call { to, base, .. } | Op::CallSite { to, base, .. } | Op::CallValue { to, base, .. } => (to, base),
            other => unreachable!("{other:?} is no call"),
        }
    }

    fn finish_call(&mut self, result: Value) {
        let (to, _) = self.current_call();
        self.stack.top_window(self.program).registers[to].set(result);
    }

    /// Adds the top frame to a failure's trace, and tells whether the frame has caught it.
    fn catch(&mut self, failure: &mut Failure) -> bool {
        let code = &self.program.0.code;
        let position = self.cx.position;
        if let Some(location) = code.source.locate(position).filter(|_| failure.trace.len() < MAX_TRACE) {
            if failure.trace.is_empty() {
                failure.site = code.hash.wrapping_add(position as u64);
            }
            failure.trace.push(location);
        }
        self.cx.meter.spend(16);
        let handler = code.handlers.iter().find(|handler| handler.positions.contains(&(position as u32)));
        let Some(handler) = handler.filter(|_| failure.error.limit().is_none()) else { return false };
        // Any other error has looked for the nearest name, or at least put a message together.
        self.cx.meter.spend(if matches!(failure.error.kind(), ErrorKind::Thrown(_)) { 16 } else { 1000 });
        let registers = self.stack.top_window(self.program).registers;
        registers[handler.error.index()..].fill(Value::Unit);
        registers[handler.error] = caught_value(failure);
        self.stack.top_mut().position = handler.target;
        true
    }
}

/// What a `catch` gets, as in Rhai.
fn caught_value(failure: &Failure) -> Value {
    match failure.error.kind() {
        ErrorKind::Thrown(value) => value.clone(),
        ErrorKind::Native(message) => message.as_str().into(),
        _ => {
            let mut map = Map::from_iter([("message", failure.error.to_string().into())]);
            if let Some(place) = failure.trace.first() {
                map.insert("line", Value::Int(place.line as i64));
                map.insert("source", (*place.file).into());
            }
            map.into()
        }
    }
}
