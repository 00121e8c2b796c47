//! Maps saved as a table of numbers.

mod table;

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, IVec2};
use ledge_engine::tiles::{Cell, Shape, SheetData, TileGrid, blockout};
use serde_json::{Map, json};

use super::{
    ImportedFiles, Zero, default_objects, numbered_sheet,
    prefabs::{MapObject, Prefabs},
    scene_builder::{LayerStyle, SceneBuilder, object},
    source,
    tileset::{Tileset, cell},
};
use table::{Entry, Marker, Table};

/// The name of the map's one layer.
const LAYER: &str = "Tiles";

/// With more zeros than this for each blank, the blanks are cells that were cleared by hand, and 0 is empty as usual.
const ZEROS_PER_STRAY_BLANK: usize = 20;

/// The highest number that is taken for a blockout tile.
const LAST_BLOCK: u32 = 9;

/// The error for a map in which 0 may be an empty cell or a tile, when the options do not say which.
#[derive(Debug, thiserror::Error)]
#[error(
    "it has both 0 and cells that are blank or -1, so 0 may be empty or a tile; say which with --zero empty or --zero tile"
)]
pub struct AmbiguousZero;

/// What 0 means. A file that has another way of writing an empty cell may use 0 for its first tile.
fn meaning_of_zero(table: &Table, imported: &mut ImportedFiles) -> Result<Zero> {
    let zeros = table.entries.iter().filter(|entry| entry.number == 0).count();
    let has_zero = zeros > 0;
    let writes_blanks = table.inner_blanks * ZEROS_PER_STRAY_BLANK >= zeros;
    Ok(match imported.options.zero {
        Some(zero) => zero,
        None if table.has_minus_one && table.highest() > LAST_BLOCK => Zero::Tile,
        None if has_zero && (table.has_minus_one || writes_blanks) => bail!(AmbiguousZero),
        None => {
            if let Some(line) = table.first_blank_line.filter(|_| has_zero) {
                let cause = "0 was taken for empty, which --zero tile changes, though there are blank cells too";
                imported.guesses.add(cause, format_args!("row {line}"));
            }
            Zero::Empty
        }
    })
}

pub(super) fn import(bytes: &[u8], imported: &mut ImportedFiles) -> Result<()> {
    let table = Table::read(source::text(bytes)?, &mut imported.notes)?;
    ensure!(table.has_minus_one || !table.entries.is_empty(), "there are no numbers in it");
    let (zero, highest) = (meaning_of_zero(&table, imported)?, table.highest());
    let Table { mut entries, markers, has_minus_one, .. } = table;
    imported.options.zero = Some(zero);
    entries.retain(|entry| zero == Zero::Tile || entry.number != 0);
    let side = imported.options.tile_size.unwrap_or(32);
    ensure!(side > 0, "a tile must be at least 1 px");
    let mut tileset = (String::new(), true);
    let cells: Vec<Cell> = if imported.options.tileset.is_none() && zero == Zero::Empty && highest <= LAST_BLOCK {
        entries.iter().map(|entry| Cell::terrain(entry.number as u8)).collect()
    } else {
        // A file that writes 0 for nothing counts its tiles from 1.
        let first = u32::from(zero == Zero::Empty && !has_minus_one);
        let mut builder = Tileset::new("", imported);
        let cells = match imported.options.tileset.clone() {
            Some(path) => cut_from_image(&path, side, first, &entries, &mut builder, imported)?,
            None => number_the_tiles(&entries, &mut builder, imported)?,
        };
        if imported.options.solid.is_empty() {
            imported.guesses.add("layers whose tiles were all made solid, which --solid Tiles=none changes", LAYER);
        }
        let shape = imported.layer_shape(LAYER, Some(Shape::Solid));
        tileset = builder.for_tile_layer(shape, true, imported);
        cells
    };
    let placed = entries.iter().zip(cells).map(|(entry, cell)| (entry.at, cell.with_flips(entry.flips)));
    let grid = TileGrid::default().painted(placed)?;
    let spawn = grid.find_terrain(blockout::SPAWN);
    let mut map = object(json!({ "name": LAYER }));
    LayerStyle::PLAIN.tiles(&mut map, DVec2::splat(side.into()), tileset, grid);
    let mut builder = SceneBuilder::default();
    builder.next_layer();
    builder.add("tiles", map);
    builder.tiles = entries.len();
    add_markers(&markers, side.into(), &mut builder, imported);
    let has_player = builder.has("player");
    let (report, mut scene) = builder.finish(&imported.record.name, json!({}));
    if let Some(spawn) = spawn.filter(|_| !has_player) {
        default_objects::add_player_and_camera(&mut scene, spawn, side.into(), imported.library());
    }
    imported.add_scene("map", report, scene)
}

/// Makes each marker the prefab of its name, or else a named point in the middle of its cell.
fn add_markers(markers: &[Marker], side: f64, builder: &mut SceneBuilder, imported: &mut ImportedFiles) {
    if markers.is_empty() {
        return;
    }
    let prefabs = Prefabs::of(imported);
    let mut reported = BTreeSet::new();
    for Marker { at, line, text } in markers {
        let id = format!("marker-{}-{}", at.x, at.y);
        let map_object = MapObject {
            id: &id,
            name: text,
            class: "",
            position: at.as_dvec2() * side,
            corner: DVec2::ZERO,
            size: DVec2::splat(side),
            rotation: 0.0,
            visible: true,
            properties: &Map::new(),
        };
        let cause = if prefabs.place(&map_object, builder, imported) {
            "cells that are not a tile's number, and became the prefab of their name"
        } else {
            builder.add_counted(&id, object(json!({ "name": text, "position": map_object.position + side / 2.0 })));
            "cells that are not a tile's number, and became named points"
        };
        if reported.insert(text) {
            imported.notes.add(cause, format_args!("\"{text:.40}\" (first in row {line}, column {})", at.x + 1));
        }
    }
}

fn cut_from_image(
    path: &Path,
    side: u32,
    first: u32,
    entries: &[Entry],
    tileset: &mut Tileset,
    imported: &mut ImportedFiles,
) -> Result<Vec<Cell>> {
    let shown = path.display();
    let picture = imported.copy_image(path, source::read(path)?, None).with_context(|| shown.to_string())?;
    let size = picture.size.with_context(|| format!("{shown}: expected a PNG, JPEG or Aseprite image"))?;
    let places = size / side;
    ensure!(places.min_element() > 0, "{shown} is smaller than one tile of {side} px; give --tile-size");
    if places * side != size {
        let cause = format!("tiles of {side} px do not fill the image, so the tile size may be wrong");
        imported.notes.add(&cause, format_args!("{shown} is {}×{} px", size.x, size.y));
    }
    let sheet = tileset.add_sheet(
        "image",
        SheetData { image: picture.path, tile_size: [side; 2], ..SheetData::default() },
        imported,
    );
    let cut = |Entry { at, number, .. }: &Entry| {
        let (IVec2 { x, y }, count) = (*at + 1, places.element_product());
        let fits = number - first < count;
        ensure!(
            fits,
            "row {y}, column {x} holds tile {number}, but {shown} has {count} tiles of {side} px; check --tile-size"
        );
        cell(sheet, number - first, places.x)
    };
    entries.iter().map(cut).collect()
}

fn number_the_tiles(entries: &[Entry], tileset: &mut Tileset, imported: &mut ImportedFiles) -> Result<Vec<Cell>> {
    // A number keeps its place in the sheet from one import to the next, so that cells painted in Ledge keep theirs.
    let numbers = &mut imported.record.numbers;
    let known: BTreeSet<u32> = numbers.iter().copied().collect();
    numbers.extend(
        entries.iter().map(|entry| entry.number).filter(|number| !known.contains(number)).collect::<BTreeSet<_>>(),
    );
    let places: std::collections::BTreeMap<u32, u32> = numbers.iter().copied().zip(0..).collect();
    let png = numbered_sheet::draw(numbers)?;
    let (origin, stem) = (format!("{} numbers", imported.record.folder), format!("{}-tiles", imported.record.name));
    let sheet = SheetData {
        image: imported.add_image(&origin, &stem, "png", png),
        tile_size: [numbered_sheet::SIDE; 2],
        ..SheetData::default()
    };
    let sheet = tileset.add_sheet("image", sheet, imported);
    entries.iter().map(|entry| cell(sheet, places[&entry.number], numbered_sheet::COLUMNS)).collect()
}
