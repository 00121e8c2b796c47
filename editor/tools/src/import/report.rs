//! What an import tells of itself.

use std::{collections::BTreeSet, fmt};

use ledge_engine::{Color, project::scene_path, tiles::Shape};
use serde::Serialize;

use super::Rule;
use crate::text::counted;

/// What an import brought in.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The scenes that it made.
    pub scenes: Vec<SceneReport>,
    /// The animation clips that it made.
    pub clips: Vec<ClipReport>,
    /// What could not be carried over as it was.
    pub warnings: Vec<String>,
    /// The path of the prefab that a sprite became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefab: Option<String>,
    /// Whether the file had been imported before, so that this was an update.
    #[serde(skip)]
    pub is_update: bool,
}

/// One scene of an import.
#[derive(Clone, Debug, Serialize)]
pub struct SceneReport {
    /// Its name in the project.
    pub name: String,
    /// The number of tiles taken from the file.
    pub tiles: usize,
    /// The number of objects taken from the file.
    pub objects: usize,
}

/// One clip of an imported sprite.
#[derive(Clone, Debug, Serialize)]
pub struct ClipReport {
    /// Its name.
    pub name: String,
    /// The number of frames in one round of it.
    pub frames: usize,
    /// How long that round takes.
    pub seconds: f64,
}

/// What the user may decide about a map's collision, with the answers that the import took.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Whether the map says itself what collides.
    pub has_collision_data: bool,
    /// Each layer that could be solid.
    pub layers: Vec<Rule>,
    /// Each value of each IntGrid layer.
    pub int_grid: Vec<IntGridChoice>,
}

/// One value of an LDtk IntGrid layer.
#[derive(Clone, Debug)]
pub struct IntGridChoice {
    /// The layer's name.
    pub layer: String,
    /// The number in its cells.
    pub value: u32,
    /// What LDtk calls it, or nothing.
    pub name: String,
    /// Its colour in LDtk.
    pub color: Color,
    /// How it collides.
    pub shape: Shape,
}

impl IntGridChoice {
    /// The rule that gives this value a shape.
    pub fn rule(&self, shape: Shape) -> Rule {
        Rule { name: format!("{}:{}", self.layer, self.value), shape }
    }
}

impl Report {
    /// A line for each scene or prefab, such as `scenes/cave.json with 40 tiles and 1 object`.
    pub fn contents(&self) -> Vec<String> {
        let scenes = self.scenes.iter().map(|SceneReport { name, tiles, objects }| {
            format!("{} with {} and {}", scene_path(name), counted(*tiles, "tile"), counted(*objects, "object"))
        });
        let prefab = self.prefab.iter().map(|path| format!("{path} with {}", counted(self.clips.len(), "clip")));
        scenes.chain(prefab).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.is_update { "Updated" } else { "Imported" };
        f.write_str(&self.contents().iter().map(|line| format!("{verb} {line}")).collect::<Vec<_>>().join("\n"))
    }
}

/// Warnings as they are gathered: each cause once, with the names of all that it holds for.
#[derive(Default)]
pub(super) struct Warnings(Vec<(String, BTreeSet<String>)>);

impl Warnings {
    pub fn add(&mut self, cause: &str, name: impl fmt::Display) {
        let index = self.0.iter().position(|(known, _)| known == cause).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push((cause.into(), BTreeSet::new()));
        }
        self.0[index].1.insert(name.to_string());
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.0.into_iter().map(|(cause, names)| format!("{cause}: {}", Vec::from_iter(names).join(", "))).collect()
    }
}
