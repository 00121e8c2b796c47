//! Maps saved as a table of numbers.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use glam::IVec2;
use ledge_engine::{
    content::{Image, asset_kind},
    project::{DataFile, FileKind, ObjectData, Problem, json},
    schema::Link,
    tiles::{Cell, MAX_SIDE, TileGrid, blockout},
};
use serde_json::{Map, json};

use super::{Cargo, Options, SceneReport, Zero, numbered_sheet, stand_ins};

/// The highest number that is taken for a blockout tile.
const LAST_BLOCK: u32 = 9;

/// Tiled keeps a cell's flips in the top bits of its number.
const NUMBER_BITS: u32 = 28;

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

fn read(file: &str, bytes: &[u8]) -> Result<Table, Problem> {
    let text = json::text(file, bytes)?;
    // Excel names the separator on a line of its own.
    let text = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest);
    let delimiter = [b',', b';'].into_iter().find(|byte| text.as_bytes().contains(byte)).unwrap_or(b'\t');
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut table = Table { entries: Vec::new(), has_minus_one: false };
    for (y, row) in (0..).zip(reader.records()) {
        let row = row.map_err(|error| Problem::error(file, format!("row {}", y + 1), error.to_string()))?;
        for (x, cell) in (0..).zip(&row) {
            let cell = cell.trim().trim_matches('"').trim();
            let fault = |cause: String| Problem::error(file, format!("row {}, column {}", y + 1, x + 1), cause);
            match cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0) {
                _ if cell.is_empty() => {}
                Some(-1.0) => table.has_minus_one = true,
                _ if x.max(y) >= MAX_SIDE => {
                    return Err(fault(format!("a map can be at most {MAX_SIDE} cells across and down")));
                }
                // A flipped tile is written as a large number, or as a very negative one.
                Some(number @ (0.0..=4_294_967_295.0 | -2_147_483_648.0..=-268_435_457.0)) => {
                    let bits = number as i64 as u32;
                    let flips = [29, 31, 30].map(|bit| bits >> bit & 1 == 1);
                    table.entries.push(Entry { at: IVec2::new(x, y), number: bits % (1 << NUMBER_BITS), flips });
                }
                _ => return Err(fault(format!("expected a tile's number, -1 or nothing, found \"{cell:.40}\""))),
            }
        }
    }
    Ok(table)
}

pub(super) fn import(file: &str, bytes: &[u8], name: &str, options: &Options, cargo: &mut Cargo) -> Result<()> {
    let Table { mut entries, has_minus_one } = read(file, bytes)?;
    ensure!(has_minus_one || !entries.is_empty(), "{file}: there are no numbers in it");
    let highest = entries.iter().map(|entry| entry.number).max().unwrap_or(0);
    let zero = match options.zero {
        Some(zero) => zero,
        None if has_minus_one && highest > LAST_BLOCK => Zero::Tile,
        None if has_minus_one && entries.iter().any(|entry| entry.number == 0) => {
            bail!(
                "{file}: it holds both -1 and 0, so 0 may be empty or a tile; say which with --zero empty or --zero tile"
            )
        }
        None => Zero::Empty,
    };
    entries.retain(|entry| zero == Zero::Tile || entry.number != 0);
    let side = options.tile_size.unwrap_or(32);
    let mut fields = Map::from_iter([("tile_size".into(), json!([side, side]))]);
    let cells: Vec<Cell> = if options.tileset.is_none() && zero == Zero::Empty && highest <= LAST_BLOCK {
        entries.iter().map(|entry| Cell::terrain(entry.number as u8)).collect()
    } else {
        // A file that writes 0 for nothing counts its tiles from 1.
        let first = u32::from(zero == Zero::Empty && !has_minus_one);
        let (image, tile_side, cells) = match &options.tileset {
            Some(path) => cut_from_image(path, side, first, &entries, cargo)?,
            None => number_the_tiles(name, &entries, cargo).with_context(|| file.to_owned())?,
        };
        let mut tileset = DataFile::new(FileKind::Tileset);
        tileset.header.insert("sheets".into(), json!([{ "image": image, "tile_size": [tile_side, tile_side] }]));
        let text = tileset.to_text(cargo.registry);
        fields.insert("tileset".into(), cargo.add(&format!("tilesets/{name}"), "json", text.into()).into());
        cells
    };
    let placed = entries.iter().zip(cells).map(|(entry, cell)| (entry.at, cell.with_flips(entry.flips)));
    let grid = TileGrid::default().painted(placed).map_err(|cause| Problem::error(file, "", cause))?;
    let mut scene = DataFile::new(FileKind::Scene);
    if let Some(spawn) = grid.find_terrain(blockout::SPAWN) {
        stand_ins::add_player_and_camera(&mut scene, spawn, side.into(), cargo.project);
    }
    let mut map = ObjectData { fields: Map::from_iter([("name".into(), "Tiles".into())]), ..ObjectData::default() };
    map.add_component("Tilemap", fields).cells = Some(grid);
    scene.objects.insert("tiles".into(), Arc::new(map));
    cargo.add_scene(SceneReport { name: name.into(), tiles: entries.len(), objects: 0 }, &scene);
    Ok(())
}

/// The sheet's path in the project, the side of its tiles, and the cell for each entry.
type Sheet = (String, u32, Vec<Cell>);

fn cut_from_image(path: &Path, side: u32, first: u32, entries: &[Entry], cargo: &mut Cargo) -> Result<Sheet> {
    let (shown, name) = (path.display(), path.file_name().unwrap_or_default().to_string_lossy());
    let bytes = std::fs::read(path).with_context(|| format!("{shown} cannot be read"))?;
    ensure!(asset_kind(&name) == Some(Link::Image), "{shown}: expected a PNG or JPEG image");
    let size = Image::from_file(&name, bytes.as_slice().into())
        .map_err(|cause| Problem::error(shown.to_string(), "", cause))?
        .size;
    let places = size / side;
    ensure!(places.min_element() > 0, "{shown} is smaller than one tile of {side} px; give --tile-size");
    if places * side != size {
        cargo.report.warnings.push(format!(
            "{name} is {}×{} px, which tiles of {side} px do not fill; is --tile-size right?",
            size.x, size.y
        ));
    }
    let cell = |entry: &Entry| {
        let index = entry.number - first;
        let cell = Cell::from_sheet(0, index % places.x, index / places.x).filter(|_| index < places.element_product());
        cell.with_context(|| {
            let (IVec2 { x, y }, count) = (entry.at + 1, places.element_product());
            format!(
                "row {y}, column {x} holds tile {}, but {shown} has {count} tiles of {side} px; check --tile-size",
                entry.number
            )
        })
    };
    let cells = entries.iter().map(cell).collect::<Result<_>>()?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    Ok((cargo.add(&format!("assets/{stem}"), extension, bytes), side, cells))
}

fn number_the_tiles(name: &str, entries: &[Entry], cargo: &mut Cargo) -> Result<Sheet> {
    let numbers: Vec<u32> = entries.iter().map(|entry| entry.number).collect::<BTreeSet<_>>().into_iter().collect();
    let (png, columns) = numbered_sheet::draw(&numbers)?;
    let cells = entries.iter().filter_map(|entry| {
        let index = numbers.binary_search(&entry.number).ok()? as u32;
        Cell::from_sheet(0, index % columns, index / columns)
    });
    Ok((cargo.add(&format!("assets/{name}-tiles"), "png", png), numbered_sheet::SIDE, cells.collect()))
}
