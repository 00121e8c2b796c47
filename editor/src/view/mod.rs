//! How the scene is looked at, and the tool in hand. This is state only: `viewport` shows it and handles the pointer.

mod camera;
mod canvas;
pub(crate) mod painting;
pub(crate) mod rooms;
mod tools;
mod window_shape;

pub use camera::{FreeCamera, Projection};
pub use canvas::Canvas;
pub use tools::{Handles, Tool, Tools};
pub use window_shape::WindowShape;

use std::collections::BTreeMap;

use eframe::egui_wgpu::RenderState;
use egui::Ui;
use glam::DVec2;
use ledge_engine::{
    Obj, World,
    components::{SpriteRenderer, Tilemap},
    draw::{DrawList, View},
    game::{interface, physics::Collider},
    math::{PIXEL, Point, Rect, point},
};
use ledge_tools::session::Session;

/// The view of the scene.
#[derive(Default)]
pub struct Viewport {
    /// Whether the grid is drawn.
    pub shows_grid: bool,
    /// Whether a running game is seen from a free camera, and not as its player sees it.
    pub is_free: bool,
    /// Whether ghosts and the last run's route are drawn.
    pub shows_trails: bool,
    /// Whether the jumps from the ground under the pointer are drawn.
    pub shows_arcs: bool,
    /// The player's window that is previewed, if not the game's own.
    pub window_shape: Option<WindowShape>,
    /// Whether colliders are outlined.
    pub(crate) shows_colliders: bool,
    /// Where each scene was last looked at from.
    pub(crate) eyes: BTreeMap<(String, bool), FreeCamera>,
    /// The scene that is shown, and whether it is playing.
    pub(crate) scene: (String, bool),
    pub(crate) projection: Projection,
    pub(crate) list: DrawList,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) cursor: Option<DVec2>,
    /// Where the context menu was opened.
    pub(crate) menu_at: DVec2,
    /// The trails of the player and the selected object, while the game is paused.
    pub ghosts: Vec<ledge_tools::time::Ghost>,
    pub(crate) rooms: rooms::Rooms,
}

impl Viewport {
    pub(crate) fn new(state: Option<RenderState>) -> Self {
        Self { shows_grid: true, shows_trails: true, canvas: state.map(Canvas::new), ..Self::default() }
    }

    /// How the last frame showed the world.
    pub fn projection(&self) -> &Projection {
        &self.projection
    }

    /// How many sprites, letters and particles the last frame drew.
    pub(crate) fn quad_count(&self) -> usize {
        self.list.quads().len()
    }

    /// Pixels of the screen to a pixel of the world.
    pub fn zoom(&self) -> f64 {
        self.projection.view.scale
    }

    /// The world point under the pointer, while that is over the viewport.
    pub fn cursor(&self) -> Option<DVec2> {
        self.cursor
    }

    /// The world point in the middle of the view.
    pub fn middle(&self) -> DVec2 {
        self.projection.world(self.projection.rect.center())
    }

    /// The world point under the pointer, or else in the middle of the view.
    pub fn cursor_or_middle(&self) -> DVec2 {
        self.cursor.unwrap_or_else(|| self.middle())
    }

    /// Frees the camera where it is, or gives it back to the game.
    pub fn set_free(&mut self, is_free: bool) {
        if is_free && !self.is_free {
            self.eyes.insert(self.scene.clone(), FreeCamera::like(&self.projection));
        }
        self.is_free = is_free;
    }

    /// Looks from somewhere else, also during play.
    pub fn look(&mut self, eye: FreeCamera) {
        self.is_free = true;
        self.eyes.insert(self.scene.clone(), eye);
    }

    /// Sets the zoom, about the middle of the view.
    pub fn zoom_to(&mut self, scale: f64) {
        let mut eye = FreeCamera::like(&self.projection);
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
        let shown = selected.or_else(everything).unwrap_or_else(|| game_view(world));
        self.look_in(session, FreeCamera::framing(shown, self.projection.size() * 9 / 10));
    }

    /// Puts a point in the middle of the view, at 100% or closer.
    pub(crate) fn center_on(&mut self, session: &Session, at: DVec2) {
        let mut eye = FreeCamera::like(&self.projection);
        (eye.middle, eye.scale) = (at, eye.scale.max(1.0));
        self.look_in(session, eye);
    }

    /// [`Self::look`] in the session's scene, which may have been opened since the last frame.
    fn look_in(&mut self, session: &Session, eye: FreeCamera) {
        self.is_free = true;
        self.eyes.insert((session.scene_name().into(), session.play.is_some()), eye);
    }

    pub(crate) fn eye(&self) -> FreeCamera {
        self.eyes
            .get(&self.scene)
            .copied()
            .filter(|_| self.projection.view.shows_hidden)
            .unwrap_or_else(|| FreeCamera::like(&self.projection))
    }

    /// Works out how this frame shows the world in a rectangle of the screen.
    pub(crate) fn aim(&mut self, ui: &Ui, rect: egui::Rect, session: &Session, is_dragging: bool) {
        let (world, blend) = (session.world(), session.play.as_ref().map_or(1.0, |play| play.blend()));
        self.scene = (world.scene_name().into(), session.play.is_some());
        if is_dragging && self.scene.1 && !self.is_free {
            // A camera that went on moving would bend a straight stroke.
            self.projection.view.blend = blend;
            return;
        }
        self.projection = Projection::new(ui, rect, |size| match session.play.is_some() && !self.is_free {
            true if let Some(shape) = self.window_shape => shape.view(world, size, blend),
            true => View::filling(world, size, blend),
            false => {
                let whole = || world.objects().map(|object| world_box(world, object)).reduce(Rect::union);
                let first = match session.shows_prefab().then(whole).flatten() {
                    Some(prefab) => FreeCamera::framing(
                        prefab.swept(Point::splat(8 * PIXEL)).swept(Point::splat(-8 * PIXEL)),
                        size * 2 / 3,
                    ),
                    None => FreeCamera::framing(game_view(world), size * 5 / 4),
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
pub(crate) fn game_view(world: &World) -> Rect {
    let sight = world.camera_view(1.0);
    Rect::new(point(sight.top_left), point(world.content().project.view_size().as_dvec2() / sight.zoom))
}

/// The box around an object's own sprite, colliders and tiles, or else its position.
pub(crate) fn world_box(world: &World, object: Obj) -> Rect {
    let frame = world.frame(object);
    let sprite = SpriteRenderer::shown(world, object)
        .into_iter()
        .flat_map(|(_, corner, size)| [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|share| corner + size * share));
    let sprite = sprite.map(|corner| Rect::new(frame.position + point(frame.offset(corner)), Point::ZERO));
    let colliders = Collider::all_on(world, object).map(|collider| collider.rect(world));
    let tiles = world.all_on(object).map(|map| Tilemap::layer(world, map)).map(|layer| layer.rect(layer.grid.bounds()));
    sprite
        .chain(colliders)
        .chain(tiles)
        .chain(interface::box_of(world, object))
        .reduce(Rect::union)
        .unwrap_or(Rect::new(frame.position, Point::ZERO))
}
