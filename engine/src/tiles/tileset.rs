//! Pictures and collision for the cells of a map.

use std::{collections::BTreeMap, sync::Arc};

use glam::{BVec2, IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    Cell, Rules, Shape, SheetData, Surface, Terrains, Tile, TileError, TileGrid, TilesetData, animation::Animation,
    blockout, collision_box::CollisionBox, values::TileValues,
};
use crate::{math::Rect, media::Image, problem::FieldError, value::Value};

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
    /// The blockout set, and its own terrains.
    pub terrains: Terrains,
    /// What places pictures by a map's cells.
    pub rules: Rules,
    /// Its saved stamps, by name.
    pub stamps: BTreeMap<String, TileGrid>,
    shapes: FxHashMap<Cell, Shape>,
    boxes: FxHashMap<Cell, CollisionBox>,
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
        }
        let all_shapes = data.tiles.values().filter_map(|tile| tile.shape).chain(data.sheets.iter().map(|s| s.shape));
        let own_shapes = data.terrains.values().filter_map(|terrain| terrain.shape);
        let has_hazards = all_shapes.chain(own_shapes).any(|shape| shape == Shape::Hazard);
        let read_stamp = |(name, rows): (&String, &Vec<String>)| {
            let grid = TileGrid::from_rows(rows.iter().map(String::as_str));
            Ok((name.clone(), grid.map_err(|cause| FieldError::new(format!("stamps.{name}"), cause))?))
        };
        let terrains = Terrains::new(&data)?;
        let mut tileset = Self {
            values: TileValues::new(&data)?,
            sheets,
            shapes,
            boxes,
            rules: Rules::new(&data.rules, &terrains)?,
            terrains,
            stamps: data.stamps.iter().map(read_stamp).collect::<Result<_, FieldError>>()?,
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

    /// The images that its tiles are drawn from.
    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        let sheets = self.sheets.iter().filter_map(|sheet| sheet.image.as_ref());
        sheets.chain(self.own_pictures.values().map(|(image, _)| image))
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
            Tile::Terrain(number) => self.terrains.shape(number),
            Tile::Sheet { sheet, .. } => match self.shapes.get(&cell.with_flips([false; 3])) {
                Some(shape) => *shape,
                None => self.sheets.get(sheet as usize).map_or(Shape::Solid, |sheet| sheet.data.shape),
            },
        }
    }

    #[inline]
    pub(super) fn has_collision_boxes(&self) -> bool {
        !self.boxes.is_empty()
    }

    /// The part of a cell that collides, if its tile has a collision box. `rect` is where the whole cell is.
    #[inline]
    pub fn collision_box(&self, cell: Cell, rect: Rect) -> Option<Rect> {
        if !self.has_collision_boxes() {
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
        let Tile::Terrain(number) = cell.tile() else { return cell };
        self.terrains.sample(number).map_or(cell, |picture| picture.with_flips(cell.flips()))
    }

    /// The tile that stands for the cell at a place: for dressed terrain, the picture that fits its neighbours in the map.
    pub fn dress(&self, grid: &TileGrid, at: IVec2) -> Cell {
        self.terrains.dress(grid.get(at), at, |at| grid.get(at))
    }

    /// A value in the `data` of the tile that shows at a place, or else of its terrain.
    pub fn value(&self, grid: &TileGrid, at: IVec2, name: &str) -> Option<&Value> {
        self.values.value(grid.get(at), self.dress(grid, at), name)
    }

    /// The surface of the tile that shows at a place, or else of its terrain.
    pub fn surface(&self, grid: &TileGrid, at: IVec2) -> Option<&Surface> {
        self.values.surface(grid.get(at), self.dress(grid, at))
    }

    /// Whether a tile or a terrain carries bodies along.
    pub fn is_conveyor(&self, cell: Cell) -> bool {
        self.values.surface(cell, self.sample(cell)).is_some_and(|surface| surface.conveyor != [0.0; 2])
    }

    /// Whether any of its tiles or terrains has a surface.
    pub fn has_surfaces(&self) -> bool {
        self.values.has_surfaces()
    }

    /// The image and the `[x, y, width, height]` in it that show a cell, or `None` if it has no picture. Of a tile
    /// at the image's edge, this is the part that exists.
    pub fn picture(&self, cell: Cell) -> Option<(&Arc<Image>, [u32; 4])> {
        match cell.tile() {
            Tile::Empty => None,
            Tile::Terrain(number) => Some(self.terrains.flat_picture(number)),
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
