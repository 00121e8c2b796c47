//! Variables and memory, for scripts.

use ledge_script::Library;

use crate::{
    value::Value,
    world::{Obj, World},
};

pub(super) fn declare(library: &mut Library) {
    library.section("Variables", "").variables(
            "game",
            "variable",
            "One of the `variables` in `project.json`. They last through scene changes and deaths, and keep the type of their first value.",
        )
        .function(
            "get_variable(name)",
            "The same, for a name that is computed, or chosen in a `variable_field`.",
            |world: &mut World, name: &str| world.variable(name).cloned(),
        )
        .function("set_variable(name, value)", "", |world: &mut World, name: &str, value: Value| {
            world.set_variable(name, value)
        })
        .names("name", "variable")
        .function(
            "me.remember(name, value)",
            "Keeps a value by scene and id, so that it survives reloading the scene, and is saved. An object that was made in play has another id each time.",
            World::remember,
        )
        .costs(60)
        .function("me.recall(name)", "That value, or `()`.", |world: &mut World, me: Obj, name: &str| {
            world.recall(me, name).cloned()
        });
}
