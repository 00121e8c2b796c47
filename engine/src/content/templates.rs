//! Scenes as worlds are built from them: typed, checked, and with prefabs expanded.

use std::{
    any::{Any, TypeId},
    sync::{Arc, OnceLock},
};

use glam::DVec2;
use imbl::{OrdMap, OrdSet, ordmap::DiffItem};

use super::{AnySettings, Assets, Settings};
use crate::{
    files::NameKey,
    math::{Anchor, Point, Rect, point},
    schema::Role,
    settings::{ObjectProperties, ProjectSettings, SceneSettings},
    tiles::TileGrid,
    value::{self, Value},
};

/// A prefab, ready to be spawned.
#[derive(Clone, Debug)]
pub(crate) struct PrefabTemplate {
    pub root: Arc<str>,
    /// Its objects, as a scene of their own.
    pub scene: Arc<SceneTemplate>,
    /// The fields that name another of its objects.
    pub inner_links: Vec<InnerLink>,
}

impl PrefabTemplate {
    /// A prefab of objects that code has made, of which the first is the top.
    pub fn of(objects: Vec<ObjectTemplate>) -> Option<Self> {
        let root = objects.first()?.id.clone();
        Some(Self { root, scene: Arc::new(objects.into_iter().collect()), inner_links: Vec::new() })
    }
}

/// A field in a prefab that names some of the prefab's own objects, which have other ids in each instance.
#[derive(Clone, Debug)]
pub(crate) struct InnerLink {
    /// The id of the object that has the field.
    pub object: Arc<str>,
    /// The key of the component that has it.
    pub component: String,
    pub field: String,
    /// Its value, with [`Self::MARK`] before each of those ids.
    pub marked_value: Value,
}

impl InnerLink {
    /// A character that Unicode keeps for a program's own use, and so is in no real text.
    pub const MARK: char = '\u{fdd0}';

    /// The value in an instance, given the id there of each of the prefab's objects.
    pub fn value_with(&self, scene_id: &dyn Fn(&str) -> Option<String>) -> Value {
        value::replace_texts(&self.marked_value, &|text| scene_id(text.strip_prefix(Self::MARK)?))
    }
}

/// A scene.
#[derive(Clone, Debug, Default)]
pub struct SceneTemplate {
    /// Its own settings.
    pub settings: SceneSettings,
    /// Its objects by id, including those from `every_scene`.
    pub objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>,
    /// The ids of the objects that have a tile map, so that an edit in a large scene need not look for them.
    tilemaps: OrdSet<Arc<str>>,
    bounds: OnceLock<Option<Rect>>,
}

/// The object with this id and, if it is an instance, its prefab's other objects.
pub fn owned_by<'a>(
    objects: &'a OrdMap<Arc<str>, Arc<ObjectTemplate>>,
    id: &'a Arc<str>,
) -> impl Iterator<Item = &'a Arc<ObjectTemplate>> {
    let prefix: Arc<str> = format!("{id}/").into();
    let inner = objects.range(prefix.clone()..).take_while(move |(inner, _)| inner.starts_with(&*prefix));
    inner.map(|(_, object)| object).chain(objects.get(id)).filter(move |object| object.owner == *id)
}

/// A scene of these objects, with default settings.
impl<T: Into<Arc<ObjectTemplate>>> FromIterator<T> for SceneTemplate {
    fn from_iter<I: IntoIterator<Item = T>>(objects: I) -> Self {
        Self::new(SceneSettings::default(), objects.into_iter().map(T::into).map(|it| (it.id.clone(), it)).collect())
    }
}

impl SceneTemplate {
    /// A scene of these objects.
    pub fn new(settings: SceneSettings, objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>) -> Self {
        Self::default().revised(settings, objects)
    }

    /// Whether any of its objects is a player.
    pub fn has_player(&self) -> bool {
        self.objects.values().any(|object| object.has_role(Role::PLAYER))
    }

    /// The ids of the objects that have a tile map, in order.
    pub fn tilemaps(&self) -> impl Iterator<Item = &Arc<str>> {
        self.tilemaps.iter()
    }

    /// The same scene after an edit. Takes time only for the objects that differ.
    pub(crate) fn revised(&self, settings: SceneSettings, objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>) -> Self {
        let mut tilemaps = self.tilemaps.clone();
        for difference in self.objects.diff(&objects) {
            match difference {
                DiffItem::Add(id, new) | DiffItem::Update { new: (id, new), .. } if new.has_role(Role::TILE_LAYER) => {
                    tilemaps.insert(id.clone());
                }
                DiffItem::Remove(id, _) | DiffItem::Update { old: (id, _), .. } => _ = tilemaps.remove(id),
                DiffItem::Add(..) => {}
            }
        }
        Self { settings, objects, tilemaps, bounds: OnceLock::new() }
    }

    /// The tile maps that collide and have no parent: each one's cells, the place of cell (0, 0), a cell's size and
    /// the path of its tileset.
    pub(super) fn solid_tiles(&self) -> impl Iterator<Item = (&TileGrid, Point, Point, &str)> {
        let objects = self.tilemaps.iter().filter_map(|id| self.objects.get(id));
        objects.filter(|object| object.parent.is_none()).flat_map(|object| {
            let maps =
                object.components.iter().filter_map(|component| component.settings.colliding_cells(object.scale));
            maps.map(|(grid, cell_size, tileset)| (grid, point(object.position), cell_size, tileset))
        })
    }

    /// The room's edges: those in its settings, or else those of the tile maps that collide and have no parent.
    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| {
            let tiles = self.solid_tiles().filter_map(|(grid, origin, cell_size, _)| grid.extent(origin, cell_size));
            let stated = self.settings.bounds.map(Rect::from_pixels).map(|rect| Rect::spanning(rect.min, rect.max));
            stated.or_else(|| tiles.reduce(Rect::union))
        })
    }
}

/// An object. See [`ObjectProperties`](crate::project::ObjectProperties) for what its fields mean.
#[derive(Clone, Debug)]
pub struct ObjectTemplate {
    /// Unique in its scene.
    pub id: Arc<str>,
    /// The id of the instance that it is part of, or its own.
    pub owner: Arc<str>,
    /// What scripts find it by.
    pub name: Arc<str>,
    /// Whether it starts active.
    pub active: bool,
    /// Whether it crosses to the next scene.
    pub persistent: bool,
    /// Words that scripts find it by.
    pub tags: Vec<Arc<str>>,
    /// The point of the view that it is fixed to. [`Self::position`] has that point added already.
    pub screen_anchor: Option<Anchor>,
    /// Whether it runs while the game is paused.
    pub while_paused: bool,
    /// The id of its parent.
    pub parent: Option<Arc<str>>,
    /// Relative to its parent.
    pub position: DVec2,
    /// In degrees, clockwise.
    pub rotation: f64,
    /// Relative to its parent.
    pub scale: DVec2,
    /// Its components, without the unknown ones.
    pub components: Vec<ComponentTemplate>,
}

impl ObjectTemplate {
    /// An active object with no components, whose id is its name.
    pub fn new(name: &str, position: DVec2) -> Self {
        let name: Arc<str> = name.into();
        Self {
            id: name.clone(),
            owner: name.clone(),
            name,
            active: true,
            persistent: false,
            tags: Vec::new(),
            screen_anchor: None,
            while_paused: false,
            parent: None,
            position,
            rotation: 0.0,
            scale: DVec2::ONE,
            components: Vec::new(),
        }
    }

    /// An object as a file describes it.
    pub(crate) fn from_properties(
        id: &Arc<str>,
        owner: &Arc<str>,
        properties: ObjectProperties,
        components: Vec<ComponentTemplate>,
        project: &ProjectSettings,
    ) -> Self {
        let ObjectProperties {
            name,
            active,
            parent,
            position,
            rotation,
            scale,
            persistent,
            tags,
            screen_anchor,
            while_paused,
            prefab: _,
        } = properties;
        let mut template = Self {
            id: id.clone(),
            owner: owner.clone(),
            name: if name.is_empty() { id.clone() } else { name.into() },
            parent: (!parent.is_empty()).then(|| parent.into()),
            position: position.into(),
            scale: scale.into(),
            active,
            rotation,
            persistent,
            tags: tags.into_iter().map(Arc::from).collect(),
            screen_anchor,
            while_paused,
            components,
        };
        template.position += template.anchor_point(project);
        template
    }

    /// Whether it has a component with any of these roles.
    pub fn has_role(&self, role: Role) -> bool {
        self.components.iter().any(|component| component.role.has(role))
    }

    /// The point that the position in its file is measured from, unless it has a parent.
    pub fn anchor_point(&self, project: &ProjectSettings) -> DVec2 {
        let anchor = self.screen_anchor.filter(|_| self.parent.is_none());
        anchor.map_or(DVec2::ZERO, |anchor| anchor.share() * project.view_size().as_dvec2())
    }

    /// The same with one more component.
    pub fn with(mut self, settings: impl Settings) -> Self {
        self.components.push(ComponentTemplate::new(settings));
        self
    }
}

/// A component with its settings.
#[derive(Clone)]
pub struct ComponentTemplate {
    /// The name of its type.
    pub kind: &'static str,
    /// What edits call it.
    pub key: Arc<str>,
    /// Whether it starts enabled.
    pub enabled: bool,
    /// When it runs in a tick.
    pub update_order: i32,
    /// What it is to the rest of the engine.
    pub role: Role,
    /// What it names in the project, so that it is compiled again when one of those changes.
    pub(crate) links: Arc<[NameKey]>,
    settings: Arc<dyn AnySettings>,
}

impl ComponentTemplate {
    /// An enabled component that runs at its type's usual time.
    pub fn new<S: Settings>(settings: S) -> Self {
        Self {
            kind: S::TYPE_NAME,
            key: S::TYPE_NAME.into(),
            enabled: true,
            update_order: S::DEFAULT_UPDATE_ORDER,
            role: S::TYPE_ROLE,
            links: Arc::default(),
            settings: Arc::new(settings),
        }
    }

    /// The same under another key. It shares its settings.
    pub(crate) fn with_key(self, key: &str) -> Self {
        if *self.key == *key { self } else { Self { key: key.into(), ..self } }
    }

    pub(super) fn with_common_fields(mut self, key: &str, enabled: Option<bool>, update_order: Option<f64>) -> Self {
        self.enabled = enabled.unwrap_or(true);
        self.update_order = update_order.map_or(self.update_order, |order| order as i32);
        self.with_key(key)
    }

    /// Its settings, if it is of this type.
    pub fn settings<S: Settings>(&self) -> Option<&S> {
        (&*self.settings as &dyn Any).downcast_ref()
    }

    /// The scenes that it can take the player to.
    pub fn leads_to(&self, assets: &Assets) -> Vec<String> {
        self.settings.destinations(assets)
    }

    /// The clips that it can play.
    pub fn clips(&self) -> Vec<&str> {
        self.settings.known_clips()
    }

    pub(crate) fn any_settings(&self) -> Arc<dyn Any + Send + Sync> {
        self.settings.clone()
    }

    pub(crate) fn settings_type(&self) -> TypeId {
        (&*self.settings as &dyn Any).type_id()
    }
}

impl std::fmt::Debug for ComponentTemplate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "ComponentTemplate({:?})", self.key)
    }
}

/// A template that is equal only to itself, so that comparing scenes never looks inside one.
impl PartialEq for ObjectTemplate {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
