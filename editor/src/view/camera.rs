//! Panning and zooming, and the mapping between the world and the screen.

use egui::{Event, MouseWheelUnit, Pos2, Ui, emath::GuiRounding};
use glam::{DVec2, UVec2};
use ledge_engine::{
    draw::View,
    math::{LIMIT, Rect, vector},
};

/// The scales that the wheel steps through. From 2 up they are whole, so that texels are equal.
const SCALES: [f64; 22] = [
    1. / 256.,
    1. / 128.,
    1. / 64.,
    1. / 32.,
    1. / 16.,
    0.09,
    0.125,
    0.18,
    0.25,
    0.35,
    0.5,
    0.75,
    1.,
    1.5,
    2.,
    3.,
    4.,
    6.,
    8.,
    12.,
    16.,
    32.,
];

/// How a part of the screen shows the world.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The part of the screen.
    pub rect: egui::Rect,
    /// What is drawn there.
    pub view: View,
    pixels_per_point: f64,
}

impl Default for Projection {
    fn default() -> Self {
        Self { rect: egui::Rect::ZERO, view: View::free(DVec2::ZERO, 1.0, UVec2::ZERO, 1.0), pixels_per_point: 1.0 }
    }
}

impl Projection {
    /// A projection over the whole pixels of a rectangle. `view` is given their number.
    pub(crate) fn new(ui: &Ui, rect: egui::Rect, view: impl FnOnce(UVec2) -> View) -> Self {
        let pixels_per_point = f64::from(ui.pixels_per_point());
        let mut projection =
            Self { rect: rect.round_to_pixels(ui.pixels_per_point()), pixels_per_point, ..Self::default() };
        projection.view = view(projection.size());
        projection
    }

    /// Its size in pixels of the screen.
    pub fn size(&self) -> UVec2 {
        self.target(self.rect.max).round().as_uvec2()
    }

    /// A point of the screen in pixels of the drawn target.
    pub fn target(&self, at: Pos2) -> DVec2 {
        DVec2::new((at.x - self.rect.left()).into(), (at.y - self.rect.top()).into()) * self.pixels_per_point
    }

    /// A pixel of the drawn target as a point of the screen.
    pub fn screen_from_target(&self, at: DVec2) -> Pos2 {
        self.rect.min + egui::Vec2::from((at / self.pixels_per_point).as_vec2().to_array())
    }

    /// The world point under a point of the screen.
    pub fn world(&self, at: Pos2) -> DVec2 {
        self.view.world_from_target(self.target(at)).clamp(DVec2::splat(-LIMIT), DVec2::splat(LIMIT))
    }

    /// Where a world point is on the screen.
    pub fn screen(&self, at: DVec2) -> Pos2 {
        self.screen_from_target(self.view.target_from_world(at))
    }

    /// Where a box of the world is on the screen.
    pub fn screen_rect(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.screen(vector(rect.min)), self.screen(vector(rect.max)))
    }

    /// The part of the world that is in view.
    pub fn visible(&self) -> Rect {
        let [min, max] = [self.rect.min, self.rect.max].map(|corner| ledge_engine::math::point(self.world(corner)));
        Rect { min, max }
    }

    /// Points of the screen to a pixel of the world.
    pub fn points_per_pixel(&self) -> f32 {
        (self.view.scale / self.pixels_per_point) as f32
    }
}

/// Where a free view looks.
#[derive(Clone, Copy, Debug)]
pub struct FreeCamera {
    /// The world point in the middle.
    pub middle: DVec2,
    /// Pixels of the screen to a pixel of the world.
    pub scale: f64,
    /// Scrolling that has not yet made a whole step.
    turned: f32,
}

impl FreeCamera {
    /// Looks where a projection looks.
    pub fn like(projection: &Projection) -> Self {
        Self { middle: projection.world(projection.rect.center()), scale: projection.view.scale, turned: 0.0 }
    }

    /// Shows all of a box in a target of this size.
    pub fn framing(rect: Rect, size: UVec2) -> Self {
        let fit = (size.as_dvec2() / vector(rect.size()).max(DVec2::splat(96.0))).min_element();
        let scale = SCALES.into_iter().rfind(|scale| *scale <= fit).unwrap_or(SCALES[0]);
        Self { middle: vector(rect.center()), scale, turned: 0.0 }
    }

    /// The view from here.
    pub fn view(&self, size: UVec2, blend: f64) -> View {
        View::free(self.middle - size.as_dvec2() / (2.0 * self.scale), self.scale, size, blend)
    }

    /// Drags the world along with the pointer.
    pub fn pan(&mut self, projection: &Projection, from: Pos2, to: Pos2) {
        self.middle = (self.middle - (projection.target(to) - projection.target(from)) / self.scale)
            .clamp(DVec2::splat(-LIMIT), DVec2::splat(LIMIT));
    }

    /// Zooms by this frame's wheel or pinch, keeping the point under the pointer still. Tells whether it did.
    pub fn zoom(&mut self, ui: &Ui, projection: &Projection, at: Pos2) -> bool {
        let turn = |event: &Event| match event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / 50.0,
            Event::MouseWheel { delta, .. } => delta.y,
            Event::Zoom(factor) => factor.log2() * 3.0,
            _ => 0.0,
        };
        self.turned += ui.input(|input| input.events.iter().map(turn).sum::<f32>());
        let steps = self.turned.trunc();
        self.turned -= steps;
        let place =
            SCALES.partition_point(|scale| if steps > 0.0 { *scale <= self.scale } else { *scale < self.scale }) as f32;
        if steps != 0.0 {
            let scale = SCALES[(place + steps - f32::from(steps > 0.0)).clamp(0.0, SCALES.len() as f32 - 1.0) as usize];
            let from_middle = projection.target(at) - projection.size().as_dvec2() / 2.0;
            (self.middle, self.scale) = (self.middle + from_middle / self.scale - from_middle / scale, scale);
        }
        steps != 0.0
    }
}
