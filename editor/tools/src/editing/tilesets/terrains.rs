//! A tileset's terrains, and which tiles are their pictures.

use ledge_engine::{
    log::Level,
    project::{Address, Edit},
    tiles::{Cell, FIRST_OWN_TERRAIN, Shape, Terrains},
};
use serde_json::{Map, Value, json};

use super::{Joins, change_tiles, changed_tiles, set_field};
use crate::session::{Session, fields};

/// The terrains that a tile with these fields is a picture for.
pub fn terrains_of(tile: &Value) -> Vec<u8> {
    std::iter::once(&tile["terrain"])
        .chain(tile["shared_with"].as_array().into_iter().flatten())
        .filter_map(as_number)
        .collect()
}

/// What a tile with these fields joins as a picture of a terrain, if it is one.
pub fn joins_of(tile: &Value, number: u8) -> Option<Joins> {
    terrains_of(tile).contains(&number).then(|| Joins::from_words(tile["joins"].as_str().unwrap_or_default()))
}

fn as_number(value: &Value) -> Option<u8> {
    value.as_u64().and_then(|number| u8::try_from(number).ok()).filter(|number| *number != 0)
}

/// The tiles that are pictures of a terrain.
pub fn pictures(session: &Session, tileset: &Address, number: u8) -> Vec<Cell> {
    let tiles = fields(session.value(tileset, "tiles")).into_iter();
    tiles
        .filter(|(_, tile)| terrains_of(tile).contains(&number))
        .filter_map(|(key, _)| Cell::from_key(&key).ok())
        .collect()
}

/// Makes tiles pictures of a terrain, or with `None` no longer. They stay pictures of any other terrain.
pub fn set_pictures(session: &mut Session, tileset: &Address, number: u8, pictures: &[(Cell, Option<Joins>)]) {
    let mut all_joins = pictures.iter().map(|(_, joins)| *joins);
    let cells = pictures.iter().map(|(cell, _)| *cell);
    change_tiles(session, tileset, cells, |_, tile| set_picture(tile, number, all_joins.next().flatten()));
}

fn set_picture(tile: &mut Map<String, Value>, number: u8, joins: Option<Joins>) {
    let mut terrains = terrains_of(&tile.clone().into());
    if joins.is_none() {
        terrains.retain(|other| *other != number);
    } else if !terrains.contains(&number) {
        terrains.push(number);
    }
    set_field(tile, "terrain", terrains.first().map(|first| json!(first)));
    set_field(tile, "shared_with", (terrains.len() > 1).then(|| json!(terrains[1..])));
    if joins.is_some() || terrains.is_empty() {
        set_field(tile, "joins", joins.map(|joins| joins.to_string().into()));
    }
}

fn change_in(terrains: &mut Map<String, Value>, number: u8, change: impl FnOnce(&mut Map<String, Value>)) {
    let mut terrain = fields(terrains.get(&number.to_string()).cloned().unwrap_or_default());
    change(&mut terrain);
    let is_needed = !terrain.is_empty() || number >= FIRST_OWN_TERRAIN;
    set_field(terrains, &number.to_string(), is_needed.then(|| terrain.into()));
}

/// Changes the fields of a terrain.
pub fn change(session: &mut Session, tileset: &Address, number: u8, change: impl FnOnce(&mut Map<String, Value>)) {
    let mut terrains = fields(session.value(tileset, "terrains"));
    change_in(&mut terrains, number, change);
    session.set(tileset, "terrains", Some(terrains.into()));
}

/// Has the terrain with these fields join another, or not.
pub fn set_joined(terrain: &mut Map<String, Value>, other: u8, is_joined: bool) {
    let listed = terrain.get("joins").and_then(Value::as_array).into_iter().flatten();
    let mut joined: Vec<u8> = listed.filter_map(as_number).filter(|number| *number != other).collect();
    joined.extend(is_joined.then_some(other));
    joined.sort_unstable();
    set_field(terrain, "joins", (!joined.is_empty()).then(|| json!(joined)));
}

/// Adds a solid terrain, and gives its number. It and the terrain `beside` join, if that is solid too, and so do it and
/// all that `beside` joins.
pub fn add(session: &mut Session, tileset: &Address, known: &Terrains, beside: u8) -> Option<u8> {
    let Some(number) = (FIRST_OWN_TERRAIN..=u8::MAX).find(|number| known.numbers().all(|taken| taken != *number))
    else {
        session.messages.say(Level::Warning, "A tileset can have 240 terrains of its own. Use another for more.");
        return None;
    };
    let mut terrains = fields(session.value(tileset, "terrains"));
    let own_count = known.numbers().filter(|number| *number >= FIRST_OWN_TERRAIN).count();
    change_in(&mut terrains, number, |terrain| {
        set_field(terrain, "name", Some(format!("Terrain {}", own_count + 1).into()))
    });
    for other in known.numbers().filter(|other| known.shape(*other) == Shape::Solid && known.joins(beside, *other)) {
        change_in(&mut terrains, number, |terrain| set_joined(terrain, other, true));
        change_in(&mut terrains, other, |terrain| set_joined(terrain, number, true));
    }
    session
        .edit("Add a terrain", [Edit::Set(tileset.clone(), "terrains".into(), Some(terrains.into()))])
        .then_some(number)
}

/// Deletes one of a tileset's own terrains. Cells that are painted with it stay, and stand out as unknown.
pub fn delete(session: &mut Session, tileset: &Address, number: u8) {
    let mut terrains = fields(session.value(tileset, "terrains"));
    terrains.shift_remove(&number.to_string());
    for other in terrains.keys().filter_map(|key| key.parse().ok()).collect::<Vec<u8>>() {
        change_in(&mut terrains, other, |terrain| set_joined(terrain, number, false));
    }
    let tiles =
        changed_tiles(session, tileset, pictures(session, tileset, number), |_, tile| set_picture(tile, number, None));
    let set = |field: &str, value| Edit::Set(tileset.clone(), field.into(), Some(value));
    session.edit("Delete a terrain", [set("terrains", terrains.into()), set("tiles", tiles)]);
}
