//! LDtk's tilesets, and the coloured squares that stand for IntGrid values.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use glam::{IVec2, UVec2};
use image::{Rgba, RgbaImage};
use ledge_engine::{
    content::Image,
    tiles::{Cell, MAX_SIDE, Shape, SheetData, TileGrid},
};
use serde_json::Map;

use super::model::{Definitions, Layer, TilesetDefinition};
use crate::import::{
    ImportedFiles, IntGridChoice,
    collision::precedence,
    pictures::{Picture, to_png},
    tileset::{Tileset, cell},
};

/// The side of an IntGrid value's square, and the number of them in a row of their sheet.
const SWATCH: u32 = 16;

/// One of LDtk's tilesets.
#[derive(Clone)]
pub struct Atlas {
    pub image: String,
    /// The image's size, unless it is missing.
    size: Option<UVec2>,
    sheet: u32,
    /// The side of a tile.
    pub side: u32,
    padding: u32,
    spacing: u32,
}

impl Atlas {
    /// The part of `[x, y, width, height]` that is in the image, if any is. LDtk has tiles that its edge cuts through.
    pub fn clip(&self, [x, y, width, height]: [u32; 4]) -> Option<[u32; 4]> {
        let room = self.size.map_or(UVec2::MAX, |size| size.saturating_sub(UVec2::new(x, y)));
        let size = UVec2::new(width, height).min(room);
        (size.min_element() > 0).then_some([x, y, size.x, size.y])
    }

    /// The cell for the tile whose top-left is at a pixel of the image.
    pub fn cell(&self, source: UVec2) -> Result<Cell> {
        let place = source.saturating_sub(UVec2::splat(self.padding)) / (self.side + self.spacing);
        Cell::from_sheet(self.sheet, place.x, place.y).with_context(|| format!("the tile at {source} is out of reach"))
    }
}

pub struct Atlases {
    /// By uid. LDtk's built-in icons have a name and no image.
    by_uid: BTreeMap<i64, Result<Atlas, String>>,
    pub tiles: Tileset,
    pub values: Tileset,
    /// By the uid of a layer and a value.
    value_cells: BTreeMap<(i64, u32), Cell>,
}

impl Atlases {
    pub fn load(definitions: &Definitions, file: &Path, imported: &mut ImportedFiles) -> Result<Self> {
        let (tiles, values) = (Tileset::new("", imported), Tileset::new("-intgrid", imported));
        let mut atlases = Self { by_uid: BTreeMap::new(), tiles, values, value_cells: BTreeMap::new() };
        for set in &definitions.tilesets {
            let atlas = set.rel_path.as_ref().map(|path| atlases.add_tileset(set, path, file, imported)).transpose();
            let atlas = atlas.with_context(|| format!("tileset {}", set.identifier))?;
            atlases.by_uid.insert(set.uid, atlas.ok_or_else(|| set.identifier.clone()));
        }
        for layer in definitions.layers.iter().filter(|layer| !layer.int_grid_values.is_empty()) {
            let numbered =
                (1..).zip(&layer.int_grid_values).map(|(place, value)| (value.value.unwrap_or(place), value));
            let values: BTreeMap<_, _> = numbered.collect();
            let last = values.keys().max().copied().unwrap_or(0);
            let most = SWATCH * (Image::MAX_SIDE / SWATCH);
            ensure!(last <= most, "layer {}: an IntGrid value can be at most {most}", layer.identifier);
            let swatches =
                RgbaImage::from_fn(last.clamp(1, SWATCH) * SWATCH, last.div_ceil(SWATCH).max(1) * SWATCH, |x, y| {
                    Rgba(values.get(&(y / SWATCH * SWATCH + x / SWATCH + 1)).map_or([0; 4], |value| value.color.0))
                });
            let key = format!("{} layer {}", imported.record.folder, layer.uid);
            let stem = crate::import::usable_name(&format!("{}-{}", imported.record.name, layer.identifier));
            let image = imported.add_image(&key, &stem, "png", to_png(&swatches)?);
            let sheet = SheetData { image, tile_size: [SWATCH; 2], ..SheetData::default() };
            let sheet = atlases.values.add_sheet(&layer.uid.to_string(), sheet, imported);
            for (number, value) in values.into_iter().filter(|(number, _)| *number > 0) {
                let (cell, name) = (cell(sheet, number - 1, SWATCH)?, value.identifier.clone().unwrap_or_default());
                let layer_name = layer.identifier.clone();
                let choice =
                    IntGridChoice { layer: layer_name, value: number, name, color: value.color, shape: Shape::Solid };
                atlases.values.tile(cell).shape = Some(imported.int_grid_shape(choice));
                atlases.value_cells.insert((layer.uid, number), cell);
            }
        }
        imported.choices.has_collision_data = atlases.tiles.has_shapes() || !atlases.value_cells.is_empty();
        Ok(atlases)
    }

    fn add_tileset(
        &mut self,
        set: &TilesetDefinition,
        path: &str,
        file: &Path,
        imported: &mut ImportedFiles,
    ) -> Result<Atlas> {
        let (side, padding, spacing) = (set.tile_grid_size, set.padding, set.spacing);
        let fits = side > 0 && side.max(padding).max(spacing) <= Image::MAX_SIDE;
        ensure!(fits, "a tile's side must be from 1 to {} px, and its padding and spacing no more", Image::MAX_SIDE);
        let Picture { path: image, size } = imported.picture(file, path, None)?;
        let sheet =
            SheetData { image: image.clone(), tile_size: [side; 2], margin: padding, spacing, ..SheetData::default() };
        let sheet = self.tiles.add_sheet(&set.uid.to_string(), sheet, imported);
        for tag in set.enum_tags.iter().filter(|tag| !tag.tile_ids.is_empty()) {
            let Some(shape) = imported.declared_shape(&[&tag.enum_value_id], &Map::new()) else {
                imported
                    .notes
                    .add("tags of tiles not carried over", format_args!("{}.{}", set.identifier, tag.enum_value_id));
                continue;
            };
            for id in &tag.tile_ids {
                let known = &mut self.tiles.tile(cell(sheet, *id, set.columns)?).shape;
                *known = known.iter().copied().chain([shape]).min_by_key(|shape| precedence(*shape));
            }
        }
        for data in &set.custom_data {
            imported
                .notes
                .add("custom data of tiles not carried over", format_args!("{} {}", set.identifier, data.tile_id));
        }
        Ok(Atlas { image, size, sheet, side, padding, spacing })
    }

    /// The tileset with this uid. One without an image gives a warning about `user`.
    pub fn get(&self, uid: i64, user: &str, imported: &mut ImportedFiles) -> Result<Option<&Atlas>> {
        let atlas = self.by_uid.get(&uid).with_context(|| format!("there is no tileset with the uid {uid}"))?;
        let cause = "pictures from a tileset that has no image file, such as LDtk's own icons, are not carried over";
        Ok(atlas.as_ref().inspect_err(|name| imported.notes.add(cause, format_args!("{user} ({name})"))).ok())
    }

    /// The cells of an IntGrid layer.
    pub fn int_grid(&self, layer: &Layer, imported: &mut ImportedFiles) -> Result<TileGrid> {
        let (columns, rows) = (layer.columns, layer.rows);
        let fits = columns.max(rows) <= MAX_SIDE as u32;
        ensure!(fits, "it is {columns}×{rows} cells, and a map can be at most {MAX_SIDE} across and {MAX_SIDE} down");
        let values =
            layer.int_grid_csv.as_ref().context("it has no intGridCsv; save the project with LDtk 0.8 or later")?;
        let count = (columns * rows) as usize;
        ensure!(values.len() == count, "its IntGrid has {} cells, where {columns}×{rows} makes {count}", values.len());
        let cells = values.iter().map(|value| {
            self.value_cells.get(&(layer.layer_def_uid, *value)).copied().unwrap_or_else(|| {
                if *value != 0 {
                    imported.notes.add(
                        "IntGrid values that are not defined, and are left empty",
                        format_args!("{}:{value}", layer.name),
                    );
                }
                Cell::EMPTY
            })
        });
        let cells: Vec<Cell> = cells.collect();
        let rows = (0..).map(|y| IVec2::new(0, y)).zip(cells.chunks(columns.max(1) as usize));
        Ok(TileGrid::default().painted_rows(rows)?)
    }
}
