//! Turns the pointer's events into gestures. Events are taken one by one, so a click shorter than a frame counts.

use egui::{CursorIcon, Event, Key, Modifiers, Painter, PointerButton, Pos2, Response, Ui};
use glam::DVec2;
use ledge_tools::editing::prefabs;
use lucide_icons::Icon;

use super::{dropping, game_mouse, gizmos, links, paint, placing, select};
use crate::{commands, widgets, workspace::Workspace};

/// Where the pointer is, and what is held with it.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub screen: Pos2,
    pub world: DVec2,
    pub modifiers: Modifiers,
}

/// A drag that is going on, and the button that began it.
pub(super) struct Gesture {
    button: PointerButton,
    pub kind: GestureKind,
}

pub(super) enum GestureKind {
    Pan(Pos2),
    Select(select::Drag),
    Handle(Box<gizmos::Drag>),
    Link(links::LinkHandle),
    Paint(paint::Drag),
}

pub(super) fn current_gesture(workspace: &mut Workspace) -> &mut Option<Gesture> {
    workspace.states.get()
}

pub(super) fn handle(ui: &Ui, response: &Response, workspace: &mut Workspace) {
    let is_over = response.contains_pointer()
        && !egui::Popup::is_any_open(ui.ctx())
        && ui.ctx().dragged_id().is_none_or(|id| id == response.id);
    let (events, modifiers, position) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    for (index, event) in events.iter().enumerate() {
        let projection = workspace.viewport.projection;
        let pointer = |screen, modifiers| Pointer { screen, world: projection.world(screen), modifiers };
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if is_over && projection.rect.shrink(2.0).contains(pos) =>
            {
                if current_gesture(workspace).is_none() && game_mouse::press(workspace, button, pointer(pos, modifiers))
                {
                    continue;
                }
                press(ui, workspace, button, pointer(pos, modifiers));
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                game_mouse::release(workspace, button);
                release(workspace, Some(button), pointer(pos, modifiers))
            }
            Event::MouseWheel { unit, delta, modifiers, .. } if is_over => {
                game_mouse::turn_wheel(workspace, unit, delta.y, modifiers);
            }
            Event::PointerMoved(pos) => {
                // A stroke follows every turn of the pointer. For anything else only the last place counts.
                let is_stroke = matches!(current_gesture(workspace), Some(Gesture { kind: GestureKind::Paint(_), .. }));
                if is_stroke || !events[index + 1..].iter().any(|event| matches!(event, Event::PointerMoved(_))) {
                    drag(workspace, pointer(pos, modifiers));
                }
            }
            _ => {}
        }
    }
    let projection = workspace.viewport.projection;
    if let Some(screen) = position.filter(|_| !ui.input(|input| input.pointer.any_down())) {
        release(workspace, None, Pointer { screen, world: projection.world(screen), modifiers });
    }
    let hovered = position.filter(|_| is_over || current_gesture(workspace).is_some());
    workspace.viewport.cursor = hovered.map(|at| projection.world(at));
    if let Some(play) = &mut workspace.session.play {
        play.input.pointer(
            hovered
                .filter(|_| !workspace.viewport.is_free)
                .and_then(|at| projection.view.screen_from_target(projection.target(at))),
        );
    }
    if let Some(at) = hovered.filter(|_| !game_mouse::takes_wheel(workspace, modifiers)) {
        let mut eye = workspace.viewport.eye();
        if eye.zoom(ui, &projection, at) {
            workspace.viewport.look(eye);
        } else if let Some(kept) =
            workspace.viewport.eyes.get_mut(&workspace.viewport.scene).filter(|_| projection.view.shows_hidden)
        {
            *kept = eye;
        }
    }
    if let Some(at) = position.filter(|_| egui::DragAndDrop::has_any_payload(ui.ctx())) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Foreground, response.id));
        let pointer = Pointer { screen: at, world: projection.world(at), modifiers };
        dropping::handle(&painter.with_clip_rect(projection.rect), response, workspace, pointer);
    }
    if !workspace.tools.is_for_tiles()
        && !game_mouse::takes_key(workspace, "MouseRight", modifiers)
        && workspace.tools.placing.is_none()
        && !ui.data(|data| data.get_temp(response.id).unwrap_or(false))
    {
        response.context_menu(|ui| context_menu(ui, workspace));
    }
    // The click that puts a prefab down must not also open the menu.
    let swallows = workspace.tools.placing.is_some()
        || ui.input(|input| input.pointer.secondary_down())
            && ui.data(|data| data.get_temp(response.id).unwrap_or(false));
    ui.data_mut(|data| data.insert_temp(response.id, swallows));
}

fn press(ui: &Ui, workspace: &mut Workspace, button: PointerButton, pointer: Pointer) {
    if current_gesture(workspace).is_some() {
        return;
    }
    workspace.session.end_gesture();
    workspace.session.messages.notice = None;
    let Workspace { session, viewport, tools, .. } = workspace;
    let is_primary = button == PointerButton::Primary;
    let pans = button == PointerButton::Middle
        || is_primary && session.play.is_none() && ui.input(|input| input.key_down(Key::Space));
    let kind = if pans {
        Some(GestureKind::Pan(pointer.screen))
    } else if let Some(prefab) = tools.placing.clone() {
        tools.placing.take_if(|_| !is_primary);
        let at = placing::prefab_place(workspace, &prefab, pointer.world, pointer.modifiers.command);
        is_primary.then(|| prefabs::add_instance(&mut workspace.session, &prefab, at));
        None
    } else if tools.is_for_tiles() {
        paint::press(workspace, pointer, !is_primary).map(GestureKind::Paint)
    } else if is_primary {
        gizmos::press(workspace, pointer)
            .map(|drag| GestureKind::Handle(Box::new(drag)))
            .or_else(|| links::press(workspace, pointer).map(GestureKind::Link))
            .or_else(|| Some(GestureKind::Select(select::press(workspace, pointer))))
    } else {
        viewport.menu_at = tools.snapped(session, pointer.world, false);
        return select::press_for_menu(workspace, pointer);
    };
    *current_gesture(workspace) = kind.map(|kind| Gesture { button, kind });
}

fn drag(workspace: &mut Workspace, pointer: Pointer) {
    let Some(mut gesture) = current_gesture(workspace).take() else { return };
    match &mut gesture.kind {
        GestureKind::Pan(last) => {
            let mut eye = workspace.viewport.eye();
            eye.pan(&workspace.viewport.projection, std::mem::replace(last, pointer.screen), pointer.screen);
            workspace.viewport.look(eye);
        }
        GestureKind::Select(drag) => drag.update(workspace, pointer),
        GestureKind::Handle(drag) => drag.update(workspace, pointer),
        GestureKind::Paint(drag) => drag.update(workspace, pointer),
        GestureKind::Link(_) => {}
    }
    *current_gesture(workspace) = Some(gesture);
}

/// Ends the gesture of a button, or with `None` of any.
fn release(workspace: &mut Workspace, button: Option<PointerButton>, pointer: Pointer) {
    if current_gesture(workspace).as_ref().is_some_and(|gesture| button.is_none_or(|button| button == gesture.button)) {
        drag(workspace, pointer);
        match current_gesture(workspace).take().map(|gesture| gesture.kind) {
            Some(GestureKind::Select(drag)) => drag.end(workspace, pointer),
            Some(GestureKind::Link(handle)) => handle.drop_at(workspace, pointer),
            Some(GestureKind::Paint(drag)) => drag.end(workspace),
            _ => {}
        }
        workspace.session.end_gesture();
    }
}

fn context_menu(ui: &mut Ui, workspace: &mut Workspace) {
    let at = workspace.viewport.menu_at;
    ui.menu_button(widgets::with_icon(Icon::Plus, "Add here"), |ui| placing::add_menu(ui, workspace, at));
    if widgets::action(ui, Icon::CirclePlay, "Play from here").clicked() {
        workspace.session.start(Some(at));
        workspace.viewport.is_free = false;
    }
    ui.separator();
    workspace.menu_entries(ui, commands::FOR_SELECTION);
}

/// Draws what the gesture, or a click, would do.
pub(super) fn preview(ui: &Ui, painter: &Painter, workspace: &mut Workspace) {
    let modifiers = ui.input(|input| input.modifiers);
    let pointer = workspace.viewport.cursor.map(|world| Pointer {
        screen: workspace.viewport.projection.screen(world),
        world,
        modifiers,
    });
    let gesture = current_gesture(workspace).take();
    match (gesture.as_ref().map(|gesture| &gesture.kind), pointer) {
        (Some(GestureKind::Pan(_)), _) => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
        (Some(GestureKind::Select(drag)), Some(pointer)) => drag.draw(painter, &workspace.viewport.projection, pointer),
        (Some(GestureKind::Link(handle)), Some(pointer)) => handle.draw_drag(painter, workspace, pointer),
        (Some(GestureKind::Paint(drag)), _) => drag.draw(painter, workspace),
        (None, Some(pointer)) if workspace.tools.is_for_tiles() => paint::hover(painter, workspace, pointer),
        (None, Some(pointer)) => {
            if let Some(prefab) = workspace.tools.placing.clone() {
                let at = placing::prefab_place(workspace, &prefab, pointer.world, modifiers.command);
                let at = workspace.viewport.projection.screen(at);
                placing::paint_prefab(painter, workspace, &prefab, at);
            }
        }
        _ => {}
    }
    *current_gesture(workspace) = gesture;
    if !workspace.tools.is_for_tiles() && workspace.tools.placing.is_none() {
        gizmos::draw(painter, workspace, pointer);
        links::draw_handles(painter, workspace, pointer);
    }
}
