//! A pipeline for each way that quads are drawn, made when it is first needed.

use rustc_hash::FxHashMap;
use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha};

use super::device::{Device, PipelineParts, layout};
use crate::{
    draw::Blend,
    shader::{Features, Shader, program},
};

/// Each version of a shader that is being typed makes one more, so past this many they are made afresh.
const MAX_PIPELINES: usize = 512;

pub(super) struct Pipelines {
    device: Device,
    /// The format of the target, which offscreen pictures have too.
    pub format: wgpu::TextureFormat,
    pub layer_layout: wgpu::BindGroupLayout,
    made: FxHashMap<(Option<u64>, Features, Blend), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: Device, format: wgpu::TextureFormat) -> Self {
        let ty = wgpu::BufferBindingType::Uniform;
        let uniform = wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None };
        Self { layer_layout: layout(&device.device, &[uniform]), device, format, made: FxHashMap::default() }
    }

    pub fn get(&mut self, shader: Option<&Shader>, features: Features, blend: Blend) -> wgpu::RenderPipeline {
        if self.made.len() > MAX_PIPELINES {
            self.made.clear();
        }
        let textures = Some(&self.device.textures_layout);
        let make = || {
            self.device.pipeline(PipelineParts {
                program: program(shader, features),
                entry_points: ["ledge_vertex", "ledge_fragment"],
                layouts: &[Some(&self.layer_layout), textures, textures, Some(&self.device.data_layout)],
                instances: None,
                format: self.format,
                factors: match blend {
                    Blend::Normal => [One, OneMinusSrcAlpha],
                    Blend::Add => [One, One],
                    Blend::Multiply => [Dst, OneMinusSrcAlpha],
                },
            })
        };
        self.made.entry((shader.map(|shader| shader.id), features, blend)).or_insert_with(make).clone()
    }
}
