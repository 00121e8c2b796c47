//! Dragging a collider's edges.

use egui::{Painter, StrokeKind, Ui};
use glam::{BVec2, DVec2};
use ledge_engine::{
    Obj,
    components::{Anchor, BoxCollider2D},
    math::{Rect, vector},
    project::{Address, Edit},
};
use ledge_tools::session::{Session, written};
use lucide_icons::Icon;

use super::{
    Extension, Inspected,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{
    commands, theme,
    view::{Handles, Tool},
    widgets,
    workspace::Workspace,
};

pub const EXTENSION: Extension =
    Extension { buttons, gizmos, selection_overlay, ..Extension::with_icon::<BoxCollider2D>(Icon::SquareDashed) };

fn buttons(ui: &mut Ui, workspace: &mut Workspace, _: &Inspected) {
    collider_buttons(ui, workspace, Icon::Frame, "Drag its edges");
}

/// The button for a collider's handles, and the way to the table of layers.
pub(super) fn collider_buttons(ui: &mut Ui, workspace: &mut Workspace, icon: Icon, label: &str) {
    ui.horizontal_wrapped(|ui| {
        handles_button(ui, workspace, icon, label);
        if commands::COLLISION_LAYERS.explain(widgets::action(ui, Icon::Table, "Layers…")).clicked() {
            workspace.run(commands::COLLISION_LAYERS);
        }
    });
}

/// Switches between the handles of the object and those of its colliders.
fn handles_button(ui: &mut Ui, Workspace { tools, .. }: &mut Workspace, icon: Icon, label: &str) {
    let is_on = tools.handles == Handles::Collider;
    let button = egui::Button::new(widgets::with_icon(icon, label)).selected(is_on);
    if widgets::named(ui.add(button), label).clicked() {
        tools.handles = if is_on { Handles::Transform } else { Handles::Collider };
        tools.take(Tool::Select);
    }
}

fn selection_overlay(painter: &Painter, Workspace { session, viewport, tools, .. }: &Workspace, object: Obj) {
    if tools.handles == Handles::Collider && session.only_selected() == Some(object) {
        for collider in session.world().all_on::<BoxCollider2D>(object) {
            let rect = viewport.projection.screen_rect(BoxCollider2D::rect(session.world(), collider));
            painter.rect_stroke(rect, 0.0, (1.5, theme::GREEN), StrokeKind::Inside);
        }
    }
}

/// One on each corner, on each edge and in the middle.
fn gizmos(Workspace { session, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let (world, mut gizmos) = (session.world(), Vec::new());
    for collider in world.all_on::<BoxCollider2D>(object).filter(|_| tools.handles == Handles::Collider) {
        let rect = BoxCollider2D::rect(world, collider);
        for side in (0..9).map(|index| DVec2::new(f64::from(index % 3 - 1), f64::from(index / 3 - 1))) {
            let address = session.component_address(world.id(object), world.key(collider));
            let at = vector(rect.center()) + vector(rect.size()) * side / 2.0;
            gizmos.push(Gizmo::new(
                "Resize a collider",
                at,
                GizmoShape::Square(theme::GREEN),
                move |workspace, drag| resize(&workspace.session, drag, &address, rect, side),
            ));
        }
    }
    gizmos
}

/// `side` is for each axis the edge that is dragged: −1, 1, or 0 for neither. The middle moves the whole box.
fn resize(session: &Session, drag: &GizmoDrag, address: &Address, rect: Rect, side: DVec2) -> Vec<Edit> {
    let local_corner = |corner, sign: f64| {
        let follows = side.cmpeq(DVec2::splat(sign)) | BVec2::splat(side == DVec2::ZERO);
        let moved = DVec2::select(follows, (drag.to - drag.from).round(), DVec2::ZERO);
        (vector(corner) + moved - vector(drag.world.position)) / drag.world.scale
    };
    let (a, b) = (local_corner(rect.min, -1.0), local_corner(rect.max, 1.0));
    let anchor: Anchor = serde_json::from_value(session.value(address, "anchor")).unwrap_or_default();
    let size = (b - a).abs().max(DVec2::ONE);
    vec![set(address, "size", written(size)), set(address, "offset", written(a.min(b) + anchor.share() * size))]
}
