//! Changes to a tileset. They work on its JSON, so that fields which this build does not know are kept.

mod joins;
pub mod layouts;
pub mod rules;
pub mod stamps;
pub mod terrains;

pub use joins::Joins;

use glam::UVec2;
use ledge_engine::{project::Address, tiles::Cell};
use serde_json::{Map, Value, json};

use super::files;
use crate::session::{Session, SessionError, fields, stem};

/// Makes a tileset of an image, with tiles of a size that fills it, and gives its path.
pub fn add_from_image(session: &mut Session, image: &str) -> Result<String, SessionError> {
    let size = session.content().assets.image(image).map_or(UVec2::ZERO, |image| image.size);
    let (side, spacing) = guess_tiles(size, session.tile_side() as u32);
    let sheet = json!({ "image": image, "tile_size": [side, side], "spacing": spacing });
    let name = files::free_name(session, "tilesets", stem(image), "json");
    files::add_tileset(session, &name, fields(json!({ "sheets": [sheet] })))
}

/// The side of square tiles and the gap between them that fill an image, or else the usual side.
pub(super) fn guess_tiles(image: UVec2, usual: u32) -> (u32, u32) {
    let sides = || [usual.max(1), 16, 32, 24, 18].into_iter().chain(12..=64).chain([8]);
    let mut guesses = (0..=2).flat_map(|spacing| sides().map(move |side| (side, spacing)));
    guesses.find(|(side, spacing)| (image + *spacing) % (side + spacing) == UVec2::ZERO).unwrap_or((usual, 0))
}

/// The tileset's `tiles` after a change to the fields of some.
fn changed_tiles(
    session: &Session,
    tileset: &Address,
    cells: impl IntoIterator<Item = Cell>,
    mut change: impl FnMut(Cell, &mut Map<String, Value>),
) -> Value {
    let mut tiles = fields(session.value(tileset, "tiles"));
    for cell in cells {
        let entry = tiles.entry(cell.to_string()).or_insert(Value::Null);
        let mut tile = fields(entry.take());
        change(cell, &mut tile);
        *entry = tile.into();
    }
    tiles.retain(|_, tile| tile.as_object().is_none_or(|tile| !tile.is_empty()));
    tiles.into()
}

/// Changes the fields of some tiles.
pub fn change_tiles(
    session: &mut Session,
    tileset: &Address,
    cells: impl IntoIterator<Item = Cell>,
    change: impl FnMut(Cell, &mut Map<String, Value>),
) {
    let tiles = changed_tiles(session, tileset, cells, change);
    session.set(tileset, "tiles", Some(tiles));
}

/// Sets a field of some tiles, or with `None` resets it.
pub fn set_on_tiles(session: &mut Session, tileset: &Address, cells: &[Cell], field: &str, value: Option<Value>) {
    change_tiles(session, tileset, cells.iter().copied(), |_, tile| set_field(tile, field, value.clone()));
}

/// Sets one of some fields, or with `None` takes it out.
pub fn set_field(values: &mut Map<String, Value>, field: &str, value: Option<Value>) {
    match value {
        Some(value) => _ = values.insert(field.into(), value),
        None => _ = values.shift_remove(field),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_tiles_is_guessed_with_or_without_gaps() {
        let guesses = [[360, 162], [398, 178], [135, 67], [96, 64]].map(|size| guess_tiles(size.into(), 16));
        assert_eq!(guesses, [(18, 0), (18, 2), (16, 1), (16, 0)]);
    }
}
