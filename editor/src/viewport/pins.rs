//! Pins that point at a place in the level, and say what is wrong there.

use egui::{Color32, Id, Painter, Response, Sense, Ui, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::trails::OutlinePainter;
use crate::{view::Tool, widgets, workspace::Workspace};

/// How far above its place a pin's head is, in points. The place itself stays free for editing.
const HEIGHT: f32 = 24.0;

pub(super) struct Pin<'a> {
    at: DVec2,
    icon: Icon,
    color: Color32,
    name: &'a str,
    lean: f32,
}

impl<'a> Pin<'a> {
    /// A pin in a point of the scene, with the name that screen readers and tests know it by.
    pub fn new(at: DVec2, icon: Icon, color: Color32, name: &'a str) -> Self {
        Self { at, icon, color, name, lean: 0.0 }
    }

    /// Moves its head so many points to the right, away from that of another pin in the same place.
    pub fn leaning(self, lean: f32) -> Self {
        Self { lean, ..self }
    }

    /// Draws it, and gives its head's response if that is in view. Only the Select tool can click it, so that it is
    /// never in the way of a brush.
    pub fn show(&self, ui: &Ui, painter: &Painter, workspace: &Workspace, id: Id) -> Option<Response> {
        let projection = &workspace.viewport.projection;
        let foot = projection.screen(self.at);
        let head = foot + vec2(self.lean, -HEIGHT);
        let pen = OutlinePainter { painter, projection, scene: "" };
        pen.line(vec![foot, head], self.color);
        painter.circle(foot, 2.5, self.color, (1.0, Color32::from_black_alpha(180)));
        painter.circle_filled(head, 10.5, Color32::from_black_alpha(180));
        pen.badge(head, self.icon, self.color);
        if !projection.rect.contains(head) {
            return None;
        }
        let sense = if workspace.tools.tool == Tool::Select { Sense::CLICK } else { Sense::hover() };
        let response = ui.interact(egui::Rect::from_center_size(head, vec2(20.0, 20.0)), id, sense);
        Some(widgets::as_button(response, self.name))
    }
}
