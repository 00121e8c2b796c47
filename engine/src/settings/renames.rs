//! The record of what has been renamed, which players' saves follow.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The kinds of thing that a save names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RenameKind {
    /// A scene's name.
    #[default]
    Scene,
    /// An object's id in any scene, such as the one that a prefab of `every_scene` takes from its file.
    Object,
    /// A game variable's name.
    Variable,
    /// An input action's name.
    Action,
}

/// One change of name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rename {
    /// What was renamed. An `object` is renamed by its id, in every scene.
    pub kind: RenameKind,
    /// The name that it had.
    pub from: String,
    /// The name that it was given.
    pub to: String,
}
