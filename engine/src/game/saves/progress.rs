//! What lasts from one run of a game to the next, and its file. Hosts store it; the engine never touches a disk.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    controls::Key,
    json::{self, FORMAT},
    problem::Problem,
};

/// A player's saved games and options. The game at the top is slot 1's, with the variables that last in all slots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Where to go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<SavedPlace>,
    /// The project's `saved_variables`.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub variables: Map<String, Value>,
    /// What objects remember, by scene, id and name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub memory: BTreeMap<String, BTreeMap<String, Map<String, Value>>>,
    /// The games in the slots from 2 on.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub slots: BTreeMap<u32, SavedGame>,
    /// The slot that was last in use, unless that is slot 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<u32>,
    /// What the player has set.
    pub options: Options,
    /// How many of the project's `renamed` it has followed.
    #[serde(skip_serializing_if = "is_zero")]
    pub renames: usize,
    /// When it was last played, in milliseconds since 1970. Only hosts set and read this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_at: Option<u64>,
}

/// What one slot holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedGame {
    /// Where to go on.
    pub place: Option<SavedPlace>,
    /// The project's `saved_variables`.
    pub variables: Map<String, Value>,
    /// What objects remember, by scene, id and name.
    pub memory: BTreeMap<String, BTreeMap<String, Map<String, Value>>>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The last checkpoint or entrance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedPlace {
    /// Its scene.
    pub scene: String,
    /// The id of the object that the player arrived at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entrance: Option<String>,
    /// The id of the checkpoint in use. It outranks the feet, which are where it stood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<String>,
    /// Where the player's feet are. It outranks the entrance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feet: Option<[f64; 2]>,
    /// The scene that made the player, if this one has none of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_from: Option<String>,
}

/// What a player sets in the menus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether the game fills the screen.
    pub full_screen: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) volumes: BTreeMap<String, f64>,
    /// The actions that have other keys than the project gives them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<String, Vec<Key>>,
    /// The code of the language that the player has chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

impl Options {
    /// The groups that have a volume. The first scales the others.
    pub const GROUPS: [&str; 3] = ["master", "music", "effects"];

    /// A group's volume, from 0 to 1.
    pub fn volume(&self, group: &str) -> f64 {
        self.volumes.get(group).map_or(1.0, |volume| volume.clamp(0.0, 1.0))
    }

    /// Sets a group's volume, to the nearest hundredth. Tells whether there is such a group and that is a number.
    pub fn set_volume(&mut self, group: &str, volume: f64) -> bool {
        let is_valid = Self::GROUPS.contains(&group) && !volume.is_nan();
        self.volumes.extend(is_valid.then(|| (group.into(), (volume.clamp(0.0, 1.0) * 100.0).round() / 100.0)));
        is_valid
    }
}

impl Progress {
    /// Reads a save. `file` names it in errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        crate::value::from_json(&Value::Object(json::parse_file(file, bytes)?))
            .map_err(|error| Problem::error(file, error.field, error.cause))
    }

    /// The number of the slot that was last in use.
    pub fn slot_in_use(&self) -> u32 {
        self.slot.unwrap_or(1).max(1)
    }

    /// Whether any slot holds anything.
    pub fn has_game(&self) -> bool {
        self.place.is_some() || !self.variables.is_empty() || !self.memory.is_empty() || !self.slots.is_empty()
    }

    /// Puts a game at the top, and gives the one that was there. The `lasting` variables stay.
    pub(super) fn replace_top(&mut self, game: SavedGame, lasting: &[String]) -> SavedGame {
        let (kept, variables): (Map<_, _>, _) = std::mem::replace(&mut self.variables, game.variables)
            .into_iter()
            .partition(|(name, _)| lasting.contains(name));
        self.variables.extend(kept);
        let place = std::mem::replace(&mut self.place, game.place);
        SavedGame { place, variables, memory: std::mem::replace(&mut self.memory, game.memory) }
    }

    /// Files the game at the top under the slot `from`, and brings that of the slot `to` up in its place.
    pub(super) fn change_top(&mut self, from: u32, to: u32, lasting: &[String]) {
        if from != to {
            let new = self.slots.remove(&to).unwrap_or_default();
            let old = self.replace_top(new, lasting);
            self.slots.extend((old != SavedGame::default()).then_some((from, old)));
        }
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut fields = Map::from_iter([("format".into(), FORMAT.into())]);
        fields.extend(serde_json::json!(self).as_object().cloned().unwrap_or_default());
        format!("{:#}\n", Value::Object(fields)).into_bytes()
    }
}
