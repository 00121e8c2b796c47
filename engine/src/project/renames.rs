//! The record of what the author has renamed, by which players' saves catch up with an update.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Address, Document, Edit, PROJECT_FILE};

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

impl Document {
    /// The edit that adds to the project's `renamed`, so that players' saves follow. Apply it with the edits that do
    /// the renaming, after any that replace the project's header.
    ///
    /// The `progress` inside a replay is a save, and follows by itself: it must not be rewritten as well.
    pub fn record_renames(&self, renames: impl IntoIterator<Item = Rename>) -> Edit {
        let mut renamed = self.content().project.renamed.clone();
        renamed.extend(renames.into_iter().filter(|rename| rename.from != rename.to));
        Edit::Set(Address::file(PROJECT_FILE), "renamed".into(), Some(json!(renamed)))
    }
}
