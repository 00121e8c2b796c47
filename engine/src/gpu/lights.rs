//! Adds up a frame's lights in a light map, which lit quads then read. So a light costs only the area that it covers,
//! however many layers lie under it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};
use rustc_hash::FxHashMap;

use super::{
    atlas::Atlas,
    device::{DataTexture, Device, Offscreen, PipelineParts, Textures, begin_pass},
};
use crate::{
    draw::{DrawList, Lighting, PointLight, RAYS, ShadowMap, View, short_region},
    media::Image,
};

/// The finest format that WebGL 2 can blend in everywhere.
const MAP_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;

/// About how many rows a light map has, unless it is pixelated. Light changes slowly, and is filtered.
const MAP_HEIGHT: f64 = 360.0;

/// Where the light map's texels lie in the picture. They are fixed to the world, so that shadows do not crawl.
pub(super) struct LightGrid {
    corner: DVec2,
    texel_side: f64,
    size: UVec2,
}

impl LightGrid {
    pub fn new(view: &View, lighting: &Lighting) -> Self {
        let wanted = if lighting.is_pixelated { view.scale } else { (f64::from(view.size.y) / MAP_HEIGHT).round() };
        let texel_side = wanted.max(1.0);
        let size = (view.size.as_dvec2() / texel_side).ceil().as_uvec2() + 1;
        Self { corner: -view.origin.rem_euclid(DVec2::splat(texel_side)), texel_side, size }
    }

    /// Where a pixel of the picture is in the map, from 0 to 1.
    pub fn share(&self, pixel: DVec2) -> DVec2 {
        (pixel - self.corner) / (self.size.as_dvec2() * self.texel_side)
    }
}

/// What `light.wgsl` takes for each light.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightInstance {
    /// Its middle, and its radius along each axis, in clip space.
    place: [f32; 4],
    color: [f32; 3],
    shadow: [f32; 2],
    cone: [f32; 4],
    region: [f32; 4],
}

const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<LightInstance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4],
};

/// What a light's program is built with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Variant {
    has_picture: bool,
    has_shadows: bool,
}

pub(super) struct LightMap {
    device: Device,
    pipelines: FxHashMap<(Variant, &'static str), wgpu::RenderPipeline>,
    shadows: Option<DataTexture>,
    colors: Option<Offscreen>,
    directions: Option<Offscreen>,
    vertices: Option<wgpu::Buffer>,
}

impl LightMap {
    pub fn new(device: &Device) -> Self {
        Self {
            device: device.clone(),
            pipelines: FxHashMap::default(),
            shadows: None,
            colors: None,
            directions: None,
            vertices: None,
        }
    }

    /// Draws the light map of a frame that is lit, and with it the lights' directions if anything `has_relief`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        atlas: &mut Atlas,
        has_relief: bool,
    ) -> Option<Textures> {
        let grid = LightGrid::new(list.view(), list.lighting()?);
        let mut lights = Vec::with_capacity(list.lights().len());
        for (light, row) in list.lights() {
            let picture = light.picture.as_ref().unwrap_or_else(|| Image::white());
            let slot = atlas.slot(picture);
            let variant = Variant { has_picture: light.picture.is_some(), has_shadows: row.is_some() };
            lights.push((
                (variant, slot.page),
                light_instance(light, *row, slot.region(short_region(picture.whole())), &grid),
            ));
        }
        crate::sorting::sort_by_key(&mut lights, |(key, _)| *key);
        let instances: Vec<_> = lights.iter().map(|(_, instance)| *instance).collect();
        let vertices =
            self.device.upload(&mut self.vertices, bytemuck::cast_slice(&instances), wgpu::BufferUsages::VERTEX);
        let shadows = self.device.upload_texels(&mut self.shadows, RAYS, list.shadows().texels());
        let size = grid.size.min(UVec2::splat(self.device.device.limits().max_texture_dimension_2d));
        let colors = self.device.offscreen(&mut self.colors, size, MAP_FORMAT);
        let directions = has_relief.then(|| self.device.offscreen(&mut self.directions, size, MAP_FORMAT));
        for (target, entry_point) in [(Some(&colors), "add_color"), (directions.as_ref(), "add_direction")] {
            let Some(target) = target else { continue };
            let mut pass = begin_pass(encoder, &target.view, wgpu::Color::BLACK);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_bind_group(0, &shadows, &[]);
            let mut first = 0;
            for group in lights.chunk_by(|a, b| a.0 == b.0) {
                let ((variant, page), end) = (group[0].0, first + group.len() as u32);
                pass.set_pipeline(self.pipeline(variant, entry_point));
                pass.set_bind_group(1, atlas.page(page).textures.binding(true), &[]);
                pass.draw(0..4, first..end);
                first = end;
            }
        }
        Some(directions.map_or(colors.textures, |directions| self.device.bind_textures(&colors.view, &directions.view)))
    }

    fn pipeline(&mut self, variant: Variant, entry_point: &'static str) -> &wgpu::RenderPipeline {
        self.pipelines.entry((variant, entry_point)).or_insert_with(|| {
            let (Variant { has_picture, has_shadows }, text) = (variant, include_str!("light.wgsl"));
            self.device.pipeline(PipelineParts {
                program: format!("{text}\nconst HAS_PICTURE = {has_picture}; const HAS_SHADOWS = {has_shadows};"),
                entry_points: ["vertex", entry_point],
                layouts: &[Some(&self.device.data_layout), Some(&self.device.textures_layout)],
                instances: Some(LAYOUT),
                format: MAP_FORMAT,
                factors: [wgpu::BlendFactor::One; 2],
            })
        })
    }
}

/// The square around a light, turned with it.
fn light_instance(light: &PointLight, row: Option<u32>, region: [u16; 4], grid: &LightGrid) -> LightInstance {
    let [middle, corner] = [0.0, light.radius].map(|offset| grid.share(light.center + offset) * 2.0 - 1.0);
    let radius = corner - middle;
    LightInstance {
        place: [middle.x, -middle.y, radius.x, -radius.y].map(|part| part as f32),
        color: light.color,
        shadow: [row.unwrap_or_default() as f32, ShadowMap::step(light.softness as f32) / 4.0],
        cone: [light.direction.x, light.direction.y, light.cone[0], light.cone[1]],
        region: region.map(f32::from),
    }
}
