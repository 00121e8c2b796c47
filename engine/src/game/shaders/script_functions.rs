//! Materials and effects, for scripts. Nothing here gives a value back, so gameplay cannot depend on them.

use glam::DVec2;
use ledge_script::Library;

use crate::{
    math::{LIMIT, in_limits},
    script::Answer,
    value::Value,
    world::{Obj, World},
};

fn ripple(world: &mut World, center: DVec2, radius: f64, seconds: f64) -> Answer {
    if !in_limits(center) || [radius, seconds].iter().any(|value| !(0.0..=LIMIT).contains(value)) {
        return Err("expected a point in the world, and a radius and a time from 0".into());
    }
    world.ripple(center, radius, seconds);
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Looks", "")
        .function(
            "me.set_material(name, value)",
            "Sets a value of its material. A tween calls that `material.NAME`.",
            |world: &mut World, me: Obj, name: &str, value: &Value| world.set_shader_value(me, &format!("material.{name}"), value),
        )
        .costs(200)
        .function(
            "set_effect(effect, name, value)",
            "Sets a value of one of the scene's or the project's effects, until the scene is left. A tween calls that `effect.EFFECT.NAME`.",
            |world: &mut World, effect: &str, name: &str, value: &Value| {
                world.set_shader_value(Obj::default(), &format!("effect.{effect}.{name}"), value)
            },
        )
        .costs(200)
        .function("ripple(center)", "Sends a ring out over the picture, usually for 96 px and 0.6 s.", |world: &mut World, center: DVec2| {
            ripple(world, center, 96.0, 0.6)
        })
        .function("ripple(center, radius, seconds)", "", ripple);
}
