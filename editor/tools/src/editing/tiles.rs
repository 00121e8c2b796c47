//! Tile layers, and the shapes that tools paint on them.

use glam::{DVec2, IVec2};
use ledge_engine::{
    Component,
    components::Tilemap,
    project::{Address, Edit, ObjectData},
    tiles::{Cell, CellRect, TileGrid, TileLayer, blockout},
};
use serde_json::{Map, Value};

use super::objects;
use crate::session::{Id, Session, fields, written};

/// The cells from one to another, with no gap between neighbours.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps)
        .map(move |step| from + ((to - from).as_dvec2() * f64::from(step) / f64::from(steps.max(1))).round().as_ivec2())
}

/// The cells that are joined to one and equal to it, inside a block.
pub fn flood(grid: &TileGrid, start: IVec2, within: CellRect) -> Vec<IVec2> {
    let (wanted, size) = (grid.get(start), (within.max - within.min).max(IVec2::ZERO));
    let mut seen = vec![0u64; (size.x as usize * size.y as usize).div_ceil(64)];
    let mut takes = |at: &IVec2| {
        let inside = at.cmpge(within.min).all() && at.cmplt(within.max).all();
        inside && {
            let index = (at.y - within.min.y) as usize * size.x as usize + (at.x - within.min.x) as usize;
            let (word, bit) = (&mut seen[index / 64], 1 << (index % 64));
            std::mem::replace(word, *word | bit) & bit == 0 && grid.get(*at) == wanted
        }
    };
    let mut found: Vec<_> = Some(start).filter(&mut takes).into_iter().collect();
    let mut next = 0;
    while let Some(&at) = found.get(next) {
        found.extend(
            [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| at + step).into_iter().filter(&mut takes),
        );
        next += 1;
    }
    found
}

/// The scene's tile layers from front to back, each as its object's id and its address.
pub fn layers(session: &Session) -> Vec<(Id, Address)> {
    let world = session.world();
    let maps = world
        .scene()
        .tilemaps()
        .filter_map(|id| Some((id, world.find_id(id)?)))
        .flat_map(|(id, object)| world.all_on::<Tilemap>(object).map(move |map| (id, map)));
    let mut maps: Vec<_> = maps.collect();
    maps.sort_by_key(|(_, map)| world.settings(*map).z_index);
    maps.into_iter().rev().map(|(id, map)| (id.clone(), session.component_address(id, world.key(map)))).collect()
}

/// The layer at an address, in its place in the world.
pub fn layer(session: &Session, address: &Address) -> Option<TileLayer> {
    let world = session.world();
    let object = world.find_id(address.object.as_ref()?).filter(|_| address.file == session.scene_file())?;
    world
        .all_on::<Tilemap>(object)
        .find(|map| Some(world.key(*map)) == address.component.as_deref())
        .map(|map| Tilemap::layer(world, map))
}

/// The layer that is painted on unless another is chosen: the first that collides, or else the first.
pub fn main_layer(session: &mut Session) -> Option<Address> {
    let layers = layers(session).into_iter().map(|(_, address)| address);
    layers.min_by_key(|address| session.value(address, "collides") != true)
}

/// An empty layer with the same tiles as the scene's main one.
pub(super) fn blank_layer(session: &mut Session, name: &str) -> ObjectData {
    let mut values = Map::from_iter([("tile_size".into(), written(DVec2::splat(session.tile_side())))]);
    if let Some((_, like)) = main_layer(session).and_then(|address| session.read(&address)) {
        values.extend(like.into_iter().filter(|(key, _)| key == "tile_size" || key == "tileset"));
    } else if let Some(like) = first_tiles_of_project(session) {
        values = fields(serde_json::json!({ "tile_size": written(like.tile_size.into()), "tileset": like.tileset }));
    }
    let mut object = ObjectData { fields: Map::from_iter([("name".into(), name.into())]), ..ObjectData::default() };
    object.add_component(Tilemap::NAME, values);
    object
}

/// The first layer that collides, in the first scene that has one.
fn first_tiles_of_project(session: &Session) -> Option<&Tilemap> {
    let scenes = session.content().scene_names().filter_map(|name| session.content().scene(name).ok());
    let components = scenes.flat_map(|scene| scene.objects.values()).flat_map(|object| &object.components);
    components.filter_map(|component| component.settings::<Tilemap>()).find(|map| map.is_solid())
}

/// Adds an empty layer in front of the others, as part of the step called `label`.
pub fn add_layer(session: &mut Session, label: &str) -> Option<Address> {
    let layers = layers(session);
    let mut object =
        blank_layer(session, &if layers.is_empty() { "Tiles".into() } else { format!("Layer {}", layers.len() + 1) });
    let front = layers.first().and_then(|(_, address)| session.value(address, "z_index").as_i64());
    object.components[0].fields.extend(front.map(|z| ("z_index".into(), Value::from(z + 1))));
    objects::add(session, label, object, DVec2::ZERO).map(|id| session.component_address(&id, Tilemap::NAME))
}

/// Moves a layer one place forwards or backwards among the layers.
pub fn reorder_layer(session: &mut Session, address: &Address, forwards: bool) {
    let layers = layers(session);
    let Some(index) = layers.iter().position(|(_, layer)| layer == address) else { return };
    let Some((_, other)) = layers.get(if forwards { index.wrapping_sub(1) } else { index + 1 }) else { return };
    let [own, theirs] =
        [address, other].map(|layer| session.value(layer, "z_index").as_f64().unwrap_or_default() as i64);
    let passed = if own == theirs { theirs + if forwards { 1 } else { -1 } } else { theirs };
    let set = |layer: &Address, z: i64| Edit::Set(layer.clone(), "z_index".into(), Some(z.into()));
    session.edit("Reorder layers", [set(address, passed), set(other, own)]);
}

/// Sets cells of a layer. Painting a spawn cell moves it, since only the first one counts.
pub fn paint(session: &mut Session, label: &str, address: &Address, mut cells: Vec<(IVec2, Cell)>) {
    let Some(layer) = layer(session, address).filter(|_| !cells.is_empty()) else { return };
    if session.is_marked(&session.locked, layer.object) || session.is_marked(&session.hidden, layer.object) {
        return session.messages.say(
            ledge_engine::log::Level::Warning,
            "This layer is locked or hidden. Its row in the Tiles panel changes that.",
        );
    }
    let spawn = Cell::terrain(blockout::SPAWN);
    if let Some(last) = cells.iter().rfind(|(_, cell)| *cell == spawn).copied() {
        cells.retain(|(_, cell)| *cell != spawn);
        cells.splice(..0, layer.grid.find_terrain(blockout::SPAWN).map(|old| (old, Cell::EMPTY)));
        cells.push(last);
    }
    if cells.iter().any(|(at, cell)| layer.grid.get(*at) != *cell) {
        session.edit(label, [Edit::Paint(address.clone(), cells)]);
    }
}
