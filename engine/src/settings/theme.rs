//! The look that all of a game's interface shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ProjectSettings;
use crate::color::Color;

/// The height of text as a share of the view's shorter side, where the theme sets none.
const TEXT_SHARE: f64 = 0.052;

/// The room between and around parts, in heights of text, where the theme sets none.
const SPACING_SHARE: f64 = 0.4;

/// How a box is painted: with a colour, or with a picture whose corners keep their size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Skin {
    /// Fills the box, or tints its picture.
    pub color: Option<Color>,
    /// A thin line around a box that has no picture.
    pub border: Option<Color>,
    /// The picture.
    #[schemars(extend("format" = "image"))]
    pub sprite: String,
    /// The part of the picture to use, as x, y, width and height.
    #[schemars(extend("unit" = "px"))]
    pub region: Option<[u32; 4]>,
    /// The picture's left, top, right and bottom borders, which are not stretched. Unset, each is a third of it.
    #[schemars(inner(range(max = 8192)), extend("unit" = "px"))]
    pub slice: Option<[u32; 4]>,
    /// Repeats what lies between the borders, in place of stretching it.
    pub tiled: bool,
}

/// The look and the sounds of panels, buttons, bars, sliders, text fields and the built-in menus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Theme {
    /// The height of the text on buttons and in text fields. Unset, it follows the view.
    #[schemars(range(min = 1, max = 1000), extend("unit" = "px", "slider" = [4, 28]))]
    pub text_size: Option<f64>,
    /// The space between a Layout's children, and inside a Panel's edge. Unset, it follows the text.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "px", "slider" = [0, 16]))]
    pub spacing: Option<f64>,
    /// The colour of text, and of every white Text inside the interface.
    pub text: Color,
    /// The same on the button that has the focus.
    pub focused_text: Color,
    /// The colour laid over the game behind the pause menu, the death screen and a Panel that `covers` it.
    pub backdrop: Color,
    /// Plays when the focus moves, or a slider does.
    #[schemars(extend("format" = "sound"))]
    pub move_sound: String,
    /// Plays when a button is pressed.
    #[schemars(extend("format" = "sound"))]
    pub press_sound: String,
    /// Panels.
    pub panel: Skin,
    /// Buttons, and the handles of sliders.
    pub button: Skin,
    /// The button or the handle that has the focus.
    pub focused_button: Skin,
    /// The empty part of bars and sliders, and text fields.
    pub track: Skin,
    /// The full part of bars and sliders.
    pub fill: Skin,
}

impl Theme {
    /// The colours of skins that have neither a colour nor a picture.
    pub(crate) const PANEL: Color = Color::rgb(0x211f2c);
    pub(crate) const BUTTON: Color = Color::rgb(0x3b3947);
    pub(crate) const FOCUSED_BUTTON: Color = Color::rgb(0xf4efe6);
    pub(crate) const TRACK: Color = Color::rgb(0x0f0e16);
    pub(crate) const FILL: Color = Color::rgb(0xf2c14e);
}

impl Default for Theme {
    fn default() -> Self {
        let (light, dark) = (Color::rgb(0xf4efe6), Color::rgb(0x16141f));
        Self {
            text_size: None,
            spacing: None,
            text: light,
            focused_text: dark,
            backdrop: dark.faded(0.72),
            move_sound: String::new(),
            press_sound: String::new(),
            panel: Skin::default(),
            button: Skin::default(),
            focused_button: Skin::default(),
            track: Skin::default(),
            fill: Skin::default(),
        }
    }
}

impl ProjectSettings {
    /// The height of the interface's text.
    pub fn text_size(&self) -> f64 {
        self.theme.text_size.unwrap_or(TEXT_SHARE * f64::from(self.view_size().min_element()))
    }

    /// The room between and around the interface's parts.
    pub fn spacing(&self) -> f64 {
        self.theme.spacing.unwrap_or((SPACING_SHARE * self.text_size()).round())
    }
}
