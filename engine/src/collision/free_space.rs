//! The tiles near a moving collider. Each remembers a box around it that has none, and mostly need not look at a map.

use glam::IVec2;

use super::{CollisionIndex, Proxy, SolidLayer};
use crate::{
    math::{Fixed, Form, Point, Rect, Solid},
    tiles::CellRect,
};

/// How many cells of a floor are looked at on each side of a collider.
const FLOOR_CELLS_AHEAD: i32 = 3;

/// The index that a collider has until it first moves.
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
        let rect = Rect { min: Point::new(min.x, max.y), max: max + Point::Y };
        (area.max.y > max.y).then_some(Solid { rect, form: Form::Box })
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
