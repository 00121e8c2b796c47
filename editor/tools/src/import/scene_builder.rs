//! Builds a scene layer by layer, from back to front.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use ledge_engine::{
    Color, Component,
    components::{BoxCollider2D, Hazard, Properties, SpriteRenderer, Text, Tilemap},
    project::{ComponentData, DataFile, FileKind, ObjectData},
    tiles::{Shape, TileGrid},
};
use serde_json::{Map, Value, json};

use super::record::numbered;

/// Layers in front of the actors begin here, clear of the small depths that prefabs have.
const FOREGROUND: i64 = 10;

pub(super) fn fields(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

pub(super) fn object(own: Value) -> ObjectData {
    ObjectData { fields: fields(own), ..ObjectData::default() }
}

/// Keeps an object's custom properties, if it has any.
pub(super) fn add_properties(object: &mut ObjectData, values: Map<String, Value>) {
    if !values.is_empty() {
        object.add_component(Properties::NAME, fields(json!({ "values": values })));
    }
}

/// Adds a box that collides as a tile of this shape would. One that would not collide is a trigger.
pub(super) fn add_box(object: &mut ObjectData, corner: DVec2, size: DVec2, shape: Shape) {
    let (is_trigger, one_way) = (matches!(shape, Shape::None | Shape::Hazard | Shape::Ladder), shape == Shape::OneWay);
    let own = json!({ "size": size, "offset": corner, "is_trigger": is_trigger, "one_way": one_way });
    object.add_component(BoxCollider2D::NAME, fields(own));
    if shape == Shape::Hazard && object.component(Hazard::NAME).is_none() {
        object.add_component(Hazard::NAME, Map::new());
    }
}

/// How a layer draws whatever is on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerStyle {
    pub tint: Color,
    pub parallax: DVec2,
    pub visible: bool,
}

impl LayerStyle {
    pub const PLAIN: Self = Self { tint: Color::WHITE, parallax: DVec2::ONE, visible: true };

    pub fn tinted(self, tint: Color) -> Self {
        let channel = |index: usize| ((u32::from(self.tint.0[index]) * u32::from(tint.0[index]) + 127) / 255) as u8;
        Self { tint: Color(std::array::from_fn(channel)), ..self }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { tint: self.tint.faded(opacity.clamp(0.0, 1.0)), ..self }
    }

    /// Adds a component that draws.
    pub fn draw<'a>(self, object: &'a mut ObjectData, kind: &str, own: Value) -> &'a mut ComponentData {
        let mut own = fields(own);
        own.extend(fields(json!({ "color": self.tint, "parallax": self.parallax, "enabled": self.visible })));
        object.add_component(kind, own)
    }

    /// Adds a part of an image that covers `size` from `corner`, which counts from the object's position.
    pub fn sprite<'a>(
        self,
        object: &'a mut ObjectData,
        image: &str,
        region: [u32; 4],
        corner: DVec2,
        size: DVec2,
    ) -> &'a mut ComponentData {
        let natural = DVec2::new(region[2].into(), region[3].into());
        // A pivot counts in the image's own pixels.
        let pivot = (corner != DVec2::ZERO).then(|| -corner * natural / size.max(DVec2::splat(1e-3)));
        let size = (size != natural).then_some(size);
        self.draw(
            object,
            SpriteRenderer::NAME,
            json!({ "sprite": image, "region": region, "size": size, "pivot": pivot }),
        )
    }

    /// Adds a tile map. One that is hidden and collides is still needed, so only the editor draws it.
    pub fn tiles(self, object: &mut ObjectData, size: DVec2, (tileset, collides): (String, bool), cells: TileGrid) {
        let editor_only = !self.visible && collides;
        let own = json!({ "tile_size": size, "tileset": tileset, "collides": collides, "editor_only": editor_only });
        Self { visible: self.visible || collides, ..self }.draw(object, Tilemap::NAME, own).cells = Some(cells);
    }
}

/// A scene in the making.
#[derive(Default)]
pub(super) struct SceneBuilder {
    /// Each object with the number of its layer.
    objects: BTreeMap<String, (usize, ObjectData)>,
    /// For each layer, how many of the source's objects are on it, and how many of those became prefabs.
    layers: Vec<[usize; 2]>,
    /// Objects that had to take another id than the one that properties know them by.
    pub new_ids: BTreeMap<String, String>,
    /// The number of tiles taken from the source.
    pub tiles: usize,
}

impl SceneBuilder {
    /// Begins a layer in front of the others.
    pub fn next_layer(&mut self) {
        self.layers.push([0; 2]);
    }

    pub fn has(&self, id: &str) -> bool {
        self.objects.contains_key(id)
    }

    /// Adds an object to the front layer, and gives its id, which is numbered if it was taken.
    pub fn add(&mut self, id: &str, object: ObjectData) -> String {
        let id = if self.has(id) { format!("{id}-{}", self.objects.len()) } else { id.into() };
        let id = numbered(&id).find(|id| !self.has(id)).unwrap_or_default();
        self.objects.insert(id.clone(), (self.layers.len().saturating_sub(1), object));
        id
    }

    /// Adds one of the source's objects, as opposed to a layer or a tile.
    pub fn add_counted(&mut self, id: &str, object: ObjectData) -> String {
        if let Some([all, prefabs]) = self.layers.last_mut() {
            (*all, *prefabs) = (*all + 1, *prefabs + usize::from(object.prefab().is_some()));
        }
        self.add(id, object)
    }

    /// Keeps the custom properties of the level itself.
    pub fn add_level_properties(&mut self, values: Map<String, Value>) {
        if !values.is_empty() {
            let mut object_layer = object(json!({ "name": "Level" }));
            add_properties(&mut object_layer, values);
            self.add("level", object_layer);
        }
    }

    /// The scene with these settings, and its report.
    pub fn finish(self, name: &str, settings: Value) -> (super::SceneReport, DataFile) {
        // Prefabs bring their own depth, near 0, so that is where the layer with the most of them must be.
        let with_objects = (0..).zip(&self.layers).filter(|(_, [all, _])| *all > 0);
        let actors = with_objects.min_by_key(|(_, [_, prefabs])| std::cmp::Reverse(*prefabs));
        let actors = actors.map_or(self.layers.len() as i64 - 1, |(layer, _)| layer);
        let mut scene = DataFile { header: fields(settings), ..DataFile::new(FileKind::Scene) };
        for (id, (layer, mut object)) in self.objects {
            let depth = layer as i64 - actors;
            for component in &mut object.components {
                match component.kind.as_str() {
                    SpriteRenderer::NAME | Tilemap::NAME | Text::NAME => {
                        component.fields.insert("z_index".into(), (depth + i64::from(depth > 0) * FOREGROUND).into());
                    }
                    _ => component.fields.values_mut().for_each(|value| relink(value, &self.new_ids)),
                }
            }
            object.overrides.values_mut().for_each(|value| relink(value, &self.new_ids));
            scene.objects.insert(id.into(), Arc::new(object));
        }
        let objects = self.layers.iter().map(|[all, _]| all).sum();
        (super::SceneReport { name: name.into(), tiles: self.tiles, objects }, scene)
    }
}

fn relink(value: &mut Value, new_ids: &BTreeMap<String, String>) {
    match value {
        Value::String(id) => {
            if let Some(new) = new_ids.get(id) {
                id.clone_from(new);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| relink(item, new_ids)),
        Value::Object(fields) => fields.values_mut().for_each(|item| relink(item, new_ids)),
        _ => {}
    }
}
