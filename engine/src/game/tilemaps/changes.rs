//! Changing cells in play, and the room's edges that follow from them.

use super::{Tilemap, memory};
use crate::{
    math::Rect,
    tiles::{Cell, CellRect, TileError},
    world::{Handle, World},
};

impl Tilemap {
    /// Sets a block of cells. Collision, terrain pictures, paths and the room's bounds follow at once.
    pub fn fill(world: &mut World, me: Handle<Self>, cells: CellRect, cell: Cell) -> Result<(), TileError> {
        let rows = &world.settings(me).rows;
        rows.check_fill(cells, cell)?;
        let cells = if cell.is_empty() { cells.intersection(rows.bounds()) } else { cells };
        if cells.is_empty() || cells.cells().all(|at| rows.get(at) == cell) {
            return Ok(());
        }
        // While the index shares the cells, changing them would make a copy. The change puts the layer back.
        world.collision.set_layer(me.slot(), None);
        world.collision.set_surface_layer(me.slot(), None);
        world.state_mut(me).has_changed_cells = true;
        let mut result = Ok(());
        world.change(me, |map| result = map.rows.fill(cells, cell));
        if world.settings(me).remember_changes {
            memory::remember(world, world.owner(me), cells, cell);
        }
        result
    }
}

impl World {
    /// The room's edges as they are now: those that the scene states, or else those of its maps that collide and have
    /// no parent. A map counts with the cells that it has now, at the place that the scene gives it.
    pub fn room_bounds(&self) -> Option<Rect> {
        let scene = self.scene();
        if scene.settings.bounds.is_some() || !self.attached::<Tilemap>().any(|map| self.state(map).has_changed_cells) {
            return scene.bounds();
        }
        let extent = |map: Handle<Tilemap>| {
            let placed = scene.objects.get(self.id(self.owner(map))).filter(|placed| placed.parent.is_none())?;
            Some(self.settings(map)).filter(|map| map.is_solid())?.extent(placed.position, placed.scale)
        };
        self.attached().filter_map(extent).reduce(Rect::union)
    }
}
