//! The loop that runs instructions.
//!
//! Each arm has only the commonest cases, and ends in `continue`. Whatever falls out of the `match`, errors included,
//! is done from the start by `general`, so an arm must change nothing until it is sure.

use std::hint::cold_path;

use super::{
    Machine, Stop,
    calls::{enter_own_closure, held_function},
    general::{self, Flow},
    natives,
    places::{field_of, follow, writable},
    stack::{Frame, Return, Stack, WINDOW, Window},
};
use crate::{
    code::{Axis, Calculation, Op, Root, Step, Test},
    error::Error,
    limits::{Limit, MAX_CALL_DEPTH},
    operations::{
        arithmetic::{Operator, UnaryOperator},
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
    if let (Int(a), Int(b)) = (a, b) {
        return Some(Relation::between(a, b));
    }
    cold_path();
    let sameness =
        |is_same| test.comparison.is_equality().then_some(if is_same { Relation::Same } else { Relation::Different });
    match (a, b) {
        (&Float(a), &Float(b)) => Some(relate_floats(a, b)),
        (&Float(a), &Int(b)) => Some(relate_floats(a, b as f64)),
        (Value::Text(a), Value::Text(b)) if a.heap_bytes() == 0 => sameness(a == b),
        (Value::Object(a), Value::Object(b)) => sameness(a == b),
        (Bool(a), Bool(b)) => Some(a.cmp(b).into()),
        (Value::Char(a), Value::Char(b)) => Some(a.cmp(b).into()),
        (Int(_) | Float(_), Bool(_)) | (Bool(_), Int(_)) => Some(Relation::Different),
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
                            Ok(Flow::ChangesFrame) => exit!(Ok(Exit::ChangesFrame)),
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
                        match (&registers[owner], field.axis) {
                            (owner, _) if let Some(value) = field_of(owner, field) => copy!(to, value),
                            (Value::Vector(vector), Some(Axis::X)) => set!(to, Float(vector.x)),
                            (Value::Vector(vector), Some(Axis::Y)) => set!(to, Float(vector.y)),
                            (&Value::Object(object), _) => {
                                hand_over!(natives::read_property, to, &Value::Object(object), field)
                            }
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
                            Some((Value::Vector(vector), &[Step::Field(field)])) => {
                                match code.fields[field as usize].axis {
                                    Some(Axis::X) => set!(to, Float(vector.x)),
                                    Some(Axis::Y) => set!(to, Float(vector.y)),
                                    None => {}
                                }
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
                        if let [(None, function)] = site.methods[..]
                            && let Root::Register(variable) = site.first.root
                            && site.first.steps.is_empty()
                            && site.first.constant.is_none()
                            && variable != base
                            && held_function(site, &registers[variable]).is_none()
                            && site.name != "call"
                        {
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
                    Op::Return { .. } => exit!(Ok(Exit::ChangesFrame)),
                    _ => {}
                }
                hand_over!(general::execute, op)
            }
        }
    }
}
