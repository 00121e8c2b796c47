//! Draws a [`DrawList`] with wgpu: for the editor, the runtime and screenshots alike.

mod adapters;
mod atlas;
mod calls;
mod chunks;
mod device;
mod layer;
mod lights;
mod passes;
mod pipelines;
mod pixels;
mod quads;
mod renderer;

pub use adapters::{device_descriptor, usable_adapters};
pub use renderer::Renderer;
pub use wgpu;

use glam::UVec2;

use crate::draw::DrawList;

/// The format of an offscreen target. Colours are blended as they are written, so grey 128 stays 128.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The kinds of driver that will do, for messages.
pub const DRIVERS: &str = "Vulkan, DirectX 12, Metal or OpenGL 3.3";

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No adapter, or one that would not start.
    #[error("no graphics device could be used; install a {DRIVERS} driver ({0})")]
    NoDevice(String),
    /// The picture asked for has no area or is too large.
    #[error("a picture of {0}×{1} px cannot be drawn; each side must be from 1 to {2}")]
    BadSize(u32, u32, u32),
    /// The device failed while the picture was read back.
    #[error("the picture could not be read from the graphics device: {0}")]
    Lost(String),
}

/// An open graphics device.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The adapter that it is on.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens a device that needs no window.
    pub fn headless() -> Result<Self, GpuError> {
        Self::open(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }
}

/// A texture that a [`Renderer`] of [`FORMAT`] can draw to, and that can be shown or read back.
pub fn offscreen_target(device: &wgpu::Device, size: UVec2) -> Result<wgpu::Texture, GpuError> {
    let longest = device.limits().max_texture_dimension_2d;
    if size.min_element() == 0 || size.max_element() > longest {
        return Err(GpuError::BadSize(size.x, size.y, longest));
    }
    Ok(texture(device, size, FORMAT, 1, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC))
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn texture(
    device: &wgpu::Device,
    size: UVec2,
    format: wgpu::TextureFormat,
    mip_level_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

impl Renderer {
    /// Draws a frame of this size and reads it back. The renderer must be one of [`FORMAT`].
    pub fn photograph(&mut self, list: &DrawList, size: UVec2) -> Result<image::RgbaImage, GpuError> {
        let device::Device { device, queue, .. } = self.device.clone();
        let target = offscreen_target(&device, size)?;
        self.draw(list, &target);
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let lost = |error: &dyn std::fmt::Display| GpuError::Lost(error.to_string());
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize * 4);
        // In bands, since a buffer may be far smaller than the largest texture.
        for top in (0..size.y).step_by(1024) {
            let band = UVec2::new(size.x, (size.y - top).min(1024));
            let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
            let descriptor = wgpu::BufferDescriptor {
                label: None,
                size: u64::from(stride * band.y),
                usage,
                mapped_at_creation: false,
            };
            let buffer = device.create_buffer(&descriptor);
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            let source =
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: top, z: 0 }, ..target.as_image_copy() };
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent(band));
            queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., drop);
            device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| lost(&error))?;
            let bytes = buffer.get_mapped_range(..).map_err(|error| lost(&error))?;
            bytes.chunks(stride as usize).for_each(|row| pixels.extend_from_slice(&row[..size.x as usize * 4]));
        }
        image::RgbaImage::from_raw(size.x, size.y, pixels).ok_or_else(|| lost(&"it came back short"))
    }
}
