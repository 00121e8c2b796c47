//! Builds the tilesets of an import.

use anyhow::{Context, Result};
use ledge_engine::{
    project::{DataFile, FileKind},
    tiles::{Cell, Shape, SheetData, TileData, TilesetData},
};
use serde_json::json;

use super::{ImportedFiles, scene_builder::fields, source};

/// A tileset as the source describes it.
pub(super) struct Tileset {
    /// What the record calls it, and the end of its file's name.
    suffix: &'static str,
    data: TilesetData,
    /// The number of sheets in the project's file, which may have some that were added in Ledge.
    sheets_there: usize,
}

impl Tileset {
    pub fn new(suffix: &'static str, imported: &ImportedFiles) -> Self {
        let prefix = format!("tileset{suffix}/");
        let paths =
            imported.record.paths.iter().filter(|(key, _)| key.starts_with(&prefix) && !imported.options.overwrite);
        let files = paths.filter_map(|(_, path)| source::read(&imported.project.join(path)).ok());
        let counts = files.filter_map(|bytes| Some(source::from_json::<TilesetData>(&bytes).ok()?.sheets.len()));
        Self { suffix, data: TilesetData::default(), sheets_there: counts.max().unwrap_or(0) }
    }

    /// Adds the sheet that the source calls `key`, and gives its number, which is the same in every import.
    pub fn add_sheet(&mut self, key: &str, sheet: SheetData, imported: &mut ImportedFiles) -> u32 {
        let known = imported.record.sheets.entry(format!("tileset{}", self.suffix)).or_default();
        let is_unused = |index: usize| self.data.sheets.get(index).is_none_or(|sheet| *sheet == SheetData::default());
        let index = (0..known.len()).find(|index| known[*index] == key && is_unused(*index)).unwrap_or_else(|| {
            known.resize(known.len().max(self.sheets_there), String::new());
            known.push(key.into());
            known.len() - 1
        });
        self.data.sheets.resize(self.data.sheets.len().max(index + 1), SheetData::default());
        // No sheet of the source equals the default, which marks a place that is not its own.
        self.data.sheets[index] = SheetData { shape: Shape::None, ..sheet };
        index as u32
    }

    pub fn tile(&mut self, cell: Cell) -> &mut TileData {
        self.data.tiles.entry(cell.to_string()).or_default()
    }

    /// Whether any tile has a shape of its own.
    pub fn has_shapes(&self) -> bool {
        self.data.tiles.values().any(|tile| tile.shape.is_some_and(|shape| shape != Shape::None))
    }

    /// [`Self::for_layer`] for a layer that may have a [shape](ImportedFiles::layer_shape). Hidden decoration must not become an
    /// invisible wall just because its tiles have shapes.
    pub fn for_tile_layer(
        &self,
        shape: Option<Shape>,
        is_visible: bool,
        imported: &mut ImportedFiles,
    ) -> (String, bool) {
        let (path, has_shapes) = self.for_layer(shape.unwrap_or(Shape::None), imported);
        (path, shape.map_or(has_shapes && is_visible, |shape| shape != Shape::None))
    }

    /// The path of the tileset for a layer whose tiles have `shape` unless they say otherwise, and whether that
    /// layer collides. Layers share a file where they can, so that switching one's collision on is all it takes.
    pub fn for_layer(&self, shape: Shape, imported: &mut ImportedFiles) -> (String, bool) {
        let usual = if self.has_shapes() { Shape::None } else { Shape::Solid };
        let collides = shape != Shape::None || self.has_shapes();
        let shape = if shape == Shape::None { usual } else { shape };
        let variant =
            if shape == usual { String::new() } else { format!("-{}", json!(shape).as_str().unwrap_or_default()) };
        let stem = format!("tilesets/{}{}{variant}", imported.record.name, self.suffix);
        let path = imported.path_for(&format!("tileset{}/{variant}", self.suffix), &stem, "json");
        imported.data.entry(path.clone()).or_insert_with(|| {
            let mut data = self.data.clone();
            data.sheets
                .iter_mut()
                .filter(|sheet| **sheet != SheetData::default())
                .for_each(|sheet| sheet.shape = shape);
            // On a layer of ladders, hazards or one-way platforms, an outline says only where a tile is that.
            if matches!(shape, Shape::OneWay | Shape::Hazard | Shape::Ladder) {
                for tile in data.tiles.values_mut().filter(|tile| tile.shape == Some(Shape::Solid)) {
                    tile.shape = Some(shape);
                }
            }
            DataFile { header: fields(json!(data)), ..DataFile::new(FileKind::Tileset) }
        });
        (path, collides)
    }
}

/// The cell for a tile that is counted row by row in a sheet of so many columns.
pub(super) fn cell(sheet: u32, index: u32, columns: u32) -> Result<Cell> {
    let cell = Cell::from_sheet(sheet, index % columns.max(1), index / columns.max(1));
    cell.with_context(|| format!("tile {index} is out of reach: a map can have 511 tilesets of 1024 by 1024 tiles"))
}
