//! What the user authored: a project's files, how they are read, checked, edited and saved.

mod checking;
mod compile;
mod data;
mod document;
mod edit;
mod incremental;
mod links;
mod names;
mod new_paths;
mod notes;
mod prefab;
mod preparing;
mod reference;
mod relink;
mod reloading;
mod renames;
mod rooms;
mod saving;
mod script_names;
mod texts;
mod write;

pub use compile::shared_id;
pub use data::{ComponentData, DataFile, ObjectData};
pub use document::Document;
pub use edit::{Address, Edit, Source};
pub use new_paths::NewPaths;
pub use reference::{field_reference, json_schema};
pub use relink::{NewIds, NewNames, Relinked};

// What a user of documents needs of the layers below.
pub use crate::{
    files::{
        FileChange, FileKind, Files, NameError, PROJECT_FILE, PathSet, SaveError, check_name, check_new_path, folded,
        is_ignored, is_replay, is_same_name, normalized, roll_back_interrupted_saves, scene_path, usable_name,
        write_all_or_none, write_atomically,
    },
    json::{self, FORMAT},
    pack,
    problem::Problem,
    settings::{
        DeathMode, MAX_OBJECTS, ObjectProperties, ProjectSettings, Rename, RenameKind, SceneSettings, WindowSettings,
    },
};
