//! Colour and opacity, for scripts.

use ledge_script::Library;

use crate::{
    color::Color,
    world::{Obj, World},
};

pub(super) fn declare(library: &mut Library) {
    library
        .section("Looks", "")
        .getter("me.color", "Of its sprites and texts, such as `\"#ff8080\"`.", |world: &mut World, me: Obj| {
            world.color(me).unwrap_or(Color::WHITE).to_string()
        })
        .setter(|world: &mut World, me: Obj, color: &str| {
            Color::try_from(color.to_owned()).map(|color| world.recolor(me, |_| color))
        })
        .costs(20)
        .getter("me.opacity", "Of the same, from 0 to 1.", |world: &mut World, me: Obj| {
            world.opacity(me).unwrap_or(0.0)
        })
        .setter(World::set_opacity)
        .costs(20);
}
