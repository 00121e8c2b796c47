//! What a designer sets about the dialogue box.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How conversations look and sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DialogueSettings {
    /// A prefab to use as the box, with objects named Words and Choices. Empty is the built-in one, in the theme's look.
    #[schemars(extend("format" = "prefab"))]
    pub prefab: String,
    /// How many lines a page has.
    #[schemars(range(min = 1, max = 50), extend("slider" = [1, 6]))]
    pub lines: u32,
    /// How fast letters appear. With 0 a page appears at once.
    #[schemars(range(min = 0, max = 10_000), extend("unit" = "/s", "slider" = [0, 120]))]
    pub letters_per_second: f64,
    /// Plays as letters appear.
    #[schemars(extend("format" = "sound"))]
    pub sound: String,
    /// While this action is held, lines rush by up to the next choice.
    #[schemars(extend("format" = "action"))]
    pub skip_action: String,
    /// Whether the box opens at the top of the view if a player is near the bottom.
    pub avoids_player: bool,
    /// The characters who have a portrait or a voice of their own.
    pub speakers: Vec<Speaker>,
}

impl Default for DialogueSettings {
    fn default() -> Self {
        Self {
            prefab: String::new(),
            lines: 3,
            letters_per_second: 40.0,
            sound: String::new(),
            skip_action: "dash".into(),
            avoids_player: true,
            speakers: Vec::new(),
        }
    }
}

/// A character who speaks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Speaker {
    /// The name that lines give as their speaker.
    pub name: String,
    /// Shown beside their lines.
    #[schemars(extend("format" = "image"))]
    pub portrait: String,
    /// Plays as their letters appear. Empty is the usual sound.
    #[schemars(extend("format" = "sound"))]
    pub sound: String,
    /// How high that sound is played.
    #[schemars(range(min = 0.1, max = 10), extend("unit" = "×", "slider" = [0.5, 2]))]
    pub pitch: f64,
}

impl Default for Speaker {
    fn default() -> Self {
        Self { name: String::new(), portrait: String::new(), sound: String::new(), pitch: 1.0 }
    }
}

impl DialogueSettings {
    /// The speaker of that name.
    pub fn speaker(&self, name: &str) -> Option<&Speaker> {
        self.speakers.iter().find(|speaker| speaker.name == name)
    }
}
