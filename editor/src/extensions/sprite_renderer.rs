//! Setting a sprite's pivot.

use egui::Ui;
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::{BoxCollider2D, SpriteRenderer},
    math::vector,
};
use ledge_tools::{editing::components, session::written};
use lucide_icons::Icon;

use super::{
    Extension, Inspected,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{theme, view::Handles, widgets, workspace::Workspace};

pub const EXTENSION: Extension = Extension { buttons, gizmos, ..Extension::with_icon::<SpriteRenderer>(Icon::Image) };

fn buttons(ui: &mut Ui, Workspace { session, .. }: &mut Workspace, inspected: &Inspected) {
    if session.settings::<BoxCollider2D>(inspected.id).is_some() {
        let button = widgets::action(ui, Icon::Crosshair, "Fit to collider");
        if button.on_hover_text("Puts the sprite's feet on the bottom of the box.").clicked() {
            components::fit_sprite_to_collider(session, inspected.id);
        }
    }
}

fn gizmos(Workspace { session, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let world = session.world();
    let sprite = SpriteRenderer::shown(world, object).filter(|_| tools.handles == Handles::Pivot);
    let Some((picture, corner, size)) = sprite else { return Vec::new() };
    let Some((address, _)) = session.settings::<SpriteRenderer>(world.id(object)) else { return Vec::new() };
    let stretch = picture.map_or(DVec2::ONE, |(_, [.., width, height])| size / DVec2::new(width.into(), height.into()));
    // The picture stays where it is, and the object moves under it.
    let edits = move |workspace: &Workspace, drag: &GizmoDrag| {
        let pivot = ((drag.world.local_offset(drag.to - drag.from) - corner) / stretch).round();
        let origin = workspace.session.anchor_point(drag.object.object.as_deref().unwrap_or_default());
        let position = vector(drag.local.position) - origin + drag.local.offset(pivot * stretch + corner);
        vec![set(&address, "pivot", written(pivot)), set(&drag.object, "position", written(position))]
    };
    vec![Gizmo::new("Move the pivot", world.position(object), GizmoShape::Badge(Icon::Crosshair, theme::AMBER), edits)]
}
