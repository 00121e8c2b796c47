//! Rooms whose bounds overlap, as when one stray tile stretches a room into its neighbour.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{Content, SceneTemplate};
use crate::{
    math::{Fixed, Point, Rect, X, Y, along},
    sorting,
    tiles::{CellRect, TileGrid},
};

/// Two rooms that lie over each other. Places are in the world's coordinates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Overlap {
    /// The names of their scenes, from left to right or from the top down.
    pub rooms: [Arc<str>; 2],
    /// What both cover.
    pub area: Rect,
    /// For each room, the part of that area which its tiles show to be the other's.
    ceded: [Rect; 2],
}

impl Overlap {
    /// Whether a room leaves this point to the other.
    pub fn is_ceded(&self, room: &str, at: Point) -> bool {
        self.ceded.iter().zip(&self.rooms).any(|(ceded, name)| ceded.contains(at) && **name == *room)
    }
}

/// The overlaps of one version of a project, worked out when they are first asked for.
#[derive(Debug, Default)]
pub(crate) struct OverlapCache(OnceLock<Vec<Overlap>>);

impl OverlapCache {
    /// Those that an export has worked out.
    pub fn of(overlaps: Vec<Overlap>) -> Self {
        Self(overlaps.into())
    }
}

/// Content is cloned to make its next version, in which the rooms may differ.
impl Clone for OverlapCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Room<'a> {
    name: &'a Arc<str>,
    scene: &'a SceneTemplate,
    origin: Point,
    bounds: Rect,
}

impl Content {
    /// Every pair of rooms that overlap.
    pub(crate) fn overlaps(&self) -> &[Overlap] {
        self.overlaps.0.get_or_init(|| {
            let rooms = self.rooms().filter_map(|(name, place)| {
                let (origin, scene) = (place.origin, self.scene(name).ok()?);
                Some(Room { name, scene, origin, bounds: place.bounds.moved(origin) })
            });
            let rooms: Vec<_> = rooms.collect();
            // Going from left to right, a room is compared only with those that begin before it ends.
            let mut from_left: Vec<usize> = (0..rooms.len()).collect();
            sorting::sort_by_key(&mut from_left, |index| rooms[*index].bounds.min.x);
            let mut pairs = Vec::new();
            for (place, &a) in from_left.iter().enumerate() {
                let near =
                    from_left[place + 1..].iter().take_while(|b| rooms[**b].bounds.min.x < rooms[a].bounds.max.x);
                pairs.extend(
                    near.filter(|b| rooms[a].bounds.overlaps(rooms[**b].bounds)).map(|&b| [a.min(b), a.max(b)]),
                );
            }
            pairs.sort_unstable();
            pairs.into_iter().map(|[a, b]| overlap(&rooms[a], &rooms[b])).collect()
        })
    }
}

fn overlap(a: &Room, b: &Room) -> Overlap {
    let area = Rect { min: a.bounds.min.max(b.bounds.min), max: a.bounds.max.min(b.bounds.max) };
    let is_staggered = |axis: &usize| {
        let steps = [b.bounds.min - a.bounds.min, b.bounds.max - a.bounds.max].map(|step| step[*axis].signum());
        steps[0] == steps[1] && steps[0] != 0
    };
    let axis = [X, Y].into_iter().filter(is_staggered).min_by_key(|axis| area.size()[*axis]);
    let [first, second] =
        if axis.is_some_and(|axis| b.bounds.min[axis] < a.bounds.min[axis]) { [b, a] } else { [a, b] };
    // With one room inside the other, or with bounds that the author has stated, each keeps all that it covers.
    let mut ceded = [Rect::new(area.min, Point::ZERO); 2];
    if let Some(axis) = axis.filter(|_| a.scene.settings.bounds.is_none() || b.scene.settings.bounds.is_none()) {
        let [earliest, latest] = best_borders(first, second, area, axis);
        ceded = [area; 2];
        ceded[0].min[axis] = latest;
        ceded[1].max[axis] = earliest;
    }
    Overlap { rooms: [first.name.clone(), second.name.clone()], area, ceded }
}

/// The first and the last of the lines across an area that leave the most of each room's tiles on its own side.
fn best_borders(first: &Room, second: &Room, area: Rect, axis: usize) -> [Fixed; 2] {
    // What moving the border up to each line gains, beyond what moving it to the line before does.
    let mut gains = BTreeMap::from([(area.min[axis], 0), (area.max[axis], 0)]);
    for (room, sign) in [(first, 1), (second, -1)] {
        for (grid, origin, cell_size, _) in room.scene.solid_tiles() {
            visit_tiles(grid, room.origin + origin, cell_size, area, axis, |tile, weight| {
                gains.entry(tile.min[axis].max(area.min[axis])).or_default();
                *gains.entry(tile.max[axis].min(area.max[axis])).or_default() += sign * weight;
            });
        }
    }
    let (mut total, mut best, mut borders) = (0, i64::MIN, [area.min[axis]; 2]);
    for (line, gain) in gains {
        total += gain;
        if total > best {
            (best, borders) = (total, [line; 2]);
        } else if total == best {
            borders[1] = line;
        }
    }
    borders
}

/// Visits a map's tiles in an area. One that continues a floor or a wall weighs more than one that stands alone.
fn visit_tiles(grid: &TileGrid, origin: Point, size: Point, area: Rect, axis: usize, mut visit: impl FnMut(Rect, i64)) {
    let cell_at = |at: Point| (at - origin).div_euclid(size).as_ivec2();
    let cells = CellRect { min: cell_at(area.min), max: cell_at(area.max - 1) + 1 };
    let step = along(axis, 1).as_ivec2();
    grid.visit_filled(cells.intersection(grid.bounds()), |cell, _| {
        let is_joined = [cell - step, cell + step].into_iter().any(|next| !grid.get(next).is_empty());
        visit(Rect::new(origin + cell.as_i64vec2() * size, size), if is_joined { 2 } else { 1 });
    });
}
