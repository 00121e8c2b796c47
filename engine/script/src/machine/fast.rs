//! The loop that runs instructions.
//!
//! Each arm has only the commonest cases, and ends in `continue`. Whatever falls out of the `match`, errors included,
//! is done from the start by `general`, so an arm must change no value until it is sure.
//!
//! It is one function, with macros where others would call, so that its state stays in the processor's registers.
//! Each macro but `calculate`, `call` and `write` always leaves its arm; those three do so only if they succeed.

use std::hint::cold_path;

use super::{
    Machine,
    calls::{enter_own_closure, method_of_variable},
    general::{self, Flow},
    natives,
    places::{field_of, follow, writable},
    stack::{Frame, Return, Stack, WINDOW, Window},
};
use crate::{
    code::{Accessor, Calculation, Op, Register},
    error::Error,
    limits::{Limit, MAX_CALL_DEPTH},
    operations::arithmetic::{Operator, UnaryOperator},
    program::Program,
    value::Value::{self, Bool, Float, Int},
};

/// Why the loop has handed over.
pub(super) enum Exit {
    /// The instruction calls in an unusual way.
    Calls,
    /// It returns to the host, to another program or to a lender, with the operands of [`Op::Return`].
    Returns(Register, u8),
    /// The instruction is done, and the meter needs attention.
    MeterIsDue,
}

impl Machine<'_> {
    pub(super) fn run_instructions(&mut self, ops: &[Op]) -> Result<Exit, Error> {
        let Self { stack: Stack { values, frames, .. }, program, cx } = self;
        let program: &Program = program;
        let code = &*program.0.code;
        let constants = &code.constants[..];
        let room = values.len() - WINDOW;
        // A copy, so that the steps can stay in one of the processor's registers.
        let mut meter = cx.meter;
        'frames: loop {
            let depth = frames.len();
            let frame = frames[depth - 1];
            let Window { registers, this, .. } = Window::new(values, frame, program);
            let mut position = frame.position as usize;

            macro_rules! exit {
                ($result:expr) => {{
                    cold_path();
                    frames[depth - 1].position = position as u32;
                    cx.position = position - 1;
                    cx.meter = meter;
                    return $result;
                }};
            }
            loop {
                // Every loop passes through a jump or a call, so only those look at the steps.
                macro_rules! jump_if {
                    ($condition:expr, $target:expr) => {{
                        if $condition {
                            if meter.steps_left < 0 {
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
                            &Bool(value) => set!($to, Bool(value)),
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
                            (&Float(a), &Int(b)) if let Some(result) = $operator.on_floats(a, b as f64) => {
                                set!($to, Float(result))
                            }
                            (a, b) if let Some(result) = $operator.on_vectors(a, b) => set!($to, Value::Vector(result)),
                            (a, b) if let Some(result) = $operator.on_plain(a, b) => set!($to, result),
                            _ => {}
                        }
                    };
                }
                // Leaves the instruction to a function that takes the window and the context last.
                macro_rules! hand_over {
                    ($function:path, $($argument:expr),*) => {{
                        cold_path();
                        cx.meter = meter;
                        cx.position = position - 1;
                        let flow = $function($($argument,)* &mut Window { registers, this, program }, cx);
                        meter = cx.meter;
                        match flow {
                            Ok(Flow::Next) if meter.is_due() => exit!(Ok(Exit::MeterIsDue)),
                            Ok(Flow::Next) => continue,
                            Ok(Flow::Jump(target)) => jump_if!(true, target),
                            Ok(Flow::Calls) => exit!(Ok(Exit::Calls)),
                            Err(error) => exit!(Err(error)),
                        }
                    }};
                }
                // Makes a frame if there is room. `$entry` is only worked out then, and may refuse with `None`.
                macro_rules! call {
                    ($to:expr, $first:expr, $this:expr, $entry:expr) => {{
                        let base = frame.base + u32::from($first.0);
                        let has_room = base as usize <= room && depth < MAX_CALL_DEPTH && meter.steps_left >= 0;
                        if has_room && let Some(entry) = $entry {
                            frames[depth - 1].position = position as u32;
                            let on_return = Return::Plain;
                            frames.push(Frame { position: entry, base, this: $this, to: $to, on_return, ..frame });
                            continue 'frames;
                        }
                    }};
                }

                let op = &ops[position];
                position += 1;
                meter.steps_left -= 1;
                match *op {
                    Op::Move { to, from } => copy!(to, &registers[from]),
                    Op::Load { to, constant } => copy!(to, &constants[constant as usize]),
                    Op::LoadInt { to, value } => set!(to, Int(value.into())),
                    Op::Clear { first, count } => {
                        general::clear(registers, first, count);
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
                    Op::Unary { operator, to, from } => match (operator, &registers[from]) {
                        (UnaryOperator::Minus, &Float(number)) => set!(to, Float(-number)),
                        (UnaryOperator::Not, &Bool(value)) => set!(to, Bool(!value)),
                        _ => {}
                    },

                    Op::Jump { target } => jump_if!(true, target),
                    Op::JumpIf { condition, when, target } => {
                        if let Bool(value) = registers[condition] {
                            jump_if!(value == when, target);
                        }
                    }
                    Op::JumpIfUnit { value, when, target } => jump_if!(registers[value].is_unit() == when, target),
                    Op::JumpIfCase { value, constant, target } => {
                        match (&registers[value], &constants[constant as usize]) {
                            (Int(value), Int(case)) => jump_if!(value == case, target),
                            (Value::Text(value), Value::Text(case)) => jump_if!(value == case, target),
                            _ => {}
                        }
                    }
                    Op::Compare { ref test, target } => {
                        if let Some(relation) = test.comparison.relate_plain(&registers[test.a], &registers[test.b]) {
                            jump_if!(test.comparison.accepts(relation) == test.when, target);
                        }
                    }
                    Op::CompareConstant { ref test, target } => {
                        if let Some(relation) =
                            test.comparison.relate_plain(&registers[test.a], &constants[test.b as usize])
                        {
                            jump_if!(test.comparison.accepts(relation) == test.when, target);
                        }
                    }
                    Op::Next { state, target } => match (&registers[state], &registers[state.plus(1)]) {
                        (&Value::Range(start, end), &Int(done)) => {
                            let item = start.wrapping_add(done);
                            if item < end {
                                registers[state.plus(1)].set(Int(done.wrapping_add(1)));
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

                    Op::ReadItem { to, list, index, place } => {
                        if let (Value::List(list), &Int(index)) = (&registers[list], &registers[index])
                            && let Ok(index) = usize::try_from(index)
                            && let Some(item) = list.get(index)
                        {
                            copy!(to, item);
                        }
                        hand_over!(general::read, to, place)
                    }
                    Op::ReadField { to, owner, field, place } => {
                        let field = &code.fields[field as usize];
                        match &registers[owner] {
                            owner if let Some(value) = field_of(owner, field) => copy!(to, value),
                            Value::Vector(vector) if let Some(axis) = field.axis => set!(to, Float(axis.of(vector))),
                            &Value::Object(object) => hand_over!(natives::read_property, to, &object.into(), field),
                            _ => hand_over!(general::read, to, place),
                        }
                    }
                    Op::ReadThisField { to, field, place } => {
                        if let Some(value) = field_of(this, &code.fields[field as usize]) {
                            copy!(to, value);
                        }
                        hand_over!(general::read, to, place)
                    }
                    Op::Read { to, place } => {
                        match follow(&code.places[place as usize], registers, this, program) {
                            Some((value, [])) => copy!(to, value),
                            Some((Value::Vector(vector), &[Accessor::Field(field)]))
                                if let Some(axis) = code.fields[field as usize].axis =>
                            {
                                set!(to, Float(axis.of(vector)))
                            }
                            _ => {}
                        }
                        hand_over!(general::read, to, place)
                    }
                    Op::Write { place, from, moves } => {
                        let place = &code.places[place as usize];
                        // Taking the value comes first, as the place borrows all the registers.
                        macro_rules! write {
                            ($value:expr) => {{
                                let value = $value;
                                if let Some((old, [], _)) = writable(place, registers, this, code, &mut meter) {
                                    old.set(value);
                                    continue;
                                }
                                registers[from].set(value);
                            }};
                        }
                        match registers[from] {
                            Int(number) => write!(Int(number)),
                            Float(number) => write!(Float(number)),
                            _ => write!(if moves { registers[from].take() } else { registers[from].clone() }),
                        }
                    }
                    Op::Update { place, operator, from } => {
                        if let Some((old, [], others)) =
                            writable(&code.places[place as usize], registers, this, code, &mut meter)
                            && operator.update_plain(old, others.get(from))
                        {
                            continue;
                        }
                    }

                    Op::Call { to, base, target } => call!(to, base, frame.this, Some(target)),
                    Op::CallSite { to, base, site } => {
                        let site = &code.sites[site as usize];
                        if let Some((variable, function)) = method_of_variable(site, base, registers) {
                            let entry = code.source.functions[function as usize].entry;
                            call!(to, base.plus(1), frame.base + u32::from(variable.0), Some(entry));
                        }
                        hand_over!(natives::call, site, to, base)
                    }
                    Op::CallValue { to, function, base, count, item } if function != base => {
                        // To a closure that takes no more than `item` arguments, the next one is `this`.
                        let fewest = item.map_or(count, |item| count.min(item.saturating_add(1)));
                        let first = base.plus(1);
                        call!(
                            to,
                            first,
                            frame.this,
                            enter_own_closure(function, first, fewest..=count, registers, program)
                        );
                    }
                    Op::Return { from, registers: count } if frame.on_return == Return::Plain => {
                        macro_rules! give {
                            ($result:expr) => {{
                                let result = $result;
                                Value::clear_all(&mut registers[..count.into()]);
                                frames.pop();
                                values[frames[depth - 2].base as usize + frame.to.index()].set(result);
                                continue 'frames;
                            }};
                        }
                        match registers[from] {
                            Bool(value) => give!(Bool(value)),
                            Int(number) => give!(Int(number)),
                            Float(number) => give!(Float(number)),
                            _ => give!(registers[from].take()),
                        }
                    }
                    Op::Return { from, registers } => exit!(Ok(Exit::Returns(from, registers))),
                    _ => {}
                }
                hand_over!(general::execute, op)
            }
        }
    }
}
