//! Reading and changing tiles, for scripts.

use glam::{DVec2, I64Vec2, IVec2};
use ledge_script::{Context, Library, Map};

use super::Tilemap;
use crate::{
    math::{in_limits, point, vector},
    script::Answer,
    tiles::{Cell, CellRect, MAX_SIDE, TileLayer},
    value::Value,
    world::{Obj, World},
};

/// The most cells that one call fills, which keeps a mistaken size from taking all memory.
const LARGEST_FILL: i64 = 1 << 24;

/// Steps that remembering one cell counts for.
const STEPS_TO_REMEMBER: usize = 8;

/// A place in a map. One that is too far out for any map stays so.
fn place(x: i64, y: i64) -> IVec2 {
    let far = I64Vec2::splat(2 * i64::from(MAX_SIDE));
    I64Vec2::new(x, y).clamp(-far, far).as_ivec2()
}

fn layer(world: &World, map: Obj) -> Answer<TileLayer> {
    Ok(Tilemap::layer(world, world.require(map)?))
}

fn to_cell(value: &Value) -> Answer<Cell> {
    let cell = match (value.as_str(), value.as_whole()) {
        (Some(text), _) => text.parse::<Cell>(),
        (_, Some(number)) => u8::try_from(number).map(Cell::terrain).or_else(|_| number.to_string().parse()),
        _ => return Err(format!("expected a cell such as \"1\" or \"\", found {:.40}", format!("{value:?}")).into()),
    };
    Ok(cell.map_err(|cause| cause.to_string())?)
}

fn get_tile(world: &mut World, map: Obj, x: i64, y: i64) -> Answer<String> {
    let cell = world.settings(world.require::<Tilemap>(map)?).rows.get(place(x, y));
    Ok(if cell.is_empty() { String::new() } else { cell.to_string() })
}

fn fill(world: &mut World, map: Obj, [x, y]: [i64; 2], size: IVec2, cell: &Value) -> Answer {
    let cells = CellRect { min: place(x, y), max: place(x, y) + size };
    Tilemap::fill(world, world.require(map)?, cells, to_cell(cell)?)
        .map_err(|cause| format!("cannot set the cell ({x}, {y}): {cause}").into())
}

fn fill_tiles(cx: &mut Context, map: Obj, x: i64, y: i64, width: i64, height: i64, cell: &Value) -> Answer {
    let count = width.saturating_mul(height);
    if width < 0 || height < 0 || count > LARGEST_FILL {
        return Err(format!("expected a block of 0 to {LARGEST_FILL} cells, found {width} by {height}").into());
    }
    let world = cx.host::<World>()?;
    let remembers = world.settings(world.require::<Tilemap>(map)?).remember_changes;
    fill(world, map, [x, y], place(width, height), cell)?;
    cx.meter.spend(count as usize * if remembers { STEPS_TO_REMEMBER } else { 1 });
    Ok(())
}

fn cell_at(world: &mut World, map: Obj, at: DVec2) -> Answer<Map> {
    if !in_limits(at) {
        return Err(format!("{at} lies outside the world").into());
    }
    let layer = layer(world, map)?;
    let cell = (point(at) - layer.origin).div_euclid(layer.cell_size);
    Ok(Map::from_iter([("x", Value::from(cell.x)), ("y", cell.y.into())]))
}

fn cell_center(world: &mut World, map: Obj, x: i64, y: i64) -> Answer<DVec2> {
    let layer = layer(world, map)?;
    Ok(vector(layer.origin) + (I64Vec2::new(x, y).as_dvec2() + 0.5) * vector(layer.cell_size))
}

fn tile_data(world: &mut World, map: Obj, x: i64, y: i64, name: &str) -> Answer<Option<Value>> {
    let layer = layer(world, map)?;
    Ok(layer.tileset.value(&layer.grid, place(x, y), name).cloned())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Tiles", "`map` is an object with a Tilemap. [Tiles, paths and bodies](terrain.md) has examples.")
        .function(
            "map.get_tile(x, y)",
            "The cell in that column and row, as `rows` writes it: `\"1\"`, `\"3:1h\"`, or `\"\"` if it is empty.",
            get_tile,
        )
        .function(
            "map.set_tile(x, y, cell)",
            "Sets a cell, or a block of them. A number will do for a blockout tile. Collision, terrain pictures, paths and the room's bounds follow at once.",
            |world: &mut World, map: Obj, x: i64, y: i64, cell: &Value| fill(world, map, [x, y], IVec2::ONE, cell),
        )
        .function("map.fill_tiles(x, y, width, height, cell)", "", fill_tiles)
        .costs(20)
        .function("map.cell_at(point)", "The column and row that a point of the world is in, as `#{ x, y }`.", cell_at)
        .function("map.cell_center(x, y)", "The middle of a cell, as a point of the world.", cell_center)
        .function(
            "map.tile_data(x, y, name)",
            "That value of the `data` which the tileset gives the cell's tile or its terrain, or `()`.",
            tile_data,
        );
}
