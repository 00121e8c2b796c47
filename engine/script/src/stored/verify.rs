//! Checks all that the machine takes for granted of code, which the compiler's own always meets.
//!
//! The machine looks at the kind of every value that it uses, and counts steps at every jump and call. So it is enough
//! that each index is in its table, each run of registers in its frame, and that only jumps and calls lead backwards.

use crate::{
    code::{Accessor, Code, MAX_REGISTERS, Op, Place, Register, Root, Site},
    error::LoadError,
};

pub(super) fn verify(code: &Code) -> Result<(), LoadError> {
    LoadError::unless(functions_are_sound(code), "its functions do not match its code")?;
    LoadError::unless(code.places.iter().all(|place| place_is_sound(place, code)), "a variable leads nowhere")?;
    LoadError::unless(code.sites.iter().all(|site| site_is_sound(site, code)), "a call leads nowhere")?;
    LoadError::unless(code.ops.iter().all(|op| op_is_sound(op, code)), "an instruction has a wrong operand")?;
    let leads_forwards = code.handlers.iter().all(|handler| handler.target >= handler.positions.end);
    LoadError::unless(leads_forwards, "a catch comes before its try")?;
    LoadError::unless(stays_inside(code), "its code runs past its end")
}

fn is_in<T>(table: &[T], index: u32) -> bool {
    (index as usize) < table.len()
}

/// Whether so many registers from `first` on are in a frame.
fn fits(first: Register, count: usize) -> bool {
    first.index() + count <= MAX_REGISTERS
}

fn functions_are_sound(code: &Code) -> bool {
    let source = &code.source;
    !source.files.is_empty()
        && code.forms.len() == source.files.len()
        && source.lines.len() == code.ops.len()
        && source.functions.first().is_none_or(|first| first.entry == 0)
        && source.functions.is_sorted_by_key(|function| function.entry)
        && source.functions.iter().all(|function| function.file.is_none_or(|file| is_in(&source.files, file)))
        && code.global_functions.end as usize <= source.functions.len()
}

fn place_is_sound(place: &Place, code: &Code) -> bool {
    let root_is_sound = match place.root {
        Root::Register(_) | Root::This => true,
        Root::Constant(_) | Root::Global(_) => place.constant.is_some(),
        Root::Variables => !place.steps.is_empty(),
    };
    let step_is_sound = |step: &Accessor| match *step {
        Accessor::Field(field) => is_in(&code.fields, field),
        Accessor::Index(_) => true,
    };
    root_is_sound && place.steps.iter().all(step_is_sound)
}

fn site_is_sound(site: &Site, code: &Code) -> bool {
    let mut functions = site.scripted.iter().flatten().chain(site.methods.iter().map(|(_, function)| function));
    place_is_sound(&site.first, code) && functions.all(|function| is_in(&code.source.functions, *function))
}

fn op_is_sound(op: &Op, code: &Code) -> bool {
    match *op {
        Op::Move { .. } | Op::LoadInt { .. } | Op::Unary { .. } | Op::NameFunction { .. } | Op::Takes { .. } => true,
        Op::Calculate(_) | Op::Add(_) | Op::Subtract(_) | Op::Multiply(_) | Op::Divide(_) => true,
        Op::Jump { .. } | Op::JumpIf { .. } | Op::JumpIfUnit { .. } | Op::Compare { .. } | Op::Next { .. } => true,
        Op::Call { .. } | Op::Return { .. } | Op::Throw { .. } => true,

        Op::Load { constant, .. } | Op::JumpIfCase { constant, .. } => is_in(&code.constants, constant),
        Op::CompareConstant { test, .. } => is_in(&code.constants, test.b),
        Op::CalculateConstant(calculation)
        | Op::AddConstant(calculation)
        | Op::SubtractConstant(calculation)
        | Op::MultiplyConstant(calculation)
        | Op::DivideConstant(calculation)
        | Op::RemainderConstant(calculation) => is_in(&code.constants, calculation.b),

        Op::Read { place, .. } | Op::ReadItem { place, .. } | Op::Write { place, .. } | Op::Update { place, .. } => {
            is_in(&code.places, place)
        }
        Op::ReadField { field, place, .. } | Op::ReadThisField { field, place, .. } => {
            is_in(&code.fields, field) && is_in(&code.places, place)
        }

        Op::Clear { first, count } | Op::MakeList { first, count, .. } | Op::MakeText { first, count, .. } => {
            fits(first, count.into())
        }
        Op::MakeMap { first, constant, .. } => {
            let keys = code.constants.get(constant as usize).and_then(|keys| keys.as_map());
            keys.is_some_and(|keys| fits(first, keys.len()))
        }
        Op::MakeClosure { first, count, function, .. } => {
            fits(first, count.into()) && is_in(&code.source.functions, function)
        }

        Op::CallSite { base, site, .. } => code.sites.get(site as usize).is_some_and(|site| {
            // A callee's `this` must lie below its own registers.
            let first_is_below = !matches!(site.first.root, Root::Register(first) if first > base);
            base.index() > 0 && first_is_below && fits(base, 1 + usize::from(site.count))
        }),
        Op::CallValue { base, count, item, .. } => {
            fits(base, 1 + usize::from(count)) && item.is_none_or(|item| item <= count)
        }
        Op::Fail { error } => is_in(&code.errors, error),
    }
}

/// Whether every position that can be reached has an instruction.
fn stays_inside(code: &Code) -> bool {
    let entries = code.source.functions.iter().map(|function| function.entry);
    let mut pending: Vec<u32> = entries.chain(code.handlers.iter().map(|handler| handler.target)).collect();
    let mut is_reached = vec![false; code.ops.len()];
    while let Some(position) = pending.pop() {
        let Some(mut op) = code.ops.get(position as usize).copied() else { return false };
        if std::mem::replace(&mut is_reached[position as usize], true) {
            continue;
        }
        pending.extend(op.target_mut().copied());
        if !matches!(op, Op::Jump { .. } | Op::Return { .. } | Op::Throw { .. } | Op::Fail { .. }) {
            pending.push(position + 1);
        }
    }
    true
}
