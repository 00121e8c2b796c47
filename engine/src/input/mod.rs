//! What the player does in one tick, and the ways that a host comes by it.

mod collector;
mod keys;
#[cfg(feature = "pads")]
mod pads;
mod replay;

pub use collector::InputCollector;
pub use keys::Key;
#[cfg(feature = "pads")]
pub use pads::Pads;
pub use replay::Replay;

use std::collections::BTreeMap;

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
    /// The key that went down while the world [waited for one](crate::World::waits_for_key).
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

const STANDARD: [(&str, &[&str]); 8] = [
    ("left", &["A", "Left", "PadLeft", "PadStickLeft"]),
    ("right", &["D", "Right", "PadRight", "PadStickRight"]),
    ("up", &["W", "Up", "PadUp", "PadStickUp"]),
    ("down", &["S", "Down", "PadDown", "PadStickDown"]),
    ("jump", &["Space", "PadSouth"]),
    ("dash", &["Shift", "PadWest", "PadR1"]),
    ("confirm", &["Enter", "PadSouth"]),
    ("pause", &["Escape", "PadStart"]),
];

/// A project's named actions and the keys bound to them.
#[derive(Clone, Debug, PartialEq)]
pub struct Actions(Vec<(String, Vec<Key>)>);

impl Actions {
    /// The most actions that a project can have, the standard ones included.
    pub const MOST: usize = 64;

    /// The standard actions, with `bindings` replacing or adding to them. Keys that do not exist are left out.
    pub fn new(bindings: &BTreeMap<String, Vec<String>>) -> Self {
        let standard =
            |(name, keys): (&str, &[&str])| (name.into(), keys.iter().filter_map(|k| Key::parse(k)).collect());
        let mut actions: Vec<(String, Vec<Key>)> = STANDARD.map(standard).into();
        for (name, keys) in bindings {
            let keys = keys.iter().filter_map(|key| Key::parse(key)).collect();
            match actions.iter_mut().find(|(known, _)| known == name) {
                Some(action) => action.1 = keys,
                None => actions.push((name.clone(), keys)),
            }
        }
        Self(actions)
    }

    /// The same actions, with other keys for some.
    pub fn rebound(&self, keys: &BTreeMap<String, Vec<Key>>) -> Self {
        Self(self.0.iter().map(|(name, old)| (name.clone(), keys.get(name).unwrap_or(old).clone())).collect())
    }

    /// The action of that name.
    pub fn find(&self, name: &str) -> Option<ActionSet> {
        self.names().take(Self::MOST).position(|known| known == name).map(|index| ActionSet(1 << index))
    }

    /// Every action's name.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The names of some actions.
    pub fn names_in(&self, set: ActionSet) -> impl Iterator<Item = &str> {
        self.names().zip(0..Self::MOST).filter(move |(_, index)| set.has(ActionSet(1 << index))).map(|(name, _)| name)
    }

    /// The keys that drive an action.
    pub fn keys(&self, action: &str) -> &[Key] {
        self.0.iter().find(|(name, _)| name == action).map_or(&[], |(_, keys)| keys)
    }

    /// The actions that a key drives.
    pub fn bound_to(&self, key: Key) -> ActionSet {
        let bound =
            self.0.iter().take(Self::MOST).enumerate().filter(|(_, (_, keys))| keys.iter().any(|k| k.covers(key)));
        ActionSet(bound.map(|(index, _)| 1 << index).sum())
    }
}

impl Default for Actions {
    fn default() -> Self {
        Self::new(&BTreeMap::new())
    }
}
