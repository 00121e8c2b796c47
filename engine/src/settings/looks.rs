//! How a project and its scenes are drawn.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How an image is drawn at another size than its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Art {
    /// Filtered and mipmapped.
    Smooth,
    /// Its pixels stay sharp.
    #[default]
    #[serde(other)]
    Pixel,
}

/// How the view is fitted to a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    /// By whole numbers only, with black bars all round.
    Whole,
    /// As with `fit`, and more of the world shows in place of the bars.
    Expand,
    /// To the window's width or height.
    #[default]
    #[serde(other)]
    Fit,
}

/// What is special about one image, wherever it is drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ImageSettings {
    /// The image.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// Whether it is pixel art or smooth. Unset, it is as the project's.
    pub art: Option<Art>,
    /// An image of the same layout that makes it look bumpy under lights. Red points right, and green up.
    #[schemars(extend("format" = "image"))]
    pub normal_map: String,
}

/// The effects that are built in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StockEffect {
    /// What is bright glows.
    Bloom,
    /// The edges darken.
    Vignette,
    /// Brightness, contrast, saturation and tint.
    Grade,
    /// An old television.
    Crt,
    /// None of these: the one in `shader`.
    #[default]
    #[serde(other)]
    Custom,
}

/// A pass over the finished picture of the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PostEffect {
    /// Which effect it is.
    pub effect: StockEffect,
    /// The `.wgsl` file of a custom effect.
    #[schemars(extend("format" = "shader"))]
    pub shader: String,
    /// Its values, where they are not the defaults.
    #[schemars(extend("values_of_shader" = "shader"))]
    pub values: BTreeMap<String, Value>,
    /// It covers the HUD and the menus too.
    pub over_hud: bool,
}

impl PostEffect {
    /// What scripts call it: the stock effect's name, or its file's without the folder and `.wgsl`.
    pub fn name(&self) -> &str {
        match self.effect {
            StockEffect::Bloom => "bloom",
            StockEffect::Vignette => "vignette",
            StockEffect::Grade => "grade",
            StockEffect::Crt => "crt",
            StockEffect::Custom => {
                let file = self.shader.rsplit('/').next().unwrap_or_default();
                file.rsplit_once('.').map_or(file, |(stem, _)| stem)
            }
        }
    }
}
