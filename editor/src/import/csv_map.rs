//! Maps saved as a table of numbers.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use anyhow::{Context, Error, Result, bail, ensure};
use glam::{DVec2, IVec2};
use ledge_engine::{
    project::{DataFile, FileKind},
    tiles::{Cell, MAX_SIDE, Shape, SheetData, TileGrid, blockout},
};
use serde_json::json;

use super::{
    Cargo, SceneReport, Zero, numbered_sheet,
    report::Notes,
    source,
    stage::{Look, object},
    stand_ins,
    tiled::split_gid,
    tileset::{Tileset, cell},
};

/// The highest number that is taken for a blockout tile.
const LAST_BLOCK: u32 = 9;

/// The error for a map in which 0 may be an empty cell or a tile, when the options do not say which.
#[derive(Debug, thiserror::Error)]
#[error("it holds both -1 and 0, so 0 may be empty or a tile; say which with --zero empty or --zero tile")]
pub struct AmbiguousZero;

/// A cell that is neither blank nor −1.
struct Entry {
    at: IVec2,
    number: u32,
    flips: [bool; 3],
}

struct Table {
    entries: Vec<Entry>,
    has_minus_one: bool,
}

/// The rows with a separator between their cells, that separator, and each row's line in the file.
fn rows(text: &str, notes: &mut Notes) -> (String, u8, Vec<usize>) {
    // Excel may name the separator on a line of its own.
    let lines =
        (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' })).skip(text.starts_with("sep=").into());
    let lines = lines.map(|(number, line)| (number, line.trim_matches([' ', '\r'])));
    let (numbers, lines): (Vec<usize>, Vec<&str>) = lines.filter(|(_, line)| !line.is_empty()).unzip();
    for pair in numbers.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
        notes.add(
            "blank lines, which are not rows until they hold a separator or a 0",
            format_args!("line {}", pair[0] + 1),
        );
    }
    match [b';', b',', b'\t'].into_iter().find(|byte| text.as_bytes().contains(byte)) {
        Some(separator) => (lines.join("\n"), separator, numbers),
        None => {
            let rows = lines.iter().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(","));
            (rows.collect::<Vec<_>>().join("\n"), b',', numbers)
        }
    }
}

fn read(bytes: &[u8], notes: &mut Notes) -> Result<Table> {
    let (text, separator, lines) = rows(source::text(bytes)?, notes);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut table = Table { entries: Vec::new(), has_minus_one: false };
    for ((y, line), row) in (0..).zip(lines).zip(reader.records()) {
        for (x, cell) in (0..).zip(&row.with_context(|| format!("row {line}"))?) {
            let cell = cell.trim().trim_matches('"').trim();
            let place = || format!("row {line}, column {}", x + 1);
            match cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0) {
                _ if cell.is_empty() => {}
                Some(-1.0) => table.has_minus_one = true,
                _ if x.max(y) >= MAX_SIDE => {
                    bail!("{}: a map can be at most {MAX_SIDE} cells across and down", place())
                }
                // A flipped tile is written as a large number, or as a very negative one.
                Some(number @ (0.0..=4_294_967_295.0 | -2_147_483_648.0..=-268_435_457.0)) => {
                    let (number, flips) = split_gid(number as i64 as u32);
                    table.entries.push(Entry { at: IVec2::new(x, y), number, flips });
                }
                _ => bail!("{}: expected a tile's number, -1 or nothing, found \"{cell:.40}\"", place()),
            }
        }
    }
    Ok(table)
}

pub(super) fn import(bytes: &[u8], cargo: &mut Cargo) -> Result<()> {
    let Table { mut entries, has_minus_one } = read(bytes, &mut cargo.notes)?;
    ensure!(has_minus_one || !entries.is_empty(), "there are no numbers in it");
    let highest = entries.iter().map(|entry| entry.number).max().unwrap_or(0);
    let zero = match cargo.options.zero {
        Some(zero) => zero,
        None if has_minus_one && highest > LAST_BLOCK => Zero::Tile,
        None if has_minus_one && entries.iter().any(|entry| entry.number == 0) => bail!(AmbiguousZero),
        None => Zero::Empty,
    };
    cargo.options.zero = Some(zero);
    entries.retain(|entry| zero == Zero::Tile || entry.number != 0);
    let side = cargo.options.tile_size.unwrap_or(32);
    ensure!(side > 0, "a tile must be at least 1 px");
    let mut tileset = String::new();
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
        tileset = builder.for_layer(Shape::Solid, cargo).0;
        cells
    };
    let placed = entries.iter().zip(cells).map(|(entry, cell)| (entry.at, cell.with_flips(entry.flips)));
    let grid = TileGrid::default().painted(placed).map_err(Error::msg)?;
    let mut scene = DataFile::new(FileKind::Scene);
    if let Some(spawn) = grid.find_terrain(blockout::SPAWN) {
        stand_ins::add_player_and_camera(&mut scene, spawn, side.into(), cargo.library());
    }
    let mut map = object(json!({ "name": "Tiles" }));
    Look::PLAIN.tiles(&mut map, DVec2::splat(side.into()), (tileset, true), grid);
    scene.objects.insert("tiles".into(), Arc::new(map));
    cargo.add_scene("map", SceneReport { name: cargo.record.name.clone(), tiles: entries.len(), objects: 0 }, scene)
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
