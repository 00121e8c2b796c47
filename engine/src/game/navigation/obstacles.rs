//! What paths go around in a world.

use glam::IVec2;
use serde::Serialize;

use crate::{
    game::physics::Rigidbody2D,
    math::{Form, PIXEL, Point, Rect},
    paths::{Obstacles, SearchTooLong, Space, find_path},
    tiles::CellRect,
    world::{Obj, World},
};

/// The side of the cells that paths are planned on where there is no tile map.
const PLAIN_CELL: i64 = 16 * PIXEL;

/// What decides where something fits. Those that are alike can share their ways.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Traveller {
    pub size: Point,
    /// Its class in the collision index. With no collider, every solid is in its way.
    pub class: Option<usize>,
}

impl Traveller {
    /// An object as a traveller, and the middle of its collider.
    #[inline]
    pub fn of(world: &World, object: Obj) -> (Self, Point) {
        match world.main_collider_number(object).and_then(|number| world.collision.proxy(number)) {
            Some(own) => (Self { size: own.rect.size(), class: Some(own.class) }, own.rect.center()),
            // A mere point would slip between two tiles.
            None => (Self { size: Point::splat(PIXEL), class: None }, world.transform(object).position),
        }
    }

    /// The world as it can move in it. `except` and its children are not in the way.
    #[inline]
    pub fn space(self, world: &World, except: Obj) -> Space<StillSolids<'_>> {
        Space::new(StillSolids { world, class: self.class, except }, self.size)
    }
}

/// Solid tiles, slopes counted whole, and the solids that stand still. What is one-way is not in the way.
pub(super) struct StillSolids<'a> {
    world: &'a World,
    class: Option<usize>,
    except: Obj,
}

impl StillSolids<'_> {
    #[inline]
    fn meets(&self, other: usize) -> bool {
        let collision = &self.world.collision;
        self.class.map_or_else(|| collision.is_class_wanted(other, None, false), |class| collision.blocks(class, other))
    }

    #[inline]
    fn visit_colliders(&self, area: Rect, mut visit: impl FnMut(Rect)) {
        let collision = &self.world.collision;
        if self.class.is_none_or(|class| collision.can_be_blocked(class)) {
            collision.overlapping(
                area,
                |class| self.meets(class),
                |_, other| {
                    if !other.one_way && self.stands_still(other.object) {
                        visit(other.rect);
                    }
                },
            );
        }
    }

    /// Whatever has a controller may walk on at any moment, and does not count.
    fn stands_still(&self, object: Obj) -> bool {
        let world = self.world;
        let is_at_rest = |body| {
            let state = world.state::<Rigidbody2D>(body);
            state.velocity == glam::DVec2::ZERO && !state.is_steered && !world.is_player(world.owner(body))
        };
        Rigidbody2D::carrying(world, object).map_or_else(|| world.travel(object) == Point::ZERO, is_at_rest)
            && world.lineage(object).all(|above| above != self.except)
    }
}

impl Obstacles for StillSolids<'_> {
    #[inline]
    fn visit(&self, area: Rect, mut visit: impl FnMut(Rect)) {
        let collision = &self.world.collision;
        for layer in collision.layers().iter().filter(|layer| self.meets(layer.class)) {
            layer.solids(area, |_, solid| {
                if solid.form != Form::OneWay {
                    visit(solid.rect);
                }
            });
        }
        self.visit_colliders(area, visit);
    }

    fn mark_whole_cells(&self, cells: CellRect, rows: &mut [u64]) -> bool {
        let cell = self.cell();
        let corner = |at: IVec2| cell.min + at.as_i64vec2() * cell.size();
        let area = Rect { min: corner(cells.min), max: corner(cells.max) };
        let mut has_colliders = false;
        self.visit_colliders(area, |_| has_colliders = true);
        let layers = self.world.collision.layers().iter();
        !has_colliders
            && layers
                .filter(|layer| self.meets(layer.class) && layer.extent.overlaps(area))
                .all(|layer| layer.tiles.cell_rect(IVec2::ZERO) == cell && layer.tiles.mark_whole_cells(cells, rows))
    }

    /// A cell of the map whose cells are smallest.
    fn cell(&self) -> Rect {
        let layers = self.world.collision.layers().iter().filter(|layer| self.meets(layer.class));
        let cells = layers.map(|layer| layer.tiles.cell_rect(IVec2::ZERO));
        let smallest = cells.min_by_key(|cell| (cell.size().to_array(), cell.min.to_array()));
        smallest.unwrap_or(Rect::new(Point::ZERO, Point::splat(PLAIN_CELL)))
    }
}

impl World {
    /// The points that the middle of an object's collider can go through in straight lines, the last of which is `to`.
    /// There is no path if the collider does not fit there, or cannot get there.
    pub fn find_path(&self, object: Obj, to: Point) -> Result<Option<Vec<Point>>, SearchTooLong> {
        counted_path(self, object, to).0
    }
}

/// [`World::find_path`], with how much work it took.
pub(super) fn counted_path(
    world: &World,
    object: Obj,
    to: Point,
) -> (Result<Option<Vec<Point>>, SearchTooLong>, usize) {
    let (traveller, from) = Traveller::of(world, object);
    let space = traveller.space(world, object);
    (find_path(&space, from, to), space.work())
}
