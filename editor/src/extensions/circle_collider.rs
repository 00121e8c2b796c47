//! Dragging a circle's rim and its middle.

use egui::{Painter, Ui};
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::CircleCollider2D,
    math::{Rect, vector},
    project::{Address, Edit},
    schema::number,
};
use ledge_tools::session::written;
use lucide_icons::Icon;

use super::{
    Extension, Inspected,
    box_collider::collider_buttons,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{theme, view::Handles, workspace::Workspace};

pub const EXTENSION: Extension =
    Extension { buttons, gizmos, selection_overlay, ..Extension::with_icon::<CircleCollider2D>(Icon::CircleDashed) };

fn buttons(ui: &mut Ui, workspace: &mut Workspace, _: &Inspected) {
    collider_buttons(ui, workspace, Icon::CircleDashed, "Drag its rim");
}

fn selection_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace, object: Obj) {
    for collider in session.world().all_on::<CircleCollider2D>(object) {
        let rect = viewport.projection.screen_rect(CircleCollider2D::rect(session.world(), collider));
        painter.circle_stroke(rect.center(), rect.width() / 2.0, (1.5, theme::RED));
    }
}

/// Four on the rim, and one in the middle.
fn gizmos(Workspace { session, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let (world, mut gizmos) = (session.world(), Vec::new());
    for collider in world.all_on::<CircleCollider2D>(object).filter(|_| tools.handles == Handles::Collider) {
        let rect = CircleCollider2D::rect(world, collider);
        for side in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::ZERO] {
            let address = session.component_address(world.id(object), world.key(collider));
            let at = vector(rect.center()) + vector(rect.size()) * side / 2.0;
            gizmos.push(Gizmo::new("Resize a circle", at, GizmoShape::Dot(theme::RED), move |_, drag| {
                reshape(drag, &address, rect, side)
            }));
        }
    }
    gizmos
}

/// `side` points from the middle to the handle that is dragged.
fn reshape(drag: &GizmoDrag, address: &Address, rect: Rect, side: DVec2) -> Vec<Edit> {
    let (middle, moved) = (vector(rect.center()), drag.to - drag.from);
    if side == DVec2::ZERO {
        let offset = (middle + moved.round() - vector(drag.world.position)) / drag.world.scale;
        return vec![set(address, "offset", written(offset))];
    }
    let reach = (vector(rect.size()) * side / 2.0 + moved).length();
    vec![set(address, "radius", number((reach / drag.world.scale.abs().max_element()).round().max(1.0)))]
}
