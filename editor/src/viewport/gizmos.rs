//! The selected object's gizmos: those that rotate and scale it, and those of its components' extensions.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Stroke, StrokeKind};
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::{BoxCollider2D, SpriteRenderer, Tilemap},
    math::{Transform, point, vector},
    project::Edit,
    schema::number,
};
use ledge_tools::session::written;
use lucide_icons::Icon;

use super::pointer::Pointer;
use crate::{
    extensions::{
        EXTENSIONS,
        gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
    },
    view::{Handles, world_box},
    workspace::Workspace,
};

/// How near a press must be, in points.
const REACH: f32 = 7.0;

/// The most selected objects that get their extensions' overlays.
const MAX_OVERLAID: usize = 256;

/// A gizmo being dragged.
pub(super) struct Drag {
    gizmo: Gizmo,
    object: Obj,
    so_far: GizmoDrag,
}

fn gizmos(workspace: &Workspace) -> Vec<Gizmo> {
    let Some(object) = workspace.session.only_selected() else { return Vec::new() };
    let mut gizmos = transform_gizmos(workspace, object);
    gizmos.extend(EXTENSIONS.iter().flat_map(|extension| (extension.gizmos)(workspace, object)));
    gizmos
}

fn transform_gizmos(Workspace { session, viewport, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let world = session.world();
    if tools.handles != Handles::Transform || world.get::<Tilemap>(object).is_some() || session.is_moved_by_game(object)
    {
        return Vec::new();
    }
    let sprite = SpriteRenderer::shown(world, object).map(|(_, corner, size)| (corner, size));
    let collider = BoxCollider2D::main(world, object).map(|collider| BoxCollider2D::local_box(world, collider));
    let Some((corner, size)) = sprite.or(collider) else { return Vec::new() };
    let pixels_per_point = 1.0 / f64::from(viewport.projection.points_per_pixel());
    let far_corner = DVec2::select((corner + size).abs().cmpge(corner.abs()), corner + size, corner);
    let offset = world.transform(object).offset(far_corner);
    // Set off from the corner, so that a small object can still be grabbed by its middle.
    let beside = world.position(object) + offset + offset.normalize_or_zero() * 7.0 * pixels_per_point;
    let bounds = world_box(world, object);
    let above = DVec2::new(vector(bounds.center()).x, vector(bounds.min).y - 18.0 * pixels_per_point);
    vec![
        Gizmo::new("Scale", beside, GizmoShape::Square(Color32::WHITE), move |workspace, drag| {
            scale(workspace, drag, far_corner)
        }),
        Gizmo::new("Rotate", above, GizmoShape::Badge(Icon::RotateCw, Color32::WHITE), rotate),
    ]
}

fn rotate(workspace: &Workspace, drag: &GizmoDrag) -> Vec<Edit> {
    let origin = vector(drag.world.position);
    let step = if workspace.tools.snaps == drag.modifiers.command { 1.0 } else { 15.0 };
    let turn = drag.local.rotation + (drag.from - origin).angle_to(drag.to - origin).to_degrees();
    let rotation = if turn.is_finite() { (turn / step).round() * step } else { drag.local.rotation };
    vec![set(&drag.object, "rotation", number(rotation))]
}

/// `corner` is the one that is dragged, in the object's own pixels.
fn scale(Workspace { session, tools, .. }: &Workspace, drag: &GizmoDrag, corner: DVec2) -> Vec<Edit> {
    let origin = vector(drag.world.position);
    let moved = origin + drag.world.offset(corner) + (drag.to - drag.from);
    let ratio = drag.world.local_offset(tools.snapped(session, moved, drag.modifiers.command) - origin) / corner;
    let ratio = DVec2::select(ratio.is_finite_mask() & ratio.cmpne(DVec2::ZERO), ratio, DVec2::ONE);
    let ratio = if drag.modifiers.shift { DVec2::splat(ratio.max_element()) } else { ratio };
    vec![set(&drag.object, "scale", written(drag.local.scale * ratio))]
}

fn nearest(workspace: &Workspace, pointer: Pointer) -> Option<Gizmo> {
    let distance = |gizmo: &Gizmo| workspace.viewport.projection.screen(gizmo.at).distance(pointer.screen);
    gizmos(workspace)
        .into_iter()
        .filter(|gizmo| distance(gizmo) <= REACH)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn press(workspace: &Workspace, pointer: Pointer) -> Option<Drag> {
    let (session, world) = (&workspace.session, workspace.session.world());
    let (gizmo, object) = (nearest(workspace, pointer)?, session.only_selected()?);
    let authored = world.scene().objects.get(world.id(object))?;
    let so_far = GizmoDrag {
        object: session.address(world.id(object)),
        from: pointer.world,
        to: pointer.world,
        modifiers: pointer.modifiers,
        world: world.transform(object),
        local: Transform { position: point(authored.position), rotation: authored.rotation, scale: authored.scale },
    };
    Some(Drag { gizmo, object, so_far })
}

impl Drag {
    pub fn update(&mut self, workspace: &mut Workspace, pointer: Pointer) {
        (self.so_far.to, self.so_far.modifiers) = (pointer.world, pointer.modifiers);
        let has_moved = self.so_far.to != self.so_far.from;
        if workspace.session.world().exists(self.object) && (has_moved || self.gizmo.edits_on_click) {
            let edits = (self.gizmo.edits)(workspace, &self.so_far);
            workspace.session.edit(self.gizmo.label, edits);
        }
    }
}

pub(super) fn draw(painter: &Painter, workspace: &Workspace, pointer: Option<Pointer>) {
    for object in workspace.session.selected().take(MAX_OVERLAID) {
        for extension in EXTENSIONS {
            (extension.selection_overlay)(painter, workspace, object);
        }
    }
    let outline = Stroke::new(1.0, Color32::BLACK);
    for gizmo in gizmos(workspace) {
        let at = workspace.viewport.projection.screen(gizmo.at);
        match gizmo.shape {
            GizmoShape::Badge(icon, color) => {
                painter.circle(at, 7.0, color, outline);
                painter.text(at, Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(10.0), Color32::BLACK);
            }
            GizmoShape::Dot(color) => _ = painter.circle(at, 5.0, color, outline),
            GizmoShape::Square(color) => {
                let square = egui::Rect::from_center_size(at, [8.0; 2].into());
                painter.rect(square, 1.0, color, outline, StrokeKind::Inside);
            }
        }
    }
    if pointer.is_some_and(|pointer| nearest(workspace, pointer).is_some()) {
        painter.ctx().set_cursor_icon(CursorIcon::Grab);
    }
}
