//! What the player does in one tick, and the ways that a host comes by it.

mod action_set;
mod actions;
mod collector;
mod keys;
#[cfg(feature = "pads")]
mod pads;
mod seating;
mod typed;

pub use action_set::{ActionSet, OwnActions, Player};
pub use actions::Actions;
pub use collector::InputCollector;
pub use keys::{Key, UnknownKey};
#[cfg(feature = "pads")]
pub use pads::Pads;
pub use typed::{NotTyped, Typed};

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Everything that a tick learns from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The actions that are down.
    pub held: ActionSet,
    /// The actions that went down since the last tick. They also count as held in this one.
    pub pressed: ActionSet,
    /// Where the pointer is, in pixels of the project's view.
    pub pointer: Option<[i16; 2]>,
    /// Whether the pointer's button went down since the last tick.
    pub click: bool,
    /// Whether that button is down, or a finger is on the screen.
    pub is_pointer_down: bool,
    /// How many notches the wheel has turned since the last tick, away from the player.
    pub wheel: i8,
    /// Each player's sticks.
    pub sticks: [Sticks; Player::MOST],
    /// The key that went down while the world [waited for one](crate::game::menus::waits_for_key).
    pub key: Option<Key>,
    /// What was typed while the player was [in a text field](crate::game::interface::typing_in).
    pub typed: Option<Typed>,
}

impl Input {
    /// The input that holds these actions after a tick that held `before`.
    pub fn holding(held: ActionSet, before: ActionSet) -> Self {
        Self { held, pressed: held.without(before), ..Self::default() }
    }
}

/// The tilts of a pad's sticks, right and down, up to [`Self::FULL_TILT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sticks {
    /// The stick that moves.
    pub left: [i8; 2],
    /// The stick that aims.
    pub right: [i8; 2],
}

impl Sticks {
    /// The length of a tilt at the edge of the stick's travel.
    pub const FULL_TILT: f64 = 100.0;

    /// A tilt as a vector of length 0 to 1.
    pub fn vector(tilt: [i8; 2]) -> DVec2 {
        (DVec2::from(tilt.map(f64::from)) / Self::FULL_TILT).clamp_length_max(1.0)
    }
}

/// What a player is using, which decides what prompts call an action's button. It is no part of [`Input`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// The buttons on a touch screen.
    Touch,
}

/// How hard each player's pad shakes, from 0 to 1.
pub type Rumble = [f64; Player::MOST];
