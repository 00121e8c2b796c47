//! What becomes of files, and parts of images, that are dropped in the level.

use egui::{Painter, Response};
use glam::DVec2;
use ledge_engine::{
    Component,
    components::{AudioSource, Script},
    log::Level,
    schema::Link,
};
use ledge_tools::{
    editing::{components, prefabs, sheets, sprites},
    session::{fields, scene_of},
    usage::kind_of,
};
use serde_json::json;

use super::{placing, pointer::Pointer, select};
use crate::{
    dialogs::{PlaceFrames, PlacePart, use_tileset},
    view::Tool,
    widgets::{DraggedFile, DraggedRegion},
    workspace::Workspace,
};

/// Shows where what is dragged over the level would go, and puts it there when it is let go.
pub(super) fn handle(painter: &Painter, response: &Response, workspace: &mut Workspace, pointer: Pointer) {
    if let Some(DraggedRegion { image, region }) = response.dnd_hover_payload().as_deref() {
        let at = placing::sprite_place(workspace, image, Some(*region), pointer.world, pointer.modifiers.command);
        placing::paint_sprite(painter, workspace, image, Some(*region), at);
        if response.dnd_release_payload::<DraggedRegion>().is_some() {
            sprites::add_sprite(&mut workspace.session, image, Some(*region), at);
            workspace.tools.take(Tool::Select);
        }
    } else if let Some(dragged) = response.dnd_hover_payload::<DraggedFile>() {
        let (path, opposite) = (&dragged.path, pointer.modifiers.command);
        let at = match kind_of(path) {
            Some(Link::Image) => placing::sprite_place(workspace, path, None, pointer.world, opposite),
            _ => placing::prefab_place(workspace, path, pointer.world, opposite),
        };
        match kind_of(path) {
            Some(Link::Prefab) => {
                let at = workspace.viewport.projection().screen(at);
                placing::paint_prefab(painter, workspace, path, at);
            }
            Some(Link::Image) if !sheets::is_sheet(workspace.session.content(), path) => {
                placing::paint_sprite(painter, workspace, path, None, at);
            }
            _ => {}
        }
        if response.dnd_release_payload::<DraggedFile>().is_some() {
            drop_files(workspace, &dragged, pointer, at);
        }
    }
}

fn drop_files(workspace: &mut Workspace, DraggedFile { path, selection }: &DraggedFile, pointer: Pointer, at: DVec2) {
    let picked = select::pick(workspace, pointer);
    let kind = kind_of(path);
    let alike: Vec<_> = selection.iter().filter(|other| kind_of(other) == kind).cloned().collect();
    let session = &mut workspace.session;
    match (kind, picked) {
        (Some(Link::Prefab), _) => prefabs::add_instance(session, path, at),
        (Some(Link::Scene), _) => session.open_scene(scene_of(path).unwrap_or(path)),
        (Some(Link::Tileset), _) => use_tileset(workspace, path),
        (Some(Link::Image), object) if sprites::are_numbered_frames(&alike) => {
            workspace.open(PlaceFrames { paths: alike, at, object });
        }
        (Some(Link::Image), _) if alike.len() > 1 => sprites::add_row_of_sprites(session, &alike, at),
        (Some(Link::Image), _) if sheets::is_sheet(session.content(), path) => {
            workspace.open(PlacePart { path: path.clone(), at });
        }
        (Some(Link::Image), _) => sprites::add_sprite(session, path, None, at),
        (Some(Link::Script), Some(id)) => {
            session.select(&id);
            components::add_component(session, Script::NAME, &fields(json!({ "script": path })));
        }
        (Some(Link::Sound), Some(id)) => {
            session.select(&id);
            components::add_component(session, AudioSource::NAME, &fields(json!({ "sound": path })));
        }
        _ => session.messages.say(Level::Info, "Drop a script or a sound on an object, and a font on a Text's field."),
    }
    // What comes after placing something is moving it, and not painting over it.
    if matches!(kind, Some(Link::Image | Link::Prefab)) {
        workspace.tools.take(Tool::Select);
    }
}
