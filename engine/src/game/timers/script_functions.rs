//! Tweens, for scripts.

use ledge_script::Library;

use crate::{
    value::Value,
    world::{Obj, World},
};

pub(super) fn declare(library: &mut Library) {
    library.section("Time", "").function(
            "me.tween(property, to, seconds)",
            "Changes `x`, `y`, `position`, `rotation`, `scale`, `scale_x`, `scale_y`, `color`, `opacity`, a field such as `Camera.zoom`, `material.NAME` or `effect.EFFECT.NAME` smoothly. A kinematic body carries its riders. The easing is `linear`, `ease_in`, `ease_out`, `ease_in_out`, `overshoot` or `bounce`.",
            |world: &mut World, me: Obj, property: &str, to: &Value, seconds: f64| world.tween(me, property, to, seconds, "linear"),
        )
        .function("me.tween(property, to, seconds, easing)", "", World::tween)
        .names("property", "property")
        .costs(200)
        ;
}
