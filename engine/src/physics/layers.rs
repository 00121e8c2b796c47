//! Tile maps as collision sees them.

use std::sync::Arc;

use glam::IVec2;

use super::{Form, Physics, Solid};
use crate::{
    Handle, Obj, World,
    components::{BoxCollider2D, Rigidbody2D},
    math::{Fixed, Point, Rect, X, Y},
    tiles::{Cell, CellRect, MAX_SIDE, Shape, Tile, TileGrid, Tileset, blockout},
};

/// A tile map in its place in the world.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// The object that has the map.
    pub object: Obj,
    /// The top-left of cell (0, 0).
    pub origin: Point,
    /// The size of a cell.
    pub cell_size: Point,
    /// The cells.
    pub grid: TileGrid,
    /// Their pictures and shapes.
    pub tileset: Arc<Tileset>,
}

/// A layer that collides.
#[derive(Clone, Debug)]
pub(super) struct SolidLayer {
    slot: u32,
    pub class: usize,
    pub tiles: TileLayer,
    /// The box around its filled cells.
    extent: Rect,
    may_hurt: bool,
    /// For square cells whose side is a power of two, the shift that spares a division.
    cell_shift: Option<u32>,
}

impl TileLayer {
    /// The cell that a point is in.
    #[inline]
    pub fn cell_at(&self, at: Point) -> IVec2 {
        let far = Point::splat(2 * i64::from(MAX_SIDE));
        (at - self.origin).div_euclid(self.cell_size).clamp(-far, far).as_ivec2()
    }

    /// The box that a block of cells covers.
    #[inline]
    pub fn rect(&self, cells: CellRect) -> Rect {
        let corner = |cell: IVec2| self.origin + cell.as_i64vec2() * self.cell_size;
        Rect { min: corner(cells.min), max: corner(cells.max) }
    }

    /// The box that one cell covers.
    #[inline]
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::new(self.origin + cell.as_i64vec2() * self.cell_size, self.cell_size)
    }

    /// The cells that an area overlaps, as far as the map reaches.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> CellRect {
        CellRect { min: self.cell_at(area.min), max: self.cell_at(area.max - 1) + 1 }.intersection(self.grid.bounds())
    }

    /// How the cell at a place collides.
    #[inline]
    pub fn shape(&self, at: IVec2) -> Shape {
        self.tileset.shape(self.grid.get(at))
    }

    /// The box that the cell at a place collides within: its tile's collision box, or else all of it.
    #[inline]
    pub fn collision_rect(&self, at: IVec2) -> Rect {
        let rect = self.cell_rect(at);
        self.tileset.collision_box(self.grid.get(at), rect).unwrap_or(rect)
    }

    /// The part of the cell at a place that hurts. Spikes are thin at their tips, so the quarter of the cell that
    /// they point into is spared, unless more of the hazard lies beyond it or there is nothing to see.
    pub fn hazard(&self, at: IVec2) -> Option<Rect> {
        let cell = Some(self.grid.get(at)).filter(|cell| self.tileset.shape(*cell) == Shape::Hazard)?;
        if let Some(part) = self.tileset.collision_box(cell, self.cell_rect(at)) {
            return Some(part);
        }
        let [diagonal, horizontal, vertical] = cell.flips();
        let (axis, flipped) = if diagonal { (X, horizontal) } else { (Y, vertical) };
        let beyond = at + IVec2::AXES[axis] * if flipped { 1 } else { -1 };
        let hidden = matches!(cell.tile(), Tile::Terrain(number) if blockout::BLOCKS[blockout::index(number)].hidden);
        let spared = if hidden || self.shape(beyond) == Shape::Hazard { 0 } else { self.cell_size[axis] / 4 };
        let mut rect = self.cell_rect(at);
        if flipped {
            rect.max[axis] -= spared
        } else {
            rect.min[axis] += spared
        }
        Some(rect)
    }

    /// What blocks in the cell at a place. The top of a ladder is a one-way platform.
    #[inline]
    pub fn solid(&self, at: IVec2) -> Option<Solid> {
        let cell = self.grid.get(at);
        if cell.is_empty() { None } else { self.filled_solid(at, cell) }
    }

    #[inline(always)]
    fn filled_solid(&self, at: IVec2, cell: Cell) -> Option<Solid> {
        match self.tileset.shape(cell) {
            Shape::Ladder if self.shape(at - IVec2::Y) != Shape::Ladder => {
                Some(Solid { rect: self.cell_rect(at), form: Form::OneWay })
            }
            shape => {
                let rect = self.cell_rect(at);
                shape.solid(self.tileset.collision_box(cell, rect).unwrap_or(rect), cell.flips())
            }
        }
    }
}

impl SolidLayer {
    /// Whether a glance shows that a box's surroundings have no filled cell. If not, they may still have none.
    #[inline(always)]
    pub fn is_plainly_empty(&self, area: Rect) -> bool {
        self.cell_shift.is_some_and(|shift| {
            let [first, last] = [area.min - self.tiles.origin, area.max - self.tiles.origin - 1];
            self.tiles.grid.is_plainly_empty(first >> shift, last >> shift)
        })
    }

    /// Visits what blocks in the cells that an area overlaps.
    #[inline(never)]
    pub fn solids(&self, area: Rect, mut visit: impl FnMut(IVec2, Solid)) {
        let (min, max) = (area.min.max(self.extent.min), area.max.min(self.extent.max));
        if min.x >= max.x || min.y >= max.y {
            return;
        }
        let corners = [min - self.tiles.origin, max - self.tiles.origin - 1];
        let [first, last] = match self.cell_shift {
            Some(shift) => [corners[0] >> shift, corners[1] >> shift],
            None => corners.map(|corner| corner.div_euclid(self.tiles.cell_size)),
        };
        self.tiles.grid.visit_filled(CellRect { min: first.as_ivec2(), max: last.as_ivec2() + 1 }, |at, cell| {
            if let Some(solid) = self.tiles.filled_solid(at, cell) {
                visit(at, solid);
            }
        });
    }
}

impl Physics {
    /// Adds, changes or with `None` removes the tile map in a slot, given with its class.
    pub fn set_layer(&mut self, slot: u32, new: Option<(TileLayer, usize)>) {
        self.layers.retain(|layer| layer.slot != slot);
        self.layers.extend(new.map(|(tiles, class)| {
            let (extent, may_hurt) = (tiles.rect(tiles.grid.bounds()), tiles.tileset.may_hurt(&tiles.grid));
            let side = tiles.cell_size.x;
            let cell_shift = (side == tiles.cell_size.y && side.count_ones() == 1).then(|| side.trailing_zeros());
            SolidLayer { slot, class, tiles, extent, may_hurt, cell_shift }
        }));
        self.revision = self.revision.wrapping_add(1);
    }

    pub fn move_layer(&mut self, slot: u32, offset: Point) {
        if let Some(layer) = self.layers.iter_mut().find(|layer| layer.slot == slot) {
            layer.tiles.origin += offset;
            layer.extent = layer.extent.moved(offset);
            self.revision = self.revision.wrapping_add(1);
        }
    }

    pub fn has_hazard_tiles(&self) -> bool {
        self.layers.iter().any(|layer| layer.may_hurt)
    }

    /// The most that any slope rises over a distance.
    #[inline]
    pub(super) fn steepest_rise(&self, run: Fixed) -> Fixed {
        let rise = |size: Point| {
            if size.x == size.y { run } else { (run as f64 * size.y as f64 / size.x as f64) as Fixed + 1 }
        };
        self.layers.iter().map(|layer| rise(layer.tiles.cell_size)).max().unwrap_or(0)
    }

    /// The bottom centre of the first spawn cell.
    pub fn spawn_point(&self, world: &World) -> Option<Point> {
        let spawns = self
            .layers
            .iter()
            .filter_map(|layer| Some((&layer.tiles, layer.tiles.grid.find_terrain(blockout::SPAWN)?)));
        spawns.min_by_key(|(tiles, _)| &world.info(tiles.object).rank).map(|(tiles, cell)| tiles.cell_rect(cell).feet())
    }

    /// The bottom of the lowest thing that can be stood on and does not fall itself.
    pub fn lowest_ground(&self, world: &World) -> Option<Fixed> {
        let solids = self.proxies.iter().filter(|proxy| proxy.present && !proxy.is_trigger);
        let falls =
            |object| Rigidbody2D::carrying(world, object).is_some_and(|body| !world.settings(body).is_kinematic);
        let bottoms = solids.filter(|proxy| !falls(proxy.object)).map(|proxy| proxy.rect.max.y);
        bottoms
            .chain(self.layers.iter().filter(|layer| layer.extent.size().y > 0).map(|layer| layer.extent.max.y))
            .max()
    }
}

impl World {
    /// The tile maps that collide.
    pub fn solid_layers(&self) -> impl Iterator<Item = &TileLayer> {
        self.physics.layers.iter().map(|layer| &layer.tiles)
    }

    /// The cells that an area overlaps, on the layers that a collider meets.
    fn cells_met(&self, area: Rect, collider: Handle<BoxCollider2D>) -> impl Iterator<Item = (&TileLayer, IVec2)> {
        let class = self.physics.proxy(collider.slot).map(|proxy| proxy.class);
        let layers = self.physics.layers.iter().filter(move |layer| {
            class.is_some_and(|class| self.physics.meets(class, layer.class)) && layer.extent.overlaps(area)
        });
        layers.flat_map(move |SolidLayer { tiles, .. }| tiles.cells_in(area).cells().map(move |at| (tiles, at)))
    }

    /// The box of the highest tile of this shape that overlaps an area, on a layer that the collider meets.
    pub fn find_tile(&self, area: Rect, shape: Shape, collider: Handle<BoxCollider2D>) -> Option<Rect> {
        let found = self.cells_met(area, collider).filter(|(tiles, at)| tiles.shape(*at) == shape);
        found.map(|(tiles, at)| tiles.cell_rect(at)).min_by_key(|rect| (rect.min.y, rect.min.x))
    }

    /// Whether an area overlaps the part of a tile that hurts, on a layer that the collider meets.
    pub(crate) fn has_hazard_tile(&self, area: Rect, collider: Handle<BoxCollider2D>) -> bool {
        self.cells_met(area, collider).any(|(tiles, at)| tiles.hazard(at).is_some_and(|part| part.overlaps(area)))
    }
}
