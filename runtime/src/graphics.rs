//! Everything that lives on the graphics device. It is lost together, as when a driver restarts, and rebuilt together.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use glam::UVec2;
use ledge_engine::{
    draw::DrawList,
    gpu::{Gpu, GpuError, Renderer},
};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::host;

pub struct Graphics {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    renderer: Renderer,
    /// The first thing that went wrong with the device.
    failure: Arc<OnceLock<String>>,
}

impl Graphics {
    pub fn open(window: &Arc<Window>, display: &OwnedDisplayHandle) -> Result<Self> {
        let display = Box::new(display.clone());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|error| GpuError::NoDevice(error.to_string()))?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let failure = watch(&gpu.device);
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the graphics device cannot draw to this window")?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format);
        Ok(Self { surface, config, is_configured: false, gpu, renderer, failure })
    }

    /// The longest side of a picture that it can draw.
    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Draws a frame, or skips it if the window is changing. After an error it can draw no more.
    pub fn present(&mut self, window: &Window, list: &DrawList, size: UVec2) -> Result<()> {
        if !self.is_configured || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height, self.is_configured) = (size.x, size.y, true);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        self.check()?;
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                self.draw(window, list, frame)
            }
            CurrentSurfaceTexture::Lost => bail!("the window's surface was lost"),
            _ => self.is_configured = false,
        }
        self.renderer.take_problems().iter().for_each(|problem| host::log(&problem.message()));
        self.check()
    }

    fn draw(&mut self, window: &Window, list: &DrawList, frame: wgpu::SurfaceTexture) {
        let texture = frame.texture.clone();
        self.renderer.draw(list, &texture);
        // On Wayland no further frame comes until the one that was announced has been shown.
        if self.failure.get().is_none() {
            window.pre_present_notify();
        }
        self.gpu.queue.present(frame);
        // A lost device leaves the frame with the surface, and wgpu panics when such a surface is dropped.
        if self.failure.get().is_some() {
            texture.destroy();
        }
    }

    fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(cause) => bail!("{cause}"),
            None => Ok(()),
        }
    }
}

/// Notes a device's first failure. All that is made on a lost device is invalid, and wgpu would panic at its use.
fn watch(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::new(OnceLock::new());
    let noted = failure.clone();
    device.set_device_lost_callback(move |_, cause| _ = noted.set(format!("the graphics device was lost ({cause})")));
    let noted = failure.clone();
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = noted.set(error.to_string())));
    failure
}
