//! Sorts tiles that are stacked, translucent or off the grid into plain tile maps that together look the same.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;
use ledge_engine::tiles::CellRect;

use super::model::Tile;

/// The most tile maps that one layer becomes.
const MAX_PASSES: usize = 24;

/// Fewer tiles than this at one offset from the grid were scattered at random, and are easier to edit as sprites.
const FEWEST_ALIKE: usize = 6;

/// Tiles that fit in one tile map.
#[derive(Default)]
pub struct TileStackLayer<'a> {
    /// From the layer's grid, in pixels.
    pub offset: IVec2,
    pub opacity: u8,
    /// Each with its cell.
    pub tiles: Vec<(IVec2, &'a Tile)>,
}

impl Tile {
    pub fn opacity(&self) -> u8 {
        (self.a.unwrap_or(1.0) * 255.0).round() as u8
    }

    /// Its `[x, y, width, height]` in an image whose tiles have this side.
    pub fn region(&self, side: u32) -> [u32; 4] {
        [self.src.x, self.src.y, side, side]
    }

    pub fn flips(&self) -> [bool; 3] {
        [false, self.f & 1 != 0, self.f & 2 != 0]
    }
}

/// The passes from back to front, of which the first is opaque and on the grid; and the tiles that are left to be
/// sprites in front of them. Of two tiles that overlap, the later stays in front.
pub fn sort<'a>(tiles: &[&'a Tile], side: i32) -> (Vec<TileStackLayer<'a>>, Vec<&'a Tile>) {
    let side = IVec2::splat(side);
    let mut alike = BTreeMap::new();
    tiles.iter().for_each(|tile| *alike.entry(tile.px.rem_euclid(side).to_array()).or_insert(0) += 1);
    let (mut passes, mut loose) = (vec![TileStackLayer { opacity: 255, ..TileStackLayer::default() }], Vec::new());
    // By cell, where the tiles begin that begin in it, and the foremost pass at each such place.
    let mut fronts: HashMap<IVec2, Vec<(IVec2, usize)>> = HashMap::new();
    for tile in tiles {
        let (cell, offset, opacity) = (tile.px.div_euclid(side), tile.px.rem_euclid(side), tile.opacity());
        let near = CellRect::spanning(cell - 1, cell + 1).cells().filter_map(|cell| fronts.get(&cell)).flatten();
        let beneath = near.filter(|(at, _)| (*at - tile.px).abs().cmplt(side).all()).map(|(_, pass)| pass + 1);
        let first = beneath.max().unwrap_or(0);
        let fitting =
            (first..passes.len()).find(|index| (passes[*index].offset, passes[*index].opacity) == (offset, opacity));
        let is_common = offset == IVec2::ZERO || alike[&offset.to_array()] >= FEWEST_ALIKE;
        let pass = match fitting {
            Some(index) => index,
            None if is_common && first.max(passes.len()) < MAX_PASSES => {
                passes.push(TileStackLayer { offset, opacity, tiles: Vec::new() });
                passes.len() - 1
            }
            None => MAX_PASSES,
        };
        match passes.get_mut(pass) {
            Some(pass) => pass.tiles.push((cell, tile)),
            None => loose.push(*tile),
        }
        let here = fronts.entry(cell).or_default();
        here.retain(|(at, _)| *at != tile.px);
        here.push((tile.px, pass));
    }
    (passes, loose)
}
