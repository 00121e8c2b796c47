//! One pipeline that draws everything as quads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::{
    atlas::{Atlas, Slot},
    chunks::Chunks,
    corners::{self, Corners, MOST_QUADS, corners},
};
use crate::{
    color::Color,
    draw::{DrawList, Quad, Step, Tiles},
    problem::Problem,
    tiles::CHUNK,
};

/// The shader's `Layer`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layer {
    offset: [f32; 2],
    scale: [f32; 2],
    fraction: [f32; 2],
    whole: [f32; 2],
    picture_size: [f32; 2],
    snaps: f32,
    tint: [u8; 4],
}

/// The distance between layers in their buffer: the coarsest alignment that a device may ask for.
const LAYER_STRIDE: usize = 256;

#[derive(PartialEq)]
enum Source {
    /// This one of the buffers of the frame's sprites.
    Sprites(usize),
    Chunk(wgpu::Buffer),
}

struct Batch {
    source: Source,
    layer_offset: u32,
    page: u32,
    quads: Range<u32>,
    clip: [UVec2; 2],
}

/// Draws frames on one device, into targets of one format.
pub struct Renderer {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    layer_layout: wgpu::BindGroupLayout,
    atlas: Atlas,
    chunks: Chunks,
    batches: Vec<Batch>,
    sprites: Vec<Corners>,
    layers: Vec<u8>,
    indices: wgpu::Buffer,
    sprite_buffers: Vec<Option<wgpu::Buffer>>,
    layer_buffer: Option<wgpu::Buffer>,
}

impl Renderer {
    /// A renderer for targets of `format`, which should not be an sRGB one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let layout = |types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry =
                |(binding, ty): (_, &_)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let sample_type = wgpu::TextureSampleType::Float { filterable: false };
        let page = wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let nearest = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
        let (layer_layout, page_layout) = (layout(&[uniform]), layout(&[page, nearest]));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipeline: pipeline(device, format, &[Some(&layer_layout), Some(&page_layout)]),
            atlas: Atlas::new(device, queue, page_layout),
            layer_layout,
            chunks: Chunks::default(),
            batches: Vec::new(),
            sprites: Vec::new(),
            layers: Vec::new(),
            indices: corners::indices(device, queue),
            sprite_buffers: Vec::new(),
            layer_buffer: None,
        }
    }

    /// The number of draw calls in the last frame.
    pub fn batch_count(&self) -> usize {
        self.batches.len()
    }

    /// The images that turned out to be damaged when they were first drawn.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.atlas.problems)
    }

    /// Draws a frame over the whole of a target, which its view must fit in.
    pub fn draw(&mut self, list: &DrawList, target: &wgpu::Texture) {
        // Clearing to the background is far cheaper than drawing it, but would paint over any black bars.
        let has_bars = list.view().size != UVec2::new(target.width(), target.height());
        let [r, g, b, a] =
            if has_bars { Color::BLACK } else { list.background() }.0.map(|part| f64::from(part) / 255.0);
        let clear = wgpu::Color { r: r * a, g: g * a, b: b * a, a: 1.0 };
        self.gather(list, usize::from(!has_bars));
        let (device, queue) = (&self.device, &self.queue);
        let loads = self.sprites.chunks(MOST_QUADS);
        self.sprite_buffers.resize(loads.len(), None);
        let sprites = loads
            .zip(&mut self.sprite_buffers)
            .map(|(quads, kept)| upload(device, queue, kept, bytemuck::cast_slice(quads), wgpu::BufferUsages::VERTEX));
        let sprites: Vec<_> = sprites.collect();
        let buffer = upload(device, queue, &mut self.layer_buffer, &self.layers, wgpu::BufferUsages::UNIFORM);
        let layer = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size_of::<Layer>() as u64) };
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(layer) }];
        let layers =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layer_layout, entries });
        let mut encoder = device.create_command_encoder(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        let (corner, size) = (list.view().corner, list.view().size);
        if size.min_element() > 0 && (corner + size).cmple([target.width(), target.height()].into()).all() {
            pass.set_pipeline(&self.pipeline);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
            for batch in &self.batches {
                let (corner, size) = (corner + batch.clip[0], batch.clip[1].saturating_sub(batch.clip[0]));
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                pass.set_bind_group(0, &layers, &[batch.layer_offset]);
                pass.set_bind_group(1, self.atlas.binding(batch.page), &[]);
                let buffer = match &batch.source {
                    Source::Sprites(index) => sprites[*index],
                    Source::Chunk(buffer) => buffer,
                };
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw_indexed(6 * batch.quads.start..6 * batch.quads.end, 0, 0..1);
            }
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }

    fn gather(&mut self, list: &DrawList, first_step: usize) {
        let _span = crate::profile::phase("Batching");
        if self.atlas.tidy() {
            self.chunks = Chunks::default();
        }
        self.chunks.begin_frame();
        self.batches.clear();
        self.sprites.clear();
        self.layers.clear();
        let plain = Layer {
            scale: [1.0; 2],
            picture_size: list.view().size.as_vec2().into(),
            tint: [255; 4],
            ..Layer::zeroed()
        };
        push_layer(&mut self.layers, plain);
        let slots: Vec<Slot> = list.images().iter().map(|image| self.atlas.slot(image)).collect();
        for step in list.steps().skip(first_step) {
            match step {
                Step::Tiles(index) => {
                    self.gather_tiles(&list.tile_layers()[*index as usize], plain, list.view().shows_hidden)
                }
                Step::Quads(range) => {
                    for quad in &list.quads()[range.start as usize..range.end as usize] {
                        self.gather_quad(quad, slots[quad.image as usize], list.view().size);
                    }
                }
            }
        }
    }

    #[inline]
    fn gather_quad(&mut self, quad: &Quad, slot: Slot, size: UVec2) {
        let (source, index) =
            (Source::Sprites(self.sprites.len() / MOST_QUADS), (self.sprites.len() % MOST_QUADS) as u32);
        self.sprites.push(corners([quad.origin, quad.across, quad.down], slot.region(quad.region), quad.color.0));
        match self.batches.last_mut().filter(|batch| batch.source == source && batch.page == slot.page) {
            Some(batch) => batch.quads.end += 1,
            None => self.batches.push(Batch {
                source,
                layer_offset: 0,
                page: slot.page,
                quads: index..index + 1,
                clip: [UVec2::ZERO, size],
            }),
        }
    }

    fn gather_tiles(&mut self, tiles: &Tiles, plain: Layer, shows_hidden: bool) {
        // Counting from a chunk that is in view keeps the numbers small enough for f32.
        let chunks = tiles.cells.chunks();
        let origin = tiles.origin + (chunks.min * CHUNK).as_dvec2() * tiles.cell_size;
        let [scale, whole, fraction] =
            [tiles.cell_size, origin.floor(), origin - origin.floor()].map(|vector| vector.as_vec2().into());
        let mut batches = Vec::new();
        for at in chunks.cells() {
            let Some(mesh) = self.chunks.mesh(&self.device, &self.queue, &mut self.atlas, tiles, at, shows_hidden)
            else {
                continue;
            };
            let offset = ((at - chunks.min) * CHUNK).as_vec2().into();
            let layer_offset = push_layer(
                &mut self.layers,
                Layer { offset, scale, fraction, whole, snaps: 1.0, tint: tiles.color.0, ..plain },
            );
            batches.extend(mesh.runs.iter().filter_map(|run| {
                let (source, quads) = (Source::Chunk(mesh.buffer.clone()?), run.quads.clone());
                Some(((at.y, run.row), Batch { source, layer_offset, page: run.page, quads, clip: tiles.clip }))
            }));
        }
        // Tiles that overlap must be drawn in reading order across the chunks too.
        batches.sort_by_key(|(row, _)| *row);
        self.batches.extend(batches.into_iter().map(|(_, batch)| batch));
    }
}

fn push_layer(layers: &mut Vec<u8>, layer: Layer) -> u32 {
    let offset = layers.len();
    layers.extend_from_slice(bytemuck::bytes_of(&layer));
    layers.resize(offset + LAYER_STRIDE, 0);
    offset as u32
}

/// Writes to a buffer that is kept between frames, and replaced when it is too small.
fn upload<'a>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    kept: &'a mut Option<wgpu::Buffer>,
    bytes: &[u8],
    usage: wgpu::BufferUsages,
) -> &'a wgpu::Buffer {
    kept.take_if(|buffer| buffer.size() < bytes.len() as u64);
    let buffer = kept.get_or_insert_with(|| {
        let (size, usage) = (bytes.len().max(4096).next_power_of_two() as u64, usage | wgpu::BufferUsages::COPY_DST);
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    });
    queue.write_buffer(buffer, 0, bytes);
    buffer
}

fn pipeline(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("quad.wgsl"));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts,
        immediate_size: 0,
    });
    let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(corners::LAYOUT)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
