//! Everything that a tick reads and never changes. It loads without a GPU, and an edit makes a new version.

mod assets;
mod catalog;
mod doorways;
mod languages;
mod overlaps;
mod prefabs;
pub(crate) mod prepared;
mod scenes;
mod shaders;
mod templates;

pub use assets::Assets;
pub use catalog::{
    AnySettings, Catalog, ComponentType, ENABLED_FIELD, FieldLink, LoadReport, Settings, UPDATE_ORDER_FIELD,
    component_mark, marked_components,
};
pub use doorways::{Borders, Doorway};
pub use prepared::format::BUILT_IN_FONT_PATH;
pub use templates::{ComponentTemplate, ObjectTemplate, SceneTemplate, owned_by};

pub(crate) use catalog::COMPILES_PROJECTS;
pub(crate) use overlaps::Overlap;
pub(crate) use prefabs::PrefabEntry;
pub(crate) use scenes::{SceneEntry, SceneOutline};
pub(crate) use templates::{InnerLink, PrefabTemplate};

pub use crate::{
    files::asset_kind,
    media::{Image, ImageError, Sound, SoundError, SpriteSheet, Tag},
};

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;

use crate::{controls::Actions, settings::ProjectSettings, typography::Fonts};

/// One version of a project, compiled. Versions share whatever they have in common.
#[derive(Clone, Debug)]
pub struct Content {
    /// The components and script functions that the game knows.
    pub registry: Arc<dyn Catalog>,
    /// `project.json`.
    pub project: ProjectSettings,
    /// The input actions.
    pub actions: Actions,
    /// Images, scripts, fonts and tilesets.
    pub assets: Arc<Assets>,
    pub(crate) scenes: BTreeMap<Arc<str>, SceneEntry>,
    /// The prefabs that have no errors, by path.
    pub(crate) prefabs: OrdMap<String, PrefabEntry>,
    /// In an exported game, the types of component that its scenes and prefabs have.
    packed_component_types: Vec<String>,
    pub(crate) overlaps: overlaps::OverlapCache,
}

impl Content {
    /// A project with default settings and no scenes.
    pub fn empty(registry: Arc<dyn Catalog>) -> Self {
        Self {
            registry,
            project: ProjectSettings::default(),
            actions: Actions::default(),
            assets: Arc::default(),
            scenes: BTreeMap::new(),
            prefabs: OrdMap::new(),
            packed_component_types: Vec::new(),
            overlaps: overlaps::OverlapCache::default(),
        }
    }

    /// The fonts of a text whose own font has this path. Empty is the project's.
    pub fn fonts<'a>(&'a self, own: &'a str) -> Fonts<'a> {
        let ProjectSettings { font: project, fallback_fonts: fallbacks, .. } = &self.project;
        let own = if own.is_empty() { project } else { own };
        Fonts { own, project, fallbacks, ..self.built_in_fonts() }
    }

    /// The built-in font alone, as this game has it.
    pub fn built_in_fonts(&self) -> Fonts<'_> {
        let Assets { fonts: by_path, built_in_font: built_in, images, layouts, .. } = &*self.assets;
        Fonts { by_path, built_in, images, layouts, own: "", project: "", fallbacks: &[] }
    }
}
