//! LDtk's entities and their fields.

use anyhow::Result;
use glam::{DVec2, UVec2};
use ledge_engine::{Color, Component, components::SpriteRenderer, project::ObjectData, tiles::Shape};
use serde_json::{Map, Value, json};

use super::{
    Reader,
    atlases::Atlas,
    model::{Entity, EntityDefinition, Field, Layer},
};
use crate::import::{
    ImportedFiles,
    prefabs::MapObject,
    scene_builder::{LayerStyle, SceneBuilder, add_box, add_properties, object},
};

/// The most copies of a repeated picture on one object. More are stretched.
const MAX_COPIES: f64 = 128.0;

const STAND_IN_OPACITY: f64 = 0.6;

/// Fields by name. A point becomes the middle of its cell, on a grid of this size and place, and a reference an id.
pub fn field_values(fields: &[Field], grid: f64, offset: DVec2) -> Map<String, Value> {
    fn plain(value: &Value, grid: f64, offset: DVec2) -> Value {
        match (value, value["cx"].as_f64().zip(value["cy"].as_f64())) {
            (Value::Array(items), _) => items.iter().map(|item| plain(item, grid, offset)).collect(),
            (_, Some(cell)) => {
                (offset + (DVec2::from(cell) + 0.5) * grid).to_array().map(ledge_engine::schema::number).into()
            }
            _ => value.get("entityIid").unwrap_or(value).clone(),
        }
    }
    fields.iter().map(|field| (field.name.clone(), plain(&field.value, grid, offset))).collect()
}

impl Reader<'_> {
    /// Adds the entities of a layer that has become the object `parent`.
    pub(super) fn add_entities(
        &self,
        layer: &Layer,
        parent: &str,
        style: LayerStyle,
        builder: &mut SceneBuilder,
        imported: &mut ImportedFiles,
    ) -> Result<()> {
        let (offset, unknown) = (DVec2::new(layer.offset_x, layer.offset_y), EntityDefinition::default());
        for (index, entity) in layer.entity_instances.iter().enumerate() {
            let definition =
                self.definitions.entities.iter().find(|known| known.uid == entity.def_uid).unwrap_or(&unknown);
            let size = DVec2::new(entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height));
            let id = if entity.iid.is_empty() { format!("{parent}-{index}") } else { entity.iid.clone() };
            let mut properties = field_values(&entity.field_instances, layer.grid.into(), offset);
            let (position, corner) = (entity.px + offset, -entity.pivot * size);
            let (name, visible) = (entity.name.as_str(), style.visible);
            let map_object = MapObject {
                id: &id,
                name,
                class: "",
                position,
                corner,
                size,
                rotation: 0.0,
                visible,
                properties: &properties,
            };
            if self.prefabs.place(&map_object, builder, imported) {
                continue;
            }
            let mut made = object(json!({ "name": name, "parent": parent, "position": entity.px }));
            let atlas =
                entity.tile.as_ref().map(|tile| self.atlases.get(tile.tileset_uid, name, imported)).transpose()?;
            if let Some((tile, atlas)) = entity.tile.as_ref().zip(atlas.flatten()) {
                let region = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
                if atlas.clip(region).is_none() {
                    imported.notes.add("entities whose tile is outside its image, and which show nothing", name);
                }
                let style = style.faded(definition.tile_opacity.unwrap_or(1.0));
                draw(&mut made, style, atlas, pieces(region, size, entity, definition), corner);
            } else if !definition.hollow {
                imported
                    .notes
                    .add("entities with neither a picture nor a prefab, which are boxes of their colour", name);
                let style = style.tinted(definition.color.unwrap_or(Color::WHITE)).faded(STAND_IN_OPACITY);
                style.draw(&mut made, SpriteRenderer::NAME, json!({ "size": size, "pivot": -corner }));
            }
            let labels: Vec<&str> = entity.tags.iter().map(String::as_str).chain([name]).collect();
            let shape = imported.declared_shape(&labels, &properties);
            add_box(&mut made, corner, size, shape.unwrap_or(Shape::None));
            if !entity.tags.is_empty() {
                properties.entry("tags").or_insert(json!(entity.tags));
            }
            add_properties(&mut made, properties);
            builder.add_counted(&id, made);
        }
        Ok(())
    }
}

/// A part of an image, and the top-left and size that it covers in its entity's box.
type SpritePart = ([u32; 4], DVec2, DVec2);

fn draw(made: &mut ObjectData, style: LayerStyle, atlas: &Atlas, pieces: Vec<SpritePart>, corner: DVec2) {
    let extent = |[.., width, height]: [u32; 4]| UVec2::new(width, height).as_dvec2();
    for (region, at, size) in pieces.into_iter().filter(|(.., size)| size.min_element() > 0.0) {
        if let Some(part) = atlas.clip(region) {
            style.sprite(made, &atlas.image, part, corner + at, size * (extent(part) / extent(region)));
        }
    }
}

/// How a tile fills an entity of `size`, by the definition's mode.
fn pieces(
    region @ [x, y, width, height]: [u32; 4],
    size: DVec2,
    entity: &Entity,
    definition: &EntityDefinition,
) -> Vec<SpritePart> {
    let (origin, whole) = (UVec2::new(x, y), UVec2::new(width, height));
    let natural = whole.as_dvec2().max(DVec2::ONE);
    let part = |from: DVec2, size: DVec2| {
        let (from, size) = (origin.saturating_add(from.round().as_uvec2()), size.round().as_uvec2().min(whole));
        [from.x, from.y, size.x, size.y]
    };
    let aligned = |region, shown: DVec2| vec![(region, (size - shown) * entity.pivot, shown)];
    let copies = (size / natural).ceil();
    match (definition.tile_render_mode.as_str(), &definition.nine_slice_borders[..]) {
        ("FitInside", _) => aligned(region, natural * (size / natural).min_element()),
        ("FullSizeUncropped", _) => aligned(region, natural),
        ("FullSizeCropped", _) => aligned(part((natural - natural.min(size)) * entity.pivot, size), natural.min(size)),
        ("Cover", _) => {
            let seen = size / (size / natural).max_element();
            aligned(part((natural - seen) * entity.pivot, seen), size)
        }
        ("Repeat", _) if copies.element_product() <= MAX_COPIES => {
            let corners = (0..copies.element_product() as u32).map(f64::from);
            let corners = corners.map(|index| DVec2::new(index % copies.x, (index / copies.x).floor()) * natural);
            corners.map(|at| (part(DVec2::ZERO, size - at), at, natural.min(size - at))).collect()
        }
        ("NineSlice", &[top, right, bottom, left]) if size != natural => {
            let [before, after] = [[left, top], [right, bottom]].map(|border| UVec2::from(border).as_dvec2());
            let [from, to] = [natural, size].map(|whole| [DVec2::ZERO, before, whole - after, whole]);
            let slice = |index: usize, cuts: [DVec2; 4]| {
                let [min, max] = [0, 1].map(|end| DVec2::new(cuts[index % 3 + end].x, cuts[index / 3 + end].y));
                (min, max - min)
            };
            (0..9)
                .map(|index| (slice(index, from), slice(index, to)))
                .map(|(from, to)| (part(from.0, from.1), to.0, to.1))
                .collect()
        }
        _ => aligned(region, size),
    }
}
