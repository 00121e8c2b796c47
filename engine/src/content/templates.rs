//! Scenes as worlds are built from them: typed, checked, and with prefabs expanded.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use glam::DVec2;
use imbl::{OrdMap, OrdSet, ordmap::DiffItem};

use crate::{
    Component,
    components::{Anchor, Tilemap},
    math::Rect,
    project::{ComponentData, ProjectSettings, SceneSettings},
};

/// A prefab, ready to be spawned.
#[derive(Clone, Debug)]
pub(crate) struct PrefabTemplate {
    pub root: Arc<str>,
    /// Its objects, as a scene of their own.
    pub scene: Arc<SceneTemplate>,
    /// The components that name another of its objects, each with its own object's id.
    pub linked: Vec<(Arc<str>, ComponentData)>,
}

/// A scene.
#[derive(Clone, Debug, Default)]
pub struct SceneTemplate {
    /// Its own settings.
    pub settings: SceneSettings,
    /// Its objects by id, those that every scene has included.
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

    /// The ids of the objects that have a tile map, in order.
    pub fn tilemaps(&self) -> impl Iterator<Item = &Arc<str>> {
        self.tilemaps.iter()
    }

    /// The same scene after an edit. Takes time only for the objects that differ.
    pub(crate) fn revised(&self, settings: SceneSettings, objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>) -> Self {
        let mut tilemaps = self.tilemaps.clone();
        for difference in self.objects.diff(&objects) {
            match difference {
                DiffItem::Add(id, new) | DiffItem::Update { new: (id, new), .. }
                    if new.components.iter().any(|part| part.settings::<Tilemap>().is_some()) =>
                {
                    tilemaps.insert(id.clone());
                }
                DiffItem::Remove(id, _) | DiffItem::Update { old: (id, _), .. } => _ = tilemaps.remove(id),
                DiffItem::Add(..) => {}
            }
        }
        Self { settings, objects, tilemaps, bounds: OnceLock::new() }
    }

    /// The tile maps that collide and have no parent, each with its object's position and scale.
    pub(super) fn solid_tilemaps(&self) -> impl Iterator<Item = (&Tilemap, DVec2, DVec2)> {
        let objects = self.tilemaps.iter().filter_map(|id| self.objects.get(id));
        objects.filter(|object| object.parent.is_none()).flat_map(|object| {
            let maps = object.components.iter().filter_map(ComponentTemplate::settings::<Tilemap>);
            maps.filter(|map| map.is_solid()).map(|map| (map, object.position, object.scale))
        })
    }

    /// The room's edges: those in its settings, or else those of the tile maps that collide and have no parent.
    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| {
            let tiles = self.solid_tilemaps().filter_map(|(map, position, scale)| map.extent(position, scale));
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
        let (id, owner, components) = (name.clone(), name.clone(), Vec::new());
        let (active, persistent, parent, rotation, scale) = (true, false, None, 0.0, DVec2::ONE);
        let (tags, screen_anchor, while_paused) = Default::default();
        Self {
            id,
            owner,
            name,
            active,
            persistent,
            tags,
            screen_anchor,
            while_paused,
            parent,
            position,
            rotation,
            scale,
            components,
        }
    }

    /// The point that the position in its file is measured from, unless it has a parent.
    pub fn anchor_point(&self, project: &ProjectSettings) -> DVec2 {
        let anchor = self.screen_anchor.filter(|_| self.parent.is_none());
        anchor.map_or(DVec2::ZERO, |anchor| anchor.share() * project.view_size().as_dvec2())
    }

    /// The same with one more component.
    pub fn with<C: Component>(mut self, settings: C) -> Self {
        self.components.push(ComponentTemplate::new(settings));
        self
    }
}

/// A component with its settings.
#[derive(Clone, Debug)]
pub struct ComponentTemplate {
    /// What edits call it.
    pub key: Arc<str>,
    /// Whether it starts enabled.
    pub enabled: bool,
    /// When it runs in a tick.
    pub update_order: i32,
    pub(crate) settings: Arc<dyn Any + Send + Sync>,
}

impl ComponentTemplate {
    /// An enabled component that runs at its type's usual time.
    pub fn new<C: Component>(settings: C) -> Self {
        Self { key: C::NAME.into(), enabled: true, update_order: C::UPDATE_ORDER, settings: Arc::new(settings) }
    }

    /// Its settings, if it is of this type.
    pub fn settings<C: Component>(&self) -> Option<&C> {
        self.settings.downcast_ref()
    }
}
