//! What `ledge explore` finds in a scene, and its author wants so.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What playing a scene by itself can find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    /// A script fails.
    Error,
    /// The player can get to a place from which it can neither finish nor die.
    #[default]
    Trap,
    /// The player gets outside the room alive, other than by an exit, an edge or a fall.
    Escape,
    /// A pickup or an exit was never reached.
    Unreached,
}

impl FindingKind {
    /// Its word in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Trap => "trap",
            Self::Escape => "escape",
            Self::Unreached => "unreached",
        }
    }
}

/// A finding that is no fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct IntendedFinding {
    /// What was found.
    pub kind: FindingKind,
    /// Where the trap or the escape is. Any finding of that kind within a few times the player's size counts as the
    /// same.
    #[schemars(extend("unit" = "px"))]
    pub position: [f64; 2],
    /// The pickup or the exit that nobody is meant to reach.
    #[schemars(extend("format" = "object"))]
    pub object: String,
    /// The error's message, without its line.
    pub message: String,
}
