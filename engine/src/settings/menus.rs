//! What a designer sets about menus.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::color::Color;

/// What a button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MenuAction {
    /// Resets the variables, forgets what objects remember, and starts the item's scene.
    NewGame,
    /// Goes on from the saved progress. Hidden while there is none.
    Continue,
    /// Lists the save slots. One with a game continues, and an empty one begins a new game in the item's scene.
    Slots,
    /// Ends the pause.
    Resume,
    /// Begins again at the last checkpoint or entrance.
    Retry,
    /// Reloads the scene.
    Restart,
    /// Goes to the item's scene.
    Scene,
    /// Sets the volume of everything.
    Volume,
    /// Sets the volume of the music.
    MusicVolume,
    /// Sets the volume of the sound effects.
    EffectsVolume,
    /// Lets the player choose keys and pad buttons.
    Controls,
    /// Goes through the game's languages. Hidden while it has only one.
    Language,
    /// Switches between a window and the full screen.
    FullScreen,
    /// Leaves the game.
    Quit,
    /// Sends every script the message `menu`, with the label.
    #[default]
    #[serde(other)]
    Script,
}

impl MenuAction {
    fn label(self) -> &'static str {
        match self {
            Self::NewGame => "New game",
            Self::Continue => "Continue",
            Self::Slots => "Choose a game",
            Self::Resume => "Resume",
            Self::Retry => "Retry",
            Self::Restart => "Restart",
            Self::Scene => "Play",
            Self::Volume => "Volume",
            Self::MusicVolume => "Music",
            Self::EffectsVolume => "Effects",
            Self::Controls => "Controls",
            Self::Language => "Language",
            Self::FullScreen => "Full screen",
            Self::Quit => "Quit",
            Self::Script => "Button",
        }
    }

    pub(crate) fn volume_group(self) -> Option<&'static str> {
        match self {
            Self::Volume => Some("master"),
            Self::MusicVolume => Some("music"),
            Self::EffectsVolume => Some("effects"),
            _ => None,
        }
    }
}

/// One button.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MenuItem {
    /// What it does.
    pub action: MenuAction,
    /// What it says. Empty is the action's own words.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(extend("default" = "", "translate" = true))]
    pub label: String,
    /// Where `new_game`, `slots` and `scene` lead. Empty is the start scene.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(extend("format" = "scene", "default" = ""))]
    pub scene: String,
}

impl MenuItem {
    /// A button for each action, with its own words.
    pub fn list(actions: &[MenuAction]) -> Vec<Self> {
        actions.iter().map(|action| Self { action: *action, ..Self::default() }).collect()
    }

    /// What it says.
    pub fn label(&self) -> &str {
        if self.label.is_empty() { self.action.label() } else { &self.label }
    }
}

/// The buttons of the two menus that the engine brings up, and where every menu differs from the theme.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MenuSettings {
    /// The heading of the pause menu.
    #[schemars(extend("translate" = true))]
    pub pause_title: String,
    /// Its buttons. With none, the `pause` action is left to scripts.
    pub pause: Vec<MenuItem>,
    /// The heading of the death screen.
    #[schemars(extend("translate" = true))]
    pub death_title: String,
    /// Its buttons.
    pub death: Vec<MenuItem>,
    /// How many save slots a `slots` button lists.
    #[schemars(range(min = 1, max = 9))]
    pub slots: u32,
    /// What a slot with a game says, with that game's variables in braces, as in `{coins} coins`. Empty is its scene.
    #[schemars(extend("translate" = true))]
    pub slot_summary: String,

    /// A prefab that every menu is made from, in place of the built-in one. It needs a Layout named `Buttons` with a
    /// Button in it, and may have a Text named `Title`.
    #[schemars(extend("format" = "prefab", "group" = "Look"))]
    pub prefab: String,
    /// The height of a button's text. Unset, it is the theme's, as the rest are. A menu shrinks if it would not fit.
    #[schemars(range(min = 1, max = 1000), extend("unit" = "px", "slider" = [4, 28]))]
    pub size: Option<f64>,
    /// The colour of headings and of the buttons' text.
    pub text: Option<Color>,
    /// The colour of a button.
    pub button: Option<Color>,
    /// The colour of the selected button's text.
    pub chosen_text: Option<Color>,
    /// The colour of the selected button.
    pub chosen_button: Option<Color>,
    /// The colour laid over the game behind the pause menu, the death screen and the list of controls.
    pub backdrop: Option<Color>,
    /// Plays when another button is chosen, or a volume is changed.
    #[schemars(extend("format" = "sound"))]
    pub move_sound: String,
    /// Plays when a button is pressed.
    #[schemars(extend("format" = "sound"))]
    pub press_sound: String,
}

impl Default for MenuSettings {
    fn default() -> Self {
        use MenuAction::{Controls, FullScreen, Language, Quit, Restart, Resume, Retry, Volume};
        Self {
            pause_title: "Paused".into(),
            pause: MenuItem::list(&[Resume, Restart, Volume, Controls, Language, FullScreen, Quit]),
            death_title: "You died".into(),
            death: MenuItem::list(&[Retry, Quit]),
            slots: 3,
            slot_summary: String::new(),

            prefab: String::new(),
            size: None,
            text: None,
            button: None,
            chosen_text: None,
            chosen_button: None,
            backdrop: None,
            move_sound: String::new(),
            press_sound: String::new(),
        }
    }
}
