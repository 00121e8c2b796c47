//! The view of the scene, which runs the real engine and renderer, and the tools that work in it.

mod bar;
mod camera;
mod canvas;
mod colliders;
mod handles;
mod overlays;
mod paint;
mod pointer;
mod reach;
mod select;
mod tools;
mod trails;

pub use camera::{Eye, Lens};
pub use tools::{Handles, Tool, Tools};

pub(crate) use canvas::Canvas;
pub(crate) use select::world_box;

use std::collections::BTreeMap;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, EventFilter, Id, Painter, Sense, Ui};
use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{Particles, Tilemap},
    draw::{DrawList, View},
    math::{PIXEL, Point, Rect, point, vector},
};
use ledge_tools::session::Session;

use crate::{Workspace, app::theme, widgets};

/// The most selected objects whose particles are shown moving.
const MOST_PREVIEWED: usize = 64;

/// The viewport's widget, which has the keyboard whenever no text field does.
pub(crate) fn id() -> Id {
    Id::unique("viewport")
}

/// The view of the scene.
pub struct Viewport {
    /// Whether the grid is drawn.
    pub shows_grid: bool,
    /// Whether a running game is seen from a free camera, and not as its player sees it.
    pub is_free: bool,
    /// Whether colliders are outlined.
    pub(crate) shows_colliders: bool,
    /// Where each scene was last looked at from.
    eyes: BTreeMap<(String, bool), Eye>,
    /// The scene that is shown, and whether it is playing.
    scene: (String, bool),
    lens: Lens,
    list: DrawList,
    pub(crate) canvas: Option<Canvas>,
    cursor: Option<DVec2>,
    gesture: Option<pointer::Gesture>,
    /// Where the context menu was opened.
    menu_at: DVec2,
    /// The trails of the player and the selected object, while the game is paused.
    pub ghosts: Vec<ledge_tools::time::Ghost>,
    arcs: reach::Arcs,
}

impl Viewport {
    pub(crate) fn new(state: Option<RenderState>) -> Self {
        let (eyes, scene, lens, list, cursor, gesture, menu_at) = Default::default();
        let canvas = state.map(Canvas::new);
        Self {
            shows_grid: true,
            is_free: false,
            shows_colliders: false,
            eyes,
            scene,
            lens,
            list,
            canvas,
            cursor,
            gesture,
            menu_at,
            ghosts: Vec::new(),
            arcs: reach::Arcs::default(),
        }
    }

    /// How the last frame showed the world.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// How many sprites, letters and particles the last frame drew.
    pub(crate) fn quad_count(&self) -> usize {
        self.list.quads().len()
    }

    /// Pixels of the screen to a pixel of the world.
    pub fn zoom(&self) -> f64 {
        self.lens.view.scale
    }

    /// The world point under the pointer, while that is over the viewport.
    pub fn cursor(&self) -> Option<DVec2> {
        self.cursor
    }

    /// The world point in the middle of the view.
    pub fn middle(&self) -> DVec2 {
        self.lens.world(self.lens.rect.center())
    }

    /// The world point under the pointer, or else in the middle of the view.
    pub fn cursor_or_middle(&self) -> DVec2 {
        self.cursor.unwrap_or_else(|| self.middle())
    }

    /// Frees the camera where it is, or gives it back to the game.
    pub fn set_free(&mut self, is_free: bool) {
        if is_free && !self.is_free {
            self.eyes.insert(self.scene.clone(), Eye::like(&self.lens));
        }
        self.is_free = is_free;
    }

    /// Looks from somewhere else, also during play.
    pub fn look(&mut self, eye: Eye) {
        self.is_free = true;
        self.eyes.insert(self.scene.clone(), eye);
    }

    /// Sets the zoom, about the middle of the view.
    pub fn zoom_to(&mut self, scale: f64) {
        let mut eye = Eye::like(&self.lens);
        eye.scale = scale;
        self.look(eye);
    }

    /// Shows all of the selection, or else of the scene.
    pub fn frame(&mut self, session: &Session) {
        let world = session.world();
        let selected = session
            .selected()
            .flat_map(|object| world.family(object))
            .map(|object| world_box(world, object))
            .reduce(Rect::union);
        let everything = || {
            world
                .scene()
                .bounds()
                .or_else(|| world.objects().map(|object| world_box(world, object)).reduce(Rect::union))
        };
        self.look(Eye::framing(
            selected.or_else(everything).unwrap_or_else(|| game_view(world)),
            self.lens.size() * 9 / 10,
        ));
    }

    fn eye(&self) -> Eye {
        self.eyes
            .get(&self.scene)
            .copied()
            .filter(|_| self.lens.view.shows_hidden)
            .unwrap_or_else(|| Eye::like(&self.lens))
    }

    fn aim(&mut self, ui: &Ui, rect: egui::Rect, session: &Session) {
        let (world, blend) = (session.world(), session.play.as_ref().map_or(1.0, |play| play.blend()));
        self.scene = (world.scene_name().into(), session.play.is_some());
        if self.gesture.is_some() && self.scene.1 && !self.is_free {
            // A camera that went on moving would bend a straight stroke.
            self.lens.view.blend = blend;
            return;
        }
        self.lens = Lens::new(ui, rect, |size| match session.play.is_some() && !self.is_free {
            true => View::filling(world, size, blend),
            false => {
                let whole = || world.objects().map(|object| world_box(world, object)).reduce(Rect::union);
                let first = match session.shows_prefab().then(whole).flatten() {
                    Some(prefab) => Eye::framing(
                        prefab.swept(Point::splat(8 * PIXEL)).swept(Point::splat(-8 * PIXEL)),
                        size * 2 / 3,
                    ),
                    None => Eye::framing(game_view(world), size * 5 / 4),
                };
                // The first frames of a window may have no size to go by.
                let eye =
                    if size.min_element() > 64 { *self.eyes.entry(self.scene.clone()).or_insert(first) } else { first };
                let mut view = eye.view(size, blend);
                view.shows_hidden = true;
                view
            }
        });
    }
}

/// The part of the world that the game's camera shows.
fn game_view(world: &World) -> Rect {
    let sight = world.sight(1.0);
    Rect::new(point(sight.top_left), point(world.content().project.view_size().as_dvec2() / sight.zoom))
}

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
    let timeline = egui::Panel::bottom("timeline").frame(frame).show_separator_line(false).resizable(false);
    timeline.exact_size(27.0).show(ui, |ui| crate::panels::time::timeline(ui, workspace));
    let (rect, _) = ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::hover());
    let response = widgets::as_button(ui.interact(rect, id(), Sense::click_and_drag()), "Viewport");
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
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), filter));
    // Aimed twice: the pointer means what the last frame showed, and this frame shows what the pointer did.
    if workspace.viewport.lens.rect == egui::Rect::ZERO
        || workspace.viewport.scene != (workspace.session.scene_name().into(), workspace.session.play.is_some())
    {
        workspace.viewport.gesture = None;
        workspace.viewport.aim(ui, rect, &workspace.session);
    }
    pointer::handle(ui, &response, workspace);
    workspace.viewport.aim(ui, rect, &workspace.session);
    let painter = ui.painter_at(rect);
    draw_scene(&painter, workspace);
    reach::draw(&painter, workspace);
    trails::draw(&painter, workspace);
    overlays::draw(&painter, workspace);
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
    let Workspace { session, viewport, tools, panels, .. } = workspace;
    let painted = tools
        .layer(session)
        .and_then(|address| session.layer(&address))
        .map(|layer| layer.object)
        .filter(|_| tools.dims_others);
    viewport.list.particle_preview = previewed_particles(painter.ctx(), session);
    session.timed("Culling and sorting", |session| viewport.list.build(session.world(), viewport.lens.view));
    let world = session.world();
    // A HUD lies over the level, and is faint until it is worked on.
    let dims_hud = viewport.lens.view.shows_hidden
        && !world.scene().settings.is_screen
        && !session.shows_prefab()
        && !edits_hud(session);
    if painted.is_some() || !session.hidden.is_empty() || dims_hud {
        viewport.list.fade(|object| match painted {
            _ if session.is_marked(&session.hidden, object) => 0.0,
            Some(layer) if layer != object && world.get::<Tilemap>(object).is_some() => 0.25,
            _ if dims_hud && world.is_on_screen(object) => 0.3,
            _ => 1.0,
        });
    }
    if let Some(origin) = world.scene().settings.world_position.filter(|_| viewport.lens.view.shows_hidden) {
        let seen = viewport.lens.visible().moved(point(origin.into()));
        let is_near = |name: &str, room: Rect| name != world.scene_name() && room.overlaps(seen);
        for (neighbour, corner) in panels.rooms.placed(session.content(), is_near) {
            viewport.list.add_faint(neighbour, corner - DVec2::from(origin), |_| 0.3);
        }
    }
    trails::add_poses(painter.ctx(), session, viewport, !panels.time.hides_trails);
    session.timed("Sending to the GPU", |_| {
        paint_canvas(painter, &viewport.lens, viewport.canvas.as_mut(), &viewport.list)
    });
    for problem in viewport.canvas.iter_mut().flat_map(Canvas::take_problems) {
        session.log.push(problem.message(), session.now_secs);
    }
}

/// Whether something that is fixed to the screen is selected.
fn edits_hud(session: &Session) -> bool {
    session.selected().take(MOST_PREVIEWED).any(|object| session.world().is_on_screen(object))
}

/// The selected emitters, which run while the game does not. The rest hold still, so that an idle editor is idle.
fn previewed_particles(ctx: &egui::Context, session: &Session) -> Vec<(Obj, f64)> {
    let world = session.world();
    let family = session.selected().take(MOST_PREVIEWED).flat_map(|object| world.family(object));
    let emitters = family.filter(|object| session.play.is_none() && world.enabled::<Particles>(*object).is_some());
    let previewed: Vec<_> = emitters.take(MOST_PREVIEWED).map(|object| (object, session.now_secs)).collect();
    if !previewed.is_empty() {
        ctx.request_repaint();
    }
    previewed
}

/// Draws a list over a lens's part of the screen.
pub(crate) fn paint_canvas(painter: &Painter, lens: &Lens, canvas: Option<&mut Canvas>, list: &DrawList) {
    match canvas.and_then(|canvas| canvas.draw(list, lens.size())) {
        Some(texture) => painter.image(
            texture,
            lens.rect,
            egui::Rect::from_min_max([0.0, 0.0].into(), [1.0, 1.0].into()),
            Color32::WHITE,
        ),
        None => painter.rect_filled(lens.rect, 0.0, Color32::BLACK),
    };
}

/// The corners of a box in pixels, clockwise from the top-left.
fn corners(rect: Rect) -> [DVec2; 4] {
    let (min, max) = (vector(rect.min), vector(rect.max));
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}
