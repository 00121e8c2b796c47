//! Choosing a window's shape, and showing what such a window would show.

use egui::{Align2, Color32, FontId, Painter, Rect, StrokeKind, Ui};
use lucide_icons::Icon;

use crate::{theme, view::WindowShape, widgets::icon_toggle, workspace::Workspace};

const LABEL: &str = "Window shape";

pub(super) fn menu(ui: &mut Ui, Workspace { viewport, .. }: &mut Workspace) {
    let button = icon_toggle(ui, Icon::Proportions, LABEL, viewport.window_shape.is_some());
    let button = button.on_hover_text("Window shape: what players with other screens see");
    egui::Popup::menu(&button).show(|ui| {
        ui.selectable_value(&mut viewport.window_shape, None, "The game's own");
        for shape in WindowShape::ALL {
            ui.selectable_value(&mut viewport.window_shape, Some(shape), shape.name);
        }
    });
}

/// Outlines the window. In the level, it also darkens what the project's `scaling` leaves black.
pub(super) fn draw(painter: &Painter, Workspace { session, viewport, .. }: &Workspace) {
    let (Some(shape), projection) = (viewport.window_shape, &viewport.projection) else { return };
    let window = if projection.view.shows_hidden {
        let [window, picture] = shape.in_level(session.world()).map(|rect| projection.screen_rect(rect));
        let sides = window.with_min_y(picture.top()).with_max_y(picture.bottom());
        let bars = [
            window.with_max_y(picture.top()),
            window.with_min_y(picture.bottom()),
            sides.with_max_x(picture.left()),
            sides.with_min_x(picture.right()),
        ];
        for bar in bars {
            painter.rect_filled(bar, 0.0, Color32::from_black_alpha(215));
        }
        window
    } else {
        let (corner, size) = shape.inside(projection.size());
        let [min, max] = [corner, corner + size].map(|at| projection.screen_from_target(at.as_dvec2()));
        Rect::from_min_max(min, max)
    };
    painter.rect_stroke(window, 0.0, (1.5, theme::AMBER), StrokeKind::Inside);
    let corner = window.intersect(projection.rect).left_top() + egui::vec2(6.0, 4.0);
    painter.text(corner, Align2::LEFT_TOP, shape.name, FontId::proportional(11.0), theme::AMBER);
}
