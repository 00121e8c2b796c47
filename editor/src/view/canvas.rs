//! Draws a frame with the engine's own renderer into a texture that egui shows.

use eframe::egui_wgpu::RenderState;
use egui::TextureId;
use glam::UVec2;
use ledge_engine::{
    draw::DrawList,
    gpu::{FORMAT, Renderer, offscreen_target, wgpu},
    project::Problem,
};

/// A texture that follows the size asked of it.
pub struct Canvas {
    state: RenderState,
    renderer: Renderer,
    target: Option<(wgpu::Texture, TextureId)>,
}

impl Canvas {
    /// A canvas on the window's device.
    pub fn new(state: RenderState) -> Self {
        Self { renderer: Renderer::new(&state.device, &state.queue, FORMAT), state, target: None }
    }

    /// Another canvas on the same device.
    pub fn sibling(&self) -> Self {
        Self::new(self.state.clone())
    }

    /// Draws a frame, unless the size is one that cannot be drawn.
    pub fn draw(&mut self, list: &DrawList, size: UVec2) -> Option<TextureId> {
        if self.target.as_ref().is_none_or(|(texture, _)| UVec2::new(texture.width(), texture.height()) != size) {
            let texture = offscreen_target(&self.state.device, size).ok()?;
            let (view, mut egui) = (texture.create_view(&Default::default()), self.state.renderer.write());
            let (device, filter) = (&self.state.device, wgpu::FilterMode::Nearest);
            let known = self
                .target
                .take()
                .map(|(_, id)| id)
                .inspect(|id| egui.update_egui_texture_from_wgpu_texture(device, &view, filter, *id));
            self.target = Some((texture, known.unwrap_or_else(|| egui.register_native_texture(device, &view, filter))));
        }
        let (texture, id) = self.target.as_ref()?;
        self.renderer.draw(list, texture);
        Some(*id)
    }

    /// How many draw calls the last frame took.
    pub fn draw_calls(&self) -> usize {
        self.renderer.batch_count()
    }

    /// What could not be drawn since the last call.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.renderer.take_problems()
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if let Some((_, id)) = &self.target {
            self.state.renderer.write().free_texture(id);
        }
    }
}
