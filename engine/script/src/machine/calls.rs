//! Finds what a call means when only the values can tell, and makes its frame.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    Machine,
    general::{clear, name_function},
    loans::Loan,
    places,
    stack::{Frame, Return},
};
use crate::{
    code::{Op, Register, Registers, Root, Site},
    error::{Error, ErrorKind},
    library::{Body, Role},
    limits::{Limit, MAX_CALL_DEPTH},
    program::{Linked, Program},
    source_map::FunctionInfo,
    value::{Function, Kinds, Target, Text, Value},
};

/// The steps that a call counts for when its callee has to be searched.
const SEARCH_STEPS: usize = 6;

/// The function that a value stands for.
pub(super) struct Callee {
    /// Its program, unless that is the running one.
    pub foreign: Option<Program>,
    function: u32,
}

impl Callee {
    pub fn info<'a>(&'a self, running: &'a Program) -> &'a FunctionInfo {
        &self.foreign.as_ref().unwrap_or(running).0.code.source.functions[self.function as usize]
    }
}

/// The program and the file in which a function value is to be looked up. The program is `None` for the running one.
fn home(running: &Program, function: &Function) -> (Option<Program>, u32) {
    let data = function.data();
    let linked: &Linked = data.home.downcast_ref().expect("only the machine makes functions");
    let file = if let Target::Named { file } = data.target { file } else { 0 };
    if Arc::ptr_eq(&linked.code, &running.0.code) {
        return (None, file);
    }
    // A name means the function as it is now, also if the script has been reloaded since.
    let path = &linked.code.source.files[file as usize];
    match running.0.code.source.files.iter().position(|known| known == path) {
        Some(file) if function.name().is_some() => (None, file as u32),
        _ => (data.home.clone().downcast().ok().map(Program), file),
    }
}

/// The function that a value stands for, with the first of those numbers of parameters that it has.
pub(super) fn resolve(
    running: &Program,
    function: &Function,
    mut counts: impl Iterator<Item = usize>,
) -> Option<Callee> {
    let (foreign, file) = home(running, function);
    let source = &foreign.as_ref().unwrap_or(running).0.code.source;
    let name = &function.data().name;
    let function = counts.find_map(|count| match function.data().target {
        Target::Closure(index) => (usize::from(source.functions[index as usize].parameters) == count).then_some(index),
        Target::Named { .. } => source.find(file, name, count).or_else(|| source.find(0, name, count)),
    })?;
    Some(Callee { foreign, function })
}

/// Why a function value cannot be called with so many arguments.
pub(super) fn no_callee(running: &Program, function: &Function, given: usize) -> Error {
    let (foreign, file) = home(running, function);
    let code = &foreign.as_ref().unwrap_or(running).0.code;
    match function.data().target {
        Target::Closure(index) => {
            ErrorKind::ClosureArguments { given, takes: code.source.functions[index as usize].parameters.into() }.into()
        }
        Target::Named { .. } => {
            code.library.no_function(&function.data().name, given, Kinds::ANY, &code.forms[file as usize]).into()
        }
    }
}

/// The function that `map.name()` means if the map holds one under that name.
#[inline]
pub(super) fn held_function<'a>(site: &Site, receiver: &'a Value) -> Option<&'a Function> {
    let Value::Map(map) = receiver else { return None };
    if let Some(Value::Function(function)) = map.find(&site.name).filter(|_| site.is_method) {
        Some(function)
    } else {
        None
    }
}

/// The script's own function that `value.name()` means.
#[inline]
pub(super) fn own_method(site: &Site, receiver: &Value) -> Option<u32> {
    let fits = |this_type: &Option<Text>| this_type.as_ref().is_none_or(|name| *name == receiver.type_name());
    site.methods.iter().find(|(this_type, _)| fits(this_type)).map(|(_, function)| *function)
}

/// The variable and the function of `variable.name()`, if that plainly means the script's own function.
#[inline(always)]
pub(super) fn method_of_variable(site: &Site, base: Register, registers: &Registers) -> Option<(Register, u32)> {
    let ([(None, function)], Root::Register(variable)) = (&site.methods[..], site.first.root) else { return None };
    let is_variable = variable != base && site.first.steps.is_empty() && site.first.constant.is_none();
    let has_other_meaning = site.name == "call" || held_function(site, &registers[variable]).is_some();
    (is_variable && !has_other_meaning).then_some((variable, *function))
}

/// Gives a closure of the running program its captures, and tells where its code begins. `None` for any other value,
/// and unless its number of parameters is among `counts`.
#[inline(always)]
pub(super) fn enter_own_closure(
    function: Register,
    first: Register,
    counts: RangeInclusive<u8>,
    registers: &mut Registers,
    program: &Program,
) -> Option<u32> {
    let (below, arguments) = registers.split_at_mut(first.index());
    let Value::Function(function) = below.get(function.index())? else { return None };
    let data = function.data();
    let Target::Closure(index) = data.target else { return None };
    if !std::ptr::addr_eq(Arc::as_ptr(&data.home), Arc::as_ptr(&program.0)) {
        return None;
    }
    let info = &program.0.code.source.functions[index as usize];
    if !counts.contains(&info.parameters) {
        return None;
    }
    let after_parameters = arguments.get_mut(info.parameters.into()..)?.get_mut(..data.captures.len())?;
    for (register, captured) in after_parameters.iter_mut().zip(&data.captures) {
        register.set(captured.clone());
    }
    Some(info.entry)
}

/// What a new frame's `this` is: its index in the stack, and the loan that it rests on.
type This = (u32, Option<Loan>);

impl Machine<'_> {
    /// Runs the current instruction, which is a call.
    pub(super) fn call(&mut self) -> Result<(), Error> {
        if self.stack.frames.len() >= MAX_CALL_DEPTH {
            return Err(Limit::CallDepth.into());
        }
        self.cx.meter.spend(SEARCH_STEPS);
        let program = self.program;
        match self.current_op() {
            Op::Call { base, target, .. } => self.push_frame(None, target, base, self.callers_this()),
            Op::CallSite { base, site, .. } => self.call_site(&program.0.code.sites[site as usize], base)?,
            Op::CallValue { function, base, count, item, .. } => self.call_value(function, base, count, item)?,
            other => unreachable!("{other:?} is no call"),
        }
        Ok(())
    }

    fn callers_this(&self) -> This {
        (self.stack.top().this, None)
    }

    fn push_frame(&mut self, foreign: Option<&Program>, position: u32, base: Register, (this, loan): This) {
        let (caller, (to, _)) = (self.stack.top(), self.current_call());
        let program = foreign.map_or(caller.program, |program| self.stack.program_index(program));
        let on_return = loan.map_or(if foreign.is_some() { Return::Outward } else { Return::Plain }, Return::Loan);
        let base = caller.base + u32::from(base.0);
        self.stack.reserve(base as usize);
        self.stack.frames.push(Frame { position, base, this, program, to, on_return });
    }

    fn entry(&self, function: u32) -> u32 {
        self.cx.source.functions[function as usize].entry
    }

    /// Makes the frame of a function value whose arguments begin at `first`. A closure's captures follow them.
    fn enter(&mut self, callee: &Callee, function: &Function, first: Register, this: This) {
        let info = callee.info(self.program);
        self.push_frame(callee.foreign.as_ref(), info.entry, first, this);
        let after_parameters = self.stack.top().base as usize + usize::from(info.parameters);
        for (register, captured) in self.stack.values[after_parameters..].iter_mut().zip(&function.data().captures) {
            register.set(captured.clone());
        }
        self.cx.meter.spend(function.data().captures.len());
    }

    fn call_site(&mut self, site: &Site, base: Register) -> Result<(), Error> {
        let program = self.program;
        let place = &site.first;
        let window = self.stack.top_window(program);
        let receiver = places::read(place, &window, &mut self.cx)?.into_owned();
        let (first, count) = (base.plus(1), site.count);
        let rest = &mut window.registers[first.run(count)];

        let is_call = site.is_method && site.name == "call";
        if is_call && let Value::Function(function) = &receiver {
            window.registers[base] = Value::Unit;
            return self.call_function(function, first, count);
        }
        // `value.call(function, ...)` is as if the value held the function.
        let (held, count) = match rest {
            [Value::Function(function), ..] if is_call => {
                let function = function.clone();
                rest.rotate_left(1);
                (Some(function), count - 1)
            }
            _ => (held_function(site, &receiver).cloned(), count),
        };
        if let Some(function) = held {
            drop(receiver);
            let Some(callee) = resolve(program, &function, [count.into()].into_iter()) else {
                return Err(no_callee(program, &function, count.into()));
            };
            let this = self.bind_this(place, base)?;
            self.enter(&callee, &function, first, this);
        } else if let Some(function) = own_method(site, &receiver) {
            drop(receiver);
            let this = self.bind_this(place, base)?;
            self.push_frame(None, self.entry(function), first, this);
        } else if let Some((index, native)) = site.natives.choose(&receiver, rest)
            && let Some(function) = site.scripted[index]
        {
            let loan = if native.changes_first() {
                Some(self.lend_copy(place, base)?)
            } else {
                window.registers[base] = receiver;
                None
            };
            self.push_frame(None, self.entry(function), base, (self.callers_this().0, loan));
        } else if is_call {
            return Err(Error::expected(Kinds::FUNCTION, &receiver));
        } else {
            let refusal = site.natives.refusal(&receiver, rest);
            return Err(self.why_call_fails(site, &receiver, refusal));
        }
        Ok(())
    }

    /// Why a call means nothing. `refusal` is that of the natives that take as many arguments.
    fn why_call_fails(&self, site: &Site, first: &Value, refusal: Option<Error>) -> Error {
        let code = &self.program.0.code;
        let kind = first.kind();
        let is_for_its_kind = site.natives.0.iter().any(|native| native.applies_to(kind));
        let has_other_form = code.library.named(&site.name, Role::Function).any(|native| native.applies_to(kind));
        match refusal {
            _ if site.is_method && first.is_unit() && !is_for_its_kind => {
                ErrorKind::OnUnit { access: format!(".{}()", site.name) }.into()
            }
            Some(_) if site.is_method && !is_for_its_kind && !has_other_form => {
                code.library.no_method(&site.name, kind).into()
            }
            Some(refusal) if is_for_its_kind || !has_other_form => refusal,
            _ => {
                let own = &code.forms[self.cx.source.function_at(self.cx.position).file.unwrap_or(0) as usize];
                let given = usize::from(site.count) + usize::from(!site.is_method);
                code.library.no_function(&site.name, given, kind, own).into()
            }
        }
    }

    /// See [`Op::CallValue`].
    fn call_value(&mut self, function: Register, base: Register, count: u8, item: Option<u8>) -> Result<(), Error> {
        let program = self.program;
        let registers = self.stack.top_window(program).registers;
        let value = if function == base { registers[base].take() } else { registers[function].clone() };
        let value = match value {
            Value::Text(name) if item.is_some() => name_function(program, &name, &mut self.cx),
            other => other,
        };
        let Value::Function(function) = &value else { return Err(Error::expected(Kinds::FUNCTION, &value)) };
        let first = base.plus(1);
        let Some(item) = item else { return self.call_function(function, first, count) };
        let Some(callee) = resolve(program, function, item.into()..=count.into()) else {
            return self.call_native_named(function, first, count.min(item + 1));
        };
        let mut this = self.callers_this();
        if callee.info(program).parameters == item && item < count {
            let registers = self.stack.top_window(program).registers;
            registers[base] = registers[first.plus(item)].take();
            this = (self.stack.top().base + u32::from(base.0), Some(Loan::Temporary));
        }
        self.enter(&callee, function, first, this);
        Ok(())
    }

    /// Calls a function value with the caller's own `this`.
    fn call_function(&mut self, function: &Function, first: Register, count: u8) -> Result<(), Error> {
        match resolve(self.program, function, [count.into()].into_iter()) {
            Some(callee) => self.enter(&callee, function, first, self.callers_this()),
            None => self.call_native_named(function, first, count)?,
        }
        Ok(())
    }

    /// Calls the native that a function value names, as `Fn("abs")` does.
    fn call_native_named(&mut self, function: &Function, first: Register, count: u8) -> Result<(), Error> {
        self.cx.meter.spend(4 * SEARCH_STEPS);
        let natives = self.program.0.code.library.overloads(&function.data().name, Role::Function, count.into());
        let registers = self.stack.top_window(self.program).registers;
        let mut argument = if count > 0 { registers[first].take() } else { Value::Unit };
        let rest = &registers[first.plus(1).run(count.saturating_sub(1))];
        let native =
            natives.choose(&argument, rest).map(|(_, native)| native).inspect(|it| it.count_call(&mut self.cx));
        let result = match native.map(|native| &native.signature.body) {
            Some(Body::Reading(call)) => call(&mut self.cx, &argument, rest),
            Some(Body::Changing(call)) => call(&mut self.cx, &mut argument, rest),
            _ => {
                Err(natives.refusal(&argument, rest).unwrap_or_else(|| no_callee(self.program, function, count.into())))
            }
        };
        clear(registers, first, count);
        self.finish_call(result?);
        Ok(())
    }
}
