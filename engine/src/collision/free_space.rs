//! The tiles near a moving collider. Each remembers a box around it that has none, and mostly need not look at a map.

use glam::IVec2;

use super::{CollisionIndex, Proxy, SolidLayer};
use crate::{
    math::{Fixed, Form, Point, Rect, Solid},
    tiles::CellRect,
};

/// How many cells of a floor are looked at on each side of a collider.
const FLOOR_CELLS_AHEAD: i32 = 3;

/// The index that a collider has until a body looks around with it.
pub(super) const NO_FREE_SPACE: u32 = u32::MAX;

/// A box with no tile in it that a collider meets.
#[derive(Clone, Copy, Default)]
pub(crate) struct FreeSpace {
    rect: Rect,
    /// Whether whole, solid cells lie along all of its bottom, which hide whatever is further down.
    has_floor: bool,
    /// The [`CollisionIndex::layers_revision`] that it was found in.
    revision: u32,
}

impl FreeSpace {
    const EVERYWHERE: Rect = Rect { min: Point::splat(Fixed::MIN), max: Point::splat(Fixed::MAX) };

    /// Whether a collider whose bottom is at `feet` can meet no tile in an area, other than the floor.
    #[inline]
    fn covers(&self, area: Rect, feet: Fixed) -> bool {
        let Rect { min, max } = self.rect;
        let bottom = if self.has_floor { feet } else { area.max.y };
        area.min.x >= min.x && area.min.y >= min.y && area.max.x <= max.x && bottom <= max.y
    }

    /// The part that is also in another. A floor counts only if the other is free just below its top.
    fn intersection(self, other: Self) -> Self {
        let (own, others) = (self.rect, other.rect);
        let has_floor = self.has_floor && own.max.y < others.max.y || other.has_floor && others.max.y < own.max.y;
        Self { rect: Rect { min: own.min.max(others.min), max: own.max.min(others.max) }, has_floor, ..self }
    }

    /// The floor, if an area that it covers reaches that. It is one solid, which stops a box exactly as its cells do.
    #[inline]
    pub fn floor_in(&self, area: Rect) -> Option<Solid> {
        let Rect { min, max } = self.rect;
        let floor = || Solid { rect: Rect { min: min.with_y(max.y), max: max + Point::Y }, form: Form::Box };
        (area.max.y > max.y).then(floor)
    }
}

impl SolidLayer {
    /// The free space around a collider that is to move in an area, if it is in one chunk and meets at most a flat floor.
    #[inline]
    fn free_space(&self, area: Rect, feet: Fixed) -> Option<FreeSpace> {
        let own = self.cells_touched(Rect { min: area.min, max: area.max.with_y(feet) });
        let mut cells = self.tiles.grid.empty_block_around(own)?;
        let has_floor = self.tiles.rect(cells).max.y < area.max.y;
        if has_floor {
            cells = self.part_above_floor(cells, own)?;
        }
        Some(FreeSpace { rect: self.tiles.rect(cells), has_floor, revision: 0 })
    }

    /// Narrows a block to where it has whole, solid cells below it, unless it then lacks a column of `own`.
    fn part_above_floor(&self, block: CellRect, own: CellRect) -> Option<CellRect> {
        let is_floor = |x: &i32| {
            let at = IVec2::new(*x, block.max.y);
            self.tiles.solid(at) == Some(Solid { rect: self.tiles.cell_rect(at), form: Form::Box })
        };
        if !(own.min.x..own.max.x).all(|x| is_floor(&x)) {
            return None;
        }
        let near = block.intersection(own.grown(FLOOR_CELLS_AHEAD));
        let left = (near.min.x..own.min.x).rev().take_while(is_floor).last().unwrap_or(own.min.x);
        let right = (own.max.x..near.max.x).take_while(is_floor).last().map_or(own.max.x, |x| x + 1);
        Some(CellRect { min: block.min.with_x(left), max: block.max.with_x(right) })
    }
}

impl CollisionIndex {
    /// The free space that a collider remembers, if that still holds and covers an area around it.
    #[inline]
    pub fn known_free_space(&self, own: &Proxy, area: Rect) -> Option<&FreeSpace> {
        let known = self.free_spaces.get(own.free_space as usize)?;
        (known.revision == self.layers_revision && known.covers(area, own.rect.max.y)).then_some(known)
    }

    /// Looks for one that covers an area around the collider with a number, and has the collider remember it.
    pub fn find_free_space(&mut self, number: u32, area: Rect) -> Option<FreeSpace> {
        let own = self.proxies[number as usize];
        let mut found = FreeSpace { rect: FreeSpace::EVERYWHERE, has_floor: false, revision: self.layers_revision };
        for layer in self.layers_met(own.class) {
            found = found.intersection(layer.free_space(area, own.rect.max.y)?);
        }
        if let Some(known) = self.free_spaces.get_mut(own.free_space as usize) {
            *known = found;
        } else {
            self.proxies[number as usize].free_space = self.free_spaces.len() as u32;
            self.free_spaces.push(found);
        }
        found.covers(area, own.rect.max.y).then_some(found)
    }

    /// Has the collider with a number look at the maps again, since it may now meet others.
    pub(super) fn forget_free_space(&mut self, number: u32) {
        if let Some(known) = self.free_spaces.get_mut(self.proxies[number as usize].free_space as usize) {
            *known = FreeSpace::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ledge_script::Obj;

    use super::*;
    use crate::{
        math::{PIXEL, noise},
        settings::ProjectSettings,
        tiles::{Cell, TileGrid, TileLayer},
    };

    /// A map across four chunks, with floors that have gaps and tiles of other shapes in them, and a few loose tiles.
    fn random_map(seed: u64, origin: Point, cell_size: Point) -> TileLayer {
        let cells = CellRect { min: IVec2::splat(-20), max: IVec2::splat(20) }.cells().zip(0..);
        let cells = cells.map(|(at, index)| {
            let (chance, other) = (noise(seed, 2 * index), (noise(seed, 2 * index + 1) * 16.0) as u8);
            (at, Cell::terrain(if chance < 0.03 { other } else { u8::from(at.y % 8 == 0 && chance < 0.9) }))
        });
        let grid = TileGrid::default().painted(cells).unwrap();
        TileLayer { object: Obj::default(), origin, cell_size, grid, tileset: Arc::default() }
    }

    fn solids_in(index: &CollisionIndex, area: Rect) -> Vec<Solid> {
        let mut found = Vec::new();
        for layer in &index.layers {
            layer.solids(area, |_, solid| found.push(solid));
        }
        found
    }

    #[test]
    fn a_free_space_has_no_tile_in_it_and_no_flaw_in_its_floor() {
        let mut index = CollisionIndex::default();
        let class = index.class(&ProjectSettings::default(), "default", &[], false, false);
        index.set_layer(0, Some((random_map(1, Point::ZERO, Point::splat(16 * PIXEL)), class)));
        index.set_layer(1, Some((random_map(2, Point::new(5 * PIXEL, 0), Point::new(10, 24) * PIXEL), class)));
        let (mut found, mut with_floor) = (0, 0);
        for round in 0..20_000 {
            let number = |part, most: f64| (noise(round, part) * most) as i64 * PIXEL;
            let corner = Point::new(number(0, 700.0), number(1, 700.0)) - 350 * PIXEL;
            let rect = Rect::new(corner, Point::new(number(2, 30.0), number(3, 30.0)) + PIXEL);
            let area = Rect { min: rect.min - 1, max: rect.max + Point::new(number(4, 8.0), number(5, 20.0)) };
            index.set_collider(0, Some(Proxy::new(rect, Obj::default(), class, false, false)));
            let Some(space) = index.find_free_space(0, area) else { continue };
            found += 1;
            assert_eq!(solids_in(&index, space.rect), [], "in round {round}");
            let Some(floor) = space.floor_in(area) else { continue };
            with_floor += 1;
            let cells = solids_in(&index, floor.rect);
            assert!(cells.iter().all(|cell| cell.form == Form::Box && cell.rect.min.y == floor.rect.min.y));
            let width: Fixed = cells.iter().map(|cell| cell.rect.size().x).sum();
            assert!(width >= floor.rect.size().x && floor.rect.min.y >= rect.max.y, "in round {round}");
        }
        assert!(found > 5000 && with_floor > 300, "{found} spaces, of which {with_floor} have a floor");
    }
}
