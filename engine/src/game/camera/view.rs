//! What the player sees: which camera is in use, and where it is between two ticks.

use glam::DVec2;

use super::{Camera, Slide};
use crate::{
    game::flow,
    math::{X, Y, vector},
    world::{Handle, Resource, StateVisitor, World},
};

/// Where the player's view is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    /// The world point at the view's top-left.
    pub top_left: DVec2,
    /// Pixels of the view to a pixel of the world.
    pub zoom: f64,
    /// For each axis on which the camera keeps pace with its target, the target's coordinate. Drawing rounds the
    /// view relative to it, so that the target does not tremble by a pixel.
    pub followed: [Option<f64>; 2],
}

impl CameraView {
    /// The world point under a point of the view.
    pub fn world_from_screen(&self, at: DVec2) -> DVec2 {
        self.top_left + at / self.zoom
    }

    /// The point of the view that shows a world point.
    pub fn screen_from_world(&self, at: DVec2) -> DVec2 {
        (at - self.top_left) * self.zoom
    }
}

/// The camera that code has switched to, until the scene ends.
#[derive(Clone, Default)]
pub(super) struct ChosenCamera(pub Option<Handle<Camera>>);

impl Resource for ChosenCamera {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

impl World {
    /// The camera in use: the one switched to, or the one that the scene names, or the first.
    pub fn camera(&self) -> Option<Handle<Camera>> {
        let chosen = self.resource::<ChosenCamera>().0.filter(|camera| self.holds(*camera));
        let named = || self.enabled::<Camera>(self.find_id(&self.scene().settings.camera)?);
        let is_running = |camera: &Handle<Camera>| self.is_running(*camera);
        chosen.filter(is_running).or_else(|| named().filter(is_running)).or_else(|| self.first())
    }

    /// Looks through another camera until the scene ends.
    pub fn switch_camera(&mut self, camera: Handle<Camera>) {
        *self.resource_mut() = ChosenCamera(Some(camera));
    }

    /// Where the view was `1 - blend` of a tick ago.
    pub fn camera_view(&self, blend: f64) -> CameraView {
        let fixed = CameraView { top_left: DVec2::ZERO, zoom: 1.0, followed: [None; 2] };
        let view = self.camera().map_or(fixed, |camera| view_through(self, camera, blend));
        let top_left = Slide::of(self).map_or(view.top_left, |slide| slide.top_left(self, view.top_left, blend));
        CameraView { top_left, ..view }
    }
}

fn view_through(world: &World, camera: Handle<Camera>, blend: f64) -> CameraView {
    let (settings, state) = (world.settings(camera), world.state(camera));
    let [before, now] = [state.zoom_out_before, state.zoom_out].map(|zoom_out| zoom_out.unwrap_or(1.0));
    let zoom_out = if state.moved_at == world.tick() { now - (now - before) * (1.0 - blend) } else { now };
    let mut view = CameraView { top_left: DVec2::ZERO, zoom: settings.zoom * zoom_out, followed: [None; 2] };
    if let Some(position) = state.position {
        let step = if state.moved_at == world.tick() { position - state.before } else { DVec2::ZERO };
        view.top_left = position - step * (1.0 - blend) - settings.half_view(world, zoom_out);
        if let Some(target) = world.find_id(&settings.target) {
            let travel = vector(world.travel(target));
            let drawn = vector(world.blended(target, world.transform(target), blend).position);
            let keeps_pace = |axis: usize| (step - travel)[axis].abs() < 0.1 * travel[axis].abs();
            view.followed = [X, Y].map(|axis| keeps_pace(axis).then_some(drawn[axis]));
        }
    }
    if state.shake.0 > 0.0 && !flow::mode(world).is_stopped() {
        let time = (world.tick() as f64 + blend) * world.dt();
        view.top_left += DVec2::new(libm::sin(time * 113.0), libm::cos(time * 89.0)) * state.shake.0;
    }
    view
}
