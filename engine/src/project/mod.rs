//! What the user authored: a project's files, how they are read, checked, edited and saved.

mod atomic_file;
mod compile;
mod data;
mod document;
mod duplicate_keys;
mod edit;
mod files;
pub mod json;
mod links;
pub mod pack;
mod prefab;
mod problem;
mod renames;
mod saving;
mod settings;
mod transaction;
mod write;

pub use atomic_file::write_atomically;
pub use data::{ComponentData, DataFile, FileKind, ObjectData, scene_path};
pub use document::Document;
pub use edit::{Address, Edit, Source};
pub use files::Files;
pub(crate) use prefab::relink;
pub use problem::Problem;
pub use renames::{Rename, RenameKind};
pub use settings::{DeathMode, ObjectProperties, ProjectSettings, SceneSettings, WindowSettings};
pub use transaction::{FileChange, SaveError, roll_back_interrupted_saves, write_all_or_none};

/// The version of the file formats that this build reads and writes.
pub const FORMAT: u64 = 1;

/// The path of a project's settings.
pub const PROJECT_FILE: &str = "project.json";

/// The most objects in a scene.
pub const MAX_OBJECTS: usize = 1_000_000;
