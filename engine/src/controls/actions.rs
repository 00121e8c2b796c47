//! A game's named actions, and the keys and pad buttons that drive them.

use std::collections::BTreeMap;

use super::{ActionSet, Key, OwnActions, Player};
use crate::sorting;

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

const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];

fn parse_keys(names: &[impl AsRef<str>]) -> Vec<Key> {
    names.iter().filter_map(|name| Key::parse(name.as_ref())).collect()
}

fn standard_keys(action: &str) -> Vec<Key> {
    STANDARD.iter().find(|(name, _)| *name == action).map_or_else(Vec::new, |(_, keys)| parse_keys(keys))
}

fn any_overlaps(keys: &[Key], key: Key) -> bool {
    keys.iter().any(|other| other.overlaps(key))
}

/// An action's standard pad buttons, apart from those that `bindings` give another use.
fn free_pad_buttons(action: &str, bindings: &BTreeMap<String, Vec<String>>) -> Vec<Key> {
    let has_another_use = |button: Key| {
        let mut listed = bindings.iter().filter(|(_, names)| any_overlaps(&parse_keys(names), button));
        listed.any(|(other, _)| !standard_keys(other).contains(&button))
    };
    standard_keys(action).into_iter().filter(|key| key.is_on_pad() && !has_another_use(*key)).collect()
}

/// A project's named actions and the keys bound to them. After those come the keys of other players, as `2:jump`.
#[derive(Clone, Debug, PartialEq)]
pub struct Actions(Vec<(String, Vec<Key>)>);

impl Actions {
    /// The most actions that a project can have, the standard ones included.
    pub const MOST: usize = 64;

    /// The actions that work the menus themselves. A player who rebound them could be locked out.
    pub(crate) const FIXED: [&str; 2] = ["confirm", "pause"];

    /// In a standard action's list of keys, the word that takes its pad buttons away.
    pub const NO_PAD: &str = "NoPad";

    /// The standard actions, with `bindings` replacing or adding to them. Keys that do not exist are left out.
    /// An action that is given keys of the keyboard only keeps its standard pad buttons.
    pub fn new(bindings: &BTreeMap<String, Vec<String>>) -> Self {
        let mut actions: Vec<(String, Vec<Key>)> = STANDARD.map(|(name, keys)| (name.into(), parse_keys(keys))).into();
        for (name, listed) in bindings {
            let mut keys = parse_keys(listed);
            let decides_pads = keys.iter().any(|key| key.is_on_pad()) || listed.iter().any(|key| key == Self::NO_PAD);
            if !listed.is_empty() && !decides_pads {
                keys.extend(free_pad_buttons(name, bindings));
            }
            match actions.iter_mut().find(|(known, _)| known == name) {
                Some(action) => action.1 = keys,
                None => actions.push((name.clone(), keys)),
            }
        }
        // A key that is given to another player is no longer one of player 1's standard keys.
        let is_others = |name: &str| Player::split_name(name).0 != Player::FIRST;
        let given_away: Vec<Key> =
            actions.iter().filter(|(name, _)| is_others(name)).flat_map(|(_, keys)| keys.clone()).collect();
        for (_, keys) in
            actions.iter_mut().filter(|(name, _)| !bindings.contains_key(name) && !Self::FIXED.contains(&name.as_str()))
        {
            keys.retain(|key| key.is_on_pad() || !given_away.contains(key));
        }
        sorting::sort_by_key(&mut actions, |(name, _)| is_others(name));
        Self(actions)
    }

    /// The same actions, with other keys for some.
    pub fn rebound(&self, keys: &BTreeMap<String, Vec<Key>>) -> Self {
        Self(self.0.iter().map(|(name, old)| (name.clone(), keys.get(name).unwrap_or(old).clone())).collect())
    }

    /// Every action of player 1 but `pause`.
    pub fn for_play(&self) -> ActionSet {
        let actions = self.own_names().filter(|name| *name != "pause").filter_map(|name| self.find(name));
        actions.fold(ActionSet::default(), ActionSet::with)
    }

    /// A player's bindings as a menu takes them, given the `project`'s. The arrows and the project's direction keys
    /// move through it whatever they do in play, and no key both moves and presses.
    pub(crate) fn in_menus(&self, project: &Self) -> Self {
        let keys_of = |names: &[&str]| names.iter().flat_map(|name| self.keys(name)).copied().collect::<Vec<_>>();
        let (fixed, chosen) = (keys_of(&Self::FIXED), keys_of(&DIRECTIONS));
        let mut changes = BTreeMap::new();
        for direction in DIRECTIONS {
            let is_letter = |key: &Key| key.name().len() == 1;
            let arrows = standard_keys(direction).into_iter().filter(|key| !is_letter(key));
            let usual =
                arrows.chain(project.keys(direction).iter().copied()).filter(|key| !any_overlaps(&chosen, *key));
            let keys = self.keys(direction).iter().copied().chain(usual);
            let keys = keys.filter(|key| !any_overlaps(&fixed, *key) && !key.is_mouse_button());
            changes.insert(direction.to_owned(), keys.collect::<Vec<_>>());
        }
        let moving: Vec<Key> = changes.values().flatten().copied().collect();
        // A click presses only the button that is under the pointer.
        for name in self.names().filter(|name| matches!(Player::split_name(name).1, "jump" | "confirm")) {
            let keys = self.keys(name).iter().copied().filter(|key| !any_overlaps(&moving, *key) && !key.is_on_mouse());
            changes.insert(name.into(), keys.collect());
        }
        self.rebound(&changes)
    }

    /// The action of that name: player 1's, or with a name such as `2:jump` another's.
    pub fn find(&self, name: &str) -> Option<ActionSet> {
        let (player, name) = Player::split_name(name);
        Some(self.find_own(name)?.by(player))
    }

    /// The action of that name, whoever does it.
    pub fn find_own(&self, name: &str) -> Option<OwnActions> {
        self.own_names().take(Self::MOST).position(|known| known == name).map(|index| OwnActions(1 << index))
    }

    /// Every name that has a list of keys, those of other players included.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Every action's name.
    pub fn own_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().take_while(|name| Player::split_name(name).0 == Player::FIRST)
    }

    /// The names of some actions, as [`Self::find`] takes them.
    pub fn names_in(&self, set: ActionSet) -> impl Iterator<Item = String> {
        Player::ALL.into_iter().flat_map(move |player| {
            let numbered = self.own_names().zip(0..Self::MOST);
            numbered.filter(move |(_, index)| set.of(player).has(OwnActions(1 << index))).map(move |(name, _)| {
                if player == Player::FIRST { name.into() } else { format!("{}:{name}", player.number()) }
            })
        })
    }

    /// The keys that drive an action.
    pub fn keys(&self, action: &str) -> &[Key] {
        self.0.iter().find(|(name, _)| name == action).map_or(&[], |(_, keys)| keys)
    }

    /// The actions that a key drives. A pad counts as player 1's.
    pub fn bound_to(&self, key: Key) -> ActionSet {
        self.driven_by(key, Player::FIRST)
    }

    /// The actions that a key drives, if a pad that it is on is in the hands of `holder`.
    pub(super) fn driven_by(&self, key: Key, holder: Player) -> ActionSet {
        let mut driven = ActionSet::default();
        for (name, keys) in &self.0 {
            for bound in keys.iter().filter(|bound| bound.covers(key)) {
                let (player, name) = Player::split_name(name);
                let is_any_pad = bound.is_on_pad() && bound.pad() == 0;
                if !is_any_pad || player == Player::FIRST || player == holder {
                    let action = self.find_own(name).unwrap_or_default();
                    driven = driven.with(action.by(if is_any_pad { holder } else { player }));
                }
            }
        }
        driven
    }

    /// Whether a key drives any action.
    pub fn uses(&self, key: Key) -> bool {
        self.bound_to(key) != ActionSet::default()
    }
}

impl Default for Actions {
    fn default() -> Self {
        Self::new(&BTreeMap::new())
    }
}
