//! A change of scene that has been asked for.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::Point;

/// Where the players are put in a scene that they enter.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub enum Arrival {
    /// On the first spawn cell, or else where the scene has them.
    #[default]
    Start,
    /// At the position of the object with this id.
    Object(Arc<str>),
    /// With their feet at this point.
    Feet(Point),
    /// Where they are, in a room whose coordinates are this much greater.
    Across(Point),
}

/// A scene and the way into it.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Entrance {
    pub scene: Arc<str>,
    pub arrival: Arrival,
}

/// Why a scene is entered, which decides what comes along from the last one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Reason {
    /// An exit, a room's edge or a script. Persistent objects come along, and so does a player that the scene lacks.
    Travel,
    /// The same, but the player has died and comes back to life.
    TravelAfterDeath,
    /// Another try from the last checkpoint or entrance. The same objects come along.
    Retry,
    /// Persistent objects are rebuilt too, unless they came from another scene.
    Restart,
    /// Nothing comes along.
    NewGame,
    /// Nothing comes along, and the saved game says where to go.
    Continue,
}

/// How the picture goes from one scene to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TransitionStyle {
    /// To black and back.
    #[default]
    Fade,
    /// A black edge crosses the picture from left to right, and another uncovers the next scene.
    Wipe,
    /// A circle closes on the player, and opens from there.
    Circle,
    /// A cut, at the end of the tick.
    None,
}

/// A change of scene.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Transition {
    pub entrance: Entrance,
    pub reason: Reason,
    /// How it looks. A replay goes the same way in every style but `None`, which the mode tells apart.
    #[serde(skip)]
    pub style: TransitionStyle,
}
