//! The pictures that a map shows: those of its cells, and those that rules place.

use std::hash::{Hash, Hasher};

use glam::IVec2;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Cell, CellRect, PlacedTile, Surroundings, TileGrid, TileLayer, blockout, rules::Rule};

/// Which of a map's pictures are drawn together.
#[derive(Clone, Debug, Default)]
pub enum Pictures {
    /// Those of its cells.
    #[default]
    Cells,
    /// Those of its cells, and those that rules place on the map itself.
    CellsAndRules {
        /// The [layers](super::Rules::layers) that the scene has, which draw their own share.
        other_layers: Vec<usize>,
    },
    /// Those that rules place on another layer.
    RulesOnLayer {
        /// Its place among the rules' [layers](super::Rules::layers).
        layer: usize,
        /// Its cells. Those that are painted get no tile from a rule.
        painted: TileGrid,
    },
}

/// All that a map's pictures depend on, besides its cells and its tileset.
#[derive(Clone, Debug, Default)]
pub struct Dressing {
    /// Which of them are meant.
    pub pictures: Pictures,
    /// What lies past the room's edges, if the map is part of a room.
    pub surroundings: Option<Surroundings>,
}

impl Dressing {
    /// How many cells from the map's own a picture can be.
    pub fn reach(&self, layer: &TileLayer) -> i32 {
        if matches!(self.pictures, Pictures::Cells) { 0 } else { layer.tileset.rules.reach() }
    }

    /// The pictures in a block of cells, in reading order, and from back to front within a cell.
    pub fn pictures(&self, layer: &TileLayer, cells: CellRect, shows_hidden: bool) -> Vec<(IVec2, Cell)> {
        let (mut placed, mut replaced) = (Vec::new(), Vec::new());
        self.apply_rules(layer, cells, |rule, tile| {
            if rule.data.replaces {
                replaced.push(tile.at.to_array());
            }
            if self.shows(rule, tile.at) {
                placed.push((tile.at, tile.cell));
            }
        });
        crate::sorting::sort(&mut replaced);
        let mut pictures = Vec::new();
        if !matches!(self.pictures, Pictures::RulesOnLayer { .. }) {
            layer.grid.visit_filled(cells, |at, cell| {
                if (shows_hidden || !blockout::is_hidden(cell)) && replaced.binary_search(&at.to_array()).is_err() {
                    pictures.push((at, self.picture_of_cell(layer, cell, at)));
                }
            });
        }
        // An earlier rule's tile is in front of a later one's.
        pictures.extend(placed.into_iter().rev());
        crate::sorting::sort_by_key(&mut pictures, |(at, _)| (at.y, at.x));
        pictures
    }

    /// The tile that shows the map's cell at a place: for terrain, the picture that fits its neighbours.
    pub fn picture_of_cell(&self, layer: &TileLayer, cell: Cell, at: IVec2) -> Cell {
        layer.tileset.terrains.dress(cell, at, self.cells_seen_from(layer, at))
    }

    /// The tiles that rules place in a block of cells, on any layer.
    pub fn placed_tiles(&self, layer: &TileLayer, cells: CellRect) -> Vec<PlacedTile> {
        let mut placed = Vec::new();
        self.apply_rules(layer, cells, |_, tile| placed.push(tile));
        placed
    }

    /// Equal for two dressings that give the same map the same pictures in a block of cells. It takes time only for the
    /// chunks near that block.
    pub fn fingerprint(&self, layer: &TileLayer, cells: CellRect) -> u64 {
        let mut hasher = Xxh3Default::new();
        std::mem::discriminant(&self.pictures).hash(&mut hasher);
        match &self.pictures {
            Pictures::Cells => {}
            Pictures::CellsAndRules { other_layers } => other_layers.hash(&mut hasher),
            Pictures::RulesOnLayer { layer, painted } => {
                layer.hash(&mut hasher);
                painted.hash_chunks_of(cells, &mut hasher);
            }
        }
        if let Some(surroundings) = &self.surroundings {
            surroundings.hash_within(cells.grown(self.reach(layer).max(1)), &mut hasher);
        }
        hasher.finish()
    }

    fn shows(&self, rule: &Rule, at: IVec2) -> bool {
        match &self.pictures {
            Pictures::Cells => false,
            Pictures::CellsAndRules { other_layers } => rule.layer.is_none_or(|layer| !other_layers.contains(&layer)),
            Pictures::RulesOnLayer { layer, painted } => rule.layer == Some(*layer) && painted.get(at).is_empty(),
        }
    }

    /// The map as the cell at a place sees it. One outside the room sees only what is painted.
    fn cells_seen_from<'a>(&'a self, layer: &'a TileLayer, from: IVec2) -> impl Fn(IVec2) -> Cell + 'a {
        let surroundings = self.surroundings.as_ref().filter(|surroundings| surroundings.room.contains(from));
        move |at| surroundings.map_or_else(|| layer.grid.get(at), |surroundings| surroundings.cell(&layer.grid, at))
    }

    /// Whether a place outside the room stands for more of its terrain or is in another room, where rules place nothing.
    fn is_taken(&self, layer: &TileLayer, at: IVec2) -> bool {
        self.surroundings.as_ref().is_some_and(|around| {
            !around.room.contains(at)
                && (around.room_at(at).is_some() || around.cell(&layer.grid, at) != layer.grid.get(at))
        })
    }

    fn apply_rules(&self, layer: &TileLayer, cells: CellRect, mut visit: impl FnMut(&Rule, PlacedTile)) {
        let rules = &layer.tileset.rules;
        if rules.is_empty() || matches!(self.pictures, Pictures::Cells) {
            return;
        }
        let near = cells.grown(rules.block_reach).intersection(layer.grid.bounds().grown(rules.reach()));
        let world_position = self.surroundings.as_ref().map_or(IVec2::ZERO, |around| around.world_position);
        for at in near.cells().filter(|at| !self.is_taken(layer, *at)) {
            let cell_at = self.cells_seen_from(layer, at);
            for rule in &rules.rules {
                let Some(tiles) = rule.place(at, world_position, &layer.tileset, &cell_at) else { continue };
                for tile in tiles.filter(|tile| cells.contains(tile.at)) {
                    visit(rule, tile);
                }
                if !rule.data.stacks {
                    break;
                }
            }
        }
    }
}
