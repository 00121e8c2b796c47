//! Tile maps as collision sees them.

use glam::IVec2;

use super::CollisionIndex;
use crate::{
    math::{Fixed, PIXEL, Point, Rect, Solid},
    tiles::{Cell, CellRect, Shape, TileLayer},
};

/// A layer that collides.
#[derive(Clone, Debug)]
pub(crate) struct SolidLayer {
    slot: u32,
    pub class: usize,
    pub tiles: TileLayer,
    /// The box around its filled cells.
    pub extent: Rect,
    may_hurt: bool,
    /// For square cells whose side is a power of two pixels, the shift that spares a division.
    cell_shift: Option<u32>,
}

impl SolidLayer {
    /// The cells that an area overlaps, also past the map's own.
    #[inline]
    pub(super) fn cells_touched(&self, area: Rect) -> CellRect {
        let corners = [area.min, area.max - 1];
        let [first, last] = match self.cell_shift {
            Some(shift) => corners.map(|corner| ((corner - self.tiles.origin) >> shift).as_ivec2()),
            None => corners.map(|corner| self.tiles.cell_at(corner)),
        };
        CellRect { min: first, max: last + 1 }
    }

    #[inline]
    fn visit_filled(&self, area: Rect, visit: impl FnMut(IVec2, Cell)) {
        let (min, max) = (area.min.max(self.extent.min), area.max.min(self.extent.max));
        if min.x < max.x && min.y < max.y {
            self.tiles.grid.visit_filled(self.cells_touched(Rect { min, max }), visit);
        }
    }

    /// Visits what blocks in the cells that an area overlaps.
    #[inline(never)]
    pub fn solids(&self, area: Rect, mut visit: impl FnMut(IVec2, Solid)) {
        self.visit_filled(area, |at, cell| {
            if let Some(solid) = self.tiles.filled_solid(at, cell) {
                visit(at, solid);
            }
        });
    }
}

#[inline(never)]
fn rise_in_oblong_cells(size: Point, run: Fixed) -> Fixed {
    (run as f64 * size.y as f64 / size.x as f64) as Fixed + 1
}

impl CollisionIndex {
    /// Adds, changes or with `None` removes the tile map in a slot, given with its class.
    pub fn set_layer(&mut self, slot: u32, new: Option<(TileLayer, usize)>) {
        self.layers.retain(|layer| layer.slot != slot);
        self.layers.extend(new.map(|(tiles, class)| {
            let (extent, may_hurt) = (tiles.rect(tiles.grid.bounds()), tiles.tileset.may_hurt(&tiles.grid));
            let side = tiles.cell_size.x;
            let is_shiftable = side == tiles.cell_size.y && side >= PIXEL && side.count_ones() == 1;
            let cell_shift = is_shiftable.then(|| side.trailing_zeros());
            SolidLayer { slot, class, tiles, extent, may_hurt, cell_shift }
        }));
        self.note_layers_changed();
    }

    pub fn move_layer(&mut self, slot: u32, offset: Point) {
        if let Some(layer) = self.layers.iter_mut().find(|layer| layer.slot == slot) {
            layer.tiles.origin += offset;
            layer.extent = layer.extent.moved(offset);
            self.note_layers_changed();
        }
    }

    pub(super) fn note_layers_changed(&mut self) {
        self.layers_revision = self.layers_revision.wrapping_add(1);
        self.note_change_everywhere();
    }

    pub fn has_hazard_tiles(&self) -> bool {
        self.layers.iter().any(|layer| layer.may_hurt)
    }

    /// The most that any slope rises over a distance.
    #[inline]
    pub fn steepest_rise(&self, run: Fixed) -> Fixed {
        let mut steepest = 0;
        for size in self.layers.iter().map(|layer| layer.tiles.cell_size) {
            steepest = steepest.max(if size.x == size.y { run } else { rise_in_oblong_cells(size, run) });
        }
        steepest
    }

    /// The tile maps that collide.
    pub fn layers(&self) -> &[SolidLayer] {
        &self.layers
    }

    /// The tile maps that colliders of a class meet.
    #[inline]
    pub fn layers_met(&self, class: usize) -> impl Iterator<Item = &SolidLayer> {
        self.layers.iter().filter(move |layer| self.meets(class, layer.class))
    }

    /// The bottom of the lowest tile map.
    pub fn bottom_of_tiles(&self) -> Option<Fixed> {
        self.layers.iter().filter(|layer| layer.extent.size().y > 0).map(|layer| layer.extent.max.y).max()
    }

    /// The layers that reach into an area, and that the collider with a number meets.
    fn layers_in(&self, area: Rect, collider: u32) -> impl Iterator<Item = &SolidLayer> {
        let class = self.proxy(collider).map(|proxy| proxy.class);
        self.layers.iter().filter(move |layer| {
            class.is_some_and(|class| self.meets(class, layer.class)) && layer.extent.overlaps(area)
        })
    }

    /// The box of the highest tile of this shape that overlaps an area, on a layer that the collider with a number meets.
    pub fn find_tile(&self, area: Rect, shape: Shape, collider: u32) -> Option<Rect> {
        let layers = self.layers_in(area, collider);
        let cells = layers.flat_map(|SolidLayer { tiles, .. }| tiles.cells_in(area).cells().map(move |at| (tiles, at)));
        let found = cells.filter(|(tiles, at)| tiles.shape(*at) == shape);
        found.map(|(tiles, at)| tiles.cell_rect(at)).min_by_key(|rect| (rect.min.y, rect.min.x))
    }

    /// Whether an area overlaps the part of a tile that hurts, on a layer that the collider with a number meets.
    pub fn has_hazard_tile(&self, area: Rect, collider: u32) -> bool {
        let mut is_found = false;
        for layer in self.layers_in(area, collider).filter(|layer| layer.may_hurt) {
            layer.visit_filled(area, |at, _| {
                is_found |= layer.tiles.hazard(at).is_some_and(|part| part.overlaps(area));
            });
        }
        is_found
    }
}
