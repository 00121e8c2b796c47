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
mod names;
pub mod pack;
mod prefab;
mod problem;
mod relink;
mod renames;
mod saving;
mod script_names;
mod settings;
mod transaction;
mod write;

pub use atomic_file::write_atomically;
pub use compile::shared_id;
pub use data::{ComponentData, DataFile, FileKind, ObjectData, scene_path};
pub use document::Document;
pub use edit::{Address, Edit, Source};
pub use files::{Files, is_replay};
pub(crate) use names::find_named;
pub use names::{NameError, check_name, check_new_path, is_same_name, normalized, usable_name};
pub(crate) use prefab::relink;
pub use problem::Problem;
pub use relink::{NewIds, NewNames, Relinked};
pub use renames::{Rename, RenameKind};
pub use settings::{DeathMode, ObjectProperties, ProjectSettings, SceneSettings, WindowSettings};
pub use transaction::{FileChange, SaveError, roll_back_interrupted_saves, write_all_or_none};

/// The version of the file formats that this build reads and writes.
pub const FORMAT: u64 = 1;

/// The path of a project's settings.
pub const PROJECT_FILE: &str = "project.json";

/// The most objects in a scene.
pub const MAX_OBJECTS: usize = 1_000_000;
