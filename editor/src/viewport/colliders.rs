//! Outlines of what collides: colliders, tile shapes, contacts, velocities and navigators' ways.

use egui::{Painter, StrokeKind};
use glam::{DVec2, IVec2};
use ledge_engine::{
    World,
    components::{Navigator, Rigidbody2D},
    math::{Form, pixels, vector},
    tiles::{Shape, TileLayer},
};

use crate::{
    theme::{ACCENT, AMBER, GREEN, RED},
    view::{
        Projection,
        painting::{MAX_MARKS, collider_outline, corners},
    },
};

/// An arrow shows how far a body would go in this time.
const ARROW_SECS: f64 = 0.15;

/// The most navigators whose ways are drawn.
const MAX_ROUTES: usize = 200;

pub(super) fn draw(painter: &Painter, projection: &Projection, world: &World) {
    world.solid_layers().for_each(|layer| tiles(painter, projection, layer));
    for navigator in world.running::<Navigator>().take(MAX_ROUTES) {
        let route = Navigator::route(world, navigator).into_iter().map(|place| projection.screen(vector(place)));
        painter.line(route.collect(), (1.5, ACCENT));
    }
    for collider in world.colliders_in(projection.visible()).into_iter().take(MAX_MARKS) {
        let (is_trigger, object) = (collider.is_trigger(world), collider.owner(world));
        let blended = world.blended(object, world.transform(object), projection.view.blend).position
            - world.transform(object).position;
        let (rect, color) =
            (projection.screen_rect(collider.rect(world).moved(blended)), if is_trigger { RED } else { GREEN });
        collider_outline(painter, collider, rect, color.gamma_multiply(0.12), (1.5, color).into());
        collider.is_one_way(world).then(|| painter.hline(rect.x_range(), rect.top(), (3.0, color)));
        let Some(body) = world.enabled::<Rigidbody2D>(object).filter(|_| !is_trigger).map(|body| world.state(body))
        else {
            continue;
        };
        let below = if body.grounded { 1 } else { body.blocked[1] };
        (body.blocked[0] != 0).then(|| {
            painter.vline(if body.blocked[0] > 0 { rect.right() } else { rect.left() }, rect.y_range(), (3.0, AMBER))
        });
        (below != 0)
            .then(|| painter.hline(rect.x_range(), if below > 0 { rect.bottom() } else { rect.top() }, (3.0, AMBER)));
        let arrow = egui::Vec2::from((body.velocity * ARROW_SECS).as_vec2().to_array()) * projection.points_per_pixel();
        (arrow.length() > 2.0).then(|| painter.arrow(rect.center(), arrow, (1.5, AMBER)));
    }
}

fn tiles(painter: &Painter, projection: &Projection, layer: &TileLayer) {
    if vector(layer.cell_size).min_element() * f64::from(projection.points_per_pixel()) < 4.0 {
        return;
    }
    for at in layer.cells_in(projection.visible()).cells() {
        let line = |points: &[DVec2], color| {
            _ = painter.line(points.iter().map(|point| projection.screen(*point)).collect(), (1.5, color))
        };
        let shape = layer.shape(at);
        if matches!(shape, Shape::Hazard | Shape::Ladder) {
            let color = if shape == Shape::Hazard { RED } else { AMBER };
            painter.rect(
                projection.screen_rect(layer.collision_rect(at)),
                0.0,
                color.gamma_multiply(0.12),
                (1.0, color),
                StrokeKind::Inside,
            );
        }
        let Some(solid) = layer.solid(at) else { continue };
        let [a, b, c, d] = corners(solid.rect);
        let tilted = |[left, right]: [i64; 2]| [DVec2::new(a.x, pixels(left)), DVec2::new(b.x, pixels(right))];
        match solid.form {
            Form::OneWay => line(&[a, b], GREEN),
            Form::Floor(heights) => line(&[&[d][..], &tilted(heights), &[c]].concat(), GREEN),
            Form::Ceiling(heights) => line(&[&[a][..], &tilted(heights), &[b]].concat(), GREEN),
            Form::Box => {
                // A side between two whole tiles stops nothing.
                let sides = [([a, b], IVec2::NEG_Y), ([b, c], IVec2::X), ([c, d], IVec2::Y), ([d, a], IVec2::NEG_X)];
                let is_whole = |at| layer.shape(at) == Shape::Solid && layer.collision_rect(at) == layer.cell_rect(at);
                let open = sides.into_iter().filter(|(_, step)| !is_whole(at) || !is_whole(at + *step));
                open.for_each(|(side, _)| line(&side, GREEN));
            }
        }
    }
}
