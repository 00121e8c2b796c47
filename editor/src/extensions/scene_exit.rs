//! Where an exit leads.

use egui::Painter;
use ledge_engine::components::SceneExit;
use ledge_tools::session::Session;
use lucide_icons::Icon;

use super::{Extension, Inspected};
use crate::{
    theme,
    view::painting::{MAX_MARKS, dashes, tag},
    widgets::Form,
    workspace::Workspace,
};

pub const EXTENSION: Extension = Extension {
    comes_first: true,
    prepare_form: offer_spawns,
    scene_overlay,
    ..Extension::with_icon::<SceneExit>(Icon::DoorOpen)
};

/// The most objects that are offered as the place to arrive at.
const MAX_SPAWNS: usize = 2000;

fn offer_spawns(form: &mut Form, session: &Session, inspected: &Inspected) {
    let name = session.value(inspected.address, "scene");
    let Ok(scene) = session.content().scene(name.as_str().unwrap_or_default()) else { return };
    let mut spawns = vec![(String::new(), "The scene's start".into())];
    spawns
        .extend(scene.objects.values().take(MAX_SPAWNS).map(|object| (object.id.to_string(), object.name.to_string())));
    form.choices.push(("spawn".into(), spawns));
}

fn scene_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace) {
    let (world, projection) = (session.world(), &viewport.projection);
    for collider in world.colliders_in(projection.visible()).into_iter().take(MAX_MARKS) {
        let object = collider.owner(world);
        let Some(exit) = world.get::<SceneExit>(object).map(|exit| world.settings(exit)) else { continue };
        let rect = projection.screen_rect(collider.rect(world));
        if rect.size().max_elem() <= 8.0 || session.is_marked(&session.hidden, object) {
            continue;
        }
        let scene = if exit.scene.is_empty() { "nowhere" } else { &exit.scene };
        let spawn = world.content().scene(&exit.scene).ok().and_then(|scene| scene.objects.get(exit.spawn.as_str()));
        let at_spawn = spawn.map(|spawn| format!(", at {}", spawn.name)).unwrap_or_default();
        tag(painter, rect.left_bottom() + egui::vec2(-8.0, 14.0), &format!("to {scene}{at_spawn}"));
        if let Some(spawn) = world.find_id(&exit.spawn).filter(|_| exit.scene == world.scene_name()) {
            dashes(painter, &[rect.center(), projection.screen(world.position(spawn))], theme::AMBER);
        }
    }
}
