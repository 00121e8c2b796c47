//! What the player does in one tick, and the ways that a host comes by it.

mod actions;
mod collector;
mod keys;
#[cfg(feature = "pads")]
mod pads;

pub use actions::Actions;
pub use collector::InputCollector;
pub use keys::{Key, UnknownKey};
#[cfg(feature = "pads")]
pub use pads::Pads;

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
    /// The tilt of a pad's left stick, right and down, up to [`Self::FULL_TILT`].
    pub stick: [i8; 2],
    /// The key that went down while the world [waited for one](crate::game::menus::waits_for_key).
    pub key: Option<Key>,
}

impl Input {
    /// The length of [`Self::stick`] at the edge of its travel.
    pub const FULL_TILT: f64 = 100.0;

    /// The input that holds these actions after a tick that held `before`.
    pub fn holding(held: ActionSet, before: ActionSet) -> Self {
        Self { held, pressed: held.without(before), ..Self::default() }
    }
}

/// Some of a project's actions. [`Actions::find`] gives the set of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ActionSet(u64);

impl ActionSet {
    /// Whether the two sets share an action.
    #[inline]
    pub fn has(self, action: Self) -> bool {
        self.0 & action.0 != 0
    }

    /// The actions in either set.
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The actions in both sets.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Each action by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..u64::BITS - self.0.leading_zeros()).map(|index| Self(1 << index)).filter(move |action| self.has(*action))
    }

    /// The actions that are not in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
