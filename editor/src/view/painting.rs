//! Small things that are painted over a view of the world.

use egui::{Color32, FontId, Painter, Pos2, Shape, Stroke};
use glam::DVec2;
use ledge_engine::game::physics::Collider;
use ledge_engine::{
    draw::DrawList,
    math::{Rect, vector},
};

use super::{Canvas, Projection};

/// The most icons, or outlines, in one frame. More could not be told apart.
pub const MAX_MARKS: usize = 4000;

/// A small label on a dark ground.
pub fn tag(painter: &Painter, corner: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(11.0), Color32::WHITE);
    painter.rect_filled(
        egui::Rect::from_min_size(corner, galley.size() + egui::vec2(8.0, 4.0)),
        3.0,
        Color32::from_black_alpha(190),
    );
    painter.galley(corner + egui::vec2(4.0, 2.0), galley, Color32::WHITE);
}

/// A dashed line.
pub fn dashes(painter: &Painter, points: &[Pos2], color: Color32) {
    // A dash is made for the whole length, in view or not.
    match points.iter().all(|point| painter.clip_rect().expand(4000.0).contains(*point)) {
        true => painter.extend(Shape::dashed_line(points, Stroke::new(1.0, color), 6.0, 4.0)),
        false => _ = painter.line(points.to_vec(), (1.0, color)),
    }
}

/// Draws a list over a projection's part of the screen.
pub fn paint_canvas(painter: &Painter, projection: &Projection, canvas: Option<&mut Canvas>, list: &DrawList) {
    match canvas.and_then(|canvas| canvas.draw(list, projection.size())) {
        Some(texture) => painter.image(
            texture,
            projection.rect,
            egui::Rect::from_min_max([0.0, 0.0].into(), [1.0, 1.0].into()),
            Color32::WHITE,
        ),
        None => painter.rect_filled(projection.rect, 0.0, Color32::BLACK),
    };
}

/// The corners of a box in pixels, clockwise from the top-left.
pub fn corners(rect: Rect) -> [DVec2; 4] {
    let (min, max) = (vector(rect.min), vector(rect.max));
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// Draws a collider's shape in the box that it has on the screen.
pub fn collider_outline(painter: &Painter, collider: Collider, rect: egui::Rect, fill: Color32, stroke: egui::Stroke) {
    match collider {
        Collider::Circle(_) => painter.circle(rect.center(), rect.width() / 2.0, fill, stroke),
        Collider::Box(_) => painter.rect(rect, 0.0, fill, stroke, egui::StrokeKind::Inside),
    };
}
