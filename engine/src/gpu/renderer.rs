//! Draws a frame: its light map if it is lit, and then its passes of quads.

use glam::UVec2;
use rustc_hash::FxHashSet;

use super::{
    calls::{DrawCalls, QuadSource},
    device::{DataTexture, Device, begin_pass},
    layer::Layer,
    lights::LightMap,
    passes::{EffectTextures, Pass, Planner},
    quads::{Corners, MAX_QUADS},
};
use crate::{draw::DrawList, problem::Problem};

/// The most messages from drawing that are passed on. One that changes in every frame would never stop.
const MAX_REPORTED: usize = 1000;

/// Draws frames on one device, into targets of one format.
pub struct Renderer {
    pub(super) device: Device,
    calls: DrawCalls,
    light_map: LightMap,
    effect_textures: EffectTextures,
    sprite_textures: Vec<Option<DataTexture>>,
    corners: Corners,
    layer_buffer: Option<wgpu::Buffer>,
    pass_count: usize,
    /// The lists' problems that have been passed on, since each comes again in every frame.
    reported: FxHashSet<String>,
}

/// What a frame's draw calls read.
struct Bindings {
    sprites: Vec<wgpu::BindGroup>,
    corners: wgpu::Buffer,
    layers: wgpu::BindGroup,
    lights: wgpu::BindGroup,
}

impl Renderer {
    /// A renderer for targets of `format`, which should not be an sRGB one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let device = Device::new(device, queue);
        Self {
            calls: DrawCalls::new(&device, format),
            light_map: LightMap::new(&device),
            effect_textures: EffectTextures::default(),
            sprite_textures: Vec::new(),
            corners: Corners::default(),
            layer_buffer: None,
            pass_count: 0,
            reported: FxHashSet::default(),
            device,
        }
    }

    /// The number of draw calls in the last frame, without those of its lights.
    pub fn batch_count(&self) -> usize {
        self.calls.calls.len()
    }

    /// The number of render passes in the last frame.
    pub fn pass_count(&self) -> usize {
        self.pass_count
    }

    /// What has gone wrong in drawing since the last call: damaged images, and errors in scripts' `draw`.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.calls.atlas.problems)
    }

    /// Draws a frame over the whole of a target, which its view must fit in.
    pub fn draw(&mut self, list: &DrawList, target: &wgpu::Texture) {
        self.report(list.problems());
        let (view, target_size) = (list.view(), UVec2::new(target.width(), target.height()));
        let target = target.create_view(&Default::default());
        let mut encoder = self.device.device.create_command_encoder(&Default::default());
        if view.size.min_element() > 0 && (view.corner + view.size).cmple(target_size).all() {
            let passes = self.plan(list, view.size != target_size);
            let bindings = self.upload(&mut encoder, list);
            self.pass_count =
                passes.len() + usize::from(list.lighting().is_some()) + usize::from(self.calls.has_relief);
            for pass in &passes {
                match &pass.offscreen {
                    Some(offscreen) => {
                        self.encode(&mut encoder, pass, &offscreen.view, [UVec2::ZERO, offscreen.size], &bindings)
                    }
                    None => self.encode(&mut encoder, pass, &target, [view.corner, view.size], &bindings),
                }
            }
        } else {
            begin_pass(&mut encoder, &target, wgpu::Color::BLACK);
        }
        self.device.queue.submit([encoder.finish()]);
    }

    fn report(&mut self, problems: &[Problem]) {
        for problem in problems {
            if self.reported.len() < MAX_REPORTED && self.reported.insert(problem.to_string()) {
                self.calls.atlas.problems.push(problem.clone());
            }
        }
    }

    fn plan(&mut self, list: &DrawList, has_bars: bool) -> Vec<Pass> {
        let _span = crate::profile::phase("Batching");
        self.calls.begin_frame(list);
        let Self { device, calls, effect_textures: textures, .. } = self;
        Planner { device, list, calls, textures, passes: Vec::new() }.plan(has_bars)
    }

    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> Bindings {
        let (device, calls) = (&self.device, &mut self.calls);
        self.sprite_textures.resize_with(calls.sprites.len().div_ceil(MAX_QUADS), || None);
        let sprites = (0..).step_by(MAX_QUADS).zip(&mut self.sprite_textures);
        let sprites =
            sprites.map(|(first, kept)| calls.sprites.upload(device, first..first + MAX_QUADS, kept)).collect();
        let corners = self.corners.buffer(device, calls.calls.iter().map(|call| call.quads.end).max().unwrap_or(0));
        let buffer = &device.upload(&mut self.layer_buffer, &calls.layers, wgpu::BufferUsages::UNIFORM);
        let layer = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size_of::<Layer>() as u64) };
        let layers = device.bind(&calls.pipelines.layer_layout, &[wgpu::BindingResource::Buffer(layer)]);
        let light_map = self.light_map.draw(encoder, list, &mut calls.atlas, calls.has_relief);
        // Something must be bound where nothing is lit, and the background has put a page in the atlas.
        let lights = light_map.as_ref().unwrap_or(&calls.atlas.page(0).textures);
        let is_filtered = list.lighting().is_some_and(|lighting| !lighting.is_pixelated);
        Bindings { sprites, corners, layers, lights: lights.binding(is_filtered).clone() }
    }

    /// Draws a pass into the part of a target that has this corner and size.
    fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        planned: &Pass,
        target: &wgpu::TextureView,
        [corner, size]: [UVec2; 2],
        bindings: &Bindings,
    ) {
        let [r, g, b, a] = planned.clear.0.map(|part| f64::from(part) / 255.0);
        let mut pass = begin_pass(encoder, target, wgpu::Color { r: r * a, g: g * a, b: b * a, a: 1.0 });
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_bind_group(2, &bindings.lights, &[]);
        pass.set_index_buffer(bindings.corners.slice(..), wgpu::IndexFormat::Uint32);
        for call in &self.calls.calls[planned.calls.clone()] {
            let [min, max] = call.clip.unwrap_or([UVec2::ZERO, size]);
            let (corner, size) = (corner + min, max.saturating_sub(min));
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            pass.set_pipeline(&call.brush.pipeline);
            pass.set_bind_group(0, &bindings.layers, &[call.layer_offset]);
            pass.set_bind_group(1, &call.brush.picture, &[]);
            let quads = match &call.source {
                QuadSource::Sprites(index) => &bindings.sprites[*index],
                QuadSource::Chunk(quads) => quads,
            };
            pass.set_bind_group(3, quads, &[]);
            pass.draw_indexed(Corners::of(&call.quads), 0, 0..1);
        }
    }
}
