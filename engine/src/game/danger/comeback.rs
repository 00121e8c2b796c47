//! A player who dies while another lives comes back beside that one.

use crate::{
    game::{
        flow::RESPAWNED,
        movement::{has_several_players, place_beside, player_of, players},
        physics::{Rigidbody2D, touches_hazard_tile},
    },
    world::{Obj, Resource, StateVisitor, World},
};

/// The players who have died, each with the ticks until it may come back.
#[derive(Clone, Default)]
pub(super) struct Fallen(Vec<(Obj, u32)>);

impl Resource for Fallen {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

pub(super) fn has_fallen(world: &World, player: Obj) -> bool {
    world.resource::<Fallen>().0.iter().any(|(fallen, _)| *fallen == player)
}

/// The living objects of the other players.
fn companions(world: &World, player: Obj) -> impl Iterator<Item = Obj> {
    let number = player_of(world, player);
    players(world).into_iter().filter(move |other| player_of(world, *other) != number && !has_fallen(world, *other))
}

pub(super) fn has_companion(world: &World, player: Obj) -> bool {
    has_several_players(world) && companions(world, player).next().is_some()
}

/// Takes a player out of the game once it has heard of its death.
pub(super) fn fall(world: &mut World, player: Obj) {
    let ticks = world.ticks(world.content().project.players.comeback_time).max(1);
    world.resource_mut::<Fallen>().0.push((player, ticks));
}

pub(super) fn count_down(world: &mut World) {
    let fallen = take_fallen(world);
    for (player, _) in &fallen {
        world.set_active(*player, false);
    }
    for (player, ticks_left) in fallen {
        let is_steady = |other: &Obj| {
            let body = world.enabled::<Rigidbody2D>(*other).map(|body| world.state(body));
            body.is_none_or(|body| body.top_down || body.grounded) && !touches_hazard_tile(world, *other)
        };
        let companion = if ticks_left == 0 { companions(world, player).find(is_steady) } else { None };
        if companion.is_some() {
            revive(world, player, companion);
        } else {
            world.resource_mut::<Fallen>().0.push((player, ticks_left.saturating_sub(1)));
        }
    }
}

/// Nobody begins a scene dead.
pub(super) fn revive_all(world: &mut World) {
    for (player, _) in take_fallen(world) {
        let companion = companions(world, player).next();
        revive(world, player, companion);
    }
}

fn take_fallen(world: &mut World) -> Vec<(Obj, u32)> {
    if world.resource::<Fallen>().0.is_empty() {
        return Vec::new();
    }
    let mut fallen = std::mem::take(&mut world.resource_mut::<Fallen>().0);
    fallen.retain(|(player, _)| world.exists(*player));
    fallen
}

fn revive(world: &mut World, player: Obj, companion: Option<Obj>) {
    world.set_active(player, true);
    if let Some(companion) = companion {
        place_beside(world, player, companion);
    }
    world.emit(&RESPAWNED, player, None);
}
