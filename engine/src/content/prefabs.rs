//! A game's prefabs.

use std::sync::Arc;

use super::{Content, PrefabTemplate, prepared::PackedPrefab};
use crate::files::find_named;

/// One of a game's prefabs.
#[derive(Clone, Debug)]
pub(crate) enum PrefabEntry {
    /// One of a project's.
    Compiled(PrefabTemplate),
    /// One of an exported game's, which is loaded when it is first asked for.
    Packed(Arc<PackedPrefab>),
}

impl PrefabEntry {
    /// The prefab, if it is a project's.
    pub fn compiled(&self) -> Option<&PrefabTemplate> {
        if let Self::Compiled(prefab) = self { Some(prefab) } else { None }
    }

    /// The id of its top object.
    pub fn root_id(&self) -> &Arc<str> {
        match self {
            Self::Compiled(prefab) => &prefab.root,
            Self::Packed(prefab) => &prefab.root_id,
        }
    }

    /// The name of its top object.
    pub fn root_name(&self) -> &Arc<str> {
        match self {
            Self::Compiled(prefab) => &prefab.scene.objects[&prefab.root].name,
            Self::Packed(prefab) => &prefab.root_name,
        }
    }
}

impl Content {
    /// The prefab at a path, unless it has errors.
    pub(crate) fn prefab(&self, path: &str) -> Option<&PrefabTemplate> {
        match find_named(&self.prefabs, path)? {
            (_, PrefabEntry::Compiled(prefab)) => Some(prefab),
            (path, PrefabEntry::Packed(prefab)) => prefab.template(path, self),
        }
    }
}
