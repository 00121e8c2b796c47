//! Questions about what is where, for games and tools.

use glam::{DVec2, IVec2};

use super::{
    BoxCollider2D, CircleCollider2D, Collider,
    casting::{time_of_impact, time_of_impact_on_circle},
};
use crate::{
    math::{LIMIT, PIXEL, Point, Rect, RoundedRect, Solid, in_limits, point, vector},
    tiles::{Shape, TileLayer},
    world::{Handle, Obj, World},
};

/// What a query looks for. The default is every solid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    /// Only this layer.
    pub layer: Option<&'a str>,
    /// Whether triggers count too.
    pub triggers: bool,
    /// An object to leave out, usually the one that asks.
    pub except: Option<Obj>,
}

/// Something that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A box collider.
    Collider(Handle<BoxCollider2D>),
    /// A circle collider.
    Circle(Handle<CircleCollider2D>),
    /// A cell of a tile map.
    Tile(IVec2),
}

/// Where a ray or a swept box first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The object that has the collider or the tile map.
    pub object: Obj,
    /// What it met.
    pub target: Target,
    /// How much of the way it got, from 0 to 1.
    pub fraction: f64,
    /// Where the ray, or the box's top-left corner, is then.
    pub position: DVec2,
    /// Points out of the surface. Zero if it began inside.
    pub normal: DVec2,
}

/// A long cast is made in pieces of this length, so that it looks only near its line and stops at the first hit.
const PIECE: f64 = 128.0;

/// A point on the grid, unless it is not a number or so far out that nothing can be there.
fn near_world(at: DVec2) -> Option<Point> {
    in_limits(at / 4.0).then(|| point(at))
}

impl World {
    fn query_candidates(&self, area: Rect, filter: Filter, visit: &mut dyn FnMut(Obj, Target, Solid)) {
        let collision = &self.collision;
        let wanted = |class| collision.is_class_wanted(class, filter.layer, filter.triggers);
        for layer in
            collision.layers().iter().filter(|layer| wanted(layer.class) && Some(layer.tiles.object) != filter.except)
        {
            layer.solids(area, |cell, solid| visit(layer.tiles.object, Target::Tile(cell), solid));
        }
        collision.overlapping(area, wanted, |number, proxy| {
            if Some(proxy.object) != filter.except {
                let target = match Collider::numbered(self, number) {
                    Collider::Box(it) => Target::Collider(it),
                    Collider::Circle(it) => Target::Circle(it),
                };
                visit(proxy.object, target, proxy.solid());
            }
        });
    }

    fn query_order(&self, object: Obj, target: Target) -> impl Ord {
        let place = match target {
            Target::Collider(collider) => (self.key(collider), 0, 0),
            Target::Circle(collider) => (self.key(collider), 0, 0),
            Target::Tile(cell) => ("", cell.y, cell.x),
        };
        (self.sort_key(object), place)
    }

    /// The tile maps that collide.
    pub fn solid_layers(&self) -> impl Iterator<Item = &TileLayer> {
        self.collision.layers().iter().map(|layer| &layer.tiles)
    }

    /// The box of the highest tile of this shape that overlaps an area, on a layer that the collider meets.
    pub fn find_tile(&self, area: Rect, shape: Shape, collider: Handle<BoxCollider2D>) -> Option<Rect> {
        self.collision.find_tile(area, shape, self.collider_number(collider.id()))
    }

    /// The colliders and tiles that overlap a box, in the order of their objects.
    pub fn query_box(&self, area: Rect, filter: Filter) -> Vec<(Obj, Target)> {
        self.query_shape(area.into(), filter)
    }

    /// The same for a box or a circle.
    pub fn query_shape(&self, shape: RoundedRect, filter: Filter) -> Vec<(Obj, Target)> {
        let area = Rect { min: shape.core.min - shape.radius, max: shape.core.max + shape.radius };
        let mut found = Vec::new();
        self.query_candidates(area, filter, &mut |object, target, solid| {
            let overlaps = match target {
                Target::Circle(_) => RoundedRect::circle_in(solid.rect).overlaps(shape),
                _ => shape.overlaps(solid.under(area).into()),
            };
            found.extend(overlaps.then_some((object, target)));
        });
        crate::sorting::sort_by_key(&mut found, |(object, target)| self.query_order(*object, *target));
        found
    }

    /// The colliders that overlap a box, triggers included, in no particular order.
    pub fn colliders_in(&self, area: Rect) -> Vec<Collider> {
        let mut found = Vec::new();
        self.collision.overlapping(
            area,
            |_| true,
            |number, proxy| {
                found.extend(proxy.shape().overlaps(area.into()).then(|| Collider::numbered(self, number)));
            },
        );
        found
    }

    /// The colliders and tiles that hold a point, in the order of their objects.
    pub fn query_point(&self, at: DVec2, filter: Filter) -> Vec<(Obj, Target)> {
        near_world(at).map_or_else(Vec::new, |at| self.query_box(Rect::new(at, Point::ONE), filter))
    }

    /// The first thing on the line between two points. One-way solids stop only a ray that comes from above.
    pub fn cast_ray(&self, from: DVec2, to: DVec2, filter: Filter) -> Option<Hit> {
        self.cast_box(Rect::new(near_world(from)?, Point::ZERO), to - from, filter)
    }

    /// The first thing that a box meets when it moves in a straight line by `offset`. To end flush is no hit.
    pub fn cast_box(&self, rect: Rect, offset: DVec2, filter: Filter) -> Option<Hit> {
        let pieces = (offset.abs().max_element() / PIECE).ceil().max(1.0);
        if !offset.is_finite() || pieces > 4.0 * LIMIT / PIECE {
            return None;
        }
        let mut first: Option<Hit> = None;
        for piece in 0..pieces as u32 {
            let [start, end] = [piece, piece + 1].map(|piece| f64::from(piece) / pieces);
            let area = rect.moved(point(offset * start)).union(rect.moved(point(offset * end)));
            self.query_candidates(
                Rect { min: area.min - PIXEL, max: area.max + PIXEL },
                filter,
                &mut |object, target, solid| {
                    let impact = match target {
                        Target::Circle(_) => time_of_impact_on_circle(rect, offset, RoundedRect::circle_in(solid.rect)),
                        _ => time_of_impact(rect, offset, solid),
                    };
                    let Some((fraction, normal)) = impact else { return };
                    let key = |fraction: f64, object, target| (fraction.to_bits(), self.query_order(object, target));
                    if first.is_none_or(|hit| key(fraction, object, target) < key(hit.fraction, hit.object, hit.target))
                    {
                        let position = vector(rect.min + point(offset * fraction));
                        first = Some(Hit { object, target, fraction, position, normal });
                    }
                },
            );
            if first.is_some_and(|hit| hit.fraction <= end) {
                break;
            }
        }
        first
    }
}
