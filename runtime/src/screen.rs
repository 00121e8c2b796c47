//! A window, and what draws to it.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use glam::UVec2;
use ledge_engine::{
    Content,
    draw::DrawList,
    gpu::{Gpu, GpuError, Renderer},
};
use winit::{event_loop::ActiveEventLoop, window::Window};

use crate::host;

pub struct Screen {
    pub window: Arc<Window>,
    /// The least time between frames. It only matters where the driver does not wait for the display.
    pub shortest_frame: Duration,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    renderer: Renderer,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, content: &Content) -> Result<Self> {
        let window = Arc::new(events.create_window(host::window(events, content))?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|error| GpuError::NoDevice(error.to_string()))?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the graphics device cannot draw to this window")?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format);
        let rates = events.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz());
        let fastest_hz = rates.filter(|rate| *rate > 0).max().map_or(240.0, |rate| f64::from(rate) / 1000.0);
        let shortest_frame = Duration::from_secs_f64(0.5 / fastest_hz);
        Ok(Self { window, shortest_frame, surface, config, is_configured: false, gpu, renderer })
    }

    /// The size to draw at, in the display's own pixels.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height).min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }

    pub fn present(&mut self, list: &DrawList, size: UVec2) {
        if !self.is_configured || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height, self.is_configured) = (size.x, size.y, true);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                self.renderer.draw(list, &frame.texture);
                self.window.pre_present_notify();
                self.gpu.queue.present(frame);
            }
            _ => self.is_configured = false,
        }
        self.renderer.take_problems().iter().for_each(|problem| host::log(&problem.message()));
    }
}
