//! Every case of the instructions that stay within one frame.

use super::{
    calls,
    places::{self, Change},
    stack::Window,
};
use crate::{
    code::{Calculation, Op, Register, Registers, Test},
    error::{Error, ErrorKind},
    host::Context,
    operations::{comparison::matches_case, indexing},
    program::Program,
    value::{Function, FunctionData, Kinds, List, Target, Text, Value},
};

/// What comes after an instruction.
pub(super) enum Flow {
    Next,
    Jump(u32),
    /// The instruction has not been run, as it makes a frame.
    Calls,
}

fn jump_if(condition: bool, target: u32) -> Result<Flow, Error> {
    Ok(if condition { Flow::Jump(target) } else { Flow::Next })
}

#[cold]
#[inline(never)]
pub(super) fn execute(op: &Op, window: &mut Window, cx: &mut Context) -> Result<Flow, Error> {
    let program = window.program;
    let code = &*program.0.code;
    let registers = &mut *window.registers;
    let (to, value) = match *op {
        Op::Call { .. } | Op::CallValue { .. } => return Ok(Flow::Calls),
        Op::Takes { to, function, count } => {
            let takes = |function| calls::resolve(program, function, [count.into()].into_iter()).is_some();
            (to, matches!(&registers[function], Value::Function(function) if takes(function)).into())
        }

        Op::Calculate(it) | Op::Add(it) | Op::Subtract(it) | Op::Multiply(it) | Op::Divide(it) => {
            let b = registers[it.b].clone();
            return calculate(it, &b, registers, cx);
        }
        Op::CalculateConstant(it)
        | Op::AddConstant(it)
        | Op::SubtractConstant(it)
        | Op::MultiplyConstant(it)
        | Op::DivideConstant(it)
        | Op::RemainderConstant(it) => return calculate(it, &code.constants[it.b as usize], registers, cx),
        Op::Unary { operator, to, from } => (to, operator.apply(&registers[from])?),

        Op::JumpIf { condition, .. } => return Err(Error::expected(Kinds::BOOL, &registers[condition])),
        Op::JumpIfCase { value, constant, target } => {
            return jump_if(matches_case(&registers[value], &code.constants[constant as usize]), target);
        }
        Op::Compare { test, target } => {
            let holds = test.comparison.holds(&registers[test.a], &registers[test.b], &mut cx.meter)?;
            return finish_test(test, holds, registers, target);
        }
        Op::CompareConstant { test, target } => {
            let holds = test.comparison.holds(&registers[test.a], &code.constants[test.b as usize], &mut cx.meter)?;
            return finish_test(test, holds, registers, target);
        }
        Op::Next { state, target } => return jump_if(next(registers, state)?, target),

        Op::Write { place, from, moves } => {
            let value = if moves { registers[from].take() } else { registers[from].clone() };
            return places::change(&code.places[place as usize], window, Change::Assign(value), cx)
                .map(|()| Flow::Next);
        }
        Op::Update { place, operator, from } => {
            let change = Change::Update(operator, from);
            return places::change(&code.places[place as usize], window, change, cx).map(|()| Flow::Next);
        }

        Op::MakeList { to, first, count } => (to, List::counted(take(registers, first, count), &mut cx.meter)?.into()),
        Op::MakeMap { to, first, constant } => {
            let keys = code.constants[constant as usize].as_map().expect("the compiler gives a map");
            cx.meter.allocate(keys.heap_bytes());
            (to, keys.with_slots(take(registers, first, keys.len() as u8)).into())
        }
        Op::MakeText { to, first, count } => {
            let text = cx.join(&registers[first.run(count)], "")?;
            clear(registers, first, count);
            (to, text.into())
        }
        Op::MakeClosure { to, first, count, function } => {
            let name = code.source.functions[function as usize].name.clone();
            (to, make_function(program, name, Target::Closure(function), take(registers, first, count), cx))
        }
        Op::NameFunction { to, name } => (to, name_function(program, indexing::key(&registers[name])?, cx)),

        Op::Throw { from } => return Err(ErrorKind::Thrown(registers[from].clone()).into()),
        Op::Fail { error } => return Err(code.errors[error as usize].clone()),
        Op::Move { .. }
        | Op::Load { .. }
        | Op::LoadInt { .. }
        | Op::Clear { .. }
        | Op::CallSite { .. }
        | Op::Read { .. }
        | Op::ReadItem { .. }
        | Op::ReadField { .. }
        | Op::ReadThisField { .. }
        | Op::Return { .. }
        | Op::Jump { .. }
        | Op::JumpIfUnit { .. } => {
            unreachable!("the loop has every case of {op:?}")
        }
    };
    window.registers[to].set(value);
    Ok(Flow::Next)
}

/// Every case of the instructions that read a place.
#[cold]
#[inline(never)]
pub(super) fn read(to: Register, place: u32, window: &mut Window, cx: &mut Context) -> Result<Flow, Error> {
    let value = places::read(&window.program.0.code.places[place as usize], window, cx)?.into_owned();
    window.registers[to].set_fresh(value);
    Ok(Flow::Next)
}

fn take(registers: &mut Registers, first: Register, count: u8) -> Vec<Value> {
    registers[first.run(count)].iter_mut().map(Value::take).collect()
}

#[inline(always)]
pub(super) fn clear(registers: &mut Registers, first: Register, count: u8) {
    Value::clear_all(&mut registers[first.run(count)]);
}

fn calculate<B>(it: Calculation<B>, b: &Value, registers: &mut Registers, cx: &mut Context) -> Result<Flow, Error> {
    if it.to == it.a {
        it.operator.apply(&mut registers[it.a], b, cx)?;
    } else {
        let mut result = registers[it.a].clone();
        it.operator.apply(&mut result, b, cx)?;
        registers[it.to] = result;
    }
    Ok(Flow::Next)
}

fn finish_test<B>(test: Test<B>, holds: bool, registers: &mut Registers, target: u32) -> Result<Flow, Error> {
    if test.clears_a {
        registers[test.a] = Value::Unit;
    }
    jump_if(holds == test.when, target)
}

/// Moves a `for` on, over what the loop has no case for. Tells whether there was another item.
fn next(registers: &mut Registers, state: Register) -> Result<bool, Error> {
    let done = registers[state.plus(1)].as_whole().unwrap_or_default();
    let found = match &registers[state] {
        Value::RangeInclusive(start, end) => {
            start.checked_add(done).filter(|item| item <= end).map(|item| (item.into(), 1))
        }
        Value::Text(text) => {
            text.get(done as usize..).and_then(|rest| rest.chars().next()).map(|it| (it.into(), it.len_utf8() as i64))
        }
        other => return Err(Error::expected(Kinds::LIST | Kinds::RANGE | Kinds::TEXT, other)),
    };
    let Some((item, step)) = found else { return Ok(false) };
    registers[state.plus(1)] = Value::Int(done.wrapping_add(step));
    registers[state.plus(2)] = item;
    Ok(true)
}

fn make_function(program: &Program, name: Text, target: Target, captures: Vec<Value>, cx: &mut Context) -> Value {
    let function =
        Function::new(FunctionData { name, target, captures, home: program.0.clone(), home_hash: program.hash() });
    cx.meter.allocate(function.heap_bytes());
    function.into()
}

pub(super) fn name_function(program: &Program, name: &Text, cx: &mut Context) -> Value {
    let file = cx.source.function_at(cx.position).file.unwrap_or(0);
    make_function(program, name.clone(), Target::Named { file }, Vec::new(), cx)
}
