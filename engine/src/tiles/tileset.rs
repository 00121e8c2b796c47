//! Pictures and collision for the cells of a map.

use std::{collections::BTreeMap, sync::Arc};

use glam::{BVec2, IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    Cell, Shape, SheetData, Tile, TileError, TileGrid, TilesetData, animation::Animation, blockout,
    collision_box::CollisionBox, values::TileValues,
};
use crate::{math::Rect, media::Image, problem::FieldError, value::Value};

/// Sides first, then the corner that follows each side clockwise.
const NEIGHBOURS: [(&str, IVec2); 8] = [
    ("n", IVec2::new(0, -1)),
    ("e", IVec2::new(1, 0)),
    ("s", IVec2::new(0, 1)),
    ("w", IVec2::new(-1, 0)),
    ("ne", IVec2::new(1, -1)),
    ("se", IVec2::new(1, 1)),
    ("sw", IVec2::new(-1, 1)),
    ("nw", IVec2::new(-1, -1)),
];

/// Gives the image at a path.
type ImageFinder<'a> = &'a dyn Fn(&str) -> Option<&'a Arc<Image>>;

/// A loaded image of a tileset.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// What the file says.
    pub data: SheetData,
    /// The image, unless it is missing.
    pub image: Option<Arc<Image>>,
    /// The number of columns and rows that have tiles, whether cut from the image or with images of their own.
    pub places: UVec2,
}

impl Sheet {
    fn new(data: SheetData, find_image: ImageFinder) -> Self {
        let image = find_image(&data.image).cloned();
        let inside = image.as_ref().map_or(UVec2::ZERO, |image| image.size + data.spacing);
        let places = inside.saturating_sub(UVec2::splat(data.margin)) / (UVec2::from(data.tile_size) + data.spacing);
        Self { data, image, places }
    }

    /// The top-left and size of a picture of `size` pixels, in cells from its cell's top-left.
    fn placement(&self, size: UVec2, diagonal: bool) -> (Vec2, Vec2) {
        let cell = self.data.cell_size.map_or(size, UVec2::from).as_vec2();
        let turned = if diagonal && self.data.cell_size.is_some() { UVec2::new(size.y, size.x) } else { size };
        let size = turned.as_vec2() / cell;
        (IVec2::from(self.data.offset).as_vec2() / cell + Vec2::new(0.0, 1.0 - size.y), size)
    }
}

/// An image and the `[x, y, width, height]` in it.
type Picture = (Arc<Image>, [u32; 4]);

/// A loaded tileset. The default one has only the blockout set.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    /// Its images.
    pub sheets: Vec<Sheet>,
    shapes: FxHashMap<Cell, Shape>,
    boxes: FxHashMap<Cell, CollisionBox>,
    /// For each dressed blockout number and each pattern of neighbours, the pictures that fit best.
    terrains: BTreeMap<u8, Vec<Vec<Cell>>>,
    has_hazards: bool,
    own_pictures: BTreeMap<Cell, Picture>,
    animations: FxHashMap<Cell, Animation>,
    overhang: i32,
    values: TileValues,
    pub(super) lights: super::light::TileLights,
}

impl Tileset {
    /// Loads a tileset.
    pub(crate) fn new(data: TilesetData, find_image: ImageFinder) -> Result<Self, FieldError> {
        let mut shapes = FxHashMap::default();
        let mut boxes = FxHashMap::default();
        let mut pictures: BTreeMap<u8, Vec<(u8, Cell)>> = BTreeMap::new();
        let mut sheets: Vec<Sheet> = data.sheets.iter().map(|sheet| Sheet::new(sheet.clone(), find_image)).collect();
        let (mut own_pictures, mut animations) = (BTreeMap::new(), FxHashMap::default());
        let mut lights = super::light::TileLights::default();
        for (key, tile) in &data.tiles {
            let fault = |cause: TileError| FieldError::new(format!("tiles.{key}"), cause);
            let cell = Cell::from_key(key).map_err(fault)?;
            animations.extend(Animation::new(&tile.frames).map_err(fault)?.map(|animation| (cell, animation)));
            if let Tile::Sheet { sheet, column, row } = cell.tile()
                && let Some(sheet) = sheets.get_mut(sheet as usize).filter(|_| !tile.image.is_empty())
            {
                sheet.places = sheet.places.max(UVec2::new(column, row) + 1);
                let picture = find_image(&tile.image).map(|image| (image, tile.region.unwrap_or(image.whole())));
                let (image, region) = picture
                    .filter(|(image, region)| image.holds(*region))
                    .unwrap_or((Image::placeholder(), Image::placeholder().whole()));
                own_pictures.insert(cell, (image.clone(), region));
            }
            lights.add(cell, tile);
            shapes.extend(tile.shape.map(|shape| (cell, shape)));
            if let (Some(area), Tile::Sheet { sheet, .. }) = (tile.collision_box, cell.tile())
                && let Some(sheet) = data.sheets.get(sheet as usize)
                && tile.shape.unwrap_or(sheet.shape).takes_box()
            {
                boxes.insert(cell, CollisionBox::new(area, sheet.cell_pixels()));
            }
            let mut joins = 0;
            for word in tile.joins.split([' ', ',']).filter(|word| !word.is_empty()) {
                let side = NEIGHBOURS.iter().position(|(name, _)| name.eq_ignore_ascii_case(word));
                joins |= 1 << side.ok_or_else(|| fault(TileError::NotASide(word.into())))?;
            }
            if tile.terrain != 0 {
                let copies = std::iter::repeat_n((joins, cell), tile.weight.unwrap_or(1).into());
                pictures.entry(tile.terrain).or_default().extend(copies);
            }
        }
        let all_shapes = data.tiles.values().filter_map(|tile| tile.shape).chain(data.sheets.iter().map(|s| s.shape));
        let has_hazards = { all_shapes }.any(|shape| shape == Shape::Hazard);
        let table = |pictures: &[(u8, Cell)]| (0..=255).map(|joined| best_fits(pictures, joined)).collect();
        let terrains = pictures.iter().map(|(number, pictures)| (*number, table(pictures))).collect();
        let values = TileValues::new(&data)?;
        let mut tileset = Self {
            values,
            sheets,
            shapes,
            boxes,
            terrains,
            has_hazards,
            own_pictures,
            animations,
            overhang: 0,
            lights,
        };
        tileset.overhang = tileset.measure_overhang();
        Ok(tileset)
    }

    fn measure_overhang(&self) -> i32 {
        let firsts = (0..self.sheets.len() as u32).filter_map(|sheet| Cell::from_sheet(sheet, 0, 0));
        let cells = firsts.chain(self.own_pictures.keys().copied());
        let boxes = cells.flat_map(|cell| [false, true].map(|turned| self.placement(cell.with_flips([turned; 3]))));
        boxes.map(|(corner, size)| (-corner).max(corner + size - 1.0).max_element().ceil() as i32).fold(0, i32::max)
    }

    /// The most cells that any picture sticks out of its own.
    pub fn overhang(&self) -> i32 {
        self.overhang
    }

    /// The top-left and size of a cell's picture, in cells from the cell's top-left.
    pub fn placement(&self, cell: Cell) -> (Vec2, Vec2) {
        let Tile::Sheet { sheet, .. } = cell.tile() else { return (Vec2::ZERO, Vec2::ONE) };
        let Some(sheet) = self.sheets.get(sheet as usize) else { return (Vec2::ZERO, Vec2::ONE) };
        let [diagonal, horizontal, vertical] = cell.flips();
        if let Some((_, [.., width, height])) = self.own_pictures.get(&cell.with_flips([false; 3])) {
            return sheet.placement(UVec2::new(*width, *height), diagonal);
        }
        let whole = UVec2::from(sheet.data.tile_size);
        let (corner, size) = sheet.placement(whole, diagonal);
        // The image's edge may cut through the tile, and flips move the part that is left.
        let shown = self.picture(cell).map_or(whole, |(_, [.., width, height])| UVec2::new(width, height));
        let share = shown.as_vec2() / whole.as_vec2();
        let part = size * if diagonal { Vec2::new(share.y, share.x) } else { share };
        (corner + Vec2::from(BVec2::new(horizontal, vertical)) * (size - part), part)
    }

    /// Whether the tile has frames.
    pub fn is_animated(&self, cell: Cell) -> bool {
        self.animations.contains_key(&cell.with_flips([false; 3]))
    }

    /// The tile whose picture a cell shows so many seconds into the game.
    pub fn frame(&self, cell: Cell, seconds: f64) -> Cell {
        let animation = self.animations.get(&cell.with_flips([false; 3]));
        animation.map_or(cell, |animation| animation.at(seconds).with_flips(cell.flips()))
    }

    /// How a cell collides.
    #[inline]
    pub fn shape(&self, cell: Cell) -> Shape {
        match cell.tile() {
            Tile::Empty => Shape::None,
            Tile::Terrain(number) => blockout::BLOCKS[blockout::index(number)].shape,
            Tile::Sheet { sheet, .. } => match self.shapes.get(&cell.with_flips([false; 3])) {
                Some(shape) => *shape,
                None => self.sheets.get(sheet as usize).map_or(Shape::Solid, |sheet| sheet.data.shape),
            },
        }
    }

    /// The part of a cell that collides, if its tile has a collision box. `rect` is where the whole cell is.
    #[inline]
    pub fn collision_box(&self, cell: Cell, rect: Rect) -> Option<Rect> {
        if self.boxes.is_empty() {
            return None;
        }
        Some(self.boxes.get(&cell.with_flips([false; 3]))?.within(rect, cell.flips()))
    }

    /// Whether any cell of the map could be a hazard.
    pub fn may_hurt(&self, grid: &TileGrid) -> bool {
        let hazards = (0..).zip(blockout::BLOCKS).filter(|(_, block)| block.shape == Shape::Hazard);
        self.has_hazards || { hazards }.any(|(number, _)| grid.may_hold(Cell::terrain(number)))
    }

    /// The tile that stands for a cell in a palette: for dressed terrain, its picture in the top of a wide stretch.
    pub fn sample(&self, cell: Cell) -> Cell {
        const EAST_SOUTH_WEST: usize = 0b0110_1110;
        let Tile::Terrain(number) = cell.tile() else { return cell };
        self.terrains.get(&number).map_or(cell, |table| table[EAST_SOUTH_WEST][0].with_flips(cell.flips()))
    }

    /// The tile to draw at a place: for dressed terrain, the picture that fits its neighbours.
    pub fn dress(&self, grid: &TileGrid, at: IVec2) -> Cell {
        let cell = grid.get(at);
        let Tile::Terrain(number) = cell.tile() else { return cell };
        let Some(table) = self.terrains.get(&number) else { return cell };
        let joins = |neighbour: Cell| match neighbour.tile() {
            Tile::Terrain(other) if other == number => true,
            Tile::Terrain(_) => number == blockout::GROUND && self.shape(neighbour).is_slope(),
            _ => false,
        };
        let joined = (0..).zip(NEIGHBOURS).filter(|(_, (_, step))| joins(grid.get(at + *step)));
        let choices = &table[joined.map(|(bit, _)| 1usize << bit).sum::<usize>()];
        let place = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
        let pick = xxhash_rust::xxh3::xxh3_64(&place.to_le_bytes()) % choices.len() as u64;
        choices[pick as usize].with_flips(cell.flips())
    }

    /// A value in the `data` of the tile that shows at a place, or else of its terrain.
    pub fn value(&self, grid: &TileGrid, at: IVec2, name: &str) -> Option<&Value> {
        self.values.get(self.dress(grid, at), name)
    }

    /// The image and the `[x, y, width, height]` in it that show a cell, or `None` if it has no picture. Of a tile
    /// at the image's edge, this is the part that exists.
    pub fn picture(&self, cell: Cell) -> Option<(&Arc<Image>, [u32; 4])> {
        match cell.tile() {
            Tile::Empty => None,
            Tile::Terrain(number) => {
                let side = blockout::SIDE;
                Some((blockout::sheet(), [blockout::index(number) as u32 * side, 0, side, side]))
            }
            Tile::Sheet { sheet, column, row } => {
                if let Some((image, region)) = self.own_pictures.get(&cell.with_flips([false; 3])) {
                    return Some((image, *region));
                }
                let Sheet { data, image, .. } = self.sheets.get(sheet as usize)?;
                let size = UVec2::from(data.tile_size);
                let corner = data.margin + UVec2::new(column, row) * (size + data.spacing);
                let image = image.as_ref().filter(|image| corner.cmplt(image.size).all())?;
                let size = size.min(image.size - corner);
                Some((image, [corner.x, corner.y, size.x, size.y]))
            }
        }
    }
}

/// The pictures that agree best with a pattern of neighbours. A side counts for more than all corners together,
/// and a corner counts only between two joined sides.
fn best_fits(pictures: &[(u8, Cell)], joined: u8) -> Vec<Cell> {
    let sides = joined & 15;
    let corners = (sides & (sides >> 1 | sides << 3) & 15) << 4;
    let misfit = |joins: u8| ((joins ^ joined) & 15).count_ones() * 8 + ((joins ^ joined) & corners).count_ones();
    let least = pictures.iter().map(|(joins, _)| misfit(*joins)).min();
    pictures.iter().filter(|(joins, _)| Some(misfit(*joins)) == least).map(|(_, cell)| *cell).collect()
}
