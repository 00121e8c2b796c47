//! Reading and changing a value where it lies, such as `this.rows[y].name`, without copying what is around it.

use std::borrow::Cow;

use super::{natives, stack::Window};
use crate::{
    code::{Accessor, Code, Field, Place, Register, Registers, Root},
    error::{Error, ErrorKind, Hint},
    host::Context,
    library::{Body, Changing},
    limits::Meter,
    operations::{arithmetic::Operator, indexing},
    program::Program,
    value::{Kinds, Map, Text, Value},
};

/// The most keys that are searched for the one that was meant.
const MAX_KEYS_SEARCHED: usize = 100;

/// What to do to the value in a place.
pub(super) enum Change<'a> {
    Assign(Value),
    Update(Operator, Register),
    /// Calls a native that changes its first argument, with the others in registers.
    Call {
        function: &'a Changing,
        first: Register,
        count: u8,
        result: &'a mut Value,
    },
    /// Exchanges it with another. Unlike an assignment, this does nothing to a property that cannot be set.
    Swap(&'a mut Value),
}

/// The registers other than the one that is being changed.
#[derive(Clone, Copy)]
pub(super) struct Others<'a> {
    before: &'a [Value],
    after: &'a [Value],
}

impl<'a> Others<'a> {
    #[inline(always)]
    fn all(registers: &'a Registers) -> Self {
        Self { before: registers, after: &[] }
    }

    #[inline(always)]
    fn from(self, first: Register) -> &'a [Value] {
        match first.index().checked_sub(self.before.len() + 1) {
            Some(index) => self.after.get(index..).unwrap_or_default(),
            None => &self.before[first.index()..],
        }
    }

    #[inline(always)]
    pub fn run(self, first: Register, count: u8) -> &'a [Value] {
        &self.from(first)[..count.into()]
    }

    #[inline(always)]
    pub fn get(self, register: Register) -> &'a Value {
        self.from(register).first().unwrap_or(&Value::Unit)
    }
}

#[inline(always)]
fn root_of<'a>(place: &Place, registers: &'a Registers, this: &'a Value, program: &'a Program) -> Option<&'a Value> {
    match place.root {
        Root::Register(register) => Some(&registers[register]),
        Root::This => Some(this),
        Root::Constant(index) => program.0.code.constants.get(index as usize),
        Root::Global(index) => program.0.globals.get(index as usize),
        Root::Variables => None,
    }
}

#[inline(always)]
fn root_mut<'a>(
    place: &Place,
    registers: &'a mut Registers,
    this: &'a mut Value,
) -> Option<(&'a mut Value, Others<'a>)> {
    match place.root {
        Root::Register(register) => {
            let (before, rest) = registers.split_at_mut(register.index());
            let (root, after) = rest.split_first_mut()?;
            Some((root, Others { before, after }))
        }
        Root::This => Some((this, Others::all(registers))),
        _ => None,
    }
}

/// The value of a map's field, if it has it.
#[inline(always)]
pub(super) fn field_of<'a>(owner: &'a Value, field: &Field) -> Option<&'a Value> {
    let Value::Map(map) = owner else { return None };
    map.slots().get(map.hinted_slot(&field.name, &field.hint)?)
}

/// The slot of a list or a map that a step plainly leads to.
#[inline(always)]
fn slot(owner: &Value, step: Accessor, others: Others, code: &Code) -> Option<usize> {
    match (owner, step) {
        (Value::Map(map), Accessor::Field(field)) => {
            let field = &code.fields[field as usize];
            map.hinted_slot(&field.name, &field.hint)
        }
        (Value::List(list), Accessor::Index(index)) if let Value::Int(index) = others.get(index) => {
            usize::try_from(*index).ok().filter(|index| *index < list.len())
        }
        (Value::Map(map), Accessor::Index(key)) if let Value::Text(key) = others.get(key) => {
            // Hashing a very long key is work that must be counted.
            if key.heap_bytes() < 256 { map.slot(key) } else { None }
        }
        _ => None,
    }
}

#[inline(always)]
fn inside<'a>(owner: &'a Value, step: Accessor, others: Others, code: &Code) -> Option<&'a Value> {
    let slot = slot(owner, step, others, code)?;
    match owner {
        Value::List(list) => list.get(slot),
        Value::Map(map) => map.slots().get(slot),
        _ => None,
    }
}

/// Follows a place for as long as it plainly leads through lists and maps. Gives the value there, and the steps left.
#[inline(always)]
pub(super) fn follow<'a, 'p>(
    place: &'p Place,
    registers: &'a Registers,
    this: &'a Value,
    program: &'a Program,
) -> Option<(&'a Value, &'p [Accessor])> {
    let mut value = root_of(place, registers, this, program)?;
    let mut steps = &place.steps[..];
    while let [step, rest @ ..] = steps
        && let Some(part) = inside(value, *step, Others::all(registers), &program.0.code)
    {
        (value, steps) = (part, rest);
    }
    Some((value, steps))
}

/// The value in a place that plainly leads through lists and maps all the way.
#[inline(always)]
pub(super) fn peek<'a>(
    place: &Place,
    registers: &'a Registers,
    this: &'a Value,
    program: &'a Program,
) -> Option<&'a Value> {
    follow(place, registers, this, program).and_then(|(value, steps)| steps.is_empty().then_some(value))
}

/// Like [`follow`], to change the value. `None` if something on the way must be copied first.
#[inline(always)]
pub(super) fn writable<'a, 'p>(
    place: &'p Place,
    registers: &'a mut Registers,
    this: &'a mut Value,
    code: &Code,
    meter: &mut Meter,
) -> Option<(&'a mut Value, &'p [Accessor], Others<'a>)> {
    let (mut value, others) = root_mut(place, registers, this)?;
    let mut steps = &place.steps[..];
    while let [step, rest @ ..] = steps
        && let Some(slot) = slot(value, *step, others, code)
    {
        value = match value {
            Value::List(list) => list.writable(meter)?.get_mut(slot)?,
            Value::Map(map) => map.writable(meter)?.get_mut(slot)?,
            _ => return None,
        };
        steps = rest;
    }
    Some((value, steps, others))
}

/// The value in any place.
#[inline(always)]
pub(super) fn read<'a>(place: &Place, window: &'a Window, cx: &mut Context) -> Result<Cow<'a, Value>, Error> {
    match peek(place, window.registers, window.this, window.program) {
        Some(value) => Ok(Cow::Borrowed(value)),
        None => read_step_by_step(place, window, cx).map(Cow::Owned),
    }
}

pub(super) fn read_step_by_step(place: &Place, window: &Window, cx: &mut Context) -> Result<Value, Error> {
    let mut walk = Walk { others: Others::all(window.registers), code: &window.program.0.code, cx };
    let (mut value, steps) = match root_of(place, window.registers, window.this, window.program) {
        Some(root) => (Cow::Borrowed(root), &place.steps[..]),
        None if place.root == Root::Variables => {
            let name = walk.key(place.steps[0])?;
            (Cow::Owned(walk.cx.any_host()?.variable(name)?), &place.steps[1..])
        }
        None => return Err(ErrorKind::ConstantNotReady { name: place.constant.clone().unwrap_or_default() }.into()),
    };
    for step in steps {
        value = match value {
            Cow::Borrowed(owner) if let Some(part) = inside(owner, *step, walk.others, walk.code) => {
                Cow::Borrowed(part)
            }
            owner => Cow::Owned(walk.get(&owner, *step)?),
        };
    }
    Ok(value.into_owned())
}

/// Changes the value in any place.
pub(super) fn change(place: &Place, window: &mut Window, change: Change, cx: &mut Context) -> Result<(), Error> {
    let code = &*window.program.0.code;
    if let Some(name) = &place.constant {
        return Err(ErrorKind::ConstantChanged { name: name.clone() }.into());
    }
    match root_mut(place, window.registers, window.this) {
        Some((root, others)) => Walk { others, code, cx }.change(root, &place.steps, change).map(drop),
        None => Walk { others: Others::all(window.registers), code, cx }.change_variable(&place.steps, change),
    }
}

/// What is needed to follow the steps of a place.
struct Walk<'a, 'b, 'c> {
    others: Others<'a>,
    code: &'a Code,
    cx: &'b mut Context<'c>,
}

impl<'a> Walk<'a, '_, '_> {
    fn key(&mut self, step: Accessor) -> Result<&'a Text, Error> {
        match step {
            Accessor::Field(field) => Ok(&self.code.fields[field as usize].name),
            Accessor::Index(index) => {
                indexing::key(self.others.get(index)).inspect(|key| self.cx.meter.spend(key.heap_bytes() / 64))
            }
        }
    }

    /// A copy of the part of a value that a step leads to.
    fn get(&mut self, owner: &Value, step: Accessor) -> Result<Value, Error> {
        let field = match step {
            Accessor::Index(index) => return indexing::get(owner, self.others.get(index), &mut self.cx.meter),
            Accessor::Field(field) => &self.code.fields[field as usize],
        };
        if let Value::Map(_) = owner {
            return Ok(field_of(owner, field).cloned().unwrap_or_default());
        }
        natives::get(field, owner, self.cx)
            .unwrap_or_else(|| Err(self.code.library.no_property(&field.name, owner.kind()).into()))
    }

    /// Sets a part that is no value of its own: a property, a character or a bit. Tells whether the owner has changed,
    /// which the handle of an object does not. Unless it `insists`, a property that cannot be set is left as it is.
    fn set(&mut self, owner: &mut Value, step: Accessor, new: Value, insists: bool) -> Result<bool, Error> {
        let field = match step {
            Accessor::Index(index) => {
                return indexing::set(owner, self.others.get(index), &new, &mut self.cx.meter).map(|()| true);
            }
            Accessor::Field(field) => &self.code.fields[field as usize],
        };
        let new = &[new];
        match field.setters.choose(owner, new).map(|(_, setter)| (setter, &setter.signature.body)) {
            Some((setter, Body::Reading(set))) => {
                setter.count_call(self.cx);
                set(self.cx, owner, new).map(|_| false)
            }
            Some((_, Body::Changing(set))) => set(self.cx, owner, new).map(|_| true),
            _ if field.setters.0.iter().any(|setter| setter.applies_to(owner.kind())) => {
                field.setters.refusal(owner, new).map_or(Ok(false), Err)
            }
            _ if insists => Err(self.code.library.no_property(&field.name, owner.kind()).into()),
            _ => Ok(false),
        }
    }

    /// Tells whether `value` itself may have changed.
    fn change(&mut self, value: &mut Value, steps: &[Accessor], change: Change) -> Result<bool, Error> {
        let [step, rest @ ..] = steps else {
            match change {
                Change::Assign(new) => *value = new,
                Change::Update(operator, from) => operator.apply(value, self.others.get(from), self.cx)?,
                Change::Call { function, first, count, result } => {
                    *result = function(self.cx, value, self.others.run(first, count))?;
                }
                Change::Swap(other) => std::mem::swap(value, other),
            }
            return Ok(true);
        };
        match (value, *step) {
            (Value::List(list), Accessor::Index(index)) => {
                let position = indexing::checked_position(self.others.get(index), list.len(), Kinds::LIST)?;
                let item = &mut list.write(&mut self.cx.meter)[position];
                self.change(item, rest, change)
            }
            (Value::Map(map), step) => self.change_entry(map, step, rest, change),
            (owner, step) => match change {
                Change::Assign(new) if rest.is_empty() => self.set(owner, step, new, true),
                change => {
                    let insists = rest.is_empty() && matches!(change, Change::Update(..));
                    let mut part = self.get(owner, step)?;
                    Ok(self.change(&mut part, rest, change)? && self.set(owner, step, part, insists)?)
                }
            },
        }
    }

    fn change_entry(
        &mut self,
        map: &mut Map,
        step: Accessor,
        rest: &[Accessor],
        change: Change,
    ) -> Result<bool, Error> {
        let key = self.key(step)?;
        let found = match step {
            Accessor::Field(field) => map.hinted_slot(key, &self.code.fields[field as usize].hint),
            Accessor::Index(_) => map.slot(key),
        };
        if let Some(slot) = found {
            let value = &mut map.write(&mut self.cx.meter)[slot];
            return self.change(value, rest, change);
        }
        let mut new = Value::Unit;
        match self.change(&mut new, rest, change) {
            Ok(_) => Ok(map.set(key, new, &mut self.cx.meter).map(|()| true)?),
            Err(error) if error.limit().is_some() => Err(error),
            Err(_) => {
                let hint = Hint::nearest(key, map.keys().iter().take(MAX_KEYS_SEARCHED).map(Text::as_str));
                Err(ErrorKind::NoField { name: key.clone(), hint }.into())
            }
        }
    }

    fn change_variable(&mut self, steps: &[Accessor], change: Change) -> Result<(), Error> {
        let name = self.key(steps[0])?;
        self.cx.meter.spend(8);
        let change = match change {
            Change::Assign(new) if steps.len() == 1 => return self.cx.any_host()?.set_variable(name, new),
            other => other,
        };
        let mut value = self.cx.any_host()?.variable(name)?;
        let is_released = value.may_share();
        if is_released {
            self.cx.any_host()?.release_variable(name);
        }
        let changed = self.change(&mut value, &steps[1..], change);
        if is_released || changed == Ok(true) {
            self.cx.any_host()?.set_variable(name, value)?;
        }
        changed.map(drop)
    }
}
