//! Quads as the shader takes them. Each is sent once, in a texture, and the shader works out its corners.
//!
//! Instances would be simpler, but some drivers set each one up as a draw of its own. With Mesa's software driver that
//! makes a frame of many small sprites take a tenth longer.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::device::{DataTexture, Device, filled_buffer};

/// `quad.wgsl` has this number too.
const QUADS_PER_ROW: usize = 64;

/// The most quads that one texture holds, which keeps it well within what any device allows.
pub(super) const MAX_QUADS: usize = 1 << 16;

/// Two triangles.
const CORNERS: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// All of a quad but its colour, in two texels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    /// The picture's top-left, and the sides from there to its top-right and to its bottom-left.
    sides: [[f32; 2]; 3],
    region: [u16; 4],
}

impl Shape {
    #[inline]
    pub fn new(sides: [Vec2; 3], region: [u16; 4]) -> Self {
        Self { sides: sides.map(Vec2::into), region }
    }
}

/// A row of the texture. Four colours share a texel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    shapes: [Shape; QUADS_PER_ROW],
    colors: [[u8; 4]; QUADS_PER_ROW],
}

#[derive(Default)]
pub(super) struct PackedQuads {
    /// There may be more than are in use.
    rows: Vec<Row>,
    len: usize,
}

impl PackedQuads {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, shape: Shape, color: [u8; 4]) {
        let (number, place) = (self.len / QUADS_PER_ROW, self.len % QUADS_PER_ROW);
        if number == self.rows.len() {
            self.add_row();
        }
        let row = &mut self.rows[number];
        (row.shapes[place], row.colors[place]) = (shape, color);
        self.len += 1;
    }

    #[cold]
    fn add_row(&mut self) {
        self.rows.push(Row::zeroed());
    }

    /// Writes those with some indices, from the start of a row on, to a texture that is kept between frames.
    pub fn upload(&self, device: &Device, indices: Range<usize>, kept: &mut Option<DataTexture>) -> wgpu::BindGroup {
        let rows = &self.rows[indices.start / QUADS_PER_ROW..indices.end.min(self.len).div_ceil(QUADS_PER_ROW)];
        device.upload_texels(kept, size_of::<Row>() / size_of::<[u32; 4]>(), bytemuck::cast_slice(rows))
    }
}

/// The numbers of the corners of any run of quads, as an index buffer.
#[derive(Default)]
pub(super) struct Corners(Option<wgpu::Buffer>);

impl Corners {
    /// The part of the buffer that has some quads' corners.
    pub fn of(quads: &Range<u32>) -> Range<u32> {
        quads.start * CORNERS.len() as u32..quads.end * CORNERS.len() as u32
    }

    /// A buffer for at least so many quads.
    pub fn buffer(&mut self, device: &Device, quad_count: u32) -> wgpu::Buffer {
        self.0.take_if(|buffer| buffer.size() < u64::from(quad_count) * size_of_val(&CORNERS) as u64);
        let make = || {
            let corners = |quad: u32| CORNERS.map(|corner| 4 * quad + corner);
            let numbers: Vec<_> = (0..quad_count.next_power_of_two()).map(corners).collect();
            filled_buffer(&device.device, &device.queue, bytemuck::cast_slice(&numbers), wgpu::BufferUsages::INDEX)
        };
        self.0.get_or_insert_with(make).clone()
    }
}
