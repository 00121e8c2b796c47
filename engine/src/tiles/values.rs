//! What a tileset gives both tiles and terrains: values for scripts, and surfaces.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Cell, Surface, Tile, TilesetData, terrain::terrain_number};
use crate::{problem::FieldError, value::Value};

/// The `data` and the `surface` of each tile and terrain that has any.
#[derive(Clone, Debug, Default)]
pub(super) struct TileValues {
    data: FxHashMap<Cell, BTreeMap<String, Value>>,
    surfaces: FxHashMap<Cell, Surface>,
    /// The terrain that each picture is for, whose values it has too when it is painted as a tile.
    terrains: FxHashMap<Cell, Cell>,
}

impl TileValues {
    pub fn new(tileset: &TilesetData) -> Result<Self, FieldError> {
        let mut all = Self::default();
        for (key, terrain) in &tileset.terrains {
            all.add(Cell::terrain(terrain_number(key)?), &terrain.data, terrain.surface.as_ref());
        }
        for (key, tile) in &tileset.tiles {
            let cell = Cell::from_key(key).map_err(|cause| FieldError::new(format!("tiles.{key}"), cause))?;
            all.add(cell, &tile.data, tile.surface.as_ref());
            all.terrains.extend(tile.terrains().next().map(|number| (cell, Cell::terrain(number))));
        }
        Ok(all)
    }

    fn add(&mut self, cell: Cell, data: &BTreeMap<String, serde_json::Value>, surface: Option<&Surface>) {
        if !data.is_empty() {
            self.data.insert(cell, data.iter().map(|(name, value)| (name.clone(), Value::from_json(value))).collect());
        }
        self.surfaces.extend(surface.map(|surface| (cell, surface.clone())));
    }

    /// What has a say about a cell that shows a tile: first that tile, and then the terrain.
    fn owners(&self, cell: Cell, shown: Cell) -> impl Iterator<Item = Cell> {
        let [cell, shown] = [cell, shown].map(|cell| cell.with_flips([false; 3]));
        let terrain = if let Tile::Terrain(_) = cell.tile() { Some(cell) } else { self.terrains.get(&cell).copied() };
        std::iter::once(shown).chain(terrain)
    }

    pub fn value(&self, cell: Cell, shown: Cell, name: &str) -> Option<&Value> {
        self.owners(cell, shown).find_map(|owner| self.data.get(&owner)?.get(name))
    }

    pub fn surface(&self, cell: Cell, shown: Cell) -> Option<&Surface> {
        self.owners(cell, shown).find_map(|owner| self.surfaces.get(&owner))
    }

    pub fn has_surfaces(&self) -> bool {
        !self.surfaces.is_empty()
    }
}
