//! Health and death, for scripts.

use ledge_script::{AnyObj, Library};

use super::Health;
use crate::world::{Obj, World};

pub(super) fn declare(library: &mut Library) {
    library
        .section("Health", "")
        .getter("me.health", "From its Health.", |world: &mut World, me: Obj| {
            world.get::<Health>(me).map_or(0.0, |health| world.state(health).current)
        })
        .function(
            "me.hurt(damage)",
            "Takes health, or kills a player that has none. With a `source`, it is knocked back from that.",
            |world: &mut World, me: Obj, damage: f64| world.hurt(me, damage, None),
        )
        .function("me.hurt(damage, source)", "", |world: &mut World, me: Obj, damage: f64, source: AnyObj| {
            world.hurt(me, damage, Some(source.0).filter(|source| world.is_readable(*source)));
        })
        .function("me.heal(amount)", "Gives health, up to the most.", |world: &mut World, me: Obj, amount: f64| {
            world.require(me).map(|health| Health::heal(world, health, amount))
        })
        .function(
            "me.kill()",
            "Emits `died`, and then brings a player the death screen or destroys anything else.",
            |world: &mut World, me: Obj| world.kill(me, None),
        );
}
