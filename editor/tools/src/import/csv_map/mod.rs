//! Maps saved as a table of numbers.

mod table;

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Error, Result, bail, ensure};
use glam::{DVec2, IVec2};
use ledge_engine::tiles::{Cell, Shape, SheetData, TileGrid, blockout};
use serde_json::{Map, json};

use super::{
    Cargo, Zero, numbered_sheet,
    prefabs::{Prefabs, Thing},
    source,
    stage::{Look, Stage, object},
    stand_ins,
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
fn meaning_of_zero(table: &Table, cargo: &mut Cargo) -> Result<Zero> {
    let zeros = table.entries.iter().filter(|entry| entry.number == 0).count();
    let has_zero = zeros > 0;
    let writes_blanks = table.inner_blanks * ZEROS_PER_STRAY_BLANK >= zeros;
    Ok(match cargo.options.zero {
        Some(zero) => zero,
        None if table.has_minus_one && table.highest() > LAST_BLOCK => Zero::Tile,
        None if has_zero && (table.has_minus_one || writes_blanks) => bail!(AmbiguousZero),
        None => {
            if let Some(line) = table.first_blank_line.filter(|_| has_zero) {
                let cause = "0 was taken for empty, which --zero tile changes, though there are blank cells too";
                cargo.guesses.add(cause, format_args!("row {line}"));
            }
            Zero::Empty
        }
    })
}

pub(super) fn import(bytes: &[u8], cargo: &mut Cargo) -> Result<()> {
    let table = Table::read(source::text(bytes)?, &mut cargo.notes)?;
    ensure!(table.has_minus_one || !table.entries.is_empty(), "there are no numbers in it");
    let (zero, highest) = (meaning_of_zero(&table, cargo)?, table.highest());
    let Table { mut entries, markers, has_minus_one, .. } = table;
    cargo.options.zero = Some(zero);
    entries.retain(|entry| zero == Zero::Tile || entry.number != 0);
    let side = cargo.options.tile_size.unwrap_or(32);
    ensure!(side > 0, "a tile must be at least 1 px");
    let mut tileset = (String::new(), true);
    let cells: Vec<Cell> = if cargo.options.tileset.is_none() && zero == Zero::Empty && highest <= LAST_BLOCK {
        entries.iter().map(|entry| Cell::terrain(entry.number as u8)).collect()
    } else {
        // A file that writes 0 for nothing counts its tiles from 1.
        let first = u32::from(zero == Zero::Empty && !has_minus_one);
        let mut builder = Tileset::new("", cargo);
        let cells = match cargo.options.tileset.clone() {
            Some(path) => cut_from_image(&path, side, first, &entries, &mut builder, cargo)?,
            None => number_the_tiles(&entries, &mut builder, cargo)?,
        };
        if cargo.options.solid.is_empty() {
            cargo.guesses.add("layers whose tiles were all made solid, which --solid Tiles=none changes", LAYER);
        }
        let shape = cargo.layer_shape(LAYER, Some(Shape::Solid));
        tileset = builder.for_tile_layer(shape, true, cargo);
        cells
    };
    let placed = entries.iter().zip(cells).map(|(entry, cell)| (entry.at, cell.with_flips(entry.flips)));
    let grid = TileGrid::default().painted(placed).map_err(Error::msg)?;
    let spawn = grid.find_terrain(blockout::SPAWN);
    let mut map = object(json!({ "name": LAYER }));
    Look::PLAIN.tiles(&mut map, DVec2::splat(side.into()), tileset, grid);
    let mut stage = Stage::default();
    stage.next_layer();
    stage.add("tiles", map);
    stage.tiles = entries.len();
    add_markers(&markers, side.into(), &mut stage, cargo);
    let has_player = stage.has("player");
    let (report, mut scene) = stage.finish(&cargo.record.name, json!({}));
    if let Some(spawn) = spawn.filter(|_| !has_player) {
        stand_ins::add_player_and_camera(&mut scene, spawn, side.into(), cargo.library());
    }
    cargo.add_scene("map", report, scene)
}

/// Makes each marker the prefab of its name, or else a named point in the middle of its cell.
fn add_markers(markers: &[Marker], side: f64, stage: &mut Stage, cargo: &mut Cargo) {
    if markers.is_empty() {
        return;
    }
    let prefabs = Prefabs::of(cargo);
    let mut reported = BTreeSet::new();
    for Marker { at, line, text } in markers {
        let id = format!("marker-{}-{}", at.x, at.y);
        let thing = Thing {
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
        let cause = if prefabs.place(&thing, stage, cargo) {
            "cells that are not a tile's number, and became the prefab of their name"
        } else {
            stage.add_counted(&id, object(json!({ "name": text, "position": thing.position + side / 2.0 })));
            "cells that are not a tile's number, and became named points"
        };
        if reported.insert(text) {
            cargo.notes.add(cause, format_args!("\"{text:.40}\" (first in row {line}, column {})", at.x + 1));
        }
    }
}

fn cut_from_image(
    path: &Path,
    side: u32,
    first: u32,
    entries: &[Entry],
    tileset: &mut Tileset,
    cargo: &mut Cargo,
) -> Result<Vec<Cell>> {
    let shown = path.display();
    let picture = cargo.copy_image(path, source::read(path)?, None).with_context(|| shown.to_string())?;
    let size = picture.size.with_context(|| format!("{shown}: expected a PNG, JPEG or Aseprite image"))?;
    let places = size / side;
    ensure!(places.min_element() > 0, "{shown} is smaller than one tile of {side} px; give --tile-size");
    if places * side != size {
        let cause = format!("tiles of {side} px do not fill the image, so the tile size may be wrong");
        cargo.notes.add(&cause, format_args!("{shown} is {}×{} px", size.x, size.y));
    }
    let sheet = tileset.add_sheet(
        "image",
        SheetData { image: picture.path, tile_size: [side; 2], ..SheetData::default() },
        cargo,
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

fn number_the_tiles(entries: &[Entry], tileset: &mut Tileset, cargo: &mut Cargo) -> Result<Vec<Cell>> {
    // A number keeps its place in the sheet from one import to the next, so that cells painted in Ledge keep theirs.
    let numbers = &mut cargo.record.numbers;
    let known: BTreeSet<u32> = numbers.iter().copied().collect();
    numbers.extend(
        entries.iter().map(|entry| entry.number).filter(|number| !known.contains(number)).collect::<BTreeSet<_>>(),
    );
    let places: std::collections::BTreeMap<u32, u32> = numbers.iter().copied().zip(0..).collect();
    let png = numbered_sheet::draw(numbers)?;
    let (origin, stem) = (format!("{} numbers", cargo.record.folder), format!("{}-tiles", cargo.record.name));
    let sheet = SheetData {
        image: cargo.add_image(&origin, &stem, "png", png),
        tile_size: [numbered_sheet::SIDE; 2],
        ..SheetData::default()
    };
    let sheet = tileset.add_sheet("image", sheet, cargo);
    entries.iter().map(|entry| cell(sheet, places[&entry.number], numbered_sheet::COLUMNS)).collect()
}
