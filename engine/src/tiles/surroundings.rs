//! What lies past a room's edges, so that terrain and rules do not end there.

use std::hash::{Hash, Hasher};

use glam::{BVec2, IVec2};

use super::{Cell, CellRect, TileGrid};

/// A room beside a map's own.
#[derive(Clone, Debug)]
pub struct AdjoiningRoom {
    /// The cells of the map that it covers.
    pub cells: CellRect,
    /// Its own map.
    pub grid: TileGrid,
    /// What turns a place in the map into one in its own.
    pub offset: IVec2,
}

/// The room that a map lies in.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// The map's cells that are in the room.
    pub room: CellRect,
    /// Where the room is in the world, in cells. Rules add it to a cell's place, so that no two rooms get the same plants.
    pub world_position: IVec2,
    /// Whether the cells at the left and the top edge go on past it, where no room adjoins.
    pub continues_before: BVec2,
    /// The same for the right and the bottom edge.
    pub continues_after: BVec2,
    /// The rooms that touch it.
    pub adjoining: Vec<AdjoiningRoom>,
}

impl Surroundings {
    /// What the room's cells take to be at a place. Whatever is painted past the edge counts first.
    pub(super) fn cell(&self, grid: &TileGrid, at: IVec2) -> Cell {
        let own = grid.get(at);
        if !own.is_empty() || self.room.contains(at) {
            return own;
        }
        let edge = IVec2::select(self.continues_before, at.max(self.room.min), at);
        let edge = IVec2::select(self.continues_after, edge.min(self.room.max - 1), edge);
        // Past a corner, it may be an adjoining room's edge that goes on.
        let mut places = [at, at.with_y(edge.y), at.with_x(edge.x)].into_iter();
        let adjoining = places.find_map(|at| self.room_at(at).map(|room| room.grid.get(at + room.offset)));
        adjoining.unwrap_or_else(|| grid.get(edge))
    }

    /// The adjoining room that a place outside this one is in.
    pub(super) fn room_at(&self, at: IVec2) -> Option<&AdjoiningRoom> {
        self.adjoining.iter().find(|room| room.cells.contains(at) && !self.room.contains(at))
    }

    /// Hashes all of it that bears on a block of cells.
    pub(super) fn hash_within(&self, cells: CellRect, hasher: &mut impl Hasher) {
        self.world_position.hash(hasher);
        let inside = self.room.intersection(cells);
        if inside == cells {
            return;
        }
        (!inside.is_empty()).then_some((inside, self.continues_before, self.continues_after)).hash(hasher);
        for room in &self.adjoining {
            let part = room.cells.intersection(cells);
            if !part.is_empty() {
                (part, room.offset).hash(hasher);
                room.grid.hash_chunks_of(part.moved(room.offset), hasher);
            }
        }
    }
}
