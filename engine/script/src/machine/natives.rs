//! Calls the functions and properties that are written in Rust.

use super::{
    calls,
    general::{Flow, clear},
    places::{self, Change, peek},
    stack::Window,
};
use crate::{
    code::{Field, Register, Site},
    error::Error,
    host::Context,
    library::{Body, Changing},
    value::Value,
};

/// Runs a call if it means a native that is written in Rust. Otherwise it is left to whoever makes frames.
#[inline(never)]
pub(super) fn call(
    site: &Site,
    to: Register,
    base: Register,
    window: &mut Window,
    cx: &mut Context,
) -> Result<Flow, Error> {
    let property;
    let first = match peek(&site.first, window.registers, window.this, window.program) {
        Some(first) => first,
        None => {
            property = places::read_step_by_step(&site.first, window, cx)?;
            if property.may_share() {
                return call_on_copy(site, to, base, property, window, cx);
            }
            &property
        }
    };
    let rest = &window.registers[base.plus(1).run(site.count)];
    let result = match choose_native(site, first, rest, cx) {
        Some(Body::Reading(function)) => function(cx, first, rest),
        Some(Body::Changing(function)) => change_first(site, &**function, base, window, cx),
        _ => return Ok(Flow::Calls),
    };
    finish(site, to, base, result, window)
}

/// The copy is let go of before its original is changed, which would otherwise have to be copied in full.
#[inline(never)]
fn call_on_copy(
    site: &Site,
    to: Register,
    base: Register,
    first: Value,
    window: &mut Window,
    cx: &mut Context,
) -> Result<Flow, Error> {
    let rest = &window.registers[base.plus(1).run(site.count)];
    let result = match choose_native(site, &first, rest, cx) {
        Some(Body::Reading(function)) => function(cx, &first, rest),
        Some(Body::Changing(function)) => {
            drop(first);
            change_first(site, &**function, base, window, cx)
        }
        _ => return Ok(Flow::Calls),
    };
    finish(site, to, base, result, window)
}

/// The code of the native that a call means, which is counted as called.
#[inline(always)]
fn choose_native<'a>(site: &'a Site, first: &Value, rest: &[Value], cx: &mut Context) -> Option<&'a Body> {
    if calls::own_method(site, first).is_some() || calls::held_function(site, first).is_some() {
        return None;
    }
    let (_, native) = site.natives.choose(first, rest)?;
    native.count_call(cx);
    Some(&native.signature.body)
}

#[inline(always)]
fn change_first(
    site: &Site,
    function: &Changing,
    base: Register,
    window: &mut Window,
    cx: &mut Context,
) -> Result<Value, Error> {
    let (first, count) = (base.plus(1), site.count);
    let code = &window.program.0.code;
    if site.first.constant.is_none()
        && let Some((value, [], others)) =
            places::writable(&site.first, window.registers, window.this, code, &mut cx.meter)
    {
        return function(cx, value, others.run(first, count));
    }
    let mut result = Value::Unit;
    places::change(&site.first, window, Change::Call { function, first, count, result: &mut result }, cx)?;
    Ok(result)
}

#[inline(always)]
fn finish(
    site: &Site,
    to: Register,
    base: Register,
    result: Result<Value, Error>,
    window: &mut Window,
) -> Result<Flow, Error> {
    clear(window.registers, base, site.count + 1);
    window.registers[to].set_fresh(result?);
    Ok(Flow::Next)
}

/// Reads a property of a value that is no map.
#[inline(always)]
pub(super) fn get(field: &Field, owner: &Value, cx: &mut Context) -> Option<Result<Value, Error>> {
    let (_, getter) = field.getters.choose(owner, &[])?;
    let Body::Reading(get) = &getter.signature.body else { return None };
    getter.count_call(cx);
    Some(get(cx, owner, &[]))
}

/// Runs `to = owner.field` for an object.
#[inline(never)]
pub(super) fn read_property(
    to: Register,
    owner: &Value,
    field: &Field,
    window: &mut Window,
    cx: &mut Context,
) -> Result<Flow, Error> {
    let unknown = || Err(window.program.0.code.library.no_property(&field.name, owner.kind()).into());
    let value = get(field, owner, cx).unwrap_or_else(unknown)?;
    window.registers[to].set_fresh(value);
    Ok(Flow::Next)
}
