//! Quads as the shader takes them: four corners each, and one list of indices for all.
//!
//! Instancing would send less than half the bytes, but software drivers and many GPUs take each instance by itself.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    place: [f32; 2],
    region: [u16; 4],
    color: [u8; 4],
}

/// The top-left, top-right, bottom-left and bottom-right of a picture.
pub(super) type Corners = [Corner; 4];

pub(super) const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint16x4, 2 => Unorm8x4],
};

/// The most quads that one buffer holds. Their corners can be counted in 16 bits, short of the highest number, which
/// some drivers reserve.
pub(super) const MAX_QUADS: usize = (1 << 14) - 1;

#[inline]
pub(super) fn corners([origin, across, down]: [Vec2; 3], region: [u16; 4], color: [u8; 4]) -> Corners {
    let corner = |place: Vec2| Corner { place: place.into(), region, color };
    [corner(origin), corner(origin + across), corner(origin + down), corner(origin + across + down)]
}

/// Two triangles for each quad of a buffer.
pub(super) fn indices(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::Buffer {
    let quads: Vec<_> = (0..MAX_QUADS as u16).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
    filled_buffer(device, queue, bytemuck::cast_slice(&quads), wgpu::BufferUsages::INDEX)
}

/// A buffer with these contents. wgpu's `create_buffer_init` would panic on a device that has been lost.
pub(super) fn filled_buffer(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    contents: &[u8],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let (size, usage) = (contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    queue.write_buffer(&buffer, 0, contents);
    buffer
}
