//! The choices that an import can be given.

use std::{path::PathBuf, str::FromStr};

use ledge_engine::tiles::Shape;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The choices that an import can be given. Importing a file again keeps those that are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The scene's name, if not the file's. It goes before the name of each level of an LDtk project with several
    #[arg(long, value_name = "SCENE")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A layer that is solid, or that has another shape such as Spikes=hazard. Give it once for each layer
    #[arg(long, value_name = "LAYER[=SHAPE]")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solid: Vec<Rule>,
    /// What an LDtk IntGrid value collides as, such as water=none or Collisions:2=ladder
    #[arg(long = "intgrid", value_name = "[LAYER:]VALUE=SHAPE")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub int_grid: Vec<Rule>,
    /// The image that a CSV map's numbers are tiles of
    #[arg(long, value_name = "IMAGE")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileset: Option<PathBuf>,
    /// The side of a CSV map's tiles in pixels [default: 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=8192))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile_size: Option<u32>,
    /// What 0 means in a CSV map
    #[arg(long)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zero: Option<Zero>,
    /// Replace a scene of the same name, with whatever was changed in it
    #[arg(long)]
    #[serde(skip)]
    pub overwrite: bool,
}

impl Options {
    /// These choices, with `earlier` ones in place of those that were left out.
    pub(super) fn or(self, earlier: Self) -> Self {
        let is_replaced = |old: &Rule| self.int_grid.iter().any(|new| new.name == old.name);
        let kept: Vec<Rule> = earlier.int_grid.into_iter().filter(|old| !is_replaced(old)).collect();
        Self {
            name: self.name.or(earlier.name),
            solid: if self.solid.is_empty() { earlier.solid } else { self.solid },
            int_grid: [kept, self.int_grid].concat(),
            tileset: self.tileset.or(earlier.tileset),
            tile_size: self.tile_size.or(earlier.tile_size),
            zero: self.zero.or(earlier.zero),
            overwrite: self.overwrite,
        }
    }
}

/// What 0 means in a CSV map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Zero {
    /// An empty cell
    Empty,
    /// The first tile
    Tile,
}

/// How a layer or an IntGrid value collides. As text it is `NAME=SHAPE`, or just `NAME` for solid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// What it is about.
    pub name: String,
    /// How that collides.
    pub shape: Shape,
}

/// A word that names no shape.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a shape such as solid, none, one_way, hazard, ladder or slope_up")]
pub struct UnknownShape(String);

impl FromStr for Rule {
    type Err = UnknownShape;

    fn from_str(text: &str) -> Result<Self, UnknownShape> {
        let (name, word) = text.rsplit_once('=').unwrap_or((text, "solid"));
        let word = word.trim().to_lowercase().replace('-', "_");
        // A file's unknown shape reads as none, but here a slip of the finger should not pass.
        let shape = serde_json::from_value(json!(word)).ok().filter(|shape: &Shape| json!(shape) == word);
        Ok(Self { name: name.trim().into(), shape: shape.ok_or(UnknownShape(word))? })
    }
}
