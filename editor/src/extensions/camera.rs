//! The line from a camera to what it follows.

use egui::Painter;
use ledge_engine::components::Camera;
use lucide_icons::Icon;

use super::Extension;
use crate::{theme, view::painting::dashes, workspace::Workspace};

pub const EXTENSION: Extension = Extension { scene_overlay, ..Extension::with_icon::<Camera>(Icon::Video) };

fn scene_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace) {
    let world = session.world();
    for camera in world.running::<Camera>() {
        let settings = world.settings(camera);
        let targets = settings.targets.iter().chain([&settings.target]).filter_map(|id| world.find_id(id));
        for target in targets.filter(|_| session.is_selectable(world.owner(camera))) {
            let ends = [world.owner(camera), target].map(|end| viewport.projection.screen(world.position(end)));
            dashes(painter, &ends, theme::AMBER.gamma_multiply(0.6));
        }
    }
}
