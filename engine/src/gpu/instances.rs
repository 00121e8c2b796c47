//! Quads as the shader takes them. Each is sent once, and the shader works out its corners.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    /// The picture's top-left, and the sides from there to its top-right and to its bottom-left.
    sides: [[f32; 2]; 3],
    region: [u16; 4],
    color: [u8; 4],
}

pub(super) const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4],
};

/// The most quads that one buffer holds, which keeps it well within what any device allows.
pub(super) const MAX_QUADS: usize = 1 << 16;

impl Instance {
    #[inline]
    pub fn new(sides: [Vec2; 3], region: [u16; 4], color: [u8; 4]) -> Self {
        Self { sides: sides.map(Vec2::into), region, color }
    }
}
