//! The Level panel: the scene as the real engine and renderer draw it, and the tools that work in it.

mod bar;
mod colliders;
mod dropping;
mod findings;
mod game_mouse;
mod gizmos;
mod links;
mod marking;
mod overlays;
mod paint;
mod pins;
mod placing;
mod players;
mod pointer;
mod reach;
mod select;
mod slack;
mod timeline;
mod track;
mod trails;
mod verdict;
mod window_shapes;

pub(crate) use placing::{add_menu, prefab_picture};

use egui::{EventFilter, Painter, Sense, Ui};
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::{Menu, Particles, Tilemap},
    math::{Rect, point},
};
use ledge_tools::{editing::tiles, session::Session};

use crate::{
    theme,
    view::{Canvas, Projection, painting::paint_canvas},
    widgets,
    workspace::Workspace,
};

/// The most selected objects whose particles are shown moving.
const MAX_PREVIEWED: usize = 64;

pub(crate) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    bar::show(ui, workspace);
    if let Some(fault) = &workspace.session.fault {
        ui.colored_label(ui.visuals().error_fg_color, fault.to_string());
        return widgets::hint(
            ui,
            "This scene cannot be shown. Correct its file in a text editor, and it reloads by itself.",
        );
    }
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { top: 5, ..Default::default() });
    let bottom = egui::Panel::bottom("timeline").frame(frame).show_separator_line(false).resizable(false);
    bottom.exact_size(27.0).show(ui, |ui| timeline::show(ui, workspace));
    let (rect, _) = ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::hover());
    let response = widgets::as_button(ui.interact(rect, widgets::viewport_id(), Sense::click_and_drag()), "Viewport");
    if response.is_pointer_button_down_on()
        || ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx())
    {
        response.request_focus();
    }
    let filter = EventFilter {
        tab: workspace.session.play.is_some(),
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: true,
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(widgets::viewport_id(), filter));
    // Pointer events use the last frame's projection. It is updated afterwards, so that a pan shows at once.
    if workspace.viewport.projection.rect == egui::Rect::ZERO
        || workspace.viewport.scene != (workspace.session.scene_name().into(), workspace.session.play.is_some())
    {
        *pointer::current_gesture(workspace) = None;
        workspace.viewport.aim(ui, rect, &workspace.session, false);
    }
    pointer::handle(ui, &response, workspace);
    let is_dragging = pointer::current_gesture(workspace).is_some();
    workspace.viewport.aim(ui, rect, &workspace.session, is_dragging);
    let painter = ui.painter_at(rect);
    draw_scene(&painter, workspace);
    reach::draw(&painter, workspace);
    players::draw_paths(&painter, workspace);
    trails::draw(&painter, workspace);
    window_shapes::draw(&painter, workspace);
    links::draw_links(&painter, workspace);
    overlays::draw(&painter, workspace);
    slack::draw(&painter, workspace);
    players::draw_pins(ui, &painter, workspace);
    findings::draw_pins(ui, &painter, workspace);
    verdict::draw_pins(ui, &painter, workspace);
    pointer::preview(ui, &painter, workspace);
    if let Some(play) = &workspace.session.play {
        painter.rect_stroke(
            rect,
            0.0,
            (2.0, if play.paused { theme::AMBER } else { theme::GREEN }),
            egui::StrokeKind::Inside,
        );
    }
}

fn draw_scene(painter: &Painter, workspace: &mut Workspace) {
    let Workspace { session, viewport, tools, .. } = workspace;
    let painted = tools
        .layer(session)
        .and_then(|address| tiles::layer(session, &address))
        .map(|layer| layer.object)
        .filter(|_| tools.dims_others);
    viewport.list.particle_preview = previewed_particles(painter.ctx(), session);
    viewport.list.device = session.play.as_ref().map(|play| play.input.device).unwrap_or_default();
    session.timed("Culling and sorting", |session| viewport.list.build(session.world(), viewport.projection.view));
    let world = session.world();
    let dims_hud = is_hud_faint(session, &viewport.projection);
    if painted.is_some() || !session.hidden.is_empty() || dims_hud {
        viewport.list.fade(|object| match painted {
            _ if session.is_marked(&session.hidden, object) => 0.0,
            Some(layer) if layer != object && world.get::<Tilemap>(object).is_some() => 0.25,
            _ if dims_hud && world.is_on_screen(object) => 0.3,
            _ => 1.0,
        });
    }
    if let Some(origin) = world.scene().settings.world_position.filter(|_| viewport.projection.view.shows_hidden) {
        let seen = viewport.projection.visible().moved(point(origin.into()));
        let is_near = |name: &str, room: Rect| name != world.scene_name() && room.overlaps(seen);
        for (neighbour, corner) in viewport.rooms.placed(session.content(), is_near) {
            viewport.list.add_faint(neighbour, corner - DVec2::from(origin), |_| 0.3);
        }
    }
    trails::add_poses(painter.ctx(), session, viewport);
    session.timed("Sending to the GPU", |_| {
        paint_canvas(painter, &viewport.projection, viewport.canvas.as_mut(), &viewport.list)
    });
    for problem in viewport.canvas.iter_mut().flat_map(Canvas::take_problems) {
        session.messages.log.push(problem.message(), session.messages.now_secs);
    }
}

/// A HUD lies over the level, and is faint until something that is fixed to the screen is selected.
fn is_hud_faint(session: &Session, projection: &Projection) -> bool {
    let world = session.world();
    let is_hud = |object| world.is_on_screen(object) || world.get::<Menu>(object).is_some();
    projection.view.shows_hidden
        && !world.scene().settings.is_screen
        && !session.shows_prefab()
        && !session.selected().take(MAX_PREVIEWED).any(is_hud)
}

/// The selected emitters, which run while the game does not. The rest hold still, so that an idle editor is idle.
fn previewed_particles(ctx: &egui::Context, session: &Session) -> Vec<(Obj, f64)> {
    let world = session.world();
    let family = session.selected().take(MAX_PREVIEWED).flat_map(|object| world.family(object));
    let emitters = family.filter(|object| session.play.is_none() && world.enabled::<Particles>(*object).is_some());
    let previewed: Vec<_> = emitters.take(MAX_PREVIEWED).map(|object| (object, session.messages.now_secs)).collect();
    if !previewed.is_empty() {
        ctx.request_repaint();
    }
    previewed
}
