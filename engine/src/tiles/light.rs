//! What tiles do with light.

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, TileData, TileGrid, Tileset};
use crate::color::Color;

/// The light that a tile gives off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileLight {
    /// Its colour.
    pub color: Color,
    /// How far it reaches.
    #[schemars(range(min = 0, max = 1024), extend("unit" = "px", "slider" = [8, 200]))]
    pub radius: f64,
    /// How strong it is at its middle.
    #[schemars(range(min = 0, max = 4), extend("unit" = "×", "slider" = [0, 4]))]
    pub intensity: f64,
    /// Where it is, from the middle of the cell. It mirrors with the tile.
    #[schemars(inner(range(min = -1024, max = 1024)), extend("unit" = "px"))]
    pub offset: [f64; 2],
    /// How much it wavers, like a flame.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub flicker: f64,
    /// Whether walls hide what is behind them from it.
    pub shadows: bool,
}

impl Default for TileLight {
    fn default() -> Self {
        Self { color: Color::WHITE, radius: 48.0, intensity: 1.0, offset: [0.0; 2], flicker: 0.0, shadows: true }
    }
}

/// The tiles of a tileset that shine, and the solid ones that cast no shadow.
#[derive(Clone, Debug, Default)]
pub(super) struct TileLights {
    shining: FxHashMap<Cell, TileLight>,
    clear: FxHashSet<Cell>,
    longest_radius: f64,
}

impl TileLights {
    pub fn add(&mut self, cell: Cell, tile: &TileData) {
        if let Some(light) = tile.light {
            self.shining.insert(cell, light);
            self.longest_radius =
                self.longest_radius.max(light.radius + light.offset[0].abs().max(light.offset[1].abs()));
        }
        if tile.lets_light_through {
            self.clear.insert(cell);
        }
    }
}

impl Tileset {
    /// The light that a tile gives off.
    pub fn light(&self, cell: Cell) -> Option<&TileLight> {
        self.lights.shining.get(&cell.with_flips([false; 3]))
    }

    /// How far the furthest of its tiles' lights reaches, if there are any.
    pub fn light_reach(&self) -> Option<f64> {
        (!self.lights.shining.is_empty()).then_some(self.lights.longest_radius)
    }

    /// Whether the tile at a place casts no shadow, solid or not.
    pub fn lets_light_through(&self, grid: &TileGrid, at: IVec2) -> bool {
        !self.lights.clear.is_empty() && self.lights.clear.contains(&self.dress(grid, at).with_flips([false; 3]))
    }
}
