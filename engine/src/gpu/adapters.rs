//! Chooses a graphics device, and another if that one will not open.

use super::{Gpu, GpuError};

/// The adapters that can draw to a surface, best first. wgpu lists OpenGL's last, but an old card that has only OpenGL
/// is still far faster than the software Vulkan or DirectX 12 that its system comes with.
pub fn usable_adapters(adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>) -> Vec<wgpu::Adapter> {
    let can_draw = |adapter: &&wgpu::Adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface));
    let is_software = |adapter: &wgpu::Adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    let (software, mut usable): (Vec<_>, Vec<_>) = adapters.iter().filter(can_draw).cloned().partition(is_software);
    usable.extend(software);
    usable
}

/// What the renderer asks of a device: no more than WebGL 2 has, with textures as large as the adapter allows.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    wgpu::DeviceDescriptor { required_limits, ..Default::default() }
}

impl Gpu {
    /// Opens the best device that works, and that can draw to the surface if one is given.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, GpuError> {
        // A browser has one adapter, which it gives only for a canvas.
        let adapters = if cfg!(target_family = "wasm") {
            let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
            Vec::from_iter(pollster::block_on(instance.request_adapter(&options)))
        } else {
            usable_adapters(&pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())), surface)
        };
        let mut cause = "none was found".to_owned();
        for adapter in adapters {
            match pollster::block_on(adapter.request_device(&device_descriptor(&adapter))) {
                Ok((device, queue)) => return Ok(Self { adapter, device, queue }),
                Err(error) => cause = error.to_string(),
            }
        }
        Err(GpuError::NoDevice(cause))
    }
}
