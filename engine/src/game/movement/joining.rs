//! Players who join a game under way by pressing a button.

use super::{JOINED, PlayerController, place_beside, player_count, player_of, players};
use crate::{
    controls::{OwnActions, Player},
    log::Level,
    schema::Role,
    world::{Obj, Pace, World, WorldError},
};

/// The solver is not told of these presses: it finds out whether the players who are there can finish.
pub(super) fn let_players_join(world: &mut World) {
    if world.content().project.players.join_prefab.is_empty() || world.pace() != Pace::Running {
        return;
    }
    for player in Player::ALL.into_iter().take(player_count(world)).skip(1) {
        let (_, pressed) = world.input_of(player);
        let is_theirs = |object: &Obj| player_of(world, *object) == player;
        if pressed == OwnActions::default() || world.objects_with_role(Role::PLAYER).iter().any(is_theirs) {
            continue;
        }
        if let Some(companion) = players(world).first().copied()
            && let Err(error) = world.deferring_starts(|world| join(world, player, companion))
        {
            world.log_once(Level::Error, "players", format!("player {} cannot join: {error}", player.number()));
        }
    }
}

fn join(world: &mut World, player: Player, companion: Obj) -> Result<(), WorldError> {
    let prefab = world.content().project.players.join_prefab.clone();
    let object = world.spawn_prefab(&prefab, world.position(companion))?;
    let controller = world.require::<PlayerController>(object).inspect_err(|_| world.destroy(object))?;
    world.change(controller, |settings| settings.player = player.number());
    place_beside(world, object, companion);
    world.emit(&JOINED, object, Some(companion));
    Ok(())
}
