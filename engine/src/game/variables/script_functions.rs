//! Variables and memory, for scripts.

use ledge_script::Library;

use crate::world::{Obj, World};

pub(super) fn declare(library: &mut Library) {
    library.section("Variables", "").variables(
            "game",
            "variable",
            "One of the `variables` in `project.json`. They outlive scenes and deaths, and keep the kind of their first value.",
        )
        .function(
            "me.remember(name, value)",
            "Keeps a value by scene and id, for when the scene is built again and in saved progress. An object that was made in play has another id each time.",
            World::remember,
        )
        .costs(60)
        .function("me.recall(name)", "That value, or `()`.", |world: &mut World, me: Obj, name: &str| {
            world.recall(me, name).cloned()
        });
}
