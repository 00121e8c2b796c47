//! The device, and what all of the renderer's parts make on it in the same way.

use glam::UVec2;

use super::{extent, texture};

/// A device with the layouts and samplers that every pass shares.
#[derive(Clone)]
pub(super) struct Device {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Two textures and a sampler: a picture with its normal map, or the light map with its directions.
    pub textures_layout: wgpu::BindGroupLayout,
    /// One [`DataTexture`].
    pub data_layout: wgpu::BindGroupLayout,
    /// The nearest and the linear one.
    samplers: [wgpu::Sampler; 2],
}

/// Two textures, bound once with each sampler.
#[derive(Clone)]
pub(super) struct Textures([wgpu::BindGroup; 2]);

impl Textures {
    pub fn binding(&self, is_filtered: bool) -> &wgpu::BindGroup {
        &self.0[usize::from(is_filtered)]
    }
}

/// A texture that one pass draws to and a later one reads.
#[derive(Clone)]
pub(super) struct Offscreen {
    pub size: UVec2,
    pub view: wgpu::TextureView,
    pub textures: Textures,
}

/// Numbers for a shader, four to a texel. WebGL has no storage buffers.
pub(super) struct DataTexture {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

/// What differs between the renderer's pipelines.
pub(super) struct PipelineParts<'a> {
    pub program: String,
    /// The names of the vertex and the fragment function.
    pub entry_points: [&'a str; 2],
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    /// With this it draws instances of a strip of four corners, and without it triangles that have only their numbers.
    pub instances: Option<wgpu::VertexBufferLayout<'a>>,
    pub format: wgpu::TextureFormat,
    /// What the new colour, and the one that is there, are multiplied by before they are added.
    pub factors: [wgpu::BlendFactor; 2],
}

pub(super) fn layout(device: &wgpu::Device, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty): (_, &_)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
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

/// Begins a pass that first fills its target with a colour.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

impl Device {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let picture = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let linear = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        Self {
            textures_layout: layout(device, &[picture, picture, sampler]),
            data_layout: layout(device, &[texture_binding(wgpu::TextureSampleType::Uint)]),
            samplers: [device.create_sampler(&Default::default()), device.create_sampler(&linear)],
            device: device.clone(),
            queue: queue.clone(),
        }
    }

    pub fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entries = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn bind_textures(&self, first: &wgpu::TextureView, second: &wgpu::TextureView) -> Textures {
        use wgpu::BindingResource::{Sampler, TextureView};
        let bind =
            |sampler| self.bind(&self.textures_layout, &[TextureView(first), TextureView(second), Sampler(sampler)]);
        Textures(self.samplers.each_ref().map(bind))
    }

    /// An offscreen texture that is kept between frames, and replaced when its size changes.
    pub fn offscreen(&self, kept: &mut Option<Offscreen>, size: UVec2, format: wgpu::TextureFormat) -> Offscreen {
        kept.take_if(|offscreen| offscreen.size != size);
        let make = || {
            let texture = texture(&self.device, size, format, 1, wgpu::TextureUsages::RENDER_ATTACHMENT);
            let view = texture.create_view(&Default::default());
            Offscreen { size, textures: self.bind_textures(&view, &view), view }
        };
        kept.get_or_insert_with(make).clone()
    }

    /// Writes rows of texels into a texture.
    pub fn write_texels(&self, texture: &wgpu::Texture, mip_level: u32, corner: UVec2, size: UVec2, bytes: &[u8]) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let target = wgpu::TexelCopyTextureInfo { origin, mip_level, ..texture.as_image_copy() };
        let bytes_per_row = Some(bytes.len() as u32 / size.y);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        self.queue.write_texture(target, bytes, layout, extent(size));
    }

    /// Writes to a buffer that is kept between frames, and replaced when it is too small.
    pub fn upload(&self, kept: &mut Option<wgpu::Buffer>, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        kept.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = kept.get_or_insert_with(|| {
            let (size, usage) =
                (bytes.len().max(4096).next_power_of_two() as u64, usage | wgpu::BufferUsages::COPY_DST);
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        });
        self.queue.write_buffer(buffer, 0, bytes);
        buffer.clone()
    }

    /// Writes rows of so many texels to a texture that is kept between frames, and replaced when it is too small.
    pub fn upload_texels(&self, kept: &mut Option<DataTexture>, width: usize, texels: &[[u32; 4]]) -> wgpu::BindGroup {
        let size = UVec2::new(width as u32, (texels.len() / width) as u32);
        kept.take_if(|data| data.texture.height() < size.y);
        let data = kept.get_or_insert_with(|| {
            let (room, format) = (size.with_y(size.y.next_power_of_two()), wgpu::TextureFormat::Rgba32Uint);
            let texture = texture(&self.device, room, format, 1, wgpu::TextureUsages::COPY_DST);
            let view = texture.create_view(&Default::default());
            DataTexture { texture, binding: self.bind(&self.data_layout, &[wgpu::BindingResource::TextureView(&view)]) }
        });
        if size.y > 0 {
            self.write_texels(&data.texture, 0, UVec2::ZERO, size, bytemuck::cast_slice(texels));
        }
        data.binding.clone()
    }

    pub fn pipeline(&self, parts: PipelineParts) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(parts.program.into());
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: parts.layouts,
            immediate_size: 0,
        });
        let [src_factor, dst_factor] = parts.factors;
        let color = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER });
        let (topology, buffers) = match parts.instances {
            Some(_) => (wgpu::PrimitiveTopology::TriangleStrip, std::slice::from_ref(&parts.instances)),
            None => (wgpu::PrimitiveTopology::TriangleList, &[][..]),
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(parts.entry_points[0]),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(parts.entry_points[1]),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: parts.format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
