//! The way that a selected navigator would take.

use egui::Painter;
use ledge_engine::{Obj, components::Navigator, math::vector};
use lucide_icons::Icon;

use super::Extension;
use crate::{theme, view::painting::dashes, workspace::Workspace};

pub const EXTENSION: Extension = Extension { selection_overlay, ..Extension::with_icon::<Navigator>(Icon::Route) };

/// A straight red line means that its collider cannot get to the target's middle.
fn selection_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace, object: Obj) {
    let world = session.world();
    // A search in every frame is affordable for one object.
    let Some(navigator) = world.get::<Navigator>(object).filter(|_| session.only_selected() == Some(object)) else {
        return;
    };
    let Some(target) = world.find_id(&world.settings(navigator).target) else { return };
    let (start, end) = (world.center(object), world.center(target));
    let (path, color) = match world.is_playing() {
        true => (Navigator::route(world, navigator), theme::AMBER),
        false => match world.find_path(object, end) {
            Ok(Some(path)) => ([vec![start], path].concat(), theme::AMBER),
            _ => (vec![start, end], theme::RED),
        },
    };
    let points: Vec<_> = path.into_iter().map(|place| viewport.projection.screen(vector(place))).collect();
    dashes(painter, &points, color);
}
