//! Rules that place pictures where a map matches a pattern.
//!
//! What they place is worked out from the cells whenever it is drawn, and is stored nowhere. So it follows every change
//! to a map, by the editor or in play, and adds nothing to a scene's file, to a world or to a tick.

use std::collections::BTreeMap;

use glam::IVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Pattern, Terrains, Tile, TileError, TileGrid, Tileset, Wanted, terrain::hash_of_place};
use crate::{math::Anchor, problem::FieldError, sorting};

/// The most cells across or down a block of tiles that a rule places.
pub const LARGEST_RULE_BLOCK: i32 = 5;

/// One rule of a tileset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RuleData {
    /// What the editor calls it.
    pub name: String,
    /// Whether it places anything.
    pub enabled: bool,
    /// What the cell in the middle and its neighbours must hold: up to 7 rows, with commas between their cells. Each is
    /// `?` for anything, `0` for nothing, a terrain, a tile or `solid`. After `!` it must be anything else.
    pub pattern: Vec<String>,
    /// What it places, of which each cell gets one. A block has commas between its tiles and `/` between its rows.
    pub tiles: Vec<String>,
    /// The fraction of the matching cells that get a tile.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub chance: f64,
    /// The name of the layer that its tiles are drawn with, and whose painted cells it leaves free. If a scene has no
    /// such layer, it is the one that the pattern matched.
    pub layer: String,
    /// It also matches the pattern from right to left, and then mirrors its tile.
    pub mirrors: bool,
    /// Half of its tiles are mirrored, at random.
    pub flips: bool,
    /// Its tile is drawn in place of the cell's own picture, and not over it.
    pub replaces: bool,
    /// Later rules can place a tile in the same cell, behind this one's.
    pub stacks: bool,
    /// The part of a block of tiles that lies in the matching cell.
    pub anchor: Anchor,
    /// Another number picks other cells and tiles.
    #[schemars(range(max = 1_000_000))]
    pub seed: u32,
}

impl Default for RuleData {
    fn default() -> Self {
        Self {
            name: String::new(),
            enabled: true,
            pattern: Vec::new(),
            tiles: Vec::new(),
            chance: 1.0,
            layer: String::new(),
            mirrors: false,
            flips: false,
            replaces: false,
            stacks: false,
            anchor: Anchor::MidBottom,
            seed: 0,
        }
    }
}

impl RuleData {
    /// The cells of one entry of [`Self::tiles`].
    pub fn block(text: &str) -> Result<TileGrid, TileError> {
        let block = TileGrid::from_rows(text.split('/'))?;
        let size = block.bounds().max - block.bounds().min;
        if size.max_element() > LARGEST_RULE_BLOCK { Err(TileError::BlockTooLarge) } else { Ok(block) }
    }
}

/// A rule that can place something.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub data: RuleData,
    /// Its place in the file.
    index: usize,
    pattern: Pattern,
    /// Each choice's tiles, by their offsets from the matching cell.
    choices: Vec<Vec<(IVec2, Cell)>>,
    seed: u64,
    /// Its layer's place in [`Rules::layers`], if it names one.
    pub layer: Option<usize>,
}

/// A tile that a rule has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTile {
    /// Where it is.
    pub at: IVec2,
    /// What it is.
    pub cell: Cell,
    /// The rule's place in the tileset's file, from 0.
    pub rule: usize,
}

/// A tileset's rules.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(super) rules: Vec<Rule>,
    layers: Vec<String>,
    reach: i32,
    pub(super) block_reach: i32,
    /// Why some that have tiles will not place them.
    pub(crate) warnings: Vec<FieldError>,
}

impl Rules {
    pub(super) fn new(declared: &[RuleData], terrains: &Terrains) -> Result<Self, FieldError> {
        let mut all = Self::default();
        let mut seed_uses = BTreeMap::<u32, u64>::new();
        for (index, data) in declared.iter().enumerate() {
            let fault = |field: &str, cause: TileError| FieldError::new(format!("rules[{index}].{field}"), cause);
            let mut pattern = Pattern::from_rows(&data.pattern).map_err(|cause| fault("pattern", cause))?;
            // Most cells are far from any tile, and then fail at once.
            sorting::sort_by_key(&mut pattern.0, |(_, condition)| !condition.needs_a_tile());
            let choices = data.tiles.iter().map(|text| Ok(anchored(&RuleData::block(text)?, data.anchor)));
            let choices: Vec<_> = choices.collect::<Result<_, _>>().map_err(|cause| fault("tiles", cause))?;
            // With one seed, a rule would pick just the cells that an earlier one has taken.
            let uses = seed_uses.entry(data.seed).or_default();
            *uses += 1;
            if !data.enabled || choices.is_empty() {
                continue;
            }
            if !pattern.needs_a_tile() {
                all.warnings.push(fault("pattern", TileError::PatternNeedsNoTile));
                continue;
            }
            let unknown = unknown_terrain(&pattern, terrains);
            all.warnings.extend(unknown.map(|number| fault("pattern", TileError::UnknownTerrain(number))));
            let block_reach = choices.iter().flatten().map(|(offset, _)| offset.abs().max_element()).max().unwrap_or(0);
            all.block_reach = all.block_reach.max(block_reach);
            let (seed, layer) = (*uses << 32 | u64::from(data.seed), all.add_layer(data.layer.trim()));
            all.rules.push(Rule { data: data.clone(), index, pattern, choices, seed, layer });
        }
        all.reach = all.block_reach + all.rules.iter().map(|rule| rule.pattern.radius()).max().unwrap_or(0);
        Ok(all)
    }

    fn add_layer(&mut self, name: &str) -> Option<usize> {
        if !name.is_empty() && !self.layers.iter().any(|known| known == name) {
            self.layers.push(name.into());
        }
        self.layers.iter().position(|known| known == name)
    }

    /// Whether none can place anything.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// The names of the layers that they place tiles on.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }

    /// How many cells away a change to a map can change what they place.
    pub fn reach(&self) -> i32 {
        self.reach
    }

    /// Every tile that they can place.
    pub fn tiles(&self) -> impl Iterator<Item = Cell> {
        self.rules.iter().flat_map(|rule| &rule.choices).flatten().map(|(_, cell)| *cell)
    }
}

/// A terrain that a pattern asks about, and that the tileset does not have.
fn unknown_terrain(pattern: &Pattern, terrains: &Terrains) -> Option<u8> {
    pattern.conditions().iter().find_map(|(_, condition)| {
        let Wanted::Cell(cell) = condition.wanted else { return None };
        let Tile::Terrain(number) = cell.tile() else { return None };
        terrains.numbers().all(|known| known != number).then_some(number)
    })
}

/// A block's tiles by their offsets from the cell at its anchor.
fn anchored(block: &TileGrid, anchor: Anchor) -> Vec<(IVec2, Cell)> {
    let bounds = block.bounds();
    let origin = bounds.min + (anchor.share() * (bounds.max - bounds.min - 1).as_dvec2()).as_ivec2();
    bounds.cells().map(|at| (at - origin, block.get(at))).filter(|(_, cell)| !cell.is_empty()).collect()
}

impl Rule {
    /// The tiles that it places for the cell at a place, among the cells that `cell_at` gives, if it takes that cell.
    /// Its chance goes by that place plus `world_position`.
    pub fn place(
        &self,
        at: IVec2,
        world_position: IVec2,
        tileset: &Tileset,
        cell_at: &impl Fn(IVec2) -> Cell,
    ) -> Option<impl Iterator<Item = PlacedTile>> {
        let mirror = |offset: IVec2, is_mirrored: bool| if is_mirrored { offset.with_x(-offset.x) } else { offset };
        let matches = |is_mirrored| {
            let mut conditions = self.pattern.0.iter();
            conditions.all(|(offset, condition)| condition.is_met(cell_at(at + mirror(*offset, is_mirrored)), tileset))
        };
        let matched_mirrored = !matches(false);
        if matched_mirrored && !(self.data.mirrors && matches(true)) {
            return None;
        }
        // The hash's upper half decides whether, its lowest bit which way round, and the bits between which tile.
        let hash = hash_of_place(at.wrapping_add(world_position), self.seed);
        if (hash >> 32) as f64 >= self.data.chance * (1u64 << 32) as f64 {
            return None;
        }
        let is_mirrored = matched_mirrored != (self.data.flips && hash & 1 == 1);
        let choice = &self.choices[(hash as u32 >> 1) as usize % self.choices.len()];
        Some(choice.iter().map(move |(offset, cell)| {
            let [diagonal, horizontal, vertical] = cell.flips();
            let cell = cell.with_flips([diagonal, horizontal != is_mirrored, vertical]);
            PlacedTile { at: at + mirror(*offset, is_mirrored), cell, rule: self.index }
        }))
    }
}
