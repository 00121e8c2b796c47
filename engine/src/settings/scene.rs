//! What scenes and objects have, besides components.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{IntendedFinding, PostEffect};
use crate::{color::Color, math::Anchor};

/// The most objects in a scene.
pub const MAX_OBJECTS: usize = 1_000_000;

/// A scene's own settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SceneSettings {
    /// The colour behind everything. Unset, it is the project's.
    pub background: Option<Color>,
    /// The object whose camera is in use at the start. Empty is the first that has one.
    #[schemars(extend("format" = "object"))]
    pub camera: String,
    /// The room's edges, as x, y, width and height. Unset, they are the edges of its tiles.
    #[schemars(extend("unit" = "px"))]
    pub bounds: Option<[f64; 4]>,
    /// Where the scene's (0, 0) lies in the world. The player walks between scenes whose edges meet there.
    #[schemars(extend("unit" = "px"))]
    pub world_position: Option<[f64; 2]>,
    /// Parallax layers line up with the level when the view's middle is here. Unset, when its top-left is at (0, 0).
    #[schemars(extend("unit" = "px"))]
    pub parallax_origin: Option<[f64; 2]>,
    /// Loops while the scene plays. It goes on if the next scene has the same, and otherwise fades to that one's.
    #[schemars(extend("format" = "sound"))]
    pub music: String,
    /// How loud the music is. Unset, it is as loud as its file.
    #[schemars(range(min = 0, max = 4), extend("unit" = "×", "slider" = [0, 1]))]
    pub music_volume: Option<f64>,
    /// A title or an ending. It gets no `every_scene` prefabs or persistent objects, and no saved game continues here.
    pub is_screen: bool,
    /// The ambient light, which Lights add to. Unset, the scene has no lighting.
    pub ambient: Option<Color>,
    /// Each pixel of the world gets one amount of light, as in pixel art.
    pub pixelated_light: bool,
    /// Light falls off in this many steps. 0 is smoothly.
    #[schemars(range(max = 64), extend("slider" = [0, 16]))]
    pub light_bands: u32,
    /// The HUD and menus are lit too.
    pub lights_hud: bool,
    /// Post-processing effects on the player's view, in order.
    pub effects: Vec<PostEffect>,
    /// The values that the game's variables must have had before the player gets here, such as `has_dash: true`.
    /// A number is the least. `ledge playthrough` warns of a way in without them.
    #[schemars(extend("group" = "Playtesting", "additionalProperties" = { "default": true }))]
    pub needs: BTreeMap<String, Value>,
    /// What `ledge explore` finds here and is not to report.
    pub intended: Vec<IntendedFinding>,
}

/// What every object has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ObjectProperties {
    /// What the editor shows and scripts find it by. Empty is its id.
    pub name: String,
    /// The prefab that it is an instance of.
    #[schemars(extend("format" = "prefab"))]
    pub prefab: String,
    /// An inactive object neither updates, collides nor draws, and nor do its children.
    pub active: bool,
    /// The object that it moves, turns and disappears with.
    #[schemars(extend("format" = "object"))]
    pub parent: String,
    /// Where it is, relative to its parent. y points down.
    #[schemars(extend("unit" = "px"))]
    pub position: [f64; 2],
    /// Turns its sprites and children clockwise. Colliders do not turn.
    #[schemars(extend("unit" = "°"))]
    pub rotation: f64,
    /// Stretches its sprites, colliders and children.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("unit" = "×"))]
    pub scale: [f64; 2],
    /// Moves to the next scene with its children and its state, and replaces any object of the same id or name there.
    pub persistent: bool,
    /// Words that scripts find it by, such as `enemy`.
    #[schemars(extend("group" = "More"))]
    pub tags: Vec<String>,
    /// Fixes it and its children to the screen, for a HUD. Its position is then measured from this point of the view.
    /// It must have no parent.
    pub screen_anchor: Option<Anchor>,
    /// It and its children go on while the game is paused or the death screen is up.
    pub while_paused: bool,
}

impl Default for ObjectProperties {
    fn default() -> Self {
        Self {
            name: String::new(),
            prefab: String::new(),
            parent: String::new(),
            active: true,
            position: [0.0; 2],
            rotation: 0.0,
            scale: [1.0; 2],
            persistent: false,
            tags: Vec::new(),
            screen_anchor: None,
            while_paused: false,
        }
    }
}
