//! Numbers and vectors for scripts. Everything here gives the same bits on every system.

use glam::DVec2;
use rhai::{Dynamic, Engine};

use super::{Answer, number, pair};

pub(super) fn register(engine: &mut Engine) {
    type Unary = fn(f64) -> f64;
    let unary: [(&str, Unary); 18] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
        ("sqrt", libm::sqrt),
        ("to_radians", f64::to_radians),
        ("to_degrees", f64::to_degrees),
    ];
    for (name, function) in unary {
        engine.register_fn(name, function).register_fn(name, move |x: i64| function(x as f64));
    }
    type Binary = fn(f64, f64) -> f64;
    let log: Binary = |x, base| libm::log(x) / libm::log(base);
    for (name, function) in [("atan", libm::atan2 as Binary), ("hypot", libm::hypot), ("pow", libm::pow), ("log", log)]
    {
        // Rhai prefers its own function of exact types to one that takes anything.
        engine.register_fn(name, function);
        engine
            .register_fn(name, move |a: Dynamic, b: Dynamic| -> Answer<f64> { Ok(function(number(&a)?, number(&b)?)) });
    }
    engine.register_fn("lerp", |a: Dynamic, b: Dynamic, t: Dynamic| -> Answer<f64> {
        let (a, b) = (number(&a)?, number(&b)?);
        Ok(a + (b - a) * number(&t)?.clamp(0.0, 1.0))
    });
    engine.register_fn("clamp", |x: Dynamic, low: Dynamic, high: Dynamic| -> Answer<f64> {
        Ok(number(&x)?.max(number(&low)?).min(number(&high)?))
    });
    register_vectors(engine);
}

fn register_vectors(engine: &mut Engine) {
    engine.register_type_with_name::<DVec2>("Vec2").register_fn("vec2", |x: Dynamic, y: Dynamic| pair(&x, &y));
    for (name, axis) in [("x", 0), ("y", 1)] {
        engine.register_get(name, move |vector: &mut DVec2| vector[axis]);
        engine.register_set(name, move |vector: &mut DVec2, value: Dynamic| {
            number(&value).map(|value| vector[axis] = value)
        });
    }
    engine
        .register_fn("+", |a: DVec2, b: DVec2| a + b)
        .register_fn("-", |a: DVec2, b: DVec2| a - b)
        .register_fn("-", |a: DVec2| -a)
        .register_fn("==", |a: DVec2, b: DVec2| a == b)
        .register_fn("!=", |a: DVec2, b: DVec2| a != b)
        .register_fn("*", |a: DVec2, b: Dynamic| number(&b).map(|b| a * b))
        .register_fn("*", |a: Dynamic, b: DVec2| number(&a).map(|a| a * b))
        .register_fn("/", |a: DVec2, b: Dynamic| number(&b).map(|b| a / b))
        .register_fn("length", DVec2::length)
        .register_fn("distance", DVec2::distance)
        .register_fn("dot", DVec2::dot)
        .register_fn("normalize", DVec2::normalize_or_zero)
        .register_fn("lerp", |a: DVec2, b: DVec2, t: Dynamic| number(&t).map(|t| a.lerp(b, t.clamp(0.0, 1.0))))
        .register_fn("to_string", |vector: DVec2| vector.to_string())
        .register_fn("to_debug", |vector: DVec2| vector.to_string());
}
