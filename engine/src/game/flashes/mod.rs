//! Sprites that flash for a moment.

use std::collections::BTreeMap;

use ledge_script::Library;
use serde::Serialize;

use crate::{
    color::Color,
    draw::DrawList,
    world::{Obj, Registry, Resource, StateVisitor, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_resource::<Flashes>().with_script_functions(declare)
}

fn declare(library: &mut Library) {
    let flash = |world: &mut World, me: Obj, color: &str, seconds: f64| {
        Color::try_from(color.to_owned()).map(|color| world.flash(me, color, seconds))
    };
    library
        .section("Looks", "")
        .function("me.flash(color, seconds)", "Fills its sprites with a colour, which then fades.", flash)
        .costs(50);
}

#[derive(Clone, Copy, Serialize)]
struct Flash {
    color: Color,
    first_tick: u64,
    ticks: u32,
}

impl Flash {
    /// How much of it is left, from 1 down. It holds for its first half and then fades.
    fn strength(&self, tick: u64) -> f64 {
        (2.0 - 2.0 * (tick - self.first_tick) as f64 / f64::from(self.ticks)).min(1.0)
    }
}

/// Each object's latest flash. Those that have ended are dropped when another begins.
#[derive(Clone, Default)]
struct Flashes(BTreeMap<Obj, Flash>);

impl Resource for Flashes {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        for flash in &self.0 {
            visitor.cosmetic(&flash);
        }
    }
}

impl World {
    /// Fills an object's sprites with a colour, which fades within so many seconds.
    pub fn flash(&mut self, object: Obj, color: Color, seconds: f64) {
        let (tick, ticks) = (self.tick(), self.ticks(seconds).max(1));
        let flashes = &mut self.resource_mut::<Flashes>().0;
        flashes.retain(|_, flash| flash.strength(tick) > 0.0);
        flashes.insert(object, Flash { color, first_tick: tick, ticks });
    }
}

/// Notes the colour of each flash in a frame, for sprites to look up.
pub(crate) fn note_flashes(world: &World, list: &mut DrawList) {
    list.flashes.clear();
    for (object, flash) in &world.resource::<Flashes>().0 {
        let strength = flash.strength(world.tick());
        if strength > 0.0 {
            list.flashes.insert(*object, flash.color.faded(strength));
        }
    }
}
