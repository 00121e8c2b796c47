//! The outlines of what casts shadows, which come from collision.

use glam::{DVec2, IVec2};

use crate::{
    draw::Edge,
    game::{physics::BoxCollider2D, tilemaps::Tilemap},
    math::{Form, Point, Rect, Solid, point, vector},
    tiles::TileLayer,
    world::{Obj, World},
};

/// The neighbour beyond each edge of [`outline`].
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// What may cast shadows in one frame.
pub(super) struct Occluders<'a> {
    pub world: &'a World,
    blend: f64,
    layers: Vec<TileLayer>,
}

/// A solid's top, right, bottom and left edge.
fn outline(Solid { rect: Rect { min, max }, form }: Solid) -> [[Point; 2]; 4] {
    let (top, bottom) = match form {
        Form::Floor(top) => (top, [max.y; 2]),
        Form::Ceiling(bottom) => ([min.y; 2], bottom),
        Form::Box | Form::OneWay => ([min.y; 2], [max.y; 2]),
    };
    let corners = [[min.x, top[0]], [max.x, top[1]], [max.x, bottom[1]], [min.x, bottom[0]]].map(Point::from);
    std::array::from_fn(|side| [corners[side], corners[(side + 1) % 4]])
}

/// What stops light in a cell. It passes through one-way platforms.
fn opaque_solid(layer: &TileLayer, at: IVec2) -> Option<Solid> {
    let solid = layer.solid(at).filter(|solid| solid.form != Form::OneWay)?;
    (!layer.tileset.lets_light_through(&layer.grid, at)).then_some(solid)
}

impl<'a> Occluders<'a> {
    pub fn new(world: &'a World, blend: f64) -> Self {
        let maps = world
            .running::<Tilemap>()
            .filter(|map| world.settings(*map).is_solid() && world.settings(*map).casts_shadow);
        Self { world, blend, layers: maps.map(|map| Tilemap::layer(world, map)).collect() }
    }

    /// Adds the edges that are near a light, measured from its middle.
    pub fn add_edges(&self, center: DVec2, radius: f64, edges: &mut Vec<Edge>) {
        let area = Rect::spanning(point(center - radius), point(center + radius));
        let mut add = |edge: [Point; 2], object: Obj| {
            // It is drawn where it was between the last two ticks.
            let origin = center + vector(self.world.travel(object)) * (1.0 - self.blend);
            edges.push(edge.map(|corner| (vector(corner) - origin).as_vec2()));
        };
        for layer in &self.layers {
            layer.grid.visit_filled(layer.cells_in(area), |at, _| {
                let Some(solid) = opaque_solid(layer, at) else { return };
                for (side, [from, to]) in outline(solid).into_iter().enumerate() {
                    // An edge that the neighbour has too lies inside the wall.
                    let neighbours = opaque_solid(layer, at + SIDES[side]).map(|solid| outline(solid)[(side + 2) % 4]);
                    if from != to && neighbours != Some([to, from]) {
                        add([from, to], layer.object);
                    }
                }
            });
        }
        let world = self.world;
        world.collision.overlapping(
            area,
            |_| true,
            |number, proxy| {
                let collider = world
                    .all_on::<BoxCollider2D>(proxy.object)
                    .find(|collider| world.collider_number(collider.id()) == number);
                if collider.is_some_and(|collider| world.settings(collider).casts_shadow) {
                    for edge in outline(Solid { rect: proxy.rect, form: Form::Box }) {
                        add(edge, proxy.object);
                    }
                }
            },
        );
    }
}
