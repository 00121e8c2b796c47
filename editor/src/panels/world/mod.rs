//! Scenes side by side. The player walks between those whose edges meet.

mod colouring;

pub(super) use colouring::{abilities_of, show_abilities};

use std::{collections::BTreeMap, sync::Arc};

use egui::{Align2, Color32, FontId, PointerButton, Sense, StrokeKind, Ui};
use glam::DVec2;
use ledge_engine::{
    Color, Content, World,
    content::SceneTemplate,
    draw::DrawList,
    math::{Point, Rect, point, vector},
    project::{Address, Edit, scene_path},
};
use ledge_tools::session::written;
use lucide_icons::Icon;

use self::colouring::Tint;
use super::Panel;
use crate::{
    theme,
    view::{
        Canvas, FreeCamera, Projection,
        painting::paint_canvas,
        rooms::{own_box, places},
    },
    widgets,
    workspace::Workspace,
};

#[derive(Default)]
struct State {
    eye: Option<FreeCamera>,
    list: DrawList,
    canvas: Option<Canvas>,
    /// The scene under the last press, and its origin from the pointer.
    held: Option<(String, DVec2)>,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let content = workspace.session.content().clone();
    let extent = places(&content).map(|(.., room)| room).reduce(Rect::union);
    ui.horizontal_wrapped(|ui| {
        if widgets::icon_button(ui, Icon::Scan, "Frame the world").clicked() {
            workspace.states.get::<State>().eye = None;
        }
        for (name, scene) in content
            .scene_names()
            .filter_map(|name| Some((name, content.scene(name).ok()?)))
            .filter(|(_, scene)| scene.settings.world_position.is_none())
        {
            if widgets::action(ui, Icon::Plus, &format!("Place {name}")).clicked() {
                let beside = places(&content).map(|(.., room)| room).max_by_key(|room| room.max.x);
                let own = own_box(&content, scene);
                place(
                    workspace,
                    name,
                    Some(beside.map_or(DVec2::ZERO, |room| {
                        vector(Point::new(room.max.x - own.min.x, room.max.y - own.max.y))
                    })),
                );
                workspace.states.get::<State>().eye = None;
                ui.ctx().request_repaint();
            }
        }
    });
    let overlapping = places(&content).find_map(|(name, _, room)| {
        Some((name, places(&content).find(|(other, _, theirs)| *other != name && theirs.overlaps(room))?.0))
    });
    match overlapping {
        Some((one, other)) => ui.colored_label(
            ui.visuals().error_fg_color,
            format!("{one} and {other} overlap. Drag them until their edges meet, or give them bounds."),
        ),
        None => ui.weak("Drag a scene to move it, and double-click to open it."),
    };
    let Some(extent) = extent.filter(|_| Arc::ptr_eq(&content, workspace.session.content())) else {
        return widgets::hint(ui, "Place scenes side by side, and the player walks from one into the next.");
    };
    let tints = colouring::show(ui, workspace);
    let (rect, response) = ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::click_and_drag());
    let response = widgets::as_button(response, "World map");
    // Screen readers and tests cannot see what is painted.
    let lines = || tints.iter().map(|(room, tint)| format!("{room}: {}\n", tint.text)).collect::<String>();
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(lines()));
    let state = workspace.states.get::<State>();
    let projection = Projection::new(ui, rect, |size| {
        state.eye.get_or_insert_with(|| FreeCamera::framing(extent, size * 9 / 10)).view(size, 1.0)
    });
    draw(&ui.painter_at(rect), workspace, &projection, &tints);
    interact(ui, &response, workspace, &projection);
}

fn place(workspace: &mut Workspace, name: &str, origin: Option<DVec2>) {
    workspace.session.edit(
        "Place a scene",
        [Edit::Set(Address::file(&scene_path(name)), "world_position".into(), origin.map(written))],
    );
}

fn draw(painter: &egui::Painter, workspace: &mut Workspace, projection: &Projection, tints: &BTreeMap<String, Tint>) {
    let Workspace { session, states, viewport, .. } = workspace;
    let (content, state) = (session.content(), states.get::<State>());
    let mut blank = Content::empty(content.registry.clone());
    blank.project.background = Color::rgb(0x2a2f3a);
    blank.register_scene("", SceneTemplate::default());
    World::preview(Arc::new(blank), "").into_iter().for_each(|blank| state.list.build(&blank, projection.view));
    for (room, origin) in viewport.rooms.placed(content, |_, room| room.overlaps(projection.visible())) {
        let bounds = own_box(content, room.scene());
        state.list.add_clipped(room, origin, bounds, |object| f64::from(!room.is_player(object)));
    }
    state.canvas = state.canvas.take().or_else(|| viewport.canvas.as_ref().map(Canvas::sibling));
    paint_canvas(painter, projection, state.canvas.as_mut(), &state.list);
    for (name, _, room) in places(content) {
        let overlaps = places(content).any(|(other, _, theirs)| other != name && theirs.overlaps(room));
        let color = if overlaps {
            theme::RED
        } else if name == session.scene_name() {
            theme::ACCENT
        } else {
            Color32::GRAY
        };
        let rect = projection.screen_rect(room);
        let painter = painter.with_clip_rect(rect.intersect(painter.clip_rect()));
        if let Some(tint) = tints.get(name) {
            tint.paint(&painter, rect);
        }
        painter.rect_stroke(rect, 0.0, (1.5, color), StrokeKind::Inside);
        for (offset, ink) in [(5.0, Color32::BLACK), (4.0, Color32::WHITE)] {
            painter.text(rect.min + egui::Vec2::splat(offset), Align2::LEFT_TOP, name, FontId::proportional(12.0), ink);
        }
    }
}

fn interact(ui: &Ui, response: &egui::Response, workspace: &mut Workspace, projection: &Projection) {
    let (content, state) = (workspace.session.content().clone(), workspace.states.get::<State>());
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    if let Some(at) = pointer.filter(|_| ui.input(|input| input.pointer.any_pressed())) {
        let at = projection.world(ui.input(|input| input.pointer.press_origin()).unwrap_or(at));
        state.held = places(&content)
            .filter(|(.., room)| room.contains(point(at)))
            .last()
            .map(|(name, origin, _)| (name.into(), origin - at));
    }
    let moves = state.held.clone().filter(|_| response.dragged_by(PointerButton::Primary));
    if let Some((at, eye)) = pointer.zip(state.eye.as_mut()) {
        eye.zoom(ui, projection, at).then(|| ui.ctx().request_repaint());
        moves.is_none().then(|| eye.pan(projection, at - response.drag_delta(), at));
    }
    if let Some(((name, grab), at)) = moves.zip(pointer) {
        let tile = workspace.session.tile_side();
        place(workspace, &name, Some(((projection.world(at) + grab) / tile).round() * tile));
    }
    let Some((name, _)) = workspace.states.get::<State>().held.clone() else { return };
    if response.double_clicked() {
        workspace.session.open_scene(&name);
        Panel::Scene.reveal(workspace);
    }
    response.context_menu(|ui| {
        if widgets::action(ui, Icon::X, &format!("Take {name} out of the world")).clicked() {
            place(workspace, &name, None);
        }
    });
}
