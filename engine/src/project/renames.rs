//! The record of what the author has renamed, by which players' saves catch up with an update.

use serde_json::json;

use super::{Address, Document, Edit};
use crate::{files::PROJECT_FILE, settings::Rename};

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
