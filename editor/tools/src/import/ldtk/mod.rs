//! LDtk projects, after its "JSON overview" for version 1.5. Each level becomes a scene.

mod atlases;
mod entities;
mod model;
mod rooms;
mod stacks;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use ledge_engine::{
    Component,
    components::SpriteRenderer,
    math::LIMIT,
    project::ObjectData,
    tiles::{Shape, TileGrid},
};
use serde_json::json;

use super::{
    ImportedFiles,
    prefabs::Prefabs,
    scene_builder::{LayerStyle, SceneBuilder, fields, object},
    source, usable_name,
};
use atlases::{Atlas, Atlases};
use model::{Definitions, Layer, LayerDefinition, Level, Project, Tile, World};

pub(super) fn import(file: &Path, bytes: &[u8], imported: &mut ImportedFiles) -> Result<()> {
    let Project { defs, mut worlds, levels, world_layout } = source::from_json(bytes)?;
    worlds.extend((!levels.is_empty()).then(|| World { levels, world_layout, ..World::default() }));
    let count: usize = worlds.iter().map(|world| world.levels.len()).sum();
    ensure!(count > 0, "it has no levels");
    let atlases = Atlases::load(&defs, file, imported)?;
    for layer in defs.layers.iter().filter(|layer| !layer.auto_rule_groups.is_empty()) {
        imported
            .notes
            .add("rules of auto-layers not carried over, though the tiles that they placed are", &layer.identifier);
    }
    let reader = Reader { file, definitions: &defs, atlases, prefabs: Prefabs::of(imported) };
    for world in &worlds {
        for (level, position) in world.levels.iter().zip(rooms::positions(world, imported)) {
            let is_named_whole = count == 1 && imported.options.name.is_some();
            let of_world = (worlds.len() > 1).then_some(world.identifier.as_str());
            let parts = [imported.options.name.as_deref(), of_world, (!is_named_whole).then_some(&level.identifier)];
            let name = usable_name(&parts.into_iter().flatten().collect::<Vec<_>>().join("-"));
            reader
                .add_level(level, &name, position, imported)
                .with_context(|| format!("level {}", level.identifier))?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    file: &'a Path,
    definitions: &'a Definitions,
    atlases: Atlases,
    prefabs: Prefabs,
}

impl Reader<'_> {
    fn add_level(
        &self,
        level: &Level,
        name: &str,
        position: Option<DVec2>,
        imported: &mut ImportedFiles,
    ) -> Result<()> {
        let separate = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()).map(|path| {
            source::from_json::<Level>(&source::read(&source::beside(self.file, path))?).with_context(|| path.clone())
        });
        let separate = separate.transpose()?;
        let level = separate.as_ref().unwrap_or(level);
        let layers = level.layer_instances.as_ref().context("it has no layerInstances")?;
        let mut builder = SceneBuilder::default();
        self.add_background(level, &mut builder, imported)?;
        let mut has_parallax = false;
        for layer in layers.iter().rev() {
            let style = self
                .add_layer(layer, level, &mut builder, imported)
                .with_context(|| format!("layer {}", layer.name))?;
            has_parallax |= style.parallax != DVec2::ONE;
        }
        let grid = layers.first().map_or(1, |layer| layer.grid);
        builder.add_level_properties(entities::field_values(&level.field_instances, grid.into(), DVec2::ZERO));
        let settings = json!({
            "background": level.background,
            "bounds": [0, 0, level.px_wid, level.px_hei],
            "world_position": position,
            "parallax_origin": has_parallax.then_some(level.size() / 2.0),
        });
        let (report, scene) = builder.finish(name, settings);
        imported.add_scene(&if level.iid.is_empty() { level.uid.to_string() } else { level.iid.clone() }, report, scene)
    }

    fn add_background(&self, level: &Level, builder: &mut SceneBuilder, imported: &mut ImportedFiles) -> Result<()> {
        let Some((path, place)) = level.bg_rel_path.as_ref().zip(level.background_place.as_ref()) else {
            return Ok(());
        };
        let picture = imported.picture(self.file, path, None)?;
        let mut made = object(json!({ "name": "Background", "position": place.top_left_px }));
        if level.bg_pos.as_deref() == Some("Repeat") {
            LayerStyle::PLAIN.draw(
                &mut made,
                SpriteRenderer::NAME,
                json!({ "sprite": picture.path, "repeat_x": true, "repeat_y": true }),
            );
        } else {
            let [x, y, width, height] = place.crop_rect;
            let (min, size) = (DVec2::new(x, y), DVec2::new(width, height));
            let [min, max] = [min, min + size].map(|corner| corner.round().as_uvec2());
            let whole = picture.size.map_or(max, |whole| max.min(whole)).saturating_sub(min);
            let size = (size * place.scale * 1e3).round() / 1e3;
            LayerStyle::PLAIN.sprite(&mut made, &picture.path, [min.x, min.y, whole.x, whole.y], DVec2::ZERO, size);
        }
        builder.next_layer();
        builder.add("background", made);
        Ok(())
    }

    fn add_layer(
        &self,
        layer: &Layer,
        level: &Level,
        builder: &mut SceneBuilder,
        imported: &mut ImportedFiles,
    ) -> Result<LayerStyle> {
        let definition = self.definitions.layers.iter().find(|definition| definition.uid == layer.layer_def_uid);
        let definition =
            definition.with_context(|| format!("no layer is defined with the uid {}", layer.layer_def_uid))?;
        // LDtk counts how far a layer lags behind, and one that is scaled by it shrinks towards the level's corner.
        let lag = DVec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let scales = definition.parallax_scaling && lag != DVec2::ZERO;
        let scale = if scales { (1.0 - lag.x).max(0.01) } else { 1.0 };
        let position = DVec2::new(layer.offset_x, layer.offset_y) + f64::from(scales) * lag * level.size() / 2.0;
        let style = LayerStyle { parallax: 1.0 - lag, visible: layer.visible != Some(false), ..LayerStyle::PLAIN };
        let style = style.faded(layer.opacity.unwrap_or(1.0));
        let mut made = object(json!({ "name": layer.name, "position": position, "scale": [scale, scale] }));
        let id = format!("layer-{:03}", definition.uid);
        builder.next_layer();
        if layer.kind == "IntGrid" {
            let grid = self.atlases.int_grid(layer, imported)?;
            // LDtk shows the values' colours only where no rules draw tiles for them.
            let is_dressed = layer.tileset.is_some() && !definition.auto_rule_groups.is_empty();
            let style = LayerStyle { visible: style.visible && !is_dressed, ..style };
            style.tiles(
                &mut made,
                DVec2::splat(layer.grid.into()),
                self.atlases.values.for_layer(Shape::None, imported),
                grid,
            );
        }
        let tiles: Vec<&Tile> = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).collect();
        let atlas = layer.tileset.filter(|_| !tiles.is_empty() || layer.kind == "Tiles");
        ensure!(atlas.is_some() || tiles.is_empty(), "it has tiles and no tileset");
        if let Some(atlas) = atlas.map(|uid| self.atlases.get(uid, &layer.name, imported)).transpose()?.flatten() {
            let placed = TileLayer { layer, definition, atlas, id: &id, style };
            self.add_tiles(&placed, &tiles, &mut made, builder, imported)?;
        }
        let id = builder.add(&id, made);
        self.add_entities(layer, &id, style, builder, imported)?;
        Ok(style)
    }

    /// The plain tiles go on the layer's own object if it is free, and the others on children of it.
    fn add_tiles(
        &self,
        placed: &TileLayer,
        tiles: &[&Tile],
        made: &mut ObjectData,
        builder: &mut SceneBuilder,
        imported: &mut ImportedFiles,
    ) -> Result<()> {
        let TileLayer { layer, definition, atlas, id, style } = *placed;
        ensure!(
            tiles.iter().all(|tile| tile.px.as_dvec2().abs().max_element() <= LIMIT),
            "a tile is more than {LIMIT} px away"
        );
        let may_be_solid = layer.kind != "IntGrid" && style.parallax == DVec2::ONE;
        // An auto-layer is the picture of an IntGrid, whose values collide already.
        let may_guess = may_be_solid && (layer.kind != "AutoLayer" || imported.choices.int_grid.is_empty());
        let guess = if may_guess { imported.guess_layer_shape(&layer.name) } else { None };
        let shape = if may_be_solid { imported.layer_shape(&layer.name, guess) } else { None };
        let (path, collides) = self.atlases.tiles.for_tile_layer(shape, style.visible, imported);
        if tiles.iter().any(|tile| atlas.clip(tile.region(atlas.side)).is_none()) {
            imported.notes.add("layers with tiles outside their image, for which a placeholder is drawn", &layer.name);
        }
        let side = DVec2::splat(atlas.side.into());
        let pivot = DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y) * (f64::from(layer.grid) - side);
        let (passes, loose) = stacks::sort(tiles, atlas.side as i32);
        for (index, pass) in passes.into_iter().enumerate() {
            let cells = pass.tiles.iter().map(|(at, tile)| Ok((*at, atlas.cell(tile.src)?.with_flips(tile.flips()))));
            let grid = TileGrid::default().painted(cells.collect::<Result<Vec<_>>>()?)?;
            let (style, position) = (style.faded(f64::from(pass.opacity) / 255.0), pivot + pass.offset.as_dvec2());
            if index == 0 && made.components.is_empty() && position == DVec2::ZERO {
                style.tiles(made, side, (path.clone(), collides), grid);
            } else if !pass.tiles.is_empty() {
                let mut child = object(
                    json!({ "name": format!("{} {}", layer.name, index + 1), "parent": id, "position": position }),
                );
                style.tiles(&mut child, side, (path.clone(), collides), grid);
                builder.add(&format!("{id}-{index:02}"), child);
            }
        }
        for (index, tile) in loose.iter().enumerate() {
            let (position, [_, flip_x, flip_y]) = (pivot + tile.px.as_dvec2(), tile.flips());
            let mut child =
                object(json!({ "name": format!("{} tile", layer.name), "parent": id, "position": position }));
            let style = style.faded(f64::from(tile.opacity()) / 255.0);
            let region = atlas.clip(tile.region(atlas.side)).unwrap_or(tile.region(atlas.side));
            let size = DVec2::new(region[2].into(), region[3].into());
            let corner = DVec2::select([flip_x, flip_y].into(), side - size, DVec2::ZERO);
            let sprite = style.sprite(&mut child, &atlas.image, region, corner, size);
            // Equal depths leave the order to the ids.
            sprite.fields.extend(fields(json!({ "flip_x": flip_x, "flip_y": flip_y, "offset_y": -position.y })));
            builder.add(&format!("{id}-tile-{index:06}"), child);
        }
        if collides && !loose.is_empty() {
            imported.notes.add("layers whose scattered tiles became sprites, which do not collide", &layer.name);
        }
        builder.tiles += tiles.len();
        Ok(())
    }
}

/// A layer that has tiles.
#[derive(Clone, Copy)]
struct TileLayer<'a> {
    layer: &'a Layer,
    definition: &'a LayerDefinition,
    atlas: &'a Atlas,
    /// The id of its object.
    id: &'a str,
    style: LayerStyle,
}
