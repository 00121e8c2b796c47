//! What a designer sets about playing together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How several people play on one machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayerSettings {
    /// The prefab that appears beside the others when someone new presses a button. With none, nobody can join.
    #[schemars(extend("format" = "prefab"))]
    pub join_prefab: String,
    /// How many can play once they have all joined.
    #[schemars(range(min = 1, max = 4))]
    pub most: u32,
    /// How long a player who has died is gone while another lives.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 10]))]
    pub comeback_time: f64,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self { join_prefab: String::new(), most: 4, comeback_time: 1.0 }
    }
}
