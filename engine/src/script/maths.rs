//! Numbers, vectors and chance for scripts. Everything here gives the same bits on every system.

use glam::DVec2;
use rhai::{Array, Dynamic};

use super::{Answer, Api, lending::with_world, number, pair};
use crate::math::rotate;

pub(super) fn register(api: &mut Api) {
    register_numbers(api);
    register_vectors(api);
    register_chance(api);
}

fn register_numbers(api: &mut Api) {
    api.section("Numbers", "These take whole numbers for decimals, and give the same bits on every system. Rhai's own functions for numbers, strings, arrays and maps are there too.");
    type Unary = fn(f64) -> f64;
    let unary: [(&str, &str, Unary); 18] = [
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
        ("sqrt", "Powers and logarithms. `log` is to base 10 unless told.", libm::sqrt),
        ("exp", "", libm::exp),
        ("ln", "", libm::log),
        ("log", "", libm::log10),
    ];
    for (name, doc, function) in unary {
        api.function(&format!("{name}(x)"), doc, function).overload(move |x: i64| function(x as f64));
    }
    type Binary = fn(f64, f64) -> f64;
    let binary: [(&str, &str, Binary); 4] = [
        ("log(x, base)", "", |x, base| libm::log(x) / libm::log(base)),
        ("pow(x, power)", "", libm::pow),
        ("atan(y, x)", "The angle, in radians, and the length of a vector.", libm::atan2),
        ("hypot(x, y)", "", libm::hypot),
    ];
    for (form, doc, function) in binary {
        // Rhai prefers its own function of exact types to one that takes anything.
        api.function(form, doc, function)
            .overload(move |a: Dynamic, b: Dynamic| pair(&a, &b).map(|it| function(it.x, it.y)));
    }
    api.function(
        "clamp(x, low, high)",
        "The nearest number in that range.",
        |x: Dynamic, low: Dynamic, high: Dynamic| -> Answer<f64> {
            Ok(number(&x)?.max(number(&low)?).min(number(&high)?))
        },
    )
    .overload(|x: i64, low: i64, high: i64| x.max(low).min(high))
    .function(
        "lerp(a, b, t)",
        "Between two numbers or vectors. `t` is clamped to 0 to 1.",
        |a: Dynamic, b: Dynamic, t: Dynamic| -> Answer<f64> {
            let (a, b) = (number(&a)?, number(&b)?);
            Ok(a + (b - a) * number(&t)?.clamp(0.0, 1.0))
        },
    )
    .overload(|a: DVec2, b: DVec2, t: Dynamic| number(&t).map(|t| a.lerp(b, t.clamp(0.0, 1.0))))
    .function(
        "move_towards(from, to, step)",
        "A number or vector at most `step` nearer to `to`.",
        |from: Dynamic, to: Dynamic, step: Dynamic| -> Answer<f64> {
            let (from, step) = (number(&from)?, number(&step)?);
            Ok(number(&to)?.min(from + step).max(from - step))
        },
    )
    .overload(|from: DVec2, to: DVec2, step: Dynamic| number(&step).map(|step| from.move_towards(to, step)));
}

fn register_vectors(api: &mut Api) {
    let engine = api.engine.register_type_with_name::<DVec2>("Vec2");
    engine
        .register_fn("to_string", |vector: DVec2| vector.to_string())
        .register_fn("to_debug", |vector: DVec2| vector.to_string());
    api.section("Vectors", "")
        .function("vec2(x, y)", "A vector, and its parts.", |x: Dynamic, y: Dynamic| pair(&x, &y))
        .overload(DVec2::new);
    for (axis, form) in ["v.x", "v.y"].into_iter().enumerate() {
        api.getter(form, "", move |vector: &mut DVec2| vector[axis])
            .setter(move |vector: &mut DVec2, value: Dynamic| number(&value).map(|value| vector[axis] = value));
    }
    api.function("v + w", "Arithmetic and comparison.", |a: DVec2, b: DVec2| a + b)
        .function("v - w", "", |a: DVec2, b: DVec2| a - b)
        .function("-v", "", |a: DVec2| -a)
        .function("v * number", "", |a: DVec2, b: Dynamic| number(&b).map(|b| a * b))
        .overload(|a: Dynamic, b: DVec2| number(&a).map(|a| a * b))
        .function("v / number", "", |a: DVec2, b: Dynamic| number(&b).map(|b| a / b))
        .function("v == w", "", |a: DVec2, b: DVec2| a == b)
        .function("v != w", "", |a: DVec2, b: DVec2| a != b)
        .function("v.length()", "Measures.", DVec2::length)
        .function("v.distance(w)", "", DVec2::distance)
        .function("v.dot(w)", "", DVec2::dot)
        .function("v.normalize()", "Of length 1, or zero for zero.", DVec2::normalize_or_zero)
        .function("v.angle()", "In degrees, clockwise from the right.", |v: DVec2| libm::atan2(v.y, v.x).to_degrees())
        .function("v.rotated(degrees)", "", |v: DVec2, degrees: Dynamic| {
            number(&degrees).map(|degrees| rotate(v, degrees))
        });
}

fn register_chance(api: &mut Api) {
    let random = || with_world(|world| Ok(world.random()));
    api.section(
        "Chance",
        "The sequence is part of the world, so it rewinds and replays, and every run begins with the same one.",
    )
    .function("random()", "A decimal from 0 up to 1, or from `low` up to `high`.", random)
    .function("random(low, high)", "", move |low: Dynamic, high: Dynamic| -> Answer<f64> {
        Ok(number(&low)? + (number(&high)? - number(&low)?) * random()?)
    })
    .function(
        "random_int(low, high)",
        "A whole number, both ends included.",
        move |low: i64, high: i64| -> Answer<i64> {
            let count = (high as f64 - low as f64 + 1.0).max(1.0);
            Ok(low.saturating_add((random()? * count) as i64))
        },
    )
    .function("pick(list)", "One of its items, or `()` for an empty list.", move |items: Array| -> Answer<Dynamic> {
        Ok(items.get((random()? * items.len() as f64) as usize).cloned().unwrap_or_default())
    })
    .function(
        "seed_random(number)",
        "Begins another sequence. `seed_random(time())` on a title screen's first press differs from run to run.",
        |seed: Dynamic| with_world(|world| Ok(world.seed_random(number(&seed)?.to_bits().cast_signed()))),
    );
}
