//! Changed cells, as part of what their map's object remembers.
//!
//! A stretch of one row is remembered as `tiles COLUMN,ROW`. Its value is the cells with commas between them, with
//! nothing for those that have not been changed. So an update of the game can still change the rest of the map.

use glam::IVec2;

use super::Tilemap;
use crate::{
    log::Level,
    tiles::{Cell, CellRect, TileError, TileGrid},
    value::Value,
    world::{Handle, Obj, World},
};

const PREFIX: &str = "tiles ";

/// The most cells under one name.
const STRETCH: i32 = 32;

/// Notes that a block of cells has been filled.
pub(super) fn remember(world: &mut World, object: Obj, cells: CellRect, cell: Cell) {
    let written = cell.to_string();
    for y in cells.min.y..cells.max.y {
        for left in (cells.min.x.div_euclid(STRETCH) * STRETCH..cells.max.x).step_by(STRETCH as usize) {
            let name = format!("{PREFIX}{left},{y}");
            let before = world.recall(object, &name).and_then(Value::as_str).unwrap_or_default();
            let mut stretch: Vec<&str> = before.split(',').collect();
            let (first, end) = ((cells.min.x - left).max(0) as usize, (cells.max.x - left).min(STRETCH) as usize);
            stretch.resize(stretch.len().max(end), "");
            stretch[first..end].fill(&written);
            world.remember(object, &name, stretch.join(",").into());
        }
    }
}

/// The map's cells with the remembered changes, if there are any.
pub(super) fn recall(world: &mut World, map: Handle<Tilemap>) -> Option<TileGrid> {
    let object = world.owner(map);
    let stretches = world.recall_all(object).filter_map(|(name, value)| Some((start_of(name)?, value.as_str()?)));
    let mut changes = Vec::new();
    for (start, stretch) in stretches {
        let changed = (0..).zip(stretch.split(',')).filter(|(_, text)| !text.is_empty());
        changes.extend(changed.map(|(index, text)| Ok((start.saturating_add(IVec2::X * index), text.parse()?))));
    }
    if changes.is_empty() {
        return None;
    }
    let changes: Result<Vec<_>, TileError> = changes.into_iter().collect();
    let recalled = changes.and_then(|changes| world.settings(map).rows.painted(changes));
    if let Err(cause) = &recalled {
        let text = format!("the remembered tiles of {:?} are left out: {cause}", world.name(object));
        world.log(Level::Warning, "saved progress", text);
    }
    recalled.ok()
}

/// The first cell of the stretch that is remembered under a name, if one is.
fn start_of(name: &str) -> Option<IVec2> {
    let (column, row) = name.strip_prefix(PREFIX)?.split_once(',')?;
    Some(IVec2::new(column.parse().ok()?, row.parse().ok()?))
}
