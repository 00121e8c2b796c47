//! Which player each pad drives.

use super::{Key, Player};

/// Gives a pad to the first player that has no device yet, when it is first used in play.
#[derive(Clone, Debug, Default)]
pub(super) struct Seating {
    /// The player of each pad.
    pads: [Option<Player>; Key::PADS as usize],
    /// Whether each player has been moved with the keyboard or the mouse.
    has_keyboard: [bool; Player::MOST],
}

impl Seating {
    /// The player of a pad, counted from 1. One that the game has no player for helps player 1.
    pub fn player_of(&self, pad: u8, player_count: usize) -> Player {
        let seated = self.pads.get(usize::from(pad).wrapping_sub(1)).copied().flatten();
        seated.filter(|player| player.index() < player_count).unwrap_or_default()
    }

    /// Gives a pad a player, unless it has one.
    pub fn seat_pad(&mut self, pad: u8) {
        let is_free = |player: &Player| !self.has_keyboard[player.index()] && !self.pads.contains(&Some(*player));
        let free = Player::ALL.into_iter().find(is_free);
        if let Some(seat) = self.pads.get_mut(usize::from(pad).wrapping_sub(1)) {
            *seat = seat.or(free);
        }
    }

    /// Keys cannot move on to another player, so a pad that drove this one does.
    pub fn seat_keyboard(&mut self, player: Player) {
        self.has_keyboard[player.index()] = true;
        for seat in &mut self.pads {
            seat.take_if(|seated| *seated == player);
        }
    }

    /// Leaves a pad's player to the next pad that is used.
    pub fn unplug(&mut self, pad: u8) {
        if let Some(seat) = self.pads.get_mut(usize::from(pad).wrapping_sub(1)) {
            *seat = None;
        }
    }
}
