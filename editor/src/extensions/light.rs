//! Showing where lights are, and dragging their radius and their beam.

use egui::{Painter, Ui};
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::Light,
    project::{Address, scene_path},
};
use lucide_icons::Icon;

use super::{
    Extension, Inspected,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{theme, view::Handles, widgets, workspace::Workspace};

pub const EXTENSION: Extension =
    Extension { buttons, gizmos, selection_overlay, ..Extension::with_icon::<Light>(Icon::Lightbulb) };

/// The ambient colour of a scene that has just been darkened.
const DUSK: &str = "#3c3c58";

fn buttons(ui: &mut Ui, Workspace { session, .. }: &mut Workspace, _: &Inspected) {
    if session.world().scene().settings.ambient.is_none() && !session.shows_prefab() {
        let button = widgets::action(ui, Icon::Moon, "Darken the scene");
        if button.on_hover_text("Lights show only in a scene that has an ambient colour. This sets one.").clicked() {
            session.set(&Address::file(&scene_path(session.scene_name())), "ambient", Some(DUSK.into()));
        }
    }
}

/// The way from a light's middle to one edge of its cone. `side` is 1 or −1.
fn cone_edge(light: &Light, beam: DVec2, side: f64) -> DVec2 {
    DVec2::from_angle(side * light.cone.to_radians() / 2.0).rotate(beam)
}

fn selection_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace, object: Obj) {
    let (world, stroke) = (session.world(), (1.0, theme::AMBER));
    for handle in world.all_on::<Light>(object) {
        let (light, (center, beam)) = (world.settings(handle), Light::placement(world, handle, 1.0));
        let [middle, end] = [center, center + beam].map(|at| viewport.projection.screen(at));
        painter.circle_stroke(middle, middle.distance(end), stroke);
        for side in [-1.0, 1.0].into_iter().filter(|_| light.cone < 360.0) {
            painter.line_segment([middle, viewport.projection.screen(center + cone_edge(light, beam, side))], stroke);
        }
    }
}

/// One at the end of the beam, for its radius and direction, and one at the edge of the cone.
fn gizmos(Workspace { session, tools, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let (world, mut gizmos) = (session.world(), Vec::new());
    for handle in world.all_on::<Light>(object).filter(|_| tools.handles == Handles::Transform) {
        let (light, (center, beam)) = (world.settings(handle), Light::placement(world, handle, 1.0));
        let (address, frame) = (session.component_address(world.id(object), world.key(handle)), world.frame(object));
        let (has_direction, aimed) = (light.cone < 360.0 || !light.picture.is_empty(), address.clone());
        let aim = move |_: &Workspace, drag: &GizmoDrag| {
            let radius = (drag.to.distance(center) / frame.scale.abs().max_element()).round().clamp(1.0, 4096.0);
            let direction = frame.local_offset(drag.to - center).to_angle().to_degrees().round();
            let mut edits = vec![set(&aimed, "radius", radius.into())];
            edits.extend(has_direction.then(|| set(&aimed, "direction", direction.into())));
            edits
        };
        let widen = move |_: &Workspace, drag: &GizmoDrag| {
            vec![set(&address, "cone", (2.0 * beam.angle_to(drag.to - center).abs().to_degrees()).round().into())]
        };
        gizmos.push(Gizmo::new("Resize a light", center + beam, GizmoShape::Badge(Icon::Sun, theme::AMBER), aim));
        let edge = center + cone_edge(light, beam, 1.0);
        gizmos.push(Gizmo::new("Change a light's cone", edge, GizmoShape::Dot(theme::AMBER), widen));
    }
    gizmos
}
