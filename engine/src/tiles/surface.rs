//! What a tile is like to stand on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a tile does to the bodies on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Surface {
    /// How much grip it gives: 1 is plain ground, and 0.1 is ice. Players start and stop slowly, and it multiplies
    /// a body's friction and drag.
    #[schemars(range(min = 0.001, max = 1), extend("unit" = "×", "slider" = [0.01, 1]))]
    pub grip: f64,
    /// Multiplies the speed at which players walk on it, as mud does.
    #[schemars(range(min = 0, max = 10), extend("unit" = "×", "slider" = [0, 2]))]
    pub speed: f64,
    /// How fast it carries bodies along. It flips with its tile. Only bodies that are seen from above go up or down.
    #[schemars(inner(range(min = -2000, max = 2000)), extend("unit" = "px/s"))]
    pub conveyor: [f64; 2],
    /// Plays at each step of a player who walks on it.
    #[schemars(extend("format" = "sound"))]
    pub footstep: String,
    /// How loud a step is.
    #[schemars(range(min = 0, max = 4), extend("unit" = "×", "slider" = [0, 1]))]
    pub step_volume: f64,
    /// The time from one step to the next.
    #[schemars(range(min = 0.05, max = 5), extend("unit" = "s", "slider" = [0.1, 1]))]
    pub step_time: f64,
}

impl Default for Surface {
    fn default() -> Self {
        Self { grip: 1.0, speed: 1.0, conveyor: [0.0; 2], footstep: String::new(), step_volume: 1.0, step_time: 0.3 }
    }
}
