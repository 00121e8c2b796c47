//! Which project something in the editor's data folder belongs to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_engine::{Document, project::PROJECT_FILE};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A project, described so that it is known again after its folder has been moved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ProjectIdentity {
    folder: String,
    /// The name of its players' save folder, which a new project gets at random.
    store_name: String,
}

fn real_folder(document: &Document) -> PathBuf {
    let folder = document.folder().unwrap_or(Path::new(""));
    fs::canonicalize(folder).unwrap_or_else(|_| folder.into())
}

/// A short name for the folder that a project is in.
pub(super) fn folder_key(document: &Document) -> String {
    format!("{:016x}", xxh3_64(real_folder(document).as_os_str().as_encoded_bytes()))
}

impl ProjectIdentity {
    pub fn of(document: &Document) -> Self {
        Self {
            folder: real_folder(document).display().to_string(),
            store_name: document.content().project.store_name(),
        }
    }

    /// Whether `now` is this project, in the same folder or moved. A copy of a project is another project.
    pub fn is_same_project(&self, now: &Self) -> bool {
        self.folder == now.folder
            || self.store_name == now.store_name && !Path::new(&self.folder).join(PROJECT_FILE).exists()
    }
}
