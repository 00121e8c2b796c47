//! A path and its waypoints.

use egui::Painter;
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::{PathMode, PathMover},
};
use ledge_tools::session::{Session, written};
use lucide_icons::Icon;
use serde_json::Value;

use super::{
    Extension,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{theme, view::Handles, workspace::Workspace};

pub const EXTENSION: Extension = Extension { gizmos, selection_overlay, ..Extension::of::<PathMover>() };

/// Where an object's path begins, which in play is not where the object is.
fn path_origin(session: &Session, object: Obj) -> DVec2 {
    let world = session.world();
    let authored = world.scene().objects.get(world.id(object)).filter(|template| template.parent.is_none());
    authored.map_or(world.position(object), |template| template.position)
}

fn selection_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace, object: Obj) {
    let Some(path) = session.world().get::<PathMover>(object).map(|path| session.world().settings(path)) else {
        return;
    };
    let closing = (path.mode == PathMode::Loop).then_some([0.0; 2]);
    let points = [[0.0; 2]].into_iter().chain(path.waypoints.iter().copied()).chain(closing);
    let points = points.map(|at| viewport.projection.screen(path_origin(session, object) + DVec2::from(at)));
    painter.line(points.collect(), (1.5, theme::AMBER));
}

/// One on each waypoint, and one more that adds a waypoint.
fn gizmos(Workspace { session, viewport, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let path = session.settings::<PathMover>(session.world().id(object));
    let Some((address, path)) = path.filter(|_| tools.handles == Handles::Transform) else { return Vec::new() };
    let origin = path_origin(session, object);
    let mut points: Vec<_> = path.waypoints.iter().map(|waypoint| origin + DVec2::from(*waypoint)).collect();
    points.push(
        points.last().unwrap_or(&origin) + DVec2::new(20.0, -20.0) / f64::from(viewport.projection.points_per_pixel()),
    );
    let gizmo = |(index, at): (usize, DVec2)| {
        let address = address.clone();
        let edits = move |Workspace { session, tools, .. }: &Workspace, drag: &GizmoDrag| {
            let mut waypoints = session.value(&address, "waypoints").as_array().cloned().unwrap_or_default();
            waypoints.resize(waypoints.len().max(index + 1), Value::Null);
            waypoints[index] =
                written(tools.snapped(session, drag.to, drag.modifiers.command) - path_origin(session, object));
            vec![set(&address, "waypoints", waypoints.into())]
        };
        let is_new = index == path.waypoints.len();
        let shape = if is_new { GizmoShape::Badge(Icon::Plus, theme::AMBER) } else { GizmoShape::Dot(theme::AMBER) };
        Gizmo { edits_on_click: true, ..Gizmo::new("Move a waypoint", at, shape, edits) }
    };
    points.into_iter().enumerate().map(gizmo).collect()
}
