//! The page that lists the save slots.

use super::rows::Row;
use crate::{
    game::{saves::SavedGame, text::fill_in_with},
    value::Value,
    world::World,
};

fn game_in(world: &World, slot: u32) -> Option<SavedGame> {
    world.saved_game(slot.into()).ok().flatten()
}

pub(super) fn rows(world: &World, item: usize, is_erasing: bool) -> Vec<Row<'static>> {
    let slots = 1..=world.content().project.menus.slots;
    let mut used = slots.clone().filter(|slot| game_in(world, *slot).is_some());
    if is_erasing {
        return used.map(|slot| Row::Slot { item, slot }).chain([Row::Back]).collect();
    }
    let erase = used.next().map(|_| Row::ChooseToErase { item });
    slots.map(|slot| Row::Slot { item, slot }).chain(erase).chain([Row::Back]).collect()
}

/// What a slot's button says of its game.
pub(super) fn summary(world: &World, slot: u32) -> String {
    let Some(game) = game_in(world, slot) else { return world.translate("New game").into() };
    let project = &world.content().project;
    if project.menus.slot_summary.is_empty() {
        return game.place.map(|place| place.scene).unwrap_or_default();
    }
    let saved = |name: &str| game.variables.get(name).or(project.variables.get(name)).map(Value::from_json);
    fill_in_with(world, &project.menus.slot_summary, &saved).into()
}

/// Continues a slot's game, or begins one there in a scene.
pub(super) fn play(world: &mut World, slot: u32, scene: &str) {
    if world.use_slot(slot.into()).is_err() {
        return;
    }
    if world.can_continue() {
        world.continue_game();
    } else {
        world.new_game(scene);
    }
}
