//! The loop that runs instructions.
//!
//! Each arm has only the commonest cases, and ends in `continue`. Whatever falls out of the `match`, errors included,
//! is done from the start by `general`, so an arm must change nothing until it is sure.

use super::{
    Machine, Stop,
    general::{self, Flow},
    places::{field_of, peek, writable},
    stack::{Frame, Return, Stack, WINDOW, Window},
};
use crate::{
    code::{Calculation, Op, Test},
    error::Error,
    limits::{Limit, MAX_CALL_DEPTH},
    operations::{
        arithmetic::Operator,
        comparison::{Relation, relate_floats},
    },
    program::Program,
    value::{
        Census,
        Value::{self, Bool, Float, Int},
    },
};

/// Why the loop has handed over.
enum Exit {
    /// The instruction calls or returns in an unusual way.
    ChangesFrame,
    /// The instruction is done, and the meter needs attention.
    MeterIsDue,
}

/// `None` where [`general`] must decide.
#[inline(always)]
fn relate<B>(test: &Test<B>, a: &Value, b: &Value) -> Option<Relation> {
    let sameness =
        |is_same| test.comparison.is_equality().then_some(if is_same { Relation::Same } else { Relation::Different });
    match (a, b) {
        (Int(a), Int(b)) => Some(a.cmp(b).into()),
        (&Float(a), &Float(b)) => Some(relate_floats(a, b)),
        (&Float(a), &Int(b)) => Some(relate_floats(a, b as f64)),
        (Value::Text(a), Value::Text(b)) if a.heap_bytes() == 0 => sameness(a == b),
        (Value::Object(a), Value::Object(b)) => sameness(a == b),
        (a, Value::Unit) if !a.may_share() => sameness(a.is_unit()),
        _ => None,
    }
}

impl Machine<'_> {
    /// `ops` are the program's, or those that `observe` puts in their place.
    pub(super) fn run(&mut self, ops: &[Op]) -> Result<Stop, Error> {
        let program = self.stack.top().program;
        loop {
            match self.run_instructions(ops)? {
                Exit::MeterIsDue => self.attend_to_meter()?,
                Exit::ChangesFrame => {
                    if let Op::Return { from, registers } = self.current_op() {
                        return Ok(Stop::Returns(
                            self.stack.top_window(self.program).registers[from].take(),
                            registers,
                        ));
                    }
                    self.attend_to_meter()?;
                    self.call()?;
                    if self.stack.top().program != program {
                        return Ok(Stop::FrameChanged);
                    }
                }
            }
        }
    }

    fn attend_to_meter(&mut self) -> Result<(), Limit> {
        self.cx.meter.try_spend(0)?;
        if !self.cx.meter.is_due() {
            return Ok(());
        }
        let mut census = Census::default();
        self.stack.values.iter().chain(&self.program.0.globals).for_each(|value| census.add(value));
        if let Some(host) = &self.cx.host {
            host.count_memory(&mut census);
        }
        self.cx.meter.spend(census.bytes() / 256);
        self.cx.meter.counted(census.bytes())
    }

    fn run_instructions(&mut self, ops: &[Op]) -> Result<Exit, Error> {
        let Self { stack: Stack { values, frames, .. }, program, cx } = self;
        let program: &Program = program;
        let code = &*program.0.code;
        let constants = &code.constants[..];
        let room = values.len() - WINDOW;
        let mut steps_left = cx.meter.steps_left;
        'frames: loop {
            let depth = frames.len();
            let frame = frames[depth - 1];
            let Window { registers, this, .. } = Window::new(values, frame, program);
            let mut position = frame.position as usize;

            macro_rules! exit {
                ($result:expr) => {{
                    frames[depth - 1].position = position as u32;
                    cx.position = position - 1;
                    cx.meter.steps_left = steps_left;
                    return $result;
                }};
            }
            loop {
                // Every loop passes through a jump or a call, so only those look at the steps.
                macro_rules! jump_if {
                    ($condition:expr, $target:expr) => {{
                        if $condition {
                            if steps_left < 0 {
                                exit!(Err(Limit::Steps.into()));
                            }
                            position = $target as usize;
                        }
                        continue;
                    }};
                }
                macro_rules! set {
                    ($to:expr, $value:expr) => {{
                        let value = $value;
                        registers[$to].set(value);
                        continue;
                    }};
                }
                // A number is copied as its two words, which is quicker than cloning a whole value.
                macro_rules! copy {
                    ($to:expr, $from:expr) => {
                        match $from {
                            &Int(number) => set!($to, Int(number)),
                            &Float(number) => set!($to, Float(number)),
                            other => set!($to, other.clone()),
                        }
                    };
                }
                macro_rules! calculate {
                    ($operator:expr, $to:expr, $a:expr, $b:expr) => {
                        match (&registers[$a], $b) {
                            (&Int(a), &Int(b)) if let Some(result) = $operator.on_ints(a, b) => set!($to, Int(result)),
                            (&Float(a), &Float(b)) if let Some(result) = $operator.on_floats(a, b) => {
                                set!($to, Float(result))
                            }
                            (a, b) if let Some(result) = $operator.on_plain(a, b) => set!($to, result),
                            _ => {}
                        }
                    };
                }

                let op = &ops[position];
                position += 1;
                steps_left -= 1;
                match *op {
                    Op::Move { to, from } => copy!(to, &registers[from]),
                    Op::Load { to, constant } => copy!(to, &constants[constant as usize]),
                    Op::LoadInt { to, value } => set!(to, Int(value.into())),
                    Op::Clear { first, count } => {
                        (0..count).for_each(|index| registers[first.plus(index)].set(Value::Unit));
                        continue;
                    }

                    Op::Calculate(Calculation { operator, to, a, b }) => calculate!(operator, to, a, &registers[b]),
                    Op::Add(Calculation { to, a, b, .. }) => calculate!(Operator::Add, to, a, &registers[b]),
                    Op::Subtract(Calculation { to, a, b, .. }) => calculate!(Operator::Subtract, to, a, &registers[b]),
                    Op::Multiply(Calculation { to, a, b, .. }) => calculate!(Operator::Multiply, to, a, &registers[b]),
                    Op::Divide(Calculation { to, a, b, .. }) => calculate!(Operator::Divide, to, a, &registers[b]),
                    Op::AddConstant(Calculation { to, a, b, .. }) => {
                        calculate!(Operator::Add, to, a, &constants[b as usize])
                    }
                    Op::SubtractConstant(Calculation { to, a, b, .. }) => {
                        calculate!(Operator::Subtract, to, a, &constants[b as usize]);
                    }
                    Op::MultiplyConstant(Calculation { to, a, b, .. }) => {
                        calculate!(Operator::Multiply, to, a, &constants[b as usize]);
                    }
                    Op::DivideConstant(Calculation { to, a, b, .. }) => {
                        calculate!(Operator::Divide, to, a, &constants[b as usize]);
                    }
                    Op::RemainderConstant(Calculation { to, a, b, .. }) => {
                        calculate!(Operator::Remainder, to, a, &constants[b as usize]);
                    }

                    Op::Jump { target } => jump_if!(true, target),
                    Op::JumpIf { condition, when, target } => {
                        if let Bool(value) = registers[condition] {
                            jump_if!(value == when, target);
                        }
                    }
                    Op::JumpIfUnit { value, when, target } => jump_if!(registers[value].is_unit() == when, target),
                    Op::Compare { ref test, target } => {
                        if let Some(relation) = relate(test, &registers[test.a], &registers[test.b]) {
                            jump_if!(test.comparison.accepts(relation) == test.when, target);
                        }
                    }
                    Op::CompareConstant { ref test, target } => {
                        if let Some(relation) = relate(test, &registers[test.a], &constants[test.b as usize]) {
                            jump_if!(test.comparison.accepts(relation) == test.when, target);
                        }
                    }
                    Op::Next { state, target } => match (&registers[state], &registers[state.plus(1)]) {
                        (&Value::Range(start, end), &Int(done)) => {
                            let item = start.wrapping_add(done);
                            if item < end {
                                registers[state.plus(1)].set(Int(done + 1));
                                registers[state.plus(2)].set(Int(item));
                            }
                            jump_if!(item < end, target);
                        }
                        (Value::List(list), &Int(done)) => {
                            let Some(item) = list.get(done as usize).cloned() else { continue };
                            registers[state.plus(1)].set(Int(done + 1));
                            registers[state.plus(2)].set(item);
                            jump_if!(true, target);
                        }
                        _ => {}
                    },

                    Op::ReadItem { to, list, index, .. } => {
                        if let (Value::List(list), &Int(index)) = (&registers[list], &registers[index])
                            && let Ok(index) = usize::try_from(index)
                            && let Some(item) = list.get(index)
                        {
                            copy!(to, item);
                        }
                    }
                    Op::ReadField { to, owner, field, .. } => {
                        if let Some(value) = field_of(&registers[owner], &code.fields[field as usize]) {
                            copy!(to, value);
                        }
                    }
                    Op::ReadThisField { to, field, .. } => {
                        if let Some(value) = field_of(this, &code.fields[field as usize]) {
                            copy!(to, value);
                        }
                    }
                    Op::Read { to, place } => {
                        if let Some(value) = peek(&code.places[place as usize], registers, this, program) {
                            copy!(to, value);
                        }
                    }
                    Op::Write { place, from, takes } => {
                        let value = if takes { registers[from].take() } else { registers[from].clone() };
                        match writable(&code.places[place as usize], registers, this, code, cx.meter.epoch) {
                            Some((old, _)) => {
                                old.set(value);
                                continue;
                            }
                            None => registers[from].set(value),
                        }
                    }
                    Op::Update { place, operator, from } => {
                        if let Some((old, others)) =
                            writable(&code.places[place as usize], registers, this, code, cx.meter.epoch)
                            && let Some(new) = operator.on_plain(old, others.get(from))
                        {
                            old.set(new);
                            continue;
                        }
                    }

                    Op::Call { to, base, target } => {
                        let base = frame.base + u32::from(base.0);
                        if base as usize <= room && depth < MAX_CALL_DEPTH && steps_left >= 0 {
                            frames[depth - 1].position = position as u32;
                            frames.push(Frame { position: target, base, to, on_return: Return::Plain, ..frame });
                            continue 'frames;
                        }
                    }
                    Op::Return { from, registers: count } if frame.on_return == Return::Plain => {
                        let result = registers[from].take();
                        registers[..count.into()].iter_mut().for_each(|register| register.set(Value::Unit));
                        frames.pop();
                        values[frames[depth - 2].base as usize + frame.to.index()].set(result);
                        continue 'frames;
                    }
                    _ => {}
                }

                cx.meter.steps_left = steps_left;
                cx.position = position - 1;
                let flow = general::execute(op, &mut Window { registers, this, program }, cx);
                steps_left = cx.meter.steps_left;
                match flow {
                    Ok(Flow::Next) if cx.meter.is_due() => exit!(Ok(Exit::MeterIsDue)),
                    Ok(Flow::Next) => {}
                    Ok(Flow::Jump(target)) => jump_if!(true, target),
                    Ok(Flow::ChangesFrame) => exit!(Ok(Exit::ChangesFrame)),
                    Err(error) => exit!(Err(error)),
                }
            }
        }
    }
}
