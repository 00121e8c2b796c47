//! Choosing, describing and erasing save slots. The world holds them all, so no tick waits for a disk.

use std::sync::Arc;

use super::{
    Progress, SavedGame,
    slot::SaveSlot,
    storing::{fill_slot, progress_with_own_on_top, take_up_saved_values},
};
use crate::{game::variables::Variables, world::World};

/// The highest number of a slot.
const LAST_SLOT: u32 = 99;

/// A number that no slot has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no save slot {0}: they go from 1 to {LAST_SLOT}")]
pub struct NoSuchSlot(i64);

fn checked(number: i64) -> Result<u32, NoSuchSlot> {
    u32::try_from(number).ok().filter(|number| (1..=LAST_SLOT).contains(number)).ok_or(NoSuchSlot(number))
}

/// Changes the slots, and has the host store them. The lasting variables are saved as they are now.
fn change_slots(world: &mut World, change: impl FnOnce(&mut Progress, &[String])) {
    let (mut progress, lasting) = (progress_with_own_on_top(world), world.content().project.lasting_variables.clone());
    change(&mut progress, &lasting);
    fill_slot(world, progress);
    let (tick, variables) = (world.tick(), world.resource::<Variables>().set.clone());
    let slot = world.resource_mut::<SaveSlot>();
    let lasting_values = variables.iter().filter(|(name, _)| lasting.iter().any(|it| **it == ***name));
    Arc::make_mut(&mut slot.variables).extend(lasting_values.map(|(name, value)| (name.clone(), value.clone())));
    slot.games_saved += 1;
    slot.changed_at = Some(tick);
}

impl World {
    /// The number of the slot that is saved to and continued from.
    pub fn slot(&self) -> u32 {
        self.resource::<SaveSlot>().number.unwrap_or(1)
    }

    /// Saves to and continues from another slot. In a screen, the variables and memory become that slot's. In a level
    /// the game under way goes on, and the next save replaces the slot's game.
    pub fn use_slot(&mut self, number: i64) -> Result<(), NoSuchSlot> {
        let (old, new) = (self.slot(), checked(number)?);
        if old == new {
            return Ok(());
        }
        change_slots(self, |progress, lasting| {
            progress.change_top(old, new, lasting);
            progress.slot = Some(new);
        });
        if self.scene().settings.is_screen {
            take_up_saved_values(self);
        } else {
            let slot = self.resource_mut::<SaveSlot>();
            slot.holds_older_game = slot.place.is_some();
        }
        Ok(())
    }

    /// The game in a slot, if it has one to continue.
    pub fn saved_game(&self, number: i64) -> Result<Option<SavedGame>, NoSuchSlot> {
        let game = match checked(number)? {
            own if own == self.slot() => {
                let lasting = &self.content().project.lasting_variables;
                Some(progress_with_own_on_top(self).replace_top(SavedGame::default(), lasting))
            }
            other => self.resource::<SaveSlot>().others.get(&other).cloned(),
        };
        Ok(game.filter(|game| game.place.is_some()))
    }

    /// Empties a slot. The host keeps what it held as a backup.
    pub fn erase_slot(&mut self, number: i64) -> Result<(), NoSuchSlot> {
        let number = checked(number)?;
        let is_in_use = number == self.slot();
        change_slots(self, |progress, lasting| match is_in_use {
            true => _ = progress.replace_top(SavedGame::default(), lasting),
            false => _ = progress.slots.remove(&number),
        });
        let slot = self.resource_mut::<SaveSlot>();
        slot.games_erased += 1;
        slot.holds_older_game &= !is_in_use;
        if is_in_use && self.scene().settings.is_screen {
            take_up_saved_values(self);
        }
        Ok(())
    }
}
