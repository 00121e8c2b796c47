//! The block of tiles that the brush holds.

use glam::IVec2;
use ledge_engine::tiles::{Cell, CellRect, Shape, Tile, TileGrid, Tileset, blockout};
use serde_json::json;

/// A block of cells. Its empty ones leave the map as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    size: IVec2,
    cells: Vec<Cell>,
}

impl Default for Stamp {
    fn default() -> Self {
        Self::single(Cell::terrain(blockout::GROUND))
    }
}

impl Stamp {
    /// Whether a block has some cells, and few enough to copy at once.
    pub fn can_hold(block: CellRect) -> bool {
        !block.is_empty() && (block.max - block.min).as_i64vec2().element_product() <= 1 << 24
    }

    /// One cell.
    pub fn single(cell: Cell) -> Self {
        Self { size: IVec2::ONE, cells: vec![cell] }
    }

    /// What `cell` gives for each place of a block that is not empty.
    pub fn from_block(block: CellRect, cell: impl Fn(IVec2) -> Cell) -> Self {
        Self { size: block.max - block.min, cells: block.cells().map(cell).collect() }
    }

    /// Its width and height in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The cell at a place, with the stamp repeated in every direction.
    pub fn at(&self, place: IVec2) -> Cell {
        let place = place.rem_euclid(self.size);
        self.cells[(place.y * self.size.x + place.x) as usize]
    }

    /// Its filled cells, with its top-left at a place.
    pub fn placed(&self, corner: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let places = CellRect { min: IVec2::ZERO, max: self.size }.cells().zip(&self.cells);
        places.filter(|(_, cell)| !cell.is_empty()).map(move |(place, cell)| (corner + place, *cell))
    }

    /// One of its filled cells, chosen by a place and a seed so that a preview shows what will be painted.
    pub fn random(&self, place: IVec2, seed: u64) -> Cell {
        let mut rng = fastrand::Rng::with_seed(
            seed ^ (u64::from(place.x as u32) << 32 | u64::from(place.y as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let picks = std::iter::repeat_with(|| self.cells[rng.usize(..self.cells.len())]);
        picks.take(64).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    fn transformed(
        &self,
        tileset: &Tileset,
        size: IVec2,
        source: impl Fn(IVec2) -> IVec2,
        turn: fn([bool; 3]) -> [bool; 3],
    ) -> Self {
        Self::from_block(CellRect { min: IVec2::ZERO, max: size }, |place| {
            let cell = self.at(source(place));
            // Ground is dressed by its neighbours, so turning it would only turn its grass away from the sky.
            let is_plain = matches!(tileset.shape(cell), Shape::Solid | Shape::OneWay | Shape::Ladder | Shape::None)
                && !tileset.is_conveyor(cell);
            if is_plain && matches!(cell.tile(), Tile::Terrain(_)) { cell } else { cell.with_flips(turn(cell.flips())) }
        })
    }

    /// Mirrored left to right.
    pub fn flipped_x(&self, tileset: &Tileset) -> Self {
        self.transformed(tileset, self.size, |place| IVec2::new(-1 - place.x, place.y), |[d, h, v]| [d, !h, v])
    }

    /// Mirrored top to bottom.
    pub fn flipped_y(&self, tileset: &Tileset) -> Self {
        self.transformed(tileset, self.size, |place| IVec2::new(place.x, -1 - place.y), |[d, h, v]| [d, h, !v])
    }

    /// Turned a quarter clockwise.
    pub fn rotated(&self, tileset: &Tileset) -> Self {
        self.transformed(
            tileset,
            IVec2::new(self.size.y, self.size.x),
            |place| IVec2::new(place.y, -1 - place.x),
            |[d, h, v]| [!d, !v, h],
        )
    }

    /// Its cells as a map.
    pub fn to_grid(&self) -> TileGrid {
        TileGrid::default().painted(self.placed(IVec2::ZERO)).unwrap_or_default()
    }

    /// The cells of a map, if it has some and few enough.
    pub fn from_grid(grid: &TileGrid) -> Option<Self> {
        Self::can_hold(grid.bounds()).then(|| Self::from_block(grid.bounds(), |place| grid.get(place)))
    }

    /// Its text for the clipboard.
    pub fn to_text(&self) -> String {
        json!({ "rows": self.to_grid() }).to_string()
    }

    /// The stamp in the clipboard's text, if that is what it holds.
    pub fn from_text(text: &str) -> Option<Self> {
        let grid: TileGrid =
            serde_json::from_value(serde_json::from_str::<serde_json::Value>(text).ok()?.get("rows")?.clone()).ok()?;
        Self::from_grid(&grid)
    }
}
