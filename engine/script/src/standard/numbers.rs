//! Functions for numbers. Those of the platform differ in their last bit between systems, so these come from libm.

use std::f64::consts;

use glam::DVec2;

use super::Span;
use crate::{
    error::{Error, ErrorKind},
    host::Context,
    library::Library,
    operations::indexing::{bit_span, get_bits, set_bits},
    value::Value,
};

pub(super) fn declare(library: &mut Library) {
    library.section(
        "Numbers",
        "These accept integers as well as floats, and return exactly the same result on every system.",
    );
    declare_rounding(library);
    declare_curves(library);
    declare_conversions(library);
    declare_bits(library);
}

fn declare_rounding(library: &mut Library) {
    library
        .function("abs(x)", "Its absolute value, and its sign as −1, 0 or 1.", |x: i64| {
            x.checked_abs().ok_or(ErrorKind::Overflow)
        })
        .overload(f64::abs)
        .function("sign(x)", "", i64::signum)
        .overload(|x: f64| x.partial_cmp(&0.0).map(|order| order as i64).ok_or("NaN has no sign"))
        .function("min(a, b)", "The lesser or the greater of two numbers or texts.", |a: i64, b: i64| a.min(b))
        .overload(|a: f64, b: f64| if a <= b { a } else { b })
        .overload(|a: char, b: char| a.min(b))
        .overload(|a: &str, b: &str| a.min(b).to_owned())
        .function("max(a, b)", "", |a: i64, b: i64| a.max(b))
        .overload(|a: f64, b: f64| if a >= b { a } else { b })
        .overload(|a: char, b: char| a.max(b))
        .overload(|a: &str, b: &str| a.max(b).to_owned())
        .function("clamp(x, low, high)", "The nearest number in that range.", |x: i64, low: i64, high: i64| {
            x.max(low).min(high)
        })
        .overload(|x: f64, low: f64, high: f64| x.max(low).min(high))
        .function(
            "lerp(a, b, t)",
            "Between two numbers or vectors. `t` is clamped to 0 to 1.",
            |a: f64, b: f64, t: f64| a + (b - a) * t.clamp(0.0, 1.0),
        )
        .overload(|a: DVec2, b: DVec2, t: f64| a.lerp(b, t.clamp(0.0, 1.0)))
        .function(
            "move_towards(from, to, step)",
            "A number or vector at most `step` nearer to `to`.",
            |from: f64, to: f64, step: f64| to.min(from + step).max(from - step),
        )
        .overload(|from: DVec2, to: DVec2, step: f64| from.move_towards(to, step))
        .property("floor(x)", "Rounded down, up, to the nearest or towards zero, as a decimal.", f64::floor)
        .property("ceiling(x)", "", f64::ceil)
        .property("round(x)", "", f64::round)
        .property("int(x)", "", f64::trunc)
        .property("fraction(x)", "Its fractional part.", f64::fract)
        .property("x.is_zero()", "Tests.", |x: f64| x == 0.0)
        .property("x.is_even()", "", |x: i64| x % 2 == 0)
        .property("x.is_odd()", "", |x: i64| x % 2 != 0)
        .property("x.is_nan()", "", f64::is_nan)
        .property("x.is_finite()", "", f64::is_finite)
        .property("x.is_infinite()", "", f64::is_infinite);
}

fn declare_curves(library: &mut Library) {
    type Curve = fn(f64) -> f64;
    let curves: [(&str, &str, Curve); 18] = [
        ("sin", "In radians.", libm::sin),
        ("cos", "", libm::cos),
        ("tan", "", libm::tan),
        ("asin", "", libm::asin),
        ("acos", "", libm::acos),
        ("atan", "", libm::atan),
        ("sinh", "Their hyperbolic forms.", libm::sinh),
        ("cosh", "", libm::cosh),
        ("tanh", "", libm::tanh),
        ("asinh", "", libm::asinh),
        ("acosh", "", libm::acosh),
        ("atanh", "", libm::atanh),
        ("to_radians", "Converts an angle.", f64::to_radians),
        ("to_degrees", "", f64::to_degrees),
        ("sqrt", "Powers and logarithms. `log` is to base 10 unless told.", f64::sqrt),
        ("exp", "", libm::exp),
        ("ln", "", libm::log),
        ("log", "", libm::log10),
    ];
    for (name, doc, curve) in curves {
        library.function(&format!("{name}(x)"), doc, curve);
    }
    library
        .function("log(x, base)", "", |x: f64, base: f64| libm::log(x) / libm::log(base))
        .function("pow(x, power)", "", libm::pow)
        .function("atan(y, x)", "The angle, in radians, and the length of a vector.", libm::atan2)
        .function("hypot(x, y)", "", libm::hypot)
        .function("PI()", "Constants.", || consts::PI)
        .function("E()", "", || consts::E);
}

fn to_int(number: f64) -> Result<i64, Error> {
    Value::Float(number.trunc()).as_whole().ok_or_else(|| format!("{number:?} cannot be made a whole number").into())
}

fn parse_int(cx: &mut Context, text: &str, base: i64) -> Result<i64, String> {
    cx.meter.spend(text.len() / 4);
    let base = u32::try_from(base).ok().filter(|base| (2..=36).contains(base)).ok_or("expected a base from 2 to 36")?;
    i64::from_str_radix(text.trim(), base).map_err(|_| format!("\"{text:.40}\" is not a whole number"))
}

fn declare_conversions(library: &mut Library) {
    library
        .function("x.to_int()", "A whole number, towards zero, or a character's code; and a decimal.", |x: i64| x)
        .overload(to_int)
        .overload(|character: char| i64::from(u32::from(character)))
        .function("x.to_float()", "", |x: f64| x)
        .function("parse_int(text)", "The number that a text spells.", |cx: &mut Context, text: &str| {
            parse_int(cx, text, 10)
        })
        .function("parse_int(text, base)", "", parse_int)
        .function("parse_float(text)", "", |cx: &mut Context, text: &str| {
            cx.meter.spend(text.len() / 4);
            text.trim().parse::<f64>().map_err(|_| format!("\"{text:.40}\" is not a number"))
        })
        .function("x.to_hex()", "A whole number's digits in another base.", |x: i64| format!("{x:x}"))
        .function("x.to_octal()", "", |x: i64| format!("{x:o}"))
        .function("x.to_binary()", "", |x: i64| format!("{x:b}"));
}

fn read_bits(number: i64, start: i64, count: i64) -> Result<i64, Error> {
    Ok(get_bits(number, bit_span(start, count)?))
}

fn write_bits(_: &mut Context, number: &mut i64, start: i64, count: i64, new: i64) -> Result<(), Error> {
    set_bits(number, bit_span(start, count)?, new);
    Ok(())
}

fn list_bits(number: i64, start: i64, count: i64) -> Result<Vec<bool>, Error> {
    Ok(bit_span(start, count)?.map(|bit| number >> bit & 1 == 1).collect())
}

fn declare_bits(library: &mut Library) {
    library
        .function("x.get_bit(bit)", "The bits of a whole number, from the lowest.", |x: i64, bit: i64| {
            read_bits(x, bit, 1).map(|bit| bit == 1)
        })
        .function("x.get_bits(start, count)", "", read_bits)
        .function("x.get_bits(range)", "", |x: i64, span: Span| read_bits(x, span.0, span.1))
        .changing("x.set_bit(bit, on)", "Sets them.", |cx: &mut Context, x: &mut i64, bit: i64, on: bool| {
            write_bits(cx, x, bit, 1, on.into())
        })
        .changing("x.set_bits(start, count, value)", "", write_bits)
        .changing("x.set_bits(range, value)", "", |cx: &mut Context, x: &mut i64, span: Span, new: i64| {
            write_bits(cx, x, span.0, span.1, new)
        })
        .property("x.bits()", "A list of them.", |x: i64| list_bits(x, 0, i64::MAX))
        .function("x.bits(start)", "", |x: i64, start: i64| list_bits(x, start, i64::MAX))
        .overload(|x: i64, span: Span| list_bits(x, span.0, span.1))
        .function("x.bits(start, count)", "", list_bits);
}
