//! A sound, and how it is to be played.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AudioSource;
use crate::{media::Sound, world::Handle};

/// A volume that the player can set apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// Music. It goes on while the game stands still.
    Music,
    /// Everything else.
    #[serde(other)]
    Effects,
}

/// A sound and how it is played.
#[derive(Clone, Debug)]
pub struct Cue {
    /// The file.
    pub sound: Arc<Sound>,
    /// What its samples are multiplied by, before the player's settings.
    pub volume: f64,
    /// What its speed is multiplied by.
    pub pitch: f64,
    /// From -1 on the left to 1 on the right.
    pub pan: f64,
    /// The setting that it follows.
    pub group: Group,
}

impl Cue {
    /// A sound as its file has it.
    pub fn plain(sound: Arc<Sound>, group: Group) -> Self {
        Self { sound, volume: 1.0, pitch: 1.0, pan: 0.0, group }
    }
}

/// A sound that repeats for as long as the world lists it.
#[derive(Clone, Debug)]
pub struct Loop {
    /// What tells it from the others, from tick to tick.
    pub source: LoopSource,
    /// How it sounds now.
    pub cue: Cue,
    /// How long it has been going on, which is where it is taken up after a rewind.
    pub seconds: f64,
}

/// What plays a loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopSource {
    /// The scene.
    Music,
    /// A component, since this tick.
    Component(Handle<AudioSource>, u64),
}
