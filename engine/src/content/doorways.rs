//! Where the player can walk from one room into the next, as far as the tiles in their files tell.

use std::sync::Arc;

use super::{Assets, Content, SceneOutline, SceneTemplate, scenes::RoomPlace};
use crate::{
    math::{Fixed, Point, Rect, X, Y, along},
    tiles::{Shape, TileGrid, Tileset},
};

/// A longer border is looked at in larger steps, so that vast `bounds` cannot stall a check.
const MAX_STEPS: Fixed = 16_384;

/// A stretch of the border between two rooms.
#[derive(Clone, Debug, PartialEq)]
pub struct Doorway {
    /// The scene on the other side.
    pub to: Arc<str>,
    /// Where it is in the room's own coordinates. It has either no width or no height.
    pub place: Rect,
}

/// What a room's borders with its neighbours are like.
#[derive(Debug, Default)]
pub struct Borders {
    /// Whether it shares an edge with any room.
    pub has_neighbours: bool,
    /// Where neither room has a wall.
    pub doorways: Vec<Doorway>,
    /// The gaps in its own walls that lead only into a wall of the next room.
    pub blocked: Vec<Doorway>,
}

/// A room's tile maps that collide, placed in the world.
struct Walls<'a>(Vec<(&'a TileGrid, Point, Point, Arc<Tileset>)>);

impl<'a> Walls<'a> {
    fn of(scene: &'a SceneTemplate, origin: Point, assets: &Assets) -> Self {
        let maps = scene.solid_tiles().map(|(grid, corner, cell_size, tileset)| {
            (grid, origin + corner, cell_size, assets.tileset(tileset).cloned().unwrap_or_default())
        });
        Self(maps.filter(|(_, _, cell_size, _)| cell_size.min_element() > 0).collect())
    }

    fn contain(&self, at: Point) -> bool {
        self.0.iter().any(|(grid, corner, cell_size, tileset)| {
            tileset.shape(grid.get((at - *corner).div_euclid(*cell_size).as_ivec2())) == Shape::Solid
        })
    }

    fn cell_sides(&self, axis: usize) -> impl Iterator<Item = Fixed> {
        self.0.iter().map(move |(_, _, cell_size, _)| cell_size[axis])
    }
}

/// A room's origin and bounds in the world.
fn in_world(RoomPlace { origin, bounds }: RoomPlace) -> (Point, Rect) {
    (origin, bounds.moved(origin))
}

/// The beginning and the end of each run of true values.
fn runs(values: &[bool]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut end = 0;
    values.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then(|| end - run.len()..end)
    })
}

/// A room that shares an edge with another.
pub(crate) struct Neighbour<'a> {
    name: &'a Arc<str>,
    pub scene: &'a Arc<SceneTemplate>,
    origin: Point,
    /// In the world's coordinates.
    edge: Rect,
}

impl Content {
    /// The rooms that share an edge with a scene. An exported game loads only those.
    pub(crate) fn neighbours(&self, room: &SceneTemplate) -> impl Iterator<Item = Neighbour<'_>> {
        SceneOutline::of(room).room.map(in_world).into_iter().flat_map(move |(_, bounds)| {
            self.rooms().filter_map(move |(name, place)| {
                let (origin, other) = in_world(place);
                let edge = Rect { min: bounds.min.max(other.min), max: bounds.max.min(other.max) };
                let is_shared = matches!(edge.size().signum().to_array(), [1, 0] | [0, 1]);
                Some(Neighbour { name, scene: is_shared.then(|| self.scene(name))?.ok()?, origin, edge })
            })
        })
    }

    /// Looks along each edge that a room shares with another. A scene that is no room has none.
    pub fn borders(&self, room: &SceneTemplate) -> Borders {
        let mut borders = Borders::default();
        let Some((origin, bounds)) = SceneOutline::of(room).room.map(in_world) else { return borders };
        for Neighbour { name, scene: other, origin: other_origin, edge } in self.neighbours(room) {
            let (axis, across) = if edge.size()[X] > 0 { (X, Y) } else { (Y, X) };
            borders.has_neighbours = true;
            let (own, theirs) = (Walls::of(room, origin, &self.assets), Walls::of(other, other_origin, &self.assets));
            let length = edge.size()[axis];
            let finest_cell = own.cell_sides(axis).chain(theirs.cell_sides(axis)).min();
            let step = finest_cell.unwrap_or(length).min(length).max(length / MAX_STEPS);
            let inwards = along(across, if edge.min[across] == bounds.min[across] { 1 } else { -1 });
            let points = (0..length / step).map(|index| edge.min + along(axis, index * step + step / 2));
            let own_gaps: Vec<_> = points.clone().map(|at| !own.contain(at + inwards)).collect();
            let passable: Vec<_> =
                points.zip(&own_gaps).map(|(at, gap)| *gap && !theirs.contain(at - inwards)).collect();
            let doorway = |run: std::ops::Range<usize>| {
                let [min, max] =
                    [run.start, run.end].map(|index| edge.min - origin + along(axis, index as Fixed * step));
                Doorway { to: name.clone(), place: Rect { min, max } }
            };
            borders.doorways.extend(runs(&passable).map(doorway));
            // Open air that reaches the end of the edge, as the sky does, is no gap in a wall.
            let gaps = runs(&own_gaps).filter(|run| run.start > 0 && run.end < own_gaps.len());
            borders.blocked.extend(gaps.filter(|run| !passable[run.clone()].contains(&true)).map(doorway));
        }
        borders
    }
}
