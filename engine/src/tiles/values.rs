//! The values that a tileset gives its tiles and terrains, for scripts to read.

use std::collections::BTreeMap;

use super::{Cell, TileError, TilesetData};
use crate::{problem::FieldError, value::Value};

/// The `data` of each tile and terrain that has any. A terrain's pictures have its values too.
#[derive(Clone, Debug, Default)]
pub(super) struct TileValues(BTreeMap<Cell, BTreeMap<String, Value>>);

impl TileValues {
    pub fn new(tileset: &TilesetData) -> Result<Self, FieldError> {
        let convert = |(name, value): (&String, _)| (name.clone(), Value::from_json(value));
        let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (key, terrain) in &tileset.terrains {
            let number = key.trim().parse().ok().filter(|number| *number > 0);
            let fault = || FieldError::new(format!("terrains.{key}"), TileError::NotATerrain);
            all.insert(Cell::terrain(number.ok_or_else(fault)?), terrain.data.iter().map(convert).collect());
        }
        for (key, tile) in &tileset.tiles {
            let mut values = all.get(&Cell::terrain(tile.terrain)).cloned().unwrap_or_default();
            values.extend(tile.data.iter().map(convert));
            if !values.is_empty() {
                all.insert(
                    Cell::from_key(key).map_err(|cause| FieldError::new(format!("tiles.{key}"), cause))?,
                    values,
                );
            }
        }
        Ok(Self(all))
    }

    pub fn get(&self, cell: Cell, name: &str) -> Option<&Value> {
        self.0.get(&cell.with_flips([false; 3]))?.get(name)
    }
}
