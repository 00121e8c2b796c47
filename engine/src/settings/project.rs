//! What `project.json` holds.

use std::{collections::BTreeMap, fmt};

use glam::UVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Art, DialogueSettings, ImageSettings, MenuSettings, PlayerSettings, PostEffect, Rename, Scaling, Theme};
use crate::color::Color;

/// A game's settings, in `project.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ProjectSettings {
    /// The game's name.
    pub name: String,
    /// The game's version, such as `1.2.0`. Windows and macOS show it with an exported game.
    pub version: GameVersion,
    /// The folder that players' saves are kept in. A new project gets one that no other game has. Empty is its name.
    pub save_folder: String,
    /// The scene that the game begins in.
    #[schemars(extend("format" = "scene"))]
    pub start_scene: String,
    /// How often the game advances.
    #[schemars(range(min = 1, max = 1000), extend("unit" = "/s"))]
    pub tick_rate: f64,
    /// Whether the game is seen from above. Bodies then do not fall, unless they have `always_falls`.
    pub top_down: bool,
    /// The colour behind scenes that have none of their own.
    pub background: Color,
    /// The TrueType or OpenType font of menus, and of texts that have none of their own. Empty is the built-in one.
    #[schemars(extend("format" = "font"))]
    pub font: String,
    /// The fonts that are tried in order for a letter which a text's font lacks, such as one for each script.
    #[schemars(extend("items" = { "type": "string", "format": "font" }))]
    pub fallback_fonts: Vec<String>,
    /// The code of the language that the game's texts are written in. Players whose own it does not have get this one.
    pub language: String,
    /// The window that the game opens.
    pub window: WindowSettings,
    /// The game's own resolution. Unset, it is the window's size.
    #[schemars(inner(range(min = 1, max = 8192)), extend("unit" = "px"))]
    pub view: Option<[u32; 2]>,
    /// How the view is fitted to the window.
    pub scaling: Scaling,
    /// Whether images are pixel art, or smooth.
    pub art: Art,
    /// The images that are of the other kind, or have a normal map.
    pub images: Vec<ImageSettings>,
    /// Post-processing effects for every scene, after the scene's own.
    pub effects: Vec<PostEffect>,
    /// The keys and pad buttons for each action. These replace or add to the standard actions. One that lists
    /// no pad button keeps its standard ones, unless its list is empty or has `NoPad`. `2:jump` has player 2's keys.
    #[schemars(extend("additionalProperties" = { "type": "array", "items": { "type": "string", "format": "key" } }))]
    pub actions: BTreeMap<String, Vec<String>>,
    /// Prefabs that every scene has, such as the player and the camera. Each takes its file's name as its id.
    #[schemars(extend("items" = { "type": "string", "format": "prefab" }))]
    pub every_scene: Vec<String>,
    /// What happens when the player dies.
    pub on_death: DeathMode,
    /// Whether a player who survives a hazard tile is put back on the last safe ground.
    pub hazard_tiles_return: bool,
    /// Collision layers, each with the layers that it neither blocks nor senses. Any other two meet.
    #[schemars(extend("additionalProperties" = { "type": "array", "items": { "type": "string" }, "names_layers": true }))]
    pub collision_layers: BTreeMap<String, Vec<String>>,
    /// How several people play on one machine.
    pub players: PlayerSettings,
    /// The game's variables and their first values. Scripts use `game.score`, and a text shows `{score}`.
    #[schemars(extend("additionalProperties" = { "default": 0 }))]
    pub variables: BTreeMap<String, Value>,
    /// The variables that come back when a saved game is continued or resumed.
    #[schemars(extend("items" = { "type": "string", "format": "variable" }))]
    pub saved_variables: Vec<String>,
    /// The variables that are saved and also outlive a new game, such as a best score.
    #[schemars(extend("items" = { "type": "string", "format": "variable" }))]
    pub lasting_variables: Vec<String>,
    /// Whether the game opens at the last saved checkpoint. Without this, a menu's `continue` leads there.
    pub resume: bool,
    /// The look and the sounds of panels, buttons and menus.
    pub theme: Theme,
    /// The buttons of the pause menu and the death screen, and where menus look other than the theme says.
    pub menus: MenuSettings,
    /// The dialogue box, and who speaks in it.
    pub dialogue: DialogueSettings,
    /// What has been renamed, oldest first, for players' saves to follow. Once they have saves, only add to its end.
    pub renamed: Vec<Rename>,
}

impl Default for ProjectSettings {
    fn default() -> Self {
        Self {
            name: "Demo".into(),
            version: GameVersion::Text("1.0.0".into()),
            save_folder: String::new(),
            start_scene: "main".into(),
            tick_rate: 60.0,
            top_down: false,
            background: Color::rgb(0x1e1e23),
            font: String::new(),
            fallback_fonts: Vec::new(),
            language: "en".into(),
            window: WindowSettings::default(),
            view: None,
            scaling: Scaling::Fit,
            art: Art::Pixel,
            images: Vec::new(),
            effects: Vec::new(),
            actions: BTreeMap::new(),
            every_scene: Vec::new(),
            on_death: DeathMode::Screen,
            hazard_tiles_return: false,
            collision_layers: BTreeMap::new(),
            players: PlayerSettings::default(),
            variables: BTreeMap::new(),
            saved_variables: Vec::new(),
            lasting_variables: Vec::new(),
            resume: false,
            theme: Theme::default(),
            menus: MenuSettings::default(),
            dialogue: DialogueSettings::default(),
            renamed: Vec::new(),
        }
    }
}

/// A name as a file or a folder can have it on every system.
fn plain_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || " -'".contains(letter) { letter } else { '_' };
    let name = name.chars().take(60).map(plain).collect::<String>().trim().to_owned();
    match name.to_uppercase().as_bytes() {
        // Windows keeps these for devices.
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9'] => {
            name + "_"
        }
        b"" => "Game".into(),
        _ => name,
    }
}

impl ProjectSettings {
    /// Whether two collision layers meet, unless a collider's own `ignores` says otherwise.
    pub fn layers_meet(&self, a: &str, b: &str) -> bool {
        let passes = |layer: &str, other: &str| {
            self.collision_layers.get(layer).is_some_and(|passed| passed.iter().any(|name| name == other))
        };
        !passes(a, b) && !passes(b, a)
    }

    /// The game's name as a file can have it.
    pub fn file_name(&self) -> String {
        plain_name(&self.name)
    }

    /// The name of the folder that its saves and its log are kept in.
    pub fn store_name(&self) -> String {
        plain_name(if self.save_folder.is_empty() { &self.name } else { &self.save_folder })
    }

    /// The size of the view that the simulation sees, whatever the real window's.
    pub fn view_size(&self) -> UVec2 {
        self.view.unwrap_or([self.window.width, self.window.height]).into()
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        if self.window.title.is_empty() { &self.name } else { &self.window.title }
    }
}

/// A game's version, which people also write as a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum GameVersion {
    /// Such as `"1.2.0"`.
    Text(String),
    /// Such as `2`.
    Number(f64),
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// The game's window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WindowSettings {
    /// Its width when it opens.
    #[schemars(range(min = 1, max = 8192), extend("unit" = "px"))]
    pub width: u32,
    /// Its height when it opens.
    #[schemars(range(min = 1, max = 8192), extend("unit" = "px"))]
    pub height: u32,
    /// Its title. Empty is the game's name.
    pub title: String,
    /// The picture in its title bar, on the browser's tab, and of a game's file on Windows and macOS.
    #[schemars(extend("format" = "image"))]
    pub icon: String,
    /// The actions that get a button on a touch screen, beside the directions and pause. Unset, all that have a key do.
    #[schemars(extend("items" = { "type": "string", "format": "action" }))]
    pub touch_buttons: Option<Vec<String>>,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self { width: 1280, height: 720, title: String::new(), icon: String::new(), touch_buttons: None }
    }
}

/// What follows the player's death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DeathMode {
    /// The room is rebuilt at once.
    Respawn,
    /// The world freezes and offers Retry and Quit.
    #[serde(other)]
    Screen,
}
